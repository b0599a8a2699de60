// Control-flow graphs with the instructions in their blocks.
import { InstructionText } from "../code/instruction_text";
import type { Flow, FlowBlock } from "../model/flow";
import { shortened } from "../model/words";
import type { BlockId, Instruction } from "../recording";
import { type Explorer, useExplorer } from "../shell/context";
import type { Tone } from "../widgets/tone";
import type { NodeLine, Room } from "./box_node";
import { FlowGraph } from "./flow_graph";

const WIDEST_LINE = 64;
const NARROWEST_BLOCK = 16;

interface Props {
  flow: Flow;
  toneOf?: (block: BlockId) => Tone | undefined;
  focus?: BlockId;
  tones?: Partial<Record<Tone, string>>;
}

/** A snapshot as it is. Replays that change its lines build their own from the functions below. */
export function CodeGraph({ flow, toneOf, focus, tones }: Props) {
  const explorer = useExplorer();
  const textOf = ({ text, note }: Instruction) => (note ? `${text} ; ${note}` : text);
  return (
    <FlowGraph
      flow={flow}
      room={({ instructions }) => roomForLines(instructions.map(textOf))}
      block={(block) => ({
        tone: toneOf?.(block.id),
        lines: block.instructions.map((each) =>
          instructionLine(explorer, flow, block, each, { text: textOf(each) }),
        ),
      })}
      focus={focus}
      tones={tones}
    />
  );
}

/** Alignment and alias tags would double a drawing's width. The tooltip and the text form have them. */
function abridged(text: string): string {
  return shortened(text.replace(/( (align|tag|member) \d+)+$/, ""), WIDEST_LINE);
}

export function roomForLines(texts: readonly string[], spareColumns = 0): Room {
  const widest = texts.reduce(
    (most, text) => Math.max(most, abridged(text).length),
    NARROWEST_BLOCK,
  );
  return { columns: widest + spareColumns, rows: texts.length };
}

interface LineChanges {
  /** To show in place of the instruction's own. */
  text?: string;
  remark?: string;
  tone?: Tone;
}

export function instructionLine(
  { selection, selectValue }: Explorer,
  flow: Flow,
  block: FlowBlock,
  instruction: Instruction,
  { text = instruction.text, remark, tone }: LineChanges = {},
): NodeLine {
  return {
    content: (
      <>
        <tspan class="instruction">
          <InstructionText flow={flow} text={abridged(text)} Span="tspan" />
        </tspan>
        {remark && <tspan class="remark">{`  ${remark}`}</tspan>}
      </>
    ),
    tone,
    tooltip: abridged(text) === text ? undefined : text,
    isSelected: selection.hasInstruction(instruction, block),
    onClick: () => selectValue(instruction),
  };
}
