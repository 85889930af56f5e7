// A cell's precedents or dependents, as a tree to click through.

import type { Area, TraceNode } from "../engine/replies";
import { element, plainButton } from "../kit/dom";
import { say } from "../kit/lang";

export function placeButton(name: string, area: Area, goTo: (area: Area) => void): HTMLElement {
  return plainButton({ class: "place" }, () => goTo(area), name);
}

export function traceTree(nodes: TraceNode[], goTo: (area: Area) => void): HTMLElement {
  const item = ({ to, isRepeated, isCircular }: TraceNode["links"][number]): HTMLElement => {
    const { name, area, value, formula, links, more } = nodes[to] as TraceNode;
    const remark = isCircular ? say("cycle", "ciclo") : isRepeated && say("repeated", "ripetuta");
    const rest = more > 0 && element("li", "small", say(`and ${more} more`, `e altre ${more}`));
    return element(
      "li",
      {},
      element(
        "div",
        {},
        placeButton(name, area, goTo),
        " ",
        element("strong", {}, value),
        remark && element("em", {}, ` (${remark})`),
      ),
      !isRepeated && formula !== null && element("code", {}, formula),
      !isRepeated && links.length + more > 0 && element("ul", {}, ...links.map(item), rest),
    );
  };
  return element("ul", "trace", item({ to: 0, isRepeated: false, isCircular: false }));
}
