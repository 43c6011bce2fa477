// The views, in the order of the menu.

import { askView } from "./ask.js";
import { changesView } from "./changes.js";
import { collectionsView } from "./collections.js";
import { corroborateView } from "./corroborate.js";
import { disputesView } from "./disputes.js";
import { documentsView } from "./documents.js";
import { factsView } from "./facts.js";
import { gridView } from "./grid.js";
import { namesView } from "./names.js";
import { documentView } from "./reader.js";
import { reviewView } from "./review.js";
import { timelineView } from "./timeline.js";

/**
 * `#name/detail` shows what `draw(signal, detail)` returns: {title, content, focus}. The signal tells that it was left.
 * `label` and `group` place it in the menu. One without them is shown `under` another's entry.
 * `styles` names a stylesheet of its own, and `isWide` gives it the whole window.
 */
export const VIEWS = [
  { name: "ask", label: "Ask", group: "Work", draw: askView, styles: "asking.css" },
  { name: "corroborate", label: "Corroborate", group: "Work", draw: corroborateView, styles: "asking.css" },
  { name: "documents", label: "Documents", group: "Library", draw: documentsView },
  { name: "document", under: "documents", draw: documentView, styles: "reader.css", isWide: true },
  { name: "facts", label: "Facts", group: "Library", draw: factsView },
  { name: "review", label: "Review", group: "Decide", draw: reviewView, styles: "deciding.css" },
  { name: "disputes", label: "Disputes", group: "Decide", draw: disputesView, styles: "surveys.css" },
  { name: "names", label: "Names", group: "Decide", draw: namesView, styles: "deciding.css" },
  { name: "timeline", label: "Timeline", group: "Survey", draw: timelineView, styles: "timeline.css" },
  { name: "changes", label: "Changes", group: "Survey", draw: changesView, styles: "changes.css" },
  { name: "grid", label: "Grid", group: "Survey", draw: gridView, styles: "grid.css", isWide: true },
  { name: "collections", draw: collectionsView },
];
