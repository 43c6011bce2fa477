// An answer, drawn with its witnesses, or as text to take away.

import { conflictLink } from "./deciding.js";
import { el } from "./dom.js";
import { described } from "./limits.js";
import { badge, named, percent, remarks, statement } from "./parts.js";
import { openPassage, place } from "./passage.js";
import { quote, sides } from "./witnesses.js";

// Cells of one table share a label, and then each has an anchor of its own, which names its column.
const LABEL = /\[([CS]\d+)\](?:\[[^\]]*, column ([^\]]*)\])?/g;
// The sentences that count and name a side's sources, which are drawn instead.
const ROLL_CALL = /(^|(?<=\]\.?) )(One source|\d+ (?:independent )?sources agree)( \([^)]*\))?: .*/gm;

/** For text that is still arriving, whose citations are not yet known. */
export const withoutLabels = (text) => text.replace(ROLL_CALL, "").replace(/ ?\[[CS]\d+\](\[[^\]]*\])?/g, "").replace(/\n+/g, "\n");

export function answer(response) {
  const { result } = response;
  const isAnswer = named(response.outcome) !== "no answer";
  const text = response.sides.length ? response.answer.replace(ROLL_CALL, "") : response.answer;
  const cited = citedIn(text, response);
  const label = (citation) =>
    el("button.label", { onclick: () => openPassage(citation), title: `${citation.title || citation.document_id} ${citation.anchor_text}` }, `${citation.number}`);
  const line = (words) => el("p", { dir: "auto" }, withCitations(words, cited, label));

  const sameQuote = (one, other) => ["document_id", "start", "quote"].every((field) => one[field] === other[field]);
  const numbered = (witness) => ({ ...witness, number: cited.find((each) => each.label === witness.label || sameQuote(each, witness))?.number });
  const drawn = response.sides.map((side) => ({ ...side, witnesses: side.witnesses.map(numbered) }));
  const others = cited.filter(({ number }) => !drawn.some((side) => side.witnesses.some((witness) => witness.number === number)));
  const conflictIds = drawn.filter((side) => named(side.status) === "disputed").map((side) => side.fact?.conflict_id);
  const conflictId = conflictIds.find((id, index) => id && conflictIds.indexOf(id) < index);
  const route = named(response.route) === "graph" ? "from facts" : `from passages (${response.model})`;
  return [
    el("p.standing", badge(response.outcome), !drawn.length && badge(response.tier), isAnswer && el("span.muted", route), confidence(response.confidence)),
    el("div.answer", text.split("\n").filter(Boolean).map(line)),
    remarks(response),
    result && steps(result),
    sides(drawn),
    el("div.quotes", others.map((each) => quote(each))),
    conflictId && el("p", conflictLink(conflictId, "Settle this in Review")),
  ];
}

function confidence(share) {
  const title = "That the sources give this answer. It does not say who is right in a dispute.";
  return share > 0 && el("span.muted.confidence", { title }, el("meter", { value: share, "aria-hidden": "true" }), `confidence ${percent(share)}`);
}

export const sourceInWords = (each) => [each.publisher, each.title !== each.publisher && each.title, each.date, each.document_id, place(each), each.url].filter(Boolean).join(", ");

export function answerAsText(response, limits) {
  const cited = citedIn(response.answer, response);
  return [
    [response.question, ...described(limits)].join("\n"),
    [withCitations(response.answer, cited, ({ number }) => `[${number}]`).join(""), ...response.notes].join("\n"),
    cited.map((each) => `[${each.number}] ${sourceInWords(each)}: “${each.quote}”`).join("\n"),
  ].join("\n\n").trim();
}

/** The citations that `text` uses, numbered from 1 as they appear. Their own labels are ranks in a search, and skip. */
function citedIn(text, { citations, sides }) {
  const witnesses = sides.flatMap((side) => side.witnesses);
  const uses = Map.groupBy(text.matchAll(LABEL), ([, label]) => label);
  const columns = ({ label }) => uses.get(label).map(([, , column]) => column);
  return [...uses.keys()]
    .flatMap((label) => citations.filter((citation) => citation.label === label))
    .map((citation, index) => ({ ...witnesses.find(({ label }) => label === citation.label), ...citation, columns: columns(citation), number: index + 1 }));
}

/** The pieces of `text`, with `shown(citation)` in place of each label and its anchor. */
function withCitations(text, cited, shown) {
  const pieces = [];
  let at = 0;
  let last;
  for (const found of text.matchAll(LABEL)) {
    const citation = cited.find(({ label }) => label === found[1]);
    if (!citation || found.index < at) continue;
    if (found.index > at || citation !== last) pieces.push(text.slice(at, found.index), shown(citation));
    last = citation;
    at = found.index + found[0].length;
    if (text.startsWith(citation.anchor_text, at)) at += citation.anchor_text.length;
  }
  return [...pieces, text.slice(at)];
}

/** Draws a sequence of events, a chain of cause, or the path to the first answer. */
function steps(result) {
  const anchor = result.anchor?.fact;
  const [first] = [...result.agents, ...result.patients, ...result.values];
  let facts = [...result.events, ...result.chain.map((link) => link.event)].map((event) => event?.fact);
  if (result.beneficiaries.length) facts = result.beneficiaries.map((item) => item.facts[0]);
  else if (first?.via.length) facts = [...first.via, first.facts[0]];
  facts = (named(result.temporal_order) === "before" ? [...facts, anchor] : [anchor, ...facts]).filter((fact) => fact?.triplet);
  const step = (fact) =>
    el(fact === anchor ? "li.anchor" : "li", el("button.link", { onclick: () => openPassage(fact.evidence[0]) }, statement(fact.triplet)));
  return facts.length > 1 && el("ol.steps", { "aria-label": "Events in order" }, facts.map(step));
}
