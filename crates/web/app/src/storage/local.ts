// `localStorage`, under our own prefix. A browser may forbid it, and what is kept here can be done without.

const PREFIX = "coldroll.";

function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export const local = {
  get: (key: string) => attempt(() => localStorage.getItem(PREFIX + key)),
  getJson: (key: string): unknown => attempt(() => JSON.parse(localStorage.getItem(PREFIX + key) ?? "")),
  set: (key: string, text: string) => attempt(() => localStorage.setItem(PREFIX + key, text)),
  remove: (key: string) => attempt(() => localStorage.removeItem(PREFIX + key)),
  keys(start: string): string[] {
    const all = attempt(() => Object.keys(localStorage)) ?? [];
    return all.filter((key) => key.startsWith(PREFIX + start)).map((key) => key.slice(PREFIX.length));
  },
};
