// Dates on a line, to scale. It only pictures a list, which is the way in for keyboards and screen readers.

import { el } from "./dom.js";

const DAY = 86_400_000;
const MOST_TICKS = 5;
const MOST_LANES = 8;
const DOT_WIDTH = 0.03; // As a share of the line. Dots that are closer go into different lanes.
const MONTH_STEPS = [1, 2, 3, 6];
const DAY_STEPS = [1, 2, 7, 14];

/** Date.UTC would take the year 79 for 1979. */
const utc = (year, month = 0, dayOfMonth = 1) => new Date(0).setUTCFullYear(year, month, dayOfMonth);

/** The middle of a year, a month or a day. */
function middle(date) {
  const [year, month, dayOfMonth] = date.match(/^(-?\d+)(?:-(\d\d))?(?:-(\d\d))?/).slice(1).map(Number);
  return dayOfMonth ? utc(year, month - 1, dayOfMonth) : month ? utc(year, month - 1, 15) : utc(year, 6);
}

/** Each point has its rival `dates`, a `weight` from 1, a `label` and an `onclick`. */
export function axis(points) {
  const times = points.map(({ dates }) => dates.map(middle));
  const [first, last] = [Math.min(...times.flat()), Math.max(...times.flat())];
  const margin = Math.max((last - first) * 0.04, points.some(({ dates }) => dates[0].length < 10) ? 200 * DAY : DAY);
  const [from, to] = [first - margin, last + margin];
  const share = (time) => (time - from) / (to - from);

  const laneEnds = [];
  const marks = points.flatMap(({ weight, label, onclick }, index) => {
    const places = times[index].map(share);
    const [start, end] = [Math.min(...places), Math.max(...places)];
    const free = laneEnds.findIndex((taken) => taken + DOT_WIDTH < start);
    const lane = free >= 0 ? free : laneEnds.length < MOST_LANES ? laneEnds.length : laneEnds.indexOf(Math.min(...laneEnds));
    laneEnds[lane] = end;
    const kind = places.length > 1 ? "disputed" : "accepted";
    const dots = places.map((at) => placed(el("span.dot", { title: label, "data-kind": kind, onclick }), { at, lane, weight: Math.min(weight, 4) }));
    return [end > start && placed(el("span.span"), { at: start, lane, length: end - start }), dots];
  });
  const labels = ticks(from, to).map(([time, words]) => placed(el("span.tick", words), { at: share(time) }));
  return placed(el("div.axis", { "aria-hidden": "true" }, labels, marks), { lanes: laneEnds.length });
}

/** The page's policy forbids a style attribute, but not this. */
function placed(element, properties) {
  for (const [name, value] of Object.entries(properties)) element.style.setProperty(`--${name}`, value);
  return element;
}

/** A few round years, months or days between two times, each with its label. */
function ticks(from, to) {
  const start = new Date(from);
  const [year, month] = [start.getUTCFullYear(), start.getUTCMonth()];
  const days = (to - from) / DAY / MOST_TICKS;
  const series = (timeOf, format) =>
    Array.from({ length: MOST_TICKS + 2 }, (_, index) => timeOf(index))
      .filter((time) => from <= time && time <= to)
      .map((time) => [time, new Date(time).toLocaleDateString("en-GB", { ...format, timeZone: "UTC" })]);

  const dayStep = DAY_STEPS.find((step) => step >= days);
  if (dayStep) return series((index) => utc(year, month, start.getUTCDate() + 1 + index * dayStep), { day: "numeric", month: "short" });
  const monthStep = MONTH_STEPS.find((step) => step * 30 >= days);
  if (monthStep) return series((index) => utc(year, (Math.floor(month / monthStep) + index) * monthStep), { month: "short", year: "numeric" });
  const power = 10 ** Math.max(Math.floor(Math.log10(days / 365)), 0);
  const yearStep = [1, 2, 5, 10].map((each) => each * power).find((step) => step * 365 >= days);
  return series((index) => utc((Math.floor(year / yearStep) + index) * yearStep), { year: "numeric" });
}
