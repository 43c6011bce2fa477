// What a person knows of a source: how far to trust it, its date, and what it copies.

import { call } from "./api.js";
import { dialog } from "./dialogs.js";
import { el, fill } from "./dom.js";
import { dotted, problem } from "./parts.js";

// Against the usual 0.8, the first doubles a source's weight and the last halves it.
const TRUSTS = new Map([[0.96, "Trusted"], [0.8, "Ordinary"], [0.55, "Doubted"]]);

const trustName = (trust) => TRUSTS.get(trust) ?? `Trust ${trust}`;
const sharedOrigin = ({ id, origin }) => (origin === id ? "" : origin);

export function sourceNotes(source) {
  return dotted(source.trust_set_by_user && trustName(source.trust), sharedOrigin(source) && `One witness with ${source.origin}`);
}

/** Resolves to true if something was changed. `names` are offered as origins. */
export function editSource(source, names) {
  const before = { trust: source.trust_set_by_user ? `${source.trust}` : "learned", date: source.date, origin: sharedOrigin(source) };
  const levels = new Set([...TRUSTS.keys(), ...(source.trust_set_by_user ? [source.trust] : [])]);
  const level = (trust) => el("option", { value: `${trust}`, selected: before.trust === `${trust}` }, trustName(trust));
  const field = (label, control, hint) => el("div", el("label", label, control), el("p.muted", hint));
  const outcome = el("div");

  async function save(event, close) {
    event.preventDefault();
    // Only what was changed is sent: a date that the file states must not become a setting that outlasts the file.
    const { trust, ...json } = Object.fromEntries([...new FormData(event.target)].filter(([name, value]) => value !== before[name]));
    if (trust) Object.assign(json, trust === "learned" ? { clear_trust: true } : { trust: Number(trust) });
    try {
      await call("PATCH", `sources/${encodeURIComponent(source.id)}`, { json });
      close(true);
    } catch (error) {
      fill(outcome, problem(error));
    }
  }

  return dialog(source.id, (close) =>
    el(
      "form.stack",
      { onsubmit: (event) => save(event, close) },
      field("Trust", el("select", { name: "trust", autofocus: true }, el("option", { value: "learned" }, "Learned from its record"), [...levels].map(level)), "A trusted source weighs double, and a doubted one half."),
      field("Date", el("input", { name: "date", value: before.date, placeholder: "2021-06-30" }), "A later source can supersede an earlier one. Empty goes back to what the file says."),
      field("Same origin as", el("input", { name: "origin", value: before.origin, list: "origins", autocomplete: "off" }), "The document that it copies, or a name that several share. They count as one witness."),
      el("datalist", { id: "origins" }, names.filter((name) => name !== source.id).map((value) => el("option", { value }))),
      outcome,
      el("div.actions", el("button.primary", "Save")),
    ),
  );
}
