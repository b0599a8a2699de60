import type { ColorGraph } from "../../allocator_events";
import { Lists } from "../../model/lookup";
import type { ValueId } from "../../recording";

/** The recorded interference graph, with the merges that have been replayed so far. */
export class MergedGraph {
  private readonly edges = new Lists<ValueId, ValueId>();
  private readonly copies = new Lists<ValueId, ValueId>();
  private readonly groups = new Lists<ValueId, ValueId>();
  private readonly leaders = new Map<ValueId, ValueId>();

  constructor(readonly original: ColorGraph) {
    for (const [value] of original.nodes) this.groups.add(value, value);
    const link = (lists: Lists<ValueId, ValueId>, one: ValueId, other: ValueId) => {
      lists.add(one, other);
      lists.add(other, one);
    };
    for (const [one, other] of original.edges) link(this.edges, one, other);
    for (const [one, other] of original.copies) link(this.copies, one, other);
  }

  get nodes(): ValueId[] {
    return [...this.groups.keys()];
  }

  merge(absorbed: ValueId, into: ValueId): void {
    for (const member of this.members(absorbed)) {
      this.leaders.set(member, into);
      this.groups.add(into, member);
    }
    this.groups.delete(absorbed);
  }

  /** The node of which a value is now a part. */
  nodeOf(value: ValueId): ValueId {
    return this.leaders.get(value) ?? value;
  }

  members(node: ValueId): readonly ValueId[] {
    return this.groups.of(node);
  }

  neighbors(node: ValueId): ValueId[] {
    return this.linked(this.edges, node);
  }

  copyPartners(node: ValueId): ValueId[] {
    return this.linked(this.copies, node);
  }

  /** The registers that every value of the node may have. */
  allowed(node: ValueId): string[] {
    const sets = this.original.nodes
      .filter(([value]) => this.nodeOf(value) === node)
      .map(([, , allowed]) => allowed);
    return sets.reduce((common, set) => common.filter((register) => set.includes(register)));
  }

  private linked(links: Lists<ValueId, ValueId>, node: ValueId): ValueId[] {
    const ends = this.members(node).flatMap((member) =>
      links.of(member).map((end) => this.nodeOf(end)),
    );
    return [...new Set(ends)].filter((end) => end !== node);
  }
}
