// Tests the page of --explore in Chromium: HUECC=build/huecc node tests/explorer/run.mjs
// The files share one browser. CHROMIUM names it, if it is not `chromium` on the PATH.
import { after, describe } from "node:test";

import { shutDown } from "./explorer.mjs";
import { testPage } from "./page.mjs";
import { testPredictions } from "./predictions.mjs";
import { testReplays } from "./replays.mjs";

describe("the explorer", () => {
  after(shutDown);
  describe("replays", testReplays);
  describe("predict mode", testPredictions);
  describe("page", testPage);
});
