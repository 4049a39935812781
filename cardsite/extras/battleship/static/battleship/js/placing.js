/** @file Arranging a fleet before it is sent: by dragging, by taps, or by keys, which act as taps. */

import { locate, SHIPS, SIZE, SQUARES, squareOf } from "./sea.js";

/** @typedef {{row: number, column: number, isUpright: boolean}} Berth where a ship starts */

const KEPT = "battleship-fleet";

export class Placing {
  /** @type {Record<string, Berth>} */
  #berths = {};
  /** Which square of the chosen ship is held, counting from its start. */
  #grip = 0;
  #onChange;
  /** Which room and game the fleet is for. */
  #game = "";
  chosen = "";
  isOpen = false;

  /**
   * @param {HTMLElement} sea
   * @param {() => void} onChange
   */
  constructor(sea, onChange) {
    this.#onChange = () => {
      sessionStorage.setItem(KEPT, JSON.stringify({ game: this.#game, berths: this.#berths }));
      onChange();
    };
    let hasDragged = false;
    sea.addEventListener("pointerdown", (event) => {
      hasDragged = false;
      const start = squareOf(event.target);
      if (!this.isOpen || !event.isPrimary || !this.#shipAt(start)) return;
      const drag = new AbortController();
      const follow = (/** @type {PointerEvent} */ { clientX, clientY }) => {
        const square = squareOf(document.elementFromPoint(clientX, clientY));
        if (!square || (square === start && !hasDragged)) return;
        if (!hasDragged) this.#choose(start);
        hasDragged = true;
        this.#moveTo(square);
      };
      addEventListener("pointermove", follow, { signal: drag.signal });
      addEventListener("pointerup", () => drag.abort(), { signal: drag.signal });
      addEventListener("pointercancel", () => drag.abort(), { signal: drag.signal });
    });
    sea.addEventListener("click", ({ target, detail }) => {
      const isByKeyboard = detail === 0;
      if (this.isOpen && squareOf(target) && (isByKeyboard || !hasDragged)) {
        this.#tap(squareOf(target));
      }
    });
  }

  /** @returns {import("./sea.js").Fleet} */
  get fleet() {
    const entries = Object.entries(this.#berths).map(([ship, { row, column, isUpright }]) => {
      const squareAt = (/** @type {unknown} */ _, /** @type {number} */ part) =>
        SQUARES[row * SIZE + column + part * (isUpright ? SIZE : 1)];
      return [ship, Array.from({ length: SHIPS[ship].length }, squareAt)];
    });
    return Object.fromEntries(entries);
  }

  /** Ships may overlap while they are being arranged, which makes a crowded corner easy. */
  get hasOverlap() {
    const squares = Object.values(this.fleet).flat();
    return new Set(squares).size < squares.length;
  }

  /**
   * Begins with the fleet as it was arranged before a reload, or else with a random one.
   * @param {string} game
   */
  start(game) {
    const kept = JSON.parse(sessionStorage.getItem(KEPT) ?? "{}");
    this.#game = game;
    if (kept.game === game) this.#berths = kept.berths;
    else this.shuffle();
  }

  /** All five are drawn again on any overlap, which makes every fleet equally likely. */
  shuffle() {
    const below = (/** @type {number} */ count) => Math.floor(Math.random() * count);
    do {
      for (const [ship, { length }] of Object.entries(SHIPS)) {
        const [isUpright, line, start] = [below(2) === 0, below(SIZE), below(SIZE - length + 1)];
        const [row, column] = isUpright ? [start, line] : [line, start];
        this.#berths[ship] = { row, column, isUpright };
      }
    } while (this.hasOverlap);
    this.chosen = "";
    this.#onChange();
  }

  /** Turns the chosen ship about the square by which it is held. */
  turn() {
    if (!this.chosen) return;
    const held = this.fleet[this.chosen][this.#grip];
    this.#berths[this.chosen].isUpright = !this.#berths[this.chosen].isUpright;
    this.#moveTo(held);
  }

  /** @param {string} square */
  #tap(square) {
    const ship = this.#shipAt(square);
    if (!ship) return this.chosen && this.#moveTo(square);
    const wasChosen = ship === this.chosen;
    this.#choose(square);
    return wasChosen ? this.turn() : this.#onChange();
  }

  /** @param {string} square */
  #shipAt(square) {
    const { fleet } = this;
    return [this.chosen, ...Object.keys(fleet)].find((ship) => fleet[ship]?.includes(square)) ?? "";
  }

  /** @param {string} square */
  #choose(square) {
    this.chosen = this.#shipAt(square);
    this.#grip = this.fleet[this.chosen].indexOf(square);
  }

  /**
   * Brings the held square of the chosen ship as near to a square as the edges allow.
   * @param {string} square
   */
  #moveTo(square) {
    const berth = Object.assign(this.#berths[this.chosen], locate(square));
    const along = berth.isUpright ? "row" : "column";
    const last = SIZE - SHIPS[this.chosen].length;
    berth[along] = Math.max(0, Math.min(last, berth[along] - this.#grip));
    this.#onChange();
  }
}
