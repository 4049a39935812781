/** @file The page of a Dou Dizhu room: shows each snapshot at the table, and sends its moves. */

import { avatarOf } from "../cardsite/js/avatar.js";
import { find } from "../cardsite/js/dom.js";
import { onPress } from "../cardsite/js/feedback.js";
import { get } from "../cardsite/js/http.js";
import { gettext, pgettext, signed } from "../cardsite/js/i18n.js";
import { showTurn } from "../lobby/js/attention.js";
import { enterRoom } from "../lobby/js/frame.js";
import { makeClock, ownId, seatName, seatStatus } from "../lobby/js/seats.js";
import { startBubbles } from "./felt/bubbles.js";
import { startAutoPass } from "./hand/auto-pass.js";
import { startPractice } from "./practice.js";
import { startBetweenDeals } from "./result/between.js";
import { observe } from "./result/deal-check.js";
import { isMidMatch, totalOf } from "./result/match.js";
import { Table } from "./table.js";

/** @typedef {import("./types.js").Snapshot} Snapshot */
/** @typedef {import("./types.js").Scene} Scene */

/** @type {import("./types.js").Room} */
const room = enterRoom();
const table = new Table({ move: (move) => room.act(move), hints: fetchHints });

/**
 * @param {import("./types.js").Deal} deal
 * @param {number} shown
 */
async function fetchHints(deal, shown) {
  const reply = await get(`/api/v1/doudizhu/rooms/${room.snapshot.code}/hints?shown=${shown}`);
  if (reply.turn !== deal.turn) return [];
  return reply.should_pass ? [[], ...reply.plays] : reply.plays;
}

/**
 * @param {Snapshot} snapshot
 * @returns {Scene}
 */
function sceneOf(snapshot) {
  const { game, seat, seats, options, in_play, rated } = snapshot;
  const number = dealNumberOf(snapshot);
  const tags = [
    rated && pgettext("a deal", "Rated"),
    number && number.deals > 1 && gettext("Deal %(number)s of %(deals)s", number),
  ];
  return {
    // The host may have changed the number of seats since the last deal.
    deal: game?.counts.length === seats.length ? game : null,
    seat,
    players: seats.map((each, index) => each && playerOf(each, index, snapshot)),
    counter: options.counter,
    hints: options.hints,
    tags: in_play ? tags.flatMap((tag) => tag || []) : [],
    interlude: in_play ? interludeOf(snapshot) : undefined,
  };
}

/**
 * Which deal this is of a match, a challenge or an event's round.
 * @param {Snapshot} snapshot
 */
function dealNumberOf({ match, reservation, deal_number }) {
  if (match) return { number: (match.sheet.length % match.deals) + 1, deals: match.deals };
  if (reservation?.kind === "challenge") {
    return { number: reservation.number, deals: reservation.round };
  }
  return reservation && { number: deal_number, deals: deal_number + reservation.deals };
}

/**
 * @param {import("../lobby/js/room.js").Seat} seat
 * @param {number} index
 * @param {Snapshot} snapshot
 * @returns {import("./types.js").Player}
 */
function playerOf(seat, index, snapshot) {
  const isReady = seat.ready && !seat.bot && !snapshot.in_play;
  // The page may be drawn before its own socket has made the player online.
  const isMe = index === snapshot.seat;
  const { match, in_play, players } = snapshot;
  const isOfMatch = match && (isMidMatch(match) || !in_play);
  const total = match ? isOfMatch && totalOf(match, seat, index) : seat.total;
  const isTimed = snapshot.seconds_left !== null && !seat.bot && !seat.auto;
  const notes = [seat.guest && !isMe && gettext("Guest"), total && signed(total)];
  return {
    name: seatName(seat),
    isNew: players[index]?.user_id !== seat.user_id,
    avatar: avatarOf(seat),
    status: isReady
      ? pgettext("a seat’s state", "Ready")
      : seatStatus({ ...seat, online: seat.online || isMe, guest: false }),
    note: notes.filter(Boolean).join(" · "),
    clock: isTimed ? () => makeClock(room, isMe) : undefined,
  };
}

/**
 * What stands in place of the turn: a pause, auto-play, or the way back to a seat that was left.
 * @param {Snapshot} snapshot
 * @returns {Scene["interlude"]}
 */
function interludeOf({ seat, seats, paused_by, reservation }) {
  /** @param {string} text @param {string} label @param {() => unknown} run */
  const offer = (text, label, run) => ({
    text,
    choices: [{ key: "back", label, run, isMain: true }],
  });
  const [byBot, takeBack] = [gettext("A bot is playing for you."), gettext("Take back control")];
  const hasLeft = seats.some((each) => each?.user_id === ownId());
  if (seat === null && hasLeft)
    return offer(byBot, takeBack, () => find("#sit-form button").click());
  if (reservation?.is_paused)
    return { text: gettext("The organiser has paused play."), choices: [] };
  if (paused_by !== null) {
    const text = gettext("%(name)s paused the deal.", { name: seatName(seats[paused_by]) });
    if (seat === null) return { text, choices: [] };
    return offer(text, gettext("Resume"), () => room.act({ type: "resume" }));
  }
  if (!seats[seat ?? -1]?.auto) return undefined;
  return offer(byBot, takeBack, () => room.act({ type: "auto", on: false }));
}

onPress(find("#auto"), () => room.act({ type: "auto" }));

room.subscribe((snapshot) => {
  const { seat, seats, options, in_play, reservation } = snapshot;
  const me = seats[seat ?? -1];
  observe(snapshot);
  document.body.dataset.bigJoker = options.big_joker;
  table.show(sceneOf(snapshot));
  find("#watching").hidden = seat !== null;
  find("#react").hidden = seat === null || seats.every((each) => each === me || each?.bot);
  find("#auto").hidden = !in_play || !me || me.auto || reservation?.kind === "challenge";
  showTurn(Boolean(table.turn.asked));
});
startAutoPass(room, table.turn);
startBubbles(room, table);
startPractice(room);
startBetweenDeals(room);
