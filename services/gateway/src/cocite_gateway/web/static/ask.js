// The Ask view. It is built once, so that an answer goes on arriving while another view is shown.

import { answer, answerAsText, withoutLabels } from "./answer.js";
import { collection } from "./api.js";
import * as conversation from "./conversation.js";
import { copyButton, dialog } from "./dialogs.js";
import { el, fill } from "./dom.js";
import { earlierList } from "./earlier.js";
import { chips, limitFields, limitNames, limitsIn, without } from "./limits.js";
import { remembered } from "./memory.js";
import { empty, failed } from "./parts.js";
import { nearby } from "./witnesses.js";

const cards = new WeakMap();
const thread = el("div.stack.thread", { "aria-live": "polite" });
const question = el("input.question", { name: "question", "aria-label": "Question", dir: "auto", autocomplete: "off", placeholder: "Ask about your documents" });
const { options, show } = limitFields({ withTier: true });
const restart = el("button.link", { type: "button", onclick: () => open() }, "New conversation");
const goBack = el("button.link", { type: "button", onclick: chooseEarlier });
const tabIsFull = el("p.warning", "This tab is full, so a reload will lose its oldest questions. Deleting a conversation makes room.");
const form = remembered(
  "question",
  el("form.composer", { onsubmit: ask, oninput: () => show(form) }, el("div.row", question, el("button.primary", "Ask")), options, el("div.actions", goBack, restart)),
);

conversation.watch(draw);
drawAll();
show(form);

export function askView(_signal, detail) {
  const link = new URLSearchParams(detail);
  if (detail) history.replaceState(null, "", "#ask"); // Or a reload would follow the link once more.
  if (link.get("question")?.trim()) conversation.add(link.get("question"), limitsIn(link), { standsAlone: true });
  else if (detail) enter(limitsIn(link));
  requestAnimationFrame(showLatest);
  return { title: "Ask", content: [thread, tabIsFull, form], focus: question };
}

function ask(event) {
  event.preventDefault();
  if (!question.value.trim()) return;
  conversation.add(question.value.trim(), limitsIn(new FormData(form)));
  blank(["question"]);
  options.open = false;
}

function enter(values) {
  for (const [field, value] of Object.entries(values)) form.elements[field].value = value;
  form.dispatchEvent(new Event("input"));
}

function blank(fields) {
  enter(Object.fromEntries(fields.map((field) => [field, ""])));
}

function open(turns) {
  conversation.open(turns);
  drawAll();
  question.focus();
}

async function chooseEarlier() {
  const chosen = await dialog("Asked before", (close) => earlierList(close, drawLinks));
  if (chosen) open(chosen);
}

function showLatest() {
  cards.get(conversation.turns().at(-1))?.scrollIntoView();
}

function drawAll() {
  const welcome = empty(`Ask “${collection()}” a question`, "You see which sources agree, which only copy another, and which say otherwise.");
  const earlier = conversation.earlier().length > 0 && el("section.card", el("h3.eyebrow", "Earlier conversations"), earlierList(open, drawAll));
  fill(thread, !conversation.turns().length && el("div.stack.welcome", welcome, earlier));
  drawLinks();
  conversation.turns().forEach(draw);
}

function drawLinks() {
  const { length } = conversation.earlier();
  restart.hidden = !conversation.turns().length;
  fill(goBack, `Earlier (${length})`).hidden = restart.hidden || !length;
  tabIsFull.hidden = conversation.isAllKept;
}

function draw(turn) {
  if (!conversation.turns().includes(turn)) return;
  const isNew = !thread.contains(cards.get(turn) ?? null);
  if (isNew) {
    thread.querySelector(".welcome")?.remove();
    cards.set(turn, thread.appendChild(el("article.card", { tabindex: "-1" })));
  }
  drawLinks();
  const card = cards.get(turn);
  const hadFocus = card.contains(document.activeElement);
  const wasInView = card.getBoundingClientRect().top < innerHeight;
  const read = turn.state === "answered" && turn.response.question !== turn.typed && turn.response.question;
  card.ariaBusy = conversation.isPending(turn);
  fill(
    card,
    el("div.asked", el("h2", { dir: "auto" }, turn.typed), read && el("p.muted", "Read as: ", el("bdi", read)), el("p.standing", chips(turn.limits))),
    { waiting: pending, asking: pending, failed: failure, answered }[turn.state](turn),
  );
  if (hadFocus) card.focus({ preventScroll: true });
  if (isNew || (wasInView && turn === conversation.turns().at(-1))) showLatest();
}

function pending(turn) {
  return [
    turn.state === "waiting" ? el("p.muted", "Waiting for the answer above.") : el("p.answer.pending", { dir: "auto" }, withoutLabels(turn.text)),
    el("div.actions", el("button.small", { onclick: () => conversation.cancel(turn) }, "Cancel")),
  ];
}

function failure(turn) {
  const { reason, message } = turn.failure;
  const refused = Object.keys(turn.limits).filter((field) => message.startsWith(field));
  return [
    reason === "CANCELLED" ? el("p.muted", message) : failed(turn.failure),
    el("div.actions", el("button", { onclick: () => conversation.enqueue(turn) }, "Try again"), refused.length > 0 && lift(turn, refused)),
  ];
}

function answered(turn) {
  const { response, limits } = turn;
  const link = () => new URL(`#ask/${new URLSearchParams({ question: response.question, ...limits })}`, location).href;
  return [
    answer(response),
    !conversation.hasAnswer(response) && leads(turn),
    el("div.actions", copyButton("Copy answer", () => answerAsText(response, limits)), copyButton("Copy link", link)),
    response.trace.length > 0 && el("details", el("summary", "Trace"), el("pre", response.trace.join("\n"))),
  ];
}

function leads(turn) {
  const { response, limits, causes, nearest, isBeyondLimits, trouble } = turn;
  const sentences = nearby("Nearest sentences. These are not answers.", response.nearest);
  const fields = Object.keys(limits);
  if (trouble) return [el("p.warning", `Could not look further: ${trouble}`), sentences];
  if (causes.length) return el("div.cause", el("p", `There is an answer without ${limitNames(causes)}.`), lift(turn, causes));
  return [
    fields.length > 0 && el("p.muted", `There is none without ${limitNames(fields)} either.`),
    sentences || nearby(`Nearest passages${isBeyondLimits ? " in the whole collection" : ""}. These are not answers.`, nearest),
  ];
}

function lift(turn, fields) {
  function onclick() {
    blank(fields.filter((field) => form.elements[field].value.trim() === turn.limits[field]));
    conversation.add(turn.response?.question ?? turn.typed, without(turn.limits, fields), { standsAlone: Boolean(turn.response) });
  }
  return el("button.primary", { onclick }, `Ask without ${limitNames(fields)}`);
}
