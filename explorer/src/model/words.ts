// Pieces of sentences. What stands between backquotes is set as code.
import type { BlockId } from "../recording";

export const code = (text: string) => `\`${text}\``;
export const blockName = (block: BlockId) => `b${block}`;
export const b = (block: BlockId) => code(blockName(block));
export const blockNames = (blocks: Iterable<BlockId>) => [...blocks].map(blockName).join(" ");
export const blockList = (blocks: readonly BlockId[]) => list(blocks.map(b), "no block");

const LONGEST_LIST = 8;
const conjunction = new Intl.ListFormat("en");

export function list(items: readonly string[], none = "nothing"): string {
  if (items.length <= LONGEST_LIST) return conjunction.format(items) || none;
  const kept = LONGEST_LIST - 2;
  return conjunction.format([...items.slice(0, kept), `${items.length - kept} others`]);
}

export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${amount} ${amount === 1 ? noun : plural}`;
}

/** Makes a sentence of one of the compiler's remarks, which are worded like diagnostics. */
export function sentence(remark: string): string {
  // A first word such as "loop.rotate" is a name, and keeps its case.
  return `${remark.replace(/^[a-z](?=[a-z]*[ ,:])/, (initial) => initial.toUpperCase())}.`;
}

/** A cost or a weight. Null is infinite. */
export function figure(amount: number | null): string {
  return amount === null ? "∞" : String(Number(amount.toPrecision(3)));
}

export function shortened(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}
