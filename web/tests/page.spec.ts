// The file as a whole.

import { statSync } from "node:fs";

import { expect } from "@playwright/test";

import { PAGE, inBothLanguages, test } from "./visitor";

test("the file is at most 4 MB", () => {
  expect(statSync(PAGE).size).toBeLessThanOrEqual(4_000_000);
});

inBothLanguages(() => {
  test("the first page follows the browser's language, explains a formula and credits both authors", async ({
    page,
    visitor,
  }) => {
    await visitor.visit("");
    await expect(page.locator("html")).toHaveAttribute("lang", visitor.lang);
    await expect(page.locator("output")).toHaveText("42");
    await expect(page.locator("footer")).toContainText(/Luigi Avini.*Giorgio Abraini/);
    await visitor.checkAccess();

    await page.getByRole("textbox").fill(visitor.say("=MOD(11,4)+0.5", "=RESTO(11;4)+0,5"));
    await expect(page.locator("output")).toHaveText(visitor.say("3.5", "3,5"));
    await visitor.button("Step by step", "Passo per passo").click();
    await expect(page.frameLocator("iframe").locator("section:visible")).toContainText(
      visitor.say("gives 3", "dà 3"),
    );
    await page.frameLocator("iframe").getByRole("slider").press("Escape");
    await expect(page.getByRole("dialog")).toBeHidden();
  });
});

test("the chosen language outlasts the page", async ({ page, visitor }) => {
  await visitor.visit("");
  await visitor.button("IT").click();
  await page.reload();
  await expect(page.getByRole("link", { name: "Gioca", exact: true })).toBeVisible();
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, locale: "it-IT" });

  test("every part fits, and passes axe", async ({ page, visitor }) => {
    const signs = {
      "": "output.value",
      "play/mastermind": ".peg",
      "play/minesweeper/1/30x16": ".covered",
      learn: ".chapters",
      "learn/Board": ".verdict",
      sheet: ".blank",
      mark: ".drop",
    };
    for (const [address, sign] of Object.entries(signs)) {
      await visitor.visit(address);
      await expect(page.locator(sign).first()).toBeVisible();
      await visitor.checkAccess();
    }
  });

  test("a finger flags, digs, and points at cells", async ({ page, visitor }) => {
    await visitor.visit("play/campomino/1");
    await page.getByRole("gridcell", { name: "B1" }).tap();
    await visitor.button("Flag", "Bandiera").tap();
    await page.getByRole("gridcell", { name: "A1" }).tap();
    await expect(page.getByRole("gridcell", { name: "A1: bandiera" })).toBeVisible();
    await expect(page.getByRole("gridcell", { name: "B1" })).toHaveText("2");

    await visitor.visit("learn/Reference");
    await visitor.cell("C8").tap();
    for (const [sign, cell] of [
      ["=", "C4"],
      ["*", "C5"],
      ["-", "C6"],
    ] as const) {
      await page.keyboard.type(sign);
      await visitor.cell(cell).tap();
      await expect(visitor.formula).toHaveValue(new RegExp(`${cell}$`));
    }
    await visitor.button("Enter", "Conferma").tap();
    await expect(page.locator(".verdict")).toContainText("Giusto!");
  });
});
