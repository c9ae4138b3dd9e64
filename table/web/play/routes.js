// A decision's options as routes: the things to click, in order, and the command that they come to.

/**
 * A `thing` is a card, a player or a cell. `place` is the step's index among the move's arguments.
 * @typedef {{ id: string, label: string, place?: number } & (
 *   | { kind: "thing", argument: Argument }
 *   | { kind: "action" }
 *   | { kind: "word", mayBeCard: boolean }
 *   | { kind: "set", min: number, max: number, from: Member[] }
 *   | { kind: "range", min: number, max: number }
 * )} Step
 * @typedef {{ id: string, argument: Argument, text: string }} Member
 * @typedef {{ option: Choice, move?: Move, steps: Step[] }} Route
 */

/** @param {string} name */
function quoted(name) {
  return /^[\p{L}\p{N}_/-]+$/u.test(name) ? name : JSON.stringify(name);
}

/** @param {number} x @param {number} y */
export function cellId(x, y) {
  return `cell ${x},${y}`;
}

/** As a command has it; null if it is left out. @param {Argument} argument */
function textOf(argument) {
  switch (argument.type) {
    case "card":
      return argument.path?.replaceAll(" ", "_") ?? quoted(argument.name);
    case "player":
      return argument.player;
    case "number":
      return String(argument.value);
    case "word":
      return quoted(argument.value);
    case "cell":
      return `${argument.x},${argument.y}`;
    default:
      return null;
  }
}

/** @param {Argument} argument @param {number} [number] Tells apart the cards that have no place. */
function idOf(argument, number = 0) {
  if (argument.type === "cell") return cellId(argument.x, argument.y);
  return argument.type === "card" ? (argument.path ?? `card ${number} ${argument.name}`) : (textOf(argument) ?? "");
}

/** @param {Argument[]} from @returns {Member[]} */
function members(from) {
  return from.map((argument, number) => ({ id: idOf(argument, number), argument, text: textOf(argument) ?? "" }));
}

/** The card at a path, with its zone. @param {View} view @param {string | null} path */
export function cardAt(view, path) {
  const zones = [...view.players, view.game].flatMap((side) => side.zones);
  return zones.flatMap((zone) => zone.cards.map((card) => ({ zone, card }))).find(({ card }) => path && card.path === path);
}

/** @param {Argument} argument @param {string} action @param {number} [place] @returns {Step[]} */
function stepsFor(argument, action, place) {
  switch (argument.type) {
    case "card":
    case "player":
    case "cell":
      return [{ kind: "thing", id: idOf(argument), label: argument.type === "card" ? argument.name : idOf(argument), argument, place }];
    case "number":
    case "word":
      return [{ kind: "word", id: `${action} ${place} ${argument.value}`, label: String(argument.value), mayBeCard: false, place }];
    case "cards":
      return [{ ...argument, kind: "set", id: `${action} set`, label: action, from: members(argument.from), place }];
    case "range":
      return [{ ...argument, kind: "range", id: `${action} range`, label: action, place }];
    default:
      return [];
  }
}

/** A move starts with its card, or else with its name. @param {Choice} option @param {Move[]} moves @returns {Route} */
function moveRoute(option, moves) {
  const action = option.action ?? option.label;
  const steps = option.arguments.flatMap((argument, place) => stepsFor(argument, action, place));
  if (option.choice !== null) {
    const label = option.choice_label ?? `option ${option.choice}`;
    steps.push({ kind: "word", id: `${action} choose ${option.choice}`, label, mayBeCard: true });
  }
  if (option.target) steps.push(...stepsFor(option.target, action));
  if (option.arguments[0]?.type !== "card") steps.unshift({ kind: "action", id: `action ${action}`, label: action });
  return { option, move: moves.find((move) => move.name === action), steps };
}

/** @param {Decision} decision @param {Move[]} moves @returns {Route[]} */
export function routesOf(decision, moves) {
  const options = decision.options.filter((option) => !option.takes_back);
  if (decision.topic === "move") return options.map((option) => moveRoute(option, moves));
  const [least, most] = decision.bounds ?? [0, 0];
  const whole = { ...options[0], command: "pick", arguments: [] };
  if (decision.topic === "cards" && decision.bounds && !decision.picked) {
    const from = members(options.flatMap((option) => option.arguments).filter((it) => it.type === "card" || it.type === "player"));
    return [{ option: whole, steps: [{ kind: "set", id: "set", label: "confirm", min: least, max: most, from }] }];
  }
  if (decision.topic === "number" && options.some(({ arguments: [it] }) => it?.type === "range" && it.min < it.max)) {
    return [{ option: whole, steps: [{ kind: "range", id: "range", label: "confirm", min: least, max: most }] }];
  }
  return options.map((option, number) => {
    const [argument] = option.arguments;
    const isThing = ["card", "player", "cell"].includes(argument?.type);
    const mayBeCard = decision.topic !== "number" && options.length <= 12;
    /** @type {Step} */
    const step = isThing
      ? { kind: "thing", id: idOf(argument, number), label: option.label, argument }
      : { kind: "word", id: `option ${number}`, label: option.label, mayBeCard };
    return { option, steps: [step] };
  });
}

/**
 * A route's command, with other texts for some of its arguments. It ends before any that is missing.
 * @param {Route} route
 * @param {Map<number, string>} given
 * @param {string | null} [target]
 */
export function commandOf({ option, move }, given, target) {
  if (given.size === 0 && target === undefined) return option.command;
  if (!move) return [option.command, ...given.values()].join(" ");
  const texts = option.arguments.map((argument, place) => given.get(place) ?? textOf(argument));
  const words = move.parameters.flatMap(({ word }, place) => {
    const isHeldOpen = !word && texts.slice(place).some((text, later) => text && !move.parameters[place + later].word);
    const text = texts[place] ?? (isHeldOpen ? "()" : null);
    return text ? [word, text] : [];
  });
  const aim = target ?? (option.target && textOf(option.target));
  const rest = [option.choice !== null && `choose ${option.choice}`, aim && `-> ${aim}`];
  return [quoted(move.name), ...words, ...rest].filter(Boolean).join(" ");
}

/** The start of a move with a card. @param {Move} move @param {string} [path] */
export function attempt(move, path) {
  return [quoted(move.name), path && move.parameters[0].word, path].filter(Boolean).join(" ");
}
