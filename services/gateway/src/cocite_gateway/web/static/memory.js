// What outlasts a reload. It quotes documents, so it is kept for this tab only, as the key is.

import { collection } from "./api.js";
import { el } from "./dom.js";

const places = new Map();

export const recall = (name) => JSON.parse(sessionStorage.getItem(`${name}:${collection()}`));

/** Says whether there was room. */
export function remember(name, value) {
  try {
    sessionStorage.setItem(`${name}:${collection()}`, JSON.stringify(value));
    return true;
  } catch (error) {
    if (error.name !== "QuotaExceededError") throw error;
    sessionStorage.removeItem(`${name}:${collection()}`);
    return false;
  }
}

/** Gives a form its earlier values, and remembers each later input. */
export function remembered(name, form) {
  for (const [field, value] of Object.entries(recall(name) ?? {})) form.elements[field].value = value;
  const full = el("p.warning", "This tab is full, so a reload will lose this text.");
  form.addEventListener("input", () => (remember(name, Object.fromEntries(new FormData(form))) ? full.remove() : form.append(full)));
  return form;
}

/**
 * Brings a person back to where they were in a list, whose items are fetched afresh. `load({list, least})` fills the
 * list with at least as many as it had, and `left` tells that the person has gone.
 */
export async function keptPlace(name, left, load, list = el("div.stack")) {
  const { least = 1, top, opened } = places.get(name) ?? {};
  let isLoaded = false;
  left.addEventListener("abort", () => {
    const link = document.activeElement.getAttribute("href");
    if (isLoaded) places.set(name, { least: list.children.length, top: scrollY, opened: link });
  });
  await load({ list, least });
  isLoaded = true;
  if (left.aborted || !top || document.activeElement.closest("main form")) return;
  scrollTo(0, top);
  [...list.querySelectorAll("a")].find((link) => link.getAttribute("href") === opened)?.focus({ preventScroll: true });
}
