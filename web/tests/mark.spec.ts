import { mkdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";

import { expect } from "@playwright/test";
import { strFromU8, unzipSync } from "fflate";

import { foglio, project, workbook } from "./command";
import { inBothLanguages, test, written } from "./visitor";

function handedIn(name: string, ...answers: string[]): string {
  const path = test.info().outputPath(name);
  foglio(
    "recalc",
    project("workbooks/lessons.xlsx"),
    "-o",
    path,
    ...answers.flatMap((answer) => ["--set", answer]),
  );
  return path;
}

function exercise(total: string, withTax: string, isKey = false): Uint8Array {
  const Marking = [
    ["Cells", "Role", "Values", "Points"],
    ["A1:A2", "input", "1..9"],
    ["B1", "answer", "", 2],
    ["C1", "answer"],
  ];
  return workbook({ Shop: [[2, total, withTax], [3]], ...(isKey && { Marking }) });
}

inBothLanguages(() => {
  test("a folder of lessons gets the command's gradebook and pages", async ({ page, visitor }) => {
    const folder = test.info().outputPath("3A");
    mkdirSync(folder, { recursive: true });
    handedIn("3A/ada.xlsx", "Reference_Answer==C4*C5-C6", "Dice_Answer==INT(C5*6)+1");
    handedIn("3A/<i>bruno.xlsx", "Reference_Answer=37", "Sum_Answer==SUM(C4:G4)");
    for (const name of ["3A/broken.xlsx", "3A/~$ada.xlsx", "3A/notes.pdf"]) written(name, "%PDF-1.7");
    await visitor.visit("mark");
    await visitor.choose(visitor.button("Choose a folder", "Scegli una cartella"), folder);
    const gradebook = await visitor.download(visitor.button("Gradebook (CSV)", "Registro (CSV)"));
    await expect(page.locator("tbody th")).toHaveText(["3A/<i>bruno.xlsx", "3A/ada.xlsx", "3A/broken.xlsx"]);
    await expect(page.locator(".score")).toHaveText(["0/27", "2/27"]);
    await expect(page.locator("td.failure")).toContainText("PDF");
    await visitor.checkAccess();

    const pages = test.info().outputPath("pages");
    const wanted = foglio("grade", "--lang", visitor.lang, "--csv", "--feedback", pages, folder);
    expect(readFileSync(gradebook, "utf8").trim()).toBe(wanted.replaceAll(folder, "3A"));
    const zip = unzipSync(
      readFileSync(
        await visitor.download(visitor.button("Feedback pages (ZIP)", "Pagine per gli alunni (ZIP)")),
      ),
    );
    expect(Object.keys(zip)).toHaveLength(2);
    for (const [name, bytes] of Object.entries(zip))
      expect(strFromU8(bytes)).toBe(readFileSync(`${pages}/${name}`, "utf8"));

    await visitor.button("3A/<i>bruno.xlsx").click();
    await expect(page.frameLocator("iframe").locator("h1")).toHaveText("<i>bruno.xlsx");
    await expect(page.frameLocator("iframe").locator("article")).toHaveCount(2);
    await visitor.checkAccess();
  });
});

test("a key marks a teacher's own exercise, and gives its handout", async ({ page, visitor }) => {
  const key = written("key.xlsx", exercise("=A1*A2", "=B1+5", true));
  await visitor.visit("mark");
  const bytes = [...exercise("=A1+A2", "=B1+5")];
  const dataTransfer = await page.evaluateHandle((own) => {
    const dropped = new DataTransfer();
    dropped.items.add(new File([new Uint8Array(own)], "ada.xlsx"));
    return dropped;
  }, bytes);
  await page.locator("main").dispatchEvent("drop", { dataTransfer });
  await expect(page.locator("td.failure")).toContainText("none of the lessons");

  await visitor.choose(visitor.button("Choose a key"), written("unsolved.xlsx", exercise("", "")));
  await expect(visitor.notice).toContainText(/unsolved\.xlsx: .*Marking/);
  await visitor.choose(visitor.button("Choose a key"), key);
  await expect(page.locator("tbody td")).toHaveText(["1/3", "✗", "(✓)"]);
  await visitor.choose(
    visitor.button("Choose files"),
    written("bruno.xlsx", exercise("=A2*A1", "=5+B1")),
    key,
  );
  await expect(page.locator(".score")).toHaveText(["1/3", "3/3"]);

  const handout = await visitor.download(visitor.button("The pupils' copy"));
  expect([basename(handout), foglio("eval", "-f", handout, "COUNTA(A1:C2)", "SHEETS()")]).toEqual([
    "key-handout.xlsx",
    "2\n1",
  ]);
});

test("marking shows its progress, and a stop keeps the marks so far", async ({ page, visitor }) => {
  const slow = "=A1*A2+0*SUM(SIN(SEQUENCE(1e6,9)+A1))";
  await visitor.visit("mark");
  await visitor.choose(
    visitor.button("Choose a key"),
    written("key.xlsx", exercise("=A1*A2", "=B1+5", true)),
  );
  await expect(visitor.button("Remove")).toBeVisible();
  await visitor.choose(
    visitor.button("Choose files"),
    written("ada.xlsx", exercise("=A1*A2", "")),
    written("slow.xlsx", exercise(slow, "")),
  );
  await expect(page.getByRole("progressbar", { name: "Marking 2 of 2: slow.xlsx" })).toBeVisible();
  await visitor.button("Stop").click();
  await expect(page.getByRole("heading", { name: "Marked: 1 of 2" })).toBeVisible();
  expect(readFileSync(await visitor.download(visitor.button("Gradebook (CSV)")), "utf8")).toContain(
    "ada.xlsx,2,2,0",
  );
});
