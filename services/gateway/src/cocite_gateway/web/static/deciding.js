// Cards on which a person keeps one side of a conflict or a dispute, and is told what stands and what else changed.

import { el, fill } from "./dom.js";
import { badge, counted, moment, named, percent, problem, statement } from "./parts.js";

const IDS_IN_A_CALL = 100;

export const conflictLink = (id, ...words) => el("a", { href: `#review/${id}` }, words);

/** What a person decided, with their reason. */
export const decided = ({ choice, reasoning, time }, ...more) =>
  el(
    "div.decision",
    el("p", el("strong", "A person ", el("bdi", choice)), " ", el("span.muted", moment(time))),
    reasoning ? el("blockquote", { dir: "auto" }, reasoning) : el("p.muted", "They gave no reason."),
    more,
  );

/**
 * Returns a function that makes an item's card. A decided item stays where it is, so that it can be undone at once.
 *
 * `send(id, fields)` and `load(ids)` resolve to items as they now stand. `heading(item)` and `remark(item)` draw, and
 * `sides(item)` gives for each side its `key`, the fields that `keep` it, and `draw(action)`.
 */
export function decisionCards({ send, load, heading, sides, remark, onDecided }) {
  const cards = new Set();

  async function refresh(stale) {
    for (let at = 0; at < stale.length; at += IDS_IN_A_CALL) {
      const batch = stale.slice(at, at + IDS_IN_A_CALL);
      for (const item of await load(batch.map((card) => card.id()))) batch.find((card) => card.id() === item.id).show(item);
    }
  }

  return (item) => {
    const card = el("article.card", { tabindex: "-1" });
    const reason = el("input", { dir: "auto", autocomplete: "off" });
    const order = sides(item).map(({ key }) => key); // The server puts the winner first, which would move it from under the pointer.
    const own = { id: () => item.id, show };
    let isBusy = false;

    function show(now, { notice, isChanging } = {}) {
      item = now;
      const isOpen = !item.decision || isChanging;
      const place = ({ key }) => (order.includes(key) ? order.indexOf(key) : order.length);
      const all = sides(item).toSorted((one, other) => place(one) - place(other));
      const button = (label, choice) => el("button", { onclick: ({ detail }) => detail < 2 && decide(choice) }, label);
      const change = () => {
        reason.value ||= item.decision.reasoning;
        show(item, { isChanging: true }).focus();
      };
      const hadFocus = document.activeElement === reason;
      fill(
        card,
        heading(item),
        isOpen && el("label", "Your reason (optional)", reason),
        el("div.sides", all.map(({ draw, keep }) => draw(isOpen && button("Keep this", keep)))),
        remark?.(item),
        item.decision && decided(item.decision),
        el(
          "div.actions",
          isOpen ? button(all.length > 2 ? "Keep all" : "Keep both", { keep_all: true }) : [el("button", { onclick: change }, "Change"), button("Undo", { undo: true })],
          isChanging && el("button", { onclick: () => show(item).focus() }, "Leave it"),
        ),
        notice,
      );
      if (hadFocus) reason.focus({ preventScroll: true });
      return card;
    }

    async function decide(choice) {
      if (isBusy) return;
      card.ariaBusy = isBusy = true;
      card.querySelector(":scope > .problem")?.remove();
      try {
        await record(choice);
      } catch (error) {
        card.append(problem(error));
      }
      card.ariaBusy = isBusy = false;
      card.querySelector(":scope > [role]")?.scrollIntoView({ block: "nearest" });
      onDecided?.();
    }

    async function record(choice) {
      let now;
      try {
        now = await send(item.id, { ...choice, ...(!choice.undo && { reasoning: reason.value }), replaces: item.decision?.id ?? "" });
      } catch (error) {
        const [theirs] = error.reason === "FAILED_PRECONDITION" ? await load([item.id]) : [];
        if (!theirs?.decision || theirs.decision.id === item.decision?.id) throw error;
        const insist = el("button", { onclick: () => decide(choice) }, choice.undo ? "Undo theirs" : "Replace theirs with mine");
        const notice = el("div.warning.actions", { role: "alert" }, el("p", "Someone else has decided this meanwhile, as shown above. Nothing of yours was saved."), insist);
        return show(theirs, { notice }).focus({ preventScroll: true });
      }
      reason.value = "";
      const hasEffects = now.effects?.trust.length > 0 || now.effects?.conflict_count > 0;
      show(now, { notice: hasEffects && effects(now.effects) }).focus({ preventScroll: true });
      if (hasEffects) await refresh([...cards].filter((each) => each !== own));
    }

    cards.add(own);
    return show(item);
  };
}

function effects({ trust, conflicts, conflict_count, more_to_come }) {
  const states = new Set(conflicts.map(({ state }) => named(state) === "resolved"));
  const verb = states.size > 1 ? "settled or reopened" : states.has(true) ? "settled" : "reopened";
  const moved = ({ source, before, after }) => el("li", el("bdi", source), `: ${percent(before)} → `, el("strong", percent(after)));
  const alike = (group) => [
    el("p.muted", badge(group[0].state), " ", group[0].resolution.reasoning),
    el("ul", group.map(({ id, leader }) => el("li", conflictLink(id, statement(leader))))),
  ];
  const byReason = [...Map.groupBy(conflicts, ({ state, resolution }) => state + resolution.reasoning).values()];
  return el(
    "section.effects",
    { role: "status" },
    el("h3", conflict_count ? `That also ${verb} ${counted(conflict_count, "other conflict")}` : "That changed no other conflict"),
    trust.length > 0 && [
      el("p", "Decisions show which sources tend to be right, so their trust has moved. It counts in every conflict that no person has decided."),
      el("ul", trust.map(moved)),
    ],
    conflicts.length > 0 && el("details", el("summary", conflicts.length < conflict_count ? `The first ${conflicts.length}` : "Which ones"), byReason.map(alike)),
    more_to_come && el("p.muted", "More conflicts are still being weighed again."),
  );
}
