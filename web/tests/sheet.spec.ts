import { readFileSync } from "node:fs";

import { expect } from "@playwright/test";

import { foglio, project, workbook } from "./command";
import { inBothLanguages, test, written } from "./visitor";

const MARKUP = "<img src=x onerror=alert(1)>";
const SHOP = {
  Shop: [
    [MARKUP, 2, 10, "=B1*C1"],
    ["pens", 3, 5],
    ["ink", 4, 0.5],
    ["", "", "", "=SUM(D1:D3)*'<b>'!A1"],
    ["=1/B9"],
  ],
  "<b>": [[2]],
};

inBothLanguages(() => {
  test("a workbook is filled down, traced, explained, checked and saved as recalc saves it", async ({
    page,
    visitor,
  }) => {
    const file = written(`${MARKUP}.xlsx`, workbook(SHOP));
    await visitor.visit("sheet");
    await visitor.choose(visitor.button("Open", "Apri"), file);
    await expect(page.locator("main h1")).toHaveText(`${MARKUP}.xlsx`);
    await expect(visitor.shown("A1")).toHaveText(MARKUP);
    await expect(visitor.shown("C3")).toHaveText(visitor.say("0.5", "0,5"));

    await visitor.cell("D1").click();
    for (const key of ["Shift+ArrowDown", "Shift+ArrowDown", "Control+d"]) await page.keyboard.press(key);
    await expect(visitor.shown("D4")).toHaveText("74");
    await visitor.button("Undo", "Annulla").click();
    await expect(visitor.shown("D4")).toHaveText("40");
    await page.keyboard.press("Control+y");
    await expect(visitor.shown("D4")).toHaveText("74");

    await visitor.cell("D4").click();
    await expect(page.frameLocator("iframe").locator("td.used")).toHaveText(["20", "15", "2"]);
    await visitor.checkAccess();
    await visitor.button("Precedents", "Precedenti").click();
    await page.locator(".trace").getByRole("button", { name: "'<b>'!A1" }).click();
    await expect(visitor.button("<b>")).toHaveAttribute("aria-pressed", "true");
    await page.getByRole("button", { name: visitor.say("Check", "Controllo") }).click();
    await expect(page.locator(".findings .error")).toContainText("#DIV/0!");
    await visitor.button("Shop!A5").click();
    await expect(visitor.formula).toHaveValue("=1/B9");
    await visitor.checkAccess();
    await expect(page.locator("img, main b")).toHaveCount(0);

    const saved = await visitor.download(visitor.button("Download", "Scarica"));
    const recalculated = test.info().outputPath("recalc.xlsx");
    foglio("recalc", file, "--set", "D1:D3==B1*C1", "-o", recalculated);
    expect(foglio("show", "--formulas", saved)).toBe(foglio("show", "--formulas", recalculated));
    expect(foglio("eval", "-f", saved, "D3", "D4")).toBe("2\n74");
  });

  test("a bad formula or file is refused, and loses no work", async ({ page, visitor }) => {
    await visitor.visit("sheet");
    await visitor.type("A1", "21");
    await visitor.type("B1", "=A1*/2");
    await expect(page.getByRole("alert")).toContainText("/");
    await expect(visitor.formula).toHaveValue("=A1*/2");
    await page.keyboard.press("Backspace");
    await page.keyboard.press("Enter");
    await expect(visitor.shown("B1")).toHaveText("42");

    await visitor.choose(visitor.button("Open", "Apri"), written("scan.xlsx", "%PDF-1.7"));
    await visitor.button("Drop them", "Scartale").click();
    await expect(visitor.notice).toContainText(/scan\.xlsx: .*PDF/);
    await visitor.type("A1", "4");
    await expect(visitor.shown("B1")).toHaveText("8");
  });
});

test("an untouched workbook shows its formats, and downloads byte for byte as recalc writes it", async ({
  visitor,
}) => {
  // The lessons have one random number, which is typed over here.
  const file = test.info().outputPath("given.xlsx");
  const recalculated = test.info().outputPath("recalc.xlsx");
  foglio("recalc", project("workbooks/lessons.xlsx"), "--set", "'6 Dice'!C4=0", "-o", file);
  foglio("recalc", file, "-o", recalculated);
  const wanted = readFileSync(recalculated);
  await visitor.visit("sheet");
  await visitor.choose(visitor.button("Open"), file);
  await visitor.page.getByRole("button", { name: /^12 / }).click();
  await expect(visitor.shown("C4")).toHaveText("80.00");
  await expect(visitor.shown("C5")).toHaveText("15%");
  expect(readFileSync(await visitor.download(visitor.button("Download"))).equals(wanted)).toBe(true);
});

test("the clipboard carries formulas inside the page, and text in and out of it", async ({
  page,
  visitor,
}) => {
  await visitor.visit("sheet");
  await visitor.cell("A1").click();
  await page.evaluate(() => navigator.clipboard.writeText("1.5\t=A1*2\n2026-01-31\t\n"));
  await page.keyboard.press("Control+v");
  await expect(visitor.shown("A2")).toHaveText("2026-01-31");
  await visitor.cell("B1").click();
  await visitor.button("Copy").click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe("3\n");
  await visitor.cell("C1").click();
  await page.keyboard.press("Control+v");
  await expect(visitor.shown("C1")).toHaveText("6");

  // Edits that were typed in one language are undone and redone in the other.
  await visitor.button("IT").click();
  await expect(visitor.shown("A1")).toHaveText("1,5");
  await page.getByRole("button", { name: "Annulla", exact: true }).click();
  await expect(visitor.shown("C1")).toHaveCount(0);
  await expect(visitor.shown("B1")).toHaveText("3");
});

test("an undo shows where it acts, and a cycle is saved once the user allows it", async ({
  page,
  visitor,
}) => {
  await visitor.visit("sheet");
  await visitor.choose(
    visitor.button("Open"),
    written("two.xlsx", workbook({ One: [[1], [2]], Two: [[3]] })),
  );
  await expect(visitor.shown("A2")).toHaveText("2");
  await page.getByRole("columnheader", { name: "A", exact: true }).click();
  await page.keyboard.press("Delete");
  await expect(visitor.shown("A2")).toHaveCount(0);
  await visitor.button("Two").click();
  await page.keyboard.press("Control+z");
  await expect(visitor.shown("A2")).toHaveText("2");

  await visitor.type("B1", "=B1+1");
  await visitor.button("Download").click();
  await expect(visitor.notice).toContainText("circular reference: One!B1");
  const saved = await visitor.download(visitor.button("Let cycles keep their values"));
  expect(foglio("show", "--formulas", saved)).toContain("=B1+1");
});

test("a CSV that can be read in two ways asks which", async ({ visitor }) => {
  await visitor.visit("sheet");
  await visitor.choose(visitor.button("Open"), written("days.csv", "day,n\n01/02/2026,1\n"));
  await visitor.type("C2", "=MONTH(A2)");
  await expect(visitor.shown("C2")).toHaveText("1");
  await visitor.button("Read the day first").click();
  await expect(visitor.shown("C2")).toHaveText("2");
  expect(
    readFileSync(await visitor.download(visitor.button("Download this sheet as CSV")), "utf8"),
  ).toContain("2026-02-01,1,2");
});

test("only the cells in sight are drawn, down to the last row", async ({ page, visitor }) => {
  await visitor.visit("sheet");
  await visitor.type("A1", "=SEQUENCE(1048576)");
  await expect(visitor.shown("A2")).toHaveText("2");
  await page.keyboard.press("Control+ArrowDown");
  await expect(visitor.shown("A1048576")).toHaveText("1048576");
  await expect(visitor.cell("A1048576")).toBeInViewport();
  expect(await page.getByRole("gridcell").count()).toBeLessThan(700);
  await visitor.cell("A1048570").click();
  await expect(page.getByRole("textbox", { name: "Name box" })).toHaveValue("A1048570");
});

test("long work can be stopped, and the edits before it stay", async ({ page, visitor }) => {
  await visitor.visit("sheet");
  await visitor.type("A1", "7");
  await visitor.type("B1", "=A1*6");
  await expect(visitor.shown("B1")).toHaveText("42");
  const name = page.getByRole("textbox", { name: "Name box" });
  await visitor.type("C1", "=SUM(SIN(SEQUENCE(1e5)+ROW()))");
  await name.fill("C1:C200000");
  await name.press("Enter");
  await expect(page.getByRole("grid")).toBeFocused();
  await page.keyboard.press("Control+d");
  await expect(page.getByRole("progressbar")).toBeVisible();
  await visitor.button("Stop").click();
  await expect(page.getByRole("alert")).toContainText("The change was not made");
  await visitor.type("A1", "8");
  await expect(visitor.shown("B1")).toHaveText("48");
  await expect(visitor.shown("C2")).toHaveCount(0);
});

test("too deep a formula is refused, and the sheet lives on", async ({ page, visitor }) => {
  const nested = (depth: number, inside: string): string =>
    `${"ABS(".repeat(depth)}${inside}${")".repeat(depth)}`;
  const recursion = (depth: number, nesting: number): string =>
    `=LET(f,LAMBDA(g,n,IF(n=0,0,1+${nested(nesting, "g(g,n-1)")})),f(f,${depth}))`;
  await visitor.visit("sheet");
  await visitor.type("A1", `=${nested(195, "-7")}`);
  await expect(visitor.shown("A1")).toHaveText("7");
  await visitor.type("A2", recursion(190, 0));
  await expect(visitor.shown("A2")).toHaveText("190");

  await visitor.type("A3", `=${nested(3000, "1")}`);
  await expect(page.getByRole("alert")).toContainText("The nesting limit of 200 is passed");
  await page.keyboard.press("Escape");
  await visitor.type("A3", recursion(100_000, 0));
  await visitor.cell("A3").click();
  await expect(page.locator(".caution")).toContainText("the depth limit of 200 is passed");

  // This is within each limit, but the two together are more than the stack holds.
  await visitor.type("A4", recursion(190, 180));
  await expect(page.getByRole("alert")).toContainText("nested too deeply for a browser");
  await page.keyboard.press("Escape");
  await visitor.type("A4", "=A1+A2");
  await expect(visitor.shown("A4")).toHaveText("197");
});
