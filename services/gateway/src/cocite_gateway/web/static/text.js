// A document's passages, drawn as prose and tables.

import { el } from "./dom.js";
import { dotted } from "./parts.js";

/** Offsets count code points, which string indexes do not. */
export const between = (text, start, end) => Array.from(text).slice(start, end).join("");

/** `quote` is marked, and `signpost(anchor)` goes before each passage that stands in another place than the last. */
export function passages(chunks, quote, signpost) {
  const drawn = [];
  let [lastPost, lastTable, body] = [];
  for (const chunk of chunks) {
    const span = quote ? [quote.start - chunk.start, quote.end - chunk.start] : [-1, -1];
    const isCited = span[0] >= 0 && span[0] < Array.from(chunk.text).length;
    const marked = isCited && !quote.isWhole ? span : [0, 0];
    const post = signpost(chunk.anchor);
    const hasMoved = post?.textContent !== lastPost?.textContent;
    const goesOn = chunk.table && chunk.table.number === lastTable?.number && !hasMoved;
    if (hasMoved) drawn.push(post);
    const parts = chunk.table ? rows(chunk, marked, [quote?.anchor?.column, quote?.columns].flat(), goesOn && lastTable.rows.at(-1)) : prose(chunk, marked);
    if (isCited && quote.isWhole) for (const part of parts) part.classList.add("quoted");
    if (chunk.table && !goesOn) drawn.push(grid(chunk.table, (body = el("tbody"))));
    if (chunk.table) body.append(...parts);
    else drawn.push(...parts);
    [lastPost, lastTable] = [post, chunk.table];
  }
  return drawn;
}

/** A paragraph for each line, and a heading for one that is the passage's, or above it. */
function prose({ text, anchor }, [start, end]) {
  const headings = [anchor.heading, ...anchor.sections.split(" > ")];
  let next = 0;
  return text.split("\n").flatMap((line) => {
    const from = next;
    next += Array.from(line).length + 1;
    const [first, last] = [Math.max(start - from, 0), Math.max(end - from, 0)];
    const marked = between(line, first, last);
    return line ? el(headings.includes(line) ? "h3" : "p", { dir: "auto" }, between(line, 0, first), marked && el("mark", marked), between(line, last)) : [];
  });
}

/** Marks the cited columns of the quoted rows, or all their cells if none is named. */
function rows({ text, table: { columns, rows } }, [start, end], cited, rowBefore) {
  const isNamed = columns.some((column) => column && cited.includes(column));
  const points = Array.from(text);
  return rows.flatMap((row, index) => {
    const lineEnd = points.indexOf("\n", row.start);
    const isQuoted = row.start < end && start < (lineEnd < 0 ? points.length : lineEnd);
    const cell = (words, at) => el("td", { dir: "auto" }, isQuoted && words && (!isNamed || cited.includes(columns[at])) ? el("mark", words) : words);
    const group = row.sections.join(" › ");
    const opensGroup = group && group !== (rows[index - 1] ?? rowBefore).sections?.join(" › ");
    return [...(opensGroup ? [el("tr", el("th", { colspan: columns.length }, group))] : []), el(isQuoted ? "tr.quoted" : "tr", row.cells.map(cell))];
  });
}

function grid({ caption, unit, columns }, body) {
  const head = columns.some(Boolean) && el("thead", el("tr", columns.map((name) => el("th", { scope: "col" }, name))));
  return el("div.grid", { tabindex: "0" }, el("table", (caption || unit) && el("caption", dotted(caption, unit)), head, body));
}
