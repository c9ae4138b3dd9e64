// The host's tools at a table.

import { openGallery } from "../cards/gallery.js";
import { addToDetails } from "../cards/zoom.js";
import { button, capital, field, fill, h, select, spaced } from "../dom.js";
import { dialog, download, toast, wordsOf } from "../overlays.js";
import { People } from "./people.js";
import { Prompt } from "./prompt.js";
import { Timeline } from "./timeline.js";

export class Designer {
  #problem = h("pre", { class: "problem", role: "alert" });
  #notice = h("div", "notice");
  #viewers = h("div");
  #notes = h("div", "column notes");
  #notesTab;
  #link;
  #timeline;
  #people;
  #frame;
  /** @type {TableState | null} */
  #state = null;

  /**
   * @param {import("../link.js").Link} link
   * @param {import("../play/frame.js").Frame} frame
   * @param {{ peek: (past: Past | null) => void, send: (command: string) => void }} table
   */
  constructor(link, frame, table) {
    this.#link = link;
    this.#frame = frame;
    this.#timeline = new Timeline(link, table.peek);
    this.#people = new People(link);
    this.banners = h("div", "banners", this.#problem, this.#notice, this.#timeline.banner);
    const gallery = () => openGallery(this.#state?.pack ?? "", () => link.ask("design", "gallery"));
    const downloads = [button("Scenario ↓", () => link.ask("design", "scenario").then(download)), button("Save ↓", () => link.ask("design", "save").then(download))];
    const tools = h("div", "row", button("Cards", gallery), downloads);
    frame.addTab("Design", h("div", "column design", this.#viewers, this.#timeline.element, tools, new Prompt(link).element));
    frame.addTab("Friends", this.#people.element);
    this.#notesTab = frame.addTab("Notes", this.#notes);
    const quick = { class: "quiet" };
    fill(frame.extras, button("Undo", () => link.ask("design", "undo"), quick), button("Hint", () => this.#hint(table.send), quick));
    addToDetails((card) => card.path && this.#questions(card.path, ["", ...card.properties.map(({ name }) => name), ...card.keywords]));
    link.onConnect = () => this.#restoreViewer();
    this.#restoreViewer();
  }

  #restoreViewer() {
    const viewer = sessionStorage.getItem(location.pathname);
    if (viewer) this.#link.ask("design", "view_as", { viewer }).catch(() => sessionStorage.removeItem(location.pathname));
  }

  /** @param {(command: string) => void} send */
  async #hint(send) {
    const content = h("div", "list", h("p", "faint", "The bot is thinking…"));
    const [box, stamp] = [dialog("A hint", content), this.#state?.stamp];
    const choice = (/** @type {string} */ command, /** @type {number} */ place) => {
      const play = () => {
        box.close();
        if (stamp === this.#state?.stamp) send(command);
      };
      return button(command, play, { class: place === 0 && "main" });
    };
    await this.#link.ask("design", "hint").then(
      ({ commands = [] }) => fill(content, h("p", "faint", "The bot's best few moves, the best first. A click makes one."), commands.map(choice)),
      (error) => fill(content, h("p", "problem", capital(wordsOf(error)))),
    );
  }

  /** A button for `why` about each name; the empty one asks how the thing came there. @param {string} path @param {string[]} names */
  #questions(path, names) {
    const answer = h("pre", { class: "printout", "aria-live": "polite" });
    const ask = async (/** @type {string} */ name) => {
      const { output, error } = await this.#link.ask("design", "prompt", { line: `:why ${path}${name && "."}${name.replaceAll(" ", "_")}` });
      answer.textContent = output + (error ?? "");
    };
    const buttons = names.map((name) => button(spaced(name) || "here", () => ask(name)));
    return h("div", "column why", h("div", "row", h("b", {}, "Why"), buttons), answer);
  }

  /** @param {string} path A seat, or `game`. @param {Side} side */
  explain(path, { properties, keywords }) {
    const facts = h("p", {}, properties.map(({ name, value }) => `${spaced(name)} ${value}`).join(" · "));
    dialog(path, [facts, this.#questions(path, [...properties.map(({ name }) => name), ...keywords])]);
  }

  /** @param {TableState} state */
  show(state) {
    const [earlier, { host, view }] = [this.#state, state];
    this.#state = state;
    if (!host) return;
    this.#problem.textContent = host.problem && `${host.problem}\n\nThe game stays as it was until this is mended.`;
    if (earlier?.host && host.notice.number > earlier.host.notice.number) this.#tell(host.notice.text);
    if (earlier?.host && host.notes.length > earlier.host.notes.length) toast(`A note from ${host.notes.at(-1)?.author}`);
    this.#timeline.show(host.moments);
    this.#showNotes(host);
    if (!view) return;
    this.#people.show(state, host, view);
    if (!earlier && host.moments === 1 && state.seats.some(({ bot, here }) => !bot && !here)) this.#frame.showTab("Friends");
    if (earlier?.viewer === state.viewer && earlier.view?.players.length === view.players.length) return;
    /** @type {[string, string][]} */
    const viewers = [...view.players.map(({ player, name }) => /** @type {[string, string]} */ ([player, name])), ["spectator", "a spectator"], ["everything", "everything, and play for anyone"]];
    const onchange = () => {
      sessionStorage.setItem(location.pathname, choice.value);
      this.#restoreViewer();
    };
    const choice = select(viewers, state.viewer, { onchange });
    const hadFocus = this.#viewers.contains(document.activeElement);
    fill(this.#viewers, field("View as", choice));
    if (hadFocus) choice.focus();
  }

  /** One line passes by; more stays until it is dismissed. @param {string} text */
  #tell(text) {
    const dismiss = button("✕", () => fill(this.#notice), { class: "quiet", "aria-label": "Dismiss" });
    if (text.includes("\n") || text.length > 80) fill(this.#notice, h("pre", { role: "alert" }, text), dismiss);
    else toast(capital(text));
  }

  /** @param {HostState} host */
  #showNotes({ notes }) {
    const label = notes.length > 0 ? `Notes (${notes.length})` : "Notes";
    if (label === this.#notesTab.textContent && this.#notes.hasChildNodes()) return;
    this.#notesTab.textContent = label;
    const item = (/** @type {HostState["notes"][0]} */ { author, text, turn }, /** @type {number} */ note) =>
      h(
        "article",
        {},
        h("div", "row", h("b", {}, author), h("span", "faint", `turn ${turn}`), button("Scenario ↓", () => this.#link.ask("design", "note_files", { note }).then(download))),
        h("p", {}, text),
      );
    const none = h("p", "faint", "What your playtesters note appears here, each with the scenario that leads to its moment.");
    fill(this.#notes, notes.length > 0 ? notes.map(item).reverse() : none);
  }
}
