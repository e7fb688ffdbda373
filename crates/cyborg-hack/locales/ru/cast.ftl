## Kinds, keys and values of the cast. Each is typed as one word.

cast-creature = существо
cast-place = локация
cast-places = локации
cast-distance = расстояние
cast-armour = броня
cast-agility = ловкость
cast-knowledge = знания
cast-presence = ощущение
cast-strength = сила
cast-toughness = выносливость
cast-damage = урон
cast-melee = ближний-бой
cast-cybertech = кибертех
cast-weapons = оружие
cast-payment = платёжные-данные
cast-insured = страховка
cast-wealth = достаток
cast-apps = приложения
cast-burned = сожжены
cast-risk = риск
cast-jacked_in = подключение
cast-credits = кредиты
cast-glitches = глитчи
cast-conditions = состояния
cast-known = обнаружено
cast-deck = дека
cast-slots = слоты
cast-kind = тип
cast-powered = питание
cast-networked = в-сети
cast-simple = простое
cast-locked = заперто
cast-leads_to = ведёт
cast-sellers = продавцы
cast-workshop = мастерская
cast-downtime_hours = часы-простоя
cast-nearby = рядом
cast-combat_dr = СЛ-боя
cast-others_act = ходят-сами
cast-run = прогон
cast-friend = союзник
cast-neutral = нейтрал
cast-hostile = враг
cast-door = дверь
cast-light = свет
cast-defence = автозащита
cast-terminal = терминал
cast-other = прочее
cast-basic = обычная
cast-plus = улучшенная

## What a change of the cast may be told

term-one-hacker = нужен хотя бы один хакер
term-no-new-condition = новое состояние даёт только приложение или Противодействие
