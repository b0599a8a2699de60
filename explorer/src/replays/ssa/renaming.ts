// Replays renaming down the dominator tree: see ssa/construction.cpp.
import type { Flow } from "../../model/flow";
import { Lists } from "../../model/lookup";
import { b, blockName, code } from "../../model/words";
import type { BlockId, Instruction, RenameEvent, SlotId, ValueId } from "../../recording";
import { askForOne, type Question, right, wrong } from "../player/question";
import type { EventOf, Story } from "../player/story";

type Event<Kind> = EventOf<RenameEvent, Kind>;

export class RenamingStory implements Story<RenameEvent> {
  readonly stacks = new Lists<SlotId, string>();
  /** The loads and stores that are gone. */
  readonly deleted = new Set<ValueId>();
  /** What the users of each deleted load read instead. */
  readonly replacements = new Map<ValueId, string>();
  block?: BlockId;
  instruction?: ValueId;
  slot?: SlotId;
  private readonly operands = new Lists<ValueId, Event<"rename.operand">>();
  private readonly everDefined = new Lists<SlotId, string>();

  constructor(
    private readonly flow: Flow,
    private readonly nameOf: (slot: SlotId) => string,
  ) {}

  apply(event: RenameEvent): string {
    this.slot = "slot" in event ? event.slot : undefined;
    this.instruction =
      "instruction" in event ? event.instruction : "phi" in event ? event.phi : undefined;
    switch (event.kind) {
      case "rename.enter":
        return this.enter(event);
      case "rename.define":
        return this.define(event);
      case "rename.use":
        return this.use(event);
      case "rename.operand":
        return this.fillIn(event);
      case "rename.pop":
        return this.pop(event);
      case "rename.result":
        this.block = undefined;
        return "The variables' loads and stores are gone, and every use names its one definition: this is SSA form.";
    }
  }

  /** An instruction's text, with all that has been renamed so far. */
  textOf({ id, text }: Instruction): string {
    if (this.replacements.has(id)) return text;
    const renamed = text.replace(
      /%(?:[^\s,]*\.)?(\d+)\b/g,
      (name, value) => this.replacements.get(Number(value)) ?? name,
    );
    return this.operands
      .of(id)
      .reduce(
        (phi, operand) =>
          phi.replace(
            `[${blockName(operand.block)}: undef]`,
            () => `[${blockName(operand.block)}: ${operand.text}]`,
          ),
        renamed,
      );
  }

  private variable(slot: SlotId): string {
    return code(this.nameOf(slot));
  }

  private enter({ block, depth }: Event<"rename.enter">): string {
    this.block = block;
    return `The walk enters ${b(block)}, ${depth === 0 ? "the root of" : `at depth ${depth} in`} the dominator tree.`;
  }

  private define({ slot, instruction, text }: Event<"rename.define">): string {
    this.stacks.add(slot, text);
    this.everDefined.add(slot, text);
    if (this.flow.instruction(instruction)?.opcode === "phi")
      return `The phi ${code(text)} is a new definition of ${this.variable(slot)}, and goes on its stack.`;
    this.deleted.add(instruction);
    return `The store is deleted, and ${code(text)} goes on the stack of ${this.variable(slot)}.`;
  }

  private use({ slot, instruction, text }: Event<"rename.use">): string {
    this.deleted.add(instruction);
    this.replacements.set(instruction, text);
    return `The load is deleted, and its users read ${this.top(slot, text)}.`;
  }

  private fillIn(event: Event<"rename.operand">): string {
    const { slot, phi, block, text } = event;
    this.operands.add(phi, event);
    return `For the edge from ${b(block)}, the phi ${code(this.flow.nameOf(phi))} gets ${this.top(slot, text)}.`;
  }

  private top(slot: SlotId, text: string): string {
    const where =
      this.stacks.of(slot).length > 0 ? "the top of the stack of" : "as nothing has yet assigned";
    return `${code(text)}, ${where} ${this.variable(slot)}`;
  }

  private pop({ slot }: Event<"rename.pop">): string {
    const popped = this.stacks.get(slot)?.pop() ?? "";
    return `The walk is done with the block that pushed ${code(popped)}, so that comes off the stack of ${this.variable(slot)}.`;
  }

  ask(next: RenameEvent): Question | undefined {
    if (next.kind !== "rename.use" && next.kind !== "rename.operand") return undefined;
    const { slot, text } = next;
    const choices = [...new Set([...this.everDefined.of(slot).slice(-8), text])];
    if (choices.length < 2) return undefined;
    const reader =
      next.kind === "rename.use"
        ? `the load ${code(this.flow.nameOf(next.instruction))}`
        : `the phi ${code(this.flow.nameOf(next.phi))} from ${b(next.block)}`;
    const judge = (guess: string) => {
      if (guess === text) return right("It is the nearest definition up the dominator tree.");
      if (this.stacks.of(slot).includes(guess))
        return wrong(`${code(guess)} dominates this point, but a later definition hides it.`);
      return wrong(
        `${code(guess)} was assigned in a block that does not dominate this one, and is off the stack.`,
      );
    };
    return askForOne({
      prompt: `Which definition of ${this.variable(slot)} reaches ${reader}?`,
      choices,
      label: String,
      judge,
    });
  }
}
