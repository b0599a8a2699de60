// What the reader has selected, in terms that hold in every view: source lines and keys.
import type { Instruction, Key, Position, RecordedFunction } from "../recording";
import type { FlowBlock } from "./flow";
import { blockName } from "./words";

export const lineKey = ([file, line]: Position) => `${file}:${line}`;

/** Inlined code belongs both to its own line and to that of the call. */
function positionsOf({ call, position }: Instruction): Position[] {
  return [call, position].filter((place) => place !== undefined);
}

/**
 * Instruction selection makes new instructions, with new keys. What ties one to the operation that
 * it came from is their place in the source, to the column.
 */
function withCounterparts(subject: RecordedFunction, instructions: Instruction[]): Instruction[] {
  const origin = (isMachine: boolean, each: Instruction) =>
    `${String(isMachine)} ${positionsOf(each).join()}`;
  const isMachine = ({ opcode }: Instruction) => opcode === "machine";
  const isTied = ({ position, opcode }: Instruction) => position !== undefined && opcode !== "phi";
  const wanted = new Set(instructions.filter(isTied).map((each) => origin(!isMachine(each), each)));
  const counterparts = subject.instructions.filter(
    (each) => isTied(each) && wanted.has(origin(isMachine(each), each)),
  );
  return [...instructions, ...counterparts];
}

export class Selection {
  static readonly none = new Selection("none", "", [], []);

  /** The place in the source to bring into sight. */
  readonly position: Position | undefined;
  private readonly lines: Set<string>;
  private readonly keys: Set<Key>;

  private constructor(
    readonly kind: "none" | "line" | "value" | "block",
    readonly label: string,
    positions: Position[],
    instructions: Instruction[],
    private readonly block?: Key,
  ) {
    this.position = positions[0];
    this.lines = new Set(positions.map(lineKey));
    this.keys = new Set(instructions.map(({ key }) => key));
  }

  static ofLine(subject: RecordedFunction, position: Position): Selection {
    const [file, line] = position;
    const isThere = (place?: Position) => place?.[1] === line && place[0] === file;
    const there = subject.instructions.filter(
      (each) => isThere(each.position) || isThere(each.call),
    );
    return new Selection("line", `line ${line}`, [position], there);
  }

  static ofValue(subject: RecordedFunction, instruction: Instruction): Selection {
    const label = instruction.name ?? instruction.text;
    return new Selection(
      "value",
      label,
      positionsOf(instruction),
      withCounterparts(subject, [instruction]),
    );
  }

  static ofBlock(subject: RecordedFunction, { id, key, instructions }: FlowBlock): Selection {
    return new Selection(
      "block",
      blockName(id),
      instructions.flatMap(positionsOf),
      withCounterparts(subject, instructions),
      key,
    );
  }

  hasLine(position: Position | null | undefined): boolean {
    return !!position && this.lines.has(lineKey(position));
  }

  hasKey(key: Key | null | undefined): boolean {
    return typeof key === "number" && this.keys.has(key);
  }

  hasInstruction(instruction: Instruction, block: FlowBlock): boolean {
    return this.isBlock(block) || this.keys.has(instruction.key);
  }

  isBlock(block: FlowBlock): boolean {
    return block.key === this.block;
  }

  /** Whether the block is the selection or holds some of it. */
  touches(block: FlowBlock): boolean {
    return this.isBlock(block) || block.instructions.some(({ key }) => this.keys.has(key));
  }
}
