// The frame around the parts, and the way between them. The address tells which is shown:
// `#play/mastermind/5`, `#learn/Sum`.

import { isExpected, report } from "./engine/failures";
import { credits, home } from "./home";
import { choices, element, fill } from "./kit/dom";
import { addFonts } from "./kit/fonts";
import { type Lang, chooseLang, lang, say } from "./kit/lang";
import { dismiss, notices } from "./kit/notices";
import { learn } from "./learn/learn";
import { mark } from "./mark/mark";
import { type PartName, partTitles } from "./parts";
import { play } from "./play/play";
import { sheet } from "./sheet/sheet";

const PARTS: Record<PartName, (path: string[]) => HTMLElement> = { play, learn, sheet, mark };

function header(current: PartName | undefined): HTMLElement {
  const links = Object.entries(partTitles()).map(([name, title]) =>
    element("a", { href: `#${name}`, "aria-current": name === current ? "page" : null }, title),
  );
  const spoken = (code: Lang, name: string): [Lang, HTMLElement] => [
    code,
    element("abbr", { lang: code, title: name }, code.toUpperCase()),
  ];
  const languages = choices(
    say("Language", "Lingua"),
    [spoken("en", "English"), spoken("it", "Italiano")],
    lang,
    (chosen) => {
      chooseLang(chosen);
      draw();
      document.querySelector<HTMLElement>('header [aria-pressed="true"]')?.focus();
    },
  );
  const logo = element(
    "a",
    { class: "logo", href: "#" },
    element("span", { "aria-hidden": true }, "="),
    "foglio",
  );
  return element(
    "header",
    {},
    logo,
    element("nav", { "aria-label": say("Parts", "Parti") }, ...links),
    languages,
  );
}

function draw(): void {
  const [first = "", ...path] = location.hash.slice(1).split("/");
  const name = Object.hasOwn(PARTS, first) ? (first as PartName) : undefined;
  document.documentElement.lang = lang;
  document.title = name ? `${partTitles()[name]} · foglio` : "foglio";
  dismiss();
  const part = name ? PARTS[name](path) : home();
  part.tabIndex = -1;
  fill(page, header(name), part, credits());
  part.focus({ preventScroll: true });
  scrollTo(0, 0);
}

const page = element("div", "page");
addFonts(document);
document.body.append(page, notices);
addEventListener("hashchange", draw);
// A link to where the user is draws the part anew, as is needed after its loading was stopped.
page.addEventListener(
  "click",
  ({ target }) => (target as Element).closest("a")?.href === location.href && draw(),
);
// A call that fails where nothing more particular is to be done about it ends up here.
addEventListener("unhandledrejection", (event) => {
  if (isExpected(event.reason)) event.preventDefault();
  report(event.reason);
});
// A file that is dropped beside its place must not replace the page, and the work in it.
for (const type of ["dragover", "drop"]) addEventListener(type, (event) => event.preventDefault());
draw();
