// What outlasts a reload. It quotes documents, so it is kept for this tab only, as the key is.

import { collection } from "./api.js";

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
  form.addEventListener("input", () => remember(name, Object.fromEntries(new FormData(form))));
  return form;
}
