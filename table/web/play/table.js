// A table's page. It keeps the server's last word and the person's half-made move, and draws both.

import { learnArt } from "../cards/card.js";
import { Faces } from "../cards/faces.js";
import { refreshGallery } from "../cards/gallery.js";
import { showDetails } from "../cards/zoom.js";
import { Designer } from "../design/designer.js";
import { capital, fill, h, keepingFocus } from "../dom.js";
import { Stale } from "../link.js";
import { wordsOf } from "../overlays.js";
import { barParts, listOptions } from "./bar.js";
import { boardParts, fit, showWhatIsLit } from "./board.js";
import { Choosing } from "./choosing.js";
import { Frame } from "./frame.js";
import { moveFocus } from "./keys.js";
import { Log } from "./log.js";
import { animate, spots } from "./motion.js";
import { recentParts } from "./recent.js";
import { resultParts } from "./result.js";
import { Scene } from "./scene.js";

/** @param {Choosing | null} choosing @param {View | null} view */
function isAbout(choosing, view) {
  return JSON.stringify(choosing?.decision ?? null) === JSON.stringify(view?.decision ?? null);
}

export class Table {
  #board = h("div", "board");
  #recent = h("div", { class: "recent", "aria-hidden": "true" });
  #reason = h("p", { class: "reason", role: "alert" });
  #controls = h("div");
  #spoken = h("div", { class: "unseen", "aria-live": "polite" });
  #main;
  #link;
  #faces;
  #frame;
  #log;
  #designer;
  #state;
  /** @type {Line[]} */
  #lines = [];
  /** @type {Past | null} The earlier moment that the host looks at. */
  #past = null;
  /** @type {Choosing | null} */
  #choosing = null;
  /** @type {Choosing | null} In a simultaneous stage, a question to another player breaks into it for a while. */
  #interrupted = null;
  /** @type {Set<string | undefined>} What the last move changed. */
  #fresh = new Set();
  /** @type {number | undefined} The decision that the last single click was about. */
  #clicked;

  /** @param {HTMLElement} root @param {import("../link.js").Link} link @param {TableState} state */
  constructor(root, link, state) {
    this.#link = link;
    this.#state = state;
    this.#faces = new Faces(link, () => this.#draw());
    this.#frame = new Frame(link);
    this.#log = new Log(this.#faces);
    this.#frame.addTab("Log", this.#log.element, () => this.#log.toEnd());
    this.#designer = state.host && new Designer(link, this.#frame, { peek: (past) => this.#peek(past), send: (send) => this.#act({ send }) });
    const bar = h("div", { class: "bar", role: "region", "aria-label": "Your decision" }, this.#recent, this.#reason, this.#controls);
    this.#main = h("main", {}, this.#designer?.banners, this.#board, bar, this.#spoken);
    fill(root, h("div", "frame", this.#frame.header, this.#main, this.#frame.aside));
    // The second click of a double click must not answer the next decision.
    this.#main.addEventListener(
      "click",
      (event) => {
        if (event.detail <= 1) this.#clicked = this.#state.stamp;
        else if (this.#clicked !== this.#state.stamp) event.stopPropagation();
      },
      true,
    );
    let width = innerWidth;
    addEventListener("resize", () => {
      // A phone changes its height whenever it shows its keyboard.
      if (innerWidth === width) return;
      width = innerWidth;
      this.#board.style.removeProperty("--scale");
      this.#draw();
    });
    addEventListener("keydown", (event) => this.#press(event));
  }

  /** @param {TableState} state @param {Line[]} lines */
  show(state, lines) {
    const [earlier, earlierLines] = [this.#state, this.#lines];
    [this.#state, this.#lines] = [state, lines];
    if (state.edition !== earlier.edition) {
      this.#faces.forget();
      refreshGallery();
    }
    const { view } = state;
    const isSame = state.stamp === earlier.stamp && isAbout(this.#choosing, view);
    if (!isSame) this.#turnTo(state);
    learnArt(state.art ?? {});
    this.#designer?.show(state);
    const before = spots(this.#board);
    const hasMoved = before.length > 0 && !this.#past && JSON.stringify(view) !== JSON.stringify(earlier.view);
    if (hasMoved) this.#fresh.clear();
    if (view?.turn !== earlier.view?.turn) this.#board.style.removeProperty("--scale");
    this.#draw();
    if (!isSame) showWhatIsLit(this.#board);
    if (hasMoved && state.viewer === earlier.viewer) {
      this.#fresh = animate(this.#board, before);
      this.#markFresh();
      const news = lines.slice(Math.max(earlierLines.length, lines.length - 12)).map(({ text }) => text);
      this.#spoken.textContent = [...news, this.#controls.querySelector(".question")?.textContent].join(". ");
    }
  }

  /** Takes up another decision, or none. @param {TableState} state */
  #turnTo({ view, moves = [] }) {
    document.querySelector("dialog.options")?.remove();
    this.#reason.textContent = "";
    if (view?.decision) {
      this.#choosing = isAbout(this.#interrupted, view) ? this.#interrupted : new Choosing(view.decision, moves, view);
      this.#interrupted = null;
    } else {
      if (this.#choosing && this.#main.ariaBusy !== "true") this.#interrupted = this.#choosing;
      this.#choosing = null;
    }
  }

  /** @param {Past | null} past */
  #peek(past) {
    this.#past = past;
    learnArt(past?.art ?? {});
    this.#draw();
  }

  #draw() {
    const [state, past] = [this.#state, this.#past];
    const view = past?.view ?? state.view;
    this.#frame.show(state, view);
    if (!view) {
      fill(this.#board, h("p", "lone", "The game waits for the host to mend its scripts."));
      return;
    }
    const handlers = { click: this.#click.bind(this), act: this.#act.bind(this) };
    const scene = new Scene(view, state.seats, past ? null : this.#choosing, this.#faces, handlers);
    const lines = past ? this.#lines.slice(0, past.lines) : this.#lines;
    const isFocusLost = keepingFocus(this.#main, () => {
      fill(this.#board, boardParts(scene));
      const rematch = () => this.#link.ask("play", "rematch");
      fill(this.#controls, past ? [] : state.ending ? resultParts(scene, state, rematch) : barParts(scene));
    });
    this.#main.dataset.stamp = String(scene.choosing ? state.stamp : "");
    this.#main.classList.toggle("choosing", Boolean(scene.choosing));
    fill(this.#recent, recentParts(lines, scene));
    this.#log.show(lines, scene);
    if (!this.#controls.querySelector(".tray, .result")) fit(this.#board);
    this.#markFresh();
    const next = isFocusLost && this.#main.querySelector(".target, .lit, .bar .move:enabled, .bar .main");
    if (next instanceof HTMLElement) next.focus({ preventScroll: true });
  }

  #markFresh() {
    for (const card of this.#board.querySelectorAll(".card[data-id]")) {
      card.classList.toggle("fresh", this.#fresh.size <= 8 && this.#fresh.has(card.getAttribute("data-id") ?? ""));
    }
  }

  /** @param {string} id @param {Card} [card] */
  #click(id, card) {
    const upshot = this.#past || id === "game" ? null : this.#choosing?.click(id);
    if (upshot && upshot.why?.length !== 0) return this.#act(upshot);
    const { view } = this.#state;
    const side = id === "game" ? view?.game : view?.players.find(({ player }) => player === id);
    if (card) showDetails(card);
    else if (side && !this.#past) this.#designer?.explain(id, side);
  }

  /** @param {import("./choosing.js").Upshot} upshot */
  async #act({ send, why }) {
    const { stamp } = this.#state;
    this.#reason.textContent = "";
    if (send === undefined) this.#draw();
    if (send === undefined && !why) showWhatIsLit(this.#board);
    if (why) {
      const reasons = await Promise.all(why.slice(0, 4).map((command) => this.#link.ask("play", "why_not", { command })));
      if (stamp === this.#state.stamp) this.#reason.textContent = [...new Set(reasons)].flatMap((it) => (it ? capital(it) : [])).join("\n");
    }
    if (send === undefined || this.#main.ariaBusy === "true") return;
    this.#main.ariaBusy = "true";
    try {
      await this.#link.ask("play", "answer", { stamp, command: send });
    } catch (error) {
      this.#reason.textContent = error instanceof Stale ? "The game had moved on, so that was not played." : capital(wordsOf(error));
      // A set that was refused is easier to mend than to pick again.
      if (!this.#choosing?.open) this.#choosing?.reset();
      this.#draw();
    } finally {
      this.#main.ariaBusy = "false";
    }
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const isElsewhere = event.target instanceof Element && event.target.closest("input, textarea, select, dialog, aside");
    if (event.key === "Escape" && !document.querySelector("dialog")) this.#frame.closeDrawer();
    if (isElsewhere || event.ctrlKey || event.metaKey || event.altKey) return;
    const choosing = this.#past ? null : this.#choosing;
    if (event.repeat && (event.key === "Enter" || event.key === " ")) event.preventDefault();
    else if (event.key === "Escape" && choosing) this.#act(choosing.cancel());
    else if (event.key === "m" && choosing) listOptions(choosing.decision, (send) => this.#act({ send }));
    else if (moveFocus(this.#main, event.key)) event.preventDefault();
  }
}
