/** @file The page of a Dou Dizhu room: shows each snapshot at the table, and sends its moves. */

import { avatarOf } from "../cardsite/js/avatar.js";
import { find } from "../cardsite/js/dom.js";
import { onPress, toast } from "../cardsite/js/feedback.js";
import { get } from "../cardsite/js/http.js";
import { gettext, pgettext, signed } from "../cardsite/js/i18n.js";
import { enterRoom, showTurn } from "../lobby/js/frame.js";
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
const table = new Table({ move: (move) => room.act(move), hints: fetchHints, hintsAhead: true });

/** @param {import("./types.js").Deal} deal */
async function fetchHints(deal) {
  const reply = await get(`/api/v1/doudizhu/rooms/${room.snapshot.code}/hints`);
  if (reply.turn !== deal.turn) return [];
  return reply.should_pass ? [[], ...reply.plays] : reply.plays;
}

/**
 * @param {Snapshot} snapshot
 * @returns {Scene}
 */
function sceneOf(snapshot) {
  const { game, seat, seats, options, in_play, match, rated, reservation, deal_number } = snapshot;
  const number = {
    number: match ? (match.sheet.length % match.deals) + 1 : deal_number,
    deals: match?.deals ?? deal_number + (reservation?.deals ?? 0),
  };
  const tags = [
    rated && pgettext("a deal", "Rated"),
    (match || reservation) && gettext("Deal %(number)s of %(deals)s", number),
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
onPress(find("#pause"), () => room.act({ type: "pause" }));

room.subscribe((snapshot, previous) => {
  const { seat, seats, options, in_play, paused_by } = snapshot;
  const me = seats[seat ?? -1];
  if (me?.timeouts === 1 && previous?.seats[seat ?? -1]?.timeouts === 0) {
    toast(gettext("Your time ran out. If it does again, a bot takes over."));
  }
  observe(snapshot);
  document.body.dataset.bigJoker = options.big_joker;
  table.show(sceneOf(snapshot));
  find("#watching").hidden = seat !== null;
  find("#react").hidden = seat === null;
  find("#auto").hidden = !in_play || !me || me.auto;
  const mayPause = !options.public && !snapshot.reservation;
  find("#pause").hidden = !in_play || !me || !mayPause || paused_by !== null;
  showTurn(Boolean(table.turn.asked));
});
startAutoPass(room, table.turn);
startBubbles(room, table);
startPractice(room);
startBetweenDeals(room);
