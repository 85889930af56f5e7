import type { At, Rect } from "../engine/replies";

/** About the pixels that a digit takes in a cell. */
export const LETTER = 8.8;

export function between([rowA, columnA]: At, [rowB, columnB]: At): Rect {
  return {
    top: Math.min(rowA, rowB),
    left: Math.min(columnA, columnB),
    bottom: Math.max(rowA, rowB),
    right: Math.max(columnA, columnB),
  };
}

export function contains(outer: Rect, inner: Rect): boolean {
  return (
    outer.top <= inner.top &&
    outer.left <= inner.left &&
    outer.bottom >= inner.bottom &&
    outer.right >= inner.right
  );
}

export function holds(rect: Rect, at: At): boolean {
  return contains(rect, between(at, at));
}

export function columnName(column: number): string {
  const letter = String.fromCharCode(65 + (column % 26));
  return column < 26 ? letter : columnName(Math.floor(column / 26) - 1) + letter;
}

export function cellName([row, column]: At): string {
  return `${columnName(column)}${row + 1}`;
}

export function rangeName({ top, left, bottom, right }: Rect): string {
  const first = cellName([top, left]);
  const last = cellName([bottom, right]);
  return first === last ? first : `${first}:${last}`;
}

/** The rows or the columns of a grid, measured in pixels. One of size 0 is hidden. */
export class Axis {
  readonly sizes = new Map<number, number>();

  constructor(
    public count: number,
    private readonly usual: number,
  ) {}

  size(index: number): number {
    return this.sizes.get(index) ?? this.usual;
  }

  start(index: number): number {
    let start = index * this.usual;
    for (const [other, size] of this.sizes) if (other < index) start += size - this.usual;
    return start;
  }

  /** The one that a pixel is in, or else the nearest. */
  at(pixel: number): number {
    let [low, high] = [0, this.count - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.start(middle) <= Math.max(0, pixel)) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /** So many further on, as far as there are any that are not hidden. */
  step(from: number, by: number): number {
    let to = Math.max(0, Math.min(this.count - 1, from + by));
    while (this.size(to) === 0 && by !== 0) to += Math.sign(by);
    return to < 0 || to >= this.count ? this.at(this.start(Math.max(0, to))) : to;
  }

  /** Those from `first` to `last` that are not hidden. */
  shown(first: number, last: number): number[] {
    const all = Array.from({ length: last - first + 1 }, (_, index) => first + index);
    return all.filter((index) => this.size(index) > 0);
  }
}
