// Replays how parallel copies become moves: see regalloc/parallel_copy.cpp.
import type { CopiesSequenced } from "../../allocator_events";
import type { Flow } from "../../model/flow";
import { present } from "../../model/lookup";
import { b, code, count, list } from "../../model/words";
import { askForOne, type Question, right, wrong } from "../player/question";
import type { Story } from "../player/story";
import { CONSTANT, type Move, moveText, Places } from "./places";

/** Without a move, the step sets out the parallel copy. */
export interface CopyStep {
  copy: CopiesSequenced;
  move?: Move;
}

export function stepsOf(copies: readonly CopiesSequenced[]): CopyStep[] {
  return copies.flatMap((copy) => [{ copy }, ...copy.moves.map((move) => ({ copy, move }))]);
}

export class SequencingStory implements Story<CopyStep> {
  places: Places;
  emitted: Move[] = [];

  constructor(
    private readonly flow: Flow,
    public copy: CopiesSequenced,
  ) {
    this.places = new Places(flow, copy);
  }

  apply({ copy, move }: CopyStep): string {
    if (!move) return this.setOut(copy);
    const sentence = this.explain(move);
    this.places.run(move);
    this.emitted.push(move);
    return sentence;
  }

  private setOut(copy: CopiesSequenced): string {
    this.copy = copy;
    this.places = new Places(this.flow, copy);
    this.emitted = [];
    const { block, successor, before, copies } = copy;
    const purpose =
      successor === null
        ? `${code(this.flow.instruction(before)?.text ?? "An instruction")} has values in fixed places, which takes`
        : `On the way from ${b(block)}, the phis of ${b(successor)} take`;
    return `${purpose} ${count(copies.length, "copy", "copies")}${copies.length > 1 ? ", all as if at once" : ""}.`;
  }

  private explain(move: Move): string {
    const [to, from, how] = move;
    const text = code(moveText(move));
    if (how === "swap")
      return `Each copy that is left would overwrite what another needs: they form a cycle, and ${text} finishes one without losing a value.`;
    if (how === "cycle" && !this.places.wanted.has(to))
      return `The copies that are left form a cycle, so ${text} puts one value aside.`;
    if (from === CONSTANT) return `No copy still reads ${code(to)}, so it can take its constant.`;
    return `No copy still reads ${code(to)}, so ${text} is safe.`;
  }

  ask({ move }: CopyStep): Question | undefined {
    if (move?.[2] !== "move") return undefined;
    const pending = this.copy.copies.filter(([to]) => !this.places.isDone(to));
    const readersOf = (place: string) => pending.filter(([, from]) => from === place);
    if (!pending.some(([to]) => readersOf(to).length > 0)) return undefined;
    const label = ([to, from]: (typeof pending)[number]) => moveText([to, from, "move"]);
    return askForOne({
      prompt: "Choose a copy that is safe to do now.",
      choices: pending,
      label,
      judge: ([to]) => {
        const readers = readersOf(to).map((reader) => code(label(reader)));
        if (readers.length === 0) return right(`No other copy still reads ${code(to)}.`);
        return wrong(
          `That would overwrite ${code(present(this.places.contents.get(to)))} in ${code(to)} ahead of ${list(readers)}.`,
        );
      },
    });
  }
}
