// Who says what: quotes, the sides of an answer, and the timeline of a value that changed.

import { el } from "./dom.js";
import { badge, counted, day, dotted, named, percent, standing, statement } from "./parts.js";
import { openPassage, place } from "./passage.js";

const TIERS = { bronze: "stated, not confirmed", silver: "confirmed independently", gold: "widely confirmed, and checked" };
const ORIGINS_UNFOLDED = 4;
const SIDES_UNFOLDED = 4;

export const sourceName = ({ publisher, title, document_id }) => publisher || title || document_id;

export const sourceCount = (origins) => (origins === 1 ? "1 source" : counted(origins, "independent source"));

/** The text, with the first place where it has these words marked. */
export function marked(text, words) {
  const at = words ? text.indexOf(words) : -1;
  return at < 0 ? text : [text.slice(0, at), el("mark", words), text.slice(at + words.length)];
}

/** A witness, a citation or a piece of evidence, which opens in its passage. `trust` is by source, and `value` is marked. */
export function quote(evidence, { trust = {}, value } = {}) {
  const name = sourceName(evidence);
  const trusted = Object.hasOwn(trust, evidence.document_id) && el("span.chip", { title: "Learned from conflicts, or set by a person" }, `trust ${percent(trust[evidence.document_id])}`);
  const where = place(evidence);
  const opener = el("button.link", { onclick: () => openPassage(evidence) }, evidence.document_id === name ? where || "Open" : dotted(evidence.document_id, where));
  return el(
    "figure.quote",
    el("figcaption", evidence.number && el("span.label", `${evidence.number}`), el("strong", el("bdi", name)), evidence.date && el("span.muted", day(evidence.date)), trusted),
    el("blockquote", { dir: "auto" }, marked(evidence.quote, value)),
    opener,
  );
}

/** The sources of one origin, with all but the first folded under it. */
export function origin([first, ...others], options) {
  const sources = new Set(others.map((each) => each.document_id).filter((id) => id !== first.document_id));
  const kind = others.every((each) => each.reprint) ? "reprint" : "more source";
  const summary = sources.size ? `${counted(sources.size, kind)}, counted as the same witness` : counted(others.length, "more mention");
  return el("div.origin", quote(first, options), others.length > 0 && el("details", el("summary", summary), others.map((each) => quote(each, options))));
}

export const origins = (witnesses, options) => [...Map.groupBy(witnesses, (each) => each.origin || each.document_id).values()].map((own) => origin(own, options));

/** A chunk, quoted whole but for its heading, which its place names. */
function asEvidence({ text, metadata, uri, ...chunk }) {
  const heading = text.startsWith(`${chunk.anchor?.heading}\n`) ? `${chunk.anchor.heading}\n` : "";
  const after = (words) => Number(chunk.start) + Array.from(words).length;
  const { organization: publisher, date } = metadata;
  return { ...chunk, start: after(heading), end: after(text), quote: text.slice(heading.length), url: uri, publisher, date, isWhole: true };
}

/** Passages or citations that decide nothing. */
export function nearby(caution, found) {
  return found.length > 0 && el("section.nearby", el("h3", caution), found.map((each) => quote(each.text ? asEvidence(each) : each)));
}

export function sides(all) {
  const isPast = (each) => named(each.status) === "superseded";
  const isFolded = all.length > SIDES_UNFOLDED;
  const changing = all.some(isPast) ? all.filter((each) => isPast(each) || named(each.status) === "accepted") : [];
  const rest = all.filter((each) => !changing.includes(each));
  return [changing.length > 0 && timeline(changing, isFolded), el("div.sides", rest.map((each) => side(each, { isFolded, isAlone: all.length === 1 })))];
}

/** Oldest first, by the time that a fact states or else by its earliest source. What holds now comes last. */
function timeline(changing, isFolded) {
  const since = ({ fact, witnesses }) => fact?.triplet?.time || witnesses.map(({ date }) => date).filter(Boolean).sort()[0] || "";
  const holds = (each) => named(each.status) === "accepted";
  const inOrder = changing.toSorted((one, other) => holds(one) - holds(other) || since(one).localeCompare(since(other)));
  const point = (each) => el(holds(each) ? "li.anchor" : "li", el("p.when", since(each) ? day(since(each)) : "Undated"), side(each, { isFolded }));
  return el("ol.steps.timeline", { "aria-label": "How it changed" }, inOrder.map(point));
}

export function side({ value, status, tier, origin_count, source_count, witnesses, distinction, speaker, fact }, { isFolded, isAlone, isMarked, action }) {
  const shown = origins(witnesses, { value: isMarked && value });
  const folded = shown.splice(isFolded ? 0 : ORIGINS_UNFOLDED);
  const count = speaker ? counted(origin_count, "source") : sourceCount(origin_count);
  return el(
    "section.side",
    { "data-kind": named(status) },
    el("div.standing", el("h3", { dir: "auto" }, value), !(isAlone && named(status) === "accepted") && badge(status)),
    el("p.standing", el("strong", count), source_count > origin_count && el("span.muted", `(${source_count} with copies)`), TIERS[named(tier)] && el("span", badge(tier), " ", !speaker && el("span.muted", TIERS[named(tier)]))),
    speaker && el("p.muted", "On the word of ", el("bdi", speaker)),
    distinction && el("p.muted", `Set apart: ${distinction}`),
    shown,
    folded.length > 0 && el("details", el("summary", counted(folded.length, isFolded ? "source" : "more independent source")), folded),
    source_count > witnesses.length && el("p.muted", `${witnesses.length} of the ${source_count} are listed.`),
    el("div.actions", action, fact?.fact_id && el("a", { href: `#facts/${fact.fact_id}` }, "See the fact")),
  );
}

/** One side of a conflict between stored facts. */
export function rival(fact, trust, action) {
  const claim = el("h3", el("a", { href: `#facts/${fact.fact_id}` }, statement(fact.triplet)));
  return el("section.side", { "data-kind": named(fact.status) }, claim, standing(fact), fact.evidence.slice(0, 3).map((each) => quote(each, { trust })), el("div.actions", action));
}
