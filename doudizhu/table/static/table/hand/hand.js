/** @file The nearest hand of cards, and selecting from it by tap, swipe or keyboard. */

import { makeCard } from "../../cardsite/js/card.js";
import { fill, find, make } from "../../cardsite/js/dom.js";
import { flyInTurn } from "../../cardsite/js/feedback.js";
import { byCombination, byRank } from "../rules/arranging.js";
import { RANKS, without } from "../rules/plays.js";
import { fitHand } from "./hand-layout.js";

/** A card's code, and "2" after it for the second of twins. @typedef {string} Key */

/**
 * @typedef {object} Holding
 * @property {string} id of the deal and the seat
 * @property {string[]} cards
 * @property {string[]} played those that have left the hand in this deal
 * @property {import("../rules/plays.js").Rules} rules
 * @property {boolean} isArranged whether to group the cards by combination
 */

/** A finger that moves less than this is still tapping: in pixels along a row, and in rows. */
const [SLIP_PX, SLIP_ROWS] = [10, 0.65];

/** @param {Key} key */
function cardOf(key) {
  return key.slice(0, 2);
}

/**
 * @param {string[][]} groups
 * @returns {Key[][]}
 */
function keysOf(groups) {
  const seen = new Set();
  return groups.map((cards) =>
    cards.map((card) => (seen.has(card) ? `${card}2` : seen.add(card) && card)),
  );
}

/**
 * For each wanted card or rank, the key of it that scores highest and is not yet taken.
 * @param {Key[]} keys
 * @param {string[]} wanted
 * @param {(key: Key) => number} score
 */
function takeBest(keys, wanted, score) {
  const pool = [...keys].sort((a, b) => score(b) - score(a));
  return wanted.flatMap((start) => {
    const index = pool.findIndex((key) => key.startsWith(start));
    return index < 0 ? [] : pool.splice(index, 1);
  });
}

/** Raises `change` when the selection changes. */
export class Hand extends EventTarget {
  /**
   * The whole hand in order. Rows and sizes follow from it, and so stay as cards are played.
   * @type {{id: string, groups: Key[][], wild?: string | null}}
   */
  #plan = { id: "", groups: [] };
  /** Those of the plan that are still held. @type {Key[]} */
  #keys = [];
  /** @type {Set<Key>} */
  #selected = new Set();
  /** The last selection that was not empty. It tells which of twins was played. @type {Set<Key>} */
  #lastSelected = new Set();
  /** Raised for the player along with a card that they tapped, and not touched since. @type {Key[]} */
  #helped = [];
  /** @type {Map<Key, HTMLElement>} */
  #elements = new Map();
  /** @type {{from: number, row: number, x: number, y: number, before: Set<Key>} | null} */
  #swipe = null;
  #rowStep = 0;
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

  /** @param {Holding} holding */
  show({ id: dealId, cards, played, rules, isArranged }) {
    const id = [dealId, rules.wild, isArranged].join();
    const before = this.#keys;
    const hasGained = without(cards, this.#plan.groups.flat().map(cardOf)).length > 0;
    if (id !== this.#plan.id || hasGained) {
      const groups = isArranged
        ? byCombination(cards, rules)
        : [byRank([...cards, ...played], rules.wild)];
      this.#plan = { id, groups: keysOf(groups), wild: rules.wild };
    } else if (cards.length === before.length && !without(cards, before.map(cardOf)).length) {
      return;
    }
    const planned = this.#plan.groups.flat();
    const held = takeBest(
      planned,
      cards,
      (key) => 2 * +before.includes(key) - +this.#lastSelected.has(key),
    );
    this.#keys = planned.filter((key) => held.includes(key));
    this.#swipe = null;
    this.layOut();
    const dealt = without(this.#keys, before).map((key) => this.#elementOf(key));
    // By then the rest of the table has been drawn too.
    queueMicrotask(() => flyInTurn(dealt, find("#stage"), 20));
  }

  /**
   * Selects cards of these ranks. Suits count for nothing, so they come from one group if they can.
   * @param {string[]} cards
   * @param {Set<Key>} [touched] which are taken first
   */
  select(cards, touched = new Set()) {
    const ranks = cards.map((card) => card[0]);
    const { groups } = this.#plan;
    /** @param {Key} key */
    const score = (key) => {
      const index = groups.findIndex((group) => group.includes(key));
      const held = groups[index].flatMap((each) => (this.#keys.includes(each) ? each[0] : []));
      const lacking = without(ranks, held).length;
      // Of groups that serve equally, the later is less of a loss: chains come before loose cards.
      return 1e4 * +touched.has(key) - 100 * lacking + 2 * index + +cards.includes(cardOf(key));
    };
    this.#set(takeBest(this.#keys, ranks, score));
    this.#helped = [];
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
    const { groups } = this.#plan;
    const fit = fitHand(groups, this.#box.clientWidth);
    const sizes = {
      "--card-width": `${fit.width}px`,
      "--card-height": `${fit.height}px`,
      "--step": `${fit.step}px`,
      "--row-step": `${fit.rowStep}px`,
      "--lift": `${fit.lift}px`,
      "--index": `${fit.print / fit.width}`,
    };
    for (const [name, value] of Object.entries(sizes)) this.#box.style.setProperty(name, value);
    this.#box.dataset.shows = fit.shows;
    this.#rowStep = fit.rowStep;
    const slots = groups.flatMap((keys, group) =>
      keys.map((key) => {
        const attributes = { class: "hand-slot", role: "none", "data-key": key };
        const tint = { "data-tinted": group % 2 === 1 };
        const isHeld = this.#keys.includes(key);
        return isHeld && make("span", { ...attributes, ...tint }, this.#elementOf(key));
      }),
    );
    const rows = fit.rows.map((length) =>
      make("div", { class: "hand-row", role: "none" }, ...slots.splice(0, length)),
    );
    fill(this.#box, ...rows);
    this.#mark();
  }

  /** @param {Key} key */
  #elementOf(key) {
    const element = this.#elements.get(key) ?? makeCard(cardOf(key));
    element.id = `card-${key}`;
    element.setAttribute("role", "option");
    element.toggleAttribute("wild", key[0] === this.#plan.wild);
    this.#elements.set(key, element);
    return element;
  }

  /** @param {Key[]} keys */
  #set(keys) {
    this.#selected = new Set(keys);
    if (keys.length) this.#lastSelected = this.#selected;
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

  /** @param {EventTarget | null | undefined} target */
  #indexOf(target) {
    const slot = target instanceof Element ? target.closest(".hand-slot") : null;
    return this.#keys.indexOf(slot?.getAttribute("data-key") ?? "");
  }

  /** @param {PointerEvent} event */
  #startSwipe({ target, button, pointerId, clientX: x, clientY: y }) {
    const from = this.#indexOf(target);
    if (button !== 0) return;
    if (from < 0) return this.#set([]);
    const card = this.#elementOf(this.#keys[from]);
    const row = [...this.#box.children].findIndex((each) => each.contains(card));
    this.#box.setPointerCapture(pointerId);
    const key = this.#keys[from];
    // Someone who taps a play's cards in turn must not lower those that were raised for them.
    const before = new Set(without([...this.#selected], this.#helped.includes(key) ? [key] : []));
    this.#helped = without(this.#helped, [key]);
    this.#swipe = { from, row, x, y, before };
    this.#cursor = from;
    this.#toggle([key], before);
  }

  /**
   * It goes by how far the finger has moved, not by what is under it, as cards rise and fall there.
   * @param {PointerEvent} event
   */
  #swipeTo({ clientX, clientY }) {
    if (!this.#swipe) return;
    const { from, row, x, y, before } = this.#swipe;
    const down = (clientY - y) / this.#rowStep;
    const rows = Math.trunc(down + Math.sign(down) * (1 - SLIP_ROWS));
    const slots = [...(this.#box.children[row + rows]?.children ?? [])];
    const under = slots.filter((slot, at) => !at || slot.getBoundingClientRect().left <= clientX);
    const to = !rows && Math.abs(clientX - x) < SLIP_PX ? from : this.#indexOf(under.at(-1));
    if (to < 0 || to === this.#cursor) return;
    this.#cursor = to;
    this.#toggle(this.#keys.slice(Math.min(from, to), Math.max(from, to) + 1), before);
  }

  /** Only a touch that began with nothing selected is helped, so the next can correct it. */
  #endSwipe() {
    const swipe = this.#swipe;
    this.#swipe = null;
    if (!swipe || this.#keys.some((key) => swipe.before.has(key))) return;
    const touched = this.#selected;
    this.select(this.help(this.selection), touched);
    this.#helped = without([...this.#selected], [...touched]);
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
