// The collection's documents: those that failed, and then the rest, searched and sorted.

import { call, documentPath, orEmpty } from "./api.js";
import { choose } from "./dialogs.js";
import { el, fill } from "./dom.js";
import { badge, counted, day, empty, named, paged, problem, table } from "./parts.js";
import { readerLink } from "./reader.js";
import { editSource, sourceNotes } from "./sources.js";
import * as uploads from "./uploads.js";

const PAGE_SIZE = 40; // A page's ids must fit in one address.
const FAILURES_AT_FIRST = 10;
const PASSING = ["UNAVAILABLE", "OVERLOADED", "RATE_LIMITED"];
const RETRY_MS = 3000;
const ORDERS = { "": "Name", date: "Date", updated: "Last changed", size: "Size" };

// These two are kept, so that coming back from a document shows the same list at the same place.
let place = { rows: 0, top: 0 };
const search = el(
  "form.row",
  { role: "search", onsubmit: (event) => event.preventDefault() },
  el("label.wide", "Search", el("input", { name: "query", type: "search", dir: "auto", autocomplete: "off", placeholder: "Name, title, author or tag" })),
  el("label", "Sort by", el("select", { name: "order" }, Object.entries(ORDERS).map(([value, words]) => new Option(words, value)))),
);

export function documentsView(signal) {
  const [problems, unweighed, failures, listing] = [el("div"), el("div"), el("div"), el("div")];
  const total = el("strong.total");
  const status = el("span.muted", { role: "status" });
  let [listings, isWatching, isBehind] = [0, false, false];

  async function attempt(name, action) {
    fill(problems);
    await action().catch(({ message }) => fill(problems, problem({ message: message.includes(name) ? message : `${name}: ${message}` })));
    watch();
  }

  /** Redraws the lists until the collection has settled. */
  async function watch() {
    isBehind = true;
    if (isWatching) return;
    isWatching = true;
    for (let wait_seconds = 0; isBehind && !signal.aborted; wait_seconds = 1) {
      isBehind = false;
      const progress = await progressOf(wait_seconds).catch((error) => ({ error }));
      await list();
      // Without a table, the list has already said that the collection is empty or out of reach.
      const isListed = listing.querySelector("table") || failures.firstChild;
      fill(status, progress.error ? isListed && progress.error.message : !(progress.settled && (isBehind || uploads.isSending())) && describe(progress));
      const mayPass = PASSING.includes(progress.error?.reason);
      if (mayPass) await new Promise((resume) => setTimeout(resume, RETRY_MS));
      isBehind ||= progress.error ? mayPass : !progress.settled;
    }
    isWatching = false;
  }

  async function list() {
    const own = ++listings;
    const query = Object.fromEntries(new FormData(search));
    const [failed, rest, none] = [el("div"), el("div"), el("div")];
    const totals = {};
    const pages = (state, page_size) => async (page_token) => {
      const page = await call("GET", "documents", { query: { ...(!state && query), state, page_size, page_token } }).catch(orEmpty({ documents: [], total: 0 }));
      totals[state || "all"] ??= page.total;
      const documents = page.documents.filter((each) => state || named(each.state) !== "failed");
      const sources = await sourcesOf(documents);
      return [documents.map((each) => row(each, sources.find(({ id }) => id === each.id))), page.next_page_token];
    };
    const isFirst = !listing.firstChild;
    const options = (least) => ({ list: el("tbody"), wrap: (body) => table(["Document", "Date", "Size", "Actions"], body), least });
    await Promise.all([
      paged(failed, pages("failed", FAILURES_AT_FIRST), options(rowsIn(failures))),
      paged(rest, pages("", PAGE_SIZE), { ...options(isFirst ? place.rows : rowsIn(listing)), none }),
    ]);
    if (own !== listings || signal.aborted) return;

    const focused = document.activeElement.closest("tr") && document.activeElement;
    const isSearch = Boolean(query.query.trim());
    if (!totals.all) fill(none, isSearch ? empty("No document matches", "This looks at names, titles, authors and tags. To search the text, ask a question.") : empty("No documents yet", "What you add is searchable as soon as it has been read."));
    search.hidden = !totals.all && !isSearch;
    fill(total, totals.all && (isSearch ? `${counted(totals.all, "document")} found` : counted(totals.all, "document")));
    fill(failures, totals.failed !== 0 && totals.all !== undefined && el("section.stack.failures", el("h2", "Could not be read"), failed));
    fill(listing, rest);
    if (isFirst && place.top) scrollTo(0, place.top);
    const isFocused = (each) => each.outerHTML === focused.outerHTML;
    if (focused) ([...document.querySelectorAll("main tr :is(a, button)")].find(isFocused) ?? picker).focus({ preventScroll: true });
  }

  /** Documents are listed even while KnowledgeTier, which knows their trust and origins, is down. */
  async function sourcesOf(documents) {
    if (!documents.length) return [];
    try {
      const { sources } = await call("GET", "sources", { query: { ids: documents.map(({ id }) => id) } }).catch(orEmpty({ sources: [] }));
      fill(unweighed);
      return sources;
    } catch (error) {
      fill(unweighed, el("p.warning", `Trust and origins cannot be shown: ${error.message}`));
      return [];
    }
  }

  function row({ id, state, error, warning, metadata, size_bytes, earlier_version }, source) {
    const [isReady, hasFailed] = [named(state) === "ready", named(state) === "failed"];
    const action = (verb, run) => el("button", { onclick: run, "aria-label": `${verb} ${id}` }, verb);
    const post = (path) => () => attempt(id, () => call("POST", path, { json: { ids: [id] } }));
    const edit = () => editSource(source).then(watch);
    const loss = isReady || earlier_version ? "Every fact that rests on it alone goes with it." : "Nothing rests on it yet.";
    const remove = async () => (await choose(`Remove ${id}?`, `${earlier_version && "Its earlier version is removed too. "}${loss}`, "Remove")) && attempt(id, () => call("DELETE", documentPath(id)));
    const title = metadata?.title && metadata.title !== id && el("div.muted", el("bdi", metadata.title));
    return el(
      "tr",
      el("th", { scope: "row" }, isReady || earlier_version ? readerLink(id) : el("bdi", id), title, source && el("div.muted", sourceNotes(source)), error && el("p.problem", error), warning && el("p.warning", warning)),
      el("td.number", day(source?.date || metadata?.date || "")),
      el("td.number", isReady ? size(size_bytes) : badge(state)),
      el("td", el("div.actions", hasFailed && action("Retry", post("retries")), hasFailed && earlier_version ? action("Revert", post("reverts")) : [source && action("Edit", edit), action("Remove", remove)])),
    );
  }

  function onchange({ target }) {
    uploads.send(uploads.chosen(target.files));
    target.value = "";
  }
  const picker = el("input", { type: "file", multiple: true, onchange });
  const folderPicker = el("input", { type: "file", webkitdirectory: true, onchange });
  const drop = el(
    "div.drop",
    el("div", el("strong", "Drop files or folders here"), el("p.muted", "PDF, Office files, tables, mail, web pages, text, recordings and more")),
    el("div.actions", el("label.button", "Choose files", picker), el("button", { onclick: () => folderPicker.click() }, "Choose a folder")),
  );

  // The whole window takes a drop, or a near miss would leave the console for the file.
  function ondrag(event) {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    drop.classList.toggle("over", event.type === "dragover");
    if (event.type === "drop") uploads.dropped(event.dataTransfer).then(uploads.send, (error) => fill(problems, problem({ message: `A folder could not be read, so nothing was sent: ${error.message}` })));
  }
  for (const type of ["dragover", "dragleave", "drop"]) addEventListener(type, ondrag, { signal });
  uploads.panel.addEventListener("sent", watch, { signal });
  search.addEventListener("input", list, { signal });
  // Only reading keeps the place. Otherwise the list opens at the top, where the uploads and the failures are.
  signal.addEventListener("abort", () => (place = location.hash.startsWith("#document/") ? { rows: rowsIn(listing), top: scrollY } : { rows: 0, top: 0 }));
  if (!uploads.isSending()) fill(uploads.reminder);
  watch();
  return { title: "Documents", content: [drop, uploads.panel, problems, unweighed, search, el("p.standing", total, status), failures, listing] };
}

/** Failures are counted afterwards, so that none is missed if it says that all is settled. */
async function progressOf(wait_seconds) {
  const progress = await call("GET", "progress", { query: { wait_seconds } });
  const { total } = await call("GET", "documents", { query: { state: "failed", page_size: 1 } });
  return { ...progress, failed: total };
}

function describe({ settled, failed, pending_documents, pending_vectors, problems }) {
  if (settled && problems.length) return `Some work is put off: ${problems.join("; ")}`;
  if (settled) return failed ? `Finished, but ${counted(failed, "document")} could not be read.` : "Everything has been read.";
  if (Number(pending_documents)) return `Reading ${counted(pending_documents, "document")}…`;
  return Number(pending_vectors) ? `Indexing ${counted(pending_vectors, "passage")} by meaning…` : "Weighing the claims…";
}

const rowsIn = (list) => list.querySelectorAll("tbody tr").length;

const size = (bytes) => (bytes < 999_000 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`);
