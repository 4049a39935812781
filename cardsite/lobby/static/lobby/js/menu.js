/** @file The room's menu: who is here, the score sheet, the options, sitting out and leaving. */

import { find, make, redraw } from "../../cardsite/js/dom.js";
import { onPress, toast } from "../../cardsite/js/feedback.js";
import { get } from "../../cardsite/js/http.js";
import { gettext } from "../../cardsite/js/i18n.js";
import { askFirst } from "../../cardsite/js/question.js";
import { ownId, ownPlace, seatName, seatStatus } from "./seats.js";
import { makeScoreSheet } from "./sheet.js";

/** @typedef {import("./room.js").Room<any>} Room */
/** @typedef {import("./room.js").Seat} Seat */
/** @typedef {import("./room.js").Snapshot} Snapshot */

/** @param {Room} room */
export function startMenu(room) {
  const options = /** @type {HTMLDialogElement} */ (find("#options"));
  options.addEventListener("saved", () => options.close());
  const sitOut = /** @type {HTMLInputElement} */ (find("#sit-out input"));
  sitOut.addEventListener("change", () => room.act({ type: "sit_out", on: sitOut.checked }));
  onPress(find("#room-pause"), () => room.act({ type: "pause" }));
  onPress(find("#room-resume"), () => room.act({ type: "resume" }));
  let hasChatted = false;
  room.addEventListener("chat", () => {
    hasChatted = true;
    drawBar(room.snapshot, hasChatted);
  });

  room.subscribe((/** @type {Snapshot} */ snapshot, previous) => {
    const { seats, bench, sheet, host_id, in_play, reservation } = snapshot;
    const place = ownPlace(snapshot);
    const hasBench = "rotation" in snapshot.options && !reservation;
    find("#change-options").hidden = host_id !== ownId() || in_play;
    find("#copy-watch-link").hidden = !snapshot.options.spectators;
    find("#sit-out").hidden = !place || !hasBench;
    sitOut.checked = place?.sits_out ?? false;
    const hasSeatForMe = seats.some((seat) => !seat || seat.user_id === ownId());
    find("#sit-form").hidden = Boolean(place) || !(hasSeatForMe || hasBench);
    find("#sit-form button").textContent = hasSeatForMe
      ? gettext("Sit down")
      : gettext("Join the bench");
    drawBar(snapshot, hasChatted);
    drawPausing(snapshot);
    drawLeaving(snapshot);
    redraw(find("#room-players"), [seats, bench, host_id, in_play], () =>
      [...seats, ...bench].map((person) => person && playerRow(room, person)),
    );
    redraw(find("#room-sheet"), sheet, () => [sheet.length > 0 && makeScoreSheet(sheet)]);
    if (previous && JSON.stringify(previous.options) !== JSON.stringify(snapshot.options)) {
      toast(gettext("The options have changed."));
      refreshSummary();
    }
  });
}

/**
 * Alone with bots, a player has nobody to talk to, and Invite moves to the menu.
 * @param {Snapshot} snapshot
 * @param {boolean} hasChatted
 */
function drawBar(snapshot, hasChatted) {
  const { seat, seats, bench, reservation } = snapshot;
  const isAlone = !bench.length && seats.every((each, index) => index === seat || each?.bot);
  const mayInvite = Boolean(ownPlace(snapshot)) && !reservation;
  find("#chat-button").hidden = isAlone && !hasChatted;
  find("#invite-button").hidden = !mayInvite || isAlone;
  find("#menu-invite").hidden = !mayInvite || !isAlone;
}

/** @param {Snapshot} snapshot */
function drawPausing({ seat, in_play, awaited, paused_by, options, reservation }) {
  const mayPause = in_play && seat !== null && awaited && !options.public && !reservation;
  find("#room-pause").hidden = !mayPause || paused_by !== null;
  find("#room-resume").hidden = !mayPause || paused_by === null;
}

/**
 * Leaving asks first, where it would cost a deal or a match.
 * @param {Snapshot & {match?: {deals: number, sheet: unknown[]} | null}} snapshot
 */
function drawLeaving(snapshot) {
  const { seat, in_play, match, reservation } = snapshot;
  const form = find("#leave-form");
  form.hidden = !ownPlace(snapshot);
  find("#leave-label").textContent =
    reservation?.kind === "challenge" && in_play ? gettext("Give up") : gettext("Leave the room");
  if (reservation?.leave_url) return; // Its own dialog asks.
  if (seat !== null && in_play) {
    const warning = find("#leave-warning").textContent;
    form.dataset.question = `${gettext("Leave in the middle of the game?")} ${warning}`;
  } else if (match && match.sheet.length % match.deals > 0) {
    form.dataset.question = gettext("The match is not over. Leave it?");
  } else {
    delete form.dataset.question;
  }
}

/**
 * @param {Room} room
 * @param {Seat} person
 */
function playerRow(room, person) {
  /** @type {Snapshot} */
  const { seats, host_id, in_play } = room.snapshot;
  const { user_id } = person;
  const index = seats.indexOf(person);
  const isOnBench = index < 0;
  const isHost = host_id === ownId();
  const name = user_id
    ? make("a", { href: `/players/${user_id}/`, target: "_blank" }, seatName(person))
    : seatName(person);
  const tags = [
    user_id && user_id === host_id && gettext("Host"),
    isOnBench && gettext("Bench"),
    person.sits_out && gettext("Sits one out"),
    seatStatus(person),
  ].filter(Boolean);
  const remove = async () => {
    const question = gettext("Remove %(name)s? They can’t come back to this room.", {
      name: person.name,
    });
    if (!person.bot && !(await askFirst(question, gettext("Remove")))) return;
    room.act({ type: "remove", ...(isOnBench ? { user_id } : { seat: index }) });
  };
  const mayRemove = isHost && user_id !== ownId() && (isOnBench || !in_play);
  return make(
    "li",
    {},
    make("span", { class: "row" }, name, ...tags.map((tag) => make("span", { class: "tag" }, tag))),
    make(
      "span",
      { class: "row" },
      isHost && isOnBench && !in_play && makeSwap(room, person),
      mayRemove &&
        make("button", { class: "button small danger", onclick: remove }, gettext("Remove")),
    ),
  );
}

/**
 * The host's choice of whose seat someone on the bench takes.
 * @param {Room} room
 * @param {Seat} person
 */
function makeSwap(room, person) {
  /** @type {Snapshot} */
  const { seats } = room.snapshot;
  const label = gettext("Swap in for…");
  const select = make(
    "select",
    { class: "room-swap", "aria-label": `${person.name}: ${label}` },
    make("option", { value: "" }, label),
    ...seats.map((seat, index) => seat && make("option", { value: index }, seatName(seat))),
  );
  select.addEventListener("change", () =>
    room.act({ type: "swap", user_id: person.user_id, seat: Number(select.value) }),
  );
  return select;
}

/** The server words the options, for each element with `data-summary`. */
async function refreshSummary() {
  const html = await get(find("#room").dataset.summaryUrl ?? "", { retry: true }).catch(() => null);
  if (html === null) return location.reload();
  for (const element of document.querySelectorAll("[data-summary]")) element.innerHTML = html;
}
