/** @file Draws a result as a picture to save or paste into a chat. `data-picture` names its data. */

import { icon, make, pageData } from "./dom.js";
import { toast } from "./feedback.js";
import { gettext, pgettext } from "./i18n.js";

/**
 * @typedef {object} Picture
 * @property {string} title
 * @property {string} subtitle
 * @property {string} [figure] the one large number
 * @property {string} [caption] under the figure
 * @property {Row[]} rows
 * @property {string} link
 * @property {string} [qr] the link's QR code, as the data URI of a PNG
 */
/**
 * @typedef {object} Row
 * @property {string | number} mark such as a place
 * @property {string} text
 * @property {string} value
 * @property {number} [share] how much of the row a bar fills, from 0 to 1
 */

const [WIDTH, MARGIN, ROW, QR, SCALE] = [480, 32, 44, 96, 2];
const RIGHT = WIDTH - MARGIN;

/** @param {string} name */
const themed = (name) => getComputedStyle(document.body).getPropertyValue(name);

/**
 * Writes one line, cut short if it is wider than `room`.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 * @param {{x: number, y: number, size: number, colour?: string, align?: CanvasTextAlign, room?: number}} at
 */
function write(pen, text, { x, y, size, colour = "--on-felt", align = "left", room = RIGHT - x }) {
  pen.font = `600 ${size}px ${getComputedStyle(document.body).fontFamily}`;
  pen.fillStyle = themed(colour);
  pen.textAlign = align;
  const letters = [...text];
  let shown = text;
  while (pen.measureText(shown).width > room && letters.pop()) shown = `${letters.join("")}…`;
  pen.fillText(shown, x, y);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Row} row
 * @param {number} top
 */
function drawRow(pen, { mark, text, value, share = 0 }, top) {
  pen.fillStyle = themed("--shade-soft");
  pen.fillRect(MARGIN, top, RIGHT - MARGIN, ROW - 6);
  pen.fillStyle = themed("--gleam-soft");
  pen.fillRect(MARGIN, top, (RIGHT - MARGIN) * share, ROW - 6);
  const y = top + 26;
  write(pen, `${mark}`, { x: MARGIN + 12, y, size: 19, colour: "--gold" });
  write(pen, text, { x: MARGIN + 52, y, size: 19, room: 260 });
  write(pen, value, { x: RIGHT - 12, y, size: 19, align: "right", room: 90 });
}

/** @param {Picture} picture */
async function draw({ title, subtitle, figure, caption = "", rows, link, qr }) {
  const rowsTop = figure ? 236 : 116;
  const footTop = rowsTop + rows.length * ROW + 16;
  const height = footTop + (qr ? QR : 20) + MARGIN;
  const canvas = make("canvas", { width: WIDTH * SCALE, height: height * SCALE });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(SCALE, SCALE);
  const felt = pen.createLinearGradient(0, 0, 0, height);
  felt.addColorStop(0, themed("--felt-light"));
  felt.addColorStop(1, themed("--felt-dark"));
  pen.fillStyle = felt;
  pen.fillRect(0, 0, WIDTH, height);

  write(pen, title, { x: MARGIN, y: 60, size: 30 });
  write(pen, subtitle, { x: MARGIN, y: 92, size: 18 });
  if (figure) {
    write(pen, figure, { x: MARGIN, y: 180, size: 76, colour: "--gold" });
    write(pen, caption, { x: MARGIN, y: 212, size: 18 });
  }
  for (const [index, row] of rows.entries()) drawRow(pen, row, rowsTop + index * ROW);
  const room = RIGHT - MARGIN - (qr ? QR + 12 : 0);
  write(pen, link.replace(/^https?:\/\//, ""), { x: MARGIN, y: height - MARGIN, size: 12, room });
  if (qr) {
    const code = make("img", { src: qr });
    await code.decode();
    pen.imageSmoothingEnabled = false;
    pen.drawImage(code, RIGHT - QR, footTop, QR, QR);
  }
  return canvas;
}

/** @param {HTMLCanvasElement} canvas */
async function copyPicture(canvas) {
  const png = new Promise((resolve) => canvas.toBlob(resolve));
  try {
    await navigator.clipboard.write([new ClipboardItem({ "image/png": png })]);
    toast(gettext("Copied"));
  } catch {
    toast(gettext("Could not copy"));
  }
}

/**
 * It is shown as an image, which a long press can save or send where there are no downloads.
 * @param {Picture} picture
 */
async function show(picture) {
  const canvas = await draw(picture);
  const src = canvas.toDataURL();
  const alt = [picture.title, picture.subtitle, picture.figure, picture.caption].join(" ");
  const close = { class: "button quiet", "data-close": true, "aria-label": gettext("Close") };
  const save = { class: "button primary", href: src, download: `${picture.title}.png` };
  const copy = { class: "button", onclick: () => copyPicture(canvas) };
  const dialog = make(
    "dialog",
    { "aria-label": picture.title, onclose: () => dialog.remove() },
    make("header", {}, make("h2", {}, picture.title), make("button", close, icon("close"))),
    make(
      "div",
      { class: "stack" },
      make("img", { src, alt }),
      make("small", {}, gettext("On a phone, press and hold the picture to save or send it.")),
      make(
        "div",
        { class: "row" },
        make("a", save, icon("download"), pgettext("picture", "Save")),
        isSecureContext && make("button", copy, icon("copy"), pgettext("picture", "Copy")),
      ),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
}

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("[data-picture]");
  if (button) show(pageData(button.getAttribute("data-picture") ?? ""));
});
