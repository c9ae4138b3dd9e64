// The end of a game: the standings, and a rematch.

import { button, capital, classes, h } from "../dom.js";
import { indexOf, seatColour } from "./scene.js";

/** @param {import("./scene.js").Scene} scene @param {NonNullable<TableState["ending"]>} ending */
function headline(scene, { verdict }) {
  const { standings = [], viewer } = scene.view;
  const winners = standings.filter(({ won }) => won).map(({ player }) => player);
  if (verdict !== "won") return { drawn: "A draw", lost: "The game is lost", scored: "The game is over" }[verdict];
  if (viewer && winners.includes(viewer)) return "You win!";
  return `${winners.map((seat) => scene.nameOf(seat)).join(" and ")} ${winners.length === 1 ? "wins" : "win"}`;
}

/** @param {import("./scene.js").Scene} scene @param {TableState} state @param {() => unknown} rematch */
export function resultParts(scene, { ending, host, seats }, rematch) {
  const { standings = [], viewer } = scene.view;
  if (!ending) return [];
  const row = (/** @type {typeof standings[0]} */ { player, rank, score, won }) =>
    h(
      "tr",
      classes(won && "won"),
      h("td", {}, `${rank}.`),
      h("th", { scope: "row", class: "player", ...seatColour(player) }, scene.nameOf(player)),
      h("td", {}, score ?? (won ? "won" : "")),
      h("td", "faint", seats[indexOf(player)]?.rematch && "wants a rematch"),
    );
  const hasAsked = !host && viewer !== null && seats[indexOf(viewer)]?.rematch;
  const again = (host || viewer) && button(hasAsked ? "Waiting for the others…" : "Rematch", rematch, { class: "main", "data-id": "rematch", disabled: hasAsked });
  return [
    h(
      "div",
      "result",
      h("div", {}, h("h2", "question", headline(scene, ending)), ending.reason && h("p", "faint", capital(ending.reason))),
      h("table", { "aria-label": "Standings" }, h("tbody", {}, [...standings].sort((one, other) => one.rank - other.rank).map(row))),
      again,
    ),
  ];
}
