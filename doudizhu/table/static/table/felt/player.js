/** @file Draws who sits in a seat: their avatar and hat, name, side and cards left. */

import { makeAvatar, makeHat } from "../../cardsite/js/avatar.js";
import { make, redraw } from "../../cardsite/js/dom.js";
import { gettext, ngettext } from "../../cardsite/js/i18n.js";
import { arePartners } from "../rules/deal.js";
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
  const note = [isDoubled && "×2", player?.note].filter(Boolean).join(" · ");
  box.classList.toggle("player-to-act", deal?.waiting_for.includes(seat) ?? false);
  box.classList.toggle("player-landlord", isLandlord);
  box.classList.toggle("player-uncounted", count === undefined);
  box.classList.toggle("player-vacant", !player);

  const [face, text] = box.children;
  redraw(face, [player?.avatar, hasRoles, isLandlord], () => [
    player && makeAvatar(player.avatar),
    hasRoles && makeHat(isLandlord ? "landlord" : "farmer"),
  ]);
  redraw(text, [player?.name, player?.status, role, note, count], () => [
    make("strong", { class: "player-name" }, makeName(player?.name ?? gettext("Empty seat"))),
    make(
      "small",
      { class: "player-notes" },
      player?.status && make("span", { class: "player-status" }, player.status),
      role && make("span", { class: "player-role" }, role),
      note && make("span", {}, note),
    ),
    count !== undefined && makeCount(count),
  ]);
}

/**
 * A long name breaks after a separator, where it has one.
 * @param {string} name
 */
export function makeName(name) {
  const parts = name.match(/[^_.]+[_.]*|[_.]+/g) ?? [];
  return make("bdi", {}, ...parts.flatMap((part) => [part, make("wbr")]));
}

/** @param {number} count */
function makeCount(count) {
  const attributes = {
    class: count > 0 && count <= FEW_CARDS ? "player-count player-few" : "player-count",
    role: "img",
    "aria-label": ngettext("%(count)s card left", "%(count)s cards left", count),
  };
  return make("span", attributes, count);
}
