// The conversations of this tab, each a list of turns. Turns are asked one at a time, since each may lean on the one before.
//
// A turn has `typed`, `limits`, `time` and a `state`: waiting, asking, answered (with `response`) or failed (with `failure`).

import { askStreaming, call } from "./api.js";
import { without } from "./limits.js";
import { recall, remember } from "./memory.js";
import { named } from "./parts.js";

const TURNS_SENT = 5;
const NEAREST = 3;

/** The one in view comes last, and is the only one that may be empty. */
const conversations = recall("conversations") ?? [[]];

export const turns = () => conversations.at(-1);
export const earlier = () => conversations.slice(0, -1).toSorted((one, other) => other.at(-1).time - one.at(-1).time);
export let isAllKept = true;
export const isPending = ({ state }) => state === "waiting" || state === "asking";
export const hasAnswer = (response) => named(response.outcome) !== "no answer";

let asking; // The turn in flight, with its AbortController.
let onChange;

for (const turn of conversations.flat().filter(isPending)) Object.assign(turn, { state: "failed", failure: { message: "The page was left before the answer came." } });

export const watch = (listener) => (onChange = listener);

/** A turn that `standsAlone` is no follow-up. */
export function add(typed, limits, { standsAlone = false } = {}) {
  const turn = { typed, limits, standsAlone, time: Date.now() };
  turns().push(turn);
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

/** Brings an earlier conversation into view, or by default a new one. Answers go on arriving in the one that is left. */
export function open(wanted = []) {
  const others = conversations.filter((each) => each !== wanted && each.length);
  conversations.splice(0, Infinity, ...others, wanted);
  save();
}

export function remove(unwanted) {
  conversations.splice(conversations.indexOf(unwanted), 1);
  if (unwanted.includes(asking?.turn)) asking.controller.abort();
  save();
}

function change(turn, changes) {
  Object.assign(turn, changes);
  save();
  onChange(turn);
}

/** Where the tab has no room for them all, the turns that were in view longest ago are the ones that a reload loses. */
function save() {
  let kept = conversations;
  while (!remember("conversations", kept) && kept[0].length) {
    const [oldest, ...rest] = kept;
    kept = oldest.length > 1 || !rest.length ? [oldest.slice(1), ...rest] : rest;
  }
  isAllKept = kept === conversations;
}

async function askNext() {
  const turn = conversations.flat().find(({ state }) => state === "waiting");
  if (asking || !turn) return;
  asking = { turn, controller: new AbortController() };
  const { signal } = asking.controller;
  change(turn, { state: "asking" });
  try {
    const request = { question: turn.typed, ...turn.limits, history: historyOf(turn), include_trace: true };
    const { chunks, summaries, formatted, ...response } = await askStreaming(request, (piece) => onChange(Object.assign(turn, { text: turn.text + piece })), signal);
    const leads = hasAnswer(response) ? {} : await leadsFrom(response, turn.limits, chunks, signal).catch(({ message }) => ({ trouble: message }));
    if (!signal.aborted) change(turn, { state: "answered", response, ...leads });
  } catch ({ reason, message }) {
    if (!signal.aborted) change(turn, { state: "failed", failure: { reason, message } });
  }
  asking = null;
  askNext();
}

function historyOf(turn) {
  const own = conversations.find((each) => each.includes(turn));
  const before = turn.standsAlone ? [] : own.slice(0, own.indexOf(turn)).filter(({ state }) => state === "answered");
  return before.slice(-TURNS_SENT).map(({ response: { question, answer, values } }) => ({ question, answer, values }));
}

/** Where to go from no answer: the limits that hide one, or else the nearest passages, if no sentence came near. */
async function leadsFrom({ question, nearest: sentences }, limits, chunks, signal) {
  const fields = Object.keys(limits);
  for (const causes of [...fields.map((field) => [field]), ...(fields.length > 1 ? [fields] : [])]) {
    const json = { question, ...without(limits, causes), quick: true };
    if (hasAnswer(await call("POST", "chat", { json, signal }))) return { causes, nearest: [] };
  }
  if (sentences.length) return { causes: [], nearest: [] };
  // The graph says no without a search, and a filter may leave nothing to search.
  const nearest = chunks.length ? chunks : (await call("GET", "search", { query: { query: question, k: NEAREST }, signal })).chunks;
  return { causes: [], nearest: nearest.slice(0, NEAREST), isBeyondLimits: !chunks.length && fields.length > 0 };
}
