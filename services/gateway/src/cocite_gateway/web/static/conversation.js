// The turns of the conversation. They are asked one at a time, since each may lean on the answer before it.
//
// A turn has `typed`, `limits` and a `state`: waiting, asking, answered (with `response`) or failed (with `failure`).

import { askStreaming, call } from "./api.js";
import { without } from "./limits.js";
import { recall, remember } from "./memory.js";
import { named } from "./parts.js";

const TURNS_SENT = 5;
const NEAREST = 3;

export const turns = recall("turns") ?? [];
export const isPending = ({ state }) => state === "waiting" || state === "asking";
export const hasAnswer = (response) => named(response.outcome) !== "no answer";

let asking; // The turn in flight, with its AbortController.
let onChange;

for (const turn of turns.filter(isPending)) Object.assign(turn, { state: "failed", failure: { message: "The page was left before the answer came." } });

export const watch = (listener) => (onChange = listener);

/** A turn that `standsAlone` is no follow-up. */
export function add(typed, limits, { standsAlone = false } = {}) {
  const turn = { typed, limits, standsAlone };
  turns.push(turn);
  enqueue(turn);
  return turn;
}

export function enqueue(turn) {
  change(turn, { state: "waiting", text: "" });
  askNext();
}

export function cancel(turn) {
  change(turn, { state: "failed", failure: { reason: "CANCELLED", message: "Cancelled." } });
  if (asking?.turn === turn) asking.controller.abort();
}

export function clear() {
  turns.length = 0;
  asking?.controller.abort();
  save();
}

function change(turn, changes) {
  onChange(Object.assign(turn, changes));
  save();
}

/** Where the tab has no room for them all, the oldest turns are the ones that a reload loses. */
function save() {
  for (let kept = turns; !remember("turns", kept) && kept.length; ) kept = kept.slice(1);
}

async function askNext() {
  const turn = turns.find(({ state }) => state === "waiting");
  if (asking || !turn) return;
  asking = { turn, controller: new AbortController() };
  const { signal } = asking.controller;
  change(turn, { state: "asking" });
  try {
    const request = { question: turn.typed, ...turn.limits, history: historyOf(turn), include_trace: true };
    const { chunks, summaries, formatted, ...response } = await askStreaming(request, (piece) => onChange(Object.assign(turn, { text: turn.text + piece })), signal);
    const leads = hasAnswer(response) ? {} : await leadsFrom(response.question, turn.limits, chunks, signal).catch(({ message }) => ({ trouble: message }));
    if (!signal.aborted) change(turn, { state: "answered", response, ...leads });
  } catch ({ reason, message }) {
    if (!signal.aborted) change(turn, { state: "failed", failure: { reason, message } });
  }
  asking = null;
  askNext();
}

function historyOf(turn) {
  const earlier = turn.standsAlone ? [] : turns.slice(0, turns.indexOf(turn)).filter(({ state }) => state === "answered");
  return earlier.slice(-TURNS_SENT).map(({ response: { question, answer, values } }) => ({ question, answer, values }));
}

/** Where to go from no answer: the limits that hide one, or else the nearest passages. */
async function leadsFrom(question, limits, chunks, signal) {
  const fields = Object.keys(limits);
  for (const causes of [...fields.map((field) => [field]), ...(fields.length > 1 ? [fields] : [])]) {
    const json = { question, ...without(limits, causes), quick: true };
    if (hasAnswer(await call("POST", "chat", { json, signal }))) return { causes, nearest: [] };
  }
  // The graph says no without a search, and a filter may leave nothing to search.
  const nearest = chunks.length ? chunks : (await call("GET", "search", { query: { query: question, k: NEAREST }, signal })).chunks;
  return { causes: [], nearest: nearest.slice(0, NEAREST), isBeyondLimits: !chunks.length && fields.length > 0 };
}
