/** @file Between the deals of a turn-based game: filling the seats and getting ready. */

import { find, make, redraw } from "../../cardsite/js/dom.js";
import { onPress } from "../../cardsite/js/feedback.js";
import { goTo } from "../../cardsite/js/http.js";
import { gettext, listOf, ngettext } from "../../cardsite/js/i18n.js";
import { makeClock, ownId, ownPlace, playedSeat, seatName } from "./seats.js";

/** @typedef {import("./room.js").Room<any>} Room */
/** @typedef {import("./room.js").Snapshot} Snapshot */

/**
 * What a game may change. Each is given the snapshot.
 * @typedef {object} Customs
 * @property {(snapshot: any) => {type: string}} [readyAction]
 * @property {(snapshot: any) => string} [againLabel] of the ready button, after a deal
 * @property {(snapshot: any) => string} [note] a line for when there is nothing else to say
 * @property {(snapshot: any) => {label: string, run: () => unknown} | null} [offer] a button
 */

/** How long someone waits for strangers before bots are offered. */
const BOT_OFFER_MS = 15_000;

/**
 * Runs lobby/ready.html, which a game includes in the panel that it shows between deals.
 * @param {Room} room
 * @param {Customs} [customs]
 */
export function startGettingReady(room, customs = {}) {
  /** What the ready button was last pressed for, until the server answers. @type {boolean | null} */
  let wanted = null;
  let hasWaited = false;

  const isReady = () => wanted ?? ownPlace(room.snapshot)?.ready ?? false;
  const draw = () => {
    drawButtons(room.snapshot, isReady(), hasWaited, customs);
    drawWait(room, isReady(), hasWaited, customs);
    if (wanted && isLastAwaited(room.snapshot)) find("#ready").textContent = gettext("Starting…");
  };
  /** @param {boolean} ready */
  const setReady = async (ready) => {
    wanted = ready;
    draw();
    const action = customs.readyAction?.(room.snapshot) ?? { type: "ready" };
    await room.act(ready ? action : { type: "unready" });
    wanted = null;
    draw();
  };
  const fillWithBots = async () => {
    while (room.snapshot.seats.includes(null) && (await room.act({ type: "add_bot" })));
    if (!room.snapshot.in_play && !isReady()) await setReady(true);
  };

  find("#ready").addEventListener("click", () => setReady(!isReady()));
  onPress(find("#play-bots"), fillWithBots);
  onPress(find("#sit-in"), () => room.act({ type: "join" }));
  onPress(find("#game-offer"), async () => customs.offer?.(room.snapshot)?.run());
  onPress(find("#go-on"), () => goTo(room.snapshot.reservation.url));
  for (const button of find("#add-bot").querySelectorAll("button")) {
    onPress(button, () => room.act({ type: "add_bot", level: button.value }));
  }
  setTimeout(() => {
    hasWaited = true;
    draw();
  }, BOT_OFFER_MS);
  room.subscribe(draw);

  // Quick play and a game against bots deal without another tap.
  if (location.hash === "#deal") {
    history.replaceState(null, "", location.pathname);
    if (room.snapshot.seat !== null && !room.snapshot.in_play) setReady(true);
  }
}

/** @param {Snapshot} snapshot */
function isLastAwaited({ seat, seats, awaited = [] }) {
  return !seats.includes(null) && awaited.every((index) => index === seat);
}

/**
 * "Waiting for 2 more players", or "" at a full table.
 * @param {Snapshot} snapshot
 */
export function wordMissing({ seats }) {
  const missing = seats.filter((each) => !each).length;
  return missing
    ? ngettext("Waiting for %(count)s more player", "Waiting for %(count)s more players", missing)
    : "";
}

/**
 * @param {Snapshot} snapshot
 * @param {boolean} isReady
 * @param {boolean} hasWaited
 * @param {Customs} customs
 */
function drawButtons(snapshot, isReady, hasWaited, customs) {
  const { seat, seats, options, reservation } = snapshot;
  const place = ownPlace(snapshot);
  const hasRoom = seats.includes(null);
  const hasPlayed = playedSeat(snapshot) !== null;
  const isOver = reservation?.deals === 0;
  const offersBots = seat !== null && hasRoom && options.public && hasWaited;
  const isHeldUp = snapshot.stalled || snapshot.hurried || snapshot.host === null;
  const mayAddBot = snapshot.host_id === ownId() || isHeldUp || offersBots;
  const offer = customs.offer?.(snapshot);

  const ready = find("#ready");
  const again = customs.againLabel?.(snapshot) || gettext("Play again");
  ready.hidden = seat === null || isOver;
  ready.textContent = isReady ? gettext("Not ready") : hasPlayed ? again : gettext("Ready");
  ready.classList.toggle("primary", !isReady && !hasRoom);
  find("#play-bots").hidden = !offersBots;
  find("#invite-friends").hidden = !place || !hasRoom;
  find("#invite-friends").classList.toggle("primary", !options.public);
  find("#add-bot").hidden =
    seat === null || !hasRoom || !mayAddBot || (options.public && !hasWaited);
  find("#sit-in").hidden = seat !== null || !(place?.sits_out || place?.away);
  find("#take-seat").hidden = Boolean(place || reservation);
  find("#take-seat").textContent = hasRoom ? gettext("Sit down") : gettext("Join the bench");
  find("#leave-table").hidden = !place || !snapshot.game || Boolean(reservation);
  find("#go-on").hidden = !isOver || Boolean(reservation?.panel_url);
  find("#game-offer").hidden = !offer;
  find("#game-offer").textContent = offer?.label ?? "";
}

/**
 * @param {Room} room
 * @param {boolean} isReady
 * @param {boolean} hasWaited
 * @param {Customs} customs
 */
function drawWait(room, isReady, hasWaited, customs) {
  /** @type {Snapshot} */
  const snapshot = room.snapshot;
  const text = snapshot.in_play
    ? ""
    : wordWait(snapshot, isReady, hasWaited) || customs.note?.(snapshot) || "";
  const hasClock = !snapshot.in_play && snapshot.seconds_left !== null;
  const isMine = snapshot.seat !== null && !isReady;
  redraw(find("#waiting-for"), [text, hasClock, isMine], () => [
    hasClock && makeClock(room, isMine),
    Boolean(text) && make("span", {}, text),
  ]);
}

/**
 * What stands between this player and the next deal.
 * @param {Snapshot} snapshot
 * @param {boolean} isReady
 * @param {boolean} hasWaited
 */
function wordWait(snapshot, isReady, hasWaited) {
  const { seat, seats, awaited = [], options, reservation } = snapshot;
  if (reservation?.deals === 0) return "";
  if (reservation?.is_paused) return gettext("The organiser has paused play.");
  if (snapshot.rotating) return gettext("Changing seats…");
  if (seat !== null && !isReady && snapshot.seconds_left !== null && !reservation) {
    return gettext("The others are waiting. Get ready, or you lose your seat.");
  }
  if (seats.includes(null) && options.public && seat !== null) {
    return hasWaited ? gettext("Nobody else has come yet.") : gettext("Looking for players…");
  }
  const unready = awaited.filter((index) => index !== seat).map((index) => seatName(seats[index]));
  if ((isReady || seat === null) && unready.length && !seats.includes(null)) {
    return gettext("Waiting for %(names)s…", { names: listOf(unready) });
  }
  return "";
}
