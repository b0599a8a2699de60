// A line of IR or assembly, colored. A value or a block that it names can be clicked.
import type { Flow } from "../model/flow";
import { useExplorer } from "../shell/context";
import { classes } from "../widgets/classes";
import { type Piece, splitIntoPieces } from "./pieces";

const PIECES =
  /(?<comment>; .*)|(?<string>"(?:\\.|[^"\\])*")|(?<value>%[\w.$]+)|(?<block>\bb\d+\b)|(?<constant>\$?-?\b\d[\w.]*|\bundef\b)|(?<symbol>[$@][\w.$]+)|(?<keyword>(?<=^|= )[a-z][\w.]*)/g;

interface Props {
  flow: Flow;
  text: string;
  /** "tspan" inside a drawing. */
  Span?: "span" | "tspan";
}

export function InstructionText({ flow, text, Span = "span" }: Props) {
  const { selection, selectValue, selectBlock } = useExplorer();
  const draw = (piece: Piece) => {
    if (!piece.kind) return piece.text;
    const instruction = piece.kind === "value" ? flow.instruction(idIn(piece.text)) : undefined;
    const block =
      piece.kind === "block" ? flow.blocks.find(({ id }) => id === idIn(piece.text)) : undefined;
    const isSelected = instruction
      ? selection.kind === "value" && selection.hasKey(instruction.key)
      : block && selection.isBlock(block);
    const onClick = (event: Event) => {
      if (instruction) selectValue(instruction);
      else if (block) selectBlock(block);
      else return;
      event.stopPropagation();
    };
    return (
      <Span class={classes(piece.kind, isSelected && "mention")} onClick={onClick}>
        {piece.text}
      </Span>
    );
  };
  return <>{splitIntoPieces(text, PIECES).map(draw)}</>;
}

/** The 12 of %12, %x.12 or b12. A register such as %r12 has none. */
function idIn(name: string): number {
  return Number(/^(?:b|%|%.*\.)(\d+)$/.exec(name)?.[1]);
}
