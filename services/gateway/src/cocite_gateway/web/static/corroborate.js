// The Corroborate view: a draft, with each sentence held against the collection. It is built once, as Ask is.

import { call } from "./api.js";
import { el, fill } from "./dom.js";
import { chips, limitFields, limitsIn } from "./limits.js";
import { recall, remember, remembered } from "./memory.js";
import { badge, counted, failed, named, remarks } from "./parts.js";
import { nearby, sides } from "./witnesses.js";

const VERDICTS = ["supported", "disputed", "contradicted", "unsupported"];
const STANCES = { yes: "Says so", no: "Says otherwise" };

const draft = el("textarea", { name: "draft", rows: 7, dir: "auto", "aria-label": "Draft", placeholder: "Paste a draft. Each sentence is held against your documents." });
const { options, show } = limitFields({ withTier: false });
const form = remembered("draft", el("form.stack", { onsubmit: check, oninput: () => show(form) }, draft, el("div.beside", options, el("button.primary", "Check"))));
const outcome = el("div", { "aria-live": "polite" });
let checking = new AbortController();

show(form);
drawLast();

export const corroborateView = () => ({ title: "Corroborate", content: [form, outcome], focus: draft });

function drawLast() {
  const last = recall("checked");
  fill(outcome, last && report(last));
}

async function check(event) {
  event.preventDefault();
  if (!draft.value.trim()) return;
  checking.abort();
  const { signal } = (checking = new AbortController());
  const [text, limits] = [draft.value, limitsIn(new FormData(form))];
  function cancel() {
    checking.abort();
    drawLast();
  }
  fill(outcome, el("div.actions", el("p.muted.pending", "Checking each sentence"), el("button.small", { onclick: cancel }, "Cancel")));
  try {
    const checked = { text, limits, ...(await call("POST", "corroborate/draft", { json: { draft: text, ...limits }, signal })) };
    remember("checked", checked);
    fill(outcome, report(checked));
  } catch (error) {
    if (!signal.aborted) fill(outcome, el("div.stack", failed(error), el("div.actions", el("button", { onclick: check }, "Try again"))));
  }
}

function report({ text, limits, sentences }) {
  const points = Array.from(text); // Offsets count code points.
  function passedOver(from, to) {
    const words = points.slice(from, to).join("").trim();
    return /\p{L}/u.test(words) && el("p.muted.unchecked", { dir: "auto", title: "Not checked" }, words);
  }
  function tally(verdict) {
    const count = sentences.filter(({ corroboration }) => named(corroboration.verdict) === verdict).length;
    return count > 0 && el("span.badge", { "data-kind": verdict }, `${count} ${verdict}`);
  }
  return el(
    "article.card",
    el("div.standing.tally", el("h2", counted(sentences.length, "sentence")), VERDICTS.map(tally), chips(limits)),
    sentences.map(({ start, end, corroboration }, index) => [
      passedOver(Number(sentences[index - 1]?.end ?? 0), Number(start)),
      sentence(points.slice(Number(start), Number(end)).join(""), corroboration),
    ]),
    passedOver(Number(sentences.at(-1).end)),
  );
}

/** What needs the writer's attention starts unfolded. */
function sentence(words, corroboration) {
  const verdict = named(corroboration.verdict);
  const stances = corroboration.sides.filter((side) => Object.hasOwn(STANCES, side.value));
  const count = (side) => `${side.origin_count === 1 ? "1 source" : counted(side.origin_count, "independent source")} ${side.value === "yes" ? "for" : "against"}`;
  return el(
    "details.sentence",
    { "data-kind": verdict, open: verdict === "disputed" || verdict === "contradicted" },
    el("summary", el("span.words", { dir: "auto" }, words), el("span.standing", badge(corroboration.verdict), el("span.muted", stances.map(count).join(", ")))),
    el(
      "div.stack",
      remarks(corroboration),
      sides(corroboration.sides.map((side) => (stances.includes(side) ? { ...side, value: STANCES[side.value] } : side))),
      !stances.length && (nearby("Nearest sentences. These decide nothing.", corroboration.citations) || el("p.muted", "No source speaks of this.")),
    ),
  );
}
