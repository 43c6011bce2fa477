// The Disputes view: where sources disagree, found unasked. What follows `#disputes/` is its form.

import { call } from "./api.js";
import { conflictLink, decisionCards } from "./deciding.js";
import { el } from "./dom.js";
import { keptPlace } from "./memory.js";
import { empty, named, paged } from "./parts.js";
import { survey, surveyForm } from "./surveys.js";
import { side } from "./witnesses.js";

const PAGE_SIZE = 20;
const BLANK = "___";

export function disputesView(signal, detail) {
  const settled = el("label.check", el("input", { type: "checkbox", name: "include_settled", value: "true", onchange: () => form.requestSubmit() }), "Settled ones too");
  const { form, query } = surveyForm("disputes", detail, { placeholder: "Any topic", action: "Find disputes" }, settled);
  const { status, next } = survey("disputes", { ...query, page_size: PAGE_SIZE }, signal);

  const within = { topic: query.topic ?? "", filter: query.filter ?? "" };
  const send = async (id, json) => (await call("POST", `disputes/${id}/decision`, { json: { ...json, ...within } })).dispute;
  async function load(ids) {
    // What a language model found has been kept, so none is asked again.
    const again = survey("disputes", { ...within, ids, include_settled: true, max_tokens: 1 }, signal, { isAgreed: true });
    const found = [];
    let token = "";
    do {
      const reply = await again.next(token);
      found.push(...reply.disputes);
      token = reply.next_page_token;
    } while (token);
    return found;
  }
  const card = decisionCards({ send, load, heading, sides, remark });
  const page = async (token) => {
    const { disputes, next_page_token } = await next(token);
    return [disputes.map(card), next_page_token];
  };

  const listing = el("div");
  const none = empty("No disputes found", query.topic || query.filter ? "Try without the topic or the filter." : "Where two sources give different figures, dates or names for one thing, they appear here.");
  keptPlace(`disputes/${new URLSearchParams(query)}`, signal, ({ list, least }) => paged(listing, page, { list, least: Math.max(least, PAGE_SIZE), none }));
  return { title: "Disputes", content: [form, status, listing] };
}

function heading({ about, kind, settled }) {
  const words = about.split(BLANK).map((part, index) => [index > 0 && el("span.blank", { role: "img", "aria-label": "blank" }), part]);
  return el("div.standing", el("h2", { dir: "auto" }, words), el("span.muted", named(kind).replace(/^kind /, "")), settled && el("span.badge", { "data-kind": "resolved" }, "settled"));
}

const sides = (dispute) => dispute.sides.map((each) => ({ key: each.value, keep: { keep_value: each.value }, draw: (action) => side(each, { action, isMarked: true }) }));

/** Only a person takes a dispute off this list, though the evidence may have settled its conflict. */
function remark({ decision, conflict_id, sides: all }) {
  const isWeighed = !decision && all.some(({ status }) => named(status) === "overruled");
  return isWeighed && el("p.muted", el("strong", "Settled by the evidence. "), "No person has decided it. ", conflict_id && conflictLink(conflict_id, "See why"));
}
