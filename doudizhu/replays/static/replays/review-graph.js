/** @file The review's graph: the chance of winning after each turn, and what each turn lost. */

import { make } from "../cardsite/js/dom.js";
import { gettext } from "../cardsite/js/i18n.js";
import { percent } from "./marks.js";

/**
 * A line, and over it a column for each turn, which is the button that goes there.
 * @param {import("./review.js").Judged[]} judged
 * @param {number} turns how many there will be
 * @param {number | null} outcome 1 for a win and 0 for a loss, once the graph reaches the end
 * @param {(index: number) => void} showTurn
 */
export function makeGraph(judged, turns, outcome, showTurn) {
  if (!judged.length) return [];
  const points = judged.flatMap(({ played_chance, better_chance }, number) =>
    [better_chance ?? played_chance, played_chance].map((y) => [(number + 0.5) / turns, y]),
  );
  points.unshift([0, points[0][1]]);
  if (outcome !== null) points.push([1, outcome]);
  const line = points.map(([x, y]) => `${100 * x},${100 - 100 * y}`).join(" ");
  const svg = shape("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" });
  svg.setAttribute("aria-hidden", "true");
  svg.append(
    shape("polygon", { points: `0,100 ${line} ${100 * points[points.length - 1][0]},100` }),
    shape("line", { x1: "0", x2: "100", y1: "50", y2: "50" }),
    shape("polyline", { points: line }),
  );
  const columns = judged.map((turn, number) => {
    const words = { number: number + 1, chance: percent(turn.played_chance) };
    const label = gettext("Your turn %(number)s: %(chance)s%% to win", words);
    const column = make("button", {
      type: "button",
      title: label,
      "aria-label": label,
      "data-index": `${turn.index}`,
      "data-grade": turn.grade,
      "data-repeat": true,
      onclick: () => showTurn(turn.index),
    });
    column.style.width = `${100 / turns}%`;
    column.style.setProperty("--chance", `${100 * turn.played_chance}%`);
    return column;
  });
  const scale = [100, 50, 0].map((mark) => make("span", {}, `${mark}%`));
  return [svg, make("div", { class: "review-scale", "aria-hidden": "true" }, ...scale), ...columns];
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}
