// The buttons, the slider and the keys that move through a replay.
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";

import { useExplorer } from "../../shell/context";
import { Picker } from "../../widgets/picker";
import { useKeys } from "../../widgets/use_keys";
import type { Part } from "./story";

const MILLISECONDS_PER_STEP = 1200;

const ICONS = {
  "First step": "M2 2h2v10H2zM12 2v10L5 7z",
  "Step back": "M9 1.5 3.5 7 9 12.5l1.4-1.4L6.3 7l4.1-4.1z",
  Play: "M3 1.5v11L12 7z",
  Pause: "M3 2h3v10H3zM8 2h3v10H8z",
  "Step forward": "M5 1.5 10.5 7 5 12.5l-1.4-1.4L7.7 7 3.6 2.9z",
  "Last step": "M10 2h2v10h-2zM2 2v10l7-5z",
};

interface Props {
  step: number;
  last: number;
  parts: readonly Part[];
  /** Playing stops here, as it does at a question. */
  isHeld?: boolean;
  children?: ComponentChildren;
}

export function Controls({ step, last, parts, isHeld = false, children }: Props) {
  const { go } = useExplorer();
  const goTo = (target: number) => go({ step: Math.max(0, Math.min(target, last)) });
  const [isPlaying, togglePlaying] = usePlayback(step, step === last || isHeld, goTo);
  const part = parts.findLastIndex((each) => each.step <= step);
  useKeys({
    PageUp: () => goTo(parts.findLast((each) => each.step < step)?.step ?? 0),
    PageDown: () => goTo(parts[part + 1]?.step ?? last),
  });
  const [isFirst, isLast] = [step === 0, step === last];
  return (
    <div class="controls">
      <span class="tabs">
        <Button label="First step" shortcut="Home" run={() => goTo(0)} isOff={isFirst} />
        <Button label="Step back" shortcut="ArrowLeft" run={() => goTo(step - 1)} isOff={isFirst} />
        <Button
          label={isPlaying ? "Pause" : "Play"}
          shortcut=" "
          run={togglePlaying}
          isOff={isLast}
        />
        <Button
          label="Step forward"
          shortcut="ArrowRight"
          run={() => goTo(step + 1)}
          isOff={isLast}
        />
        <Button label="Last step" shortcut="End" run={() => goTo(last)} isOff={isLast} />
      </span>
      <input
        type="range"
        aria-label="Step"
        min={0}
        max={last}
        value={step}
        onInput={(event) => goTo(event.currentTarget.valueAsNumber)}
      />
      <output style={{ minWidth: `${2 * String(last).length + 3}ch` }}>
        {step} / {last}
      </output>
      {parts.length > 1 && (
        <Picker
          label="Part"
          options={parts.map(({ title }) => title)}
          chosen={part}
          choose={(index) => goTo(parts[index]?.step ?? 0)}
        />
      )}
      {children}
    </div>
  );
}

interface ButtonProps {
  label: keyof typeof ICONS;
  shortcut: string;
  run: () => void;
  isOff: boolean;
}

function Button({ label, shortcut, run, isOff }: ButtonProps) {
  useKeys({ [shortcut]: run });
  return (
    <button title={label} aria-label={label} aria-disabled={isOff} onClick={run}>
      <svg width="14" height="14">
        <path d={ICONS[label]} />
      </svg>
    </button>
  );
}

function usePlayback(
  step: number,
  mustStop: boolean,
  goTo: (step: number) => void,
): [boolean, () => void] {
  const [isPlaying, setPlaying] = useState(false);
  useEffect(() => {
    if (mustStop) setPlaying(false);
    if (mustStop || !isPlaying) return undefined;
    const timer = setTimeout(goTo, MILLISECONDS_PER_STEP, step + 1);
    return () => clearTimeout(timer);
  }, [isPlaying, step, mustStop]);
  return [isPlaying, () => setPlaying(!isPlaying)];
}
