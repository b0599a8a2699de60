// The one definition of the JSON that `huecc --explore` puts in the page. driver/explain/ writes it.
//
// All strings are plain text, and some come from the user's source.

export interface Recording {
  /** Such as "huecc 0.1.0". */
  compiler: string;
  /** Such as "-O2". */
  level: string;
  placement: "minimal" | "semi-pruned" | "pruned";
  /** The main file is first. A header is here only if something below points into it. */
  files: SourceFile[];
  /** In source order, and never empty. */
  functions: RecordedFunction[];
  /** Functions of the file that were not asked for, or that did not fit. */
  unrecorded: string[];
}

export interface SourceFile {
  name: string;
  /** Bytes that are not UTF-8 have become U+FFFD. */
  text: string;
}

/**
 * Lines count from 1 in the file's text, whatever #line says. Columns count bytes from 1. What
 * comes out of a macro's body is at the macro's outermost invocation.
 */
export type Position = [file: number, line: number, column: number];

export interface RecordedFunction {
  name: string;
  /** Its first and last tokens. Null if the input was a .ssa file and does not say. */
  first: Position | null;
  last: Position | null;

  /** As the parser saw them, after preprocessing. Like the next four, empty for a .ssa file. */
  tokens: Token[];
  /** The function's stretch of the flat table, by ID. Children come first, and the root last. */
  nodes: AstNode[];
  /** The interned identifiers, the declarations and the types that those two mention, by ID. */
  names: Record<number, string>;
  declarations: Record<number, Declaration>;
  types: Record<number, string>;

  /** Pools that the snapshots share: what a stage leaves alone keeps its index. */
  instructions: Instruction[];
  blocks: Block[];
  snapshots: Snapshot[];

  /**
   * In the order in which they ran: "lower" (the CFG, with variables in slots), the steps of the
   * passes such as "gvn.loads", then "prepare", "select", "spill" and "regalloc". The list stops
   * early for a function that was inlined everywhere and dropped.
   */
  stages: Stage[];
  replays: Replay[];
  remarks: Remark[];
  /** Null if the function was dropped. */
  assembly: AssemblyLine[] | null;
}

// ---- The front end

export type Token = [
  /** "keyword", "punctuator", "identifier", or a kind of literal. */
  kind: string,
  text: string,
  position: Position,
  /** For an identifier, its key in `names`. */
  name: number | null,
  /** The outermost macro whose body it comes from, as a key in `names`. */
  macro: number | null,
];

export interface AstNode {
  id: number;
  /** Such as "Binary". */
  kind: string;
  /** The fields that are not children, such as "+" or "x#12". May be empty. */
  detail: string;
  children: number[];
  /** The starts of its first and last tokens. */
  first: Position | null;
  last: Position | null;
  /** Keys in `names`, `declarations` and `types`. */
  name?: number;
  declaration?: number;
  type?: number;
  /** The type to which the value is implicitly converted. */
  converted?: number;
  lvalue?: true;
  /** The value, if the checker folded it. */
  constant?: string;
}

/** What a name resolves to. Two variables called `i` have one name and two declarations. */
export interface Declaration {
  name: number | null;
  type: number | null;
  position: Position | null;
}

// ---- Snapshots

/**
 * The compiler's own IDs, which events and texts use: value 12 prints as %12 or %x.12, and block 3
 * as b3. They hold from stage to stage, except that a stage called "renumber" deals out new ones.
 */
export type ValueId = number;
export type BlockId = number;
export type SlotId = number;

/** Names one instruction, or one block, through all the stages, across "renumber" too. */
export type Key = number;

export interface Instruction {
  id: ValueId;
  key: Key;
  /** Such as "%x.12". Absent if it defines no value. */
  name?: string;
  /** Such as "phi" or "load"; "machine" for an x86 instruction. */
  opcode: string;
  /** The whole line: "%x.12 = add i32 %3, 1". */
  text: string;
  /** Those that are instructions; constants and addresses lie in no block, and are left out. */
  operands: ValueId[];
  position?: Position;
  /** For inlined code, the call in this function through which it came. */
  call?: Position;
  /** After allocation: "in rax, after rdi <- rbx". */
  note?: string;
}

export interface Block {
  id: BlockId;
  key: Key;
  /** Indices into the function's `instructions`. */
  instructions: number[];
  predecessors: BlockId[];
  /** A two-way branch takes the first if its condition holds. */
  successors: BlockId[];
}

export interface Snapshot {
  /** Indices into the function's `blocks`, in reverse postorder. The entry, b0, is first. */
  blocks: number[];
}

export interface Stage {
  name: string;
  /** The function afterwards. The same index as the stage before if nothing changed. */
  snapshot: number;
}

export interface AssemblyLine {
  /** In AT&T syntax; a label ends in a colon. Inline assembly may take several lines. */
  text: string;
  /** From the start of the function. */
  offset: number;
  /** In hexadecimal, as "48 89 e5". Empty for a label. */
  bytes: string;
  /** Some of the bytes are zeros that are filled in when the object is finished or linked. */
  relocated?: true;
  /** In the snapshot of the stage "regalloc". */
  block?: BlockId;
  value?: ValueId;
  position?: Position;
}

// ---- Reasons

/** A decision and its reason. `--remarks` prints the same sentences. */
export interface Remark {
  /** That of the event: "phi.placed", "inline.refused", "hoist.done" and so on. */
  kind: string;
  text: string;
  /** An index into `stages`. */
  stage: number;
  /** The instruction that it is about. A call that was inlined is only in earlier snapshots. */
  key: Key | null;
  position: Position | null;
}

// ---- Replays

/** One run of an algorithm. SSA construction and SCCP may each run more than once. */
export type Replay =
  | ReplayOf<"dominators", DominatorEvent>
  | ReplayOf<"frontiers", FrontierEvent>
  | ReplayOf<"phis", LivenessEvent | PhiEvent>
  | ReplayOf<"rename", RenameEvent>
  | ReplayOf<"sccp", SccpEvent>
  // All that the allocator reports during the stages of these names: see allocator_events.ts. The
  // events of "regalloc" use the IDs of `after`, which may have more values than `before`.
  | ReplayOf<"spill" | "regalloc", TraceEvent>;

export interface ReplayOf<Algorithm, Event> {
  algorithm: Algorithm;
  /** An index into `stages`. */
  stage: number;
  /** The snapshot on which it started, whose IDs the events use, and the next one after it. */
  before: number;
  after: number;
  events: Event[];
  /**
   * How many steps are missing from a very long run, which keeps the first 100,000 of each family,
   * such as "live.*". An event whose kind ends in ".result" is never left out: it is read from the
   * compiler's own tables, not from the steps.
   */
  omitted: number;
}

export type Datum = null | boolean | number | string | Datum[];

/** An event that is also a remark has its sentence in `remark`. */
export interface TraceEvent {
  kind: string;
  [field: string]: Datum;
}

/** Lengauer-Tarjan. The steps come in the paper's order. */
export type DominatorEvent =
  // Step 1: the depth-first search reaches `block` from `parent`. Numbers start at 0.
  | { kind: "dom.number"; block: BlockId; number: number; parent: BlockId | null }
  // Step 2, from the last number down. Each predecessor offers a candidate; the least number wins.
  | {
      kind: "dom.semi";
      block: BlockId;
      semi: BlockId;
      candidates: [predecessor: BlockId, candidate: BlockId][];
    }
  // Step 3. `least` has the least semidominator on the tree path from below `semi` to `block`. If
  // that is no less than the block's own, `idom` is `semi`. Otherwise it is null until step 4.
  | { kind: "dom.implicit"; block: BlockId; semi: BlockId; least: BlockId; idom: BlockId | null }
  // Step 4: `block` has the same immediate dominator as `like`.
  | { kind: "dom.explicit"; block: BlockId; like: BlockId; idom: BlockId }
  | { kind: "dom.result"; idoms: [block: BlockId, idom: BlockId][] };

/** From each predecessor of a join, a runner climbs the dominator tree. */
export type FrontierEvent =
  | { kind: "frontier.add"; join: BlockId; predecessor: BlockId; runner: BlockId }
  // It has reached the join's immediate dominator, or else a block that has the join already.
  | {
      kind: "frontier.stop";
      join: BlockId;
      predecessor: BlockId;
      runner: BlockId;
      at_idom: boolean;
    }
  // Lists only the blocks whose frontier is not empty.
  | { kind: "frontier.result"; frontiers: [block: BlockId, frontier: BlockId[]][] };

/**
 * The replay "phis" takes one variable at a time: "phi.variable", its liveness, then its phis.
 * Liveness spreads backward in rounds. In round 0 the variable is live into the `exposed` blocks,
 * and each later round looks at the predecessors of the blocks that the round before added.
 */
export type LivenessEvent =
  | {
      kind: "live.edge";
      slot: SlotId;
      round: number;
      /** The variable is live into `from`, so it is live out of `block`, a predecessor. */
      from: BlockId;
      block: BlockId;
      /** Now live into `block`; or it was already; or `block` assigns it, which ends the walk. */
      outcome: "live" | "known" | "defined";
    }
  // The blocks into which it is live.
  | { kind: "live.result"; slot: SlotId; blocks: BlockId[] };

export type PhiEvent =
  | {
      kind: "phi.variable";
      slot: SlotId;
      /** The C variable, or "" for a temporary. */
      variable: string;
      /** As in the instructions: "$x.3". */
      text: string;
      /** The blocks that assign it, and those that read it before any assignment of their own. */
      defining: BlockId[];
      exposed: BlockId[];
    }
  // `block` is in the frontier of `from`, which assigns the variable or has a phi for it.
  | {
      kind: "phi.placed";
      slot: SlotId;
      block: BlockId;
      from: BlockId;
      phi: ValueId;
      remark: string;
    }
  // Minimal SSA would have a phi here, but the variable is dead.
  | { kind: "phi.pruned"; slot: SlotId; block: BlockId; from: BlockId }
  | { kind: "phi.result"; phis: [slot: SlotId, block: BlockId, phi: ValueId][] };

/**
 * Starts on a snapshot whose new phis have only undef operands. `text` is the definition as an
 * operand: "%5", "0" or "undef".
 */
export type RenameEvent =
  | { kind: "rename.enter"; block: BlockId; depth: number }
  // A phi, or a store that is then deleted, pushes a definition on the variable's stack.
  | { kind: "rename.define"; slot: SlotId; instruction: ValueId; text: string }
  // A load is deleted, and its users read the top of the stack.
  | { kind: "rename.use"; slot: SlotId; instruction: ValueId; text: string }
  // At the end of `block`, a successor's phi gets its operand.
  | { kind: "rename.operand"; slot: SlotId; phi: ValueId; block: BlockId; text: string }
  // Leaving a subtree pops one of its definitions.
  | { kind: "rename.pop"; slot: SlotId }
  | { kind: "rename.result"; operands: [phi: ValueId, predecessor: BlockId, text: string][] };

/** Each value starts at the top of the lattice, and each block as unreachable. */
export type SccpEvent =
  // The block comes off the worklist, and its instructions are evaluated.
  | { kind: "sccp.block"; block: BlockId }
  // The value falls to a constant, or with null to the bottom: it varies.
  | { kind: "sccp.lower"; value: ValueId; constant: string | null }
  // These edges out of `block` become executable. `decided`: a constant condition chose the one.
  | { kind: "sccp.edges"; block: BlockId; targets: BlockId[]; decided: boolean }
  | {
      kind: "sccp.result";
      constants: [value: ValueId, constant: string][];
      varying: ValueId[];
      reached: BlockId[];
    };
