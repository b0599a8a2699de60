// The file that holds the function on show, or the header that holds the selection.
import { useMemo } from "preact/hooks";

import { lineKey } from "../model/selection";
import type { Position, RecordedFunction } from "../recording";
import { useExplorer } from "../shell/context";
import { classes } from "../widgets/classes";
import { Panel } from "../widgets/panel";
import { Rows } from "../widgets/rows";
import { useKeys } from "../widgets/use_keys";
import { useLatest } from "../widgets/use_latest";
import { colored, type SourceLine, splitIntoLines } from "./c_coloring";
import { useSpotlight } from "./spotlight";

export function SourcePanel() {
  const { recording, subject, selection, selectLine } = useExplorer();
  const spotlight = useSpotlight();
  const [file, revealed] = useLatest(selection.position, spotlight) ?? subject.first ?? [0, 1];
  const source = recording.files[file];
  const lines = useMemo(() => splitIntoLines(source?.text ?? ""), [source]);
  const explained = useMemo(
    () => new Set(subject.remarks.map(({ position }) => position && lineKey(position))),
    [subject],
  );

  const selectedLine = selection.position?.[0] === file ? selection.position[1] : undefined;
  const moveBy = (distance: number) => () => {
    const line = selectedLine === undefined ? revealed : selectedLine + distance;
    if (line >= 1 && line <= lines.length) selectLine([file, line, 1]);
  };
  useKeys({ j: moveBy(1), k: moveBy(-1) });

  const row = (line: SourceLine, index: number) => {
    const number = index + 1;
    const position: Position = [file, number, 1];
    const isSpotlit = spotlight !== undefined && lineKey(spotlight) === lineKey(position);
    return (
      <div
        class={classes(
          "row",
          !isInside(subject, position) && "outside",
          isSpotlit && "current",
          selection.hasLine(position) && "selected",
        )}
        onClick={() => selectLine(position)}
      >
        <span class="gutter" style={{ width: `${String(lines.length).length}ch` }}>
          {number}
        </span>
        <span class="explained" title="The compiler gave a reason here">
          {explained.has(lineKey(position)) && "•"}
        </span>
        <span>
          {colored(line).map(({ text, kind }) => (
            <span class={kind}>{text}</span>
          ))}
        </span>
      </div>
    );
  };

  return (
    <Panel title="Source" note={source?.name}>
      <Rows items={lines} row={row} reveal={revealed - 1} />
    </Panel>
  );
}

function isInside({ first, last }: RecordedFunction, [file, line]: Position): boolean {
  return !first || !last || (file === first[0] && first[1] <= line && line <= last[1]);
}
