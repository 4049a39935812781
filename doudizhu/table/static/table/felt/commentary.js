/** @file Marks what has just happened: aloud, for screen readers, and with an effect on the felt. */

import { cardName, rankName } from "../../cardsite/js/card.js";
import { announce, toast } from "../../cardsite/js/feedback.js";
import { gettext, listOf, ngettext } from "../../cardsite/js/i18n.js";
import { playSound } from "../../cardsite/js/sound.js";
import { speak } from "../../cardsite/js/speech.js";
import { cardsToGo, turnsOf } from "../rules/deal.js";
import {
  callOf,
  describeAllowance,
  describeBid,
  describeDouble,
  describeReading,
  KIND_NAMES,
  MULTIPLIER_NAMES,
  PASS_NAMES,
} from "../words.js";
import { showEffect } from "./effects.js";
import { FEW_CARDS } from "./player.js";

/** @typedef {import("../types.js").Deal} Deal */
/** @typedef {import("../types.js").Scene} Scene */

/**
 * @param {Scene} scene
 * @param {Deal} deal
 * @param {Deal | null} before
 */
export function comment(scene, deal, before) {
  if (before?.hash !== deal.hash || before.redeals !== deal.redeals) {
    playSound("deal");
    if (deal.redeals) toast(gettext("Everybody passed, so the cards are dealt again."));
    else announce(gettext("The cards are dealt."));
    return;
  }
  for (let index = before.bids.length; index < deal.bids.length; index++) {
    say(scene, deal.bids[index].seat, describeBid(deal.bids, index));
  }
  deal.doubles.forEach((doubled, seat) => {
    const isNew = doubled !== null && before.doubles[seat] === null;
    if (isNew) say(scene, seat, describeDouble(deal, seat));
  });
  if (deal.landlord === null) return;
  if (before.landlord === null) {
    announce(gettext("%(name)s is the landlord.", { name: nameOf(scene, deal.landlord) }));
  }
  if (deal.allowance && !before.allowance) announce(describeAllowance(deal.allowance));
  if (deal.kitty.length > before.kitty.length) {
    announce(gettext("The kitty is %(cards)s.", { cards: listOf(deal.kitty.map(cardName)) }));
  }
  if (deal.wild && !before.wild)
    toast(gettext("Wild card: %(rank)s", { rank: rankName(deal.wild) }));
  if (deal.open_hand && !before.open_hand) say(scene, deal.landlord, MULTIPLIER_NAMES.open_hand);
  for (const turn of turnsOf(deal, before.history.length)) {
    markTurn(scene, deal, turn, deal.stake > before.stake);
  }
  if (deal.result && !before.result) {
    if (deal.result.spring) showEffect("spring", `${MULTIPLIER_NAMES[deal.result.spring]} ×2`);
    if (scene.seat !== null) playSound((deal.scores?.[scene.seat] ?? 0) > 0 ? "win" : "lose");
  }
}

/**
 * @param {Scene} scene
 * @param {Deal} deal
 * @param {import("../rules/deal.js").Turn} turn
 * @param {boolean} hasDoubled
 */
function markTurn(scene, deal, { seat, play }, hasDoubled) {
  if (!play) {
    playSound("pass");
    say(scene, seat, PASS_NAMES.play);
    return;
  }
  const effect = play.kind.startsWith("plane") ? "plane" : play.kind;
  if (effect === "bomb" || effect === "rocket" || effect === "plane") {
    playSound(effect);
    showEffect(effect, KIND_NAMES[effect] + (hasDoubled && effect !== "plane" ? " ×2" : ""));
  } else {
    playSound("card");
  }
  const warning = warningOf(deal, seat);
  say(scene, seat, `${describeReading(play)} ${warning}`, `${callOf(play)}. ${warning}`);
  if (warning && seat !== scene.seat) playSound("alarm");
}

/**
 * @param {Deal} deal
 * @param {number} seat
 */
function warningOf(deal, seat) {
  const toGo = cardsToGo(deal, seat);
  if (toGo <= 0 || toGo > FEW_CARDS) return "";
  return toGo === deal.counts[seat]
    ? ngettext("Only %(count)s card left!", "Only %(count)s cards left!", toGo)
    : ngettext("Only %(count)s card to go!", "Only %(count)s cards to go!", toGo);
}

/**
 * @param {Scene} scene
 * @param {number} seat
 * @param {string} text
 * @param {string} [call] what the player would say at a real table
 */
function say(scene, seat, text, call = text) {
  announce(gettext("%(name)s: %(text)s", { name: nameOf(scene, seat), text }));
  speak(call, seat);
}

/**
 * @param {Scene} scene
 * @param {number} seat
 */
function nameOf(scene, seat) {
  return scene.players[seat]?.name ?? "";
}
