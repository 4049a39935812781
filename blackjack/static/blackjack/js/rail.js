/** @file Draws the rail: the purse, the prompt, the clock and the choices that are open. */

import { find, make, redraw } from "../../cardsite/js/dom.js";
import { gettext } from "../../cardsite/js/i18n.js";
import { showTurn } from "../../lobby/js/attention.js";
import { makeClock } from "../../lobby/js/seats.js";
import { inChips, wordAdvice } from "./coach.js";
import { betAtStake } from "./offer.js";
import { netOf, wordPrompt } from "./prompt.js";
import { amount, CHOICE_NAMES } from "./words.js";

/** @typedef {import("./coach.js").Advice} Advice */

/** @type {Record<string, string>} */
const KEYS = {
  hit: "H",
  stand: "S",
  double: "D",
  split: "P",
  surrender: "R",
  insure: "Y",
  decline: "N",
  refill: "F",
};
const LESSER_CHOICES = ["double", "split", "surrender"];

/**
 * @param {import("./scene.js").Room} room
 * @param {import("./scene.js").Scene} scene
 * @param {import("./offer.js").Offer} offer
 * @param {Advice | null} advice
 */
export function drawRail(room, scene, { chips, choices, isDeciding, isWaitedFor }, advice) {
  const { snapshot } = room;
  const { game, seat } = snapshot;
  drawChoices(choices, advice, betAtStake(snapshot));
  redraw(find("#purse"), [seat, chips], () =>
    seat === null ? [] : [make("small", {}, gettext("Chips")), " ", make("b", {}, amount(chips))],
  );
  const hasClock = isWaitedFor || game.to_act === null;
  redraw(find("#clock-slot"), [hasClock, isWaitedFor], () => [
    hasClock && makeClock(room, isWaitedFor),
  ]);
  const prompt = find("#prompt");
  prompt.textContent = advice ? wordAdvice(advice) : wordPrompt(snapshot, scene);
  prompt.classList.toggle("won", (netOf(scene, seat) ?? 0) > 0);
  prompt.classList.toggle("wordy", prompt.textContent.length > 16);
  find("#ask-coach").toggleAttribute("disabled", !isDeciding);
  find("#take-seat").hidden = seat !== null || snapshot.seats.every(Boolean);
  showTurn(isWaitedFor && snapshot.seats.filter(Boolean).length > 1);
}

/**
 * Draws, and moves the focus to the prompt if that took away the control which had it.
 * @param {() => void} draw
 */
export function keepingFocus(draw) {
  const rail = find("#rail");
  const hadFocus = rail.contains(document.activeElement);
  draw();
  const focused = document.activeElement;
  const isUsable = rail.contains(focused) && !focused?.closest("[hidden], :disabled");
  if (hadFocus && !isUsable) find("#prompt").focus({ preventScroll: true });
}

/**
 * @param {string[]} choices
 * @param {Advice | null} advice
 * @param {number} bet
 */
function drawChoices(choices, advice, bet) {
  redraw(find("#choices"), [choices, advice], () => {
    const button = (/** @type {string} */ choice) => makeButton(choice, advice, bet);
    const lesser = choices.filter((choice) => LESSER_CHOICES.includes(choice));
    const main = choices.filter((choice) => !lesser.includes(choice));
    const row = lesser.length > 0 && make("div", { class: "lesser" }, ...lesser.map(button));
    return [...main.map(button), row];
  });
}

/**
 * @param {string} choice
 * @param {Advice | null} advice
 * @param {number} bet
 */
function makeButton(choice, advice, bet) {
  const isPrimary = advice ? advice.best === choice : choice === "refill";
  const value = advice?.values[choice];
  const key = make("kbd", { "aria-hidden": "true" }, KEYS[choice]);
  return make(
    "button",
    {
      class: `button ${choice}${isPrimary ? " primary" : ""}`,
      type: "button",
      "data-key": choice,
      "aria-keyshortcuts": KEYS[choice],
    },
    make("span", {}, CHOICE_NAMES[choice] ?? gettext("Refill your chips"), key),
    value !== undefined && make("span", { class: "rail-worth" }, inChips(value, bet)),
  );
}
