// The compiler's decisions with their reasons: the sentences that --remarks prints.
import { useState } from "preact/hooks";

import type { Selection } from "../model/selection";
import { count, sentence } from "../model/words";
import type { Remark } from "../recording";
import { useExplorer } from "../shell/context";
import { classes } from "../widgets/classes";
import { Panel } from "../widgets/panel";
import { Picker } from "../widgets/picker";

const PAGE = 100;

function isAbout(selection: Selection, { key, position }: Remark): boolean {
  return selection.hasKey(key) || (selection.kind === "line" && selection.hasLine(position));
}

export function ReasonsView() {
  const { subject, route, go } = useExplorer();
  const [search, setSearch] = useState("");
  const kinds = [...new Set(subject.remarks.map(({ kind }) => kind))].sort();
  const wanted = kinds[route.run - 1];
  const remarks = subject.remarks.filter(
    ({ kind, text }) =>
      (wanted === undefined || kind === wanted) &&
      text.toLowerCase().includes(search.toLowerCase()),
  );
  remarks.sort((one, other) => (one.position?.[1] ?? 0) - (other.position?.[1] ?? 0));
  const tools = (
    <>
      <input
        type="search"
        placeholder="Search"
        aria-label="Search"
        onInput={(event) => setSearch(event.currentTarget.value)}
      />
      <Picker
        label="Kind"
        options={["All kinds", ...kinds]}
        chosen={route.run}
        choose={(run) => go({ run })}
      />
    </>
  );
  return (
    <Panel title="Why, and why not" note={count(remarks.length, "decision")} tools={tools}>
      <Reasons
        remarks={remarks}
        marksSelection
        empty="The compiler made no such decision in this function."
      />
    </Panel>
  );
}

export function ReasonsOfSelection() {
  const { subject, selection } = useExplorer();
  const empty =
    selection.kind === "none"
      ? "Select a line marked •, a value or a block to read what the compiler decided there, and why."
      : "The compiler recorded no decision here.";
  return (
    <Panel title="Why" note={selection.label}>
      <Reasons
        remarks={subject.remarks.filter((remark) => isAbout(selection, remark))}
        empty={empty}
      />
    </Panel>
  );
}

interface ReasonsProps {
  remarks: readonly Remark[];
  marksSelection?: boolean;
  empty: string;
}

export function Reasons({ remarks, marksSelection, empty }: ReasonsProps) {
  const { subject, selection, selectValue, selectLine } = useExplorer();
  const [limit, setLimit] = useState(PAGE);
  const selectSubjectOf = ({ key, position }: Remark) => {
    const instruction = subject.instructions.findLast((each) => each.key === key);
    if (instruction) selectValue(instruction);
    else selectLine(position);
  };
  return (
    <div class="reasons">
      {remarks.slice(0, limit).map((remark) => (
        <article
          class={classes(marksSelection && isAbout(selection, remark) && "selected")}
          onClick={() => selectSubjectOf(remark)}
        >
          <small>
            <b>{remark.kind}</b>
            {remark.position && ` · line ${remark.position[1]}`} · in{" "}
            {subject.stages[remark.stage]?.name}
          </small>
          {sentence(remark.text)}
        </article>
      ))}
      {remarks.length > limit && (
        <button onClick={() => setLimit(limit * 4)}>Show more of the {remarks.length}</button>
      )}
      {remarks.length === 0 && <p class="empty">{empty}</p>}
    </div>
  );
}
