// What is around the board: the header, and the side panel with its tabs.

import { button, field, fill, h } from "../dom.js";
import { dialog, toast, wordsOf } from "../overlays.js";
import { themeButton } from "../theme.js";

/**
 * A dialog that asks for one text, and stays open if the server will not have it.
 * @param {string} title
 * @param {string} label
 * @param {HTMLInputElement | HTMLTextAreaElement} input
 * @param {(text: string) => Promise<unknown>} send
 */
function askForText(title, label, input, send) {
  const problem = h("p", { class: "problem", role: "alert" });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    send(input.value).then(
      () => box.close(),
      (error) => fill(problem, wordsOf(error)),
    );
  };
  input.autofocus = true;
  const box = dialog(title, h("form", { class: "column", onsubmit }, field(label, input), problem, h("button", "main", "Send")));
}

export class Frame {
  title = h("h1");
  #moment = h("span", "faint moment");
  #name;
  #tabs = h("div", { class: "tabs", role: "tablist" });
  #panels = h("div", "panels");
  aside = h("aside", { id: "aside" }, this.#tabs, this.#panels);
  /** Where the host's own controls go. */
  extras = h("span", "extras");
  #ownName = "";
  #toggle = button("Log", () => this.#open(!this.aside.classList.contains("open")), { class: "toggle", "aria-controls": "aside", "aria-expanded": "false" });
  /** @type {Map<string, () => void>} */
  #choosers = new Map();

  /** @param {import("../link.js").Link} link */
  constructor(link) {
    const name = () => askForText("Your name", "What the others see", h("input", { maxlength: 40, value: this.#ownName }), (name) => link.ask("play", "name", { name }));
    const note = () =>
      askForText("A note for the host", "What did you notice? The host gets it with the game up to this moment.", h("textarea", { rows: 5, maxlength: 2000, required: true }), (text) =>
        link.ask("play", "note", { text }).then(() => toast("The host has your note.")),
      );
    this.#name = button("Name", name, { class: "quiet" });
    this.header = h("header", "top", this.title, this.#moment, this.extras, this.#name, button("Note", note, { class: "quiet" }), themeButton(), this.#toggle);
  }

  /** On a narrow screen the panel is a drawer. @param {boolean} isOpen */
  #open(isOpen) {
    this.aside.classList.toggle("open", isOpen);
    this.#toggle.setAttribute("aria-expanded", String(isOpen));
    if (isOpen) this.#tabs.querySelector("[aria-selected=true]")?.dispatchEvent(new Event("click"));
  }

  closeDrawer() {
    this.#open(false);
  }

  /** @param {string} name @param {HTMLElement} content @param {() => void} [onShow] */
  addTab(name, content, onShow) {
    const panel = h("div", { class: "panel", role: "tabpanel", "aria-label": name }, content);
    const choose = () => {
      for (const other of this.#tabs.children) other.setAttribute("aria-selected", String(other === tab));
      for (const other of this.#panels.children) other.toggleAttribute("hidden", other !== panel);
      onShow?.();
    };
    const tab = button(name, choose, { role: "tab", "aria-selected": "false" });
    this.#tabs.append(tab);
    this.#panels.append(panel);
    this.#choosers.set(name, choose);
    if (this.#choosers.size === 1) choose();
    else [panel.hidden, this.#toggle.textContent] = [true, "More"];
    return tab;
  }

  /** @param {string} name */
  showTab(name) {
    this.#choosers.get(name)?.();
    this.#open(true);
  }

  /** @param {TableState} state @param {View | null} view */
  show(state, view) {
    const own = state.seats?.[view?.players.findIndex(({ player }) => player === view.viewer) ?? -1];
    [this.#name.hidden, this.#ownName] = [!own, own?.name ?? ""];
    const moment = view?.round?.[1] ? view.round.join(" ") : view?.turn ? `turn ${view.turn}` : "";
    this.#moment.textContent = [moment, state.viewer === "spectator" && "watching"].filter(Boolean).join(" · ");
    fill(this.title, state.host ? h("a", { href: state.host.lobby, title: "Back to the lobby" }, "‹ ", state.pack) : state.pack);
    document.title = `${view?.decision ? "● " : ""}${state.pack} · Cardwright`;
  }
}
