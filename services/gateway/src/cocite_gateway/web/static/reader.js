// Reading a document: its text, beside its pages or under its player.

import { call, documentPath, download } from "./api.js";
import { save } from "./dialogs.js";
import { el, fill } from "./dom.js";
import { onlyDocument } from "./filters.js";
import { pageViewer } from "./pages.js";
import { day, dotted, failed, problem } from "./parts.js";
import { clock, player, webAddress } from "./player.js";
import { between, passages } from "./text.js";

const STRETCH = 30_000; // So many characters are fetched at a time, which is about ten pages.
const MEDIA = /\.(mp3|m4a|mp4|mov|wav|flac|ogg|opus|webm|mkv|aac)$/i;

export const readerLink = (id) => el("a.name", { href: `#document/${new URLSearchParams({ id })}` }, el("bdi", id));

export class Changed extends Error {}

export function documentView(signal, detail) {
  const id = new URLSearchParams(detail).get("id") ?? "";
  const card = el("article.card", el("p.muted.pending", "Opening"));
  function draw({ element, metadata: { title, author, organization, date } }) {
    const about = dotted(author, organization !== author && organization, date && day(date), title && title !== id && id);
    fill(card, el("div", el("h2", { dir: "auto" }, title || id), el("p.muted", about)), element);
  }
  reader(id, undefined, signal).then(draw, (error) => fill(card, failed(error)));
  return { title: id, content: [el("p", el("a", { href: "#documents" }, "← All documents")), card] };
}

/** Opens at `quote`, if there is one. Rejects with Changed if the document no longer has it there. */
export async function reader(id, quote, signal) {
  let [from, to] = [Math.max(0, (quote?.start ?? 0) - STRETCH / 2), Number(quote?.end ?? 0) + STRETCH];
  let { chunks, length } = await stretch(id, from, to, signal);
  const cited = quote && chunks.findLast(({ start }) => Number(start) <= quote.start);
  if (quote && (!cited || between(cited.text, quote.start - cited.start, quote.end - cited.start) !== quote.quote)) throw new Changed();

  const { metadata, anchor } = cited ?? chunks[0];
  const at = { ...anchor, ...quote?.anchor };
  const isPaged = at.page && !at.attachment && (metadata.document_type === "pdf" || /\.pdf$/i.test(id));
  const pages = isPaged && pageViewer(id, quote && { ...quote, anchor: at }, signal, showPage);
  const recording = (metadata.document_type === "recording" || MEDIA.test(id)) && player(id, at.start_sec ?? 0, signal);
  const outcome = el("div");
  const text = el("div.passage");

  function signpost({ start_sec, page, slide, sheet, attachment }) {
    const words = [attachment, sheet && `Sheet ${sheet}`, start_sec !== undefined && clock(start_sec), page && `Page ${page}`, slide && `Slide ${slide}`].filter(Boolean).join(", ");
    const onclick = pages ? () => pages.show(page).then(() => turnTo("pages")) : recording && (() => recording.play(start_sec));
    const address = start_sec !== undefined && webAddress(metadata.url, start_sec);
    return words ? el("p.signpost", { "data-page": page }, onclick ? el("button.link", { onclick }, words) : address ? away(address, words) : words) : undefined;
  }

  async function extend(button, start, end) {
    button.disabled = true;
    try {
      const more = await stretch(id, start, end, signal);
      if (more.chunks.some(({ version }) => version !== chunks[0].version)) throw new Error("The document has changed since it was opened. Open it again.");
      chunks = [...new Map([...chunks, ...more.chunks].map((chunk) => [chunk.start, chunk])).values()].sort((one, other) => one.start - other.start);
      const kept = start < from ? text.children.length : 0;
      [from, to] = [Math.min(from, start), Math.max(to, end)];
      drawText();
      if (kept) text.children[text.children.length - kept].scrollIntoView({ block: "center" });
      text.focus({ preventScroll: true });
    } catch (error) {
      button.disabled = false;
      fill(outcome, problem(error));
    }
  }

  function drawText() {
    const more = (label, start, end) => el("button", { onclick: ({ target }) => extend(target, start, end) }, label);
    const hasMore = Number(chunks.at(-1).start) + Array.from(chunks.at(-1).text).length < length;
    fill(text, chunks[0].start > 0 && more("Show earlier", Math.max(0, from - STRETCH), from), passages(chunks, quote, signpost), hasMore && more("Show more", to, to + STRETCH));
  }

  /** Where the text and the pages do not fit side by side, one of them is shown. */
  function turnTo(pane) {
    element.dataset.pane = pane;
    for (const button of switches.children) button.ariaPressed = button.value === pane;
    if (pane === "text") return showQuote();
    pages.showMark();
    if (!text.checkVisibility()) element.scrollIntoView();
  }

  function showPage(page) {
    if (text.checkVisibility()) text.querySelector(`[data-page="${page}"]`)?.scrollIntoView();
  }

  const showQuote = () => text.querySelector("mark, .quoted")?.scrollIntoView({ block: "center", inline: "nearest" });
  const saveOriginal = () => download(documentPath(id)).then((bytes) => save(bytes, id.split("/").pop()), (error) => fill(outcome, problem(error)));
  const pane = (value, label) => el("button.small", { value, "aria-pressed": `${value === "text"}`, onclick: () => turnTo(value) }, label);
  const switches = pages && el("div.switches", pane("text", "Text"), pane("pages", "Page"));
  const ways = el(
    "div.actions",
    switches,
    el("a", { href: `#ask/${new URLSearchParams({ filter: onlyDocument(id) })}` }, "Ask in this document"),
    el("a", { href: `#changes/${new URLSearchParams({ new: id })}` }, "Compare"),
    el("button.link", { onclick: saveOriginal }, "Download"),
    webLink(metadata.url, at.start_sec),
  );
  const element = el("div.reader", { "data-pane": "text" }, el("div.bar", ways, recording?.element, outcome), el("div.panes", text, pages?.element));
  text.tabIndex = -1;
  drawText();
  return { element, metadata, showQuote };
}

async function stretch(document_id, start, end, signal) {
  const chunks = [];
  for (let page_token = ""; ; ) {
    const page = await call("GET", "chunks", { query: { document_id, start, end, page_token }, signal });
    chunks.push(...page.chunks);
    page_token = page.next_page_token;
    if (!page_token) return { chunks, length: Number(page.text_length) };
  }
}

const away = ({ href }, words) => el("a", { href, target: "_blank", rel: "noreferrer" }, words);

export function webLink(url, seconds) {
  const address = webAddress(url, seconds);
  if (!address) return url && el("span.muted", url);
  return away(address, seconds === undefined ? `Open on ${address.host}` : `Play from ${clock(seconds)} on ${address.host}`);
}
