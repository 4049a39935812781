/** @file The table's named breakpoints, which styles read as `data-screen` and `data-short`. */

import { find } from "../cardsite/js/dom.js";
import { changePreference, preference } from "../cardsite/js/preferences.js";

const SIDEWAYS = matchMedia("(max-height: 500px) and (orientation: landscape)");
const WIDE = matchMedia("(min-width: 760px)");
const SHORT = matchMedia("(max-height: 640px)");

export function screenKind() {
  return SIDEWAYS.matches ? "sideways" : WIDE.matches ? "wide" : "upright";
}

export function isShort() {
  return SHORT.matches;
}

/**
 * Keeps the board's breakpoints, and the sizes of the stage and a place, where the styles can read them.
 * @param {() => void} onChange
 */
export function watchScreen(onChange) {
  const board = find("#board");
  const stage = find("#stage");
  const largePrint = find("#large-print");
  const update = () => {
    board.dataset.screen = screenKind();
    board.toggleAttribute("data-short", isShort());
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
  new ResizeObserver(() => {
    stage.style.setProperty("--stage-width", `${stage.clientWidth}px`);
    stage.style.setProperty("--stage-height", `${stage.clientHeight}px`);
    board.style.setProperty("--place-width", `${find("#place-left").clientWidth}px`);
  }).observe(stage);
}
