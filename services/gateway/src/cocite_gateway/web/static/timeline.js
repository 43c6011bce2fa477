// The Timeline view: a topic's dated events, drawn to scale and listed. What follows `#timeline/` is its form.

import { axis } from "./axis.js";
import { el, fill } from "./dom.js";
import { keptPlace } from "./memory.js";
import { counted, day, empty, paged } from "./parts.js";
import { survey, surveyForm } from "./surveys.js";
import { marked, origins, sides, sourceCount, sourceName } from "./witnesses.js";

const SHOWN_AT_ONCE = 200;

export function timelineView(signal, detail) {
  const { form, query } = surveyForm("timeline", detail, { placeholder: "A person, firm, place or matter", action: "Draw", isRequired: true });
  if (!query.topic) {
    return { title: "Timeline", content: [form, empty("What happened, and when", "Name a topic. Reports of one event become one, and a disputed date shows both.")], focus: form.elements.topic };
  }
  const { status, next } = survey("timeline", query, signal);
  const [drawing, listing, points] = [el("section.card"), el("div"), []];

  async function page(token) {
    const { events, next_page_token } = await next(token);
    const items = events.map((event) => {
      const item = entry(event);
      const dates = event.sides.length ? event.sides.map(({ value }) => value) : [event.date];
      points.push({ dates, weight: event.origin_count, label: `${day(event.date)}: ${event.sentence}`, onclick: () => item.focus() });
      return item;
    });
    if (events.length) fill(drawing, el("h2", `${counted(points.length, "event")}${next_page_token ? " so far" : ""}`), axis(points), legend(points));
    return [items, next_page_token];
  }

  const none = empty("No dated events", "No source dates anything on this topic. Try fewer words.");
  const list = el("ol.events", { "aria-label": "Events, earliest first" });
  keptPlace(`timeline/${new URLSearchParams(query)}`, signal, ({ least }) => paged(listing, page, { list, least: Math.max(least, SHOWN_AT_ONCE), none }), list);
  return { title: "Timeline", content: [form, status, drawing, listing] };
}

const legend = (points) => el("p.muted", "A larger dot has more independent sources.", points.some(({ dates }) => dates.length > 1) && " Joined rings are one event, whose date is disputed.");

function entry({ date, date_words, sentence, origin_count, witnesses, sides: rivals }) {
  const others = rivals.slice(1).map(({ value }) => el("span.muted", "or ", el("time", { datetime: value }, day(value))));
  const names = [...new Set([...witnesses, ...rivals.flatMap((side) => side.witnesses)].map(sourceName))].join(", ");
  const summary = el("summary", rivals.length ? el("span.badge", { "data-kind": "disputed" }, "date disputed") : sourceCount(origin_count), " · ", el("bdi", names));
  return el(
    "li",
    { tabindex: "-1", "data-kind": rivals.length ? "disputed" : "accepted" },
    el("p.when", el("time", { datetime: date }, day(date)), others),
    el(
      "div.what",
      el("p.words", { dir: "auto" }, marked(sentence, date_words)),
      el("details", summary, el("div.stack", rivals.length ? sides(rivals.map((side) => ({ ...side, value: day(side.value) }))) : origins(witnesses))),
    ),
  );
}
