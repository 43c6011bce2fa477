// Sending files, one after another. It goes on while another view is shown.

import { call, documentPath, orEmpty } from "./api.js";
import { choose } from "./dialogs.js";
import { el, fill } from "./dom.js";
import { counted, day, named } from "./parts.js";

// What systems and editors leave in a folder.
const LITTER = /(^|\/)(\.|~\$|(thumbs\.db|desktop\.ini)$)/i;

/** It has a "sent" event after each file. */
export const panel = el("div.stack.uploads");
/** For the other views: how far the upload is, or that it fell short. */
export const reminder = el("div");
const remind = (kind, words) => fill(reminder, el(kind, el("a", { href: "#documents" }, words)));
const waiting = [];
let run;
let unsent = [];

export const isSending = () => Boolean(run);

addEventListener("beforeunload", (event) => isSending() && event.preventDefault());

/** An upload is {name, open}, where `open()` resolves to the file. */
export const chosen = (files) =>
  [...files].filter(({ webkitRelativePath }) => !LITTER.test(webkitRelativePath)).map((file) => ({ name: file.webkitRelativePath || file.name, open: async () => file }));

/** Call it during the event, after which the browser takes the items back. */
export async function dropped({ items, files }) {
  const entries = [...items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  return entries.length ? (await Promise.all(entries.map(filesAt))).flat() : chosen(files);
}

async function filesAt(entry) {
  if (entry.isFile) return [{ name: entry.fullPath.slice(1), open: () => new Promise(entry.file.bind(entry)) }];
  const reader = entry.createReader();
  const found = [];
  for (let some; (some = await new Promise(reader.readEntries.bind(reader))).length; ) found.push(...some);
  return (await Promise.all(found.filter(({ name }) => !LITTER.test(name)).map(filesAt))).flat();
}

export async function send(uploads) {
  const batch = {}; // Holds the choice that stands for all of its files.
  for (const upload of uploads) waiting.push({ ...upload, batch });
  const names = new Set(uploads.map(({ name }) => name));
  unsent = unsent.filter(({ name }) => !names.has(name));
  if (run) return;
  run = { done: 0, sent: 0, skipped: [], notes: [], stopping: new AbortController() };
  const [words, bar] = [el("p", { "aria-live": "polite" }), el("progress")];
  fill(panel, el("div.beside", el("div", words, bar), el("button.small", { onclick: () => run.stopping.abort() }, "Stop")));
  for (let upload; (upload = waiting.shift()); run.done++) {
    const total = run.done + 1 + waiting.length;
    fill(words, `Sending ${run.done + 1} of ${total}: `, el("bdi", upload.name));
    remind("p.muted", `Sending ${run.done + 1} of ${counted(total, "file")}`);
    Object.assign(bar, { max: total, value: run.done });
    try {
      await sendOne(upload, run.stopping.signal);
    } catch ({ message }) {
      unsent.push({ ...upload, message: run.stopping.signal.aborted ? "You stopped the upload." : message });
    }
    if (waiting.length) panel.dispatchEvent(new Event("sent"));
  }
  fill(panel, outcome(run));
  if (unsent.length && !panel.isConnected) remind("p.problem", `${counted(unsent.length, "file")} could not be sent`);
  else fill(reminder);
  run = undefined;
  panel.dispatchEvent(new Event("sent"));
}

async function sendOne({ name, open, batch }, signal) {
  signal.throwIfAborted();
  const file = await open();
  const id = await idFor(name, batch);
  if (!id) return run.skipped.push(name);
  // A file that has gone since it was chosen would otherwise look like a server that has.
  await file.slice(0, 1).arrayBuffer();
  // A file may hold several documents, whose ids are not known yet. With a location, it replaces only its own.
  const query = (await holders({ ids: id })).length ? {} : { location: id };
  const beside = Object.keys((await call("PUT", documentPath(id), { file, query, signal })).kept_beside);
  if (beside.length) run.notes.push(`${name}: other files had the ids of ${counted(beside.length, "document")}, so both are kept: see ${beside[0]}.`);
  run.sent++;
}

function forget() {
  unsent = [];
  fill(panel);
}

function outcome({ done, sent, skipped, notes }) {
  const names = (all) => el("details", el("summary", all.length === 1 ? all[0] : `${all[0]} and ${all.length - 1} more`), el("ul", all.map((name) => el("li", name))));
  const refusal = ([message, files]) =>
    el("div.problem", { role: "alert" }, files.length === 1 ? `${files[0].name} was not sent: ${message}` : [`${files.length} files were not sent: ${message}`, names(files.map(({ name }) => name))]);
  return [
    [...Map.groupBy(unsent, ({ message }) => message)].map(refusal),
    unsent.length > 0 && el("div.actions", el("button", { onclick: () => send(unsent) }, `Send ${counted(unsent.length, "file")} again`), el("button", { onclick: forget }, "Forget")),
    notes.map((note) => el("p.warning", note)),
    el("p.muted", done ? `Sent ${sent} of ${counted(done, "file")}.` : "There was no file to send.", skipped.length > 0 && ` Skipped ${skipped.length}, whose names were taken.`),
  ];
}

async function holders(query) {
  const { documents } = await call("GET", "documents", { query }).catch(orEmpty({ documents: [] }));
  return documents.filter(({ state }) => named(state) !== "removing");
}

const isBundle = async (name) => (await holders({ location: name })).some(({ id, location }) => location === name && id !== name);

const isTaken = async (name) => (await holders({ ids: name })).length > 0 || isBundle(name);

/** The id to store a file under, or nothing if it is not to be stored. */
async function idFor(name, batch) {
  if (!(await isTaken(name))) return name;
  if (batch.choice) return batch.choice === "Replace all" ? name : undefined;
  const numbered = (number) => name.replace(/(\.[^./]*)?$/, (extension) => ` (${number})${extension}`);
  let free = 2;
  while (await isTaken(numbered(free))) free++;
  const loss = (await isBundle(name)) ? "Replacing it replaces each document that both files hold, and keeps the others." : `Replacing it discards the earlier file once this one has been read.${await dateNote(name)}`;
  const explanation = `${loss} Keeping both adds this one as ${numbered(free)}.`;
  const forAll = waiting.some((each) => each.batch === batch) ? ["Replace all", "Skip all"] : [];
  const choice = await choose(`${name} is there already`, explanation, "Keep both", "Replace", "Skip", ...forAll);
  // A key that was meant for another view may have closed the dialog.
  if (!choice) throw new Error("The name is taken, and nothing was chosen.");
  if (forAll.includes(choice)) batch.choice = choice;
  return { "Keep both": numbered(free), Replace: name, "Replace all": name }[choice];
}

/** A file can be replaced while KnowledgeTier, which knows the dates, is down. */
async function dateNote(id) {
  try {
    const { sources } = await call("GET", "sources", { query: { ids: id } }).catch(orEmpty({ sources: [] }));
    return sources[0]?.set_date ? ` The date that was set by hand, ${day(sources[0].set_date)}, stays until you change it.` : "";
  } catch ({ message }) {
    return ` Any date that was set by hand stays. It cannot be looked up now (${message}).`;
  }
}
