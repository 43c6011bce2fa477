import { call } from "./api.js";
import { el, fill } from "./dom.js";
import { badge, empty, moment, named, paged, problem } from "./parts.js";
import { rival } from "./witnesses.js";

export function reviewView(_signal, which) {
  const isSettled = which === "settled";
  const tab = (href, label, isCurrent) => el("a", { href, "aria-current": isCurrent && "page" }, label);
  const tabs = el("nav.tabs", { "aria-label": "Conflicts" }, tab("#review", "Open", !isSettled), tab("#review/settled", "Settled", isSettled));
  const listing = el("div");
  const page = async (page_token) => {
    const query = { states: isSettled ? "resolved" : ["unresolved", "flagged"], page_size: 20, page_token };
    const { conflicts, next_page_token } = await call("GET", "conflicts", { query });
    return [conflicts.map((conflict) => draw(el("article.card", { tabindex: "-1" }), conflict)), next_page_token];
  };
  const none = isSettled
    ? empty("Nothing has been settled", "Conflicts that evidence or a person has decided appear here.")
    : empty("Nothing to review", "When sources disagree and the evidence does not decide, the conflict waits here.");
  paged(listing, page, { none });
  return { title: "Review", content: [tabs, listing] };
}

/** A decided conflict stays where it is, so that the decision can be undone at once. */
function draw(card, conflict) {
  const { resolution } = conflict;
  const isDecided = resolution?.by_person;
  const reasoning = el("input", { dir: "auto", "aria-label": "Your reason", placeholder: "Your reason (optional)" });
  const outcome = el("div");

  const button = (label, method, decision) =>
    el("button", { onclick: () => decide(method, decision && { ...decision, reasoning: reasoning.value }) }, label);

  async function decide(method, json) {
    try {
      const response = await call(method, `conflicts/${conflict.id}/decision`, { json });
      draw(card, response.conflict).focus();
    } catch (error) {
      fill(outcome, problem(error));
    }
  }

  const keepAll = button(conflict.facts.length > 2 ? "Keep all" : "Keep both", "POST", { keep_all: true });
  return fill(
    card,
    el("h2.standing", el("span.capital", named(conflict.type)), badge(conflict.state), el("span.muted", `found ${moment(conflict.detect_time)}`)),
    el("div.sides", conflict.facts.map((fact) => rival(fact, !isDecided && button("Keep this", "POST", { keep_fact_id: fact.fact_id })))),
    resolution?.reasoning && el("p.muted", { dir: "auto" }, resolution.reasoning),
    el("div.row", isDecided ? button("Undo", "DELETE") : [reasoning, keepAll]),
    outcome,
  );
}
