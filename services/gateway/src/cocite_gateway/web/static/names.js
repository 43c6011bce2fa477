// The Names view: a person joins two names into one entity, or parts two that were taken for one.

import { call } from "./api.js";
import { decided } from "./deciding.js";
import { dialog } from "./dialogs.js";
import { el, fill } from "./dom.js";
import { dotted, empty, moment, paged, problem, statement } from "./parts.js";

const FACTS_SHOWN = 4;
const TYPING_MS = 200;

export function namesView(signal, detail) {
  const link = new URLSearchParams(detail);
  const [listing, outcome] = [el("div"), el("div")];
  const fields = [nameField("name", "Name", link.get("name"), signal), nameField("other", "Other name", link.get("other"), signal)];
  const form = el(
    "form.card",
    { onsubmit: decide, onkeydown, oninput: () => fill(outcome) },
    el("h2", "Are these one, or two?"),
    el("p.muted", "Joined names share their facts, so that sources on one corroborate or dispute those on the other."),
    el("div.sides", fields),
    el("label", "Your reason (optional)", el("input", { name: "reasoning", dir: "auto", autocomplete: "off" })),
    el("div.actions", el("button.primary", { value: "join" }, "Join them"), el("button", { value: "part" }, "Keep them apart")),
    outcome,
  );

  function list() {
    const page = async (page_token) => {
      const { decisions, next_page_token } = await call("GET", "names", { query: { page_token }, signal });
      return [decisions.map(row), next_page_token];
    };
    const results = el("div");
    fill(listing, results);
    paged(results, page, { list: el("ul.card.names"), none: empty("No names have been joined or parted", "Forms of one name are joined by themselves, where the texts tell of the same matter.") });
  }

  function row({ id, name, other, joined, reasoning, time }) {
    const undo = () => change(() => call("DELETE", "names", { query: { name, other, replaces: id } }).then(() => "The decision is taken back."));
    return el(
      "li.beside",
      el("div", el("p", el("strong", el("bdi", name)), joined ? " is " : " is not ", el("strong", el("bdi", other))), el("p.muted", dotted(reasoning, moment(time)))),
      el("button.small", { onclick: ({ detail }) => detail < 2 && undo() }, "Undo"),
    );
  }

  async function change(write) {
    if (form.ariaBusy === "true") return;
    form.ariaBusy = true;
    try {
      fill(outcome, el("p", { role: "status", dir: "auto" }, await write()));
    } catch (error) {
      fill(outcome, problem(error));
    }
    form.ariaBusy = false;
    outcome.scrollIntoView({ block: "nearest" });
    list();
  }

  function decide(event) {
    event.preventDefault();
    const json = { ...Object.fromEntries(new FormData(form)), joined: event.submitter.value === "join" };
    change(async () => {
      if (!(await recorded(json))) return "The earlier decision stays.";
      form.reset();
      for (const facts of form.querySelectorAll(".side ul")) fill(facts);
      return `“${json.name}” and “${json.other}” are now ${json.joined ? "one" : "two"}. Their facts follow in a moment.`;
    });
  }

  list();
  return { title: "Names", content: [form, listing], focus: form.elements[link.get("name") ? "other" : "name"] };
}

/** Enter would press the first button, and join two names that were to be parted. */
function onkeydown(event) {
  if (event.key === "Enter" && event.target.matches("input")) event.preventDefault();
}

/** False if the person, told of an earlier decision on the two names, lets that one stand. */
async function recorded(json) {
  try {
    return Boolean(await call("POST", "names", { json }));
  } catch (error) {
    const earlier = error.reason === "FAILED_PRECONDITION" && (await decisionNamedIn(error.message));
    if (!earlier) throw error;
    const choice = `${earlier.joined ? "joined" : "parted"} "${earlier.name}" and "${earlier.other}"`;
    const insists = await dialog("This has been decided already", (close) => [
      decided({ ...earlier, choice }),
      el("div.actions", el("button", { onclick: () => close(true) }, "Replace it with mine"), el("button", { onclick: () => close(false) }, "Leave it")),
    ]);
    return insists && recorded({ ...json, replaces: earlier.id });
  }
}

async function decisionNamedIn(refusal, page_token = "") {
  const { decisions, next_page_token } = await call("GET", "names", { query: { page_token } });
  return decisions.find(({ id }) => refusal.endsWith(id)) ?? (next_page_token && decisionNamedIn(refusal, next_page_token));
}

/** A fact is worded with one of the names that are joined, and only a search by subject knows the others. */
async function factsNaming(name, signal) {
  const found = async (query) => (await call("GET", "facts", { query, signal })).facts;
  const facts = await found({ query: name });
  return facts.length ? facts : found({ subject: name });
}

/** It suggests names as they are typed, and shows some facts, by which to tell whether two are one. */
function nameField(name, label, value, signal) {
  const [suggestions, known] = [el("datalist", { id: `${name}-suggestions` }), el("ul")];
  const input = el("input", { name, required: true, list: suggestions.id, dir: "auto", autocomplete: "off", oninput: lookSoon });
  let timer;

  function lookSoon() {
    clearTimeout(timer);
    timer = setTimeout(look, TYPING_MS);
  }

  async function look() {
    const query = input.value.trim();
    const words = query.toLowerCase().split(/\s+/);
    try {
      const facts = query ? await factsNaming(query, signal) : [];
      if (query !== input.value.trim()) return;
      const names = new Set(facts.flatMap(({ subject, object }) => [subject, object]).filter((each) => words.every((word) => each.toLowerCase().includes(word))));
      const own = names.has(query) ? facts.filter(({ subject, object }) => subject === query || object === query) : facts;
      fill(suggestions, [...names].map((each) => el("option", { value: each })));
      fill(known, own.slice(0, FACTS_SHOWN).map((fact) => el("li", statement(fact))), query && !facts.length && el("li.muted", "No fact mentions it."));
    } catch (error) {
      fill(known, el("li.muted", error.message));
    }
  }

  input.value = value ?? "";
  look();
  return el("div.side", el("label", label, input), suggestions, known);
}
