/** @file The set-up's pages: guesses the time zone, uploads a backup, and waits for its restore. */

import { gettext } from "../../cardsite/js/i18n.js";

// Below the limit on a request's body, the site's and that of most proxies.
const PIECE_BYTES = 900_000;
const POLL_MS = 1000;

/** @param {HTMLSelectElement} select */
function guessZone(select) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if ([...select.options].some((option) => option.value === zone)) select.value = zone;
}

/**
 * Sends the file ahead in pieces, and then the form without it.
 * @param {HTMLFormElement} form
 * @param {File} file
 */
async function upload(form, file) {
  const progress = /** @type {HTMLProgressElement} */ (form.querySelector("progress"));
  const failure = /** @type {HTMLElement} */ (form.querySelector("#failure"));
  const headers = { "X-CSRFToken": form.csrfmiddlewaretoken.value };
  const button = /** @type {HTMLButtonElement} */ (form.querySelector(".primary"));
  [button.disabled, progress.hidden, failure.hidden] = [true, false, true];
  for (let offset = 0; offset < (file.size || 1); offset += PIECE_BYTES) {
    progress.value = offset / (file.size || 1);
    const body = file.slice(offset, offset + PIECE_BYTES);
    const sent = fetch(`../upload/${offset}/`, { method: "POST", headers, body });
    const response = await sent.catch(() => null);
    if (!response?.ok) {
      failure.textContent =
        response?.status === 409
          ? await response.text()
          : gettext("That did not work. Check your connection and try again.");
      [button.disabled, progress.hidden, failure.hidden] = [false, true, false];
      return;
    }
  }
  progress.removeAttribute("value");
  form.backup.disabled = true;
  form.submit();
}

/** Once the backup is in, the link is spent. If it still works, its page says what went wrong. */
async function waitForRestart() {
  const response = await fetch(location.href).catch(() => null);
  if (response?.status === 404) location.replace("/");
  else if (response?.ok) location.replace(location.href);
  else setTimeout(waitForRestart, POLL_MS);
}

const zones = document.querySelector("[data-guess-zone] #id_time_zone:enabled");
if (zones instanceof HTMLSelectElement) guessZone(zones);

const restoreForm = document.querySelector("[data-upload]");
if (restoreForm instanceof HTMLFormElement) {
  restoreForm.addEventListener("submit", (event) => {
    const [file] = restoreForm.backup.files;
    if (!file) return;
    event.preventDefault();
    upload(restoreForm, file);
  });
}

if (document.querySelector("[data-restoring]")) setTimeout(waitForRestart, POLL_MS);
