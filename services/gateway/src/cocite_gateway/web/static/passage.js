// A quote in its place: the passage or table around it, and the way to the original.

import { call, documentPath, download } from "./api.js";
import { dialog } from "./dialogs.js";
import { el, fill } from "./dom.js";
import { day, dotted, problem } from "./parts.js";

/** Such as "Page 5". A heading that only repeats the title says nothing. */
export function place({ anchor_text, anchor = {}, title }) {
  const words = anchor_text?.slice(1, -1) || [anchor.attachment, anchor.sheet && `Sheet ${anchor.sheet}`, spot(anchor)].filter(Boolean).join(", ");
  return words === title ? spot({ ...anchor, heading: "" }) : words;
}

function spot(anchor) {
  const clock = (seconds) => new Date(seconds * 1000).toISOString().slice(seconds < 3600 ? 14 : 11, 19);
  if (anchor.start_sec !== undefined) return clock(anchor.start_sec);
  if (anchor.page || anchor.slide) return anchor.page ? `Page ${anchor.page}` : `Slide ${anchor.slide}`;
  const run = (noun, first, last) => (last > first ? `${noun}s ${first}-${last}` : first ? `${noun} ${first}` : "");
  return anchor.heading || run("Line", anchor.first_line, anchor.last_line) || run("Row", anchor.row, anchor.last_row);
}

export async function openPassage(evidence) {
  const { document_id, title, publisher, date, quote } = evidence;
  const text = el("div.passage", el("p", { dir: "auto" }, evidence.isWhole ? quote : el("mark", quote)));
  const ways = el("div.actions", webLink(evidence));
  const outcome = el("div");
  const about = el("p.muted", dotted(publisher, date && day(date), title && document_id, place(evidence)));
  dialog(title || document_id, () => [about, outcome, text, ways]);
  // An imported claim, a summary and a result from a store that others fill have no passage here.
  if (!Number(evidence.end) || !evidence.version) return;
  try {
    const { chunk } = await call("GET", "chunk", { query: { document_id, offset: evidence.start } });
    const [start, end] = [evidence.start - chunk.start, evidence.end - chunk.start];
    const points = Array.from(chunk.text); // Offsets count code points, which string indexes do not.
    if (points.slice(start, end).join("") !== quote) return fill(outcome, outdated("changed"));
    const marked = evidence.isWhole ? [0, 0] : [start, end];
    fill(text, chunk.table ? grid(chunk.table, points, marked, [evidence.anchor?.column, evidence.columns].flat()) : prose(points, marked, chunk.anchor?.heading));
    ways.prepend(original(evidence, chunk.metadata.document_type, outcome));
    text.querySelector("mark")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  } catch (error) {
    const isGone = ["NOT_FOUND", "UNKNOWN_COLLECTION"].includes(error.reason);
    fill(outcome, isGone ? outdated("been removed or replaced") : problem(error));
  }
}

const outdated = (how) => el("p.warning", `This document has ${how} since. Below is what it said.`);

/** A paragraph for each line, and a heading for the one that is the passage's. */
function prose(points, [start, end], heading) {
  let next = 0;
  return points.join("").split("\n").map((line) => {
    const [from, to] = [next, next + Array.from(line).length];
    next = to + 1;
    const part = (first, last) => points.slice(Math.max(first, from), Math.min(last, to)).join("");
    const marked = part(start, end);
    return line && el(line === heading ? "h3" : "p", { dir: "auto" }, part(from, start), marked && el("mark", marked), part(end, to));
  });
}

/** Marks the cited columns of the quoted rows, or all their cells if none is named. */
function grid({ caption, unit, columns, rows }, points, [start, end], cited) {
  const isNamed = columns.some((column) => column && cited.includes(column));
  const line = (row, index) => {
    const lineEnd = points.indexOf("\n", row.start);
    const isQuoted = row.start < end && start < (lineEnd < 0 ? points.length : lineEnd);
    const cell = (text, at) => el("td", { dir: "auto" }, isQuoted && text && (!isNamed || cited.includes(columns[at])) ? el("mark", text) : text);
    const group = row.sections.join(" › ");
    const opensGroup = group && group !== rows[index - 1]?.sections.join(" › ");
    return [opensGroup && el("tr", el("th", { colspan: columns.length }, group)), el(isQuoted ? "tr.quoted" : "tr", row.cells.map(cell))];
  };
  const head = columns.some(Boolean) && el("thead", el("tr", columns.map((name) => el("th", { scope: "col" }, name))));
  return el("div.grid", { tabindex: "0" }, el("table", (caption || unit) && el("caption", dotted(caption, unit)), head, el("tbody", rows.map(line))));
}

/** Only the web's own schemes become links. A recording opens at the second. */
function webLink({ url, anchor }) {
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) return url && el("span.muted", url);
  const address = new URL(url);
  const isTimed = anchor?.start_sec !== undefined;
  if (isTimed && !address.searchParams.has("t")) address.hash ||= `t=${Math.floor(anchor.start_sec)}`;
  return el("a", { href: address.href, target: "_blank", rel: "noreferrer" }, isTimed ? `Play from ${spot(anchor)} on ${address.host}` : `Open on ${address.host}`);
}

/** A PDF opens at its page, in the browser's viewer. Any other file is saved, so that none runs as a page of ours. */
function original({ document_id, anchor }, type, outcome) {
  const page = (type === "pdf" || /\.pdf$/i.test(document_id)) && navigator.pdfViewerEnabled && !anchor?.attachment && anchor?.page;
  async function onclick() {
    try {
      const bytes = await download(documentPath(document_id));
      const address = URL.createObjectURL(new Blob([bytes], { type: page ? "application/pdf" : "application/octet-stream" }));
      el("a", page ? { href: `${address}#page=${page}`, target: "_blank" } : { href: address, download: document_id.split("/").pop() }).click();
    } catch (error) {
      fill(outcome, problem(error));
    }
  }
  return el("button", { onclick }, page ? `Open the original at page ${page}` : "Download the original");
}
