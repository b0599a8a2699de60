interface Props {
  label: string;
  options: readonly string[];
  chosen: number;
  choose: (index: number) => void;
}

/** A drop-down list. */
export function Picker({ label, options, chosen, choose }: Props) {
  return (
    <select
      aria-label={label}
      title={label}
      value={chosen}
      onChange={({ currentTarget }) => {
        choose(currentTarget.selectedIndex);
        // After a choice with the mouse, the arrow keys should step again.
        if (currentTarget.matches(":hover")) currentTarget.blur();
      }}
    >
      {options.map((option, index) => (
        <option value={index}>{option}</option>
      ))}
    </select>
  );
}

/** The same for a few options, all in sight. */
export function Tabs({ label, options, chosen, choose }: Props) {
  return (
    <span class="tabs" role="group" aria-label={label}>
      {options.map((option, index) => (
        <button aria-pressed={index === chosen} onClick={() => choose(index)}>
          {option}
        </button>
      ))}
    </span>
  );
}
