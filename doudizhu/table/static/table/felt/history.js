/** @file The list of a deal's plays so far. */

import { find, icon, make, redraw } from "../../cardsite/js/dom.js";
import { gettext } from "../../cardsite/js/i18n.js";
import { turnsOf } from "../rules/deal.js";
import { PASS_NAMES } from "../words.js";
import { makePlay } from "./card-rows.js";

/** @param {import("../types.js").Scene} scene */
export function drawHistory({ deal, players, marked }) {
  redraw(find("#plays"), [deal?.history, marked], () => {
    // A puzzle that a farmer leads begins with passes.
    const first = deal?.history.findIndex((cards) => cards.length) ?? -1;
    if (!deal || first < 0) {
      return [make("p", { class: "empty" }, gettext("No cards have been played yet."))];
    }
    const rows = turnsOf(deal, first).map(({ index, seat, cards, play, isLead }) =>
      make(
        "li",
        { class: isLead && "plays-lead", "aria-current": index === marked && "true" },
        make(
          "span",
          {},
          `${index - first + 1}. `,
          make("bdi", {}, players[seat]?.name),
          " ",
          seat === deal.landlord && icon("crown"),
        ),
        play ? makePlay(cards, play.ranks, deal.wild) : PASS_NAMES.play,
      ),
    );
    return [make("ol", { class: "list" }, ...rows)];
  });
}
