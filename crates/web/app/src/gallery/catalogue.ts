// What the gallery offers. The files come from the workbench, under the names that its `new` knows them by.

import type { New } from "coldroll";
import { knob, type Program } from "../odds/program.ts";
import type { Pair } from "../words.ts";

export const MECHANICS = {
  keep: ["Keep and drop", "Лучшие и худшие"],
  explode: ["Exploding", "Взрывы"],
  pool: ["Dice pools", "Пулы"],
  opposed: ["Opposed", "Встречные"],
  combat: ["Combat", "Бой"],
  luck: ["Push your luck", "Риск"],
  choices: ["Best play", "Лучшая игра"],
  cards: ["Cards", "Карты"],
  custom: ["Custom dice", "Особые кости"],
} satisfies Record<string, Pair>;

export type Mechanic = keyof typeof MECHANICS;

export interface Example {
  /** The game that it is from, if any. */
  game: string;
  title: Pair;
  mechanics: Mechanic[];
  /** For a rules file or a scenario, what to ask `new` for. */
  file?: New;
  program: Partial<Program>;
}

const dice = (game: string, title: Pair, mechanics: Mechanic[], lines: string[], rest?: Partial<Program>): Example => ({
  game,
  title,
  mechanics,
  program: { text: lines.join("\n"), ...rest },
});

const scenario = (
  name: string,
  game: string,
  title: Pair,
  mechanics: Mechanic[],
  program: Partial<Program> = {},
): Example => ({
  game,
  title,
  mechanics,
  file: { name },
  program,
});

const rules: typeof scenario = (example, ...rest) => ({
  ...scenario("rules", ...rest),
  file: { name: "rules", example },
});

const set = (values: Record<string, number>) =>
  Object.entries(values).map(([name, value]) => knob(name, { value: String(value) }));
const swept = (name: string, range: string, value: number) =>
  knob(name, { mode: "sweep", range, value: String(value) });

const FIFTH = "D&D 5e";

export const DICE: Example[] = [
  dice(
    FIFTH,
    ["What is advantage worth?", "Чего стоит преимущество?"],
    ["keep"],
    ["plain: d20", "advantage: 2d20kh1", "disadvantage: 2d20kl1"],
    { view: "at-least" },
  ),
  dice(
    FIFTH,
    ["Greatsword or greataxe?", "Двуручный меч или секира?"],
    ["combat"],
    ["greatsword: 2d6 + @str", "greataxe: 1d12 + @str"],
    { knobs: set({ str: 3 }) },
  ),
  dice(
    FIFTH,
    ["When does a power attack pay?", "Когда выгоден мощный удар?"],
    ["combat"],
    ["careful: (d20+@hit >= @ac) * (2d6+4)", "power: (d20+@hit-5 >= @ac) * (2d6+14)"],
    { knobs: [...set({ hit: 7 }), swept("ac", "10..24", 15)] },
  ),
  dice(
    FIFTH,
    ["Three ways to roll a score", "Три способа бросить характеристику"],
    ["keep"],
    ["classic: 3d6", "drop the lowest: 4d6dl1", "heroic: 2d6 + 6"],
  ),
  dice(
    "Powered by the Apocalypse",
    ["A hit, by modifier", "Шанс успеха по модификатору"],
    [],
    ["any hit: 2d6 + @stat >= 7", "strong hit: 2d6 + @stat >= 10"],
    { knobs: [swept("stat", "-2..4", 1)] },
  ),
  dice(
    "World of Darkness",
    ["Successes, with tens again", "Успехи с перебросом десяток"],
    ["pool", "explode"],
    ["(@pool)d10!10>=8"],
    { knobs: set({ pool: 6 }) },
  ),
  dice(
    "Shadowrun",
    ["Enough hits, by pool and threshold", "Хватит ли успехов: пул и порог"],
    ["pool"],
    ["((@pool)d6>=5) >= @hits"],
    { knobs: [swept("pool", "4..16:2", 8), swept("hits", "1..6", 3)] },
  ),
  dice(
    "Fate",
    ["Fate dice against two d6", "Кости Fate против двух d6"],
    ["custom"],
    ["Fate: 4dF", "two dice: d6 - d6"],
  ),
  dice(
    "Savage Worlds",
    ["The long tail of an ace", "Длинный хвост взрывных костей"],
    ["explode", "keep"],
    ["d4: max(d4!, d6!)", "d8: max(d8!, d6!)", "d12: max(d12!, d6!)"],
    { view: "at-least", log: true },
  ),
  dice(
    "Legend of the Five Rings",
    ["Roll and keep", "Брось и оставь"],
    ["explode", "keep"],
    ["(@roll)d10!!kh(@keep)"],
    { knobs: set({ roll: 6, keep: 3 }) },
  ),
  dice(
    "Cyberpunk RED",
    ["A check that can soar or sink", "Проверка с критами и провалами"],
    ["explode"],
    ["let a = d10; @skill + (if a == 10 then a + d10 else if a == 1 then a - d10 else a)"],
    { knobs: set({ skill: 12 }) },
  ),
  dice(
    "",
    ["Dice that beat each other in a ring", "Кости, бьющие друг друга по кругу"],
    ["custom", "opposed"],
    ["red: d{2,2,4,4,9,9}", "green: d{1,1,6,6,8,8}", "blue: d{3,3,5,5,7,7}"],
    { view: "versus" },
  ),
];

export const RULES: Example[] = [
  rules(
    "starter",
    "",
    ["A vault with three locks: when do you leave?", "Хранилище с тремя замками: когда уйти?"],
    ["luck", "choices"],
  ),
  rules("blades", "Blades in the Dark", ["An action roll", "Бросок действия"], ["pool", "keep"]),
  rules("great_weapon", FIFTH, ["A round with a greatsword", "Раунд с двуручным мечом"], ["combat"]),
  rules("death_saves", FIFTH, ["Death saving throws", "Спасброски от смерти"], ["combat"]),
  rules(
    "ability_scores",
    FIFTH,
    ["Six scores, with weak sets thrown out", "Шесть характеристик без слабых наборов"],
    ["keep"],
  ),
  rules("ogre", "", ["Attack the ogre, or drink a potion?", "Бить огра или пить зелье?"], ["combat", "choices"]),
  rules(
    "year_zero",
    "Year Zero",
    ["When is a push worth its price?", "Когда стоит перебросить?"],
    ["pool", "luck", "choices"],
  ),
  rules(
    "ironsworn",
    "Ironsworn",
    ["An action die against the challenge", "Кость действия против костей вызова"],
    ["opposed"],
  ),
  rules("savage_worlds", "Savage Worlds", ["Raises, with a wild die", "Подъёмы с дикой костью"], ["explode", "keep"]),
  rules("genesys", "Genesys", ["Symbols that cancel", "Символы, гасящие друг друга"], ["custom", "pool"]),
  rules("exploding", "", ["Exploding dice, written by hand", "Взрывные кости вручную"], ["explode"]),
  rules(
    "opposed_ru",
    "",
    ["An opposed check, written in Russian", "Встречная проверка по-русски"],
    ["opposed", "explode"],
  ),
  rules(
    "volley",
    "",
    ["A wargame volley: hit, wound, save", "Залп в варгейме: попасть, ранить, спастись"],
    ["combat", "pool"],
  ),
  rules(
    "mass_battle",
    "",
    ["Two armies, die against die", "Две армии, кость против кости"],
    ["combat", "opposed", "pool"],
  ),
  rules("risk", "Risk", ["A battle to the last army", "Битва до последней армии"], ["combat", "opposed"]),
  rules("pig", "Pig", ["The fewest turns to 100", "До 100 за меньшее число ходов"], ["luck", "choices"]),
  rules(
    "pig_for_two",
    "Pig",
    ["What is it worth to go first?", "Чего стоит первый ход?"],
    ["luck", "choices", "opposed"],
  ),
  rules("farkle", "Farkle", ["The most points from one turn", "Больше очков за один ход"], ["luck", "choices"]),
  rules("yahtzee", "Yahtzee", ["Five of a kind in three rolls", "Пять одинаковых за три броска"], ["keep", "choices"]),
  rules("threes", "Threes", ["Set dice aside, and score low", "Откладывай кости, набирай меньше"], ["keep", "choices"]),
  rules("shut_the_box", "Shut the Box", ["Which tiles to shut", "Какие плашки закрыть"], ["choices"]),
  rules("craps", "Craps", ["A bet on the pass line", "Ставка на линию пас"], []),
  rules("blackjack", "Blackjack", ["Hit or stand", "Взять или остановиться"], ["cards", "choices"]),
  rules("opening_hand", "", ["An opening hand, with mulligans", "Стартовая рука с пересдачами"], ["cards"]),
  rules("run", "CY_BORG", ["The Run, as a rules file", "Забег как файл правил"], ["luck", "choices", "pool"]),
  rules(
    "apps",
    "CY_BORG",
    ["One App again and again, as a rules file", "Одно приложение раз за разом, файл правил"],
    ["luck"],
  ),
];

export const SCENARIOS: Example[] = [
  scenario(
    "run",
    "CY_BORG",
    ["The Run: push on, or save?", "Забег: рискнуть или сохранить?"],
    ["luck", "choices", "pool"],
  ),
  scenario("apps", "CY_BORG", ["How often can an App be used?", "Сколько раз выдержит приложение?"], ["luck"]),
  scenario(
    "duel",
    "Cyberpunk RED",
    ["A netrunner against Black ICE", "Нетраннер против чёрного льда"],
    ["combat", "choices", "opposed"],
  ),
  scenario(
    "netrun",
    "Cyberpunk RED",
    ["A whole netrun, simulated", "Весь забег по Сети, симуляция"],
    ["combat", "choices"],
    { simulate: true, trials: 10_000 },
  ),
  scenario("stream", "", ["A hack against the clock", "Взлом наперегонки со временем"], ["choices"]),
  scenario(
    "heat",
    "",
    ["Implants: how hot to run in a fight", "Импланты: как сильно греться в бою"],
    ["combat", "luck", "choices"],
  ),
];
