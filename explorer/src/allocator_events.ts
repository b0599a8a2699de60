// The events that regalloc/ adds to a function's trace. Values and blocks are named by their IDs,
// which stay the same from instruction selection on. Registers are named as in assembly.

type Value = number;
type Block = number;
export type RegisterClass = "integer" | "vector";

// --- Spilling. These name values as they are after selection. ---

/** Comes first, once for each class, whether or not anything is spilled. */
export interface SpillPressure {
  kind: "spill.pressure";
  class: RegisterClass;
  registers: number;
  /** How many values may stay in registers during a call. */
  call_capacity: number;
  peak: number;
}

/** The axis of the chart: point i is just before `instructions[i]`, in the spiller's order. */
export interface SpillPoints {
  kind: "spill.points";
  instructions: Value[];
  calls: Value[];
}

/** `value` is live from the instruction at point `start` to that at point `end`, both included. */
export interface SpillRange {
  kind: "spill.range";
  value: Value;
  class: RegisterClass;
  spans: [start: number, end: number][];
  uses: number[];
}

/** The walk enters a block with exactly `residents` in registers. A definition then adds its value. */
export interface SpillEnter {
  kind: "spill.enter";
  block: Block;
  residents: Value[];
  /** At a join: the live values and phis that are left in memory. */
  in_memory: Value[];
}

export interface SpillEvict {
  kind: "spill.evict";
  value: Value;
  before: Value;
  cause: "reload" | "instruction" | "call";
  /** How many values may stay. */
  room: number;
  cost: number;
  runner_up: Value | null;
  runner_up_cost: number | null;
  /** "saved": its slot holds it already. "constant": it can be made again. */
  how: "store" | "saved" | "constant";
}

/** With `is_in_place`, the instruction reads the slot itself, and no register is taken. */
export interface SpillReload {
  kind: "spill.reload";
  value: Value;
  before: Value;
  is_in_place: boolean;
  is_constant: boolean;
}

/** The compiler's result: the values that were evicted or left in memory somewhere. */
export interface SpillResult {
  kind: "spill.result";
  values: Value[];
}

// --- Coloring. These name values as they are after allocation. A node is named by its value. ---

/** Starts a round. Only the last round ends in `color.result`; most functions have just one. */
export interface ColorGraph {
  kind: "color.graph";
  /** A cost of null is infinite: the node cannot be spilled. */
  nodes: [value: Value, cls: RegisterClass, allowed: string[], spill_cost: number | null][];
  edges: [Value, Value][];
  copies: [Value, Value, weight: number][];
  /** Copies to or from a fixed register. */
  hints: [Value, register: string, weight: number][];
}

/** `first` and `second` name the nodes as merged so far. Their union is then named `into`. */
export interface ColorMerge {
  kind: "color.merge";
  first: Value;
  second: Value;
  into: Value;
  weight: number;
  test: "briggs" | "george" | "none";
}

export interface ColorRefuse {
  kind: "color.refuse";
  first: Value;
  second: Value;
  weight: number;
  /** "registers": they are allowed different ones. "size": too large to be worth testing. */
  test: "interference" | "registers" | "unspillable" | "size" | "briggs" | "george";
  registers: number;
  /** For "briggs" and "george": the neighbors of significant degree that stand in the way. */
  significant: Value[];
}

/** The node leaves the graph for the stack. Optimistic if `degree` is not below `registers`. */
export interface ColorSimplify {
  kind: "color.simplify";
  node: Value;
  degree: number;
  registers: number;
}

/** Any of `legal` would be right: they are allowed, and no colored neighbor has them. */
export interface ColorSelect {
  kind: "color.select";
  node: Value;
  register: string;
  legal: string[];
  /** Whether the choice removes a copy. */
  is_preferred: boolean;
}

/** A colored node changes register: to make way for a neighbor, or at the end to remove copies. */
export interface ColorChange {
  kind: "color.change";
  node: Value;
  register: string;
  to_make_way_for: Value | null;
}

/** No color is left for `node`. `victim`, which may be the same, loses its color and is spilled. */
export interface ColorSpill {
  kind: "color.spill";
  node: Value;
  victim: Value;
  price: number | null;
}

/** The compiler's result, for each value that has a register. */
export interface ColorResult {
  kind: "color.result";
  registers: [Value, string][];
}

// --- Leaving SSA form. ---

/** A register such as "rax", a slot such as "slot3", or "constant". */
export type Place = string;

/** A parallel copy that moves something, for the phis of an edge, or for operands or results. */
export interface CopiesSequenced {
  kind: "copies.sequenced";
  block: Block;
  before: Value;
  /** The block whose phis these are, if they are. */
  successor: Block | null;
  /**
   * In the order of the phis or operands. The naive lowering does them one by one in this order.
   * `source` is the value read; `target` is the phi or other value that is written, if any.
   */
  copies: [to: Place, from: Place, source: Value, target: Value | null][];
  /** What the compiler emits. "cycle" moves belong to a cycle; a swap exchanges both places. */
  moves: [to: Place, from: Place, how: "move" | "swap" | "cycle"][];
  /**
   * The lost copy. If `block` only splits an edge, the naive lowering has no such block, and copies
   * before the branch that ends `branch`. `lost` is what that would overwrite, though `needed_in`,
   * on the other way out, still reads it.
   */
  branch: Block | null;
  lost: [place: Place, value: Value, needed_in: Block][];
}

export type AllocatorEvent =
  | SpillPressure
  | SpillPoints
  | SpillRange
  | SpillEnter
  | SpillEvict
  | SpillReload
  | SpillResult
  | ColorGraph
  | ColorMerge
  | ColorRefuse
  | ColorSimplify
  | ColorSelect
  | ColorChange
  | ColorSpill
  | ColorResult
  | CopiesSequenced;
