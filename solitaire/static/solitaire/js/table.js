/** @file Plays a game: places the card at once, and then draws what the server says. */

import { cardName, makeCard } from "../../cardsite/js/card.js";
import { fill, find, pageData, redraw, shouldIgnoreKey } from "../../cardsite/js/dom.js";
import { announce, flyFrom, prefersStillness, toast } from "../../cardsite/js/feedback.js";
import { gettext } from "../../cardsite/js/i18n.js";
import { playSound } from "../../cardsite/js/sound.js";
import { drawGrid, position, SIDE, squares, startGrid } from "./grid.js";
import { celebrate, drawScores } from "./scores.js";
import { fetchHint, fetchResult, fetchState, sendPlacement } from "./server.js";

/** @import { Snapshot } from "./server.js" */

/** Time to admire the last card, and for a second click on it to land on nothing. */
const PAUSE_BEFORE_RESULT = 900;

const nextCard = find("#next-card");
const hintButton = document.getElementById("hint");

/** @type {Snapshot} */
let game = pageData("snapshot");
let isPlacing = false;
let isAskingHint = false;

/** @param {string | null} card */
function drawHand(card) {
  redraw(nextCard, card, () => [makeCard(card)]);
  if (card && !prefersStillness()) {
    nextCard.animate({ transform: ["scaleX(0.1)", "none"] }, { duration: 140, easing: "ease-out" });
  }
}

function draw() {
  drawGrid(game.grid);
  drawScores(game);
  drawHand(game.card);
  const progress = gettext("Card %(number)s of 25", { number: game.turn + 1 });
  const text = game.turn ? progress : gettext("Choose a square for this card");
  fill(find("#progress"), game.card ? text : gettext("Game over"));
  if (hintButton) hintButton.hidden = !game.card;
}

/**
 * Draws a snapshot, unless it is no newer than the one shown.
 * @param {Snapshot} snapshot
 */
function advance(snapshot) {
  if (snapshot.turn <= game.turn) return;
  const previous = game;
  game = snapshot;
  draw();
  celebrate(game, previous);
  if (game.card) announce(gettext("Next card: %(card)s", { card: cardName(game.card) }));
  else setTimeout(showResult, PAUSE_BEFORE_RESULT);
}

async function loadResult() {
  const result = find("#result");
  result.innerHTML = await fetchResult();
  /** @type {any} */ (window).htmx.process(result);
  return result;
}

async function showResult() {
  playSound("win");
  const result = await loadResult();
  result.focus({ preventScroll: true });
  if (result.getBoundingClientRect().top < innerHeight / 2) return;
  result.scrollIntoView({ behavior: prefersStillness() ? "auto" : "smooth" });
}

/** Picks up what another tab has played. A failure leaves the table as it is. */
function catchUp() {
  if (game.card && !isPlacing) fetchState().then(advance, () => {});
}

/** @param {number} square */
async function place(square) {
  const { card, grid, turn } = game;
  if (isPlacing || !card || grid[square]) return;
  isPlacing = true;
  drawGrid(grid.map((placed, index) => (index === square ? card : placed)));
  flyFrom(find("playing-card", squares[square]), nextCard);
  drawHand(null);
  playSound("card");
  try {
    advance(await sendPlacement(turn, square));
    isPlacing = false;
  } catch (error) {
    isPlacing = false;
    toast(/** @type {Error} */ (error).message);
    draw();
    catchUp();
  }
}

async function askHint() {
  if (!hintButton || isAskingHint || isPlacing || !game.card) return;
  isAskingHint = true;
  hintButton.setAttribute("aria-disabled", "true");
  try {
    const { turn, square } = await fetchHint(game.turn);
    if (turn !== game.turn || isPlacing) return;
    squares[square].classList.add("hinted");
    squares[square].focus();
    announce(gettext("The rival would choose row %(row)s, column %(column)s.", position(square)));
  } catch (error) {
    toast(/** @type {Error} */ (error).message);
    catchUp();
  } finally {
    isAskingHint = false;
    hintButton.removeAttribute("aria-disabled");
  }
}

startGrid(
  game.lines.slice(2 * SIDE).flatMap((line) => line.squares),
  place,
);
draw();
if (!game.card) loadResult();
hintButton?.addEventListener("click", askHint);
document.addEventListener("keydown", (event) => {
  if (event.key.toLowerCase() === "h" && !shouldIgnoreKey(event)) askHint();
});
document.addEventListener("visibilitychange", () => document.hidden || catchUp());
