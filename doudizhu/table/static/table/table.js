/** @file A Dou Dizhu table: shows a scene, and hands the player's moves to its page's driver. */

import { find } from "../cardsite/js/dom.js";
import { changePreference, preference } from "../cardsite/js/preferences.js";
import { drawBoard, placeOf } from "./felt/board.js";
import { comment } from "./felt/commentary.js";
import { drawCounter, explainCounter } from "./felt/counter.js";
import { drawHistory } from "./felt/history.js";
import { drawStake } from "./felt/stake.js";
import { Hand } from "./hand/hand.js";
import { listenToKeys } from "./hand/keys.js";
import { Turn } from "./hand/turn.js";
import { drawTurn } from "./hand/turn-view.js";
import { CLASSIC, playedBy, rulesOf } from "./rules/deal.js";
import { watchScreen } from "./screen.js";

/** @typedef {import("./types.js").Scene} Scene */

/** It draws into templates/table/board.html. */
export class Table {
  #hand = new Hand(find("#hand"));
  #history = /** @type {HTMLDialogElement} */ (find("#plays-dialog"));
  /** @type {Scene | null} */
  #scene = null;

  /** @param {import("./types.js").Driver} [driver] */
  constructor(driver = {}) {
    this.turn = new Turn(driver, this.#hand, () => this.#draw());
    watchScreen(() => this.#hand.layOut());
    listenToKeys(this.turn, this.#hand);
    this.#hand.addEventListener("change", () => this.#scene && drawTurn(this.turn));
    this.#history.addEventListener("open", () => {
      this.#draw();
      this.#history.scrollTop = this.#history.scrollHeight;
    });
    document.addEventListener("preferences", () => this.#draw());
    find("#arrange").addEventListener("click", () => {
      changePreference("arrange", preference("arrange") ? "" : "on");
    });
    find("#counter").addEventListener("click", () => explainCounter(this.turn.deal));
    find("#board").addEventListener("click", ({ target }) => {
      const isFelt =
        target instanceof Element && !target.closest("button, a, #hand, #choices, #counter");
      if (isFelt && target.isConnected && driver.move) this.select([]);
    });
  }

  /**
   * @param {Scene} scene
   * @param {{quietly?: boolean}} [manner] quietly: with no sound or flourish, as after a jump
   */
  show(scene, { quietly = false } = {}) {
    const before = this.#scene;
    const [deal, earlier] = [scene.deal, before?.deal];
    this.#scene = scene;
    this.turn.show(scene);
    if (deal?.hash !== earlier?.hash || deal?.redeals !== earlier?.redeals) this.select([]);
    this.#draw();
    if (deal && before && !quietly) comment(scene, deal, before.deal);
  }

  /** @param {string[]} cards of the nearest hand */
  select(cards) {
    this.#hand.select(cards);
  }

  /**
   * The box that shows a seat's player.
   * @param {number} seat
   */
  seatBox(seat) {
    return find(`#seat-${this.#scene ? placeOf(seat, this.#scene) : "bottom"}`);
  }

  #draw() {
    if (!this.#scene) return;
    const deal = this.turn.deal;
    const scene = { ...this.#scene, deal };
    const bottom = scene.bottom ?? scene.seat ?? 0;
    const own = deal && !deal.result && deal.hand.length ? deal.hand : null;
    const isOwn = bottom === scene.seat && this.turn.isPending;
    const cards = (isOwn ? own : (own ?? scene.hands?.[bottom])) ?? [];
    const isArranged = this.turn.isPlayable && Boolean(preference("arrange"));
    this.#hand.show({
      id: [deal?.hash, deal?.redeals, bottom].join(),
      cards,
      played: deal ? playedBy(deal, bottom) : [],
      rules: deal ? rulesOf(deal) : CLASSIC,
      isArranged,
    });
    find("#arrange").hidden = !this.turn.isPlayable || !cards.length;
    find("#arrange").setAttribute("aria-pressed", `${isArranged}`);
    drawBoard(scene);
    drawStake(scene);
    drawCounter(scene.counter && !deal?.result ? deal : null);
    drawTurn(this.turn);
    if (this.#history.open) drawHistory(scene);
  }
}
