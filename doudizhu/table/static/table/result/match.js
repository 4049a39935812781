/** @file A match of several deals: its totals, its score sheet and its winner. */

import { make } from "../../cardsite/js/dom.js";
import { gettext, listOf, pgettext, signed } from "../../cardsite/js/i18n.js";
import { ownId, seatName } from "../../lobby/js/seats.js";

/** @typedef {import("../types.js").Match} Match */

/** @param {Match | null} match */
export function isMidMatch(match) {
  return match !== null && match.sheet.length % match.deals > 0;
}

/**
 * A person's total in whichever seats they played, or that of the bot in this seat.
 * @param {Match} match
 * @param {{user_id: number | null}} player
 * @param {number} seat
 */
export function totalOf({ players }, { user_id }, seat) {
  return players.find((row) => row.user_id === user_id && (user_id || row.seat === seat))?.total;
}

/**
 * Who has won the match; "" unless one has just ended.
 * @param {Match | null} match
 */
export function matchHeadline(match) {
  if (!match || match.sheet.length !== match.deals) return "";
  const best = Math.max(...match.players.map(({ total }) => total));
  const leaders = match.players.filter(({ total }) => total === best);
  return leaders.length === 1 && leaders[0].user_id === ownId()
    ? gettext("You win the match!")
    : gettext("Match won by %(names)s", { names: listOf(leaders.map(seatName)) });
}

/** @param {Match} match */
export function makeSheet({ deals, sheet, players }) {
  const done = sheet.length;
  const title = gettext("Score sheet after deal %(done)s of %(deals)s", { done, deals });
  /** @param {string | number} label @param {string[]} cells @param {"td" | "th"} tag */
  const row = (label, cells, tag) =>
    make(
      "tr",
      {},
      make("th", {}, label),
      ...cells.map((cell) => make(tag, { class: "number" }, cell)),
    );
  const rows = sheet.map((_, index) => {
    const scores = players.map(({ scores }) => scores[index]);
    return row(
      index + 1,
      scores.map((score) => (score === null ? "–" : signed(score))),
      "td",
    );
  });
  const totals = players.map(({ total }) => signed(total));
  return make(
    "details",
    { class: "sheet", open: done === deals },
    make("summary", {}, title),
    make(
      "table",
      {},
      make("thead", {}, row(gettext("Deal"), players.map(seatName), "th")),
      make("tbody", {}, ...rows),
      make("tfoot", {}, row(pgettext("a match’s totals", "Match"), totals, "th")),
    ),
  );
}
