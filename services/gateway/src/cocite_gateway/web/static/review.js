// The Review view: conflicts between stored facts. `#review/settled` lists those that are settled, and `#review/ID` shows one.

import { call } from "./api.js";
import { decisionCards } from "./deciding.js";
import { el, fill } from "./dom.js";
import { keptPlace } from "./memory.js";
import { badge, empty, moment, named, paged } from "./parts.js";
import { rival } from "./witnesses.js";

const OPEN = ["unresolved", "flagged"];

export function reviewView(signal, which = "") {
  const count = el("span.muted");
  const tab = (href, ...label) => el("a", { href, "aria-current": href === (location.hash || "#review") && "page" }, label);
  const tabs = el("nav.tabs", { "aria-label": "Conflicts" }, tab("#review", "Open"), tab("#review/settled", "Settled"), count);
  const showCount = () =>
    call("GET", "stats", { signal }).then(
      ({ open_conflicts }) => fill(count, `${Number(open_conflicts).toLocaleString("en")} open`),
      ({ reason, message }) => fill(count, reason !== "UNKNOWN_COLLECTION" && el("span", { title: message }, "Could not count them")),
    );
  const card = decisionCards({ send, load, heading, sides, remark, onDecided: showCount });

  const [wanted, none] =
    which === "" ? [{ states: OPEN }, empty("Nothing to review", "When sources disagree and the evidence does not decide, the conflict waits here.")]
    : which === "settled" ? [{ states: "resolved" }, empty("Nothing has been settled", "Conflicts that evidence or a person has decided appear here.")]
    : [{ ids: which }, empty("This conflict is gone", "Its sources have changed since, or a name was joined to another.")];
  const page = async (page_token) => {
    const { conflicts, next_page_token } = await call("GET", "conflicts", { query: { ...wanted, page_size: 20, page_token }, signal });
    return [conflicts.map(card), next_page_token];
  };
  const listing = el("div");
  keptPlace(`review/${which}`, signal, (options) => paged(listing, page, { ...options, none }));
  showCount();
  return { title: "Review", content: [tabs, listing] };
}

async function send(id, { undo, ...json }) {
  const path = `conflicts/${id}/decision`;
  return (await (undo ? call("DELETE", path, { query: json }) : call("POST", path, { json }))).conflict;
}

const load = async (ids) => (await call("GET", "conflicts", { query: { ids } })).conflicts;

const heading = ({ type, state, detect_time }) => el("h2.standing", el("span.capital", named(type)), badge(state), el("span.muted", `found ${moment(detect_time)}`));

const sides = ({ facts, trust }) => facts.map((fact) => ({ key: fact.fact_id, keep: { keep_fact_id: fact.fact_id }, draw: (action) => rival(fact, trust, action) }));

/** Why it stands as it does, unless a person's choice says that. */
function remark({ resolution, decision, state }) {
  const isSettled = named(state) === "resolved";
  if (isSettled && named(resolution.strategy) === "manual") return null;
  const resting = decision && !resolution.by_person && " The fact that a person kept is gone, so their decision rests.";
  return el("p.muted", { dir: "auto" }, isSettled && el("strong", "Settled by the evidence. "), resolution.reasoning, resting);
}
