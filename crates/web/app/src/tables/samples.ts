// Tables to try the screen with.

import { inLang } from "../words.ts";
import type { Source } from "./library.ts";

const EN = `## Night market

| 2d6 | What happens |
| --- | --- |
| 2 | The lights die, and something large walks between the stalls |
| 3-4 | [[1d4+1]] debt collectors are showing your picture around |
| 5-6 | [[Stranger]] falls into step beside you |
| 7 | Rain, noodles, and nobody looking at you |
| 8-9 | A stall has [[Goods]], for [[2d6*10]] credits |
| 10-11 | [[Stranger]] runs past, and drops [[Goods]] |
| 12 | A vending machine greets you by your real name |

## Stranger

| d6 | Who |
| --- | --- |
| 1 | A courier with a borrowed face |
| 2 | A surgeon between licences |
| 3 | A child with three drones |
| 4 | An off-duty riot cop |
| 5 | A preacher of the Last Backup |
| 6 | Your old fixer |

## Goods

| Weight | Item |
| --- | --- |
| 4 | a bag of second-hand fingers |
| 3 | [[1d6+1]] doses of sleep |
| 2 | a keycard that is still warm |
| 1 | a deck with somebody inside |
`;

const RU = `## Ночной рынок

| 2d6 | Что происходит |
| --- | --- |
| 2 | Гаснет свет, и между лотками проходит что-то большое |
| 3-4 | Коллекторы ([[1d4+1]]) показывают всем ваше фото |
| 5-6 | [[Прохожий]] пристраивается рядом с вами |
| 7 | Дождь, лапша, и никому нет до вас дела |
| 8-9 | На лотке — [[Товар]], за [[2d6*10]] кредитов |
| 10-11 | [[Прохожий]] убегает, а на земле остаётся [[Товар]] |
| 12 | Торговый автомат зовёт вас настоящим именем |

## Прохожий

| d6 | Кто |
| --- | --- |
| 1 | Курьер с одолженным лицом |
| 2 | Хирург без лицензии |
| 3 | Ребёнок с тремя дронами |
| 4 | Патрульный после смены |
| 5 | Проповедник Последнего Бэкапа |
| 6 | Ваш прежний посредник |

## Товар

| Weight | Вещь |
| --- | --- |
| 4 | пакет подержанных пальцев |
| 3 | сон в ампулах, [[1d6+1]] шт. |
| 2 | ещё тёплая ключ-карта |
| 1 | дека, в которой кто-то живёт |
`;

export const sample = () =>
  inLang<Source>([
    { name: "night-market.md", text: EN },
    { name: "ночной-рынок.md", text: RU },
  ]);
