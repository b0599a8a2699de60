// What one stage changed. Blocks are matched by their keys, and then compared line by line.
import { diffArrays } from "diff";

import { linesOfBlock, type ListingLine } from "../code/listing";
import type { Flow, FlowBlock } from "../model/flow";
import { Lists } from "../model/lookup";
import { count } from "../model/words";
import type { Instruction, Key, RecordedFunction } from "../recording";

/** A stage that changed the function, between two snapshots. */
export interface Change {
  name: string;
  stage: number;
  before: number;
  after: number;
  /** The stages that ran since the last change, and found nothing to do. */
  idle: string[];
}

export function changesOf({ stages }: RecordedFunction): Change[] {
  const changes: Change[] = [];
  let idle: string[] = [];
  for (const [stage, { name, snapshot }] of stages.entries()) {
    const before = changes.at(-1)?.after;
    if (snapshot === before) {
      idle.push(name);
    } else {
      changes.push({ name, stage, before: before ?? snapshot, after: snapshot, idle });
      idle = [];
    }
  }
  return changes;
}

export interface BlockChange {
  /** As it is afterwards, unless it was removed. */
  block: FlowBlock;
  fate: "added" | "removed" | "kept";
  lines: ListingLine[];
  added: number;
  removed: number;
}

type Comparator = (old: Instruction, now: Instruction) => boolean;

export function compare(before: Flow, after: Flow, stage: string): BlockChange[] {
  // New IDs change every line's text, and nothing else.
  const isSame: Comparator =
    stage === "renumber"
      ? (old, now) => old.key === now.key
      : (old, now) => old.text === now.text && old.note === now.note;
  const oldBlocks = new Map(before.blocks.map((block) => [block.key, block]));
  const gone = removedBlocks(before, after);
  return after.blocks.flatMap((block) => {
    const old = oldBlocks.get(block.key);
    const lines = old
      ? compareBlocks({ flow: before, block: old }, { flow: after, block }, isSame)
      : whole(after, block, "added");
    return [
      summarize(block, old ? "kept" : "added", lines),
      ...gone
        .of(block.key)
        .map((removed) => summarize(removed, "removed", whole(before, removed, "removed"))),
    ];
  });
}

/** Each under the key of the nearest block above it that is still there. */
function removedBlocks(before: Flow, after: Flow): Lists<Key | undefined, FlowBlock> {
  const kept = new Set(after.blocks.map(({ key }) => key));
  const removed = new Lists<Key | undefined, FlowBlock>();
  let above = after.blocks[0]?.key;
  for (const block of before.blocks) {
    if (kept.has(block.key)) above = block.key;
    else removed.add(above, block);
  }
  return removed;
}

function whole(flow: Flow, block: FlowBlock, change: ListingLine["change"]): ListingLine[] {
  return linesOfBlock(flow, block).map((line) => ({ ...line, change }));
}

function compareBlocks(old: ListingLine, now: ListingLine, comparator: Comparator): ListingLine[] {
  const runs = diffArrays(old.block.instructions, now.block.instructions, { comparator });
  const lines = runs.flatMap(({ value, added, removed }) =>
    value.map((instruction): ListingLine =>
      removed
        ? { ...old, instruction, change: "removed" }
        : { ...now, instruction, change: added ? "added" : undefined },
    ),
  );
  return [now, ...lines];
}

function summarize(block: FlowBlock, fate: BlockChange["fate"], lines: ListingLine[]): BlockChange {
  const tally = (wanted: string) =>
    lines.filter(({ instruction, change }) => instruction && change === wanted).length;
  return { block, fate, lines, added: tally("added"), removed: tally("removed") };
}

export const isChanged = ({ added, removed }: BlockChange) => added + removed > 0;

const SHORT_FUNCTION = 60;

/** In a long function, a block that did not change is only named. */
export function linesToShow(changes: readonly BlockChange[]): ListingLine[] {
  const all = changes.flatMap(({ lines }) => lines);
  if (all.length <= SHORT_FUNCTION || !changes.some(isChanged)) return all;
  return changes.flatMap((change) => {
    if (isChanged(change)) return change.lines;
    const comment = `${count(change.block.instructions.length, "instruction")}, unchanged`;
    return change.lines.slice(0, 1).map((line) => ({ ...line, comment }));
  });
}
