// Compiles a program with --explore, and drives the page as a reader would.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const { chromium } = createRequire(new URL("../../explorer/", import.meta.url))("playwright-core");

export const huecc = process.env.HUECC ?? join(import.meta.dirname, "../../build/huecc");
export const SUBJECTS = join(import.meta.dirname, "subjects.c");
export const scratch = mkdtempSync(join(tmpdir(), "huecc-explorer-"));

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim(),
  args: ["--disable-gpu"],
});

export async function shutDown() {
  await browser.close();
  rmSync(scratch, { recursive: true });
}

let pagesWritten = 0;

/** Runs `test` on a fresh page, which must log nothing and ask for nothing but itself. */
export async function explore(hueccArguments, test) {
  const path = join(scratch, `${++pagesWritten}.html`);
  execFileSync(huecc, [`--explore=${path}`, ...hueccArguments]);
  const url = pathToFileURL(path).href;
  const page = await browser.newPage({ viewport: { width: 1400, height: 850 } });
  const complaints = [];
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("request", (request) => request.url().startsWith(url) || complaints.push(request.url()));
  try {
    await page.goto(url);
    const [, json] = /type="application\/json">(.*?)<\/script>/s.exec(readFileSync(path, "utf8"));
    await test(new Explorer(page, JSON.parse(json)));
  } finally {
    await page.close();
    assert.deepEqual(complaints, []);
  }
}

class Explorer {
  constructor(page, recording) {
    this.page = page;
    this.recording = recording;
  }

  subject(name) {
    return this.recording.functions.find((each) => each.name === name);
  }

  /** Goes to a URL's fragment. */
  async open(subject, view, { run = 0, step = 0 } = {}) {
    const fragment = `#${new URLSearchParams({ function: subject, view, run, step })}`;
    await this.page.evaluate(
      (hash) =>
        new Promise((resolve) => {
          addEventListener("hashchange", () => setTimeout(resolve), { once: true });
          if (location.hash === hash) resolve();
          location.hash = hash;
        }),
      fragment,
    );
  }

  async views() {
    const links = await this.page
      .locator("nav a")
      .evaluateAll((all) => all.map(({ hash }) => hash));
    return links.map((hash) => new URLSearchParams(hash.slice(1)).get("view"));
  }

  lastStep() {
    return this.page.evaluate(() => Number(document.querySelector("[type=range]")?.max ?? 0));
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  panel(title) {
    return this.page.locator(`section[aria-label="${title}"]`);
  }

  /** The rows of a panel's table, each keyed by the titles of the columns. */
  async table(title) {
    const [header, ...rows] = await this.panel(title)
      .locator("[role=row]")
      .evaluateAll((all) => all.map((row) => [...row.children].map((cell) => cell.textContent)));
    return rows.map((row) => Object.fromEntries(row.map((cell, index) => [header[index], cell])));
  }

  /**
   * Presses a key until the step no longer changes, and says what each step showed. It runs inside
   * the page, as a round trip for each of thousands of steps would be slow.
   */
  walk(key) {
    return this.page.evaluate(async (key) => {
      const all = (selector) => [...document.querySelectorAll(selector)];
      const look = () => ({
        counter: document.querySelector("output").textContent,
        sentence: document.querySelector(".narration").textContent,
        tables: all("main [role=row], main tr").map((row) => row.textContent),
        places: all("main section:first-of-type [data-node]").map((node) => [
          `${node.closest("section").ariaLabel} ${node.dataset.node}`,
          node.getAttribute("transform"),
        ]),
      });
      const steps = [look()];
      for (;;) {
        dispatchEvent(new KeyboardEvent("keydown", { key }));
        await new Promise((resolve) => setTimeout(resolve));
        const step = look();
        if (step.counter === steps.at(-1).counter) return steps;
        steps.push(step);
      }
    }, key);
  }
}

export function eventsOf(replay, kind) {
  return replay.events.filter((event) => event.kind === kind);
}

export function replaysOf(subject, algorithm) {
  return subject.replays.filter((replay) => replay.algorithm === algorithm);
}

export function blocksOf(subject, snapshot) {
  return subject.snapshots[snapshot].blocks.map((index) => {
    const block = subject.blocks[index];
    return { ...block, instructions: block.instructions.map((each) => subject.instructions[each]) };
  });
}

/** The 12 of b12, %12, %x.12 or $x.12. */
export const idOf = (name) => Number(/\d+$/.exec(name)[0]);
export const idsOf = (cell) => cell.split(" ").filter(Boolean).map(idOf);

export function assertSameItems(actual, expected) {
  const sorted = (items) => items.map((item) => JSON.stringify(item)).sort();
  assert.deepEqual(sorted(actual), sorted(expected));
}
