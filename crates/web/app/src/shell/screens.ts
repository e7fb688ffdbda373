import { BookOpen, ChartColumn, Gamepad2, LayoutGrid, type LucideIcon, Table2 } from "lucide-preact";
import type { ComponentType } from "preact";
import { loadModule } from "../bench.ts";
import type { Pair } from "../words.ts";

export interface Screen {
  /** The first part of its address. */
  name: string;
  title: Pair;
  /** A screen with no icon is not in the bar, and has the window to itself. */
  icon?: LucideIcon;
  load(): Promise<{ default: ComponentType }>;
}

function loadOdds() {
  // The module is fetched beside the screen's code. A failure is met again, and shown, at the first call.
  loadModule("dice").catch(() => {});
  return import("../odds/screen.tsx");
}

export const SCREENS: [Screen, ...Screen[]] = [
  { name: "odds", title: ["Odds", "Шансы"], icon: ChartColumn, load: loadOdds },
  { name: "tables", title: ["Tables", "Таблицы"], icon: Table2, load: () => import("../tables/screen.tsx") },
  { name: "play", title: ["Play", "Игра"], icon: Gamepad2, load: () => import("../play/screen.tsx") },
  { name: "examples", title: ["Examples", "Примеры"], icon: LayoutGrid, load: () => import("../gallery/screen.tsx") },
  { name: "manual", title: ["Manual", "Справка"], icon: BookOpen, load: () => import("../manual/screen.tsx") },
  { name: "players", title: ["Players' window", "Окно игроков"], load: () => import("../play/players/screen.tsx") },
];
