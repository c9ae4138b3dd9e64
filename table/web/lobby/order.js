// The form for a new game: seats, decks and settings.

import { occupants } from "../design/people.js";
import { capital, field, fill, h, select, spaced } from "../dom.js";
import { wordsOf } from "../overlays.js";
import { seatColour } from "../play/scene.js";

const MOST_FILE_BYTES = 8 << 20;

/** Unlike `File.text`, it heeds a byte order mark. @param {File} file @returns {Promise<string>} */
function read(file) {
  if (file.size > MOST_FILE_BYTES) return Promise.reject(new Error(`${file.name} is larger than 8 MB.`));
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(new Error(`${file.name} cannot be read.`));
    reader.readAsText(file);
  });
}

/** @param {string} seat @param {string[]} decks @param {string | undefined} usual */
function deckPicker(seat, decks, usual) {
  const text = h("textarea", { rows: 4, hidden: true, placeholder: "A list, one card a line, or a deck code", "aria-label": `${seat}'s deck list or code` });
  const file = h("input", { type: "file", hidden: true, "aria-label": `${seat}'s deck file` });
  const onchange = () => ([text.hidden, file.hidden] = [choice.value !== "text", choice.value !== "file"]);
  /** @type {[string, string][]} */
  const options = [...decks.map((deck) => /** @type {[string, string]} */ ([`named ${deck}`, deck])), ["random", "a random deck"], ["text", "a list or a code…"], ["file", "a file…"]];
  const choice = select(options, usual ? `named ${usual}` : "random", { onchange, "aria-label": `${seat}'s deck` });
  /** @returns {Promise<DeckOrder>} */
  const order = async () => {
    if (choice.value === "text") return { text: { name: `${seat}'s deck`, text: text.value } };
    if (choice.value !== "file") return choice.value === "random" ? "random" : { named: choice.value.slice("named ".length) };
    const chosen = file.files?.[0];
    if (!chosen) throw new Error(`Choose a file for ${seat}'s deck.`);
    return { text: { name: chosen.name, text: await read(chosen) } };
  };
  return { parts: [choice, text, file], order };
}

/** @param {Description} about @param {number} index */
function seatRow(about, index) {
  const seat = `p${index + 1}`;
  const who = select(occupants(about.bots), index === 0 ? "" : about.usual_bot, { "aria-label": `Who plays ${seat}` });
  const deck = about.decks && deckPicker(seat, about.decks, about.usual_decks[index % about.usual_decks.length]);
  return {
    element: h("div", "seat-order", h("b", { class: "player", ...seatColour(seat) }, seat), who, deck?.parts),
    order: async () => ({ bot: who.value || null, deck: await deck?.order() }),
  };
}

/** @param {Setting} setting */
function settingField({ name, default: usual, values }) {
  const words = typeof usual === "boolean" ? ["true", "false"] : values;
  const initial = String(usual ?? "");
  const label = (/** @type {string} */ word) => (typeof usual === "boolean" ? (word === "true" ? "yes" : "no") : word);
  const input =
    words.length > 0
      ? select(words.map((word) => [word, label(word)]), initial)
      : h("input", { type: typeof usual === "number" ? "number" : "text", value: initial });
  return { element: field(capital(spaced(name)), input), order: () => (input.value === initial ? [] : [[name, input.value]]) };
}

/** @param {string} pack @param {Description} about @param {HTMLElement} gallery @param {(order: object) => Promise<void>} open */
export function orderForm(pack, about, gallery, open) {
  const [fewest, most] = about.players;
  const seats = Array.from({ length: most }, (_, index) => seatRow(about, index));
  const counts = seats.slice(fewest - 1).map((_, index) => String(fewest + index));
  const showSeats = () => seats.forEach(({ element }, index) => (element.hidden = index >= Number(count.value)));
  const count = select(counts.map((it) => [it, it]), String(fewest), { onchange: showSeats });
  const settings = about.settings.map(settingField);
  const seed = h("input", { inputmode: "numeric", placeholder: "any" });
  const save = h("input", { type: "file" });
  const problem = h("pre", { class: "problem", role: "alert" });
  const start = h("button", "main", "Start the game");
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    start.disabled = true;
    try {
      await open({
        seats: await Promise.all(seats.slice(0, Number(count.value)).map(({ order }) => order())),
        settings: settings.flatMap(({ order }) => order()),
        seed: seed.value || null,
        save: save.files?.[0] && (await read(save.files[0])),
      });
    } catch (error) {
      fill(problem, wordsOf(error));
    }
    start.disabled = false;
  };
  showSeats();
  return h(
    "form",
    { class: "column order", onsubmit, "aria-label": `A game of ${pack}` },
    h("div", "fields", most > fewest && field("Players", count), settings.map(({ element }) => element)),
    seats.map(({ element }) => element),
    h("p", "faint", "You take the first seat that a person plays. The table has a link for each of the others."),
    h("details", {}, h("summary", {}, "A seed, or a saved game"), h("div", "fields", field("Seed", seed), field("Go on with a save", save))),
    problem,
    h("div", "row", start, gallery),
  );
}
