/** @file Shrinks a chosen logo, since a phone's photo is larger than a request may be. */

import { gettext } from "../../cardsite/js/i18n.js";

// Even as noise with transparency, a PNG of this size is under the limit of 1 MB.
const SIDE = 480;

const input = /** @type {HTMLInputElement} */ (document.getElementById("id_logo"));
const preview = /** @type {HTMLImageElement} */ (document.querySelector(".host-logo"));

/** @param {File} file */
async function shrink(file) {
  const picture = await createImageBitmap(file);
  const scale = Math.min(1, SIDE / Math.max(picture.width, picture.height));
  const canvas = document.createElement("canvas");
  canvas.width = Math.ceil(picture.width * scale);
  canvas.height = Math.ceil(picture.height * scale);
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.imageSmoothingQuality = "high";
  context.drawImage(picture, 0, 0, canvas.width, canvas.height);
  preview.src = canvas.toDataURL();
  const png = await new Promise((resolve) => canvas.toBlob(resolve));
  const chosen = new DataTransfer();
  chosen.items.add(new File([png], file.name, { type: "image/png" }));
  input.files = chosen.files;
}

input.addEventListener("change", async () => {
  input.setCustomValidity("");
  const file = input.files?.[0];
  if (!file) return;
  try {
    await shrink(file);
  } catch {
    // The server refuses a small file beside its field. A large one would never get there.
    if (file.size < 900_000) return;
    input.setCustomValidity(gettext("That is not a PNG, JPEG, WebP or GIF picture."));
    input.reportValidity();
  }
});
