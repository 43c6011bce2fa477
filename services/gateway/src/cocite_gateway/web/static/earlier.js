// The list of a tab's conversations.

import * as conversation from "./conversation.js";
import { el } from "./dom.js";
import { counted, moment } from "./parts.js";

/** All but the one in view, the latest first. `open` is given the one that is chosen. */
export function earlierList(open, onDeleted) {
  function row(turns) {
    function remove({ detail }) {
      if (detail > 1) return; // The next row has moved under the pointer.
      conversation.remove(turns);
      item.remove();
      onDeleted();
    }
    const about = `${counted(turns.length, "question")} · ${moment(turns.at(-1).time)}`;
    const item = el(
      "li.beside",
      el("div", el("button.link", { dir: "auto", onclick: () => open(turns) }, turns[0].typed), el("p.muted", about)),
      el("button.small", { onclick: remove, "aria-label": `Delete “${turns[0].typed}”` }, "Delete"),
    );
    return item;
  }
  return [el("ul.conversations", conversation.earlier().map(row)), el("p.muted", "They quote your documents, so they are kept only until this tab is closed.")];
}
