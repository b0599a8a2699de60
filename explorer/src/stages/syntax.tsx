// The AST twice: as the tree that it means, and as the flat table that it is.
import { useMemo, useState } from "preact/hooks";

import { count } from "../model/words";
import type { AstNode, RecordedFunction } from "../recording";
import { useExplorer } from "../shell/context";
import { classes } from "../widgets/classes";
import { Panel, Split } from "../widgets/panel";
import { Rows } from "../widgets/rows";
import { type Column, Table } from "../widgets/table";
import { NO_FRONT_END } from "./front_end";

interface HalfProps {
  /** The node that was clicked last, in either half. */
  chosen: AstNode | undefined;
  choose: (node: AstNode) => void;
}

export function SyntaxView() {
  const { selection, selectLine } = useExplorer();
  const [clicked, setClicked] = useState<AstNode>();
  const chosen = selection.hasLine(clicked?.first) ? clicked : undefined;
  const choose = (node: AstNode) => {
    setClicked(node);
    selectLine(node.first);
  };
  return (
    <Split share={0.52}>
      <Tree chosen={chosen} choose={choose} />
      <FlatTable chosen={chosen} choose={choose} />
    </Split>
  );
}

interface Branch {
  node: AstNode;
  depth: number;
}

function preorder(nodes: readonly AstNode[], folded: ReadonlySet<AstNode>): Branch[] {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const branches: Branch[] = [];
  const pending = nodes.slice(-1).map((node) => ({ node, depth: 0 }));
  for (let branch = pending.pop(); branch; branch = pending.pop()) {
    branches.push(branch);
    if (folded.has(branch.node)) continue;
    for (const id of branch.node.children.toReversed()) {
      const node = byId.get(id);
      if (node) pending.push({ node, depth: branch.depth + 1 });
    }
  }
  return branches;
}

function typeText({ types }: RecordedFunction, { type, converted, constant }: AstNode): string {
  const chain = [type, converted]
    .flatMap((id) => (id === undefined ? [] : [types[id]]))
    .join(" → ");
  return constant === undefined ? chain : `${chain} = ${constant}`;
}

function Tree({ chosen, choose }: HalfProps) {
  const { subject, selection } = useExplorer();
  const [folded, setFolded] = useState<ReadonlySet<AstNode>>(new Set());
  const branches = useMemo(() => preorder(subject.nodes, folded), [subject, folded]);
  const toggle = (node: AstNode) => {
    const changed = new Set(folded);
    if (!changed.delete(node)) changed.add(node);
    setFolded(changed);
  };
  const row = ({ node, depth }: Branch) => (
    <div
      class={classes(
        "row",
        selection.hasLine(node.first) && "selected",
        node === chosen && "current",
      )}
      onClick={() => choose(node)}
    >
      <span class="branch">
        <span class="guides" style={{ width: `${depth * 14}px` }} />
        <span class="fold" onClick={() => toggle(node)}>
          {node.children.length > 0 && (folded.has(node) ? "▸" : "▾")}
        </span>
        {node.kind}
      </span>
      {node.detail && <span class="value">{node.detail}</span>}
      <span class="comment">{typeText(subject, node)}</span>
    </div>
  );
  const reveal = branches.findIndex(({ node }) =>
    chosen ? node === chosen : selection.hasLine(node.first),
  );
  return (
    <Panel title="Tree" note="with types, and → for implicit conversions">
      <Rows items={branches} row={row} reveal={reveal} empty={NO_FRONT_END} />
    </Panel>
  );
}

const COLUMNS: Column<AstNode>[] = [
  { title: "ID", width: 6, cell: ({ id }) => id },
  { title: "Kind", width: 20, cell: ({ kind }) => kind },
  {
    title: "Detail",
    width: 11,
    cell: ({ detail, constant }) => (
      <span class="value">{detail || (constant && `= ${constant}`)}</span>
    ),
  },
  { title: "Children", cell: ({ children }) => children.join(" ") },
];

function FlatTable({ chosen, choose }: HalfProps) {
  const { subject, selection } = useExplorer();
  return (
    <Panel
      title="Flat table"
      note={`${count(subject.nodes.length, "node")} as stored, children first`}
    >
      <Table
        items={subject.nodes}
        columns={COLUMNS}
        isCurrent={(node) => node === chosen}
        isSelected={(node) => selection.hasLine(node.first)}
        onSelect={choose}
      />
    </Panel>
  );
}
