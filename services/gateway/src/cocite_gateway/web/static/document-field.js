// A field that takes a document's id, and suggests those that match what is typed.

import { call, orEmpty } from "./api.js";
import { el, fill } from "./dom.js";

let fields = 0;

export function documentField(attributes) {
  const list = el("datalist", { id: `documents-${++fields}` });
  const input = el("input", { ...attributes, list: list.id, dir: "auto", autocomplete: "off", spellcheck: "false", onfocus: suggest, oninput: suggest });
  const failure = el("span.warning", { hidden: true });

  async function suggest() {
    const query = input.value;
    const { documents = [], error } = await call("GET", "documents", { query: { query, page_size: 50 } }).catch(orEmpty({})).catch((error) => ({ error }));
    if (query !== input.value) return;
    fill(list, documents.map(({ id, metadata }) => el("option", { value: id }, metadata?.title)));
    fill(failure, error && `No suggestions: ${error.message}`).hidden = !error;
  }

  return [input, list, failure];
}
