// Game 1 has the secret 4245, and Campo Mino's mines on A1, D1 and B2.

import { type Locator, type Page, expect } from "@playwright/test";

import { foglio } from "./command";
import { inBothLanguages, test, written } from "./visitor";

function square(page: Page, name: string): Locator {
  return page.getByRole("gridcell", { name: new RegExp(`^${name}:`) });
}

inBothLanguages(() => {
  test("Mastermind is played by mouse and keyboard, explained, saved and taken up again", async ({
    page,
    visitor,
  }) => {
    await visitor.visit("play/mastermind/1");
    for (const colour of "1122") await visitor.button(`Colour ${colour}`, `Colore ${colour}`).click();
    await page.keyboard.press("Enter");
    await expect(page.locator(".news")).toHaveText(
      visitor.say(
        "Right place: 0. Wrong place: 1. Codes left: 256.",
        "Posto giusto: 0. Posto sbagliato: 1. Codici rimasti: 256.",
      ),
    );
    await expect(page.locator(".guesses .pin.black")).toHaveCount(1);
    await expect(page.getByRole("timer")).not.toHaveText("0:00");
    await visitor.checkAccess();

    await page.locator("button.pins").click();
    const steps = page.frameLocator("iframe");
    await expect(steps.locator("h1")).toContainText(visitor.say("COUNTIF(", "CONTA.SE("));
    await expect(steps.locator("td")).toHaveCount(0);
    await visitor.checkAccess();
    await page.keyboard.press("Escape");

    const saved = await visitor.download(
      visitor.button("Download it as a workbook", "Scaricala come foglio di calcolo"),
    );
    expect(foglio("eval", "-f", saved, "INDEX(Mastermind_Remaining,1)")).toBe("256");
    await page.getByRole("link", { name: "Campo Mino" }).click();
    await visitor.choose(visitor.button("Open a saved game", "Apri una partita salvata"), saved);
    await expect(page.locator("button.pins")).toHaveCount(1);
    await page.keyboard.type("4246");
    await page.keyboard.press("Backspace");
    await page.keyboard.type("5\n");
    await expect(page.locator(".news")).toHaveText(visitor.say("You won!", "Hai vinto!"));
  });

  test("Campo Mino guards a flag, and is lost on a mine", async ({ page, visitor }) => {
    await visitor.visit("play/campomino/1");
    await square(page, "B1").click();
    await expect(square(page, "B1")).toHaveText("2");
    await square(page, "A1").click({ button: "right" });
    await expect(square(page, "A1")).toHaveAccessibleName(visitor.say("A1: flag", "A1: bandiera"));
    await square(page, "A1").click();
    await expect(page.locator(".news")).toHaveText(
      visitor.say("Take the flag off first.", "Prima togli la bandiera."),
    );
    for (const key of ["ArrowRight", "ArrowDown", "Enter"]) await page.keyboard.press(key);
    await expect(page.locator(".news")).toHaveText(visitor.say("You lost.", "Hai perso."));
    await expect(page.locator(".mine")).toHaveCount(3);
    await visitor.checkAccess();
  });
});

test("hints win Minesweeper, through a change of language", async ({ page, visitor }) => {
  await visitor.visit("play/minesweeper/7/5x5x3");
  await page.locator(".safe").click();
  await expect(page.locator(".dug").first()).toBeVisible();
  const dug = await page.locator(".dug").count();
  await visitor.button("IT").click();
  await expect(page.locator(".behind code")).toContainText("=SE(");
  await expect(page.locator(".dug")).toHaveCount(dug);
  while ((await page.locator(".covered").count()) > 3) {
    await page.getByRole("button", { name: "Aiuto" }).click();
    await page.locator(".safe").press("Enter");
    await expect(page.locator(".safe")).toHaveCount(0);
  }
  await expect(page.locator(".news")).toHaveText("Hai vinto!");
});

test("a link deals the same game, and a wrong one or a wrong file loses nothing", async ({
  page,
  visitor,
}) => {
  await visitor.visit("play/minesweeper");
  await visitor.button("30 × 16").click();
  await expect(page.getByRole("gridcell")).toHaveCount(480);
  const start = await page.locator(".safe").getAttribute("aria-label");
  await visitor.button("Copy a link to this game").click();
  await expect(visitor.notice).toContainText("Copied");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(link).toMatch(/#play\/minesweeper\/\d+\/30x16x99$/);
  await page.goto("about:blank");
  await page.goto(link);
  await expect(page.locator(".safe")).toHaveAttribute("aria-label", start ?? "");

  await visitor.visit("play/minesweeper/1/99x2");
  await expect(visitor.notice).toContainText("4 to 30 squares a side");
  await visitor.choose(visitor.button("Open a saved game"), written("notes.csv", "1,2,3\n"));
  await expect(visitor.notice).toContainText("notes.csv: cannot play Minesweeper");
  expect(page.url()).toBe(link);
});
