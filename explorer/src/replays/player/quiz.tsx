import { useState } from "preact/hooks";

import { Prose } from "../../widgets/prose";
import type { Question, Verdict } from "./question";

export function Quiz({ question, reveal }: { question: Question; reveal: () => void }) {
  const [chosen, setChosen] = useState<number[]>([]);
  const [verdict, setVerdict] = useState<Verdict>();
  const choose = (index: number) => {
    const others = chosen.filter((each) => each !== index);
    const toggled = others.length < chosen.length ? others : [...chosen, index];
    setChosen(question.isSet ? toggled : [index]);
    setVerdict(question.isSet ? undefined : question.judge([index]));
  };
  return (
    <div class="quiz">
      <p class="prompt">
        <Prose text={question.prompt} />
      </p>
      <div class="answers">
        {question.choices.map((choice, index) => (
          <button
            class="choice"
            aria-pressed={chosen.includes(index)}
            onClick={() => choose(index)}
          >
            {choice}
          </button>
        ))}
        {question.isSet && (
          <button class="primary" onClick={() => setVerdict(question.judge(chosen))}>
            Check
          </button>
        )}
        <button class={verdict?.isRight ? "primary" : undefined} onClick={reveal}>
          {verdict?.isRight ? "Continue" : "Show me"}
        </button>
      </div>
      {verdict && (
        <p role="status" class={verdict.isRight ? "verdict good" : "verdict bad"}>
          <b>{verdict.isRight ? "✓ Right." : "✗ Not quite."}</b>{" "}
          <Prose text={verdict.explanation} />
        </p>
      )}
    </div>
  );
}

/** Holds the quiz's place, so that the drawing stays put. At the last step there is no `skip`. */
export function NoQuestion({ skip }: { skip?: () => void }) {
  return (
    <div class="quiz">
      <div class="answers">
        {skip ? "There is nothing to predict about the next step." : "That was the last step."}
        {skip && (
          <button class="primary" onClick={skip}>
            Next question
          </button>
        )}
      </div>
    </div>
  );
}
