/** @file What a room adds for a learner: the tutorial, offered once, and the bots' level. */

import { find } from "../cardsite/js/dom.js";
import { get } from "../cardsite/js/http.js";
import { preference, remember } from "../cardsite/js/preferences.js";

/** @typedef {import("./types.js").Room} Room */
/** @typedef {import("./types.js").Snapshot} Snapshot */

/** @param {Room} room */
export function startPractice(room) {
  offerTutorial(room);
  room.subscribe(linkToOrigin);
  const box = find("#practice-levels");
  let shownFor = "";
  room.subscribe(async (snapshot) => {
    const level = snapshot.game?.result ? practiceLevel(snapshot) : null;
    const query = `level=${level}&variant=${snapshot.options.variant}`;
    const key = `${snapshot.deal_number} ${query}`;
    if (key === shownFor) return;
    shownFor = key;
    box.hidden = !level;
    if (level) box.innerHTML = await get(`${box.dataset.url}?${query}`).catch(() => "");
  });
}

/**
 * The level of the bots, if this is a game against them alone.
 * @param {Snapshot} snapshot
 */
function practiceLevel({ seat, seats, options, match, reservation, given }) {
  if (reservation || given) return null;
  const others = seats.filter((_, index) => index !== seat).map((each) => each?.bot);
  const isPlain = seat !== null && !match && !options.public;
  return isPlain && new Set(others).size === 1 ? others[0] : null;
}

/**
 * Only while nobody would be kept waiting, and until the player's first card.
 * @param {Room} room
 */
function offerTutorial(room) {
  const offer = find("#tutorial-offer");
  const isOpen = () => {
    const { seat, in_play, game, reservation } = room.snapshot;
    const isUnderWay = (game?.history.length ?? 0) > 2 || !practiceLevel(room.snapshot);
    return seat !== null && !reservation && (in_play ? !isUnderWay : !game);
  };
  if (preference("tutorial") || !isOpen()) return;
  const close = () => {
    if (offer.isConnected) remember("tutorial", "offered");
    offer.remove();
  };
  offer.hidden = false;
  find("button", offer).addEventListener("click", close);
  room.subscribe(() => isOpen() || close());
}

/**
 * After a deal that was played again, the way back to its replay or to the comparison.
 * @param {Snapshot} snapshot
 */
function linkToOrigin({ origin_url, seat }) {
  const link = /** @type {HTMLAnchorElement} */ (find("#origin-link"));
  link.hidden = !origin_url || seat === null;
  link.href = origin_url ?? "";
}
