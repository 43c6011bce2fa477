// The Facts view: the list, and with `#facts/ID` one fact with all that is known of it.

import { call } from "./api.js";
import { conflictLink, decided } from "./deciding.js";
import { el, fill } from "./dom.js";
import { keptPlace, recall, remember } from "./memory.js";
import { badge, counted, empty, failed, moment, named, paged, percent, select, standing, statement, table } from "./parts.js";
import { origin, rival } from "./witnesses.js";

export function factsView(signal, id) {
  return id ? factView(id) : listView(signal);
}

function listView(signal) {
  const listing = el("div");
  const form = el(
    "form.row",
    { role: "search", onsubmit: search, onchange: (event) => event.target.tagName === "SELECT" && search(event) },
    el("label.wide", "Name or relation", el("input", { name: "query", type: "search", dir: "auto", placeholder: "A person, firm or place; “founded”; or both" })),
    select("Tier", ["gold", "silver", "bronze"]),
    select("Status", ["accepted", "disputed", "overruled", "superseded"]),
    el("button.primary", "Search"),
  );
  for (const [name, value] of Object.entries(recall("facts") ?? {})) form.elements[name].value = value;
  let replaced = new AbortController();

  function search(event) {
    event?.preventDefault();
    replaced.abort();
    replaced = new AbortController();
    const query = Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, value.trim()]));
    remember("facts", query);
    const page = async (page_token) => {
      const { facts, next_page_token } = await call("GET", "facts", { query: { ...query, page_token } });
      return [facts.map(row), next_page_token];
    };
    const wrap = (body) => table(["Fact", "Tier", "Status", "Origins", "Confidence"], body);
    const none = empty("No facts match", "Try fewer words, or another tier or status.");
    const results = el("div"); // Its own element, so that a slow earlier search cannot overwrite it.
    fill(listing, results);
    keptPlace(`facts/${new URLSearchParams(query)}`, AbortSignal.any([signal, replaced.signal]), (options) => paged(results, page, { ...options, wrap, none }), el("tbody"));
  }

  search();
  return { title: "Facts", content: [form, listing] };
}

function row(fact) {
  return el(
    "tr",
    el("th", { scope: "row" }, el("a", { href: `#facts/${fact.id}` }, statement(fact))),
    el("td", badge(fact.tier)),
    el("td", badge(fact.status)),
    el("td.number", counted(fact.origin_count, "origin")),
    el("td.number", percent(fact.confidence)),
  );
}

function factView(id) {
  const card = el("article.card");
  call("GET", `facts/${encodeURIComponent(id)}`).then(
    (explanation) => fill(card, explained(explanation)),
    (error) => fill(card, failed(error)),
  );
  return { title: "Fact", content: [el("p", el("a", { href: "#facts" }, "← All facts")), card] };
}

function explained({ fact, reasons, missing, origins, conflicts, judgment, history }) {
  const section = (title, children) => children.length > 0 && el("section", el("h3.eyebrow", title), children);
  const bullets = (lines) => (lines.length ? [el("ul", lines.map((line) => el("li", { dir: "auto" }, line)))] : []);
  const change = (each) => el("li", badge(each.tier), " ", badge(each.status), ` ${each.reason} `, el("span.muted", moment(each.time)));
  const trust = Object.assign({}, ...conflicts.map((conflict) => conflict.trust));
  const byPeople = conflicts.filter(({ resolution }) => resolution.by_person);
  const isShownAbove = (reason) => byPeople.some(({ decision }) => reason.includes(decision.choice));
  const rivalry = ({ id, state, facts }) => [
    el("div.sides", facts.filter((each) => each.fact_id !== fact.id).map((each) => rival(each, trust))),
    !byPeople.some((each) => each.id === id) && el("p", conflictLink(id, named(state) === "resolved" ? "See the conflict" : "Settle the conflict")),
  ];
  return [
    el("h2", statement(fact)),
    standing(fact),
    byPeople.map(({ id, decision }) => decided(decision, el("p", conflictLink(id, "See the conflict")))),
    section("Why", bullets(reasons.filter((reason) => !isShownAbove(reason)))),
    section("What the next tier needs", bullets(missing)),
    section("The judge", judgment ? [el("p", `${judgment.passes ? "Passed" : "Failed"} (${judgment.judge}): ${judgment.reasoning}`)] : []),
    section("Origins", origins.map(({ evidence }) => origin(evidence, { trust }))),
    section("Rivals", conflicts.map(rivalry)),
    section("History", history.length ? [el("ol.steps", history.map(change))] : []),
    el("p", el("a", { href: `#names/${new URLSearchParams({ name: fact.subject })}` }, "Join or part the name “", el("bdi", fact.subject), "”")),
  ];
}
