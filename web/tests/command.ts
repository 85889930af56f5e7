// The `foglio` command, which the page must agree with, and workbooks to give to both.

import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

import { strToU8, zipSync } from "fflate";

export function project(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

export const COMMAND = process.env.FOGLIO ?? project("target/quick/foglio");

/** What the command prints on standard output. */
export function foglio(...args: string[]): string {
  const { stdout, error } = spawnSync(COMMAND, args, { encoding: "utf8" });
  if (error) throw new Error(`build ${COMMAND}, or name the command in FOGLIO`, { cause: error });
  return stdout.trimEnd();
}

type Rows = (string | number)[][];

function escaped(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
}

function cellXml(content: string | number, address: string): string {
  if (typeof content === "number") return `<c r="${address}"><v>${content}</v></c>`;
  if (content.startsWith("=")) return `<c r="${address}"><f>${escaped(content.slice(1))}</f></c>`;
  return content && `<c r="${address}" t="inlineStr"><is><t>${escaped(content)}</t></is></c>`;
}

/** An .xlsx file of these sheets, in which a text that starts with = is a formula. */
export function workbook(sheets: Record<string, Rows>): Uint8Array {
  const schemas = "http://schemas.openxmlformats.org";
  const main = `xmlns="${schemas}/spreadsheetml/2006/main"`;
  const kinds = `${schemas}/officeDocument/2006/relationships`;
  const relations = (inside: string): string =>
    `<Relationships xmlns="${schemas}/package/2006/relationships">${inside}</Relationships>`;
  const each = (write: (name: string, n: number) => string): string =>
    Object.keys(sheets)
      .map((name, n) => write(name, n + 1))
      .join("");
  const parts: Record<string, string> = {
    "[Content_Types].xml": `<Types xmlns="${schemas}/package/2006/content-types"><Default Extension="xml" ContentType="application/xml"/></Types>`,
    "_rels/.rels": relations(
      `<Relationship Id="r" Type="${kinds}/officeDocument" Target="xl/workbook.xml"/>`,
    ),
    "xl/_rels/workbook.xml.rels": relations(
      each((_, n) => `<Relationship Id="r${n}" Type="${kinds}/worksheet" Target="${n}.xml"/>`),
    ),
    "xl/workbook.xml": `<workbook ${main} xmlns:r="${kinds}"><sheets>${each((name, n) => `<sheet name="${escaped(name)}" sheetId="${n}" r:id="r${n}"/>`)}</sheets></workbook>`,
  };
  for (const [n, rows] of Object.values(sheets).entries()) {
    const lines = rows.map(
      (row, r) =>
        `<row r="${r + 1}">${row.map((own, c) => cellXml(own, `${"ABCDEFGH"[c]}${r + 1}`)).join("")}</row>`,
    );
    parts[`xl/${n + 1}.xml`] = `<worksheet ${main}><sheetData>${lines.join("")}</sheetData></worksheet>`;
  }
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
}
