/** @file A room as a page sees it: the latest snapshot, and actions that survive a reconnection. */

import { toast } from "../../cardsite/js/feedback.js";
import { randomHex } from "../../cardsite/js/retry.js";
import { Socket } from "../../cardsite/js/socket.js";

/**
 * @typedef {object} Seat
 * @property {string} name
 * @property {number | null} user_id
 * @property {string | null} bot
 * @property {boolean} program
 * @property {boolean} online
 * @property {boolean} ready
 * @property {boolean} auto
 * @property {number} timeouts in a row
 * @property {boolean} left
 * @property {number} total
 * @property {number | null} bot_number
 * @property {boolean} guest
 * @property {string} avatar
 * @property {boolean} sits_out
 * @property {boolean} away
 * @property {boolean} waits_for_match
 * @property {boolean} fast_bots
 */

/**
 * @typedef {object} Reservation
 * @property {"event" | "challenge"} kind
 * @property {string} url
 * @property {string} leave_url
 * @property {string} panel_url
 * @property {number} deals still to be dealt
 * @property {number} round
 * @property {number} number
 * @property {boolean} is_paused
 * @property {boolean} is_ended
 */

/**
 * @typedef {object} SheetRow
 * @property {string} name
 * @property {number | null} user_id
 * @property {string | null} bot
 * @property {number | null} bot_number
 * @property {number} total
 * @property {number} deals
 * @property {number | null} last_seat in the last finished deal
 * @property {number | null} last_score
 * @property {number} versus their score in the latest run of deals between the same players
 */

/**
 * @template [Game=any]
 * @typedef {object} Snapshot
 * @property {string} code
 * @property {number} version
 * @property {number | null} seat
 * @property {(Seat | null)[]} seats
 * @property {Seat[]} bench
 * @property {SheetRow[]} sheet
 * @property {number | null} host
 * @property {number | null} host_id
 * @property {boolean} stalled whether the others may start a clock
 * @property {boolean} hurried whether they have
 * @property {number[]} [awaited] in a turn-based game, the seats that must move or get ready
 * @property {boolean} [rotating] whether the bench is about to come in
 * @property {Reservation | null} reservation
 * @property {{code: string, text: Record<string, string>}[]} notices
 * @property {Record<string, any>} options
 * @property {boolean} in_play
 * @property {number | null} paused_by
 * @property {number | null} clock_seconds
 * @property {number | null} seconds_left
 * @property {Game} game
 */

/** @typedef {{type: "ack" | "error", version?: number, code?: string, message?: string}} Reply */

const RETRY_MS = 1000;

/**
 * Raises `connection` when `isConnected` changes, `lost` when coming back seems hopeless, and the
 * CustomEvents `chat`, with lines of chat, and `problem`, with why the server ended the socket.
 * @template {Snapshot} [S=Snapshot]
 */
export class Room extends EventTarget {
  /** @type {Map<string, {frame: object, resolve: (reply: Reply) => void, ack?: Reply}>} */
  #pending = new Map();
  /** @type {((snapshot: S, previous: S | null) => void)[]} */
  #subscribers = [];
  #receivedAt = performance.now();
  #socket;
  isConnected = true;

  /** @param {S} snapshot the one that came with the page */
  constructor(snapshot) {
    super();
    this.snapshot = snapshot;
    this.#socket = new Socket(`/ws/rooms/${snapshot.code}/`, {
      onOpen: () => {
        for (const { frame } of this.#pending.values()) this.#socket.send(frame);
      },
      onMessage: (message) => this.#receive(message),
      onDrop: (failures) => {
        this.#setConnected(false);
        if (failures % 4 === 2) this.dispatchEvent(new Event("lost"));
      },
      onEnd: () => this.dispatchEvent(new Event("lost")),
    });
  }

  /** The seconds on the turn's clock at this moment, or null if there is none. */
  get secondsLeft() {
    const left = this.snapshot.seconds_left;
    if (left === null || !this.isConnected) return null;
    return Math.max(0, left - (performance.now() - this.#receivedAt) / 1000);
  }

  /**
   * Calls `draw` now, and after each change with the snapshot before it.
   * @param {(snapshot: S, previous: S | null) => void} draw
   */
  subscribe(draw) {
    this.#subscribers.push(draw);
    draw(this.snapshot, null);
  }

  /**
   * Sends an action until it is answered. An ack resolves once `snapshot` shows its effect.
   * @param {{type: string} & Record<string, unknown>} action
   * @returns {Promise<Reply>}
   */
  send(action) {
    const frame = { ...action, id: randomHex(12) };
    this.#socket.send(frame);
    return new Promise((resolve) => this.#pending.set(frame.id, { frame, resolve }));
  }

  /**
   * Sends an action, and shows the reason if it is refused.
   * @param {{type: string} & Record<string, unknown>} action
   * @returns {Promise<boolean>} whether it was carried out
   */
  async act(action) {
    const reply = await this.send(action);
    if (reply.message) toast(reply.message);
    return reply.type === "ack";
  }

  /** @param {any} message */
  #receive(message) {
    const waiting = this.#pending.get(message.id);
    if (message.type === "snapshot") {
      this.#update(message);
    } else if (message.type === "chat") {
      this.dispatchEvent(new CustomEvent("chat", { detail: message.lines }));
    } else if (waiting && message.code === "unavailable") {
      setTimeout(() => this.#socket.send(waiting.frame), RETRY_MS);
    } else if (waiting) {
      waiting.ack = message;
    } else if (message.type === "error" && !message.id && message.code !== "not_logged_in") {
      this.dispatchEvent(new CustomEvent("problem", { detail: message.message }));
    }
    for (const [id, { ack, resolve }] of this.#pending) {
      if (ack && (ack.version ?? 0) <= this.snapshot.version) {
        this.#pending.delete(id);
        resolve(ack);
      }
    }
  }

  /** @param {S} snapshot */
  #update(snapshot) {
    const previous = this.snapshot;
    this.#setConnected(true);
    if (snapshot.version < previous.version) return;
    this.snapshot = snapshot;
    this.#receivedAt = performance.now();
    for (const draw of this.#subscribers) draw(snapshot, previous);
  }

  /** @param {boolean} isConnected */
  #setConnected(isConnected) {
    this.isConnected = isConnected;
    this.dispatchEvent(new Event("connection"));
  }
}
