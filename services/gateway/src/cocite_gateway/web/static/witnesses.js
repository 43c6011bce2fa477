// Who says what: quotes, the sides of an answer, and the timeline of a value that changed.

import { el } from "./dom.js";
import { badge, counted, day, dotted, named, standing, statement } from "./parts.js";
import { openPassage, place } from "./passage.js";

const TIERS = { bronze: "stated, not confirmed", silver: "confirmed independently", gold: "widely confirmed, and checked" };
const ORIGINS_UNFOLDED = 4;
const SIDES_UNFOLDED = 4;

/** A witness, a citation or a piece of evidence, which opens in its passage. */
export function quote(evidence) {
  const name = evidence.publisher || evidence.title || evidence.document_id;
  const where = place(evidence);
  const opener = el("button.link", { onclick: () => openPassage(evidence) }, evidence.document_id === name ? where || "Open" : dotted(evidence.document_id, where));
  return el(
    "figure.quote",
    el("figcaption", evidence.number && el("span.label", `${evidence.number}`), el("strong", el("bdi", name)), evidence.date && el("span.muted", day(evidence.date))),
    el("blockquote", { dir: "auto" }, evidence.quote),
    opener,
  );
}

/** The sources of one origin, with all but the first folded under it. */
export function origin([first, ...others]) {
  const sources = new Set(others.map((each) => each.document_id).filter((id) => id !== first.document_id));
  const kind = others.every((each) => each.reprint) ? "reprint" : "more source";
  const summary = sources.size ? `${counted(sources.size, kind)}, counted as the same witness` : counted(others.length, "more mention");
  return el("div.origin", quote(first), others.length > 0 && el("details", el("summary", summary), others.map(quote)));
}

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
  return [changing.length > 0 && timeline(changing, isFolded), el("div.sides", rest.map((each) => side(each, isFolded, all.length === 1)))];
}

/** Oldest first, by the time that a fact states or else by its earliest source. What holds now comes last. */
function timeline(changing, isFolded) {
  const since = ({ fact, witnesses }) => fact?.triplet?.time || witnesses.map(({ date }) => date).filter(Boolean).sort()[0] || "";
  const holds = (each) => named(each.status) === "accepted";
  const inOrder = changing.toSorted((one, other) => holds(one) - holds(other) || since(one).localeCompare(since(other)));
  const point = (each) => el(holds(each) ? "li.anchor" : "li", el("p.when", since(each) ? day(since(each)) : "Undated"), side(each, isFolded));
  return el("ol.steps.timeline", { "aria-label": "How it changed" }, inOrder.map(point));
}

function side({ value, status, tier, origin_count, source_count, witnesses, distinction, speaker, fact }, isFolded, isAlone) {
  const origins = [...Map.groupBy(witnesses, (witness) => witness.origin || witness.document_id).values()].map(origin);
  const folded = origins.splice(isFolded ? 0 : ORIGINS_UNFOLDED);
  const count = origin_count === 1 ? "1 source" : counted(origin_count, speaker ? "source" : "independent source");
  return el(
    "section.side",
    { "data-kind": named(status) },
    el("div.standing", el("h3", { dir: "auto" }, value), !(isAlone && named(status) === "accepted") && badge(status)),
    el("p.standing", el("strong", count), source_count > origin_count && el("span.muted", `(${source_count} with copies)`), TIERS[named(tier)] && el("span", badge(tier), " ", !speaker && el("span.muted", TIERS[named(tier)]))),
    speaker && el("p.muted", "On the word of ", el("bdi", speaker)),
    distinction && el("p.muted", `Set apart: ${distinction}`),
    origins,
    folded.length > 0 && el("details", el("summary", counted(folded.length, isFolded ? "source" : "more independent source")), folded),
    source_count > witnesses.length && el("p.muted", `${witnesses.length} of the ${source_count} are listed.`),
    el("div.actions", fact?.fact_id && el("a", { href: `#facts/${fact.fact_id}` }, "See the fact")),
  );
}

/** One side of a conflict between stored facts. */
export function rival(fact, ...actions) {
  const claim = el("h3", el("a", { href: `#facts/${fact.fact_id}` }, statement(fact.triplet)));
  return el("section.side", claim, standing(fact), fact.evidence.slice(0, 3).map(quote), el("div.actions", actions));
}
