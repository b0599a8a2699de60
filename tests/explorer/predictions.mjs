// Predict mode must accept exactly the right answers, and explain the others.
import assert from "node:assert/strict";
import { it } from "node:test";

import { assertSameItems, eventsOf, explore, idOf, replaysOf, SUBJECTS } from "./explorer.mjs";

/** Calls `answer` with the prompt and the step of each question of a replay. */
async function forEachQuestion(explorer, name, view, answer) {
  await explorer.open(name, view);
  const prompt = explorer.page.locator(".prompt");
  await explorer.press("p");
  if ((await prompt.count()) === 0) await explorer.press("n");
  let asked = 0;
  for (; (await prompt.count()) > 0; ++asked) {
    const step = Number.parseInt(await explorer.page.locator("output").textContent());
    await answer(await prompt.textContent(), step);
    await explorer.press("n");
  }
  assert.ok(asked > 0, "nothing was asked");
}

/** Toggles some choices, or with none given tries each in turn, and returns the verdicts. */
async function verdicts({ page }, toggled) {
  const all = await page.evaluate(async (toggled) => {
    const choices = [...document.querySelectorAll(".choice")];
    const click = (button) => new Promise((resolve) => setTimeout(resolve, 0, button.click()));
    const verdict = () => document.querySelector(".verdict").textContent;
    const found = [];
    for (const choice of choices.filter(
      ({ textContent }) => toggled?.includes(textContent) ?? true,
    )) {
      await click(choice);
      if (!toggled) found.push([choice.textContent, verdict()]);
    }
    if (!toggled) return found;
    await click(document.querySelector(".quiz .primary"));
    return [["", verdict()]];
  }, toggled);
  for (const [, verdict] of all) assert.match(verdict, /^(✓ Right\.|✗ Not quite\.) \S+ .*\.$/);
  return all;
}

async function accepted(explorer, toggled) {
  return (await verdicts(explorer, toggled))
    .filter(([, verdict]) => verdict.startsWith("✓"))
    .map(([choice]) => choice);
}

/** The right set is accepted, and no set that differs from it by one block. */
async function assertOnlySetAccepted(explorer, blocks) {
  assert.equal(
    (
      await accepted(
        explorer,
        blocks.map((block) => `b${block}`),
      )
    ).length,
    1,
  );
  for (const choice of await explorer.page.locator(".choice").allTextContents()) {
    assert.equal((await accepted(explorer, [choice])).length, 0);
    assert.equal((await accepted(explorer, [choice])).length, 1);
  }
}

function testQuestions(title, [name, view, algorithm], check) {
  it(title, () =>
    explore([SUBJECTS], (explorer) => {
      const [replay] = replaysOf(explorer.subject(name), algorithm);
      return forEachQuestion(explorer, name, view, (prompt, step) =>
        check(explorer, replay, prompt, step),
      );
    }),
  );
}

const slotIn = (prompt) => idOf(/\$[\w.]*\d/.exec(prompt)[0]);
const blockIn = (prompt) => idOf(/\bb\d+/.exec(prompt)[0]);

export function testPredictions() {
  testQuestions(
    "the cheapest value to evict",
    ["spread", "spilling", "spill"],
    async (explorer, replay, _, step) => {
      const steps = replay.events.filter(({ kind }) => /^spill.(enter|evict|reload)$/.test(kind));
      assert.deepEqual((await accepted(explorer)).map(idOf), [steps[step].value]);
    },
  );
  testQuestions("any safe copy", ["shift", "copies", "regalloc"], async (explorer) => {
    const pending = (await explorer.table("Parallel copy")).filter(
      (row) => !row.Holds.endsWith("✓"),
    );
    const safe = pending.filter((row) => !pending.some((other) => other.From === row.To));
    assertSameItems(
      await accepted(explorer),
      safe.map((row) => `${row.To} ← ${row.From}`),
    );
  });
  testQuestions(
    "an immediate dominator",
    ["tangle", "dominators", "dominators"],
    async (explorer, replay, prompt) => {
      const idoms = new Map(eventsOf(replay, "dom.result")[0].idoms);
      assert.deepEqual(await accepted(explorer), [`b${idoms.get(blockIn(prompt))}`]);
    },
  );
  testQuestions("a frontier", ["collatz", "frontiers", "frontiers"], (explorer, replay, prompt) => {
    const having = eventsOf(replay, "frontier.result")[0].frontiers.filter(([, joins]) =>
      joins.includes(blockIn(prompt)),
    );
    return assertOnlySetAccepted(
      explorer,
      having.map(([block]) => block),
    );
  });
  testQuestions("a live set", ["collatz", "liveness", "phis"], (explorer, replay, prompt) =>
    assertOnlySetAccepted(
      explorer,
      eventsOf(replay, "live.result").find(({ slot }) => slot === slotIn(prompt)).blocks,
    ),
  );
  testQuestions("where phis go", ["collatz", "phis", "phis"], (explorer, replay, prompt) => {
    const phis = eventsOf(replay, "phi.result")[0].phis.filter(([slot]) => slot === slotIn(prompt));
    return assertOnlySetAccepted(
      explorer,
      phis.map(([, block]) => block),
    );
  });
  testQuestions(
    "a reaching definition",
    ["collatz", "renaming", "rename"],
    async (explorer, replay, _, step) => {
      assert.deepEqual(await accepted(explorer), [replay.events[step].text]);
    },
  );
  testQuestions(
    "a level of the lattice",
    ["collatz", "sccp", "sccp"],
    async (explorer, replay, _, step) => {
      assert.deepEqual(await accepted(explorer), [
        replay.events[step].constant === null ? "to ⊥" : "to a constant",
      ]);
    },
  );
  testQuestions(
    "any legal color",
    ["crowded", "coloring", "regalloc"],
    async (explorer, replay, _, step) => {
      const steps = replay.events.filter(
        ({ kind }) => kind.startsWith("color.") && kind !== "color.graph",
      );
      assertSameItems(await accepted(explorer), steps[step].legal);
    },
  );
}
