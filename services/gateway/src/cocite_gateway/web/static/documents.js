import { call } from "./api.js";
import { el, fill } from "./dom.js";
import { badge, counted, empty, named, paged, problem, table } from "./parts.js";

const path = (id) => `documents/${encodeURIComponent(id)}`;

export function documentsView(signal) {
  const problems = el("div");
  const status = el("p.muted", { role: "status" });
  const listing = el("div");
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
      await attempt(file.name, () => call("PUT", path(file.name), { file }));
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
      const { documents, next_page_token } = await call("GET", "documents", { query: { page_token } }).catch(asEmpty);
      return [documents.map(row), next_page_token];
    };
    const none = empty("No documents yet", "What you add is searchable as soon as it has been read.");
    await paged(listing, page, { list: el("tbody"), wrap: (body) => table(["Document", "State", "Passages", "Actions"], body), none });
    if (focused) ([...listing.querySelectorAll("button")].find((each) => each.ariaLabel === focused) ?? picker).focus();
  }

  function row({ id, state, error, warning, metadata, passage_count }) {
    const action = (verb, run) => el("button", { onclick: run, "aria-label": `${verb} ${id}` }, verb);
    const retry = () => attempt(id, () => call("POST", "retries", { json: { ids: [id] } }));
    const remove = () => confirm(`Remove ${id} and every fact that rests on it alone?`) && attempt(id, () => call("DELETE", path(id)));
    const title = metadata?.title && metadata.title !== id && el("div.muted", el("bdi", metadata.title));
    return el(
      "tr",
      el("th", { scope: "row" }, el("bdi", id), title, error && el("p.problem", error), warning && el("p.warning", warning)),
      el("td", badge(state)),
      el("td.number", named(state) === "ready" && counted(passage_count, "passage")),
      el("td", el("div.actions", named(state) === "failed" && action("Retry", retry), action("Remove", remove))),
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
    el("span.muted", "PDF, Word, PowerPoint, HTML, Markdown, text, captions or JSON Lines"),
    picker,
  );
  watch();
  return { title: "Documents", content: [drop, problems, status, listing] };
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
