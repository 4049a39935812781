/** @file Battleship's room: the two grids, sending the fleet, and aiming and firing. */

import { find, make, redraw, shouldIgnoreKey } from "../../cardsite/js/dom.js";
import { announce, onPress, toast } from "../../cardsite/js/feedback.js";
import { gettext, ngettext } from "../../cardsite/js/i18n.js";
import { playSound } from "../../cardsite/js/sound.js";
import { isMyTurn, ownSide, startDuel } from "../../lobby/js/duel.js";
import { enterRoom } from "../../lobby/js/frame.js";
import { seatName } from "../../lobby/js/seats.js";
import { Placing } from "./placing.js";
import { picture, RESULTS, Sea, SHIPS, squareOf } from "./sea.js";

/** @typedef {import("./sea.js").Shot} Shot */
/**
 * @typedef {object} Game
 * @property {"placing" | "shooting" | "finished"} phase
 * @property {number} turn
 * @property {import("./sea.js").Fleet[]} fleets by owner
 * @property {Shot[][]} shots by shooter
 */
/** @typedef {import("../../lobby/js/room.js").Snapshot<Game | null>} Snapshot */

const SOUNDS = /** @type {const} */ ({ miss: "pass", hit: "bomb", sunk: "rocket" });
/** With this long left, the fleet on screen is sent, before the server draws another. */
const LAST_SECONDS = 3;

/** @type {import("../../lobby/js/room.js").Room<Snapshot>} */
const room = enterRoom();
const seas = { near: new Sea(find("#near-sea")), far: new Sea(find("#far-sea")) };
const placing = new Placing(seas.near.element, draw);
let aim = "";
let isSending = false;
let pointerType = "";

const drawPrompt = startDuel(room, {
  prompt({ game }) {
    if (game.phase === "shooting") return gettext("Your turn. Choose a square.");
    if (placing.hasOverlap) return gettext("Two ships overlap. Move one of them.");
    if (!placing.chosen) return gettext("Drag or tap a ship to move it.");
    const squares = placing.fleet[placing.chosen];
    const ship = { ship: SHIPS[placing.chosen].name, from: squares[0], to: `${squares.at(-1)}` };
    return gettext("%(ship)s, %(from)s to %(to)s. Tap it to turn.", ship);
  },
  badge({ game }, seat) {
    const afloat = Object.keys(SHIPS).length - sunkBy(game.shots[1 - seat]).length;
    return ngettext("%(count)s ship left", "%(count)s ships left", afloat);
  },
});

/** @param {Shot[]} shots */
function sunkBy(shots) {
  return shots.map((shot) => shot.ship).filter(Boolean);
}

/** @param {Shot} shot */
function wordShot({ square, result, ship }) {
  if (ship) return gettext("%(square)s: %(ship)s sunk!", { square, ship: SHIPS[ship].name });
  return gettext("%(square)s: %(result)s", { square, result: RESULTS[result] });
}

function draw() {
  const { snapshot } = room;
  const side = ownSide(snapshot);
  const phase = snapshot.game?.phase ?? "waiting";
  const isShooting = phase === "shooting" && side !== null;
  find("#duel").dataset.layout = side === null ? "watching" : phase;
  find("#placing").hidden = !placing.isOpen;
  find("#rotate").setAttribute("aria-disabled", `${!placing.chosen}`);
  const mayStart = isMyTurn(snapshot) && !placing.hasOverlap;
  find("#place-fleet").setAttribute("aria-disabled", `${!mayStart}`);
  find("#fire").hidden = !isShooting;
  find("#fire").textContent = aim
    ? gettext("Fire at %(square)s", { square: aim })
    : gettext("Fire");
  find("#fire").setAttribute("aria-disabled", `${!aim || !isMyTurn(snapshot) || isSending}`);
  seas.near.element.classList.toggle("arranging", placing.isOpen);
  seas.far.element.classList.toggle("target", isShooting);
  drawSide("near", side ?? 0);
  drawSide("far", 1 - (side ?? 0));
  drawPrompt();
}

/**
 * @param {"near" | "far"} place
 * @param {number} owner
 */
function drawSide(place, owner) {
  const { game, seats, sheet, in_play } = room.snapshot;
  const side = ownSide(room.snapshot);
  // The seats may have changed hands since a game that is over.
  const player = (!in_play && sheet.find((row) => row.last_seat === owner)) || seats[owner];
  const label =
    owner === side
      ? gettext("Your fleet")
      : gettext("%(name)s’s fleet", { name: seatName(player) });
  const shots = game?.shots[1 - owner] ?? [];
  const [last, sunk] = [shots.at(-1), sunkBy(shots)];
  if (place === "near" && placing.isOpen) {
    seas.near.draw({ label, fleet: placing.fleet, chosen: placing.chosen });
  } else {
    const fleet = game?.fleets[owner] ?? {};
    seas[place].draw({ label, fleet, shots, aim: place === "far" ? aim : "" });
  }
  const listed = (/** @type {string} */ ship) => {
    const words = [SHIPS[ship].name, sunk.includes(ship) && RESULTS.sunk].filter(Boolean);
    const name = make("span", { class: "unseen" }, words.join(", "));
    return make(
      "li",
      { class: sunk.includes(ship) && "sunk", title: words[0] },
      picture(ship),
      name,
    );
  };
  redraw(find(`#${place}-report`), [label, last, side], () => [
    (!last || side === null) && make("p", {}, label),
    last && make("p", {}, wordShot(last)),
    make("ul", { "aria-label": label }, ...Object.keys(SHIPS).map(listed)),
  ]);
}

/** @param {{type: string} & Record<string, unknown>} move */
async function send(move) {
  if (isSending || !isMyTurn(room.snapshot)) return;
  isSending = true;
  draw();
  await room.act({ ...move, turn: room.snapshot.game?.turn });
  isSending = false;
  draw();
}

async function sendFleet() {
  if (placing.isOpen && !placing.hasOverlap) await send({ type: "fleet", ships: placing.fleet });
}

function sendFleetInTime() {
  const isDue = placing.isOpen && (room.secondsLeft ?? Infinity) < LAST_SECONDS;
  if (!isDue || isSending || placing.hasOverlap) return;
  toast(gettext("Your time was nearly up, so your fleet was sent as it stood."));
  sendFleet();
}

async function fire() {
  if (aim) await send({ type: "shoot", square: aim });
}

onPress(find("#place-fleet"), sendFleet);
onPress(find("#fire"), fire);
find("#shuffle").addEventListener("click", () => placing.shuffle());
find("#rotate").addEventListener("click", () => placing.turn());
setInterval(sendFleetInTime, 500);

seas.far.element.addEventListener("pointerdown", (event) => {
  pointerType = event.pointerType;
});
seas.far.element.addEventListener("click", ({ target, detail }) => {
  const { game, seat } = room.snapshot;
  const square = squareOf(target);
  if (game?.phase !== "shooting" || seat === null || !square) return;
  if (game.shots[seat].some((shot) => shot.square === square)) return;
  aim = square;
  draw();
  // A finger can slip, so it only aims.
  if (detail === 0 || pointerType === "mouse") fire();
});
document.addEventListener("keydown", (event) => {
  if (shouldIgnoreKey(event)) return;
  const isNear = placing.isOpen || seas.near.element.matches(":focus-within");
  seas[isNear ? "near" : "far"].steer(event);
  if (placing.isOpen && event.key.toLowerCase() === "r") placing.turn();
});

room.subscribe(({ code, game, seat, seats }, previous) => {
  const wasOpen = placing.isOpen;
  placing.isOpen = game?.phase === "placing" && seat !== null && !game.fleets[seat].carrier;
  if (placing.isOpen && !wasOpen) placing.start(`${code} ${game?.turn}`);
  game?.shots.forEach((shots, shooter) => {
    const shot = shots[previous?.game?.shots[shooter].length ?? shots.length];
    if (!shot) return;
    playSound(SOUNDS[shot.result]);
    const name = seatName(seats[shooter]);
    announce(gettext("%(name)s shoots. %(shot)s", { name, shot: wordShot(shot) }));
  });
  const isAimSpent = game?.shots[seat ?? 0].some((shot) => shot.square === aim);
  if (isAimSpent || game?.phase !== "shooting") aim = "";
  draw();
});
