// The frame of every replay: its controls, its sentence, its question, and a view of its state.
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";

import { AskedNode } from "../../graph/asked";
import { count } from "../../model/words";
import { useExplorer } from "../../shell/context";
import { Picker } from "../../widgets/picker";
import { useKeys } from "../../widgets/use_keys";
import { Controls } from "./controls";
import { Narration } from "./narration";
import { NoQuestion, Quiz } from "./quiz";
import { Cursor, nextQuestion, partsOf, type Script, type Story } from "./story";

interface Props<Step, State extends Story<Step>> {
  /** Called once: another run, view or function mounts another player. */
  script: () => Script<Step, State>;
  /** The titles of the runs to choose from. */
  runs?: readonly string[];
  children: (state: State) => ComponentChildren;
}

export function Player<Step, State extends Story<Step>>(props: Props<Step, State>) {
  const { route, go, isPredicting, setPredicting } = useExplorer();
  const script = useMemo(props.script, []);
  const cursor = useMemo(() => new Cursor(script), [script]);
  const parts = useMemo(() => partsOf(script), [script]);
  const last = script.steps.length;
  const step = Math.min(route.step, last);
  cursor.moveTo(step);

  const canAsk = cursor.state.ask !== undefined;
  const question = isPredicting ? cursor.question() : undefined;
  const togglePredicting = () => setPredicting(!isPredicting);
  const skipToQuestion = () => {
    setPredicting(true);
    go({ step: nextQuestion(script, isPredicting ? step + 1 : step) });
  };
  useKeys(canAsk ? { p: togglePredicting, n: skipToQuestion } : {});

  const { runs = [] } = props;
  const sentence =
    step === last && script.omitted
      ? `The recording stops here: the compiler took ${count(script.omitted, "more step")}.`
      : cursor.sentence;
  return (
    <div class="replay">
      <Controls step={step} last={last} parts={parts} isHeld={question !== undefined}>
        {runs.length > 1 && (
          <Picker
            label="Run"
            options={runs}
            chosen={route.run}
            choose={(run) => go({ run, step: 0 })}
          />
        )}
        {canAsk && (
          <button
            aria-pressed={isPredicting}
            title="Be asked for the next step (p)"
            onClick={togglePredicting}
          >
            Predict
          </button>
        )}
      </Controls>
      <Narration text={sentence} />
      {question && <Quiz key={step} question={question} reveal={() => go({ step: step + 1 })} />}
      {canAsk && isPredicting && !question && (
        <NoQuestion skip={step < last ? skipToQuestion : undefined} />
      )}
      <AskedNode.Provider value={question?.node}>{props.children(cursor.state)}</AskedNode.Provider>
    </div>
  );
}
