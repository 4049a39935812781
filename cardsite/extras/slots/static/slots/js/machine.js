/** @file The slot machine's page: the bet, one spin a press, and the player's totals. */

import { find, make, pageData } from "../../cardsite/js/dom.js";
import { onPress, toast } from "../../cardsite/js/feedback.js";
import { get, post } from "../../cardsite/js/http.js";
import { gettext, listOf, signed } from "../../cardsite/js/i18n.js";
import { playSound } from "../../cardsite/js/sound.js";
import { showReels } from "./reels.js";

/**
 * @typedef {object} Spin
 * @property {number[]} stops
 * @property {string[]} symbols
 * @property {number} bet
 * @property {number} win
 * @property {number} spins
 * @property {number} net
 */

/** @type {{reels: string[][], names: Record<string, string>, chips: number, last: Spin | null}} */
const machine = pageData("machine");
const form = /** @type {HTMLFormElement | null} */ (document.querySelector("#spin-form"));
let isSpinning = false;
/** The code of a table where the player has a bet open, which rules out a refill. */
let openBetAt = "";

const stops = () => machine.last?.stops ?? [0, 4, 9];
const line = () => listOf(stops().map((stop, reel) => machine.names[machine.reels[reel][stop]]));
const typedBet = () => Number(form?.bet.value.normalize("NFKC"));

function draw() {
  find("#reels").setAttribute("aria-label", line());
  find("#chips").textContent = machine.chips.toLocaleString("en");
  find("#spins").textContent = (machine.last?.spins ?? 0).toLocaleString("en");
  find("#net").textContent = signed(machine.last?.net ?? 0);
  if (!form) return;
  form.hidden = machine.chips < 1;
  find("#refill").hidden = !form.hidden || Boolean(openBetAt);
  find("#open-bet").hidden = !form.hidden || !openBetAt;
  find("#open-bet a").setAttribute("href", `/rooms/${openBetAt}/`);
  find("#open-bet a").textContent = gettext("Go to table %(code)s", { code: openBetAt });
  find("#spin").textContent = isAllowed(typedBet())
    ? gettext("Spin for %(chips)s", { chips: typedBet() })
    : gettext("Spin");
  find("#spin").setAttribute("aria-disabled", `${isSpinning}`);
  for (const button of form.querySelectorAll("button[value]")) {
    button.setAttribute("aria-pressed", `${button.getAttribute("value") === `${typedBet()}`}`);
  }
}

/** @param {number} bet */
function isAllowed(bet) {
  const limits = form?.bet.dataset;
  return Number.isInteger(bet) && bet >= Number(limits.min) && bet <= Number(limits.max);
}

/**
 * @param {string} text
 * @param {number} [times] what the line paid, if it did
 */
function showOutcome(text, times = 0) {
  find("#outcome").textContent = text;
  find("#reels").classList.toggle("won", times > 1);
  for (const row of document.querySelectorAll("[data-times]")) {
    if (row.getAttribute("data-times") === `${times}`) row.setAttribute("aria-current", "true");
    else row.removeAttribute("aria-current");
  }
}

/** @param {number} bet */
async function spin(bet) {
  const result = await post("/api/v1/slots/spin", { bet }, { retry: true });
  await showReels(machine.reels, result.stops, stops());
  Object.assign(machine, { last: result, chips: result.chips });
  const chips = result.win.toLocaleString("en");
  showOutcome(
    result.win ? gettext("Pays %(chips)s.", { chips }) : gettext("No win."),
    result.win / bet,
  );
  find("#outcome").prepend(make("span", { class: "unseen" }, `${line()}. `));
  if (result.win) playSound(result.win >= 10 * bet ? "win" : "chip");
}

/** @param {SubmitEvent} event */
async function onSubmit(event) {
  event.preventDefault();
  if (isSpinning) return;
  if (!isAllowed(typedBet())) {
    const limits = { least: form?.bet.dataset.min, most: form?.bet.dataset.max };
    return showOutcome(gettext("Bet a whole number of chips, from %(least)s to %(most)s.", limits));
  }
  isSpinning = true;
  showOutcome("");
  draw();
  await spin(typedBet()).catch((error) => showOutcome(error.message));
  isSpinning = false;
  draw();
  if (form?.hidden) find("#refill").focus();
  recount();
}

/** The chips may have changed at a Blackjack table. While the reels turn, it would tell the end. */
async function recount() {
  if (isSpinning) return;
  const spins = machine.last?.spins;
  const wallet = await get("/api/v1/wallet").catch(() => null);
  if (!wallet || isSpinning || spins !== machine.last?.spins) return;
  machine.chips = wallet.chips;
  openBetAt = wallet.open_bet_at ?? "";
  draw();
}

showReels(machine.reels, stops());
draw();
if (form) {
  form.addEventListener("submit", onSubmit);
  form.addEventListener("input", draw);
  form.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLButtonElement && target.value) form.bet.value = target.value;
    draw();
  });
  // A held key would be an auto-spin.
  form.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  });
  onPress(find("#refill"), async () => {
    await post("/api/v1/wallet/refill", {}, { retry: true }).catch((error) => toast(error.message));
    await recount();
    find("#spin").focus();
  });
  if (form.hidden) recount();
  document.body.addEventListener("site:chips", recount);
  document.body.addEventListener("site:connected", recount);
}
