/** @file A finished deal's outcome: who won, the cards left, the score and its reasons. */

import { icon, make } from "../../cardsite/js/dom.js";
import { gettext, signed } from "../../cardsite/js/i18n.js";
import { makeOpenRows } from "../felt/card-rows.js";
import { makeName } from "../felt/player.js";
import { doublingsOf } from "../felt/stake.js";
import { screenKind } from "../screen.js";
import { describeDouble } from "../words.js";

/** @typedef {import("../types.js").Deal} Deal */
/** @typedef {import("../types.js").Result} Result */

/**
 * @param {Deal} deal
 * @param {number | null} me
 */
export function headline(deal, me) {
  const farmers = deal.counts.length > 2 ? gettext("The farmers win") : gettext("The farmer wins");
  const side = deal.result?.landlord_won ? gettext("The landlord wins") : farmers;
  return me !== null && (deal.scores?.[me] ?? 0) > 0 ? gettext("You win!") : side;
}

/**
 * @param {Deal} deal
 * @param {Result} result
 * @param {string[]} names
 * @param {string[][]} [notes] by seat, short lines under the score
 * @param {number | null} [me] the seat whose row stands out
 */
export function makeScores(deal, result, names, notes = [], me = null) {
  const row = screenKind() !== "upright" ? 17 : names.length === 4 ? 13 : 10;
  const rows = names.map((name, seat) => {
    const score = deal.scores?.[seat] ?? 0;
    const doubled = deal.doubles[seat] && `${describeDouble(deal, seat)} ×2`;
    const crown = make("span", { role: "img", "aria-label": gettext("Landlord") }, icon("crown"));
    return make(
      "li",
      { "aria-current": seat === me && "true" },
      make(
        "span",
        { class: "scores-name" },
        makeName(name),
        " ",
        seat === deal.landlord && crown,
        " ",
        doubled && make("small", { class: "scores-doubled" }, doubled),
      ),
      make("span", { class: "scores-hand" }, ...makeOpenRows(result.hands[seat], row, deal.wild)),
      make(
        "span",
        { class: "scores-score" },
        make("strong", { class: score > 0 ? "good" : "bad" }, signed(score)),
        ...(notes[seat] ?? []).map((text) => make("small", {}, text)),
      ),
    );
  });
  const tags = reasons(deal, result).map((text) => make("span", { class: "tag" }, text));
  return [
    make("ul", { class: "scores" }, ...rows),
    tags.length > 1 && make("p", { class: "row scores-reasons" }, ...tags),
  ];
}

/**
 * @param {Deal} deal
 * @param {Result} result
 */
function reasons(deal, result) {
  return [
    gettext("Base %(stake)s", { stake: deal.base_stake ?? result.base_stake }),
    ...doublingsOf(deal, null).map(({ name, times }) => `${name} ×${times}`),
    ...(deal.allowance ? [gettext("Allowance %(count)s", { count: deal.allowance })] : []),
  ];
}
