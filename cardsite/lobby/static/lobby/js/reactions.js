/** @file The drawn faces that a player can send. They travel as quick phrases of the chat. */

import { drawing } from "../../cardsite/js/avatar.js";
import { make } from "../../cardsite/js/dom.js";
import { pgettext } from "../../cardsite/js/i18n.js";

/** @type {Record<string, string>} */
export const REACTIONS = {
  laugh: pgettext("a reaction", "Ha ha!"),
  cool: pgettext("a reaction", "Easy!"),
  wow: pgettext("a reaction", "Wow!"),
  think: pgettext("a reaction", "Hmm…"),
  cry: pgettext("a reaction", "Oh no!"),
};

/** @param {(phrase: string) => unknown} send */
export function makeReactions(send) {
  return Object.entries(REACTIONS).map(([phrase, label]) => {
    const attributes = {
      class: "chat-reaction",
      type: "button",
      "aria-label": label,
      title: label,
    };
    return make("button", { ...attributes, onclick: () => send(phrase) }, drawing(phrase));
  });
}
