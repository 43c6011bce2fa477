// The Corroborate view: a draft, with each sentence held against the collection. It is built once, as Ask is.

import { call } from "./api.js";
import { copyButton, save } from "./dialogs.js";
import { el, fill } from "./dom.js";
import { withFootnotes } from "./export-draft.js";
import { chips, limitFields, limitsIn } from "./limits.js";
import { recall, remember, remembered } from "./memory.js";
import { counted, failed, moment, remarks } from "./parts.js";
import { lossesIn, stancesOf, verdictOf, VERDICTS } from "./verdicts.js";
import { nearby, sides, sourceCount } from "./witnesses.js";

const draft = el("textarea", { name: "draft", rows: 7, dir: "auto", "aria-label": "Draft", placeholder: "Paste a draft. Each sentence is held against your documents." });
const { options, show } = limitFields({ withTier: false });
const form = remembered("draft", el("form.stack", { onsubmit: check, oninput: edited }, draft, el("div.beside", options, el("button.primary", "Check"))));
const outcome = el("div.stack", { "aria-live": "polite" });
let checking = new AbortController();
let last = recall("report") && report(recall("report"));

drawLast();

export const corroborateView = () => ({ title: "Corroborate", content: [form, outcome], focus: draft });

function edited() {
  show(form);
  last?.compare(draft.value, limitsIn(new FormData(form)));
}

function drawLast(...above) {
  fill(outcome, above, last?.card);
  edited();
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
    const { sentences } = await call("POST", "corroborate/draft", { json: { draft: text, ...limits }, signal });
    const checked = { text, limits, sentences, time: new Date().toISOString() };
    last = report(checked);
    drawLast(!remember("report", checked) && el("p.warning", "This tab is full, so a reload will lose these verdicts."));
  } catch (error) {
    if (!signal.aborted) drawLast(failed(error), el("div.actions", el("button", { onclick: check }, "Try again")));
  }
}

/** Its `card`, and `compare(text, limits)`, which marks the verdicts stale unless they are of just that draft. */
function report(checked) {
  const { text, limits, sentences, time } = checked;
  const points = Array.from(text); // Offsets count code points.
  const between = (from, to) => points.slice(Number(from), to && Number(to)).join("");
  function passedOver(from, to) {
    const words = between(from, to).trim();
    return /\p{L}/u.test(words) && el("p.muted.unchecked", { dir: "auto", title: "Not checked" }, words);
  }
  function tally(verdict) {
    const count = sentences.filter(({ corroboration }) => verdictOf(corroboration) === verdict).length;
    return count > 0 && el("span.badge", { "data-kind": verdict }, `${count} ${verdict}`);
  }
  const download = () => save(withFootnotes(checked), "draft-with-citations.md");

  const drawn = sentences.map(({ start, end, corroboration }) => sentence(between(start, end), corroboration));
  const stale = el("div.warning.actions.stale", el("p", "These verdicts are stale: the draft or its options have changed since."), el("button.small", { onclick: check }, "Check again"));
  const ways = el("div.actions", el("button.small", { onclick: download }, "Save with citations"), copyButton("Copy with citations", () => withFootnotes(checked)), el("span.muted", `Checked ${moment(time)}`));
  const card = el(
    "article.card.report",
    stale,
    el("div.standing.tally", el("h2", counted(sentences.length, "sentence")), VERDICTS.map(tally), chips(limits)),
    lossesIn(sentences).map((loss) => el("p.warning", loss)),
    ways,
    sentences.map(({ start }, index) => [passedOver(sentences[index - 1]?.end ?? 0, start), drawn[index]]),
    passedOver(sentences.at(-1)?.end ?? 0),
  );

  // All go stale together, since a sentence leans on those before it for what "it" and "she" mean.
  function compare(textNow, limitsNow) {
    ways.hidden = textNow.trimEnd() !== text.trimEnd() || JSON.stringify(limitsNow) !== JSON.stringify(limits);
    stale.hidden = !ways.hidden;
    card.classList.toggle("is-stale", ways.hidden);
    sentences.forEach(({ start, end }, index) => drawn[index].classList.toggle("is-edited", !textNow.includes(between(start, end))));
  }
  return { card, compare };
}

/** What needs the writer's attention starts unfolded. */
function sentence(words, corroboration) {
  const [verdict, stances] = [verdictOf(corroboration), stancesOf(corroboration)];
  const count = ({ origin_count, isFor }) => `${sourceCount(origin_count)} ${isFor ? "for" : "against"}`;
  const others = corroboration.sides.filter(({ value }) => value !== "yes" && value !== "no");
  return el(
    "details.sentence",
    { "data-kind": verdict, open: verdict === "disputed" || verdict === "contradicted" },
    el(
      "summary",
      el("span.words", { dir: "auto" }, words),
      el("span.standing", el("span.badge", { "data-kind": verdict }, verdict), verdict !== "on one source" || stances.length > 1 ? el("span.muted", stances.map(count).join(", ")) : null),
    ),
    el(
      "div.stack",
      remarks({ ...corroboration, degraded: [] }),
      sides([...stances, ...others]),
      !stances.length && (nearby("Nearest sentences. These decide nothing.", corroboration.citations) || el("p.muted", "No source speaks of this.")),
    ),
  );
}
