/** @file The card counter: how many cards of each rank the player has not seen. */

import { rankName } from "../../cardsite/js/card.js";
import { find, make, redraw } from "../../cardsite/js/dom.js";
import { toast } from "../../cardsite/js/feedback.js";
import { gettext, pgettext } from "../../cardsite/js/i18n.js";
import { rulesOf } from "../rules/deal.js";
import { countRanks, RANKS } from "../rules/plays.js";

/** @type {Record<string, string>} */
const SHORT_NAMES = {
  T: "10",
  L: pgettext("little joker, in the card counter", "LJ"),
  B: pgettext("big joker, in the card counter", "BJ"),
};

/** @param {import("../types.js").Deal | null} deal */
export function explainCounter(deal) {
  toast(
    gettext("How many of each rank you have not seen. BJ and LJ are the big and little joker."),
  );
  if (deal?.variant === "two") toast(gettext("Nine of these cards were not dealt."));
}

/** @param {import("../types.js").Deal | null} deal null hides the counter */
export function drawCounter(deal) {
  const box = find("#counter");
  box.hidden = !deal;
  if (!deal) return;
  const { decks, wild, ranks_out } = rulesOf(deal);
  const seen = countRanks([...deal.hand, ...deal.history.flat()]);
  redraw(box, [seen, deal.variant, wild], () => {
    const cells = [...RANKS].map((rank, index) => {
      const unseen = ("LB".includes(rank) ? 1 : 4) * decks - seen[index];
      return (
        !ranks_out.includes(rank) &&
        make(
          "li",
          { "data-unseen": unseen, class: rank === wild && "counter-wild" },
          make("span", { "aria-hidden": "true" }, SHORT_NAMES[rank] ?? rank),
          make("span", { class: "unseen" }, `${rankName(rank)}: `),
          make("strong", {}, unseen),
        )
      );
    });
    return cells.reverse();
  });
}
