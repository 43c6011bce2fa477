// The filter language, for someone who has not read the manual.

import { el } from "./dom.js";

const EXAMPLES = [
  ['id:"minutes.pdf"', "one document"],
  ["type:pdf", "one kind of file"],
  ['author:"Orla Venn"', "also speaker, organization, tag, language and origin"],
  ["date:2023..2024-06", "a period; either end may be left out"],
  ["tag:legal AND NOT (type:mail OR date<2020)", "several together"],
];

export const onlyDocument = (id) => `id:"${id.replace(/["\\]/g, "\\$&")}"`;

export function filterHelp() {
  const example = ([terms, meaning]) => el("li", el("code", terms), " ", el("span.muted", meaning));
  return el("details.help", el("summary", "How to write a filter"), el("ul", EXAMPLES.map(example)));
}
