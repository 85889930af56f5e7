import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { defineConfig } from "@playwright/test";

/** The system's Chromium. Without one, Playwright's own is used. */
const chromium = (process.env.PATH ?? "")
  .split(delimiter)
  .map((folder) => join(folder, "chromium"))
  .find(existsSync);

export default defineConfig({
  workers: 1,
  forbidOnly: true,
  reporter: "list",
  timeout: 180_000,
  expect: { timeout: 15_000 },
  projects: [
    { name: "tests", testDir: "tests" },
    { name: "benches", testDir: "benches" },
  ],
  use: {
    viewport: { width: 1366, height: 768 },
    actionTimeout: 15_000,
    reducedMotion: "reduce",
    permissions: ["clipboard-read", "clipboard-write"],
    launchOptions: { executablePath: chromium, args: ["--disable-gpu", "--disable-quic"] },
  },
});
