// Connects, and shows the lobby or a table, whichever the link leads to.

import { watchCards } from "./cards/zoom.js";
import { Link, Refusal, Stale } from "./link.js";
import { Lobby } from "./lobby/lobby.js";
import { toast } from "./overlays.js";
import { Table } from "./play/table.js";

const WORDS = { up: "", down: "The connection is lost. Trying again…", closed: "This table has been closed." };

const link = new Link();
const root = /** @type {HTMLElement} */ (document.getElementById("page"));
const line = /** @type {HTMLElement} */ (document.getElementById("line"));
/** @type {Lobby | undefined} */
let lobby;
/** @type {Table | undefined} */
let table;

link.onStatus = (status) => {
  line.textContent = WORDS[status];
  root.inert = status === "closed";
};
link.onState = (state, log) => {
  if (state.page === "lobby") (lobby ??= new Lobby(root, link)).show(state);
  else (table ??= new Table(root, link, state)).show(state, log);
};
// A request that fails says why, unless whoever made it has a better place for that.
addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Refusal) event.preventDefault();
  if (!(event.reason instanceof Stale)) toast(event.reason);
});
watchCards();
link.connect();
