/** @file Starts a room's page: the connection, the menu and the chat that every game shares. */

import "./presets.js";
import { find, pageData } from "../../cardsite/js/dom.js";
import { announce, toast } from "../../cardsite/js/feedback.js";
import { get, goTo } from "../../cardsite/js/http.js";
import { gettext } from "../../cardsite/js/i18n.js";
import { preference } from "../../cardsite/js/preferences.js";
import { playSound } from "../../cardsite/js/sound.js";
import { isSummoned } from "../../cardsite/js/summons.js";
import { startAttention } from "./attention.js";
import { startChat } from "./chat.js";
import { startMenu } from "./menu.js";
import { startNotices } from "./notices.js";
import { Room } from "./room.js";
import { ownId, ownPlace } from "./seats.js";

/** @typedef {import("./room.js").Snapshot} Snapshot */

const LAST_RESULT_MS = 8000;

/** Connects to the room of this page. A game's script calls it once, then subscribes. */
export function enterRoom() {
  /** @type {Room<any>} */
  const room = new Room(pageData("snapshot"));
  find("#loading").remove();
  room.addEventListener("connection", () => {
    find("#connection").hidden = room.isConnected;
  });
  room.addEventListener("lost", () => reloadIfTurnedAway(room));
  room.addEventListener("problem", (event) => {
    if (!isLeaving() && !room.snapshot.reservation)
      toast(/** @type {CustomEvent} */ (event).detail);
  });
  room.subscribe(tellOfComingsAndGoings);
  room.subscribe(goOnWhenOver);
  shareBotSpeed(room);
  startMenu(room);
  startNotices(room);
  startChat(room);
  startAttention(room);
  return room;
}

/**
 * Tells the room whether this browser wants fast bots, on taking a place and on a change.
 * @param {Room<any>} room
 */
function shareBotSpeed(room) {
  const share = () => {
    const on = preference("bots") === "fast";
    if (ownPlace(room.snapshot)?.fast_bots === !on) room.send({ type: "fast_bots", on });
  };
  room.subscribe((_, previous) => (previous && ownPlace(previous)) || share());
  document.addEventListener("preferences", share);
}

/**
 * A browser can't see why a socket was refused, so this asks; the reloaded page then says why.
 * @param {Room<any>} room
 */
async function reloadIfTurnedAway(room) {
  await get(`/api/v1/rooms/${room.snapshot.code}`).catch(({ status }) => {
    if ([401, 403, 404].includes(status) && !isLeaving()) location.reload();
  });
}

/** Another page is then on its way, and the room's closing is no news. */
function isLeaving() {
  return isSummoned() || find("#leave-form").hasAttribute("data-sent");
}

/**
 * @param {Snapshot} snapshot
 * @param {Snapshot | null} previous
 */
function tellOfComingsAndGoings(snapshot, previous) {
  if (!previous || isLeaving()) return;
  const [now, before] = [peopleOf(snapshot), peopleOf(previous)];
  for (const [id, person] of now) {
    const { name } = person;
    if (before.has(id) || id === ownId()) continue;
    if (snapshot.bench.includes(person)) toast(gettext("%(name)s joined the bench.", { name }));
    else announce(gettext("%(name)s sat down.", { name }));
  }
  for (const [id, { name }] of before) {
    if (!now.has(id) && id !== ownId()) toast(gettext("%(name)s left.", { name }));
  }
  if (snapshot.seat !== null && previous.seat === null && before.has(ownId())) {
    toast(gettext("You are in. Get ready!"));
    playSound("turn");
  }
  const isNewHost = snapshot.host_id !== previous.host_id && snapshot.host_id === ownId();
  if (isNewHost) toast(gettext("You are the host now."));
}

/**
 * Those in seats and on the bench, by id.
 * @param {Snapshot} snapshot
 */
function peopleOf({ seats, bench }) {
  const people = [...seats, ...bench].flatMap((each) =>
    each?.user_id && !each.left ? [each] : [],
  );
  return new Map(people.map((each) => [each.user_id, each]));
}

/**
 * Goes back to whatever a reserved room is part of, once its last result has been seen.
 * @param {Snapshot} snapshot
 * @param {Snapshot | null} previous
 */
function goOnWhenOver({ reservation, in_play }, previous) {
  if (reservation?.deals === 0 && !reservation.panel_url && !in_play && previous?.in_play) {
    setTimeout(() => isLeaving() || goTo(reservation.url), LAST_RESULT_MS);
  }
}
