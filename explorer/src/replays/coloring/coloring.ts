// Replays coalescing, simplify and select: see regalloc/coloring/.
import type {
  ColorChange,
  ColorGraph,
  ColorMerge,
  ColorRefuse,
  ColorSelect,
  ColorSimplify,
  ColorSpill,
} from "../../allocator_events";
import type { Flow } from "../../model/flow";
import { code, count, figure, list } from "../../model/words";
import type { ValueId } from "../../recording";
import { askForOne, type Question, right, wrong } from "../player/question";
import type { Story } from "../player/story";
import { MergedGraph } from "./merged_graph";
import type { ColorStep, Realignment } from "./rounds";

const FEW = 6;

export class ColoringStory implements Story<ColorStep> {
  readonly graph: MergedGraph;
  /** The nodes that are out of the graph, in the order of their removal. */
  readonly stack = new Set<ValueId>();
  readonly registers = new Map<ValueId, string>();
  readonly spilled = new Set<ValueId>();
  /** The nodes that the last step was about, and those that it mentions. */
  current: ValueId[] = [];
  related: ValueId[] = [];

  constructor(
    private readonly flow: Flow,
    graph: ColorGraph,
  ) {
    this.graph = new MergedGraph(graph);
  }

  apply(event: ColorStep): string {
    this.current = "node" in event ? [event.node] : [];
    this.related = [];
    switch (event.kind) {
      case "color.merge":
        return this.merge(event);
      case "color.refuse":
        return this.refuse(event);
      case "color.simplify":
        return this.simplify(event);
      case "color.select":
        return this.select(event);
      case "color.change":
        return this.change(event);
      case "color.realign":
        return this.realign(event);
      case "color.spill":
        return this.spill(event);
      case "color.result":
        return `Every node has a register that none of its neighbors has, and ${count(new Set(this.registers.values()).size, "register")} sufficed.`;
    }
  }

  private name(value: ValueId): string {
    return code(this.flow.nameOf(value));
  }

  private merge({ first, second, into, test }: ColorMerge): string {
    this.graph.merge(into === first ? second : first, into);
    this.current = [into];
    const reason = {
      briggs:
        "by Briggs's test, the union has fewer neighbors of significant degree than there are registers",
      george:
        "by George's test, each significant neighbor of one already interferes with the other",
      none: "they do not interfere, and no other test is applied",
    }[test];
    return `${this.name(first)} and ${this.name(second)} merge, which removes a copy: ${reason}.`;
  }

  private refuse({ first, second, test, registers, significant }: ColorRefuse): string {
    this.current = [first, second];
    this.related = significant;
    const reason = {
      interference: "they interfere, as one is live where the other is defined",
      registers: "they are allowed different registers",
      unspillable: "one is spill code, and the other could no longer be spilled",
      size: "they have too many neighbors to be worth testing",
      briggs: `Briggs's test fails, as the union would have ${count(significant.length, "neighbor")} of significant degree, with ${count(registers, "register")}`,
      george: "George's test fails, as each would bring the other a neighbor of significant degree",
    }[test];
    return `The copy between ${this.name(first)} and ${this.name(second)} is not merged: ${reason}.`;
  }

  private simplify({ node, degree, registers }: ColorSimplify): string {
    this.stack.add(node);
    const facts = `${this.name(node)} has ${count(degree, "neighbor")} left and ${count(registers, "register")} to choose from`;
    if (degree < registers) return `${facts}, so it is sure of one, and goes on the stack.`;
    return `No node is sure of a register; ${facts}, and goes on the stack in hope.`;
  }

  private select({ node, register, legal, is_preferred: isPreferred }: ColorSelect): string {
    this.stack.delete(node);
    this.registers.set(node, register);
    const choice =
      legal.length === 1
        ? "the only register left for it"
        : `one of ${legal.length} that no neighbor has`;
    return `${this.name(node)} comes off the stack and takes ${code(register)}, ${choice}${isPreferred ? ", which saves a copy" : ""}.`;
  }

  private change({ node, register, to_make_way_for: other }: ColorChange): string {
    this.registers.set(node, register);
    this.related = other === null ? [] : [other];
    return `${this.name(node)} moves to ${code(register)}, to make way for ${list(this.related.map((each) => this.name(each)))}.`;
  }

  private realign({ changes }: Realignment): string {
    for (const { node, register } of changes) this.registers.set(node, register);
    this.current = changes.slice(0, FEW).map(({ node }) => node);
    const moves = changes.map(({ node, register }) => `${this.name(node)} to ${code(register)}`);
    return `To save more copies, a last look moves ${list(moves)}.`;
  }

  private spill({ node, victim, price }: ColorSpill): string {
    this.stack.delete(node);
    this.registers.delete(victim);
    this.spilled.add(victim);
    this.related = [victim];
    return `No register is left for ${this.name(node)}, so ${this.name(victim)}, with the least cost over degree at ${figure(price)}, is spilled before another round.`;
  }

  ask(next: ColorStep): Question | undefined {
    if (next.kind !== "color.select") return undefined;
    const { node, legal, register } = next;
    const judge = (guess: string) => {
      if (legal.includes(guess))
        return right(
          `No neighbor has ${code(guess)}${guess === register ? ", and the compiler takes it too" : `; the compiler takes ${code(register)}`}.`,
        );
      const holder = this.graph
        .neighbors(node)
        .find((neighbor) => this.registers.get(neighbor) === guess);
      const neighbor = holder === undefined ? "A neighbor" : `Its neighbor ${this.name(holder)}`;
      return wrong(`${neighbor} has ${code(guess)}, and the two are live at once.`);
    };
    return askForOne({
      prompt: `${this.name(node)} comes off the stack next, and is allowed these registers. Choose a legal one.`,
      node,
      choices: this.graph.allowed(node),
      label: String,
      judge,
    });
  }
}
