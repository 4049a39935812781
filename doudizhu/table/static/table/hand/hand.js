/** @file The nearest hand of cards, and selecting from it by tap, swipe or keyboard. */

import { makeCard } from "../../cardsite/js/card.js";
import { fill, find, make } from "../../cardsite/js/dom.js";
import { flyInTurn } from "../../cardsite/js/feedback.js";
import { RANKS } from "../rules/plays.js";
import { fitHand } from "./hand-layout.js";

/** A card's code, and "2" after it for the second of twins. @typedef {string} Key */

/**
 * @param {string[]} cards
 * @returns {Key[]}
 */
function keysOf(cards) {
  return cards.map((card, index) => (cards.indexOf(card) < index ? `${card}2` : card));
}

/** @param {Key} key */
function cardOf(key) {
  return key.slice(0, 2);
}

/** Raises `change` when the selection changes. */
export class Hand extends EventTarget {
  /** @type {Key[]} */
  #keys = [];
  /** @type {Set<Key>} */
  #selected = new Set();
  /** @type {Map<Key, HTMLElement>} */
  #elements = new Map();
  /** @type {{from: number, before: Set<Key>} | null} */
  #swipe = null;
  /** @type {string | null | undefined} */
  #wild;
  #cursor = 0;
  #box;

  /**
   * Turns the cards of a first tap or swipe into those that were meant.
   * @type {(touched: string[]) => string[]}
   */
  help = (touched) => touched;

  /** @param {HTMLElement} box a listbox */
  constructor(box) {
    super();
    this.#box = box;
    box.addEventListener("pointerdown", (event) => this.#startSwipe(event));
    box.addEventListener("pointermove", (event) => this.#swipeTo(event));
    box.addEventListener("lostpointercapture", () => this.#endSwipe());
    // A screen reader may click without any pointer.
    box.addEventListener("click", (event) => {
      const index = this.#indexOf(event.target);
      if (event.detail === 0 && index >= 0) this.#toggle([this.#keys[index]], this.#selected);
    });
    box.addEventListener("keydown", (event) => this.#onKey(event));
  }

  /** The selected cards that are in the hand, in its order. */
  get selection() {
    return this.#keys.filter((key) => this.#selected.has(key)).map(cardOf);
  }

  /**
   * Shows these cards, the wild ones first.
   * @param {string[]} cards high to low
   * @param {string | null} [wild]
   */
  show(cards, wild) {
    const keys = keysOf([...cards].sort((a, b) => +(b[0] === wild) - +(a[0] === wild)));
    if (keys.join() === this.#keys.join() && wild === this.#wild) return;
    const arrivals = keys.filter((key) => !this.#keys.includes(key));
    this.#keys = keys;
    this.#wild = wild;
    this.#swipe = null;
    this.layOut();
    const dealt = arrivals.map((key) => this.#elementOf(key));
    // By then the rest of the table has been drawn too.
    queueMicrotask(() => flyInTurn(dealt, find("#stage"), 20));
  }

  /** @param {string[]} cards */
  select(cards) {
    this.#set(keysOf(cards));
  }

  /**
   * Selects one more card of a rank; with all of them selected, none.
   * @param {string} rank
   */
  selectRank(rank) {
    if (rank.length !== 1 || !RANKS.includes(rank)) return;
    const ofRank = this.#keys.filter((key) => key[0] === rank);
    const next = ofRank.find((key) => !this.#selected.has(key));
    this.#toggle(next ? [next] : ofRank, this.#selected);
  }

  layOut() {
    this.#box.hidden = !this.#keys.length;
    if (this.#box.hidden) return fill(this.#box);
    if (!this.#box.clientWidth) return;
    const fit = fitHand(this.#keys, this.#box.clientWidth);
    const { rows, width, height, rowStep, index, shows } = fit;
    this.#box.style.setProperty("--card-width", `${width}px`);
    this.#box.style.setProperty("--card-height", `${height}px`);
    this.#box.style.setProperty("--index", `${index}`);
    this.#box.dataset.shows = shows;
    this.#box.style.setProperty("--row-step", `${rowStep}px`);
    const slots = this.#keys.map((key) =>
      make("span", { class: "hand-slot", role: "none", "data-key": key }, this.#elementOf(key)),
    );
    const lines = rows.map(({ length, step }) => {
      const line = make("div", { class: "hand-row", role: "none" }, ...slots.splice(0, length));
      line.style.setProperty("--step", `${step}px`);
      return line;
    });
    fill(this.#box, ...lines);
    this.#mark();
  }

  /** @param {Key} key */
  #elementOf(key) {
    const element = this.#elements.get(key) ?? makeCard(cardOf(key));
    element.id = `card-${key}`;
    element.setAttribute("role", "option");
    element.toggleAttribute("wild", key[0] === this.#wild);
    this.#elements.set(key, element);
    return element;
  }

  /** @param {Key[]} keys */
  #set(keys) {
    this.#selected = new Set(keys);
    this.#mark();
    this.dispatchEvent(new Event("change"));
  }

  #mark() {
    this.#cursor = Math.max(0, Math.min(this.#cursor, this.#keys.length - 1));
    this.#keys.forEach((key, index) => {
      const element = this.#elementOf(key);
      element.setAttribute("aria-selected", `${this.#selected.has(key)}`);
      element.classList.toggle("hand-cursor", index === this.#cursor);
      if (index === this.#cursor) this.#box.setAttribute("aria-activedescendant", element.id);
    });
  }

  /**
   * @param {Key[]} keys
   * @param {Set<Key>} before
   */
  #toggle(keys, before) {
    this.#set(this.#keys.filter((key) => before.has(key) !== keys.includes(key)));
  }

  /** @param {EventTarget | null} target */
  #indexOf(target) {
    const slot = target instanceof Element ? target.closest(".hand-slot") : null;
    return this.#keys.indexOf(slot?.getAttribute("data-key") ?? "");
  }

  /** @param {PointerEvent} event */
  #startSwipe(event) {
    const from = this.#indexOf(event.target);
    if (event.button !== 0) return;
    if (from < 0) return this.#set([]);
    this.#box.setPointerCapture(event.pointerId);
    this.#swipe = { from, before: this.#selected };
    this.#cursor = from;
    this.#toggle([this.#keys[from]], this.#selected);
  }

  /** @param {PointerEvent} event */
  #swipeTo(event) {
    if (!this.#swipe) return;
    const to = this.#indexOf(document.elementFromPoint(event.clientX, event.clientY));
    if (to < 0 || to === this.#cursor) return;
    const { from, before } = this.#swipe;
    this.#cursor = to;
    this.#toggle(this.#keys.slice(Math.min(from, to), Math.max(from, to) + 1), before);
  }

  /** Only a touch that began with nothing selected is helped, so the next can correct it. */
  #endSwipe() {
    const swipe = this.#swipe;
    this.#swipe = null;
    if (!swipe || this.#keys.some((key) => swipe.before.has(key))) return;
    // Of twins, the one that was touched is taken first.
    const pool = [...this.#selected, ...this.#keys.filter((key) => !this.#selected.has(key))];
    const meant = this.help(this.selection);
    this.#set(meant.flatMap((card) => pool.splice(pool.map(cardOf).indexOf(card), 1)));
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const last = this.#keys.length - 1;
    const moves = { ArrowLeft: this.#cursor - 1, ArrowRight: this.#cursor + 1, Home: 0, End: last };
    if (event.key === " ") {
      this.#toggle([this.#keys[this.#cursor]], this.#selected);
    } else if (event.key in moves) {
      this.#cursor = moves[/** @type {keyof typeof moves} */ (event.key)];
      this.#mark();
    } else {
      return;
    }
    event.preventDefault();
  }
}
