import { call } from "./api.js";
import { el, fill } from "./dom.js";
import { badge, counted, empty, failed, moment, paged, percent, select, standing, statement, table } from "./parts.js";
import { origin, rival } from "./witnesses.js";

let filters = {}; // Kept, so that coming back from a fact shows the same list.

export function factsView(_signal, id) {
  return id ? factView(id) : listView();
}

function listView() {
  const listing = el("div");
  const form = el(
    "form.row",
    { role: "search", onsubmit: search, onchange: (event) => event.target.tagName === "SELECT" && search(event) },
    el("label.wide", "Name", el("input", { name: "query", type: "search", dir: "auto", placeholder: "A person, firm or place" })),
    select("Tier", ["gold", "silver", "bronze"]),
    select("Status", ["accepted", "disputed", "overruled", "superseded"]),
    el("button.primary", "Search"),
  );
  for (const [name, value] of Object.entries(filters)) if (value) form.elements[name].value = value;

  function search(event) {
    event?.preventDefault();
    filters = Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, value.trim()]));
    const query = filters;
    const page = async (page_token) => {
      const { facts, next_page_token } = await call("GET", "facts", { query: { ...query, page_token } });
      return [facts.map(row), next_page_token];
    };
    const wrap = (body) => table(["Fact", "Tier", "Status", "Origins", "Confidence"], body);
    const results = el("div"); // Its own element, so that a slow earlier search cannot overwrite it.
    fill(listing, results);
    paged(results, page, { list: el("tbody"), wrap, none: empty("No facts match", "Try fewer words, or another tier or status.") });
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
  const bullets = (lines) => (lines.length ? [el("ul", lines.map((line) => el("li", line)))] : []);
  const rivals = conflicts.flatMap((conflict) => conflict.facts).filter((each) => each.fact_id !== fact.id);
  const change = (each) => el("li", badge(each.tier), " ", badge(each.status), ` ${each.reason} `, el("span.muted", moment(each.time)));
  return [
    el("h2", statement(fact)),
    standing(fact),
    section("Why", bullets(reasons)),
    section("What the next tier needs", bullets(missing)),
    section("The judge", judgment ? [el("p", `${judgment.passes ? "Passed" : "Failed"} (${judgment.judge}): ${judgment.reasoning}`)] : []),
    section("Origins", origins.map(({ evidence }) => origin(evidence))),
    section("Rivals", rivals.length ? [el("div.sides", rivals.map((each) => rival(each)))] : []),
    section("History", history.length ? [el("ol.steps", history.map(change))] : []),
  ];
}
