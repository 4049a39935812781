/** @file The betting form: add chips or type an amount. It starts each round at the last bet. */

import { find, make, redraw } from "../../cardsite/js/dom.js";
import { gettext } from "../../cardsite/js/i18n.js";
import { playSound } from "../../cardsite/js/sound.js";
import { colourOf, valuesFor } from "./chips.js";
import { amount } from "./words.js";

const FIRST_BET = 10;

export class BetForm {
  #form = find("#betting");
  #field = /** @type {HTMLInputElement} */ (find("#bet-amount"));
  #least = 1;
  #most = 1;
  #balance = 0;
  /** @type {number | null} */
  #lastBet = null;
  /** Until the amount is touched it is only a suggestion, which the first chip replaces. */
  #isTouched = false;

  constructor() {
    this.#field.addEventListener("focus", () => this.#field.select());
    this.#field.addEventListener("input", () => this.#change(this.#field.value));
    find("#clear-bet").addEventListener("click", () => this.#change(""));
  }

  /** @param {(chips: number) => void} placeBet */
  onBet(placeBet) {
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.#field.validity.valid) placeBet(this.#amount);
    });
  }

  /**
   * @param {import("./offer.js").Offer} offer
   * @param {Record<string, any>} options the table's
   */
  show({ mayBet: isOpen, chips: balance, currentBet, earlierBet }, options) {
    this.#least = options.min_bet;
    this.#most = options.max_bet;
    const values = valuesFor(this.#least, this.#most);
    redraw(find("#chip-rack"), values, () =>
      values.map((value, index) => this.#chipButton(value, index + 1)),
    );
    if (isOpen && this.#form.hidden) this.#isTouched = false;
    this.#form.hidden = !isOpen;
    this.#balance = Math.floor(balance);
    this.#lastBet = currentBet ?? this.#lastBet ?? earlierBet;
    if (!this.#isTouched) {
      this.#field.value = `${this.#affordable(Math.max(this.#lastBet ?? FIRST_BET, this.#least))}`;
    }
    this.#check();
  }

  /** NaN unless it is a whole number. */
  get #amount() {
    const digits = this.#field.value.normalize("NFKC").trim();
    return /^(\d+|\d{1,3}(,\d{3})+)$/.test(digits)
      ? Number(digits.replaceAll(",", ""))
      : Number.NaN;
  }

  /** @param {number} chips */
  #affordable(chips) {
    return Math.min(chips, this.#most, this.#balance);
  }

  /**
   * @param {number} value
   * @param {number} key
   */
  #chipButton(value, key) {
    const attributes = {
      class: `chip ${colourOf(value)}`,
      type: "button",
      "aria-label": gettext("Add %(chips)s", { chips: value }),
      "aria-keyshortcuts": key,
      onclick: (/** @type {MouseEvent} */ { detail: clicks }) => {
        if (clicks) find("#place-bet").focus(); // So that Enter bets, and adds no second chip.
        playSound("chip");
        this.#change(`${this.#affordable(value + ((this.#isTouched && this.#amount) || 0))}`);
      },
    };
    return make("button", attributes, value < 1000 ? value : `${value / 1000}k`);
  }

  /** @param {string} text */
  #change(text) {
    if (this.#field.value !== text) this.#field.value = text;
    this.#isTouched = true;
    this.#check();
  }

  #check() {
    const chips = this.#amount;
    let problem = "";
    if (!(chips >= this.#least && chips <= this.#most)) {
      const limits = { least: amount(this.#least), most: amount(this.#most) };
      problem = gettext("Bet a whole number of chips, from %(least)s to %(most)s.", limits);
    } else if (chips > this.#balance) {
      problem = gettext("You can bet at most %(chips)s.", { chips: amount(this.#balance) });
    }
    this.#field.setCustomValidity(problem);
    const label =
      chips === this.#lastBet
        ? gettext("Bet %(chips)s again", { chips: amount(chips) })
        : gettext("Bet %(chips)s", { chips: amount(chips) });
    find("#place-bet span").textContent = problem ? gettext("Bet") : label;
  }
}
