/** @file The state of the player's turn: what they may do, and the move on its way. */

import { toast } from "../../cardsite/js/feedback.js";
import { gettext } from "../../cardsite/js/i18n.js";
import { afterMove, CLASSIC, rulesOf, topTurn } from "../rules/deal.js";
import { judge, readings } from "../rules/plays.js";
import { afterSwipe, afterTap, canBeat } from "../rules/selecting.js";
import { ACTION_NAMES, bidName, describeReading, faultText, PASS_NAMES } from "../words.js";
import { Hints } from "./hints.js";

/** @typedef {import("../types.js").Choice} Choice */
/** @typedef {import("../types.js").Deal} Deal */
/** @typedef {import("../types.js").Move} Move */

export class Turn {
  /** @type {import("../types.js").Scene} */
  scene = { deal: null, players: [], seat: null };
  /** Whether Play was pressed on cards that can be read in several ways. */
  isChoosingReading = false;
  /** What `say` has put over the buttons. */
  remark = "";
  /** The move that was sent and not yet answered. @type {(Move & {turn: number}) | null} */
  #pending = null;
  #driver;
  #hand;
  #hints;
  #onChange;

  /**
   * @param {import("../types.js").Driver} driver
   * @param {import("./hand.js").Hand} hand
   * @param {() => void} onChange
   */
  constructor(driver, hand, onChange) {
    this.#driver = driver;
    this.#hand = hand;
    this.#hints = new Hints(driver);
    this.#onChange = onChange;
    hand.help = (touched) => this.#help(touched);
    hand.addEventListener("change", () => {
      this.isChoosingReading = false;
      if (this.selection.length) this.remark = "";
    });
  }

  /** @param {import("../types.js").Scene} scene */
  show(scene) {
    if (scene.deal?.turn !== this.scene.deal?.turn) {
      this.isChoosingReading = false;
      this.remark = "";
    }
    this.scene = scene;
  }

  /**
   * Shows a line over the buttons, until the player selects a card or moves.
   * @param {string} text
   */
  say(text) {
    this.remark = text;
    this.#onChange();
  }

  get isPending() {
    return this.#pending !== null && this.#pending.turn === this.scene.deal?.turn;
  }

  /** The deal as if the pending move had been accepted, so that a tap answers at once. */
  get deal() {
    const { deal, seat } = this.scene;
    if (!deal || !this.#pending || !this.isPending) return deal;
    return afterMove(deal, seat ?? 0, this.#pending);
  }

  get isPlayable() {
    return Boolean(this.#driver.move);
  }

  /** What the player is asked for: "bid", "play" and so on; "" if it is not their turn. */
  get asked() {
    return (!this.scene.interlude && this.deal?.actions[0]) || "";
  }

  /** The play that the player must beat now, if any. */
  get toBeat() {
    const deal = this.deal;
    return (deal && this.asked === "play" && topTurn(deal)?.play) || null;
  }

  /** Whether nothing in the hand beats the table. */
  get isStuck() {
    const { deal, toBeat } = this;
    return Boolean(deal && toBeat && !canBeat(deal.hand, toBeat, rulesOf(deal)));
  }

  get selection() {
    return this.#hand.selection;
  }

  /** The ways to play the selection, or the code of the reason that there is none. */
  get verdict() {
    const deal = this.deal;
    if (!deal) return "no_cards";
    const [cards, rules] = [this.selection, rulesOf(deal)];
    const verdict = judge(cards, this.toBeat, rules);
    const isOnlyClassic =
      rules.decks > 1 && !readings(cards, rules).length && readings(cards, CLASSIC).length;
    return isOnlyClassic ? "not_with_two_decks" : verdict;
  }

  /** @returns {Choice[]} */
  get choices() {
    const { deal, asked } = this;
    if (this.scene.interlude) return this.scene.interlude.choices;
    if (!deal || !asked) return [];
    const pass = { key: "pass", label: PASS_NAMES[asked], run: () => this.move({ type: "pass" }) };
    if (asked === "play") return this.#choicesOfPlay(deal, pass);
    if (asked !== "bid") {
      const run = () => this.move({ type: asked });
      return [pass, { key: asked, label: ACTION_NAMES[asked], isMain: true, run }];
    }
    const bids = [1, 2, 3].map((points) => ({
      key: `${points}`,
      label: bidName(points),
      isMain: true,
      run: () => this.move({ type: asked, points }),
    }));
    return [pass, ...bids.slice(deal.stake)];
  }

  /** @param {Move} move */
  async move(move) {
    const action = { ...move, turn: this.scene.deal?.turn ?? 0 };
    const wasPlaying = this.asked === "play" && move.type !== "open_hand";
    this.#pending = action;
    this.remark = "";
    if (wasPlaying) this.#hand.select([]);
    this.#onChange();
    try {
      await this.#driver.move?.(action);
    } finally {
      const wasRefused = this.#pending === action && this.isPending;
      if (this.#pending === action) this.#pending = null;
      this.#onChange();
      if (wasRefused && move.cards) this.#hand.select(move.cards);
    }
  }

  /**
   * @param {Deal} deal
   * @param {Choice} pass
   * @returns {Choice[]}
   */
  #choicesOfPlay(deal, pass) {
    if (this.isStuck) return [{ ...pass, label: gettext("Can’t beat it"), isMain: true }];
    const verdict = this.verdict;
    if (this.isChoosingReading && typeof verdict !== "string") {
      return verdict.map((reading) => ({
        key: `as-${reading.ranks}`,
        label: describeReading(reading),
        reading,
        run: () => this.move({ type: "play", cards: this.selection, as: reading.ranks }),
      }));
    }
    const hint = { key: "hint", label: gettext("Hint"), run: () => this.#hint(deal) };
    const play = { key: "play", label: ACTION_NAMES.play, run: () => this.#play(deal) };
    const open = {
      key: "open_hand",
      label: ACTION_NAMES.open_hand,
      run: () => this.move({ type: "open_hand" }),
    };
    return [
      ...(deal.actions.includes("open_hand") ? [open] : []),
      ...(this.toBeat ? [pass] : []),
      ...(this.scene.hints ? [hint] : []),
      { ...play, isMain: true, isOff: typeof verdict === "string" },
    ];
  }

  /** @param {Deal} deal */
  #play(deal) {
    const { verdict, selection: cards } = this;
    if (typeof verdict === "string") {
      toast(faultText(verdict));
    } else if (verdict.length > 1) {
      this.isChoosingReading = true;
      this.#onChange();
    } else {
      this.move({ type: "play", cards, ...(deal.wild && { as: verdict[0].ranks }) });
    }
  }

  /** @param {Deal} deal */
  async #hint(deal) {
    const hint = await this.#hints.next(deal);
    if (!hint || this.deal?.turn !== deal.turn || !this.asked) return;
    this.#hand.select(hint.cards);
    this.say(hint.remark);
  }

  /** @param {string[]} touched */
  #help(touched) {
    const deal = this.deal;
    if (deal?.phase !== "playing" || !touched.length) return touched;
    return touched.length === 1
      ? afterTap(touched[0], deal.hand, this.toBeat, rulesOf(deal))
      : afterSwipe(touched, this.toBeat, rulesOf(deal));
  }
}
