// The data in the page, as `summary.rs` and `transcripts.rs` write it.

/** What an element can be given to hold. Nothing is added for `false`, `null` and `undefined`. */
export type Child = Node | string | false | null | undefined | Child[];

export type Language = "en" | "zh";
export type Verdict = "pass" | "fail" | "not-exercised" | "error" | "skipped" | "manual";
export type Standing = "pass" | "flaky" | "fail" | "error" | "not-run" | "unscored" | "manual";
export type GateStatus = "passed" | "no-verdict" | "failed";
export type Outcome = "regressed" | "suspect" | "improved" | "known-failure" | "not-compared" | "no-change-detected";

export interface Report {
  language: Language;
  version: string;
  headline: Headline;
  chinese: [english: string, chinese: string][];
  suites: Suite[];
  comparisons: Comparison[];
  histories: History[];
  /** What `recall` or `check` found. */
  listing: Listing | null;
  checks: Check[];
  findings: Finding[];
}

/** A side is named by its run's place in the report, and its own in the run. */
export interface Headline {
  by: "gate" | "comparison" | "replay";
  status: GateStatus;
  gate: GateStatus;
  current: [run: number, side: number][];
  gated: [run: number, side: number][];
}

export interface Listing {
  name: string;
  charts: [heading: string, rates: GroupRate[]][];
  tables: { headings: string[]; rows: string[][] }[];
}

export interface Suite {
  name: string;
  cases: Case[];
  columns: Column[];
}

export interface Case {
  id: string;
  title?: string;
  tags?: string[];
  source?: "checklist" | "ours";
}

export interface Column {
  label: string;
  model: string;
  variant: string;
  run: string;
  /** Where the run or the logs were read from. */
  paths: string[];
  run_index: number;
  started: string | null;
  replies: "live" | "recorded" | "scripted" | "imported";
  gate: Gate;
  tally: Tally;
  statistics: Statistics;
  replay: Replay | null;
  /** What labels overruled, and how far the other verdicts have been measured. */
  trust: Record<Language, string[]>;
  /** One for each of the suite's cases. */
  cells: (Cell | null)[];
}

export interface Cell {
  standing: Standing;
  tally: Tally;
  interval?: Interval;
  manual?: string[];
  excuse?: string;
  trials: Trial[];
}

export interface Trial {
  number: number;
  confirming?: true;
  verdict: Verdict;
  /** The verdict as scored, where labels changed it. */
  overruled?: Verdict;
  labels?: { check?: string; verdict: "pass" | "fail"; note?: string; by: string; labeller: "person" | "model" }[];
  /** The findings that labels replaced. */
  originals?: number[];
  conversation: number;
  turns: number[];
  findings: number[];
  effort: Effort;
}

export interface Check {
  name: string;
  place: string;
  why: string | null;
  critical: boolean;
  of: "model" | "tool";
}

export interface Finding {
  check: number;
  verdict: Verdict;
  reason: string;
  evidence?: Evidence[];
}

/** An entry of the file that `rehearsal label` takes in. */
export interface SavedLabel extends Pick<Column, "run" | "started" | "paths" | "model" | "variant"> {
  suite: string;
  case: string;
  trial: number;
  check?: string;
  verdict: "pass" | "fail";
  note: string;
}

export interface Spot {
  turn: number;
  part: "prompt" | "context" | "message" | "arguments" | "result";
  step?: number;
  call?: number;
}

export interface Evidence extends Spot {
  role: "offence" | "source";
  span?: { start: number; end: number };
  quote: string;
}

export interface Tally {
  passed: number;
  failed: number;
  errors: number;
  unscored: number;
}

export interface Interval {
  low: number;
  high: number;
}

export interface Estimate {
  value: number;
  interval: Interval | null;
}

export interface Effort {
  steps: number;
  latency_ms: number | null;
  usage: { input?: number; cached?: number; output?: number };
}

export interface Remark {
  case: string;
  text: string;
}

export interface Gate {
  status: GateStatus;
  gated_cases: number;
  failures: Remark[];
  undecided: Remark[];
  fixed: Remark[];
}

export interface GroupRate extends Tally {
  name: string;
  pass_rate: number | null;
  interval: Interval | null;
}

export interface Statistics {
  pass_rate: number | null;
  interval: Interval | null;
  pass_hat_k: number[];
  by_rule: GroupRate[];
  by_tag: GroupRate[];
  effort: Effort;
  cost: number | null;
  median_latency_ms: number | null;
  p95_latency_ms: number | null;
}

export interface Replay {
  differences: { case: string; trial: number; what: string; recorded: string; now: string }[];
  changed_verdicts: { case: string; trial: number; recorded: Verdict; now: Verdict }[];
}

export interface Violation {
  case: string;
  check: string;
  reason: string;
  example: Example;
}

export interface SideName {
  label: string;
  model: string;
  variant: string;
}

export interface Example {
  key: { trial: number };
  reason: string | null;
}

export interface CaseComparison {
  id: string;
  outcome: Outcome;
  baseline: Tally;
  candidate: Tally;
  confirmation: { baseline: Tally; candidate: Tally } | null;
  effect: Estimate | null;
  behaviour: {
    calls: { baseline: string[]; candidate: string[] } | null;
    baseline_example: Example | null;
    candidate_example: Example | null;
  } | null;
}

export interface Comparison {
  /** The run of the baseline, and that of the candidate. */
  run_indices: [number, number];
  baseline: SideName;
  candidate: SideName;
  status: GateStatus;
  suite: { outcome: Outcome; effect: Estimate | null };
  cases: CaseComparison[];
  new_violations: Violation[];
  other_violations: Violation[];
  undecided: Remark[];
  only_in_baseline: string[];
  only_in_candidate: string[];
  edited_cases: string[];
  differences: { what: string; baseline: string; candidate: string }[];
  text_changes: { what: string; lines: { removed?: string; added?: string }[] }[];
  power: number;
  too_few_trials: string | null;
}

export interface History {
  suite: string;
  label: string;
  runs: (Tally & { run: string; started: string; is_partial: boolean; changes: string[] })[];
  cases: {
    id: string;
    title: string;
    tallies: (Tally | null)[];
    broke: { run: string; before: Tally; since: Tally; is_beyond_noise: boolean } | null;
  }[];
}

export interface Turn {
  start: { case?: string; prompt: string; speaker?: "plugin"; lead_in?: true; fresh?: true; preceded_by?: string[] };
  steps: Step[];
  decisions?: { question: string; answer: string }[];
  changes?: { id: string; kind: "created" | "updated" | "deleted"; object: unknown }[];
  ending?: string | Record<string, string | number>;
}

export interface Step {
  context?: number;
  injected?: string[];
  reasoning?: string;
  text: string;
  calls: Call[];
}

export interface Call {
  name: string;
  arguments: string;
  dispatched?: true;
  result?: { text: string; failed?: true; code?: string; source: "tool" | "fault" | "host" };
}

export interface Context {
  system?: string;
  tools?: { name: string; description: string; parameters: unknown }[];
}
