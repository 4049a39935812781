/** @file The panel between deals: the last result, over the lobby's buttons for getting ready. */

import { find, make, redraw } from "../../cardsite/js/dom.js";
import { announce } from "../../cardsite/js/feedback.js";
import { get } from "../../cardsite/js/http.js";
import { gettext, signed } from "../../cardsite/js/i18n.js";
import { startGettingReady, wordMissing } from "../../lobby/js/ready.js";
import { ownId, seatName } from "../../lobby/js/seats.js";
import { makeVerdict, readyAction } from "./deal-check.js";
import { isMidMatch, makeSheet, matchHeadline, totalOf } from "./match.js";
import { headline, makeScores } from "./result.js";

/** @typedef {import("../types.js").Snapshot} Snapshot */

const ARRIVAL_MS = 600;

/** @param {import("../types.js").Room} room */
export function startBetweenDeals(room) {
  let playedWith = "";
  room.subscribe((snapshot, previous) => {
    find("#between").hidden = snapshot.in_play || awaitsChallenge(snapshot);
    if (snapshot.in_play) {
      playedWith = JSON.stringify(snapshot.options);
      return;
    }
    // Everybody sees the options before a deal, unless they have just played by them.
    playedWith ||= ownSeat(snapshot) === null ? "" : JSON.stringify(snapshot.options);
    const areFamiliar = playedWith === JSON.stringify(snapshot.options);
    find("#between [data-summary]").hidden = areFamiliar;
    find("#rated").hidden = !snapshot.rated || Boolean(areFamiliar && snapshot.rating_changes);
    drawResult(snapshot);
    fillSlot(snapshot);
    document.querySelector("#keep-games")?.toggleAttribute("hidden", ownSeat(snapshot) === null);
    if (previous?.in_play) {
      holdOffTaps();
      announce(find("#between-title").textContent ?? "");
      find("#between-title").focus({ preventScroll: true });
    }
  });
  const againLabel = (/** @type {Snapshot} */ { match, reservation }) =>
    isMidMatch(match) || reservation ? gettext("Next deal") : "";
  const playWithTwo = async () => {
    if (await room.act({ type: "options", options: { variant: "two" } })) find("#ready").click();
  };
  const offer = (/** @type {Snapshot} */ snapshot) =>
    areTwoWaiting(snapshot) && snapshot.host_id === ownId()
      ? { label: gettext("Play with two"), run: playWithTwo }
      : null;
  if (awaitsChallenge(room.snapshot)) history.replaceState(null, "", "#deal");
  startGettingReady(room, { readyAction, againLabel, note, offer });
}

/**
 * Its one player has asked for the deal already, so it starts without a tap.
 * @param {Snapshot} snapshot
 */
function awaitsChallenge({ reservation, game }) {
  return reservation?.kind === "challenge" && !game;
}

/** @param {Snapshot} snapshot */
function areTwoWaiting({ seats, match, reservation }) {
  const taken = seats.filter(Boolean);
  const arePeople = taken.length === 2 && taken.every((seat) => !seat?.bot);
  return arePeople && seats.length > 2 && !reservation && !isMidMatch(match);
}

/**
 * Loads what a challenge or an event has to say of the deal, once.
 * @param {Snapshot} snapshot
 */
async function fillSlot({ reservation, game }) {
  const slot = find("#result-slot");
  if (!game?.result || !reservation?.panel_url || reservation.deals || !slot.hidden) return;
  slot.hidden = false;
  slot.innerHTML = await get(reservation.panel_url, { retry: true });
  /** @type {any} */ (window).htmx.process(slot);
}

/** The result takes the place of the hand, where a finger may be on its way to a card. */
function holdOffTaps() {
  find("#between").classList.add("outcome-arriving");
  setTimeout(() => find("#between").classList.remove("outcome-arriving"), ARRIVAL_MS);
}

/**
 * The seat from which this user played the deal on show. They may have moved since.
 * @param {Snapshot} snapshot
 */
function ownSeat({ players }) {
  const seat = players.findIndex((player) => player.user_id === ownId());
  return seat < 0 ? null : seat;
}

/** @param {Snapshot} snapshot */
function drawResult(snapshot) {
  const { code, deal_number, game: deal, match, players } = snapshot;
  const me = ownSeat(snapshot);
  const outcome = deal && (matchHeadline(match) || headline(deal, me));
  find("#between-title").textContent =
    outcome || wordMissing(snapshot) || gettext("Everybody is here");
  const hasWon = me !== null && (deal?.scores?.[me] ?? 0) > 0;
  find("#between").toggleAttribute("data-won", hasWon && !matchHeadline(match));
  linkToReplay(snapshot, me);

  const names = players.map(seatName);
  const notes = players.map((_, seat) => notesOn(snapshot, seat));
  redraw(find("#result"), [deal?.hash, match, names, notes, me], () => {
    if (!deal?.result) return [];
    const sheet = match?.sheet.length ? makeSheet(match) : null;
    const isOver = sheet !== null && !isMidMatch(match);
    const lastDeal = gettext("Last deal: %(outcome)s", { outcome: headline(deal, null) });
    return [
      isOver && sheet,
      isOver && make("h3", {}, lastDeal),
      ...makeScores(deal, deal.result, names, notes, me),
      !isOver && sheet,
      !snapshot.given && makeVerdict(code, deal_number, deal),
      !deal.result.secret &&
        make("small", {}, gettext("Other tables play these cards too, so keep them to yourself.")),
    ];
  });
}

/**
 * @param {Snapshot} snapshot
 * @param {number | null} me
 */
function linkToReplay(snapshot, me) {
  const { code, deal_number, game: deal, options, seat, seats, reservation } = snapshot;
  const link = /** @type {HTMLAnchorElement} */ (find("#replay-link"));
  const isAlone = seats.every((each, index) => index === seat || each?.bot);
  const isOpen = deal?.result?.secret && (me !== null || options.public);
  link.hidden = !isOpen || Boolean(reservation?.panel_url);
  link.href = `/doudizhu/rooms/${code}/deals/${deal_number}/${me === null ? "" : "#review"}`;
  link.textContent = me === null ? gettext("Replay") : gettext("Review");
  // With other people at the table, its page stays open for the next deal.
  link.target = isAlone ? "" : "_blank";
}

/**
 * What stands under a score: the running total, and the rating if the deal changed it.
 * @param {Snapshot} snapshot
 * @param {number} seat
 */
function notesOn(snapshot, seat) {
  const { match, players, sheet, rating_changes, deal_number } = snapshot;
  const roomTotal = sheet.find((row) => row.last_seat === seat)?.total;
  const total = match ? totalOf(match, players[seat], seat) : roomTotal;
  const rated = rating_changes?.[seat];
  const params = { total: signed(total ?? 0) };
  return [
    deal_number > 1 &&
      total !== undefined &&
      (match ? gettext("Match %(total)s", params) : gettext("Total %(total)s", params)),
    rated &&
      gettext("Rating %(rating)s (%(change)s)", {
        rating: rated.rating,
        change: signed(rated.change),
      }),
  ].flatMap((text) => text || []);
}

/** @param {Snapshot} snapshot */
function note(snapshot) {
  const { game, seats, match, has_newcomer } = snapshot;
  if (areTwoWaiting(snapshot) && snapshot.host_id !== ownId()) {
    return gettext("The host can also start a game for two.");
  }
  if (game && seats.includes(null)) {
    return isMidMatch(match)
      ? gettext("A player has left. The match goes on if they come back.")
      : wordMissing(snapshot);
  }
  return has_newcomer && isMidMatch(match)
    ? gettext("With a new player, the match starts again.")
    : "";
}
