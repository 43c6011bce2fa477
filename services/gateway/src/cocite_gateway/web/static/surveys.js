// A survey reads before it has anything to show. This asks for its pages, and says meanwhile how far it is.

import { call, Failure } from "./api.js";
import { el, fill } from "./dom.js";
import { filterHelp } from "./filters.js";
import { recall, remember } from "./memory.js";
import { counted } from "./parts.js";

const PAGE_SECONDS = 2;

/** Even if it is what is shown, which may be an error that has passed. */
export function openAfresh(view, query) {
  const hash = `#${view}/${new URLSearchParams(query)}`;
  hash === location.hash ? dispatchEvent(new Event("hashchange")) : (location.hash = hash);
}

/** A topic and a filter. They live in the address, after `#view/`, so that Back and links work. `query` has them. */
export function surveyForm(view, detail, { placeholder, action, isRequired }, ...more) {
  const form = el(
    "form.row",
    { role: "search", onsubmit },
    el("label.wide", "Topic", el("input", { name: "topic", type: "search", dir: "auto", placeholder, required: isRequired })),
    el("label.wide", "Filter", el("input", { name: "filter", placeholder: "date:2023..2024", autocapitalize: "off", spellcheck: "false" })),
    more,
    el("button.primary", action),
    filterHelp(),
  );
  const entered = () => Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, value.trim()]).filter(([, value]) => value));
  const given = new URLSearchParams(detail ?? recall(view) ?? "");
  for (const field of form.querySelectorAll("input")) field.type === "checkbox" ? (field.checked = given.has(field.name)) : (field.value = given.get(field.name) ?? "");
  remember(view, `${given}`);

  function onsubmit(event) {
    event.preventDefault();
    openAfresh(view, entered());
  }
  return { form, query: entered() };
}

/**
 * `next(token)` resolves to the survey's next reply, and `status` shows its progress and remarks.
 * A language model is set to work only once the person has seen what it will cost.
 */
export function survey(path, query, signal, { isAgreed = false } = {}) {
  const [bar, remarks] = [el("div.survey-progress"), el("div.stack")];
  const said = new Set();
  let stop = new AbortController();
  let progress;

  function remark(kind, words) {
    if (!said.has(words)) remarks.append(el(kind, { dir: "auto" }, words));
    said.add(words);
  }

  function agreement(cancelled) {
    const cap = Number(progress.max_tokens) > 0 ? `, and stop at ${Number(progress.max_tokens).toLocaleString("en")}` : "";
    return new Promise((onclick, reject) => {
      cancelled.addEventListener("abort", reject);
      fill(bar, el("p", `The language model will use about ${counted(progress.estimated_tokens, "token")}${cap}.`), el("div.actions", el("button.primary", { onclick }, "Go on"), cancel));
    });
  }

  const cancel = el("button.small", { onclick: () => stop.abort() }, "Cancel");
  const label = el("span.muted");
  const meter = el("progress", { "aria-label": "Progress" });

  async function next(page_token) {
    const cancelled = AbortSignal.any([signal, stop.signal]);
    try {
      if (!isAgreed && Number(progress?.estimated_tokens) > 0) isAgreed = Boolean(await agreement(cancelled));
      const isReading = progress?.done < progress?.total;
      fill(label, isReading ? `Reading: ${progress.done} of ${progress.total}` : "Reading");
      if (isReading) Object.assign(meter, { max: progress.total, value: progress.done });
      if (!bar.contains(meter)) fill(bar, label, meter, cancel);
      const reply = await call("GET", path, { query: { ...query, page_seconds: PAGE_SECONDS, page_token }, signal: cancelled });
      progress = reply.progress;
      for (const { missing, reason } of progress.degraded) remark("p.warning", `Done without ${missing}: ${reason}`);
      for (const note of progress.notes) remark("p.muted", note);
      if (progress.done >= progress.total || !reply.next_page_token || Object.values(reply).some((each) => Array.isArray(each) && each.length)) fill(bar);
      return reply;
    } catch (error) {
      fill(bar);
      stop = new AbortController();
      throw cancelled.aborted ? new Failure({ reason: "CANCELLED", message: "Cancelled. What was read is kept." }) : error;
    }
  }

  return { status: el("div.stack.survey-status", { "aria-live": "polite" }, bar, remarks), next };
}
