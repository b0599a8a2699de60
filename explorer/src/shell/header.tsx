import { count } from "../model/words";
import { Picker } from "../widgets/picker";
import { useKeys } from "../widgets/use_keys";
import { useExplorer } from "./context";
import { Help } from "./help";

interface Props {
  showsSource: boolean;
  toggleSource: () => void;
}

export function Header({ showsSource, toggleSource }: Props) {
  const { recording, subject, go, selection, clearSelection } = useExplorer();
  const names = recording.functions.map(({ name }) => name);
  const { unrecorded } = recording;
  useKeys({ t: toggleTheme });
  return (
    <header class="top">
      <h1 title={recording.compiler}>
        huecc <span>explorer</span>
      </h1>
      <Picker
        label="Function"
        options={names}
        chosen={names.indexOf(subject.name)}
        choose={(index) => go({ function: names[index], run: 0, step: 0 })}
      />
      <span class="note">
        {recording.files[0]?.name} {recording.level}
        {unrecorded.length > 0 &&
          ` · ${count(unrecorded.length, "other function")} not recorded: see --functions`}
      </span>
      {selection.kind !== "none" && (
        <button class="selection" title="Clear the selection (Esc)" onClick={clearSelection}>
          Selected: <code>{selection.label}</code> ✕
        </button>
      )}
      <button aria-pressed={showsSource} title="Show or hide the source (s)" onClick={toggleSource}>
        Source
      </button>
      <button title="Light or dark (t)" onClick={toggleTheme}>
        Theme
      </button>
      <Help />
    </header>
  );
}

/** The page follows the system's theme until this is first called. */
function toggleTheme(): void {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  dataset.theme = (dataset.theme ?? system) === "dark" ? "light" : "dark";
}
