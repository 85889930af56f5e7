// Elements are made here and nowhere else. A string is always text, so none can become markup.

import { type IconName, icon } from "./icons";

export type Child = Node | string | false | null | undefined;
type Attributes = Record<string, string | number | boolean | null | undefined>;

/** An element. In place of its attributes, a string gives its classes. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes | string = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  const all = typeof attributes === "string" ? { class: attributes } : attributes;
  for (const [name, value] of Object.entries(all)) {
    if (value !== null && value !== undefined) made.setAttribute(name, String(value));
  }
  return fill(made, ...children);
}

/** Replaces an element's children. Those that are `false`, `null` or `undefined` are left out. */
export function fill<Parent extends Element>(parent: Parent, ...children: Child[]): Parent {
  parent.replaceChildren(...children.filter((child) => typeof child === "string" || child instanceof Node));
  return parent;
}

/** A button that has no look but what its attributes give it. */
export function plainButton(
  attributes: Attributes,
  act: () => unknown,
  ...children: Child[]
): HTMLButtonElement {
  const made = element("button", { type: "button", ...attributes }, ...children);
  made.addEventListener("click", () => act());
  return made;
}

/** `kind` holds classes of `controls.css`, such as `primary` or `quiet`. */
export function button(label: string, act: () => unknown, picture?: IconName, kind = ""): HTMLButtonElement {
  return plainButton({ class: `button ${kind}` }, act, picture && icon(picture), element("span", {}, label));
}

/** Buttons of which one is pressed. */
export function choices<Choice>(
  label: string,
  options: [Choice, ...Child[]][],
  chosen: Choice,
  choose: (choice: Choice) => unknown,
): HTMLElement {
  const buttons: HTMLElement[] = options.map(([choice, ...words], place) => {
    const press = (): void => {
      buttons.forEach((own, at) => (own.ariaPressed = String(at === place)));
      choose(choice);
    };
    return plainButton({ "aria-pressed": choice === chosen }, press, ...words);
  });
  return element("div", { class: "choices", role: "group", "aria-label": label }, ...buttons);
}

/** Words for a screen reader alone. */
export function unseen(words: string): HTMLElement {
  return element("span", "unseen", words);
}

/** The text that the build has put in one of the page's inert scripts. */
export function embedded(id: "worker" | "wasm" | "licences"): string {
  return document.getElementById(id)?.textContent.trim() ?? "";
}
