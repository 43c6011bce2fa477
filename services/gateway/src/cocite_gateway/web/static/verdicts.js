// What a check says of one sentence of a draft.

import { counted, named } from "./parts.js";

const STANCES = { yes: "Says so", no: "Says otherwise" };

export const VERDICTS = ["supported", "on one source", "disputed", "contradicted", "unsupported"];

/** The sides that say yes or no, each with its stance in words as its value. */
export const stancesOf = ({ sides }) => sides.filter(({ value }) => Object.hasOwn(STANCES, value)).map((side) => ({ ...side, value: STANCES[side.value], isFor: side.value === "yes" }));

/** One source's word is no corroboration, however often it was reprinted. */
export function verdictOf(corroboration) {
  const verdict = named(corroboration.verdict);
  const isCorroborated = stancesOf(corroboration).some(({ isFor, origin_count }) => isFor && origin_count > 1);
  return verdict === "supported" && !isCorroborated ? "on one source" : verdict;
}

/** What the check had to do without, each loss once. */
export function lossesIn(sentences) {
  const losses = sentences.flatMap(({ corroboration }) => corroboration.degraded.map(({ missing, reason }) => `without the ${missing}: ${reason}`));
  return [...Map.groupBy(losses, (loss) => loss)].map(([loss, { length }]) => `Checked ${counted(length, "sentence")} ${loss}`);
}
