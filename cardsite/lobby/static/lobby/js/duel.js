/** @file What any turn-based game for two shows: the players, the score, the prompt, the result. */

import { avatarOf, makeAvatar } from "../../cardsite/js/avatar.js";
import { find, make, redraw } from "../../cardsite/js/dom.js";
import { onPress } from "../../cardsite/js/feedback.js";
import { gettext } from "../../cardsite/js/i18n.js";
import { playSound } from "../../cardsite/js/sound.js";
import { showTurn } from "./attention.js";
import { startGettingReady, wordMissing } from "./ready.js";
import { makeClock, ownId, playedSeat, seatName, seatStatus } from "./seats.js";

/** @typedef {import("./room.js").Room<any>} Room */
/** @typedef {import("./room.js").Snapshot} Snapshot */

/**
 * What the game says. Its view has `actions`, `waiting_for` and `winner`.
 * @typedef {object} Words
 * @property {(snapshot: any) => string} prompt what this player is to do, on their turn
 * @property {(snapshot: any, seat: number) => string} badge a few words under a player's name
 * @property {(snapshot: any) => string} [note] what everybody is told after the prompt
 */

/**
 * The seat from which this user plays, or played, the game on the board.
 * @param {Snapshot} snapshot
 */
export function ownSide(snapshot) {
  return snapshot.in_play || !snapshot.game ? snapshot.seat : playedSeat(snapshot);
}

/** @param {Snapshot} snapshot */
export function isMyTurn({ game }) {
  return Boolean(game?.actions.length);
}

/**
 * Runs lobby/duel.html.
 * @param {Room} room
 * @param {Words} words
 * @returns {() => void} draws the prompt again, after a change that only the page knows of
 */
export function startDuel(room, words) {
  const drawPrompt = () => {
    const { snapshot } = room;
    const text = [wordPrompt(snapshot, words), snapshot.game && words.note?.(snapshot)];
    redraw(find("#prompt"), text, () => [text.filter(Boolean).join(" ")]);
  };
  startGettingReady(room);
  for (const type of ["resume", "auto"]) {
    onPress(find(`#${type}`), () => room.act({ type }));
  }
  onPress(find("#take-back"), () => room.act({ type: "auto", on: false }));
  for (const button of find("#bot-level").querySelectorAll("button")) {
    onPress(button, async () => {
      const seat = 1 - room.snapshot.seat;
      if (room.snapshot.seats[seat]?.bot === button.value) return;
      if (await room.act({ type: "remove", seat })) {
        await room.act({ type: "add_bot", level: button.value });
      }
    });
  }
  room.subscribe((snapshot, previous) => {
    drawPlayers(room, words);
    drawPrompt();
    drawButtons(snapshot);
    showTurn(isMyTurn(snapshot) && !snapshot.seats[snapshot.seat].auto);
    const side = ownSide(snapshot);
    if (previous?.in_play && !snapshot.in_play && side !== null) {
      playSound(snapshot.game.winner === 1 - side ? "lose" : "win");
    }
  });
  return drawPrompt;
}

/**
 * @param {Room} room
 * @param {Words} words
 */
function drawPlayers(room, words) {
  /** @type {Snapshot} */
  const snapshot = room.snapshot;
  const near = snapshot.seat ?? 0;
  [near, 1 - near].forEach((index, place) => {
    const seat = snapshot.seats[index];
    const isAwaited = snapshot.in_play && snapshot.game.waiting_for.includes(index);
    const badge = snapshot.in_play ? words.badge(snapshot, index) : seat?.ready && gettext("Ready");
    const details = [badge, seat && seatStatus(seat)].filter(Boolean).join(" · ");
    const element = find(place ? "#far-player" : "#near-player");
    element.classList.toggle("awaited", isAwaited);
    redraw(element, [seat, details, isAwaited, snapshot.seat], () => [
      make(
        "span",
        { class: "duel-face" },
        seat && makeAvatar(avatarOf(seat)),
        isAwaited && !seat?.bot && makeClock(room, index === snapshot.seat),
      ),
      make("span", {}, make("bdi", {}, seatName(seat)), make("small", {}, details)),
    ]);
  });
  // The score is between these two, so a new opponent starts at 0 : 0.
  const lastPlayers = snapshot.sheet.filter((row) => row.last_seat !== null);
  const [ours, theirs] = [snapshot.seats[near], snapshot.seats[1 - near]].map((seat) =>
    lastPlayers.find((row) => row.user_id === seat?.user_id && row.bot === seat?.bot),
  );
  find("#score").textContent = ours && theirs ? `${ours.versus} : ${theirs.versus}` : "0 : 0";
}

/** @param {Snapshot} snapshot */
function drawButtons({ seat, seats, game, in_play, paused_by, host_id }) {
  const isPlaying = in_play && seat !== null;
  const isOnAuto = isPlaying && Boolean(seats[seat]?.auto);
  const bot = seat !== null && host_id === ownId() && seats[1 - seat]?.bot;
  find("#between").hidden = in_play;
  find("#duel-options").hidden = Boolean(game);
  find("#fast-bots").hidden = seat === null || !seats[1 - seat]?.bot;
  find("#resume").hidden = !isPlaying || paused_by === null;
  find("#auto").hidden = !isPlaying || isOnAuto;
  find("#take-back").hidden = !isOnAuto || paused_by !== null;
  find("#bot-level").hidden = !bot;
  for (const button of find("#bot-level").querySelectorAll("button")) {
    button.setAttribute("aria-pressed", `${button.value === bot}`);
  }
}

/**
 * @param {Snapshot} snapshot
 * @param {Words} words
 */
function wordPrompt(snapshot, words) {
  const { game, seat, seats, paused_by, sheet } = snapshot;
  if (!game) return wordMissing(snapshot);
  if (!snapshot.in_play) {
    if (game.winner === null) return gettext("It’s a draw.");
    if (game.winner === ownSide(snapshot)) return gettext("You win!");
    const winner = sheet.find((row) => row.last_seat === game.winner);
    return gettext("%(name)s wins.", { name: seatName(winner ?? null) });
  }
  if (paused_by !== null) {
    return gettext("%(name)s paused the game.", { name: seatName(seats[paused_by]) });
  }
  if (seat !== null && seats[seat]?.auto) return gettext("A bot is playing for you.");
  if (isMyTurn(snapshot)) return words.prompt(snapshot);
  return gettext("Waiting for %(names)s…", { names: seatName(seats[game.waiting_for[0]]) });
}
