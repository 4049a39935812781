/** @file Draws the top of the felt: the kitty, the wild rank, the allowance and the stake. */

import { makeCard } from "../../cardsite/js/card.js";
import { find, make, redraw } from "../../cardsite/js/dom.js";
import { allowanceOf } from "../rules/deal.js";
import { ACTION_NAMES, describeAllowance, MULTIPLIER_NAMES } from "../words.js";
import { makeOpenHand } from "./card-rows.js";

/** @typedef {import("../types.js").Deal} Deal */

/** @param {import("../types.js").Scene} scene */
export function drawStake({ deal, seat, tags = [] }) {
  find("#deal-facts").hidden = !deal;
  const allowance = deal && !deal.result ? allowanceOf(deal) : 0;
  find("#allowance").textContent = allowance ? describeAllowance(allowance) : "";
  if (!deal) return;
  const { kitty, wild } = deal;
  redraw(find("#kitty"), [kitty, wild], () => [kitty.length > 0 && makeOpenHand(kitty, wild)]);
  find("#wild").hidden = !wild;
  find("#deal-facts").classList.toggle("facts-with-wild", Boolean(wild));
  redraw(find("#wild-card"), wild, () => {
    const card = wild ? makeCard(`${wild}S`) : null;
    card?.setAttribute("wild", "");
    return [card];
  });

  const base = deal.base_stake ?? deal.stake;
  const doublings = doublingsOf(deal, seat);
  const multiplier = doublings.reduce((product, { times }) => product * times, 1);
  find("#stake").hidden = !base;
  find("#no-stake").hidden = Boolean(base) || deal.phase !== "bidding";
  find("#base").textContent = `${base}`;
  find("#plays-button").hidden = deal.landlord === null;
  redraw(find("#multiplier"), multiplier, () => [make("strong", {}, multiplier)]);
  const notes = [...doublings.map(({ name, times }) => `${name} ×${times}`), ...tags];
  redraw(find("#stake-notes"), notes, () => notes.map((note) => make("span", {}, note)));
}

/**
 * What has multiplied the base. A farmer is shown their own doubles, and anyone else those that
 * touch every farmer.
 * @param {Deal} deal
 * @param {number | null} seat
 */
export function doublingsOf({ doubled_by = [], stake, stakes, landlord }, seat) {
  const farmers = stakes?.filter((_, each) => each !== landlord) ?? [stake];
  const own =
    (stakes && seat !== null && seat !== landlord ? stakes[seat] : Math.min(...farmers)) / stake;
  return [
    ...[...new Set(doubled_by)].map((cause) => ({
      name: MULTIPLIER_NAMES[cause],
      times: 2 ** doubled_by.filter((each) => each === cause).length,
    })),
    ...(own > 1 ? [{ name: ACTION_NAMES.double, times: own }] : []),
  ];
}
