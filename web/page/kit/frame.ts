// The pages that the library writes, shown in frames. It has escaped all that came from a workbook.

import { openDialog } from "./dialog";
import { element } from "./dom";
import { addFonts } from "./fonts";

/** Dresses the page of `explain --html` as the rest of this one. */
const STEPPER = `
  body { margin: 0; padding: 3px; max-width: none; font: 16px/1.4 Text, sans-serif; color: #1b2a52; }
  h1, code, section table { font-family: Code, monospace; font-variant-ligatures: none; }
  h1 { margin: 0; max-height: none; font-size: .9rem; font-weight: 400; }
  code, .result p:first-of-type { font-size: 1.15rem; }
  nav { margin: .7rem 0; }
  nav small { display: none; }
  button { padding: .4rem .8rem; font-weight: 700; background: #2247b5; }
  :focus-visible { outline: 3px solid #1b2a52; outline-offset: 0; }
  input { accent-color: #2247b5; }
  section { min-height: 7rem; padding: .8rem; background: #f8f4e9; }
  aside { max-height: 18rem; }
  table { font-size: .85rem; }
  footer span { margin: 0 .3rem .4rem 0; }`;

/** A frame that is as tall as its page, so that only what is around it scrolls. */
export function framed(title: string, html: string, dress?: (page: Document) => void): HTMLIFrameElement {
  const frame = element("iframe", { title, srcdoc: html });
  frame.addEventListener("load", () => {
    const page = frame.contentDocument;
    if (!page) return;
    frame.classList.add("loaded");
    dress?.(page);
    const fit = (): void => {
      frame.style.height = `${Math.ceil(page.documentElement.getBoundingClientRect().height) + 2}px`;
    };
    new ResizeObserver(() => requestAnimationFrame(fit)).observe(page.documentElement);
    fit();
    page.addEventListener("keydown", (event) => event.key === "Escape" && frame.closest("dialog")?.close());
    // A link within the page would otherwise be taken as one into the page around it.
    page.addEventListener("click", (event) => {
      const target = (event.target as Element).closest("a")?.getAttribute("href");
      if (!target) return;
      event.preventDefault();
      page.getElementById(target.slice(1))?.scrollIntoView();
    });
  });
  return frame;
}

/** A frame for a page that steps through a formula. */
export function stepper(title: string, html: string): HTMLIFrameElement {
  return framed(title, html, (page) => {
    addFonts(page);
    page.head.append(element("style", {}, STEPPER));
    // In a dialog that has just opened, the arrow keys step at once.
    if (document.activeElement?.closest(".dialog-title")) page.getElementById("next")?.focus();
  });
}

export function openStepper(title: string, html: string): void {
  openDialog(title, stepper(title, html));
}
