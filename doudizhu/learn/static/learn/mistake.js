/** @file One of the player's own mistakes, as they saw it. They make one move, and hear the verdict. */

import { avatarOf } from "../cardsite/js/avatar.js";
import { fill, find, make, pageData } from "../cardsite/js/dom.js";
import { toast } from "../cardsite/js/feedback.js";
import { post, RequestError } from "../cardsite/js/http.js";
import { gettext } from "../cardsite/js/i18n.js";
import { playSound } from "../cardsite/js/sound.js";
import { Table } from "../table/table.js";

/** @type {{deal: import("../table/types.js").Deal, seat: number, url: string, big_joker: string, names: string[], faces: Parameters<typeof avatarOf>[0][]}} */
const { deal, seat, url, big_joker, names, faces } = pageData("data");
const players = names.map((name, each) => ({ name, avatar: avatarOf(faces[each]) }));
const scene = { deal, players, seat, counter: true };

const table = new Table({
  async move({ turn: _, ...move }) {
    try {
      showVerdict(await post(url, move), move.cards ?? []);
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      toast(error.message);
    }
  },
});

/**
 * @param {{is_right: boolean, better: string[], why: string}} verdict
 * @param {string[]} tried
 */
function showVerdict({ is_right, better, why }, tried) {
  playSound(is_right ? "win" : "lose");
  const wrong = better.length
    ? gettext("Not yet: the raised cards are better. This will come back.")
    : gettext("Not yet: passing is better. This will come back.");
  const next = { key: "next", label: gettext("Next"), isMain: true, run: () => location.reload() };
  const text = is_right ? gettext("Right!") : wrong;
  fill(find("#coach"), make("span", {}, gettext("In the deal: %(why)s", { why })));
  table.show({
    ...scene,
    interlude: { text, tone: is_right ? "won" : undefined, choices: [next] },
  });
  // After the table has put back the cards of a move that it takes for refused.
  setTimeout(() => table.select(is_right ? tried : better));
}

document.body.dataset.bigJoker = big_joker;
fill(find("#coach"), gettext("You went wrong here in one of your deals. Find a better move."));
table.show(scene);
