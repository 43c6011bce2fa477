// The same questions of every document. The view is built once, so that a grid goes on filling while another is shown.

import { download } from "./api.js";
import { choose, save } from "./dialogs.js";
import { el, fill } from "./dom.js";
import { filterHelp } from "./filters.js";
import { remembered } from "./memory.js";
import { badge, counted, empty, failed, named, problem, table } from "./parts.js";
import { openPassage, place } from "./passage.js";
import { readerLink } from "./reader.js";
import { survey } from "./surveys.js";

const results = el("div.stack", empty("Ask every document the same questions", "You get a row for each document. Each answer opens its quote, and a blank means that none was found."));
const form = remembered(
  "grid",
  el(
    "form.stack",
    { onsubmit },
    el("label", "Questions, one on each line", el("textarea", { name: "questions", required: true, rows: 3, dir: "auto", placeholder: "Who is the tenant?\nHow much is the rent?" })),
    el("div.row", el("label.wide", "Only documents within this filter", el("input", { name: "filter", placeholder: "All documents", autocapitalize: "off", spellcheck: "false" })), el("button.primary", "Fill the grid")),
    filterHelp(),
  ),
);
let filling;
let isUnsaved = false;

addEventListener("beforeunload", (event) => isUnsaved && event.preventDefault());

export const gridView = () => ({ title: "Grid", content: [form, results] });

async function onsubmit(event) {
  event.preventDefault();
  const questions = [...new Set(form.elements.questions.value.split("\n").map((line) => line.trim()).filter(Boolean))];
  if (!questions.length) return;
  if (isUnsaved && (await choose("This grid has not been downloaded", "A new grid takes its place.", "Discard it", "Keep it")) !== "Discard it") return;
  start({ questions, filter: form.elements.filter.value.trim() });
}

function start(query) {
  filling?.abort();
  isUnsaved = false;
  const { signal } = (filling = new AbortController());
  const { status, next } = survey("grid", query, signal);
  const [outcome, grid, body] = [el("div.stack"), el("div"), el("tbody")];
  const rows = [];
  let token = "";

  async function go() {
    fill(outcome);
    try {
      do {
        const page = await next(token);
        token = page.next_page_token;
        rows.push(...page.rows);
        isUnsaved = rows.length > 0;
        body.append(...page.rows.map(row));
        if (rows.length && !grid.firstChild) fill(grid, el("div.cells", { tabindex: "0" }, table(["Document", ...query.questions], body)));
      } while (token);
      fill(outcome, tally() || empty("No documents", query.filter ? "None is within the filter." : "None has been read yet."));
    } catch (error) {
      fill(outcome, failed(error), token && el("div.actions", el("button", { onclick: go }, "Fill the rest")), tally());
    }
  }

  async function saveAs(format) {
    save(await download("grid/file", { query: { format }, json: { rows } }), `grid.${format}`);
    isUnsaved = false;
  }

  function tally() {
    const saving = (format) => () => saveAs(format).catch((error) => outcome.append(problem(error)));
    const answers = rows.flatMap(({ cells }) => cells).filter(({ value }) => value).length;
    const words = `${counted(rows.length, "document")}${token && " so far"}, with ${counted(answers, "answer")}.`;
    return rows.length > 0 && el("div.actions.tally", el("strong", { role: "status" }, words), el("button.small", { onclick: saving("xlsx") }, "Download for Excel"), el("button.small", { onclick: saving("csv") }, "Download CSV"));
  }

  fill(results, status, outcome, grid);
  go();
}

const row = ({ document_id, cells }) => el("tr", el("th", { scope: "row" }, readerLink(document_id)), cells.map(cell));

function cell({ question, value, citations, outcome, error }) {
  const source = (citation) => el("button.link", { onclick: () => openPassage(citation), title: citation.quote }, place(citation) || "Quote");
  const answer = value ? [el("p", { dir: "auto" }, value), el("div.actions", named(outcome) === "disputed" && badge(outcome), citations.map(source))] : el("span.muted", { title: "No answer was found" }, "—");
  return el("td", { "data-question": question }, error ? el("p.problem", error) : answer);
}
