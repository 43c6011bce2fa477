// The pieces that several views share.

import { el, fill } from "./dom.js";

/** "FACT_STATUS_DISPUTED" reads "disputed". */
export const named = (value) =>
  value.replace(/^(FACT_STATUS|SIDE_STATUS|DOCUMENT_STATE|CONFLICT_TYPE|CONFLICT_STATE|TEMPORAL_ORDER|[A-Z]+)_/, "").replaceAll("_", " ").toLowerCase();

export const counted = (count, noun) => `${Number(count).toLocaleString("en")} ${noun}${Number(count) === 1 ? "" : "s"}`;

export const percent = (share) => (share > 0.99 && share < 1 ? "over 99%" : `${Math.round(share * 100)}%`);

export const moment = (time) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/** A date at its own grain: "2006", "March 2006" or "9 March 2006". */
export function day(date) {
  const [, year, month, dayOfMonth] = date.match(/^([1-9]\d{3})-(\d\d)(?:-(\d\d))?$/) ?? [];
  const grain = { year: "numeric", month: "long", day: dayOfMonth && "numeric", timeZone: "UTC" };
  return year ? new Date(date).toLocaleDateString("en-GB", grain) : date;
}

/** The parts that there are, each in its own direction of writing. */
export const dotted = (...parts) => parts.filter(Boolean).map((part, index) => [index > 0 && " · ", el("bdi", part)]);

export const badge = (value) => named(value) !== "unspecified" && el("span.badge", { "data-kind": named(value) }, named(value));

export const remarks = ({ degraded, notes }) => [
  degraded.map(({ missing, reason }) => el("p.warning", `Answered without the ${missing}: ${reason}`)),
  notes.map((note) => el("p.muted", { dir: "auto" }, note)),
];

export const empty = (title, ...advice) => el("div.empty", el("h2", title), el("p", ...advice));

export const problem = (error) => el("p.problem", { role: "alert", dir: "auto" }, error.message);

export function failed(error) {
  if (error.reason !== "UNKNOWN_COLLECTION") return problem(error);
  return empty("This collection is empty", el("a", { href: "#documents" }, "Add documents"), " to begin.");
}

export function statement({ subject, predicate, object, negated, time }) {
  const verb = el("span.predicate", negated && el("strong", "not: "), el("bdi", predicate.replaceAll("_", " ")));
  return el("span", el("bdi", subject), " ", verb, " ", el("bdi", object), time && el("span.muted", ` (${time})`));
}

export function standing(fact) {
  const support = `${counted(fact.origin_count, "independent origin")} · confidence ${percent(fact.confidence)}`;
  return el("p.standing", badge(fact.tier), badge(fact.status), el("span.muted", support));
}

export function select(label, options, name = label.toLowerCase()) {
  const any = Object.assign(el("option", "any"), { value: "" });
  const choices = options.map((option) => el("option", { value: option }, option));
  return el("label", label, el("select", { name }, any, choices));
}

/** Fills `container` a page at a time. `page(token)` gives [elements, next token]. It goes on until it has `least`. */
export async function paged(container, page, { wrap = (list) => list, list = el("div.stack"), none, least = 1 }) {
  const footer = el("div.more");
  // The button goes as it is pressed, and a double click's second half must not press its successor.
  const button = (label, token) => el("button", { onclick: ({ detail }) => detail < 2 && pressed(token) }, label);
  async function pressed(token) {
    const known = list.children.length;
    fill(footer, el("p.muted.pending", "Loading"));
    await more(token, known + 1);
    const first = list.children[known];
    if (document.activeElement === document.body) (first?.querySelector("a, button") ?? footer.firstChild)?.focus({ preventScroll: true });
  }
  async function more(token, wanted) {
    try {
      const [elements, next] = await page(token);
      list.append(...elements);
      if (list.children.length && !container.contains(list)) fill(container, wrap(list), footer);
      if (next && list.children.length < wanted) return more(next, wanted);
      if (!list.children.length) return fill(container, none);
      fill(footer, next && button("Show more", next));
    } catch (error) {
      if (container.contains(list)) fill(footer, failed(error), button("Try again", token));
      else fill(container, failed(error));
    }
  }
  await more("", Math.max(least, 1));
}

export function table(headings, body) {
  return el("table", el("thead", el("tr", headings.map((heading) => el("th", { scope: "col" }, heading)))), body);
}
