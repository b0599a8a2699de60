import { count } from "../model/words";
import type { Token } from "../recording";
import { useExplorer } from "../shell/context";
import { Panel } from "../widgets/panel";
import { type Column, Table } from "../widgets/table";
import { NO_FRONT_END, positionText } from "./front_end";

const COLORS: Record<string, string> = { keyword: "keyword", identifier: "value", punctuator: "" };

export function TokensView() {
  const { recording, subject, selection, selectLine } = useExplorer();
  const columns: Column<Token>[] = [
    { title: "Position", width: 14, cell: ([, , position]) => positionText(recording, position) },
    {
      title: "Text",
      width: 26,
      cell: ([kind, text]) => <span class={COLORS[kind] ?? "constant"}>{text}</span>,
    },
    { title: "Kind", width: 20, cell: ([kind]) => kind },
    { title: "Name ID", width: 9, cell: ([, , , name]) => name },
    { title: "From macro", cell: ([, , , , macro]) => macro !== null && subject.names[macro] },
  ];
  return (
    <Panel
      title="Tokens"
      note={`${count(subject.tokens.length, "token")}, as the parser saw them after preprocessing`}
    >
      <Table
        items={subject.tokens}
        columns={columns}
        isSelected={([, , position]) => selection.hasLine(position)}
        onSelect={([, , position]) => selectLine(position)}
        empty={NO_FRONT_END}
      />
    </Panel>
  );
}
