/** @file Tells the table that another player's time ran out. The room's frame tells that player. */

import { toast } from "../../cardsite/js/feedback.js";
import { gettext } from "../../cardsite/js/i18n.js";

/** @typedef {import("./scene.js").Snapshot} Snapshot */

/**
 * @param {Snapshot} snapshot
 * @param {Snapshot | null} previous
 */
export function showNotices(snapshot, previous) {
  if (!previous || previous.game.phase === "betting") return;
  snapshot.seats.forEach((seat, index) => {
    const before = previous.seats[index];
    if (seat && before && seat.timeouts > before.timeouts && index !== snapshot.seat) {
      toast(gettext("%(name)s ran out of time.", { name: seat.name }));
    }
  });
}
