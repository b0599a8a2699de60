// The questions of predict mode. Answers are judged against recorded facts.
import { neighborhood } from "../../graph/neighborhood";
import type { Flow } from "../../model/flow";
import { ascending } from "../../model/lookup";
import { blockName } from "../../model/words";
import type { BlockId } from "../../recording";

export interface Verdict {
  isRight: boolean;
  explanation: string;
}

export interface Question {
  prompt: string;
  choices: string[];
  /** The node of the drawing that it is about. */
  node?: number;
  /** Whether the answer is a set, which may be empty, and not one choice. */
  isSet: boolean;
  /** Takes indices into `choices`. */
  judge: (chosen: number[]) => Verdict;
}

export const right = (explanation: string): Verdict => ({ isRight: true, explanation });
export const wrong = (explanation: string): Verdict => ({ isRight: false, explanation });

interface Choices<Choice> {
  prompt: string;
  node?: number;
  choices: readonly Choice[];
  label: (choice: Choice) => string;
}

export function askForOne<Choice>({
  prompt,
  node,
  choices,
  label,
  judge,
}: Choices<Choice> & { judge: (choice: Choice) => Verdict }): Question {
  return {
    prompt,
    node,
    choices: choices.map(label),
    isSet: false,
    judge: ([index = 0]) => judge(choices[index] as Choice),
  };
}

interface BlockSetQuestion {
  prompt: string;
  node?: BlockId;
  flow: Flow;
  /** In a large function, the choices are the answer and the blocks around these. */
  near: readonly BlockId[];
  answer: readonly BlockId[];
  whyIn: (block: BlockId) => string;
  whyOut: (block: BlockId) => string;
  praise: string;
}

const LARGEST_ANSWER = 20;

/** Undefined if the answer is more than anyone would want to click. */
export function askForBlocks({
  prompt,
  node,
  flow,
  near,
  answer,
  whyIn,
  whyOut,
  praise,
}: BlockSetQuestion): Question | undefined {
  if (answer.length > LARGEST_ANSWER) return undefined;
  const choices = blockChoices(flow, [...answer, ...near], answer);
  const judge = (indices: number[]) => {
    const chosen = choices.filter((_, index) => indices.includes(index));
    const extra = chosen.find((block) => !answer.includes(block));
    if (extra !== undefined) return wrong(whyOut(extra));
    const missing = answer.find((block) => !chosen.includes(block));
    return missing === undefined ? right(praise) : wrong(whyIn(missing));
  };
  return { prompt, node, choices: choices.map(blockName), isSet: true, judge };
}

const ALL_BLOCKS_OFFERED = 24;

export function blockChoices(
  flow: Flow,
  near: readonly BlockId[],
  needed: readonly BlockId[],
): BlockId[] {
  const offered =
    flow.nodes.length <= ALL_BLOCKS_OFFERED
      ? flow.nodes
      : neighborhood(flow, near, needed.length + 10);
  return [...new Set([...offered, ...needed])].sort(ascending);
}
