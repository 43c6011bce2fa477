// A PDF's pages, one at a time, as the server draws them.

import { call } from "./api.js";
import { el, fill } from "./dom.js";
import { problem } from "./parts.js";

/** `quote` is marked on the pages that its anchor names. `onTurn(page)` hears when the person turns to another. */
export function pageViewer(document_id, quote, signal, onTurn) {
  const [first, last] = [quote?.anchor.page, quote?.anchor.last_page || quote?.anchor.page];
  const number = el("input", { type: "number", min: "1", "aria-label": "Page", onchange: () => number.reportValidity() && turn(number.valueAsNumber), required: true });
  const count = el("span.muted");
  const step = (label, sign, by) => el("button.small", { "aria-label": label, onclick: () => turn(shown + by) }, sign);
  const [back, on] = [step("Previous page", "‹", -1), step("Next page", "›", 1)];
  const zoom = el("button.small", { "aria-pressed": "false", onclick: toggleZoom }, "Zoom");
  const notice = el("div");
  const sheet = el("div.sheet");
  const frame = el("div.frame", { tabindex: "0" }, sheet);
  let shown;

  function turn(page) {
    show(page);
    onTurn(page);
  }

  async function show(page) {
    number.value = shown = page;
    const isCited = first <= page && page <= last;
    sheet.ariaBusy = true;
    try {
      const query = { document_id, page, ...(isCited && { start: quote.start, end: quote.end }) };
      const { picture, marks, page_count } = await call("GET", "page", { query, signal });
      if (shown !== page) return;
      [number.max, back.disabled, on.disabled] = [page_count, page === 1, page === page_count];
      fill(count, `of ${page_count}`);
      fill(notice, isCited && !marks.length && el("p.warning", "The quote could not be placed on this page. It is marked in the text."));
      fill(sheet, el("img", { src: `data:image/png;base64,${picture}`, alt: `Page ${page}`, onload: showMark }), marks.map(area));
    } catch (error) {
      if (shown !== page) return;
      fill(sheet);
      fill(notice, problem(error));
    }
    sheet.ariaBusy = false;
  }

  function toggleZoom() {
    zoom.ariaPressed = sheet.classList.toggle("zoomed");
    showMark();
  }

  /** Only the frame scrolls, so that the text keeps its own place. */
  function showMark() {
    const mark = sheet.querySelector(".area");
    frame.scrollTo(mark ? mark.offsetLeft - 16 : 0, mark ? mark.offsetTop - frame.clientHeight / 3 : 0);
  }

  show(first ?? 1);
  return { element: el("section.pages", { "aria-label": "Pages" }, el("div.actions", back, number, count, on, zoom), notice, frame), show, showMark };
}

function area(shares) {
  const element = el("div.area");
  for (const [side, share] of Object.entries(shares)) element.style[side] = `${share * 100}%`;
  return element;
}
