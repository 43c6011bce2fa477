// The filter, date and tier that narrow a question.

import { el, fill } from "./dom.js";
import { filterHelp } from "./filters.js";
import { select } from "./parts.js";

const NAMES = { filter: "filter", as_of: "date", min_tier: "tier" };
const WORDINGS = { filter: (value) => `Filter ${value}`, as_of: (value) => `As of ${value}`, min_tier: (value) => `At least ${value}` };

/** Those that are set, among a form's or a link's entries. */
export const limitsIn = (entries) =>
  Object.fromEntries([...entries].filter(([field, value]) => Object.hasOwn(NAMES, field) && value.trim()).map(([field, value]) => [field, value.trim()]));

export const without = (limits, fields) => Object.fromEntries(Object.entries(limits).filter(([field]) => !fields.includes(field)));

export const limitNames = (fields) => `the ${new Intl.ListFormat("en").format(fields.map((field) => NAMES[field]))}`;

export const described = (limits) => Object.entries(limits).map(([field, value]) => WORDINGS[field](value));

export const chips = (limits) => described(limits).map((words) => el("span.chip", words));

/** The fields, folded. `show(form)` names those that are set on the fold, so that none is ever out of sight. */
export function limitFields({ withTier }) {
  const inForce = el("span.standing");
  const fields = el(
    "div.row",
    el("label.wide", "Filter", el("input", { name: "filter", placeholder: "type:pdf", autocapitalize: "off", spellcheck: "false" })),
    el("label.short", "As of", el("input", { name: "as_of", placeholder: "2021-06" })),
    withTier && select("Least tier", ["silver", "gold"], "min_tier"),
  );
  return {
    options: el("details.options", el("summary", "Options", inForce), fields, filterHelp()),
    show: (form) => fill(inForce, chips(limitsIn(new FormData(form)))),
  };
}
