/** @file Draws who sits in a seat: their avatar and hat, name, side and cards left. */

import { makeAvatar, makeHat } from "../../cardsite/js/avatar.js";
import { make, redraw } from "../../cardsite/js/dom.js";
import { gettext, ngettext } from "../../cardsite/js/i18n.js";
import { arePartners, cardsToGo } from "../rules/deal.js";
import { roleName } from "../words.js";

export const FEW_CARDS = 2;

/**
 * @param {HTMLElement} box
 * @param {import("../types.js").Scene} scene
 * @param {number} seat
 */
export function drawPlayer(box, scene, seat) {
  const player = scene.players[seat];
  const deal = player && !player.isNew ? scene.deal : null;
  const isLandlord = deal?.landlord === seat;
  const hasRoles = deal !== null && deal.landlord !== null;
  const role =
    hasRoles && (arePartners(deal, seat, scene.seat) ? gettext("Partner") : roleName(isLandlord));
  const count = deal?.result ? undefined : deal?.counts[seat];
  const isDoubled = deal?.doubles[seat] && !deal.result;
  const toGo = deal ? cardsToGo(deal, seat) : 0;
  const goal = count !== undefined && toGo !== count && gettext("%(count)s to go", { count: toGo });
  const note = [isDoubled && "×2", player?.note].filter(Boolean).join(" · ");
  box.classList.toggle("player-to-act", deal?.waiting_for.includes(seat) ?? false);
  box.classList.toggle("player-landlord", isLandlord);
  box.classList.toggle("player-uncounted", count === undefined);
  box.classList.toggle("player-vacant", !player);
  box.classList.toggle("player-self", seat === scene.seat && count !== undefined && !scene.hands);

  const [face, text] = box.children;
  redraw(face, [player?.avatar, hasRoles, isLandlord], () => [
    player && makeAvatar(player.avatar),
    hasRoles && makeHat(isLandlord ? "landlord" : "farmer"),
  ]);
  redraw(text, [player?.name, player?.status, role, note, count, goal], () => [
    make("strong", { class: "player-name" }, makeName(player?.name ?? gettext("Empty seat"))),
    make(
      "small",
      { class: "player-notes" },
      player?.status && make("span", { class: "player-status" }, player.status),
      goal && make("span", { class: "player-goal" }, goal),
      role && make("span", { class: "player-role" }, role),
      note && make("span", {}, note),
    ),
    count !== undefined && makeCount(count, toGo),
  ]);
}

/**
 * A long name breaks between its words, and a word that is too long is cut short.
 * @param {string} name
 */
export function makeName(name) {
  const parts = name.match(/ +|[^ _.-]+[_.-]*|[_.-]+/g) ?? [];
  const words = parts.map((part) => part.trim() && make("span", { class: "player-word" }, part));
  return make("bdi", {}, ...words.map((word) => word || " "));
}

/**
 * @param {number} count
 * @param {number} toGo
 */
function makeCount(count, toGo) {
  const attributes = {
    class: toGo > 0 && toGo <= FEW_CARDS ? "player-count player-few" : "player-count",
    role: "img",
    "aria-label": ngettext("%(count)s card left", "%(count)s cards left", count),
  };
  return make("span", attributes, count);
}
