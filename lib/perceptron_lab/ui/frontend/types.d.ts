// The messages that Python sends. `player/message.py` builds the player's.

type Numbers = ArrayLike<number> & Iterable<number>;
type Point = [number, number];
type Figure = { data: any[]; layout: any };
type Gesture = { kind: string } & Record<string, unknown>;
type Send = (report: Gesture) => void;

/** What each view's module makes, once, for its element. */
interface View<Message> {
  show(message: Message): void | Promise<void>;
  close?(): void;
}

/** The neuron at several moments: weights then bias, and a bit a point. */
interface Frames {
  values: Numbers;
  wrong: Uint8Array;
  tied: Uint8Array;
}

interface Frame {
  values: number[];
  wrong: number[]; // indices of points
  tied: number[];
}

/** Input k at grid corner (i, j) is inputs[k].across[i] × inputs[k].up[j] − inputs[k].shift. */
interface Field {
  x: Numbers;
  y: Numbers;
  inputs: { across: Numbers; up: Numbers; shift: number }[];
}

interface NeuronFacts {
  inputs: string[];
  madeFrom: string[]; // for an extra input, such as x₁²
  columns: string[];
  standardised: boolean;
  activation: string;
  hasBias: boolean;
  threshold: number;
  level: number;
}

/** A sum of products of named numbers, or else a function of z. */
interface Equation {
  left?: string;
  terms?: [sign: number, factors: string[]][];
  call?: string;
  slope?: string; // names the function's slope, which tells how many digits of z matter
  result: string;
}

interface WorkedLine {
  label: string;
  formula: string;
  equations: Equation[];
  remarks?: [withoutUpdate: string, withUpdate: string];
  tie?: string; // the remark for a point on the boundary
}

/** The rule's arithmetic. `player/arithmetic.py` lists the names. */
interface Working {
  weights: string[];
  constants: Record<string, number>;
  sum: WorkedLine;
  rule: WorkedLine[];
  update: WorkedLine;
  noUpdate: string;
}

/** Consecutive visits. Frame 0 is the neuron before them; each update adds a frame. */
interface Stretch {
  first: number;
  slots: Numbers; // for each visit, its row's place in `visited`
  updated: Numbers;
  numbers: Record<string, Numbers>;
  frames: Frames;
  visited: { rows: Numbers; xy: Numbers; inputs: Numbers; positive: Numbers };
}

interface Scene {
  dataId: number;
  runId: string;
  plot: Figure;
  curves: Figure;
  toScale: boolean;
  field: Field;
  points: { xy: Numbers; inputs: Numbers | null; positive: Numbers; training: number; size: number };
  colours: [string, string];
  classes: [string, string];
  neuron: NeuronFacts;
  working: Working;
  rows: number;
  visits: number;
  overview: Frames & { steps: Numbers };
  stretch: Stretch;
  trueLine: [number, number, number] | null;
  kept: { name: string; values: Numbers } | null;
  evidence: { xy: Numbers; positive: Numbers; values?: Numbers; margin?: number; spot?: Numbers } | null;
  cue: { count: number; step: number };
  editing: { canUndo: boolean; tools: ("points" | "line")[] } | null;
}

/** One look at one point. */
interface Visit {
  row: number;
  xy: Point;
  positive: number;
  updated: boolean;
  before: number[];
  values: Record<string, number>; // by the names in the equations
}

/** The run after `step` visits. Outside the stretch there is no visit, and the frame is a nearby one. */
interface Moment {
  step: number;
  exact: boolean;
  frame: Frame;
  visit: Visit | null;
}

/** The texts on a neuron diagram. */
interface Wiring {
  inputs: { name: string; value: string; weight: string; strength: number }[];
  z: string;
  activation: string;
  output: string;
  threshold: string;
}

interface Window {
  Plotly: any;
  perceptronLab?: { views: string; plotly: Promise<unknown>; styled: Promise<unknown> };
}
