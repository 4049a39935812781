/** @file The strips above a table: what was done to this player, the bench, and a stall. */

import { find, make, redraw } from "../../cardsite/js/dom.js";
import { onPress, toast } from "../../cardsite/js/feedback.js";
import { gettext, listOf } from "../../cardsite/js/i18n.js";
import { ownId, ownPlace, seatName } from "./seats.js";

/** @typedef {import("./room.js").Snapshot} Snapshot */

/** @param {import("./room.js").Room<any>} room */
export function startNotices(room) {
  onPress(find("#hurry"), () => room.act({ type: "hurry" }));
  onPress(find("#notices button"), () => room.act({ type: "dismiss" }));
  room.subscribe((/** @type {Snapshot} */ snapshot, previous) => {
    drawNotices(snapshot);
    find("#bench").hidden = !snapshot.bench.length;
    find("#bench span").textContent = wordBench(snapshot);
    drawStall(snapshot);
    if (previous && snapshot.hurried && !previous.hurried) {
      toast(gettext("A 30-second clock has been started."));
    }
  });
}

/** @param {Snapshot} snapshot */
function drawNotices({ notices }) {
  const texts = notices.map(({ text }) => text[document.documentElement.lang] ?? text.en);
  find("#notices").hidden = !texts.length;
  redraw(find("#notices div"), texts, () => texts.map((text) => make("p", {}, text)));
}

/** @param {Snapshot} snapshot */
function wordBench({ bench, options }) {
  const me = bench.find((each) => each.user_id === ownId());
  if (!me) return gettext("On the bench: %(names)s", { names: listOf(bench.map(seatName)) });
  if (me.sits_out || me.away) return gettext("You are sitting this one out.");
  if (me.waits_for_match) return gettext("You are on the bench until this match is over.");
  if (options.rotation === "host") return gettext("You are on the bench. The host swaps players.");
  const queue = bench.filter((each) => each.online && !each.away && !each.sits_out);
  const place = queue.filter((each) => !each.waits_for_match).indexOf(me) + 1;
  return place > 1
    ? gettext("You are number %(place)s on the bench.", { place })
    : gettext("You are on the bench, and next in.");
}

/** @param {Snapshot} snapshot */
function drawStall(snapshot) {
  const { seat, seats, awaited, in_play } = snapshot;
  const isHeldUp = snapshot.stalled && ownPlace(snapshot) && awaited?.length !== 0;
  find("#stall").hidden = !isHeldUp || (seat !== null && Boolean(awaited?.includes(seat)));
  const names = listOf((awaited ?? []).map((index) => seatName(seats[index])));
  const text = in_play
    ? gettext("Still waiting for %(names)s. After a clock, a bot plays for them.", { names })
    : gettext("Still waiting for %(names)s. After a clock, their seat opens.", { names });
  find("#stall span").textContent = names ? text : gettext("Someone is holding up the table.");
}
