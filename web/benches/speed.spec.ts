// Prints the page's speed. docs/page.md says how to run it.

import { execFileSync } from "node:child_process";

import { expect } from "@playwright/test";

import { foglio, project } from "../tests/command";
import { test } from "../tests/visitor";
import { startWorker } from "../tests/worker";

const RUNS = 5;

function summary(times: number[]): string {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share: number): string => (sorted[Math.floor(share * (sorted.length - 1))] ?? 0).toFixed(1);
  return `least ${at(0)} ms, median ${at(0.5)} ms, 99th percentile ${at(0.99)} ms, of ${times.length}`;
}

test("a dig on 30 by 16, from the request to the board", async ({ page, visitor }) => {
  await visitor.visit("mark");
  const worker = await startWorker(page);
  const times = await worker.evaluate(async (ask) => {
    const taken = [];
    for (let game = 1; game <= 3; game++) {
      await ask({ lang: "en", call: ["deal", "minesweeper", game, 30, 16, 99] });
      for (;;) {
        const { reply: safe } = (await ask({ lang: "en", call: ["safeSquare", "minesweeper"] })) as {
          reply: [number, number] | null;
        };
        if (!safe) break;
        const start = performance.now();
        await ask({ lang: "en", call: ["dig", "minesweeper", ...safe] });
        taken.push(performance.now() - start);
      }
    }
    return taken;
  });
  console.log(`dig: ${summary(times)}`);
});

test("the ledger, opened and scrolled", async ({ page, visitor }) => {
  test.slow();
  const folder = test.info().outputPath();
  execFileSync("python3", [project("benches/workloads.py"), folder, "ledger"]);
  const file = `${folder}/ledger.xlsx`;
  const inCommand: number[] = [];
  const inPage: number[] = [];
  for (let run = 0; run < RUNS; run++) {
    let start = performance.now();
    const check = foglio("eval", "--threads", "1", "-f", file, "Check!A1");
    inCommand.push(performance.now() - start);

    await page.goto("about:blank");
    await visitor.visit("sheet");
    await expect(page.locator(".blank")).toBeVisible();
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), visitor.button("Open").click()]);
    start = performance.now();
    await chooser.setFiles(file);
    await page.waitForFunction((text) => document.getElementById("cell-A1")?.textContent === text, check);
    inPage.push(performance.now() - start);
  }
  console.log(`the command: ${summary(inCommand)}\nthe page: ${summary(inPage)}`);
  console.log(`ratio of the least: ${(Math.min(...inPage) / Math.min(...inCommand)).toFixed(1)}`);

  await visitor.button("Data").click();
  await expect(visitor.shown("A1")).toHaveText("item");
  // Processor time shows the page's own share of a frame, however busy the machine is.
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const spent = async (): Promise<number> =>
    (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration")
      ?.value ?? 0;
  const before = await spent();
  const frames = await page.getByRole("grid").evaluate(async (grid) => {
    const moments: number[] = [];
    while (moments.length < 300) {
      grid.scrollTop += 60;
      moments.push(await new Promise(requestAnimationFrame));
    }
    return moments.slice(1).map((moment, at) => moment - (moments[at] ?? 0));
  });
  console.log(
    `processor time a frame: ${((((await spent()) - before) * 1000) / frames.length).toFixed(1)} ms`,
  );
  console.log(
    `between frames while scrolling: ${summary(frames)}; ${await page.getByRole("gridcell").count()} cells drawn`,
  );
});
