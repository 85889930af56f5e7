// What the browser keeps between visits. A school's settings may forbid it, and then these throw.

type Key = "foglio.lang" | "foglio.progress";

export function stored(key: Key): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** Tells whether the browser has kept it. */
export function store(key: Key, text: string): boolean {
  try {
    localStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}
