// A quote in its place: the name of the place, and the reader opened there.

import { dialog } from "./dialogs.js";
import { el, fill } from "./dom.js";
import { day, dotted, problem } from "./parts.js";
import { clock } from "./player.js";
import { Changed, reader, readerLink, webLink } from "./reader.js";

/** Such as "Page 5". A heading that only repeats the title says nothing. */
export function place({ anchor_text, anchor = {}, title }) {
  const words = anchor_text?.slice(1, -1) || [anchor.attachment, anchor.sheet && `Sheet ${anchor.sheet}`, spot(anchor)].filter(Boolean).join(", ");
  return words === title ? spot({ ...anchor, heading: "" }) : words;
}

function spot(anchor) {
  if (anchor.start_sec !== undefined) return clock(anchor.start_sec);
  if (anchor.page || anchor.slide) return anchor.page ? `Page ${anchor.page}` : `Slide ${anchor.slide}`;
  const run = (noun, first, last) => (last > first ? `${noun}s ${first}-${last}` : first ? `${noun} ${first}` : "");
  return anchor.heading || run("Line", anchor.first_line, anchor.last_line) || run("Row", anchor.row, anchor.last_row);
}

/** It opens in a dialog, so that whatever cited it keeps its place. */
export async function openPassage(evidence) {
  const { document_id, title, publisher, date, quote, url, anchor } = evidence;
  const outcome = el("div");
  const alone = [el("div.passage", el("p", { dir: "auto" }, evidence.isWhole ? quote : el("mark", quote))), el("div.actions", webLink(url, anchor?.start_sec))];
  const body = el("div.stack", outcome, alone);
  const about = el("p.muted", dotted(publisher, date && day(date), title && document_id, place(evidence)));
  const closing = new AbortController();
  dialog(title || document_id, () => body, about).then(() => closing.abort());
  // An imported claim, a summary and a result from a store that others fill have no passage here.
  if (!Number(evidence.end) || !evidence.version) return;
  try {
    const { element, showQuote } = await reader(document_id, evidence, closing.signal);
    body.replaceWith(element);
    showQuote();
  } catch (error) {
    if (error instanceof Changed) return fill(outcome, outdated("changed"), el("p.muted", "As it is now: ", readerLink(document_id)));
    const isGone = ["NOT_FOUND", "UNKNOWN_COLLECTION"].includes(error.reason);
    fill(outcome, isGone ? outdated("been removed or replaced") : problem(error));
  }
}

const outdated = (how) => el("p.warning", `This document has ${how} since. Below is what it said.`);
