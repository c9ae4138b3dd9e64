// What the server sends. The types of the game are those of `cardwright_engine`, as JSON.

type Seat = string;

interface Badge {
  text: string;
  name: string;
  colour: string | null;
  main: boolean;
  change: "raised" | "lowered" | null;
}

interface Look {
  key: string;
  subtitle: string;
  text: string;
  note: string;
  colour: string;
  symbol: string;
  index: string;
  corner: Badge | null;
  badges: Badge[];
  home: string | null;
}

interface Property {
  name: string;
  value: number | boolean | string;
}

interface Effect {
  name: string;
  text: string;
  source: string | null;
  controller: Seat;
  duration: string | null;
}

interface Card {
  name: string;
  hidden: boolean;
  path: string | null;
  cell: [number, number] | null;
  controller: Seat | null;
  type: string | null;
  group: string | null;
  properties: Property[];
  keywords: string[];
  effects: Effect[];
  targets: string[];
  face_down: boolean;
  host: string | null;
  pile: number | null;
  clues: string[];
  could_be: string[];
  look?: Look;
}

interface Zone {
  name: string;
  layout: "row" | "single" | "pile" | "stack" | { grid: { columns: number; rows: number } };
  in_play: boolean;
  count_only: boolean;
  in_full: boolean;
  count: number;
  remembered: string[];
  cards: Card[];
}

interface Side {
  status: string[] | null;
  properties: Property[];
  keywords: string[];
  effects: Effect[];
  zones: Zone[];
}

interface Player extends Side {
  player: Seat;
  name: string;
  out: boolean;
  partners: Seat[];
  deals: boolean;
  sitting_out: boolean;
  has_chosen: boolean;
}

type CardArgument = { type: "card"; name: string; path: string | null };

type Argument =
  | CardArgument
  | { type: "nothing" | "later" }
  | { type: "player"; player: Seat }
  | { type: "number"; value: number }
  | { type: "word"; value: string }
  | { type: "cell"; x: number; y: number }
  | { type: "cards"; min: number; max: number; from: Argument[] }
  | { type: "range"; min: number; max: number };

interface Choice {
  label: string;
  command: string;
  takes_back: boolean;
  action: string | null;
  arguments: Argument[];
  choice: number | null;
  choice_label?: string;
  target: Argument | null;
}

interface Decision {
  player: Seat | null;
  topic: "move" | "target" | "choice" | "offer" | "commit" | "chance" | "cards" | "number";
  prompt: string;
  card: string | null;
  options: Choice[];
  bounds?: [number, number];
  picked?: Argument[];
}

interface View {
  viewer: Seat | null;
  turn: number;
  current: Seat;
  standings?: { player: Seat; rank: number; score: number | null; won: boolean }[];
  awaiting: Seat[];
  round?: [string, number];
  game: Side;
  players: Player[];
  decision: Decision | null;
}

interface Move {
  name: string;
  help: string;
  parameters: { word: string; kind: "card" | "cards" | "cell" | "option" | "number" | "slot"; zones: string[] }[];
}

interface Line {
  kind: string;
  text: string;
  depth: number;
  cards: string[];
}

/** For the key of a card, the name of its picture. */
type Art = Record<string, string>;

interface Occupant {
  name: string;
  bot: string | null;
  here: boolean;
  rematch: boolean;
}

interface HostState {
  lobby: string;
  links: string[];
  spectators: string;
  bots: string[];
  pace: number;
  moments: number;
  notes: { author: string; text: string; turn: number }[];
  problem: string | null;
  notice: { number: number; text: string };
}

/** Without a `view` the game could not be opened, and what follows `host` is missing. */
interface TableState {
  page: "table";
  pack: string;
  edition: number | null;
  viewer: string;
  view: View | null;
  host: HostState | null;
  seats: Occupant[];
  art: Art;
  ending: { verdict: "won" | "drawn" | "lost" | "scored"; reason: string | null } | null;
  moves?: Move[];
  stamp?: number;
}

interface LobbyState {
  page: "lobby";
  packs: { name: string; edition: number | null; problem: string | null }[];
  tables: {
    number: number;
    pack: string;
    key: string;
    listing: { seats: { name: string; bot: string | null }[]; over: boolean; notes: number };
  }[];
}

interface Setting {
  name: string;
  default: number | boolean | string | null;
  values: string[];
}

interface Description {
  players: [number, number];
  decks: string[] | null;
  usual_decks: string[];
  settings: Setting[];
  bots: string[];
  usual_bot: string;
  cards: number;
}

type DeckOrder = "random" | { named: string } | { text: { name: string; text: string } };

/** A name and a text. */
type Download = [string, string];

interface Printout {
  output: string;
  error?: string | null;
  commands?: string[];
}

interface Past {
  view: View;
  art: Art;
  lines: number;
}

/** What each request is answered with. */
interface Replies {
  answer: null;
  why_not: string | null;
  face: { card: Card; art: Art } | null;
  name: null;
  note: null;
  rematch: null;
  view_as: null;
  seat: null;
  pace: null;
  undo: null;
  redo: null;
  peek: Past;
  rewind: null;
  hint: Printout;
  prompt: Printout;
  gallery: { cards: Card[]; art: Art };
  scenario: Download[];
  save: Download[];
  note_files: Download[];
  describe: Description;
  open: { table: number; key: string };
  close: null;
}

type Incoming =
  | { type: "state"; state: TableState | LobbyState; keep: number; log: Line[] }
  | { type: "reply"; id: number; value?: unknown; error?: string; stale?: boolean }
  | { type: "beat" | "closed" };
