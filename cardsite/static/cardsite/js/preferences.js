/** @file What this browser remembers: the theme, large print, sound and chat. */

import { post } from "./http.js";

/**
 * The same as in preferences.py.
 * @typedef {"theme" | "print" | "sound" | "voice" | "chat" | "notify" | "autopass" | "arrange" | "bots" | "tutorial" | "zone"} Preference
 */

/** @param {string} name */
function cookie(name) {
  return document.cookie.match(`(?:^|; )${name}=([\\w%-]*)`)?.[1];
}

/**
 * 0.2.0 stored them without the prefix. boot.js reads them in the same way.
 * @param {Preference} name
 */
export function preference(name) {
  return cookie(`cardsite_${name}`) ?? cookie(name) ?? "";
}

/** Requests go one at a time, or an older answer could set the cookie last. */
let saving = Promise.resolve();

/**
 * Takes effect at once. The server then sets the cookie again, since Safari drops a script's own
 * after seven days.
 * @param {Preference} name
 * @param {string} value
 */
export function remember(name, value) {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
  document.cookie = `cardsite_${name}=${encodeURIComponent(value)}; max-age=31536000; path=/; samesite=lax`;
  const save = () => post("/preferences/", new URLSearchParams({ [name]: value }));
  saving = saving.then(save).catch(() => {});
}

/**
 * Remembers a value, and raises `preferences` on the document for whatever depends on it.
 * @param {Preference} name
 * @param {string} value
 */
export function changePreference(name, value) {
  remember(name, value);
  document.dispatchEvent(new Event("preferences"));
}

/**
 * Connects each field with `data-preference`, and tells the server the reader's time zone. A
 * checkbox stands for its `value` when ticked, and otherwise for its `data-unticked` or nothing.
 */
export function startPreferences() {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";
  if (encodeURIComponent(zone) !== cookie("cardsite_zone")) remember("zone", zone);
  for (const element of document.querySelectorAll("[data-preference]")) {
    const field = /** @type {HTMLInputElement} */ (element);
    const name = /** @type {Preference} */ (field.dataset.preference);
    const isBox = field.type === "checkbox";
    const show = () => {
      if (isBox) field.checked = preference(name) === field.value;
      else field.value = preference(name);
    };
    show();
    document.addEventListener("preferences", show);
    field.addEventListener("change", () => {
      changePreference(
        name,
        isBox && !field.checked ? (field.dataset.unticked ?? "") : field.value,
      );
    });
  }
}
