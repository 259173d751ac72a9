// The messages that Python sends. `player/message.py` builds the player's.

type Numbers = ArrayLike<number> & Iterable<number>;
type Point = [number, number];
type Figure = { data: any[]; layout: any };
type Gesture = { kind: string } & Record<string, unknown>;
/** Returns the report's number. Later reports have higher ones. */
type Send = (report: Gesture) => number;
type Box = [across: Point, up: Point];
type Option = [value: string, words: string];
type Glossary = [term: string, pattern: string, meaning: string][];
type Printed = ReturnType<typeof import("./digits.js").printable>;

/** What each view's module makes, once, for its element. */
interface View<Message> {
  show(message: Message): void | Promise<void>;
  close?(): void;
}

/** The neurons at several moments: weights then bias, and a bit a point. */
interface Frames {
  values: Numbers;
  wrong: Uint8Array;
  tied: Uint8Array;
  across?: Numbers; // from the side: each point's distance from the boundary, in units
  unit?: number;
}

interface Frame {
  values: number[][]; // for each neuron
  wrong: number[]; // indices of points
  tied: number[];
  across?: number[];
}

/** Plotly's axes, and the part of the plane that must be in view. */
interface Frame2D {
  layout: any;
  box: Box;
  aspect: number | null; // the units up that are as long as one unit across
}

/** Input k at grid corner (i, j) is inputs[k].across[i] × inputs[k].up[j] − inputs[k].shift. */
interface Field {
  x: Numbers;
  y: Numbers;
  inputs: { across: Numbers; up: Numbers; shift: number }[];
}

interface NeuronFacts {
  inputs: string[]; // the symbols of those that are listed
  names: string[];
  unlisted: number;
  columns: number; // any further inputs are made from these
  answers: [quiet: string, firing: string][]; // for each neuron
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

/** Consecutive visits. Frame 0 is from before them; each that updates a neuron adds a frame.
 * `updated`, `cases` and `numbers` have an entry for each visit and neuron. */
interface Stretch {
  first: number;
  slots: Numbers; // for each visit, its row's place in `visited`
  updated: Numbers;
  cases: Numbers; // which of the sentences fits
  across: Numbers | null;
  numbers: Record<string, Numbers>;
  frames: Frames;
  visited: { rows: Numbers; xy: Numbers; inputs: Numbers; classes: Numbers };
}

interface Scene {
  dataId: number;
  runId: string;
  axes: Frame2D;
  room: Omit<Frame2D, "layout"> | null; // for drawing in
  arrows: { start: Numbers; unit: Numbers; atOrigin: boolean } | null;
  curves: Figure;
  field: Field | null; // none with more than two columns
  points: { xy: Numbers; inputs: Numbers | null; classes: Numbers; training: number; size: number };
  classes: { name: string; colour: string; shape: string }[];
  sentences: string[]; // the last is for a neuron that has finished
  glossary: Glossary;
  neuron: NeuronFacts;
  working: Working;
  rows: number;
  visits: number;
  overview: Frames & { steps: Numbers };
  stretch: Stretch;
  trueLine: [number, number, number] | null;
  kept: (Frames & { name: string }) | null;
  evidence: {
    xy: Numbers;
    classes: Numbers;
    across?: Numbers;
    values?: Numbers;
    margin?: number;
    spot?: Numbers;
  } | null;
  // A page may add the rest.
  verdict?: Verdict | null;
  holdsBack?: boolean;
  switches?: Control[];
  worked?: boolean; // whether the arithmetic starts open
  cue?: { count: number; step: number };
  editing?: { canUndo: boolean; tools: ("points" | "line")[]; out: boolean } | null;
  live?: Sliders;
}

interface Verdict {
  headline: string;
  detail: string;
  tone: string;
  button: string;
  summary: string;
  evidence: string;
}

/** A setting's control. Values are written as in a link. */
interface Control {
  name: string;
  kind: string;
  label: string;
  help: string;
  value: string;
  locked: boolean;
  note: string | null;
  place?: number; // in a list of numbers
  options?: Option[];
  shown?: string;
  typed?: boolean;
  low?: number;
  high?: number;
  step?: number;
  most?: number;
}

/** Where the sliders stood when a message was made. `others` stands for all the other settings. */
interface Sliders {
  panel: string;
  latest: number; // the last report that the message follows
  sliders: Record<string, { value: string; others: number; atEnd: boolean }>;
  canAsk: boolean; // whether notches can be made just now
}

/** For each notch of a slider, the part of the message that it changes. It comes as "rate notches". */
interface Notches {
  others: number;
  step: number;
  parts: Record<string, object>;
}

/** One look at one point. */
interface Visit {
  row: number;
  xy: Point;
  positive: number;
  story: number;
  isTraining: boolean;
  updated: boolean;
  adds: boolean; // or else subtracts
  before: number[];
  values: Record<string, number>; // by the names in the equations
}

/** The run after `step` visits. Outside the stretch there is no visit, and the frame is a nearby one. */
interface Moment {
  step: number;
  exact: boolean;
  neuron: number; // the one whose visit this is
  frame: Frame;
  kept: Frame | null; // at the end: the weights that predict, if they are not the last
  isKept: boolean; // whether `frame` shows those
  visit: Visit | null;
}

/** The texts on a neuron diagram. */
interface Wiring {
  inputs: { name: string; value: string; weight: string; after?: string; strength: number }[];
  z: string;
  activation: string;
  output: string;
  target?: string;
  threshold: string;
}

interface Window {
  Plotly: any;
  perceptronLab?: { version: string; mount(component: any): () => void };
}
