// Dialogs. Each is an entry in the browser's history, so that Back closes it and stays on the page.

import { el } from "./dom.js";

addEventListener("popstate", () => [...document.querySelectorAll("dialog[open]")].at(-1)?.close());

/** Shows what `content(close)` gives. Resolves to the value that `close` is given, and to undefined on a dismissal. */
export function dialog(title, content, subtitle) {
  let chosen;
  let isClosing = false;
  function close(value) {
    if (isClosing) return;
    [chosen, isClosing] = [value, true];
    history.back();
  }
  function oncancel(event) {
    event.preventDefault();
    close();
  }
  // The dialog's own box is covered by its parts, so only the backdrop is its target. A drag that ends there is no tap.
  let pressed;
  const onpointerdown = ({ target }) => (pressed = target);
  function onclick(event) {
    if (event.target === box && pressed === box) close();
    const link = event.target.closest("a[href^='#']");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    // The view takes the dialog's place in the history, or Back would have to be pressed twice.
    event.preventDefault();
    if (link.href === location.href) close();
    else location.replace(link.href);
  }

  const top = el("div.top", el("h2", { dir: "auto" }, title), el("button", { onclick: () => close() }, "Close"), subtitle);
  const box = el("dialog", { "aria-label": title, oncancel, onpointerdown, onclick }, top, el("div.stack", content(close)));
  history.pushState(null, "");
  document.body.append(box);
  box.showModal();
  return new Promise((resolve) =>
    box.addEventListener("close", () => {
      box.remove();
      resolve(chosen);
    }),
  );
}

/** Resolves to the choice that was pressed. */
export const choose = (title, explanation, ...choices) =>
  dialog(title, (close) => [
    el("p", { dir: "auto" }, explanation),
    el("div.actions", choices.map((choice) => el("button", { onclick: () => close(choice) }, choice))),
  ]);

/** It goes without its type, so that no user's file runs as a page of ours. */
export function save(bytes, name) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function copyButton(label, text) {
  async function onclick() {
    try {
      await navigator.clipboard.writeText(text());
    } catch {
      // Browsers keep the clipboard from a page that is neither on loopback nor behind HTTPS.
      const onfocus = ({ target }) => target.select();
      return dialog(label, () => el("label", "Copy it from here", el("textarea", { readonly: true, autofocus: true, rows: 8, onfocus }, text())));
    }
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = label), 1500);
  }
  const button = el("button.small", { type: "button", onclick }, label);
  return button;
}
