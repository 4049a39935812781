/** @file Shows each line's hand and points, the total, and the tally in the scoring table. */

import { fill, find, make } from "../../cardsite/js/dom.js";
import { announce, prefersStillness } from "../../cardsite/js/feedback.js";
import { gettext, ngettext } from "../../cardsite/js/i18n.js";
import { playSound } from "../../cardsite/js/sound.js";
import { SIDE, squares } from "./grid.js";

/** @import { Line, Snapshot } from "./server.js" */

const MODEST_HANDS = ["high_card", "pair", "two_pair", "three_of_a_kind"];
const ARROWS = ["↖", "↙"];

/** @type {HTMLElement[]} */
const labels = [];

/** @param {number} index */
function lineName(index) {
  if (index < SIDE) return gettext("Row %(number)s", { number: index + 1 });
  if (index < 2 * SIDE) return gettext("Column %(number)s", { number: index - SIDE + 1 });
  return index === 2 * SIDE
    ? gettext("Diagonal from the top left")
    : gettext("Diagonal from the top right");
}

/**
 * @param {Line} line
 * @param {number} index
 */
function describe(line, index) {
  return ngettext(
    "%(line)s: %(hand)s, %(count)s point",
    "%(line)s: %(hand)s, %(count)s points",
    line.points,
    { line: lineName(index), hand: line.name },
  );
}

/** @param {number} index */
function makeLabel(index) {
  const label = make("div", { class: `line line-${index}`, role: "img" });
  label.classList.toggle("column", Math.floor(index / SIDE) === 1);
  find("#board").append(label);
  return label;
}

/** @param {Snapshot} snapshot */
export function drawScores({ lines, grid, total }) {
  lines.forEach((line, index) => {
    labels[index] ??= makeLabel(index);
    const label = labels[index];
    const arrow = ARROWS[index - 2 * SIDE];
    const isSettled = line.points > 0 || line.squares.every((square) => grid[square]);
    fill(
      label,
      make(
        "span",
        {},
        arrow && make("i", { class: "line-arrow" }, `${arrow}\ufe0e `),
        make("span", { class: "line-points" }, line.points),
      ),
      make("span", { class: "line-hand" }, isSettled && line.name),
    );
    label.classList.toggle("scores", line.points > 0);
    label.setAttribute("aria-label", describe(line, index));
  });
  fill(find("#total"), total);
  for (const row of document.querySelectorAll("[data-hand]")) {
    const count = lines.filter((line) => line.hand === row.getAttribute("data-hand")).length;
    row.classList.toggle("made", count > 0);
    fill(find(".payouts-count", row), count > 0 && `${count} ×`);
  }
}

/**
 * @param {Element} element
 * @param {number} scale
 * @param {number} [delay]
 */
function swell(element, scale, delay = 0) {
  if (prefersStillness()) return;
  element.animate({ transform: ["none", `scale(${scale})`, "none"] }, { duration: 380, delay });
}

/**
 * Draws attention to the lines that the last card improved.
 * @param {Snapshot} snapshot
 * @param {Snapshot} previous
 */
export function celebrate({ lines, total }, previous) {
  if (total === previous.total) return;
  let isFine = false;
  lines.forEach((line, index) => {
    if (line.points === previous.lines[index].points) return;
    announce(describe(line, index));
    swell(labels[index], 1.25);
    if (MODEST_HANDS.includes(line.hand)) return;
    isFine = true;
    for (const [order, square] of line.squares.entries()) swell(squares[square], 1.14, order * 60);
  });
  announce(gettext("Score: %(score)s", { score: total }));
  swell(find("#total"), 1.2);
  playSound(isFine ? "turn" : "chip");
}
