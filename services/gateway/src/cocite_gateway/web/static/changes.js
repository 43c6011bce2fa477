// What two documents say differently, side by side.

import { call } from "./api.js";
import { documentField } from "./document-field.js";
import { el, fill } from "./dom.js";
import { counted, empty, paged } from "./parts.js";
import { openPassage, place } from "./passage.js";
import { readerLink } from "./reader.js";
import { openAfresh } from "./surveys.js";
import { between } from "./text.js";

export function changesView(_signal, detail) {
  const given = new URLSearchParams(detail);
  const [earlier, later] = [given.get("old"), given.get("new")];
  const field = (name, label) => el("label.wide", label, documentField({ name, value: given.get(name), required: true, placeholder: "Search by name or title" }));
  const compare = (old, next) => openAfresh("changes", { old, new: next });
  function onsubmit(event) {
    event.preventDefault();
    compare(form.elements.old.value, form.elements.new.value);
  }
  const swap = el("button", { type: "button", onclick: () => compare(form.elements.new.value, form.elements.old.value) }, "Swap");
  const form = el("form.row", { onsubmit }, field("old", "Earlier document"), field("new", "Later document"), swap, el("button.primary", "Compare"));
  const results = earlier && later ? changes(earlier, later) : empty("Compare two documents", "Choose two editions to see each sentence and row that differs. Text that has only moved is left out.");
  return { title: "Changes", content: [form, results], focus: !(earlier && later) && form.elements[earlier ? "new" : "old"] || undefined };
}

function changes(old_document_id, new_document_id) {
  const listing = el("div", el("p.muted.pending", "Comparing"));
  const total = el("strong", { role: "status" });
  const page = async (page_token) => {
    const found = await call("GET", "changes", { query: { old_document_id, new_document_id, page_token } });
    fill(total, counted(found.total, "change"));
    return [found.changes.map(change), found.next_page_token];
  };
  const heads = el("div.change.heads", el("p", el("span.muted", "Before: "), readerLink(old_document_id)), el("p", el("span.muted", "After: "), readerLink(new_document_id)));
  paged(listing, page, { list: el("div"), wrap: (list) => el("div.stack", total, el("div.changes", heads, list)), none: empty("No changes", "The two say the same.") });
  return listing;
}

function change({ before, after, differences }) {
  const spans = (side) => differences.map((each) => [each[`${side}_start`], each[side]]);
  const columns = [...new Set(differences.map(({ column }) => column).filter(Boolean))].join(", ");
  const half = (witness, tag, side) =>
    el(
      "div",
      { "data-side": side },
      witness ? [el("p", { dir: "auto" }, marked(witness.quote, before && after ? spans(side) : [[0, witness.quote]], tag)), el("button.link", { onclick: () => openPassage(witness) }, [place(witness) || "Open", columns].filter(Boolean).join(" · "))] : el("span.muted", side === "before" ? "Added" : "Removed"),
    );
  return el("div.change", half(before, "del", "before"), half(after, "ins", "after"));
}

function marked(quote, spans, tag) {
  let at = 0;
  const pieces = spans.filter(([, words]) => words).map(([start, words]) => {
    const unchanged = between(quote, at, start);
    at = start + Array.from(words).length;
    return [unchanged, el(tag, words)];
  });
  return [pieces, between(quote, at)];
}
