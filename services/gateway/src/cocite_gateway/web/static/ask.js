import { askStreaming, collection } from "./api.js";
import { el, fill } from "./dom.js";
import { badge, empty, failed, named, openPassage, quote, select, side, statement } from "./parts.js";

const TURNS_SENT = 5;
// Both outlast a visit to another view.
const history = [];
const answers = el("div.stack", { "aria-live": "polite" });

export function askView() {
  const question = el("input.question", { name: "question", "aria-label": "Question", dir: "auto", required: true, autocomplete: "off", placeholder: "Ask about your documents" });
  const options = el(
    "details.options",
    el("summary", "Options"),
    el(
      "div.row",
      select("Tier", ["silver", "gold"]),
      el("label", "As of", el("input", { name: "as_of", placeholder: "2021-06" })),
      el("label", "Filter", el("input", { name: "filter", placeholder: "document_type:pdf" })),
    ),
  );
  const form = el("form", { onsubmit: ask }, el("div.row", question, el("button.primary", "Ask")), options);
  if (!answers.firstChild) {
    answers.append(empty(`Ask “${collection()}” a question`, "Each sentence of the answer cites its source. Where sources disagree, you see both sides."));
  }
  return { title: "Ask", content: [form, answers], focus: question };
}

async function ask(event) {
  event.preventDefault();
  const { question, tier, as_of, filter } = Object.fromEntries(new FormData(event.target));
  event.target.elements.question.value = "";
  const text = el("p.answer.pending", { dir: "auto" });
  const card = el("article.card", { "aria-busy": "true" }, heading(question), text);
  answers.querySelectorAll(":scope > .empty").forEach((each) => each.remove());
  answers.prepend(card);
  try {
    const request = { question, as_of, filter, min_tier: tier.trim() || null, history: history.slice(-TURNS_SENT), include_trace: true };
    const response = await askStreaming(request, (piece) => text.append(piece));
    history.push({ question: response.question, answer: response.answer, values: response.values });
    fill(card, answered(response));
  } catch (error) {
    fill(card, heading(question), failed(error));
  }
  card.removeAttribute("aria-busy");
}

const heading = (question) => el("h2", { dir: "auto" }, question);

function answered(response) {
  const { result, citations } = response;
  const route = named(response.route) === "graph" ? "from facts" : `from passages (${response.model})`;
  const hasAnswer = named(response.outcome) !== "no answer";
  const isDisputed = named(response.outcome) === "disputed";
  const sides = isDisputed && result ? rivals(result) : [];
  return [
    heading(response.question),
    el("p.standing", badge(response.outcome), badge(response.tier), hasAnswer && result && badge(result.confidence, " confidence"), hasAnswer && el("span.muted", route)),
    el("p.answer", { dir: "auto" }, withCitations(response.answer, citations)),
    response.degraded.map(({ missing, reason }) => el("p.warning", `Answered without the ${missing}: ${reason}`)),
    response.notes.map((note) => el("p.muted", note)),
    result && steps(result),
    sides.length > 1 ? el("div.sides", sides.map((fact) => side(fact))) : el(isDisputed ? "div.sides" : "div.quotes", citations.map(quote)),
    isDisputed && el("p", el("a", { href: "#review" }, "Settle this in Review")),
    response.trace.length > 0 && el("details", el("summary", "Trace"), el("pre", response.trace.join("\n"))),
  ];
}

/** The answer's text, with each label and its anchor as a button. */
function withCitations(text, citations) {
  const parts = [];
  for (let rest = text; rest; ) {
    const found = rest.match(/\[([CS]\d+)\]/);
    const citation = found && citations.find(({ label }) => label === found[1]);
    const end = found ? found.index + found[0].length : rest.length;
    parts.push(rest.slice(0, citation ? found.index : end));
    rest = rest.slice(end);
    if (!citation) continue;
    if (rest.startsWith(citation.anchor_text)) rest = rest.slice(citation.anchor_text.length);
    const title = `${citation.title || citation.document_id} ${citation.anchor_text}`;
    parts.push(el("button.label", { onclick: () => openPassage(citation), title, dir: "ltr" }, citation.label));
  }
  return parts;
}

const items = (result) => [...result.agents, ...result.patients, ...result.beneficiaries, ...result.values];

function rivals(result) {
  const facts = items(result).flatMap((item) => [...item.facts.slice(0, 1), ...item.rivals]);
  return [...new Map(facts.map((fact) => [fact.fact_id, fact])).values()];
}

/** Draws a sequence of events, a chain of cause, or the path to the first answer. */
function steps(result) {
  const anchor = result.anchor?.fact;
  const [first] = items(result);
  let facts = [...result.events, ...result.chain.map((link) => link.event)].map((event) => event?.fact);
  if (result.beneficiaries.length) facts = result.beneficiaries.map((item) => item.facts[0]);
  else if (first?.via.length) facts = [...first.via, first.facts[0]];
  facts = (named(result.temporal_order) === "before" ? [...facts, anchor] : [anchor, ...facts]).filter((fact) => fact?.triplet);
  const step = (fact) =>
    el(fact === anchor ? "li.anchor" : "li", el("button.link", { onclick: () => openPassage(fact.evidence[0]) }, statement(fact.triplet)));
  return facts.length > 1 && el("ol.steps", { "aria-label": "Events in order" }, facts.map(step));
}
