/** @file Asks for a turn's hints, and hands them out one by one. */

import { toast } from "../../cardsite/js/feedback.js";
import { gettext } from "../../cardsite/js/i18n.js";

/** @typedef {import("../types.js").Deal} Deal */

export class Hints {
  /** The position that `#plays` is for. */
  #position = "";
  #presses = 0;
  /** @type {Promise<string[][] | Error> | undefined} */
  #plays;
  #driver;

  /** @param {import("../types.js").Driver} driver */
  constructor(driver) {
    this.#driver = driver;
  }

  /**
   * The next play; no cards, and a remark, for a pass; null if asking failed.
   * @param {Deal} deal
   */
  async next(deal) {
    this.#ask(deal);
    const plays = (await this.#plays) ?? [];
    if (Array.isArray(plays)) {
      const cards = plays[this.#presses++ % plays.length] ?? [];
      // The review must know which moves came from here.
      if (this.#presses > 1 && this.#presses <= plays.length) {
        this.#driver.hints?.(deal, this.#presses).catch(() => {});
      }
      const isPass = !cards.length && plays.length > 1;
      return { cards, remark: isPass ? gettext("Best to pass. Hint again for a play.") : "" };
    }
    this.#position = "";
    toast(plays.message);
    return null;
  }

  /** @param {Deal} deal */
  #ask(deal) {
    const position = JSON.stringify([deal.hash, deal.turn, deal.history]);
    if (position === this.#position) return;
    this.#position = position;
    this.#presses = 0;
    this.#plays = this.#driver.hints?.(deal, 1).catch((error) => error);
  }
}
