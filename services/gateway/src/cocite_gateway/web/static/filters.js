// The filter language, for someone who has not read the manual.

import { dialog } from "./dialogs.js";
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
  const example = ([terms, meaning]) => el("div", el("code", terms), el("p.muted", meaning));
  const onclick = () => dialog("How to write a filter", () => EXAMPLES.map(example));
  return el("button.link.help", { type: "button", onclick }, "How to write a filter");
}
