// Bundles the page into one HTML file: `node build.mjs OUT.html`. The compiler embeds that file, and
// --explore puts a recording in the place of @RECORDING@.
import { createHash } from "node:crypto";
import { readdir, readFile, writeFile } from "node:fs/promises";

import { basename, join } from "node:path";

import { build } from "esbuild";

const [output] = process.argv.slice(2);
if (!output) throw new Error("usage: node build.mjs OUT.html");

const folder = import.meta.dirname;
const { outputFiles, metafile } = await build({
  absWorkingDir: folder,
  metafile: true,
  entryPoints: ["src/main.tsx"],
  outdir: "bundle",
  bundle: true,
  minify: true,
  target: "es2025",
  write: false,
});
const bundled = (suffix) => outputFiles.find(({ path }) => path.endsWith(suffix)).text;
const script = bundled(".js");

// The libraries' licenses ask that their notices go with every copy.
const libraries = new Set(
  Object.keys(metafile.inputs).flatMap(
    (path) => path.match(/^node_modules\/(?:@[^/]+\/)?[^/]+/) ?? [],
  ),
);
const notices = await Promise.all(
  [...libraries].sort().map(async (library) => {
    const file = (await readdir(join(folder, library))).find((name) => /^license/i.test(name));
    return `${basename(library)}\n\n${await readFile(join(folder, library, file), "utf8")}`;
  }),
);

// The browser itself sees to it that the page runs no other script, and asks the network nothing.
const hash = createHash("sha256").update(script).digest("base64");
const policy = `default-src 'none'; script-src 'sha256-${hash}'; style-src 'unsafe-inline'; img-src data:`;

await writeFile(
  output,
  `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>huecc explorer</title>
<link rel="icon" href="data:,">
<style>${bundled(".css")}</style>
</head>
<body>
<noscript>The explorer needs JavaScript.</noscript>
<script id="recording" type="application/json">@RECORDING@</script>
<script>${script}</script>
<!-- The script contains these libraries.

${notices.join("\n")}-->
</body>
</html>
`,
);
