// The line to the server. It comes back by itself, and sends again a move that was not acknowledged.

/** The server beats more often than this. */
const SILENCE = 40_000;

/** Why a request was not carried out, in words for the person. */
export class Refusal extends Error {}

/** A request about a decision that is past. */
export class Stale extends Refusal {}

/** @typedef {{ text: string, again: boolean, resolve: (value: never) => void, reject: (error: Error) => void }} Pending */

export class Link {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<number, Pending>} */
  #pending = new Map();
  /** @type {Line[]} */
  #log = [];
  #requests = 0;
  #failures = 0;
  #watchdog = 0;
  #isClosed = false;

  /** @type {(state: TableState | LobbyState, log: Line[]) => void} */
  onState = () => {};
  /** @type {(status: "up" | "down" | "closed") => void} */
  onStatus = () => {};
  /** Runs on each new connection, before moves are sent again. */
  onConnect = () => {};

  connect() {
    const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}${location.pathname}/socket`);
    this.#socket = socket;
    socket.onopen = () => {
      const unanswered = [...this.#pending.values()];
      this.onConnect();
      unanswered.forEach(({ text }) => socket.send(text));
    };
    socket.onmessage = (event) => this.#take(JSON.parse(event.data));
    socket.onclose = () => this.#lose();
    this.#expectSignOfLife();
  }

  #expectSignOfLife() {
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(() => this.#lose(), SILENCE);
  }

  /** @param {Incoming} message */
  #take(message) {
    this.#expectSignOfLife();
    if (message.type === "state") {
      this.#failures = 0;
      this.#log = [...this.#log.slice(0, message.keep), ...message.log];
      this.onStatus("up");
      this.onState(message.state, this.#log);
    } else if (message.type === "reply") {
      const pending = this.#pending.get(message.id);
      this.#pending.delete(message.id);
      if (message.stale) pending?.reject(new Stale("That decision is past."));
      else if (message.error !== undefined) pending?.reject(new Refusal(message.error));
      else pending?.resolve(/** @type {never} */ (message.value));
    } else if (message.type === "closed") {
      this.#isClosed = true;
    }
  }

  async #lose() {
    clearTimeout(this.#watchdog);
    if (this.#socket) {
      this.#socket.onclose = this.#socket.onmessage = null;
      this.#socket.close();
    }
    for (const [id, pending] of this.#pending) {
      if (pending.again) continue;
      this.#pending.delete(id);
      pending.reject(new Refusal("The connection was lost."));
    }
    this.onStatus("down");
    // A socket does not say why it failed.
    const asking = { method: "HEAD", signal: AbortSignal.timeout(5000) };
    const page = this.#failures > 0 ? await fetch(location.href, asking).catch(() => null) : null;
    if (this.#isClosed || page?.status === 404) return this.onStatus("closed");
    setTimeout(() => this.connect(), Math.min(200 * 2 ** this.#failures++, 2000));
  }

  /**
   * @template {keyof Replies} Name
   * @param {"play" | "design" | "lobby"} to
   * @param {Name} name
   * @param {object} [fields]
   * @returns {Promise<Replies[Name]>}
   */
  ask(to, name, fields = {}) {
    const id = this.#requests++;
    const text = JSON.stringify({ id, to, request: { do: name, ...fields } });
    // An answer names its decision, so the server takes it once however often it comes.
    const again = name === "answer";
    const isUp = this.#socket?.readyState === WebSocket.OPEN;
    if (!isUp && !again) return Promise.reject(new Refusal("There is no connection just now."));
    if (isUp) this.#socket?.send(text);
    return new Promise((resolve, reject) => this.#pending.set(id, { text, again, resolve, reject }));
  }
}
