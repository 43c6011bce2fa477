// The pieces that several views share.

import { call } from "./api.js";
import { el, fill } from "./dom.js";

/** "FACT_STATUS_DISPUTED" reads "disputed". */
export const named = (value) =>
  value.replace(/^(FACT_STATUS|DOCUMENT_STATE|CONFLICT_TYPE|CONFLICT_STATE|TEMPORAL_ORDER|[A-Z]+)_/, "").replaceAll("_", " ").toLowerCase();

export const counted = (count, noun) => `${Number(count).toLocaleString("en")} ${noun}${Number(count) === 1 ? "" : "s"}`;

export const percent = (share) => (share > 0.99 && share < 1 ? "over 99%" : `${Math.round(share * 100)}%`);

export const moment = (time) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

export const badge = (value, suffix = "") =>
  named(value) !== "unspecified" && el("span.badge", { "data-kind": named(value) }, named(value) + suffix);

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

export function select(label, options) {
  const choices = options.map((option) => el("option", { value: option }, option));
  return el("label", label, el("select", { name: label.toLowerCase() }, el("option", { value: " " }, "any"), choices));
}

function place(anchor) {
  return [anchor.attachment, anchor.sheet && `Sheet ${anchor.sheet}`, spot(anchor)].filter(Boolean).join(", ");
}

function spot(anchor) {
  const clock = (seconds) => new Date(seconds * 1000).toISOString().slice(seconds < 3600 ? 14 : 11, 19);
  if (anchor.start_sec !== undefined) return clock(anchor.start_sec);
  if (anchor.page || anchor.slide) return anchor.page ? `Page ${anchor.page}` : `Slide ${anchor.slide}`;
  return anchor.heading || (anchor.first_line ? `Line ${anchor.first_line}` : anchor.row ? `Row ${anchor.row}` : "");
}

function source(evidence) {
  const where = evidence.anchor_text?.slice(1, -1) || place(evidence.anchor ?? {});
  const details = [where, evidence.date].filter(Boolean).map((each) => [" · ", el("bdi", each)]);
  return [el("bdi", evidence.title || evidence.document_id), details];
}

/** A citation or a piece of evidence, which opens in its passage. */
export function quote(evidence) {
  const label = evidence.label && el("span.label", evidence.label);
  const opener = el("button.link", { onclick: () => openPassage(evidence) }, source(evidence));
  return el("figure.quote", { dir: "auto" }, el("blockquote", evidence.quote), el("figcaption", label, opener));
}

/** One side of a conflict. */
export function side(fact, ...actions) {
  const claim = el("h3", el("a", { href: `#facts/${fact.fact_id}` }, statement(fact.triplet)));
  return el("section.side", claim, standing(fact), fact.evidence.slice(0, 3).map(quote), el("div.actions", actions));
}

export async function openPassage(evidence) {
  const dialog = document.getElementById("passage");
  const text = el("p.passage", { dir: "auto" }, el("mark", evidence.quote));
  // Only the web's own schemes become links.
  const link = /^https?:\/\//i.test(evidence.url) && { href: evidence.url, target: "_blank", rel: "noreferrer" };
  const close = el("button", { onclick: () => dialog.close(), autofocus: true }, "Close");
  const address = evidence.url && el("p.muted", link ? el("a", link, evidence.url) : evidence.url);
  fill(dialog, el("h2", { id: "passage-title" }, source(evidence)), text, address, close).showModal();
  if (!Number(evidence.end)) return; // An imported claim or a summary has no passage.
  try {
    const { chunk } = await call("GET", "chunk", { query: { document_id: evidence.document_id, offset: evidence.start } });
    const points = Array.from(chunk.text); // Offsets count code points, which string indexes do not.
    const [start, end] = [evidence.start - chunk.start, evidence.end - chunk.start];
    if (points.slice(start, end).join("") !== evidence.quote) throw new Error("The document has changed since.");
    fill(text, points.slice(0, start).join(""), el("mark", evidence.quote), points.slice(end).join(""));
  } catch (error) {
    text.after(problem(error));
  }
}

/** Fills `container` a page at a time. `page(token)` gives [elements, next token]. */
export async function paged(container, page, { wrap = (list) => list, list = el("div.stack"), none }) {
  const footer = el("div");
  async function more(token) {
    try {
      const [elements, next] = await page(token);
      list.append(...elements);
      if (!token) fill(container, elements.length ? [wrap(list), footer] : none);
      fill(footer, next && el("button", { onclick: () => more(next) }, "Show more"));
    } catch (error) {
      fill(token ? footer : container, failed(error));
    }
  }
  await more("");
}

export function table(headings, body) {
  return el("table", el("thead", el("tr", headings.map((heading) => el("th", { scope: "col" }, heading)))), body);
}
