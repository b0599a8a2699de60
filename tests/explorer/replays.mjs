// Steps through each replay of each function. The page builds its state from the steps alone, and
// the last one must equal the result that the compiler read from its own tables.
import assert from "node:assert/strict";
import { it } from "node:test";

import {
  assertSameItems,
  blocksOf,
  eventsOf,
  explore,
  idOf,
  idsOf,
  replaysOf,
  SUBJECTS,
} from "./explorer.mjs";

const resultOf = (replay, kind) => eventsOf(replay, kind).at(-1);
const withoutVariableNames = (text) =>
  text.replace(/%\w+\./g, "%").replace(/( (align|tag|member) \d+)+$/, "");

/** The pairs of a block and each ID in one of its columns. */
async function pairsIn(explorer, column) {
  const rows = await explorer.table("Blocks");
  return rows.flatMap((row) => idsOf(row[column]).map((id) => [idOf(row.Block), id]));
}

/** For each view: the algorithm that it replays, and a check that says how many facts it compared. */
const REPLAYS = {
  dominators: [
    "dominators",
    async (explorer, replay) => {
      const { idoms } = resultOf(replay, "dom.result");
      assertSameItems(await pairsIn(explorer, "Idom"), idoms);
      return idoms.length;
    },
  ],
  frontiers: [
    "frontiers",
    async (explorer, replay) => {
      const pairs = resultOf(replay, "frontier.result").frontiers.flatMap(([block, joins]) =>
        joins.map((join) => [block, join]),
      );
      assertSameItems(await pairsIn(explorer, "Frontier"), pairs);
      return pairs.length;
    },
  ],
  liveness: [
    "phis",
    async (explorer, replay) => {
      const pairs = eventsOf(replay, "live.result").flatMap(({ slot, blocks }) =>
        blocks.map((block) => [block, slot]),
      );
      assertSameItems(await pairsIn(explorer, "Live in"), pairs);
      return pairs.length;
    },
  ],
  phis: [
    "phis",
    async (explorer, replay) => {
      const pairs = resultOf(replay, "phi.result").phis.map(([slot, block]) => [block, slot]);
      assertSameItems(await pairsIn(explorer, "Phis"), pairs);
      return pairs.length;
    },
  ],
  renaming: [
    "rename",
    async (explorer, replay, subject) => {
      const shown = await explorer.page
        .locator(".line:not(.struck) .instruction")
        .allTextContents();
      const final = blocksOf(subject, replay.after).flatMap(({ instructions }) =>
        instructions.map(({ text }) => text),
      );
      assertSameItems(shown.map(withoutVariableNames), final.map(withoutVariableNames));
      return final.length;
    },
  ],
  sccp: [
    "sccp",
    async (explorer, replay, subject) => {
      const { constants, varying, reached } = resultOf(replay, "sccp.result");
      const rows = await explorer.table("Lattice");
      const named = new Set(rows.map((row) => idOf(row.Value)));
      assertSameItems(
        rows.filter((row) => row.Constant).map((row) => [idOf(row.Value), row.Constant]),
        constants,
      );
      assertSameItems(
        rows.filter((row) => row["⊥"]).map((row) => idOf(row.Value)),
        varying.filter((value) => named.has(value)),
      );
      const unreached = await explorer.page.locator("[data-node].faded").count();
      assert.equal(unreached, blocksOf(subject, replay.before).length - reached.length);
      return constants.length;
    },
  ],
  spilling: [
    "spill",
    async (explorer, replay) => {
      const values = resultOf(replay, "spill.result")?.values ?? [];
      assertSameItems(
        (await explorer.table("Spilled")).map((row) => idOf(row.Value)),
        values,
      );
      assert.equal(await explorer.page.locator(".pressure.over").count(), 0);
      return values.length;
    },
  ],
  coloring: [
    "regalloc",
    async (explorer, replay) => {
      const { registers } = resultOf(replay, "color.result");
      const rows = (await explorer.table("Values")).filter((row) => row.Register);
      assertSameItems(
        rows.map((row) => [idOf(row.Value), row.Register]),
        registers,
      );
      assert.deepEqual(await explorer.table("Stack"), []);
      return registers.length;
    },
  ],
};

/** Leaves the replay at its last step, and returns all the steps. */
async function stepThrough(explorer) {
  const forward = await explorer.walk("ArrowRight");
  assert.deepEqual(
    (await explorer.walk("ArrowLeft")).reverse(),
    forward,
    "going back must retrace the steps",
  );
  for (const { sentence } of forward) {
    assert.match(sentence, /\w.*\.$/);
    assert.doesNotMatch(sentence, /undefined|null|NaN|`/);
  }
  await explorer.press("End");
  assert.equal(await explorer.page.locator(".narration").textContent(), forward.at(-1).sentence);
  return forward;
}

function assertNodesStayPut(steps) {
  const final = new Map(steps.flatMap(({ places }) => places));
  for (const [node, place] of steps.flatMap(({ places }) => places))
    assert.equal(place, final.get(node), node);
}

async function testView(explorer, view, [algorithm, check]) {
  let facts = 0;
  for (const subject of explorer.recording.functions) {
    for (const [index, replay] of replaysOf(subject, algorithm).entries()) {
      const rounds = eventsOf(replay, "color.graph").length;
      await explorer.open(subject.name, view, { run: view === "coloring" ? rounds - 1 : index });
      assertNodesStayPut(await stepThrough(explorer));
      facts += await check(explorer, replay, subject);
    }
  }
  assert.ok(facts > 0, "the subjects no longer exercise this algorithm");
}

async function testCopies(explorer) {
  for (const name of ["swap", "lost_copy", "crowded", "shift"]) {
    await explorer.open(name, "copies");
    await stepThrough(explorer);
    let step = 0;
    for (const { copies, moves } of eventsOf(
      replaysOf(explorer.subject(name), "regalloc")[0],
      "copies.sequenced",
    )) {
      step += 1 + moves.length;
      await explorer.open(name, "copies", { step });
      const rows = await explorer.table("Parallel copy");
      assert.deepEqual(
        rows.map((row) => row.Holds),
        rows.map((row) => `${row.Wants} ✓`),
      );
      assert.equal(rows.length, copies.length);
      assert.equal((await explorer.table("Moves")).length, moves.length);
    }
  }
}

async function testHazard(explorer, name, introduction) {
  await explorer.open(name, "hazards");
  const steps = await stepThrough(explorer);
  assert.match(steps[0].sentence, introduction);
  assert.ok(steps.some(({ sentence }) => sentence.includes("which is still needed")));
  assert.ok((await explorer.panel("Naive").locator(".fault").count()) >= 2);
  assert.equal(await explorer.panel("Right").locator(".fault").count(), 0);
  assert.ok((await explorer.panel("Right").locator(".good").count()) > 0);
}

export function testReplays() {
  it("a dominator that is not the semidominator is deferred", () =>
    explore([SUBJECTS], async (explorer) => {
      await explorer.open("tangle", "dominators");
      const steps = await explorer.walk("ArrowRight");
      assert.match(
        steps.at(-2).sentence,
        /was waiting for b\d+, and takes over its immediate dominator, b0/,
      );
    }));
  it("coloring that spills goes round again, and ends in the compiler's result", () =>
    explore([SUBJECTS, "--regalloc=briggs", "--functions=spread"], async (explorer) => {
      await explorer.open("spread", "coloring");
      const steps = await stepThrough(explorer);
      assert.ok(steps.some(({ sentence }) => sentence.includes("is spilled before another round")));
      await testView(explorer, "coloring", REPLAYS.coloring);
    }));
  for (const [view, entry] of Object.entries(REPLAYS)) {
    it(`${view} ends in the compiler's result`, () =>
      explore([SUBJECTS], (explorer) => testView(explorer, view, entry)));
  }
  it("spilling and coloring end in the compiler's result with few registers", () =>
    explore([SUBJECTS, "--registers=6", "--functions=crowded"], async (explorer) => {
      await testView(explorer, "spilling", REPLAYS.spilling);
      await testView(explorer, "coloring", REPLAYS.coloring);
    }));
  it("the moves of each parallel copy put every value in its place", () =>
    explore([SUBJECTS], testCopies));
  it("only the naive lowering fails at the swap", () =>
    explore([SUBJECTS], (explorer) => testHazard(explorer, "swap", /^The swap/)));
  it("only the naive lowering loses a copy", () =>
    explore([SUBJECTS], (explorer) => testHazard(explorer, "lost_copy", /^The lost copy/)));
  it("the differences of the passes lead to the allocated code", () =>
    explore([SUBJECTS], async (explorer) => {
      await explorer.open("collatz", "passes");
      await stepThrough(explorer);
      const subject = explorer.subject("collatz");
      const final = blocksOf(subject, subject.stages.at(-1).snapshot).flatMap(
        ({ instructions }) => instructions,
      );
      const shown = await explorer
        .panel("Difference")
        .locator(".row:not(.removed) .indented")
        .allTextContents();
      assert.deepEqual(
        shown,
        final.map(({ text }) => text),
      );
    }));
}
