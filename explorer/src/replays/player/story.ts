// A replay applies recorded events to a small state, and draws that. It decides nothing itself.
import type { Question } from "./question";

export type EventOf<Event, Kind> = Extract<Event, { kind: Kind }>;

/** The state of one replay after some of its steps. */
export interface Story<Step> {
  /** Takes one step, and says in a sentence what happened. */
  apply(step: Step): string;
  /** In predict mode, what to ask before `next` is shown. */
  ask?(next: Step): Question | undefined;
}

/** A stretch of a replay that the reader can jump to. */
export interface Part {
  step: number;
  title: string;
}

export interface Script<Step, State extends Story<Step>> {
  steps: readonly Step[];
  start: () => State;
  /** What is said at step 0. */
  introduction: string;
  /** The title of the part that a step belongs to. Undefined continues the part before. */
  partOf?: (step: Step) => string | undefined;
  /** How many steps the compiler left out at the end. */
  omitted?: number;
}

/** A position in a script. Stories only go forward, so going back starts over: that is quick. */
export class Cursor<Step, State extends Story<Step>> {
  state: State;
  sentence: string;
  private taken = 0;

  constructor(private readonly script: Script<Step, State>) {
    this.state = script.start();
    this.sentence = script.introduction;
  }

  moveTo(target: number): void {
    if (target < this.taken) Object.assign(this, new Cursor(this.script));
    for (const step of this.script.steps.slice(this.taken, target))
      this.sentence = this.state.apply(step);
    this.taken = target;
  }

  question(): Question | undefined {
    const next = this.script.steps[this.taken];
    return next === undefined ? undefined : this.state.ask?.(next);
  }
}

/** The first position from `step` on at which there is something to ask, or else the last one. */
export function nextQuestion<Step>(script: Script<Step, Story<Step>>, step: number): number {
  const scout = new Cursor(script);
  for (let position = step; position < script.steps.length; ++position) {
    scout.moveTo(position);
    if (scout.question()) return position;
  }
  return script.steps.length;
}

export function partsOf<Step>({ steps, partOf }: Script<Step, Story<Step>>): Part[] {
  const parts = [{ step: 0, title: "Start" }];
  steps.forEach((step, index) => {
    const title = partOf?.(step);
    if (title !== undefined && title !== parts.at(-1)?.title)
      parts.push({ step: index + 1, title });
  });
  return parts;
}
