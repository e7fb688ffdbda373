// A chart's numbers as text, to as many places as the workbench's tables give.

import type { Chart } from "coldroll";

const format = (options: Intl.NumberFormatOptions) =>
  new Intl.NumberFormat("en", { roundingMode: "halfEven", useGrouping: false, ...options }).format;

const percent = format({ style: "percent", minimumFractionDigits: 3 });
const smallPercent = format({ style: "percent", notation: "scientific", maximumSignificantDigits: 3 });
const number = format({ maximumFractionDigits: 4 });
const shortPercent = format({ style: "percent", maximumSignificantDigits: 3 });
const shortNumber = format({ maximumSignificantDigits: 4, notation: "compact" });

export function figure({ is_chance }: Chart, y: number): string {
  if (!is_chance) return y !== 0 && Math.abs(y) < 0.001 ? y.toExponential(2) : number(y);
  if (y === 0 || Math.abs(y - 1) < 1e-14) return shortPercent(y);
  if (y > 0.999995) return ">99.999%";
  return y < 1e-5 ? smallPercent(y).toLowerCase() : percent(y);
}

/** For an axis, or a label on a mark. */
export function short({ is_chance }: Chart, y: number): string {
  if (!is_chance) return shortNumber(y);
  if (y > 0.9995 && y < 1 - 1e-14) return ">99.9%";
  return y > 0 && y < 1e-5 ? smallPercent(y).toLowerCase() : shortPercent(y);
}
