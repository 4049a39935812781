/** @file The table's named breakpoints, which styles read as `data-screen` and `data-low`. */

import { find } from "../cardsite/js/dom.js";
import { changePreference, preference } from "../cardsite/js/preferences.js";

const SIDEWAYS = matchMedia("(max-height: 31rem) and (orientation: landscape)");
const WIDE = matchMedia("(min-width: 44.01rem)");
const LOW = matchMedia("(max-height: 40rem)");

export function screenKind() {
  return SIDEWAYS.matches ? "sideways" : WIDE.matches ? "wide" : "upright";
}

export function isLow() {
  return LOW.matches;
}

/**
 * Keeps the breakpoints, and the sizes of the stage and the places, where styles can read them.
 * @param {() => void} onChange
 */
export function watchScreen(onChange) {
  const board = find("#board");
  const largePrint = find("#large-print");
  const update = () => {
    board.dataset.screen = screenKind();
    board.toggleAttribute("data-low", isLow());
    largePrint.setAttribute("aria-pressed", `${preference("print") === "large"}`);
    onChange();
  };
  largePrint.addEventListener("click", () => {
    changePreference("print", preference("print") === "large" ? "" : "large");
  });
  addEventListener("resize", update);
  document.addEventListener("preferences", update);
  update();
  // Container units would do this, but are newer than the oldest supported browsers.
  const sizes = new ResizeObserver((entries) => {
    for (const { target, contentRect } of entries) {
      const { style } = /** @type {HTMLElement} */ (target);
      style.setProperty("--room-width", `${contentRect.width}px`);
      style.setProperty("--room-height", `${contentRect.height}px`);
    }
  });
  for (const box of board.querySelectorAll(".stage, .place")) sizes.observe(box);
}
