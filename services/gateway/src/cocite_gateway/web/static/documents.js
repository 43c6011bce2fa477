import { call, documentPath } from "./api.js";
import { choose } from "./dialogs.js";
import { el, fill } from "./dom.js";
import { badge, counted, day, empty, named, paged, problem, table } from "./parts.js";
import { editSource, sourceNotes } from "./sources.js";

const HOLDS_SEVERAL = /\.(zip|mbox|jsonl|ndjson|gz)$/i;
const PAGE_SIZE = 40; // A page's ids must fit in one address.

export function documentsView(signal) {
  const problems = el("div");
  const status = el("p.muted", { role: "status" });
  const listing = el("div");
  const unweighed = el("div");
  const names = new Set();
  let watching = 0;

  async function attempt(name, action) {
    try {
      await action();
    } catch (error) {
      problems.append(problem({ message: error.message.includes(name) ? error.message : `${name}: ${error.message}` }));
    }
    watch();
  }

  async function upload(files) {
    fill(problems);
    for (const file of files) {
      fill(status, `Sending ${file.name}…`);
      await attempt(file.name, async () => {
        const id = await idFor(file.name);
        if (!id) return;
        // The ids inside such a file are not known yet, so nobody can be asked. Its time tells it from another of its name.
        const query = HOLDS_SEVERAL.test(id) ? { location: `${new Date(file.lastModified).toISOString()}/${id}` } : {};
        const beside = Object.keys((await call("PUT", documentPath(id), { file, query })).kept_beside ?? {});
        if (beside.length) problems.append(el("p.warning", `${file.name}: other files had the ids of ${counted(beside.length, "document")}, so both are kept: see ${beside[0]}.`));
      });
    }
  }

  /** Redraws the list until the collection has settled, or a newer watch has begun. */
  async function watch() {
    const own = ++watching;
    for (let wait_seconds = 0; own === watching && !signal.aborted; wait_seconds = 1) {
      const progress = await call("GET", "progress", { query: { wait_seconds } }).catch((error) => ({ error }));
      if (own !== watching) return;
      await list();
      // Without a table, the list has already said that the collection is empty or out of reach.
      fill(status, progress.error ? listing.querySelector("table") && progress.error.message : describe(progress));
      if (progress.error || progress.settled) return;
    }
  }

  async function list() {
    const focused = listing.contains(document.activeElement) && document.activeElement.getAttribute("aria-label");
    const page = async (page_token) => {
      const { documents, next_page_token } = await call("GET", "documents", { query: { page_token, page_size: PAGE_SIZE } }).catch(asEmpty);
      const sources = await sourcesOf(documents);
      for (const { id } of documents) names.add(id);
      return [documents.map((each) => row(each, sources.find(({ id }) => id === each.id))), next_page_token];
    };
    const none = empty("No documents yet", "What you add is searchable as soon as it has been read.");
    const wrap = (body) => table(["Document", "Date", "State", "Passages", "Actions"], body);
    await paged(listing, page, { list: el("tbody"), wrap, none, least: listing.querySelectorAll("tbody tr").length });
    if (focused) ([...listing.querySelectorAll("button")].find((each) => each.ariaLabel === focused) ?? picker).focus();
  }

  /** Documents are listed even while KnowledgeTier, which knows their trust and origins, is down. */
  async function sourcesOf(documents) {
    fill(unweighed);
    try {
      return documents.length ? (await call("GET", "sources", { query: { ids: documents.map(({ id }) => id) } })).sources : [];
    } catch (error) {
      if (error.reason !== "UNKNOWN_COLLECTION") fill(unweighed, el("p.warning", `Trust and origins cannot be shown: ${error.message}`));
      return [];
    }
  }

  function row({ id, state, error, warning, metadata, passage_count }, source) {
    const action = (verb, run) => el("button", { onclick: run, "aria-label": `${verb} ${id}` }, verb);
    const retry = () => attempt(id, () => call("POST", "retries", { json: { ids: [id] } }));
    const edit = async () => (await editSource(source, [...names])) && watch();
    const remove = async () =>
      (await choose(`Remove ${id}?`, "Every fact that rests on it alone goes with it.", "Remove")) && attempt(id, () => call("DELETE", documentPath(id)));
    const title = metadata?.title && metadata.title !== id && el("div.muted", el("bdi", metadata.title));
    return el(
      "tr",
      el("th", { scope: "row" }, el("bdi", id), title, source && el("div.muted", sourceNotes(source)), error && el("p.problem", error), warning && el("p.warning", warning)),
      el("td.number", day(source?.date || metadata?.date || "")),
      el("td", badge(state)),
      el("td.number", named(state) === "ready" && counted(passage_count, "passage")),
      el("td", el("div.actions", named(state) === "failed" && action("Retry", retry), source && action("Edit", edit), action("Remove", remove))),
    );
  }

  const picker = el("input", { type: "file", multiple: true, onchange: () => upload([...picker.files]).then(() => (picker.value = "")) });
  const over = (isOver) => (event) => {
    event.preventDefault();
    drop.classList.toggle("over", isOver);
    if (event.type === "drop") upload([...event.dataTransfer.files]);
  };
  const drop = el(
    "label.drop",
    { ondragover: over(true), ondragleave: over(false), ondrop: over(false) },
    el("strong", "Drop files here, or choose them"),
    el("span.muted", "PDF, Office files, tables, mail, web pages, text, captions and more"),
    picker,
  );
  watch();
  return { title: "Documents", content: [drop, problems, unweighed, status, listing] };
}

async function isTaken(id) {
  const { documents } = await call("GET", "documents", { query: { ids: id } }).catch(asEmpty);
  return documents.some(({ state }) => named(state) !== "removing");
}

/** The id to store a file under, or nothing if it is not to be stored. */
async function idFor(name) {
  if (!(await isTaken(name))) return name;
  const numbered = (number) => name.replace(/(\.[^.]*)?$/, (extension) => ` (${number})${extension}`);
  let free = 2;
  while (await isTaken(numbered(free))) free++;
  const explanation = `Replacing it discards the earlier file. Keeping both adds this one as ${numbered(free)}.`;
  const choice = await choose(`${name} is there already`, explanation, "Keep both", "Replace", "Skip");
  return { "Keep both": numbered(free), Replace: name }[choice];
}

function asEmpty(error) {
  if (error.reason === "UNKNOWN_COLLECTION") return { documents: [] };
  throw error;
}

function describe({ settled, pending_documents, pending_vectors, problems }) {
  if (settled && problems.length) return `Some work is put off: ${problems.join("; ")}`;
  if (settled) return "Everything has been read.";
  if (Number(pending_documents)) return `Reading ${counted(pending_documents, "document")}…`;
  return Number(pending_vectors) ? `Indexing ${counted(pending_vectors, "passage")} by meaning…` : "Weighing the claims…";
}
