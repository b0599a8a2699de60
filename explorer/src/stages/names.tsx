// The tables that the front end interns things in: declarations, names and types.
import { useMemo } from "preact/hooks";

import type { AstNode, Declaration } from "../recording";
import { useExplorer } from "../shell/context";
import { Panel, Split } from "../widgets/panel";
import { type Column, Table } from "../widgets/table";
import { NO_FRONT_END, positionText } from "./front_end";

export function NamesView() {
  const { subject, selection } = useExplorer();
  const nodes = subject.nodes.filter(({ first }) => selection.hasLine(first));
  const tokens = subject.tokens.filter(([, , position]) => selection.hasLine(position));
  const names = new Set(tokens.map(([, , , name]) => name));
  const types = new Set(nodes.flatMap(({ type, converted }) => [type, converted]));
  return (
    <Split share={0.5} stacked>
      <Declarations mentions={nodes} />
      <Split share={0.4}>
        <Interned
          title="Names"
          note="one ID for each spelling"
          table={subject.names}
          selected={names}
        />
        <Interned
          title="Types"
          note="equal types have equal IDs"
          table={subject.types}
          selected={types}
        />
      </Split>
    </Split>
  );
}

function Declarations({ mentions }: { mentions: AstNode[] }) {
  const { recording, subject, selection, selectLine } = useExplorer();
  const items = useMemo(() => Object.entries(subject.declarations), [subject]);
  const mentioned = new Set(mentions.map(({ declaration }) => declaration));
  const columns: Column<[string, Declaration]>[] = [
    { title: "ID", width: 7, cell: ([id]) => `#${id}` },
    {
      title: "Name",
      width: 22,
      cell: ([, { name }]) => name !== null && <span class="value">{subject.names[name]}</span>,
    },
    { title: "Name ID", width: 8, cell: ([, { name }]) => name },
    {
      title: "Declared at",
      width: 16,
      cell: ([, { position }]) => positionText(recording, position),
    },
    { title: "Type ID", width: 8, cell: ([, { type }]) => type },
    { title: "Type", cell: ([, { type }]) => type !== null && subject.types[type] },
  ];
  return (
    <Panel
      title="Declarations"
      note="what each name resolves to: two variables called i have two IDs"
    >
      <Table
        items={items}
        columns={columns}
        isSelected={([id, { position }]) =>
          mentioned.has(Number(id)) || selection.hasLine(position)
        }
        onSelect={([, { position }]) => selectLine(position)}
        empty={NO_FRONT_END}
      />
    </Panel>
  );
}

interface InternedProps {
  title: string;
  note: string;
  table: Record<number, string>;
  selected: ReadonlySet<unknown>;
}

const INTERNED_COLUMNS: Column<[string, string]>[] = [
  { title: "ID", width: 7, cell: ([id]) => id },
  { title: "Spelling", cell: ([, spelling]) => spelling },
];

function Interned({ title, note, table, selected }: InternedProps) {
  return (
    <Panel title={title} note={note}>
      <Table
        items={Object.entries(table)}
        columns={INTERNED_COLUMNS}
        isSelected={([id]) => selected.has(Number(id))}
      />
    </Panel>
  );
}
