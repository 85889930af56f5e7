// The WebAssembly build against the command, on the public cases. See docs/testing.md.

import { readFileSync } from "node:fs";

import { expect } from "@playwright/test";

import { foglio } from "./command";
import { test } from "./visitor";
import { startWorker } from "./worker";

type Content = number | string | boolean | { formula: string };

interface Case {
  id: string;
  lang: "en" | "it";
  cells: Record<string, Content>;
  formula: string;
}

function typed(content: Content, lang: Case["lang"]): string {
  if (typeof content === "object") return `=${content.formula}`;
  if (typeof content === "string") return `'${content}`;
  if (typeof content === "boolean")
    return (lang === "it" ? ["FALSO", "VERO"] : ["FALSE", "TRUE"])[Number(content)] ?? "";
  return lang === "it" ? String(content).replace(".", ",") : String(content);
}

/** The system's sines and logarithms may differ from WebAssembly's in the last digits. */
function isSame(got: unknown, wanted: unknown): boolean {
  if (Array.isArray(got) && Array.isArray(wanted))
    return got.length === wanted.length && got.every((own, at) => isSame(own, wanted[at]));
  if (typeof got === "number" && typeof wanted === "number")
    return Math.abs(got - wanted) <= 1e-12 * Math.abs(wanted);
  return JSON.stringify(got) === JSON.stringify(wanted);
}

for (const file of ["cases", "open", "excel"]) {
  test(`the page gives the command's results on ${file}.jsonl`, async ({ page, visitor }) => {
    const folder = process.env.FOGLIO_TEST_DATA;
    test.skip(!folder, "needs the public test data, in FOGLIO_TEST_DATA");
    test.slow();
    const lines = readFileSync(`${folder}/cases/${file}.jsonl`, "utf8").trim().split("\n");
    // What draws on chance or the clock has no one result.
    const cases = lines
      .filter((line) => !/\b(RAND\w*|NOW|TODAY)\(/.test(line))
      .map((line) => {
        const { id, lang, cells, formula } = JSON.parse(line) as Case;
        return {
          id,
          lang,
          formula: `=${formula}`,
          ranges: Object.keys(cells),
          texts: Object.values(cells).map((own) => typed(own, lang)),
        };
      });
    await visitor.visit("mark");
    const worker = await startWorker(page);
    const results = await worker.evaluate(async (ask, all) => {
      const values = [];
      for (const { lang, formula, ranges, texts } of all) {
        await ask({ lang, call: ["open", undefined, []] });
        const entered = await ask({ lang, call: ["enter", "Sheet1", ranges, texts] });
        const response = "reply" in entered ? await ask({ lang, call: ["evaluate", formula] }) : entered;
        if ("reply" in response) values.push((response.reply as { value: unknown }).value);
        else values.push("refused" in response ? null : response);
      }
      return JSON.stringify(values);
    }, cases);

    const values = JSON.parse(results) as unknown[];
    const differences = cases.flatMap(({ id, lang, formula, ranges, texts }, at) => {
      const edits = ranges.map((range, own) => `--set=${range}=${texts[own]}`);
      const wanted = foglio("eval", "--json", "--lang", lang, ...edits, formula) || "null";
      return isSame(values[at], JSON.parse(wanted))
        ? []
        : [`${id}: ${formula} gave ${JSON.stringify(values[at])}, not ${wanted}`];
    });
    expect(differences).toEqual([]);
    const calculated = values.filter((value) => value !== null).length;
    expect(calculated).toBeGreaterThan(lines.length * 0.8);
    console.log(`${cases.length} of ${lines.length} cases compared, of which ${calculated} have a value`);
  });
}
