// Writes dist/foglio.html. With --dev the engine is not optimised, and is built in a fraction of
// the time. With --page-only the engine of the last build is used again.

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import { build } from "esbuild";

const TARGET = "wasm32-unknown-unknown";
const TARGET_DIR = "../target/page";
/** What the page holds of other people's, beside Rust's crates. */
const BUNDLED = ["@fontsource/ibm-plex-sans", "@fontsource/fraunces", "@fontsource/jetbrains-mono", "fflate"];

/**
 * @param {string} command
 * @param {string[]} args
 */
function cargo(command, ...args) {
  const common = ["--locked", "--target-dir", TARGET_DIR, "--config", "profile.dev.debug=false"];
  execFileSync("cargo", [command, ...common, ...args], { stdio: "inherit" });
}

/** @param {boolean} isOptimised */
function buildEngine(isOptimised) {
  cargo("build", "--target", TARGET, "--profile", isOptimised ? "web" : "dev");
  const wasm = `${TARGET_DIR}/${TARGET}/${isOptimised ? "web" : "debug"}/foglio_web.wasm`;
  cargo("run", "--example", "bind", wasm, "build");
  writeFileSync("build/foglio.wasm.gz", gzipSync(readFileSync("build/foglio_bg.wasm"), { level: 9 }));
}

/**
 * @param {string} entry
 * @returns {Promise<string>}
 */
async function bundle(entry) {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    target: ["chrome111", "firefox121", "safari16.4"],
    loader: { ".woff2": "base64" },
  });
  return outputFiles.map((file) => file.text).join("");
}

process.chdir(fileURLToPath(new URL(".", import.meta.url)));
if (!process.argv.includes("--page-only")) buildEngine(!process.argv.includes("--dev"));

const licences = ["../LICENSE", ...BUNDLED.map((name) => `node_modules/${name}/LICENSE`)];
/** @type {Record<string, string>} */
const parts = {
  style: await bundle("page/style/index.css"),
  script: await bundle("page/main.ts"),
  worker: await bundle("page/engine/worker.ts"),
  wasm: readFileSync("build/foglio.wasm.gz", "base64"),
  licences: licences.map((file) => readFileSync(file, "utf8")).join("\n\n"),
};
const template = readFileSync("page/index.html", "utf8");
mkdirSync("dist", { recursive: true });
writeFileSync(
  "dist/foglio.html",
  template.replace(/\/\* (\w+) \*\//g, (_, name) => parts[name] ?? ""),
);
console.log(`dist/foglio.html: ${statSync("dist/foglio.html").size.toLocaleString("en")} bytes`);
