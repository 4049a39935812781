/** @file A WebSocket that keeps coming back. */

import { pauseAfter } from "./retry.js";

const PING_AFTER_MS = 8000;
const PONG_WITHIN_MS = 5000;

/** The server's close codes that mean "don't come back": not allowed, and no such thing. */
const FINAL_CODES = [4403, 4404];

/**
 * @typedef {object} SocketListener
 * @property {(message: any) => void} onMessage
 * @property {() => void} [onOpen]
 * @property {(failures: number) => void} [onDrop] told how many tries in a row have failed
 * @property {() => void} [onEnd]
 */

export class Socket {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #timer = 0;
  #isOver = false;
  #path;
  #listener;

  /**
   * @param {string} path
   * @param {SocketListener} listener
   */
  constructor(path, listener) {
    this.#path = path;
    this.#listener = listener;
    this.#connect();
    // A phone that slept, or changed networks, may hold a socket that only looks open.
    addEventListener("online", () => this.#probe());
    addEventListener("offline", () => this.#probe());
    document.addEventListener("visibilitychange", () => document.hidden || this.#probe());
  }

  get isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  /**
   * Sends if connected. Whoever needs an answer sends again on `onOpen`.
   * @param {object} message
   */
  send(message) {
    if (this.isOpen) this.#socket?.send(JSON.stringify(message));
  }

  close() {
    this.#isOver = true;
    this.#abandon();
  }

  #connect() {
    const socket = new WebSocket(location.origin.replace("http", "ws") + this.#path);
    this.#socket = socket;
    this.#after(PING_AFTER_MS, () => this.#drop());
    socket.onopen = () => {
      this.#after(PING_AFTER_MS, () => this.#probe());
      this.#listener.onOpen?.();
    };
    socket.onmessage = (event) => {
      const message = JSON.parse(event.data);
      if (message.type !== "error") this.#failures = 0;
      this.#after(PING_AFTER_MS, () => this.#probe());
      this.#listener.onMessage(message);
    };
    socket.onclose = (event) => {
      if (!FINAL_CODES.includes(event.code)) return this.#drop();
      this.close();
      this.#listener.onEnd?.();
    };
  }

  #probe() {
    if (this.#isOver) return;
    if (!this.#socket) {
      this.#connect();
    } else if (this.isOpen) {
      this.send({ type: "ping" });
      this.#after(PONG_WITHIN_MS, () => this.#drop());
    }
  }

  #drop() {
    this.#abandon();
    this.#after(pauseAfter(this.#failures), () => this.#connect());
    this.#listener.onDrop?.(this.#failures++);
  }

  #abandon() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null });
    this.#socket.close();
    this.#socket = null;
  }

  /**
   * @param {number} milliseconds
   * @param {() => void} step
   */
  #after(milliseconds, step) {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(step, milliseconds);
  }
}
