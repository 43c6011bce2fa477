// A checked draft as Markdown: the writer's own text, with a footnote of sources for each sentence.

import { sourceInWords } from "./answer.js";
import { described } from "./limits.js";
import { lossesIn, stancesOf, verdictOf } from "./verdicts.js";

/** A document's words stay words: no link, picture or markup of theirs comes to life in the saved file. */
const plain = (text) => text.replace(/\s+/g, " ").replace(/[\\`*_[\]<>&|~$]/g, "\\$&");

export function withFootnotes({ text, limits, sentences, time }) {
  const points = Array.from(text); // Offsets count code points.
  let prefix = "c";
  while (text.includes(`[^${prefix}`)) prefix += "c"; // The draft may have footnotes of its own.
  const label = (index) => `[^${prefix}${index + 1}]`;
  const body = sentences.map(({ end }, index) => points.slice(Number(sentences[index - 1]?.end ?? 0), Number(end)).join("") + label(index));
  const rest = points.slice(Number(sentences.at(-1)?.end ?? 0)).join("");
  const checked = [`Checked with cocite on ${time.slice(0, 10)}`, ...[...described(limits), ...lossesIn(sentences)].map(plain)].join(". ");
  return [(body.join("") + rest).trimEnd(), "---", `${checked}.`, ...sentences.map(({ corroboration }, index) => `${label(index)}: ${footnote(corroboration)}`)].join("\n\n") + "\n";
}

function footnote(corroboration) {
  const verdict = verdictOf(corroboration);
  const line = (stance, witness) => `    - ${stance}${witness.reprint ? " (a reprint)" : ""}: ${plain(sourceInWords(witness))}: “${plain(witness.quote)}”`;
  const sources = stancesOf(corroboration).flatMap(({ value, witnesses }) => witnesses.map((witness) => line(value, witness)));
  return [`${verdict[0].toUpperCase()}${verdict.slice(1)}.`, ...sources].join("\n");
}
