/** @file Keeps what this browser saw of each deal, through reloads, and shows the check's verdict. */

import { icon, make } from "../../cardsite/js/dom.js";
import { gettext } from "../../cardsite/js/i18n.js";
import { randomHex } from "../../cardsite/js/retry.js";
import { rulesOf } from "../rules/deal.js";
import { check } from "../rules/fairness.js";

/** @typedef {import("../rules/fairness.js").Evidence} Evidence */
/** @typedef {import("../types.js").Snapshot} Snapshot */

const STORAGE_KEY = "doudizhu-witness";
const DEALS_KEPT = 40;

const VERDICTS = {
  fair: gettext("Fair deal: checked in your browser"),
  consistent: gettext("The cards match the secret, but this browser did not see the whole deal."),
  hash: gettext("Check failed: the secret does not match the hash shown before the deal."),
  other_value: gettext(
    "The cards match the secret. Your part of the shuffle was not this browser’s, as after a Ready on another device.",
  ),
  value: gettext("Check failed: the shuffle has a value from a bot, which should add none."),
  cards: gettext("Check failed: the cards do not follow from the secret."),
};

/** By room and deal number. It stands in for storage where a browser allows none. @type {Record<string, Evidence>} */
let kept = {};

function load() {
  try {
    kept = { ...kept, ...JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "{}") };
  } catch {}
  return kept;
}

/**
 * @param {string} key
 * @param {Evidence} evidence
 */
function save(key, evidence) {
  kept = Object.fromEntries(Object.entries({ ...load(), [key]: evidence }).slice(-DEALS_KEPT));
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(kept));
  } catch {}
}

/**
 * The "ready" action. One hash gets one value, so that clearing ready can't be used to draw again.
 * @param {Snapshot} snapshot
 */
export function readyAction({ code, deal_number, next_hash, seat }) {
  const key = `${code}/${deal_number + 1}`;
  const earlier = load()[key];
  const value = (earlier?.hash === next_hash && earlier.value) || randomHex(16);
  save(key, { hash: next_hash ?? "", value, seat: seat ?? 0, hands: [] });
  return { type: "ready", hash: next_hash, value };
}

/**
 * Notes the hash and the hand, the first time that each is seen in a deal.
 * @param {Snapshot} snapshot
 */
export function observe({ code, deal_number, game, seat, players }) {
  if (!game || game.result) return forgetLostSeat(`${code}/${deal_number + 1}`, seat);
  if (seat === null) return;
  const key = `${code}/${deal_number}`;
  const earlier = kept[key] ?? load()[key];
  // A Ready for another seat, or for a secret that was never dealt, says nothing of this deal.
  const isOfThisDeal =
    earlier?.seat === seat && (earlier.hash === game.hash || earlier.hands.length);
  const evidence = isOfThisDeal ? earlier : { hash: game.hash, seat, hands: [] };
  if (evidence.hands[game.redeals]) return;
  evidence.hands[game.redeals] = game.hand;
  evidence.bots = [...players.keys()].filter((index) => players[index].bot);
  save(key, evidence);
}

/**
 * A value is given for one seat. The server drops it when its player is moved or benched.
 * @param {string} key
 * @param {number | null} seat
 */
function forgetLostSeat(key, seat) {
  const ready = load()[key];
  if (ready?.seat !== undefined && ready.seat !== seat) save(key, { ...ready, seat: undefined });
}

/**
 * @param {string} code
 * @param {number} number
 * @param {import("../types.js").Deal} deal
 */
export function makeVerdict(code, number, deal) {
  const saved = load()[`${code}/${number}`];
  // With no hand seen, this browser's player may have got ready and then not been dealt in.
  const evidence = saved?.hands.length ? saved : undefined;
  const verdict = check(deal, evidence, rulesOf(deal));
  const tone =
    { fair: "good", consistent: "muted", other_value: "muted" }[/** @type {string} */ (verdict)] ??
    "bad";
  /** @param {string} label @param {string | null | undefined} text */
  const line = (label, text) => text && make("p", {}, label, " ", make("code", {}, text));
  return make(
    "details",
    { class: "verdict", "data-verdict": verdict },
    make("summary", { class: tone }, icon("shield"), " ", VERDICTS[verdict]),
    make(
      "p",
      {},
      gettext(
        "The server fixed a secret before the deal, and each player’s browser added a random value. The shuffle follows from all of them, so the site could not choose the cards, unless another player was in league with it.",
      ),
    ),
    line(gettext("Hash:"), deal.hash),
    line(gettext("Secret:"), deal.result?.secret),
    line(gettext("Your value:"), evidence?.value),
  );
}
