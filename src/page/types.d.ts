// The replies that the page reads, and what its parts hand each other. Only tsc reads this file.

export interface State {
  ply: number;
  state: "setup" | "playing" | "over";
  turn?: number;
  winner?: number;
  reason?: string;
  clock?: number[];
}

/** A table, as `status` and `tables details=yes` describe it. */
export interface Table extends State {
  table: string;
  game: string;
  variant: string;
  seat?: number;
  name1?: string;
  name2?: string;
  ready: number[];
  present: number[];
  opponent: string;
  level: string;
  assist: boolean;
  open?: boolean;
}

export interface View extends State {
  game: string;
  variant: string;
  seat?: number;
  columns: string[];
  rows: string[];
  layout?: string;
}

export interface SeaBattleView extends View {
  fleet: string[];
  primary: string[];
  tracking: string[];
  history: string[];
  /** False where a sink is answered as a hit. */
  sinks?: boolean;
  afloat?: number[];
  salvo?: number;
  lost?: string[];
  sunk?: string[];
}

export interface StrategoView extends View {
  lakes: string[];
  ranks: Record<string, string>;
  pieces: Record<string, string>;
  moved: string[];
  shown: string[];
  captured: string[];
  zone?: string[];
  last?: Move;
}

/** The reply to `move`, or its event. */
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
}

/** All that a board draws. */
export interface Scene<V = View, Chance = any> {
  view: V;
  /** The other seat's view, once it is no secret. */
  other?: V;
  /** What to call seats 1 and 2. */
  names: string[];
  mode: "arrange" | "move" | "view";
  legal: string[];
  odds?: Record<string, Chance>;
  /** The engine's choice. */
  hint?: string;
  /** In a review, the move that was played next. */
  played?: Move;
  /** The latest move that showed two ranks. */
  strike?: Move;
}

/** What a board asks of the engine. An error is shown, and changes nothing. */
export interface Actions {
  arrange(layout: string): Promise<void>;
  play(move: string): Promise<void>;
  /** Says why the piece on a square cannot move. */
  explain(square: string): Promise<void>;
}

export interface Board<V = View> {
  element: HTMLElement;
  draw(scene: Scene<V>): void;
  focus(): void;
}

/** Draws one game, and describes its moves. */
export interface Renderer<V = any> {
  title: string;
  /** What to call seats 1 and 2 when they have no names. */
  sides: string[];
  instructions: { arrange: string; move: string; paste: string };
  emblem(): SVGElement;
  badge(seat: number): SVGElement;
  board(view: V, actions?: Actions): Board<V>;
  /** The keys of `setup` for the lines of a layout that was pasted. */
  pasted(lines: string[], seat: number): Record<string, string>;
  /** The latest moves that a view has, oldest first. */
  recent(view: V): Move[];
  describeMove(move: Move, view: V): (Node | string)[];
}

/** A file that was opened, as the base64 of each part. */
export interface GameFile {
  name: string;
  parts: string[];
}
