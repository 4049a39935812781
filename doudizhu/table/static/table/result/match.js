/** @file A match of several deals: its totals, its score sheet and its winner. */

import { make } from "../../cardsite/js/dom.js";
import { gettext, listOf, pgettext, signed } from "../../cardsite/js/i18n.js";
import { ownId, seatName } from "../../lobby/js/seats.js";
import { makeName } from "../felt/player.js";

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

/**
 * A row for each player, so that names have room however many have played. Many deals scroll.
 * @param {Match} match
 */
export function makeSheet({ deals, sheet, players }) {
  const done = sheet.length;
  const title = gettext("Score sheet after deal %(done)s of %(deals)s", { done, deals });
  /** @param {string | number} text */
  const heading = (text) => make("th", { class: "number", scope: "col" }, text);
  const head = make(
    "tr",
    {},
    make("td"),
    heading(pgettext("a match’s totals", "Match")),
    ...sheet.map((_, index) => heading(index + 1)),
  );
  const rows = players.map((player) =>
    make(
      "tr",
      {},
      make("th", { scope: "row" }, makeName(seatName(player))),
      make("td", { class: "number match-total" }, signed(player.total)),
      ...player.scores.map((score) =>
        make("td", { class: "number" }, score === null ? "–" : signed(score)),
      ),
    ),
  );
  const table = make("table", {}, make("thead", {}, head), make("tbody", {}, ...rows));
  return make(
    "details",
    { class: "match", open: done === deals },
    make("summary", {}, title),
    make("div", { class: "match-rows", tabindex: 0, role: "group", "aria-label": title }, table),
  );
}
