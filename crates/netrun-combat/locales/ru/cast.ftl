## Kinds, keys and values of the cast. Each is typed as one word.

cast-runner = нетраннер
cast-floor = этаж
cast-ice = лёд
cast-demon = демон
cast-interface = интерфейс
cast-reflexes = рефлексы
cast-slots = слоты
cast-deck = дека
cast-passwords = пароли
cast-joins_in_round = с-раунда
cast-presence = положение
cast-burning = горение
cast-held = захват
cast-slowed = замедление
cast-hostile = враг
cast-holds = содержит
cast-dv = СЛ
cast-weapon = оружие
cast-closed = закрыт
cast-prize = искомый
cast-seen_by = видели
cast-below = под
cast-branch = ветка
cast-rez = здоровье
cast-max_rez = макс-здоровье
cast-taken = перехвачен
cast-zap_damage = урон-разряда
cast-virus_actions = действия-вируса
cast-virus_dv = СЛ-вируса
cast-password = пароль
cast-file = файл
cast-node = узел
cast-nothing = ничего
cast-outside = снаружи
cast-jacked-in = в-сети
cast-gone = вне-игры
cast-flatlined = без-признаков-жизни
cast-intruders = вторженцы
cast-architecture = архитектура

## What a change of the cast may be told

floor-title = этаж { $id }
phrase-no-floor = этажа { $id } нет
term-needs-a-floor = в стволе должен остаться хотя бы один этаж
term-only-a-password = закрыть можно только этаж с паролем
term-name-is-taken = это имя уже занято
