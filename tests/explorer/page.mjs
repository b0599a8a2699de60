// The page around the replays: linked views, URLs, export, hostile text, and large or odd input.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";

import { blocksOf, explore, huecc, scratch, SUBJECTS } from "./explorer.mjs";

const LINKED_VIEWS = [
  "tokens",
  "ast",
  "names",
  "cfg",
  "ssa",
  "passes",
  "machine",
  "assembly",
  "dominators",
  "renaming",
  "sccp",
  "spilling",
  "coloring",
];

const selectedIn = (locator) => locator.locator(".selected").allTextContents();

async function assertSelectedEverywhere(explorer, views) {
  for (const view of views) {
    await explorer.open("collatz", view);
    assert.notDeepEqual(await selectedIn(explorer.page.locator("main")), [], view);
  }
}

/** Opens every view at its first, second, middle and last steps. */
async function visitEveryView(explorer, name, inspect = () => {}) {
  for (const view of await explorer.views()) {
    await explorer.open(name, view);
    const last = await explorer.lastStep();
    for (const step of new Set([0, 1, last >> 1, last].filter((each) => each <= last))) {
      await explorer.open(name, view, { step });
      assert.notEqual(await explorer.page.locator("main").textContent(), "", view);
      await inspect(view);
    }
  }
}

function writeInterpreter(cases) {
  const handler = (index) =>
    `case ${index}: if (r[a] > ${index}) a = call(r[b], c); else b += r[c] ^ ${index}; c++; break;`;
  const handlers = Array.from({ length: cases }, (_, index) => handler(index)).join("\n");
  const path = join(scratch, "interpreter.c");
  writeFileSync(
    path,
    `int call(int, int);
    int run(int *code, int *r, int a, int b, int c) { for (;;) switch (*code++) {\n${handlers}\ndefault: return a + b; } }`,
  );
  return path;
}

const TESTS = {
  async "opens on the first function with its control flow drawn"(explorer) {
    const [first] = explorer.recording.functions;
    const drawn = await explorer.page.locator("[data-node] .name").allTextContents();
    assert.deepEqual(
      drawn,
      blocksOf(first, 0).map(({ id }) => `b${id}`),
    );
  },

  async "a selected line shows in every view"(explorer) {
    await explorer.panel("Source").getByText("steps += stride").click();
    await assertSelectedEverywhere(explorer, LINKED_VIEWS);
    await explorer.open("collatz", "tokens");
    assert.deepEqual(
      await explorer.page.locator("main .selected > :nth-child(2)").allTextContents(),
      ["steps", "+=", "stride", ";"],
    );
    await explorer.press("Escape");
    assert.deepEqual(await selectedIn(explorer.page), []);
  },

  async "a selected value shows in every view"(explorer) {
    await explorer.page.locator(".line .keyword", { hasText: "ushr" }).click();
    assert.match(
      (await selectedIn(explorer.panel("Source"))).join(),
      /^\d+•? +unsigned half = n \/ 2;$/,
    );
    await assertSelectedEverywhere(explorer, LINKED_VIEWS);
  },

  async "a selected block shows in every view"(explorer) {
    await explorer.page.locator("[data-node]", { hasText: "ushr" }).locator(".title").click();
    assert.equal((await selectedIn(explorer.panel("Source"))).length, 2);
    await assertSelectedEverywhere(explorer, LINKED_VIEWS);
  },

  async "a phi says why it is there"(explorer) {
    await explorer.open("collatz", "ssa");
    await explorer.page
      .locator(".line", { hasText: /%steps\.\d+ = phi/ })
      .locator(".keyword")
      .click();
    assert.match(await explorer.panel("Why").textContent(), /'steps' gets a phi/);
  },

  async "a step has a URL that survives a reload"(explorer) {
    await explorer.page.getByRole("link", { name: "Dominators" }).click();
    await explorer.page.getByRole("button", { name: "Step forward" }).click();
    await explorer.press("ArrowRight", "ArrowRight", "ArrowLeft");
    await explorer.page.waitForURL(/#function=collatz&view=dominators&step=2$/);
    const sentence = await explorer.page.locator(".narration").textContent();
    await explorer.page.reload();
    assert.equal(await explorer.page.locator(".narration").textContent(), sentence);
  },

  async "a URL that makes no sense shows the first function"(explorer) {
    await explorer.open("nothing", "nowhere", { run: 99, step: -1 });
    assert.equal(await explorer.page.locator("[aria-current]").textContent(), "Control flow");
  },

  async "keys pan, zoom and switch the theme"({ page }) {
    const look = () =>
      page.evaluate(
        () =>
          document.querySelector(".viewport").getAttribute("transform") +
          getComputedStyle(document.body).color,
      );
    for (const key of ["+", "Shift+ArrowLeft", "0", "t"]) {
      const before = await look();
      await page.keyboard.press(key);
      assert.notEqual(await look(), before, key);
    }
  },

  async "a drawing is saved as an SVG that stands alone"({ page }) {
    const [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("e")]);
    const svg = readFileSync(await download.path(), "utf8");
    assert.match(svg, /^<svg xmlns="http:\/\/www.w3.org\/2000\/svg".* viewBox=/);
    assert.match(svg, />ushr</);
    assert.doesNotMatch(svg, /var\(--/);
  },

  async "markup in the source stays text"(explorer) {
    await visitEveryView(explorer, "markup", async () =>
      assert.equal(await explorer.page.locator("img").count(), 0),
    );
    assert.ok(
      (await explorer.panel("Source").textContent()).includes(
        "</script><img src=x onerror=alert(1)><!-- $& @RECORDING@",
      ),
    );
  },
};

export function testPage() {
  for (const [title, test] of Object.entries(TESTS)) it(title, () => explore([SUBJECTS], test));

  for (const option of ["-O0", "--ssa=minimal", "--regalloc=briggs", "--regalloc=linear-scan"]) {
    it(`every view opens with ${option}`, () =>
      explore([SUBJECTS, option], (explorer) => visitEveryView(explorer, "crowded")));
  }

  it("every view opens on a .ssa file", () => {
    const path = join(scratch, "subjects.ssa");
    execFileSync(huecc, ["-O2", "--emit=ssa", SUBJECTS, "-o", path]);
    return explore([path], (explorer) => visitEveryView(explorer, "collatz"));
  });

  it("no view of a large function draws all of it", () =>
    explore([writeInterpreter(250)], (explorer) =>
      visitEveryView(explorer, "run", async (view) => {
        const parts = await explorer.page.locator("main :is(.row, .line, [data-node])").count();
        assert.ok(parts < 500, `${view} has ${parts} rows and nodes`);
      }),
    ));
}
