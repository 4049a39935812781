/** @file Calls a player back for their turn, and keeps the screen awake during play. */

import { find } from "../../cardsite/js/dom.js";
import { toast } from "../../cardsite/js/feedback.js";
import { gettext } from "../../cardsite/js/i18n.js";
import { changePreference, preference } from "../../cardsite/js/preferences.js";
import { playSound } from "../../cardsite/js/sound.js";

const usualTitle = document.title;
const NOTIFIER = find("#notify-setting").dataset.worker ?? "";
/** Browsers offer neither over plain HTTP. */
const CAN_NOTIFY = "Notification" in window && "serviceWorker" in navigator;

/**
 * Says that it is this player's turn: in the tab's title, with a chime, and by a notification if
 * the tab is hidden and they asked for one.
 * @param {boolean} isMyTurn
 */
export function showTurn(isMyTurn) {
  const title = isMyTurn ? `● ${gettext("Your turn")} · ${usualTitle}` : usualTitle;
  if (title === document.title) return;
  document.title = title;
  if (isMyTurn) playSound("turn");
  notify(isMyTurn && document.hidden);
}

/** @param {import("./room.js").Room<any>} room */
export function startAttention(room) {
  find("#notify-setting").hidden = !CAN_NOTIFY;
  find("#notify-setting").addEventListener("change", askToNotify);
  document.addEventListener("visibilitychange", () => document.hidden || notify(false));
  if ("wakeLock" in navigator) stayAwakeInPlay(room);
}

async function askToNotify() {
  if (preference("notify") !== "on") return;
  if ((await Notification.requestPermission()) === "granted") {
    await navigator.serviceWorker.register(NOTIFIER);
  } else {
    changePreference("notify", "");
    toast(gettext("This browser blocks the site’s notifications. Allow them in its settings."));
  }
}

/**
 * Shows the turn's notification, or takes it away. Phones show one only through a service worker.
 * @param {boolean} isShown
 */
async function notify(isShown) {
  if (!CAN_NOTIFY || preference("notify") !== "on" || Notification.permission !== "granted") return;
  const worker = await navigator.serviceWorker.register(NOTIFIER);
  const tag = location.pathname;
  for (const old of await worker.getNotifications({ tag })) old.close();
  if (isShown && worker.active) {
    await worker.showNotification(gettext("Your turn"), { body: usualTitle, tag });
  }
}

/** @param {import("./room.js").Room<any>} room */
function stayAwakeInPlay(room) {
  /** @type {Promise<WakeLockSentinel | null> | null} */
  let lock = null;
  const update = () => {
    const { in_play, paused_by } = room.snapshot;
    const isWanted = in_play && paused_by === null && !document.hidden;
    if (isWanted) {
      // A browser that is saving its battery refuses.
      lock ??= navigator.wakeLock.request("screen").catch(() => null);
    } else {
      lock?.then((held) => held?.release());
      lock = null;
    }
  };
  room.subscribe(update);
  document.addEventListener("visibilitychange", update);
}
