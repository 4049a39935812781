/** @file Draws Matchsticks. */

import { find } from "../cardsite/js/dom.js";
import { showTurn } from "../lobby/js/attention.js";
import { enterRoom } from "../lobby/js/frame.js";
import { startGettingReady } from "../lobby/js/ready.js";

const room = enterRoom();
startGettingReady(room);

room.subscribe(({ game, in_play }) => {
  const isMyTurn = game?.actions.includes("take") ?? false;
  find("#matches").textContent = game ? `${game.left} left` : "";
  find("#takes").hidden = !isMyTurn;
  find("#between").hidden = in_play;
  showTurn(isMyTurn);
});

for (const button of find("#takes").querySelectorAll("button")) {
  button.addEventListener("click", () =>
    room.act({ type: "take", turn: room.snapshot.game.turn, count: Number(button.value) }),
  );
}
