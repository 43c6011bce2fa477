// Playing a recording from a time: the stored file, or the address that its transcript gives.

import { documentPath, download } from "./api.js";
import { el, fill } from "./dom.js";
import { problem } from "./parts.js";

export const clock = (seconds) => new Date(seconds * 1000).toISOString().slice(seconds < 3600 ? 14 : 11, 19);

/** Only the web's own schemes become links. */
export function webAddress(url, seconds) {
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) return undefined;
  const address = new URL(url);
  if (seconds !== undefined && !address.searchParams.has("t")) address.hash ||= `t=${Math.floor(seconds)}`;
  return address;
}

/** The file may be large, so it is fetched when it is first played. */
export function player(id, from, signal) {
  const onerror = () => fill(outcome, problem({ message: "This browser cannot play the recording. Download it instead." }));
  const onloadedmetadata = () => media.classList.toggle("sound", !media.videoWidth);
  const media = el("video.sound", { controls: true, playsinline: true, autoplay: true, hidden: true, "aria-label": "Recording", onerror, onloadedmetadata });
  const outcome = el("div", el("button.primary.small", { onclick: () => play(from) }, `Play from ${clock(from)}`));
  let fetching;

  async function play(seconds) {
    try {
      if (!media.src) fill(outcome, el("p.muted.pending", "Fetching the recording"));
      const bytes = await (fetching ??= download(documentPath(id), { signal }));
      media.src ||= URL.createObjectURL(bytes);
      Object.assign(media, { hidden: false, currentTime: seconds });
      fill(outcome);
      if (media.readyState) await media.play();
    } catch (error) {
      fetching = undefined;
      fill(outcome, problem(error), el("button.small", { onclick: () => play(seconds) }, "Try again"));
    }
  }

  signal.addEventListener("abort", () => URL.revokeObjectURL(media.src));
  return { element: el("div.player", media, outcome), play };
}
