// What a person knows of a source: how far to trust it, its date, and what it copies.

import { call } from "./api.js";
import { dialog } from "./dialogs.js";
import { documentField } from "./document-field.js";
import { el, fill } from "./dom.js";
import { counted, day, dotted, problem } from "./parts.js";

// Against the usual 0.8, the first doubles a source's weight and the last halves it.
const TRUSTS = new Map([[0.96, "Trusted"], [0.8, "Ordinary"], [0.55, "Doubted"]]);
const USUAL_TRUST = 0.8;

const trustName = (trust) => TRUSTS.get(trust) ?? `Trust ${trust}`;
const learnedTrust = ({ trust, trust_set_by_user }) => !trust_set_by_user && Math.abs(trust - USUAL_TRUST) >= 0.005 && trust.toFixed(2);
const namesNothing = ({ id, set_origin, origin_source_count }) => set_origin && set_origin !== id && origin_source_count === 1;

function company({ id, origin, origin_source_count: count, tied_copy_count }) {
  if (count === 1) return tied_copy_count ? `One witness with ${counted(tied_copy_count, "duplicate")} of its text` : "";
  return origin === id ? `One witness with ${counted(count - 1, "other source")}` : `One witness with ${origin}`;
}

export function sourceNotes(source) {
  const { id, set_origin, set_date, trust, trust_set_by_user } = source;
  const origin = company(source) || (namesNothing(source) ? `No other source has its origin, ${set_origin}` : set_origin === id && "Independent, as set by hand");
  return dotted(trust_set_by_user && trustName(trust), learnedTrust(source) && `Learned trust ${learnedTrust(source)}`, set_date && "Dated by hand", origin);
}

/** Resolves once the dialog has closed. */
export function editSource(source) {
  const field = (label, control, hint) => el("div", el("label", label, control), el("p.muted", hint));
  const trustOf = () => (source.trust_set_by_user ? `${source.trust}` : "learned");
  const levels = new Set([...TRUSTS.keys(), ...(source.trust_set_by_user ? [source.trust] : [])]);
  const trust = el("select", { autofocus: true }, new Option("Learned from its record", "learned"), [...levels].map((level) => new Option(trustName(level), level)));
  trust.value = trustOf();
  const date = el("input", { value: source.set_date, placeholder: source.stated_date || "Such as 2021 or 2021-06-30" });
  const stated = source.stated_date ? `Empty goes by the file, which says ${day(source.stated_date)}.` : "The file gives none.";

  const [name, ...suggestions] = documentField({ value: source.set_origin !== source.id && source.set_origin, required: true });
  const naming = field("Same origin as", [name, suggestions], "The document that it copies, or a name that several share.");
  const kinds = { detected: "As detected", own: "Independent of every other source", named: "The same as another source" };
  const kind = el("select", { onchange: showNaming }, Object.entries(kinds).map(([value, words]) => new Option(words, value)));
  kind.value = !source.set_origin ? "detected" : source.set_origin === source.id ? "own" : "named";
  const outcome = el("div");
  const now = el("span");
  const showCompany = () => fill(now, company(source) ? `Now: ${company(source).replace("One", "one")}.` : "Now it stands alone.");

  function showNaming() {
    naming.hidden = name.disabled = kind.value !== "named";
  }

  async function save(event, close) {
    event.preventDefault();
    const origin = { detected: "", own: source.id, named: name.value.trim() }[kind.value];
    // Only what was changed is sent, so that another person's change to the rest stands.
    const json = {
      ...(trust.value !== trustOf() && (trust.value === "learned" ? { clear_trust: true } : { trust: Number(trust.value) })),
      ...(date.value.trim() !== source.set_date && { date: date.value.trim() }),
      ...(origin !== source.set_origin && { origin }),
    };
    try {
      ({ source } = await call("PATCH", `sources/${encodeURIComponent(source.id)}`, { json }));
    } catch (error) {
      return fill(outcome, problem(error));
    }
    showCompany();
    const warning = "origin" in json && surprise(source);
    if (warning) fill(outcome, el("p.warning", { role: "alert" }, `Saved. ${warning}`));
    else close();
  }

  showNaming();
  showCompany();
  return dialog(source.id, (close) =>
    el(
      "form.stack",
      { onsubmit: (event) => save(event, close) },
      field("Trust", trust, `A trusted source weighs double, and a doubted one half.${learnedTrust(source) ? ` Its record gives ${learnedTrust(source)}, against the usual ${USUAL_TRUST}.` : ""}`),
      field("Date", date, `A later source can supersede an earlier one. ${stated}`),
      field("Origin", kind, ["Copies of a text or of a long sentence, and the documents of one publisher, count as one witness. ", now]),
      naming,
      outcome,
      el("div.actions", el("button.primary", "Save")),
    ),
  );
}

/** How a change of origin fell short of what it probably meant, if it did. */
function surprise(source) {
  if (namesNothing(source)) return `No other source is called “${source.set_origin}” or has that origin, so it joins this one to none.`;
  if (!company(source)) return "";
  if (!source.set_origin) return `It is detected as ${company(source).replace("One", "one")}. To part them, choose “Independent of every other source”.`;
  if (source.tied_copy_count) return `It is still one witness with ${counted(source.tied_copy_count, "duplicate")} of its text. To part them, give each an origin too.`;
  return source.set_origin === source.id && "Other sources name this one as their origin, so it is still one witness with them. Edit those to part them.";
}
