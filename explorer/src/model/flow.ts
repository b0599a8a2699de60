import type { Digraph } from "../graph/layout";
import type { BlockId, Instruction, Key, RecordedFunction, ValueId } from "../recording";
import { present } from "./lookup";

export interface FlowBlock {
  id: BlockId;
  key: Key;
  instructions: Instruction[];
  predecessors: BlockId[];
  successors: BlockId[];
}

/** One snapshot of a function, with the indices into its pools followed. */
export class Flow implements Digraph {
  readonly blocks: FlowBlock[];
  readonly nodes: BlockId[];
  private readonly blockById: Map<BlockId, FlowBlock>;
  private readonly values = new Map<ValueId, { instruction: Instruction; block: FlowBlock }>();

  constructor(subject: RecordedFunction, snapshot: number) {
    this.blocks = present(subject.snapshots[snapshot]).blocks.map((index) => {
      const block = present(subject.blocks[index]);
      const instructions = block.instructions.map((entry) => present(subject.instructions[entry]));
      return { ...block, instructions };
    });
    this.nodes = this.blocks.map(({ id }) => id);
    this.blockById = new Map(this.blocks.map((block) => [block.id, block]));
    for (const block of this.blocks) {
      for (const instruction of block.instructions) {
        this.values.set(instruction.id, { instruction, block });
      }
    }
  }

  get instructionCount(): number {
    return this.values.size;
  }

  block(id: BlockId): FlowBlock {
    return present(this.blockById.get(id));
  }

  successors(id: BlockId): BlockId[] {
    return this.block(id).successors;
  }

  predecessors(id: BlockId): BlockId[] {
    return this.block(id).predecessors.filter((predecessor) => this.blockById.has(predecessor));
  }

  neighbors(id: BlockId): BlockId[] {
    return [...this.successors(id), ...this.predecessors(id)];
  }

  instruction(id: ValueId): Instruction | undefined {
    return this.values.get(id)?.instruction;
  }

  blockOf(id: ValueId): FlowBlock | undefined {
    return this.values.get(id)?.block;
  }

  nameOf(id: ValueId): string {
    return this.instruction(id)?.name ?? `%${id}`;
  }
}

const flows = new WeakMap<object, Flow>();

/** The same snapshot always gives the same object, by which drawings know that they can stay. */
export function flowOf(subject: RecordedFunction, snapshot: number): Flow {
  const identity = present(subject.snapshots[snapshot]);
  const flow = flows.get(identity) ?? new Flow(subject, snapshot);
  flows.set(identity, flow);
  return flow;
}

export function flowAfter(subject: RecordedFunction, stageName: string): Flow | undefined {
  const stage = subject.stages.find(({ name }) => name === stageName);
  return stage && flowOf(subject, stage.snapshot);
}

/** The instruction that best tells where in the source a block is. */
export function landmarkOf(block: FlowBlock): Instruction | undefined {
  return block.instructions.find(({ position, opcode }) => position && opcode !== "phi");
}

/** For inlined code, that of the call. */
export function lineOf(instruction: Instruction | undefined): number | undefined {
  return (instruction?.call ?? instruction?.position)?.[1];
}
