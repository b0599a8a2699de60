// Replays sparse conditional constant propagation, after Wegman and Zadeck.
import type { Flow } from "../../model/flow";
import { Lists } from "../../model/lookup";
import { b, blockList, code, count, list } from "../../model/words";
import type { BlockId, SccpEvent, ValueId } from "../../recording";
import { askForOne, type Question, right, wrong } from "../player/question";
import type { EventOf, Story } from "../player/story";

type Event<Kind> = EventOf<SccpEvent, Kind>;

export class SccpStory implements Story<SccpEvent> {
  /** A constant, or null at the bottom. A value that is not here is still at the top. */
  readonly lattice = new Map<ValueId, string | null>();
  readonly reached = new Set<BlockId>();
  readonly executable = new Lists<BlockId, BlockId>();
  last?: SccpEvent;
  block?: BlockId;
  value?: ValueId;

  constructor(private readonly flow: Flow) {}

  apply(event: SccpEvent): string {
    this.last = event;
    this.value = undefined;
    this.block = "block" in event ? event.block : undefined;
    switch (event.kind) {
      case "sccp.block":
        return this.visit(event);
      case "sccp.lower":
        return this.lower(event);
      case "sccp.edges":
        return this.open(event);
      case "sccp.result":
        return `Nothing changes any more: that leaves ${count(event.constants.length, "constant")} to fold, and ${count(this.flow.nodes.length - event.reached.length, "block")} that can never run.`;
    }
  }

  private visit({ block }: Event<"sccp.block">): string {
    const isKnown = this.reached.has(block);
    this.reached.add(block);
    return isKnown
      ? `Something that ${b(block)} depends on has changed, so it is evaluated again.`
      : `${b(block)} can run, so its instructions are evaluated.`;
  }

  private lower({ value, constant }: Event<"sccp.lower">): string {
    const [name, was, reason] = [
      code(this.flow.nameOf(value)),
      this.lattice.get(value),
      this.reasonFor(value, constant),
    ];
    this.lattice.set(value, constant);
    this.value = value;
    this.block = this.flow.blockOf(value)?.id;
    if (constant !== null)
      return `${name} falls from ⊤ to the constant ${code(constant)}: ${reason}.`;
    return `${name} falls from ${was ? code(was) : "⊤"} to ⊥: ${reason}.`;
  }

  /** Puts what is known of the operands into words. */
  private reasonFor(value: ValueId, constant: string | null): string {
    const { opcode = "", operands = [] } = this.flow.instruction(value) ?? {};
    if (opcode === "phi")
      return `the edges that can run ${constant === null ? "do not all bring one constant" : "so far all bring that value"}`;
    const levels = [...new Set(operands)].map((id) => ({
      name: code(this.flow.nameOf(id)),
      level: this.lattice.get(id),
    }));
    if (constant !== null)
      return list(
        levels.flatMap(({ name, level }) => (level ? [`${name} is ${code(level)}`] : [])),
        "its operands decide it",
      );
    const varying = levels.filter(({ level }) => level === null).map(({ name }) => name);
    if (varying.length === 0 || ["load", "call"].includes(opcode))
      return `what this ${code(opcode)} gives is not known until run time`;
    return `it depends on ${list(varying)}, which can vary`;
  }

  private open({ block, targets, decided }: Event<"sccp.edges">): string {
    for (const target of targets) this.executable.add(block, target);
    if (decided)
      return `The condition that ends ${b(block)} is constant so far, so only the edge to ${blockList(targets)} can run.`;
    return `The ${targets.length === 1 ? "edge" : "edges"} from ${b(block)} to ${blockList(targets)} can run.`;
  }

  ask(next: SccpEvent): Question | undefined {
    if (next.kind !== "sccp.lower" || this.lattice.has(next.value)) return undefined;
    const { value, constant } = next;
    const outcome = `It ${constant === null ? "varies" : `is ${code(constant)}`}: ${this.reasonFor(value, constant)}.`;
    return askForOne({
      prompt: `With what is known so far, where does ${code(this.flow.instruction(value)?.text ?? "it")} fall?`,
      node: this.flow.blockOf(value)?.id,
      choices: [true, false],
      label: (isConstant) => (isConstant ? "to a constant" : "to ⊥"),
      judge: (isConstant) => (isConstant === (constant !== null) ? right(outcome) : wrong(outcome)),
    });
  }
}
