// Choosing, making and deleting collections.

import { call, collection } from "./api.js";
import { dialog } from "./dialogs.js";
import { el, fill } from "./dom.js";
import { counted, empty, paged, problem, table } from "./parts.js";

const PAGE_SIZE = 25;

const pathOf = (name) => `collections/${encodeURIComponent(name)}`;
const addressOf = (name, view) => `?${new URLSearchParams({ collection: name })}#${view}`;
// These routes take the name in their path, or none.
const query = { collection: "" };

export function collectionsView() {
  const listing = el("div");
  const outcome = el("div");
  const name = el("input", { required: true, pattern: "[A-Za-z0-9][\\w.\\-]{0,62}", title: "Up to 63 letters, digits, dots, hyphens and underscores, starting with a letter or digit", autocomplete: "off", autocapitalize: "off", spellcheck: "false" });

  async function onsubmit(event) {
    event.preventDefault();
    try {
      const { existed } = await call("POST", pathOf(name.value), { query });
      if (existed) fill(outcome, problem({ message: `There is a collection called ${name.value} already.` }));
      else location.assign(addressOf(name.value, "documents"));
    } catch (error) {
      fill(outcome, problem(error));
    }
  }

  function list() {
    const page = async (page_token) => {
      const { collections, next_page_token } = await call("GET", "collections", { query: { ...query, page_token, page_size: PAGE_SIZE } });
      return [collections.map(row), next_page_token];
    };
    const none = empty("No collections yet", "A collection keeps its documents, facts and decisions apart from all others.");
    paged(listing, page, { list: el("tbody"), wrap: (body) => table(["Collection", "Holds", "Actions"], body), none });
  }

  function row(name) {
    const holds = el("td.number");
    call("GET", "documents", { query: { collection: name, page_size: 1 } }).then(
      ({ total }) => fill(holds, counted(total, "document")),
      (error) => holds.replaceWith(el("td", problem(error))),
    );
    const isOpen = name === collection();
    // The open one is loaded anew, since its views still show what it held.
    const onclick = async () => (await confirmDeletion(name)) && (isOpen ? location.reload() : list());
    return el(
      "tr",
      el("th", { scope: "row" }, el("a.name", { href: addressOf(name, "ask") }, name), " ", isOpen && el("span.badge", { "data-kind": "ready" }, "in use")),
      holds,
      el("td", el("div.actions", el("button", { onclick, "aria-label": `Delete ${name}` }, "Delete"))),
    );
  }

  list();
  return { title: "Collections", content: [el("form.row", { onsubmit }, el("label.wide", "New collection", name), el("button.primary", "Make")), outcome, listing] };
}

/** Resolves to true if it was deleted. */
function confirmDeletion(name) {
  const outcome = el("div");
  const button = el("button.danger", { disabled: true }, "Delete for good");
  const typed = el("input", { autofocus: true, autocomplete: "off", autocapitalize: "off", oninput: () => (button.disabled = typed.value !== name) });
  return dialog(`Delete ${name}?`, (close) => {
    async function onsubmit(event) {
      event.preventDefault();
      button.disabled = true;
      try {
        await call("DELETE", pathOf(name), { query });
        for (const key of Object.keys(sessionStorage)) if (key.endsWith(`:${name}`)) sessionStorage.removeItem(key);
        close(true);
      } catch (error) {
        button.disabled = false;
        fill(outcome, problem(error));
      }
    }
    return [el("p", "Its documents, facts and decisions go with it. This cannot be undone."), el("form.row", { onsubmit }, el("label.wide", "Type its name to confirm", typed), button), outcome];
  });
}
