// The built-in games, as the lobby offers them.

import { Cpu, Dices, Flame, type LucideIcon, Network, Radio, ScrollText, Swords, Zap } from "lucide-preact";
import { RULES } from "../gallery/catalogue.ts";
import type { Pair } from "../words.ts";

export interface Offer {
  /** Its id among the set-ups: a scenario's name, or `rules-` and an example's. */
  id: string;
  system: string;
  title: Pair;
  about?: Pair;
  icon: LucideIcon;
}

export const SCENARIOS: Offer[] = [
  {
    id: "netrun",
    system: "netrun-combat",
    title: ["Netrun", "Забег по Сети"],
    about: [
      "Go down an architecture floor by floor, take the File, and get out alive.",
      "Спуститесь по этажам архитектуры, заберите Файл и выберитесь живым.",
    ],
    icon: Network,
  },
  {
    id: "hacker",
    system: "cyborg-hack",
    title: ["A hacker's day", "День хакера"],
    about: [
      "A deck of Apps, Backlash, and Runs under fire.",
      "Дека с приложениями, Противодействие и Прогоны под огнём.",
    ],
    icon: Cpu,
  },
  {
    id: "stream",
    system: "stream-hack",
    title: ["Stream", "Поток"],
    about: [
      "Hack someone's cyberware from a console, against the clock of its ICE.",
      "Взломайте чужой имплант из консоли, пока Лёд вас не выследил.",
    ],
    icon: Radio,
  },
  {
    id: "heat",
    system: "implant-heat",
    title: ["Heat", "Нагрев"],
    about: ["Track how hot each character's implants run.", "Следите, как греются импланты каждого персонажа."],
    icon: Flame,
  },
  {
    id: "run",
    system: "cyborg-hack",
    title: ["The Run", "Прогон"],
    about: ["Push your luck for Nodes before you are booted.", "Рискуйте ради Узлов, пока вас не вышибли."],
    icon: Dices,
  },
  {
    id: "duel",
    system: "netrun-combat",
    title: ["Duel", "Дуэль"],
    about: ["One runner against one Black ICE.", "Один нетраннер против одного чёрного Льда."],
    icon: Swords,
  },
  {
    id: "apps",
    system: "cyborg-hack",
    title: ["One App", "Одно приложение"],
    about: ["Use it again and again, with no Backlash.", "Запускайте его раз за разом, избегая Противодействия."],
    icon: Zap,
  },
];

/** The examples of rules files in which a player has choices. */
export const RULES_FILES: Offer[] = RULES.filter(({ mechanics }) => mechanics.includes("choices")).map(
  ({ file, game, title }) => ({ id: `rules-${file?.example}`, system: game, title, icon: ScrollText }),
);

export const iconOf = (scenario: string) => SCENARIOS.find(({ id }) => id === scenario)?.icon ?? ScrollText;
