/** @file Steps or plays through a finished deal, from one seat or with all hands open. */

import { avatarOf } from "../cardsite/js/avatar.js";
import { fill, find, icon, pageData, shouldIgnoreKey } from "../cardsite/js/dom.js";
import { gettext } from "../cardsite/js/i18n.js";
import { makeVerdict } from "../table/result/deal-check.js";
import { headline, makeScores } from "../table/result/result.js";
import { Table } from "../table/table.js";
import { Review } from "./review.js";

/** @typedef {import("./review.js").Frame} Frame */

const STEP_MS = 1100;

/** @type {{code: string, number: number, big_joker: string, names: string[], faces: Parameters<typeof avatarOf>[0][], seat: number | null, frames: Frame[], is_retry: boolean}} */
const { frames, names, ...data } = pageData("replay-data");
const last = frames[frames.length - 1];
const slider = /** @type {HTMLInputElement} */ (find("#position"));
const viewpoint = /** @type {HTMLSelectElement} */ (find("#viewpoint"));
const table = new Table();
const tryForm = /** @type {HTMLFormElement} */ (find("#try"));
const review =
  document.querySelector("#review-body") && new Review(frames, data.seat ?? 0, showTurn);
let position = 0;
let timer = 0;

/** @param {boolean} quietly */
function draw(quietly) {
  const frame = frames[position];
  const isOpen = viewpoint.value === "all";
  const bottom = isOpen ? (data.seat ?? last.landlord ?? 0) : Number(viewpoint.value);
  const scene = {
    deal: frame,
    players: names.map((name, seat) => ({
      name,
      avatar: avatarOf(data.faces[seat]),
    })),
    seat: isOpen ? data.seat : bottom,
    bottom,
    hands: frame.hands.map((cards, seat) => (isOpen || seat === bottom ? cards : null)),
  };
  table.show(scene, { quietly });
  const turn = frame.history.length;
  const advice = frame.phase === "playing" && bottom === data.seat ? review?.adviceOn(turn) : null;
  table.select(advice?.cards ?? []);
  find("#turn-note").textContent = advice?.text ?? "";
  review?.pointAt(frame.phase === "playing" ? turn : -1);
  find("[name=seat]", tryForm).setAttribute("value", `${bottom}`);
  find("[name=turn]", tryForm).setAttribute("value", `${turn}`);
  find("button", tryForm).toggleAttribute("disabled", frame === last);
  slider.value = `${position}`;
}

/** @param {number} to */
function goTo(to) {
  const from = position;
  position = Math.max(0, Math.min(to, frames.length - 1));
  draw(position !== from + 1);
  if (frames[position] === last) setPlaying(false);
}

/** @param {boolean} isPlaying */
function setPlaying(isPlaying) {
  clearInterval(timer);
  if (isPlaying && frames[position] === last) goTo(0);
  timer = isPlaying ? window.setInterval(() => goTo(position + 1), STEP_MS) : 0;
  fill(find("#play"), icon(isPlaying ? "pause" : "play"));
  find("#play").setAttribute(
    "aria-label",
    isPlaying ? gettext("Pause") : gettext("Play the replay"),
  );
}

/** @param {number} to */
function stepTo(to) {
  setPlaying(false);
  goTo(to);
}

/**
 * Steps to just before a turn, and brings the table into sight.
 * @param {number} index of the history
 */
function showTurn(index) {
  if (viewpoint.value !== "all") viewpoint.value = `${data.seat}`;
  stepTo(frameBefore(index));
  location.hash = "replay";
}

/** A phone shows the table or the side panel. The address says which, so that Back works. */
function showPane() {
  const pane = location.hash === "#review" ? "review" : "replay";
  find("#replay-page").dataset.pane = pane;
  for (const link of find("#panes").querySelectorAll("a")) {
    link.removeAttribute("aria-current");
    if (link.hash === `#${pane}`) link.setAttribute("aria-current", "page");
  }
}

/** @param {number} index of the history */
function frameBefore(index) {
  return frames.findIndex((frame) => frame.phase === "playing" && frame.history.length === index);
}

document.body.dataset.bigJoker = data.big_joker;
slider.max = `${frames.length - 1}`;
slider.addEventListener("input", () => stepTo(Number(slider.value)));
viewpoint.addEventListener("change", () => draw(true));
find("#previous").addEventListener("click", () => stepTo(position - 1));
find("#next").addEventListener("click", () => stepTo(position + 1));
find("#play").addEventListener("click", () => setPlaying(!timer));
document.addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (step && !shouldIgnoreKey(event)) stepTo(position + step);
});

if (last.result) {
  find("#outcome").textContent = headline(last, data.seat);
  fill(
    find("#result"),
    ...makeScores(last, last.result, names),
    !data.is_retry && makeVerdict(data.code, data.number, last),
  );
}
addEventListener("hashchange", showPane);
showPane();
const linkedTurn = location.hash.match(/^#turn-(\d+)$/);
stepTo(linkedTurn ? frameBefore(Number(linkedTurn[1])) : 0);
review?.run().then(() => draw(true));
