// Times the page of --explore: node bench/explorer.mjs ARGUMENTS_OF_HUECC...
// It prints how long the first function takes to open, and then each view and each step.
import { statSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { explore, shutDown } from "../tests/explorer/explorer.mjs";

const STEPS = 30;

/** Milliseconds until the browser has drawn what an action did. */
async function time(page, action) {
  const start = performance.now();
  await action();
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
  return Math.round(performance.now() - start);
}

async function timeSteps(page, key) {
  const times = [];
  while (times.length < STEPS) times.push(await time(page, () => page.keyboard.press(key)));
  times.sort((one, other) => one - other);
  return `${times[STEPS / 2]} (at most ${times.at(-1)})`;
}

await explore(process.argv.slice(2), async (explorer) => {
  const { page } = explorer;
  const { name } = explorer.recording.functions[0];
  const megabytes = statSync(fileURLToPath(page.url())).size / 1e6;
  console.log(
    `${name}: ${megabytes.toFixed(1)} MB, opens in ${await time(page, () => page.reload())} ms`,
  );
  const rows = {};
  for (const view of await explorer.views()) {
    rows[view] = { "open, ms": await time(page, () => explorer.open(name, view)) };
    const last = await explorer.lastStep();
    if (last === 0) continue;
    await explorer.open(name, view, { step: Math.max(0, Math.floor((last - STEPS) / 2)) });
    rows[view].forward = await timeSteps(page, "ArrowRight");
    rows[view].back = await timeSteps(page, "ArrowLeft");
  }
  console.table(rows);
}).finally(shutDown);
