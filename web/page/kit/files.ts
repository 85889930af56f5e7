// Files come from the user's disk and go back to it, and nowhere else.

import { element } from "./dom";

export type Bytes = Uint8Array<ArrayBuffer>;

/** A file, with the folders that it was found in: `3A/ada.xlsx`. */
export interface Found {
  path: string;
  file: File;
  isInFolder: boolean;
}

export function bytesOfBase64(text: string): Bytes {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < letters.length; at++) bytes[at] = letters.charCodeAt(at);
  return bytes;
}

export async function bytesOf(file: File): Promise<Bytes> {
  return new Uint8Array(await file.arrayBuffer());
}

/** `budget` for `budget.xlsx`. */
export function stem(name: string): string {
  return name.replace(/\.[^.]*$/, "");
}

/** The extension for a changed copy of a file. Excel refuses one with macros under another. */
export function workbookExtension(original: string): string {
  return /\.(xlsm|xltx|xltm|xlam)$/i.exec(original)?.[0] ?? ".xlsx";
}

export function download(name: string, content: Bytes | string): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function pick(what: "file" | "files" | "folder", take: (found: Found[]) => unknown): void {
  const input = element("input", { type: "file" });
  input.multiple = what === "files";
  input.webkitdirectory = what === "folder";
  const found = (file: File): Found => ({
    file,
    path: file.webkitRelativePath || file.name,
    isInFolder: what === "folder",
  });
  input.addEventListener("change", () => take([...(input.files ?? [])].map(found)));
  input.click();
}

/** Lets `pick` and `acceptDrops` serve a place that takes one file. */
export function firstFile(take: (file: File) => unknown): (found: Found[]) => unknown {
  return ([found]) => found && take(found.file);
}

/** Lets files and folders be dropped on `zone`. Of zones inside each other, the innermost takes them. */
export function acceptDrops(zone: HTMLElement, take: (found: Found[]) => unknown): void {
  zone.addEventListener("dragover", (event) => {
    if (!event.defaultPrevented && event.dataTransfer?.types.includes("Files"))
      zone.classList.add("dropping");
    event.preventDefault();
  });
  zone.addEventListener("dragleave", () => zone.classList.remove("dropping"));
  zone.addEventListener("drop", async (event) => {
    zone.classList.remove("dropping");
    if (event.defaultPrevented) return;
    event.preventDefault();
    const found = [...(event.dataTransfer?.items ?? [])].map((item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      if (entry?.isDirectory) return filesIn(entry);
      return Promise.resolve(file ? [{ file, path: file.name, isInFolder: false }] : []);
    });
    take((await Promise.all(found)).flat());
  });
}

async function filesIn(entry: FileSystemEntry): Promise<Found[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((give, fail) => (entry as FileSystemFileEntry).file(give, fail));
    return [{ file, path: entry.fullPath.slice(1), isInFolder: true }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Found[] = [];
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((give, fail) => reader.readEntries(give, fail));
    if (entries.length === 0) return found;
    found.push(...(await Promise.all(entries.map(filesIn))).flat());
  }
}
