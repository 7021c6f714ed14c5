// The replies that the page reads, what it stores, and what its parts hand each other. Only tsc reads this file.

import type { Draft } from "./storage.js";

export interface State {
  ply: number;
  state: "setup" | "playing" | "over";
  turn?: number;
  winner?: number;
  reason?: string;
  clock?: number[];
}

interface TableSummary extends State {
  game: string;
  variant: string;
  name1?: string;
  name2?: string;
  assist: boolean;
  base?: number;
  increment?: number;
}

/** A table, as `status` describes it. */
export interface Table extends TableSummary {
  table: string;
  seat?: number;
  ready: number[];
  present: number[];
  opponent: string;
  level: string;
  rules: string;
  first: number;
  host?: number;
  offer?: number;
  claim?: number;
  rematch?: number[];
  paused?: boolean;
}

/** A table, as `tables details=yes` describes it. */
export interface ListedTable extends TableSummary {
  open: boolean;
  deserted: boolean;
  custom: string[];
}

/** The reply to `rules`. */
export interface Rulebook {
  text: string[];
  topics: string[];
  notable: string[];
  custom: string[];
  solo: boolean;
}

export interface View extends State {
  game: string;
  variant: string;
  seat?: number;
  columns: string[];
  rows: string[];
  history: string[];
  layout?: string;
}

export interface SeaBattleView extends View {
  size: string;
  names: string;
  fleet: string[];
  primary: string[];
  tracking: string[];
  /** False where a sink is answered as a hit. */
  sinks?: boolean;
  afloat?: number[];
  salvo?: number;
  lost?: string[];
  sunk?: string[];
  /** Not from the engine: the enemy's squares that an analysis has marked as sunk. */
  wrecks?: string[];
}

export interface StrategoView extends View {
  lakes: string[];
  ranks: Record<string, string>;
  army: Record<string, number>;
  pieces: Record<string, string>;
  moved: string[];
  shown: string[];
  captured: string[];
  zone?: string[];
  last?: Move;
}

/** A move with its answer. */
export interface Move {
  seat: number;
  move: string;
  result: string;
  ship?: string;
  attacker?: string;
  defender?: string;
}

/** One move of a review. */
export interface ReviewedMove {
  ply: number;
  played: string;
  preferred: string;
  cost: number;
  luck: number;
  /** The chance of winning before it. */
  win: number;
}

/** What a game is played by. */
export interface Terms {
  game: string;
  variant: string;
  rules: Record<string, string>;
}

/** The keys of `position`, and any others that a game's `Workbench` keeps with them. */
export type Position = Record<string, string>;

/** All that the link of an analysis holds. */
export interface Study extends Terms {
  /** Whose side the board is seen from. */
  seat: number;
  position: Position;
  /** The line that follows it, each move with its answer after colons. */
  moves: string[];
  /** How much of the line is on the board. */
  ply: number;
}

export interface SavedSeat {
  table: string;
  seat: number;
  token: string;
  title: string;
  against: string;
  /** Release 1.0 stored none of these. */
  started?: number;
  result?: string;
  awaitsRematch?: boolean;
}

export interface SavedSetup {
  name: string;
  game: string;
  title: string;
  /** It fits any table for which `Setups.forces` is the same. */
  forces: string;
  text: string;
}

export interface SavedGame {
  record: string[];
  names?: string[];
  /** The side from which it was played. */
  seat?: number;
  /** The text of the file that it came from, and when that was opened. */
  source?: string;
  at?: number;
}

/** The game that was chosen last, and the choices for each game. */
export interface Preferences {
  game: string;
  games: Record<string, { variant?: string; rules?: Record<string, string> } | undefined>;
}

export interface Stored {
  name: string;
  theme: string;
  numbering: string;
  onlyOpen: boolean;
  preferences: Preferences;
  settings: Record<string, string>;
  tickets: SavedSeat[];
  setups: SavedSetup[];
  opened: SavedGame;
  drafts: Record<string, Record<string, unknown>>;
}

export type Child = Node | string | false | undefined;

/** All that a board draws. */
export interface Scene<V = View, Chance = any> {
  view: V;
  /** The other seat's view, once it is no secret. */
  other?: V;
  /** What to call seats 1 and 2. */
  names: string[];
  mode: "arrange" | "move" | "view" | "edit";
  /** Missing where the engine cannot list them: then any move may be tried. */
  legal?: string[];
  /** Empty while they are being worked out. */
  odds?: Record<string, Chance>;
  /** The engine's choice. */
  hint?: string;
  /** A move that the view does not have yet: in a review the next, and elsewhere one that is on its way. */
  next?: Pick<Move, "seat" | "move">;
}

/** A tap on a position that is being edited, or a drag that ends there. */
export interface Gesture {
  square: string;
  from?: string;
  /** Whether it was on the seat's own grid, in a game with two. */
  isOwn?: boolean;
}

/** What a board asks of its screen. A refusal is shown there, and changes nothing. */
export interface Actions<V = any> {
  /** Shows `preview` at once, and sets the first of these layouts that is legal. It tells which. */
  arrange?(layouts: string[], preview: Partial<V>): Promise<number | undefined>;
  play?(move: string): unknown;
  /** Says why the piece on a square cannot move. */
  explain?(square: string): unknown;
  edit?(gesture: Gesture): void;
  /** Keeps a move that is half made. */
  draft?: Draft;
}

export interface Board<V = View> {
  element: HTMLElement;
  draw(scene: Scene<V>): void;
  focus(): void;
}

/** What the first screen needs of a game. */
export interface Profile {
  title: string;
  /** What to call seats 1 and 2 when they have no names. */
  sides: string[];
  /** The rule keys that the page offers, each in words. */
  rules: Record<string, { label: string; choices?: Record<string, string> }>;
  emblem(): SVGElement;
  renderer(): Promise<Renderer>;
  workbench(): Promise<Workbench>;
}

/** A setup as text, the same from either seat. */
export interface Setups<V = any> {
  forces(view: V): string;
  /** The text to store. */
  stored(view: V): string;
  /** A stored text as a person reads and pastes it. */
  shown(stored: string): string;
  /** The keys of `setup` for the lines of such a text. */
  keys(lines: string[], seat: number): Record<string, string>;
}

/** Draws one game, and describes its moves. */
export interface Renderer<V = any> {
  instructions: { arrange: string; move(view: V): string; paste: string };
  badge(seat: number): SVGElement;
  board(view: V, actions?: Actions<V>): Board<V>;
  setups: Setups<V>;
  /** Every move so far. */
  moves(view: V): Move[];
  describeMove(move: Move, view: V): Child[];
  /** The same for one side's moves in a row, in few words. */
  describeRun(moves: Move[], view: V): Child[];
}

/** The tools with which a position is changed. */
export interface Editor<V = any> {
  element: HTMLElement;
  /** What a tap does. */
  tool: string;
  instructions(): string;
  /** `choice` is the engine's move, once it has one. */
  show(position: Position, choice?: string): void;
  apply(gesture: Gesture, position: Position, view: V): Position;
}

/** What the analysis board needs of a game. */
export interface Workbench<V = any> {
  /** The keys of a `Position`. */
  keys: string[];
  /** In a game whose moves can be tried in a line. In any other, the position itself is marked. */
  line?: {
    request(move: string): string;
    /** A move of a view's `history`, as a `Study` has it. */
    written(move: Move): string;
    /** The ways in which a move can turn out, when the engine has to be told. */
    question(move: string, scene: Scene<V>): { text: string; answers: [move: string, ...label: Child[]][] };
  };
  /** The one seat whose knowledge a position is, unless it has both sides. */
  knower(study: Study): number | undefined;
  opening(study: Study): string[];
  /** The position to start from, given a deal as seat 1 knows it. */
  fresh(dealt: Position): Position;
  /** Draws a position on a view of the same game, whether or not it can be true. */
  sketch(view: V, position: Position): V;
  editor(view: V, change: (position: Position) => void, tool?: string): Editor<V>;
}
