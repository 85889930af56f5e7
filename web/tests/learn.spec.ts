import { readFileSync } from "node:fs";

import { type Page, expect } from "@playwright/test";

import { foglio } from "./command";
import { inBothLanguages, test } from "./visitor";

function storeProgress(page: Page, text: string): Promise<void> {
  return page.evaluate((own) => localStorage.setItem("foglio.progress", own), text);
}

function storedProgress(page: Page): Promise<string | null> {
  return page.evaluate(() => localStorage.getItem("foglio.progress"));
}

inBothLanguages(() => {
  test("the formula bar helps, and a wrong answer gets its failing input, slips and steps", async ({
    page,
    visitor,
  }) => {
    await visitor.visit("learn/Criterion");
    await expect(page.getByRole("grid")).toBeFocused();
    await page.keyboard.type(visitor.say("=counti", "=conta.s"));
    await expect(page.getByRole("option", { selected: true })).toHaveText(visitor.say("COUNTIF", "CONTA.SE"));
    await visitor.checkAccess();
    await page.keyboard.press("Tab");
    await visitor.drag(visitor.cell("C4"), visitor.cell("I4"));
    await expect(page.locator(".backdrop .colour-0")).toHaveText("C4:I4");
    await expect(page.locator(".grid .reference.colour-0")).toBeVisible();
    await page.keyboard.type(visitor.say(",", ";"));
    await expect(page.locator(".usage mark")).toHaveText(visitor.say("criterion", "criterio"));

    await page.keyboard.type('">C5"\n');
    await expect(page.getByRole("alert")).toContainText(
      visitor.say("but the formula ends", "ma la formula finisce"),
    );
    await page.keyboard.type(")\n");
    const verdict = page.locator(".verdict.wrong");
    await expect(verdict).toContainText(
      visitor.say("C7 gives 0, and should give", "C7 dà 0, e dovrebbe dare"),
    );
    await expect(verdict).toContainText(visitor.say("Watch out:", "Attenzione:"));
    await visitor.checkAccess();
    await visitor.button("See the steps", "Guarda i passi").click();
    await expect(page.frameLocator("iframe").locator("mark:visible")).toHaveText("C4:I4");
    await page.keyboard.press("Escape");

    await visitor.type("C7", visitor.say('=COUNTIF(C4:I4,">"&C5)', '=CONTA.SE(C4:I4;">"&C5)'));
    await expect(page.locator(".verdict.right")).toBeVisible();
    await expect(visitor.shown("C7")).toHaveText("4");
  });

  test("work outlasts the page, and grade marks its download the same", async ({ page, visitor }) => {
    await visitor.visit("learn/Relative");
    await visitor.type("C7", "=C4-C5");
    await expect(page.locator(".verdict")).toContainText(visitor.say("Right so far", "Fin qui va bene"));
    await page.keyboard.press("Control+c");
    await visitor.drag(visitor.cell("D7"), visitor.cell("F7"));
    await page.keyboard.press("Control+v");
    await expect(page.locator(".verdict.right")).toBeVisible();

    // The right number passes the sheet's own check, but not the marking.
    await visitor.visit("learn/Reference");
    await visitor.type("C8", "37");
    await expect(page.locator(".verdict.wrong")).toContainText(
      visitor.say("not a formula", "non una formula"),
    );
    await visitor.button("Put them in the yellow cells", "Mettili nelle celle gialle").click();
    await expect(visitor.shown("C6")).toHaveText("1");

    await visitor.visit("learn");
    await page.reload();
    await expect(page.locator(".tally")).toContainText(visitor.say("1 of 27", "1 su 27"));
    await expect(page.locator("a:has(.wrong)")).toHaveAttribute("href", "#learn/Reference");
    await visitor.checkAccess();
    const saved = await visitor.download(visitor.button("Download my work", "Scarica il mio lavoro"));
    const marks = foglio("grade", "--json", saved)
      .split("\n")
      .map((line) => JSON.parse(line).result);
    expect(marks).toEqual(["wrong", "right", ...Array(25).fill("empty")]);

    await visitor.button("Start again", "Ricomincia da capo").click();
    await visitor.button("Erase my work", "Cancella il mio lavoro").click();
    await expect(page.locator(".tally")).toContainText(/^0 /);
    await visitor.choose(visitor.button("Go on from a file", "Riprendi da un file"), saved);
    await expect(page.locator(".tally")).toContainText(/^1 /);
  });
});

test("every lesson opens on its empty answer", async ({ page, visitor }) => {
  await visitor.visit("learn/Reference");
  for (let number = 1; number <= 27; number++) {
    await expect(page.locator("h1 .number")).toHaveText(String(number));
    await expect(page.locator(".verdict")).toContainText("Write your formula");
    await expect(page.locator('[aria-selected="true"]')).toContainText("your answer");
    await page.locator(".way a").last().click();
  }
  await expect(page.locator(".chapters a")).toHaveCount(27);
});

test("a lesson guards its cells, fills by the handle and undoes", async ({ page, visitor }) => {
  await visitor.visit("learn/Mixed");
  await visitor.type("D5", "99");
  await expect(page.getByRole("alert")).toHaveText("Type a whole number from 1 to 14.");
  await page.keyboard.press("Escape");
  await visitor.type("D4", "1");
  await expect(page.getByRole("alert")).toContainText("Only the yellow, blue and grey cells");
  await page.keyboard.press("Escape");
  await visitor.type("D6", "=$C6*D$5");
  await visitor.drag(page.locator(".fill-handle"), visitor.cell("G8"));
  await expect(visitor.shown("G8")).toHaveText("280");
  await expect(page.locator(".verdict.right")).toBeVisible();
  await page.keyboard.press("Control+z");
  await expect(page.locator(".verdict")).toContainText("Right so far");
});

test.describe("stored progress", () => {
  test.use({ locale: "it-IT" });

  test("of format 1 opens whole, in the other language too, and keeps what is unknown", async ({
    page,
    visitor,
  }) => {
    const pinned = readFileSync(new URL("progress-1.json", import.meta.url), "utf8");
    await visitor.visit("learn");
    await storeProgress(page, pinned);
    await page.reload();
    await expect(page.locator(".tally")).toContainText("3 su 27");
    await visitor.visit("learn/Days");
    await expect(visitor.shown("C6")).toHaveText("20/03/2026");
    await expect(visitor.formula).toHaveValue("=MAX(0;C6-C4-C5)");
    await visitor.visit("learn/Percent");
    await expect(visitor.shown("C7")).toHaveText("70,00");
    await visitor.visit("learn/Join");
    await expect(visitor.shown("C14")).toHaveText("007");
    await expect(visitor.shown("C4")).toHaveCount(0);

    await visitor.visit("learn/Sum");
    await expect(visitor.formula).toHaveValue("=SOMMA(C4:G4)");
    await visitor.type("C6", "=SOMMA(C4:G4)-MIN(C4:G4)");
    await expect(page.locator(".verdict.right")).toBeVisible();
    expect(await storedProgress(page)).toBe(pinned.trim().replace("=SUM(C4:G4)", "=SUM(C4:G4)-MIN(C4:G4)"));
  });

  test("of a later format is never overwritten, and the learner is told", async ({ page, visitor }) => {
    await visitor.visit("learn/Reference");
    await storeProgress(page, '{"format":2}');
    await page.reload();
    await visitor.type("C8", "=C4*C5-C6");
    await expect(page.locator(".verdict.right")).toBeVisible();
    await expect(page.locator(".caution")).toContainText("non conserva il tuo lavoro");
    expect(await storedProgress(page)).toBe('{"format":2}');
  });
});
