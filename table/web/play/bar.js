// The bar under the table: the question, and a control for whatever cannot be clicked on the table itself.

import { cardElement, unknownCard } from "../cards/card.js";
import { button, capital, classes, counted, h } from "../dom.js";
import { dialog } from "../overlays.js";
import { withPip } from "./log.js";
import { attempt, cardAt } from "./routes.js";

/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {import("./choosing.js").Choosing} Choosing */
/** @typedef {import("./routes.js").Route} Route */

const MOST_NUMBER_BUTTONS = 15;

/** @param {Choosing} choosing @param {Scene} scene */
function question(choosing, scene) {
  const { decision, open } = choosing;
  const who = scene.view.viewer ? "" : `${scene.nameOf(decision.player ?? "p1")}: `;
  if (decision.topic !== "move") return who + (decision.card ? `${decision.card}: ${decision.prompt}` : capital(decision.prompt));
  const [route] = choosing.candidates;
  const taken = route?.steps.slice(0, choosing.chosen.length).map(({ label }) => withPip(label)) ?? [];
  if (open) return who + capital(open.route.move?.help || open.step.label);
  if (taken.length === 0) return who + (who ? "to move" : "Your move");
  const next = choosing.next.map(({ step }) => (step.kind === "thing" ? (step.argument.type === "cell" ? "a cell" : "a target") : "one"));
  return who + capital(taken.join(" ")) + (next.length > 0 ? `: choose ${[...new Set(next)].join(" or ")}` : "");
}

/** @param {Choosing} choosing @param {Scene} scene @param {Route} route @param {{ min: number, max: number, label: string }} range */
function numberControl(choosing, scene, route, { min, max, label }) {
  const give = (/** @type {string} */ text) => scene.act(choosing.finish(route, text));
  if (max - min < MOST_NUMBER_BUTTONS) {
    const numbers = Array.from({ length: max - min + 1 }, (_, index) => String(min + index));
    return numbers.map((number) => button(number, () => give(number), { class: "move", "data-id": `number ${number}` }));
  }
  const range = { min, max, value: choosing.typed || min, "aria-label": `A number from ${min} to ${max}` };
  const typed = h("input", { type: "number", required: true, "data-id": "number", ...range, oninput: () => (choosing.typed = slider.value = typed.value) });
  const slider = h("input", { type: "range", ...range, oninput: () => (choosing.typed = typed.value = slider.value) });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    give(typed.value);
  };
  return [h("form", { class: "row", onsubmit }, slider, typed, h("button", "move main", capital(label)))];
}

/** @param {Choosing} choosing @param {Scene} scene @param {{ min: number, max: number, label: string }} set */
function setControl(choosing, scene, { min, max, label }) {
  const count = choosing.members.length;
  const wanted = min === max ? counted(max, "card") : min === 0 ? `up to ${counted(max, "card")}` : `${min} to ${max} cards`;
  const attributes = { class: "move main", "data-id": "confirm", disabled: count < min || count > max };
  return [h("span", "faint", `${count} of ${wanted}`), button(count === 0 && min === 0 ? "None" : capital(label), () => scene.act(choosing.finishSet()), attributes)];
}

/** A card that is on offer and has no place on the table. @param {Scene} scene @param {string} id @param {Argument} argument */
function offered(scene, id, argument) {
  if (argument.type !== "card") return button(id, () => scene.click(id), { class: "move", "data-id": id });
  // While a move is being looked for, it would hide the table.
  if (scene.choosing?.decision.topic === "move" && scene.choosing.chosen.length === 0) {
    return button(argument.name, () => scene.click(id), { class: "move", "data-id": id });
  }
  const card = cardAt(scene.view, argument.path)?.card ?? scene.faces.get(argument.name);
  return scene.thing(cardElement(card ?? { ...unknownCard(argument.name), clues: [argument.name] }), id);
}

/** @param {Choosing} choosing @param {Scene} scene */
function controls(choosing, scene) {
  const { open, complete, decision } = choosing;
  /** @type {HTMLElement[]} */
  const tray = [];
  const buttons = [];
  if (open?.step.kind === "set") {
    tray.push(...open.step.from.filter(({ id }) => !scene.drawn.has(id)).map(({ id, argument }) => offered(scene, id, argument)));
    buttons.push(...setControl(choosing, scene, open.step));
  } else if (open?.step.kind === "range") {
    buttons.push(...numberControl(choosing, scene, open.route, open.step));
  } else {
    const hasSeveralMoves = choosing.chosen.length > 0 && new Set(choosing.candidates.map(({ option }) => option.action)).size > 1;
    for (const route of complete) {
      const attributes = { class: "move main", title: route.move?.help, "data-id": `make ${route.option.command}` };
      buttons.push(button(capital(route.option.action ?? route.option.label), () => scene.act(choosing.finish(route)), attributes));
    }
    for (const { route, step } of choosing.next) {
      const face = step.kind === "word" && step.mayBeCard && scene.faces.get(step.label);
      if (step.kind === "thing") {
        if (!scene.drawn.has(step.id)) tray.push(offered(scene, step.id, step.argument));
      } else if (face) {
        tray.push(scene.thing(cardElement(face), step.id));
      } else {
        const label = hasSeveralMoves && step.kind === "word" ? `${route.option.action} ${step.label}` : step.label;
        const narrow = () => (step.kind === "set" || step.kind === "range" ? choosing.narrow(route) : choosing.click(step.id));
        buttons.push(button(capital(label), () => scene.act(narrow()), { class: "move", title: step.kind === "action" && route.move?.help, "data-id": step.id }));
      }
    }
  }
  const isBarred = (/** @type {Move} */ { name, parameters }) => parameters[0]?.kind !== "card" && !decision.options.some(({ action }) => action === name);
  for (const move of choosing.hasBegun ? [] : choosing.moves.filter(isBarred)) {
    buttons.push(button(capital(move.name), () => scene.act({ why: [attempt(move)] }), { class: "barred", "aria-disabled": "true", "data-id": `why ${move.name}` }));
  }
  for (const { command } of decision.options.filter((option) => option.takes_back)) {
    buttons.push(button("Take back", () => scene.act({ send: command }), { "data-id": "take back" }));
  }
  if (choosing.hasBegun) buttons.push(button("Cancel", () => scene.act(choosing.cancel()), { "data-id": "cancel" }));
  const isCard = (/** @type {HTMLElement} */ element) => element.classList.contains("card");
  return { tray: tray.filter(isCard), buttons: [...tray.filter((it) => !isCard(it)), ...buttons] };
}

/** Every option as the engine words it. @param {Decision} decision @param {(command: string) => void} send */
export function listOptions(decision, send) {
  const item = (/** @type {Choice} */ { command, label }) =>
    button(label, () => {
      box.close();
      send(command);
    });
  const box = dialog(decision.topic === "move" ? "All moves" : capital(decision.prompt), h("div", "list", decision.options.map(item)), "options");
}

/** @param {Scene} scene */
function waiting(scene) {
  const { awaiting, players, viewer } = scene.view;
  const names = awaiting.map((seat) => scene.nameOf(seat)).join(", ");
  const done = players.some(({ player, has_chosen }) => player === viewer && has_chosen) ? "You have chosen. " : "";
  return awaiting.length === 0 ? "The host has paused the game, until “continue” at the prompt." : `${done}Waiting for ${names}…`;
}

/** Draw the board first: what is not on it goes into the bar. @param {Scene} scene */
export function barParts(scene) {
  const { choosing } = scene;
  if (!choosing) return [h("div", "asking", h("p", "question faint", waiting(scene)))];
  const { tray, buttons } = controls(choosing, scene);
  const all = button("☰", () => listOptions(choosing.decision, (send) => scene.act({ send })), { class: "quiet", "aria-label": "List all options", title: "All options (M)", "data-id": "list" });
  return [
    tray.length > 0 && h("div", classes("tray", tray.length > 8 && "many"), tray),
    h("div", "asking", h("p", "question", question(choosing, scene)), h("div", "controls", buttons), all),
  ];
}
