// Someone who has opened the built file from disk. Any request or console error fails their test.

import { writeFileSync } from "node:fs";

import { AxeBuilder } from "@axe-core/playwright";
import { type Locator, type Page, test as base, expect } from "@playwright/test";

export const PAGE = new URL("../dist/foglio.html", import.meta.url);

export class Visitor {
  constructor(
    readonly page: Page,
    readonly lang: "en" | "it",
  ) {}

  say(english: string, italian: string): string {
    return this.lang === "it" ? italian : english;
  }

  async visit(address: string): Promise<void> {
    await this.page.goto(`${PAGE.href}#${address}`);
  }

  button(english: string, italian = english): Locator {
    return this.page.getByRole("button", { name: this.say(english, italian), exact: true });
  }

  cell(address: string): Locator {
    return this.page.locator(`#cell-${address}`);
  }

  /** What a cell displays, without what a screen reader is told of it. */
  shown(address: string): Locator {
    return this.cell(address).locator("span:not(.unseen)");
  }

  get formula(): Locator {
    return this.page.getByRole("textbox", { name: "Formula" });
  }

  get notice(): Locator {
    return this.page.locator(".notice:not(.working)");
  }

  /** Clicks a cell, types over it and presses Enter. */
  async type(address: string, text: string): Promise<void> {
    await this.cell(address).click();
    await expect(this.page.getByRole("grid")).toBeFocused();
    await this.page.keyboard.type(text.slice(0, 1));
    await this.page.keyboard.insertText(text.slice(1));
    await this.page.keyboard.press("Enter");
  }

  async drag(from: Locator, to: Locator): Promise<void> {
    await from.hover();
    await this.page.mouse.down();
    await to.hover();
    await this.page.mouse.up();
  }

  async choose(button: Locator, ...files: string[]): Promise<void> {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), button.click()]);
    await chooser.setFiles(files);
  }

  /** Gives the path of the file, which keeps the name that the page gave it. */
  async download(button: Locator): Promise<string> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), button.click()]);
    const path = test.info().outputPath(download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }

  /** Runs axe on the page and its frames, and checks that nothing sticks out sideways. */
  async checkAccess(): Promise<void> {
    // A framed page has its own landmarks and heading, and axe would count them with the outer page's.
    const repeated = ["landmark-unique", "landmark-no-duplicate-main", "heading-order"];
    const hasFrames = this.page.frames().length > 1;
    const { violations } = await new AxeBuilder({ page: this.page })
      .setLegacyMode()
      .disableRules(hasFrames ? repeated : [])
      .analyze();
    expect(
      violations.map(
        ({ id, nodes }) => `${id}: ${nodes.map((node) => `${node.html} ${node.failureSummary}`).join("\n")}`,
      ),
    ).toEqual([]);
    expect(
      await this.page.evaluate(() => document.documentElement.scrollWidth - innerWidth),
    ).toBeLessThanOrEqual(0);
  }
}

export const test = base.extend<{ visitor: Visitor }>({
  visitor: async ({ page, context, locale }, use) => {
    const faults: string[] = [];
    context.on("request", (request) => {
      if (!request.url().startsWith(PAGE.href) && !/^(blob|data):/.test(request.url()))
        faults.push(request.url());
    });
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("weberror", (error) => faults.push(String(error.error().stack)));
    await use(new Visitor(page, locale?.startsWith("it") ? "it" : "en"));
    expect(faults).toEqual([]);
  },
});

/** Declares tests once for a browser that is set to English, and once for an Italian one. */
export function inBothLanguages(declare: () => void): void {
  for (const locale of ["en-GB", "it-IT"]) {
    test.describe(locale, () => {
      test.use({ locale });
      declare();
    });
  }
}

/** Writes a file of the test's own, and gives its path. */
export function written(name: string, content: string | Uint8Array): string {
  const path = test.info().outputPath(name);
  writeFileSync(path, content);
  return path;
}
