/** @file The room's chat: lines, quick phrases, muting and reporting. */

import { drawing } from "../../cardsite/js/avatar.js";
import { fill, find, icon, make } from "../../cardsite/js/dom.js";
import { toast } from "../../cardsite/js/feedback.js";
import { gettext } from "../../cardsite/js/i18n.js";
import { preference } from "../../cardsite/js/preferences.js";
import { playSound } from "../../cardsite/js/sound.js";
import { makeReactions, REACTIONS } from "./reactions.js";

/**
 * @typedef {object} Line
 * @property {number} id
 * @property {number} user_id
 * @property {string} name
 * @property {boolean} spectator
 * @property {string} text
 * @property {string | null} phrase
 */

/** @type {Record<string, string>} */
const PHRASES = {
  hello: gettext("Hello!"),
  luck: gettext("Good luck!"),
  hurry: gettext("Your turn, when you’re ready."),
  nice: gettext("Well played!"),
  thanks: gettext("Thanks!"),
  sorry: gettext("Sorry!"),
  again: gettext("One more?"),
  bye: gettext("I have to go. Bye!"),
};

const MOST_LINES = 100;

class Chat {
  /** @type {Map<number, Line>} */
  #lines = new Map();
  /** @type {Set<number>} */
  #reported = new Set();
  #dialog = /** @type {HTMLDialogElement} */ (find("#chat"));
  #me = Number(find("#room").dataset.user);
  #room;

  /** @param {import("./room.js").Room<any>} room */
  constructor(room) {
    this.#room = room;
    document.addEventListener("preferences", () => this.#draw());
    this.#dialog.addEventListener("open", () => {
      find("#chat-button").classList.remove("chat-unread");
      this.#draw();
    });
    room.addEventListener("chat", (event) => {
      this.#add(/** @type {CustomEvent} */ (event).detail);
    });
    find("#chat-form").addEventListener("submit", (event) => this.#submit(event));
    /** @param {string} phrase */
    const say = async (phrase) => (await this.#send({ phrase })) && this.#dialog.close();
    const phrases = Object.entries(PHRASES).map(([phrase, text]) =>
      make("button", { class: "button small", type: "button", onclick: () => say(phrase) }, text),
    );
    fill(find("#chat-phrases"), ...makeReactions(say), ...phrases);
  }

  /** @param {Event} event */
  async #submit(event) {
    event.preventDefault();
    const field = /** @type {HTMLInputElement} */ (find("#chat-form input"));
    const text = field.value;
    field.value = "";
    if (!(await this.#send({ text }))) field.value ||= text;
  }

  /** @param {{text: string} | {phrase: string}} content */
  async #send(content) {
    const reply = await this.#room.send({ type: "chat", ...content });
    const error = find("#chat-error");
    error.textContent = reply.message ?? "";
    error.hidden = !reply.message;
    return reply.type === "ack";
  }

  /** @param {(Line & {is_new: boolean})[]} lines */
  #add(lines) {
    for (const line of lines) {
      this.#lines.set(line.id, line);
      const isMine = line.user_id === this.#me;
      if (!line.is_new || isMuted()) continue;
      if (!this.#dialog.open || (isMine && line.phrase)) this.#show(line);
      if (!this.#dialog.open && !isMine && !isReaction(line)) {
        find("#chat-button").classList.add("chat-unread");
        playSound("message");
      }
    }
    this.#draw();
  }

  /**
   * Raises `said` on the room. A table that shows the line by its seat cancels the event.
   * @param {Line} line
   */
  #show(line) {
    const text = gettext("%(name)s: %(text)s", { name: line.name, text: textOf(line) });
    const content = isReaction(line) ? drawing(line.phrase ?? "") : make("bdi", {}, textOf(line));
    const detail = { userId: line.user_id, content, text };
    if (this.#room.dispatchEvent(new CustomEvent("said", { detail, cancelable: true })))
      toast(text);
  }

  #draw() {
    const box = find("#chat-lines");
    const all = [...this.#lines.values()].sort((a, b) => a.id - b.id).slice(-MOST_LINES);
    const shown = isMuted() ? [] : all;
    const emptyText = isMuted() ? gettext("The chat is muted.") : gettext("Say hello.");
    fill(
      box,
      ...shown.map((line) => this.#row(line)),
      !shown.length && make("p", { class: "empty" }, emptyText),
    );
    box.scrollTop = box.scrollHeight;
  }

  /** @param {Line} line */
  #row(line) {
    const name = line.spectator ? gettext("%(name)s (watching)", { name: line.name }) : line.name;
    const label = gettext("Report this message to the admins");
    const report = async () => {
      const reply = await this.#room.send({ type: "report", line: line.id });
      if (reply.type === "ack") this.#reported.add(line.id);
      this.#draw();
    };
    const attributes = { class: "button quiet small", "aria-label": label, title: label };
    const flag = this.#reported.has(line.id)
      ? make("span", { class: "tag" }, gettext("Reported"))
      : make("button", { ...attributes, onclick: report }, icon("flag"));
    return make(
      "div",
      { class: "chat-line" },
      make("p", {}, make("strong", {}, make("bdi", {}, name)), " ", make("bdi", {}, textOf(line))),
      line.user_id !== this.#me && flag,
    );
  }
}

/** @param {Line} line */
function textOf(line) {
  return PHRASES[line.phrase ?? ""] ?? REACTIONS[line.phrase ?? ""] ?? line.text;
}

/** @param {Line} line */
function isReaction(line) {
  return (line.phrase ?? "") in REACTIONS;
}

function isMuted() {
  return preference("chat") === "off";
}

/** @param {import("./room.js").Room<any>} room */
export function startChat(room) {
  return new Chat(room);
}
