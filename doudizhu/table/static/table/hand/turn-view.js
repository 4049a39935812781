/** @file Draws the turn: a line on what to do, and the buttons for it. */

import { find, make, redraw } from "../../cardsite/js/dom.js";
import { showBusy } from "../../cardsite/js/feedback.js";
import { gettext, listOf, ngettext } from "../../cardsite/js/i18n.js";
import { makePlay } from "../felt/card-rows.js";
import { allowanceOf, arePartners, rulesOf, topTurn } from "../rules/deal.js";
import { kickersLacking } from "../rules/selecting.js";
import { faultText, KIND_NAMES } from "../words.js";

/** @typedef {import("./turn.js").Turn} Turn */
/** @typedef {import("../types.js").Deal} Deal */
/** @typedef {{text: string, tone?: "muted" | "bad" | "named" | "remark"}} Prompt */

/** @type {Record<string, string>} */
const INSTRUCTIONS = {
  bid: gettext(
    "Strong hand? The highest bidder takes the cards above, and plays alone as landlord.",
  ),
  call: gettext("Strong hand? The landlord takes the cards above, and plays alone."),
  rob: gettext("Rob to be the landlord yourself. It doubles the stake."),
  double: gettext("Double your own stake, if you think that your side will win."),
  redouble: gettext("Double the stake again, if you think that you will win."),
  play: gettext("Play anything. The first one out wins."),
};

/** @param {Turn} turn */
export function drawTurn(turn) {
  const { deal, choices, scene } = turn;
  const box = find("#choices");
  const isShown = Boolean(scene.interlude || (deal && deal.phase !== "finished"));
  const hadFocus = box.contains(document.activeElement);
  find("#turn").hidden = !isShown;
  find("#turn").classList.toggle("turn-idle", !choices.length);
  find("#turn").classList.toggle("turn-readings", turn.isChoosingReading);

  const prompt = scene.interlude ?? (deal && turn.isPlayable ? promptOf(turn, deal) : { text: "" });
  redraw(find("#prompt"), prompt, () => [
    make("span", { "data-tone": "tone" in prompt && prompt.tone }, prompt.text),
  ]);
  redraw(box, choices, () =>
    choices.map(({ key, label, isMain, isOff, reading }) => {
      const attributes = {
        class: isMain ? "button primary" : "button",
        type: "button",
        "data-key": key,
        "data-repeat": key === "hint",
        "aria-label": reading && label,
        "aria-disabled": isOff && "true",
        onclick: () => choose(turn, key),
      };
      if (!reading) return make("button", attributes, label);
      const cards = makePlay(turn.selection, reading.ranks, deal?.wild);
      return make("button", attributes, cards, KIND_NAMES[reading.kind]);
    }),
  );
  // The button has gone, and the keyboard would be left with nowhere to go on from.
  if (hadFocus && !box.contains(document.activeElement)) {
    (turn.isChoosingReading ? find("button", box) : find("#hand")).focus({ preventScroll: true });
  }
}

/**
 * Presses one of the turn's buttons.
 * @param {Turn} turn
 * @param {string} key
 * @returns {boolean} whether there is such a button
 */
export function choose(turn, key) {
  const choice = turn.choices.find((each) => each.key === key);
  if (choice) showBusy(find("#choices").querySelector(`[data-key="${key}"]`), choice.run());
  return Boolean(choice);
}

/**
 * @param {Turn} turn
 * @param {Deal} deal
 * @returns {Prompt}
 */
function promptOf(turn, deal) {
  const { asked, toBeat, scene } = turn;
  const isPartners = Boolean(toBeat) && arePartners(deal, topTurn(deal)?.seat ?? 0, scene.seat);
  if (turn.isChoosingReading) return { text: gettext("Play them as which?"), tone: "named" };
  if (turn.remark) return { text: turn.remark, tone: "remark" };
  if (turn.selection.length && deal.phase === "playing" && !turn.isStuck) {
    return selectionPrompt(turn, deal, isPartners);
  }
  if (scene.advice) return { text: scene.advice };
  if (!asked) {
    const names = listOf(deal.waiting_for.map((seat) => scene.players[seat]?.name ?? ""));
    return { text: names && gettext("Waiting for %(names)s…", { names }), tone: "muted" };
  }
  if (!toBeat) return { text: instructionForTwo(deal, asked, scene.seat) ?? INSTRUCTIONS[asked] };
  if (isPartners) return { text: gettext("That is your partner’s play. You win together.") };
  if (turn.isStuck) return { text: gettext("Nothing in your hand beats this."), tone: "muted" };
  return { text: gettext("%(play)s: beat it, or pass.", { play: KIND_NAMES[toBeat.kind] }) };
}

/**
 * With two players, what a bid does to the allowance, and what it means in play.
 * @param {Deal} deal
 * @param {string} asked
 * @param {number | null} seat
 */
function instructionForTwo(deal, asked, seat) {
  if (!rulesOf(deal).has_allowance) return undefined;
  const count = allowanceOf(deal);
  if (asked === "call") {
    return gettext("The landlord takes the cards above, but the farmer wins with 1 card left.");
  }
  if (asked === "rob") {
    return gettext(
      "Rob to be the landlord: the stake doubles, and the farmer wins with %(count)s cards left.",
      { count: count + 1 },
    );
  }
  if (asked !== "play") return undefined;
  return seat === deal.landlord
    ? gettext("Play anything. You win with your last card.")
    : ngettext(
        "Play anything. You win with %(count)s card left.",
        "Play anything. You win with %(count)s cards left.",
        count,
      );
}

/**
 * @param {Turn} turn
 * @param {Deal} deal
 * @param {boolean} isOverPartner
 * @returns {Prompt}
 */
function selectionPrompt({ verdict, toBeat, selection }, deal, isOverPartner) {
  if (typeof verdict === "string") {
    const lacking = toBeat && kickersLacking(selection, deal.hand, toBeat, rulesOf(deal));
    if (!lacking) return { text: faultText(verdict), tone: "bad" };
    return {
      text: ngettext(
        "Add %(count)s card to go with it.",
        "Add %(count)s cards to go with it.",
        lacking,
      ),
    };
  }
  const play = [...new Set(verdict.map(({ kind }) => KIND_NAMES[kind]))].join(" / ");
  const text = isOverPartner ? gettext("%(play)s, over your partner", { play }) : play;
  return { text, tone: "named" };
}
