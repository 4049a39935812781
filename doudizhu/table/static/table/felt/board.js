/** @file Draws the felt: the seats, what each last did, and the play to beat on the stage. */

import { drawing, makeAvatar } from "../../cardsite/js/avatar.js";
import { makeFan } from "../../cardsite/js/card.js";
import { find, make, redraw } from "../../cardsite/js/dom.js";
import { flyFrom } from "../../cardsite/js/feedback.js";
import { gettext } from "../../cardsite/js/i18n.js";
import { playedBy, rulesOf, topTurn, turnsOnFelt } from "../rules/deal.js";
import { describeBid, describeDouble, KIND_NAMES, PASS_NAMES } from "../words.js";
import { makeOpenHand, makeOpenRows, makePlay } from "./card-rows.js";
import { drawPlayer } from "./player.js";

/** @typedef {import("../types.js").Deal} Deal */
/** @typedef {import("../types.js").Scene} Scene */

/** By the number of seats. Play runs anticlockwise from the bottom. @type {Record<number, string[]>} */
const PLACES = {
  2: ["bottom", "top"],
  3: ["bottom", "right", "left"],
  4: ["bottom", "right", "top", "left"],
};
/** By the number of seats, the most cards in a row of an open hand. @type {Record<number, number>} */
const OPEN_ROW = { 2: 20, 3: 10, 4: 11 };

/**
 * @param {number} seat
 * @param {Scene} scene
 */
export function placeOf(seat, { players, bottom, seat: viewer }) {
  const seats = players.length;
  return PLACES[seats][(seat - (bottom ?? viewer ?? 0) + seats) % seats];
}

/** @param {Scene} scene */
export function drawBoard(scene) {
  const { deal, players } = scene;
  const board = find("#board");
  board.dataset.seats = `${players.length}`;
  board.dataset.phase = deal?.phase ?? "waiting";
  board.dataset.turn = `${deal?.turn ?? ""}`;
  for (const place of ["left", "top", "right"]) {
    find(`#place-${place}`).hidden = !PLACES[players.length].includes(place);
  }
  players.forEach((player, seat) => {
    const place = placeOf(seat, scene);
    drawPlayer(find(`#seat-${place}`), scene, seat);
    drawLast(find(`#last-${place}`), deal, seat);
    const clock = deal?.waiting_for.includes(seat) ? player?.clock : undefined;
    redraw(find(`#clock-${place}`), Boolean(clock), () => [clock?.()]);
    if (place !== "bottom") drawFaceUp(find(`#open-${place}`), scene, seat);
  });
  drawOpenHand(scene);
  drawStage(scene);
}

/**
 * A hand that a replay or a puzzle shows. It keeps the height that it had when it was full.
 * @param {HTMLElement} box
 * @param {Scene} scene
 * @param {number} seat
 */
function drawFaceUp(box, { deal, hands, players }, seat) {
  const cards = hands?.[seat];
  box.hidden = !cards;
  const full = cards && deal ? cards.length + playedBy(deal, seat).length : 0;
  const longest = OPEN_ROW[players.length];
  box.style.setProperty("--rows", `${Math.ceil(full / longest)}`);
  box.style.setProperty("--longest", `${Math.min(full, longest)}`);
  redraw(box, [cards, deal?.wild], () => makeOpenRows(cards ?? [], longest, deal?.wild));
}

/**
 * A landlord's hand that was laid face up, for those who don't see it already.
 * @param {Scene} scene
 */
function drawOpenHand({ deal, seat, hands }) {
  const isSeen = !deal || deal.result || deal.landlord === seat || hands?.[deal.landlord ?? -1];
  const cards = (!isSeen && deal.open_hand) || [];
  find("#open-hand").hidden = !cards.length;
  redraw(find("#open-hand"), cards, () => [
    drawing("hat-landlord"),
    makeOpenHand(cards, deal?.wild),
  ]);
}

/**
 * The middle of the felt: the kitty during the bidding, and then the play to beat.
 * @param {Scene} scene
 */
function drawStage(scene) {
  const { deal, seat } = scene;
  const stage = find("#stage");
  const top = deal && topTurn(deal);
  const place = top ? placeOf(top.seat, scene) : "";
  const hidden = deal && deal.phase !== "playing" && !deal.kitty.length && !top;
  const isMyLead = deal?.phase === "playing" && deal.waiting_for.includes(seat ?? -1);
  stage.dataset.from = place;
  const owner = top && scene.players[top.seat];
  const name = top?.seat === seat ? gettext("You") : owner?.name;
  const shown = top
    ? [top.index, [...top.cards].sort(), top.play?.ranks, name, owner?.avatar]
    : [hidden && deal.variant, hidden, isMyLead];
  redraw(stage, shown, () => {
    if (top) {
      const fan = makePlay(top.cards, top.play?.ranks, deal.wild);
      queueMicrotask(() => flyFrom(fan, find(place === "bottom" ? "#turn" : `#seat-${place}`)));
      const label =
        owner &&
        !owner.isNew &&
        make("span", { class: "stage-owner" }, makeAvatar(owner.avatar), make("bdi", {}, name));
      return [
        make("div", { class: "stage-play" }, make("div", { class: "stage-pile" }, fan, label)),
      ];
    }
    if (!hidden) return [isMyLead && make("p", { class: "stage-lead" }, gettext("Your lead"))];
    const kitty = makeFan(Array(rulesOf(deal).kitty_size).fill(null));
    kitty.classList.add("stage-kitty");
    kitty.style.setProperty("--count", `${kitty.children.length}`);
    return [kitty];
  });
}

/**
 * By a seat: its last word, its beaten play, or the name of its play on the stage.
 * @param {HTMLElement} box
 * @param {Deal | null} deal
 * @param {number} seat
 */
function drawLast(box, deal, seat) {
  const isToAct = deal?.waiting_for.includes(seat);
  const turn = deal && turnsOnFelt(deal).find((each) => each.seat === seat);
  const isTop = turn && turn.index === topTurn(deal)?.index;
  if (turn?.play && !isTop) {
    const { cards, play } = turn;
    redraw(box, [cards, play.ranks], () => [makePlay(cards, play.ranks, deal?.wild)]);
    return;
  }
  const played = turn && (turn.play ? KIND_NAMES[turn.play.kind] : PASS_NAMES.play);
  const word = deal && !isToAct && (deal.history.length ? played : lastWord(deal, seat));
  redraw(box, [word, isTop], () => [
    word && make("span", { class: isTop ? "place-word place-word-top" : "place-word" }, word),
  ]);
}

/**
 * @param {Deal} deal
 * @param {number} seat
 */
function lastWord(deal, seat) {
  const { doubles, bids } = deal;
  if (doubles[seat] !== null) return describeDouble(deal, seat);
  const index = bids.map((bid) => bid.seat).lastIndexOf(seat);
  return index < 0 ? null : describeBid(bids, index);
}
