// What the playground's scripts share with each other, and with lecturelib/playground.

export type Value = number | string;
export type Values = Record<string, Value>;
export type Place = [x1: number, x2: number];
export type Point = [x1: number, x2: number, y: number];
export type Line = [kind: string, places: Place[]];

export interface Control {
  label: string;
  values: Value[];
  /** The labels of a menu. A slider has none. */
  names: string[] | null;
  default: Value;
  /** It is shown only while that other control has one of these values. */
  when: [string, Value[]] | null;
}

export interface Learner {
  title: string;
  controls: Record<string, Control>;
  files: string[];
  /** The function in the first file at which the editor opens. */
  function: string;
  /** The name of a step of training, or "". */
  step: string;
}

export interface Catalogue {
  learners: Record<string, Learner>;
  options: Record<string, Control>;
  presets: Record<string, Scene>;
  edge: number;
  mostPoints: number;
  testPoints: number;
  folds: number;
}

export interface Choice {
  learner: string;
  settings: Values;
}

/** All that a link holds. A scene is never changed; a new one replaces it. */
export interface Scene {
  experiment: string;
  options: Values;
  /** The reader's points, or null for those of the data set. */
  points: Point[] | null;
  sides: Choice[];
}

export interface Drawn {
  training: Point[];
  test: Point[];
}

/** One side's part of a scene. */
export interface Task extends Choice {
  options: Values;
  points: Point[];
}

export interface Job extends Task {
  side: string;
  /** The text of each edited file. */
  edits: Record<string, string>;
  /** Counts the presses of Run, so that each one trains again. */
  run: number;
  /** The step of training to show, or null for the last. */
  step: number | null;
}

export interface Judged {
  error: number;
  loss: number;
  outcomes: [TP: number, FP: number, FN: number, TN: number];
  roc: Place[];
  area: number;
}

export interface Working {
  note: string;
  lines: Line[];
  /** These two have an entry for each training point, or none. */
  rings: boolean[];
  sizes: number[];
  parts: [name: string, shading: string][];
}

export interface Regions {
  /** A square of signed bytes in base 64, whose corners are those of the plot. */
  shading: string;
  boundary: Place[][];
  dashed: Place[][];
}

/** What is known of one side's model. Python sends it a few fields at a time. */
export interface Picture {
  step?: number;
  /** The steps that can be shown, once training has ended. */
  steps?: number[] | null;
  regions?: Regions;
  working?: Working;
  remark?: string;
  training?: Judged;
  test?: Judged | null;
  /** Why there is no test error. */
  untested?: string;
  curve?: [step: number, training: number, test?: number][] | null;
  problem?: string;
  traceback?: string;
  done?: boolean;
}

export interface Inspected {
  place: Place;
  note: string;
  lines: Line[];
}

export interface Still {
  drawn: Drawn;
  pictures: Picture[];
}
