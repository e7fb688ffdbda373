term-bring-one-anti-personnel-ice-to = Дуэль: выведите Лёд из строя раньше, чем он убьёт нетраннера
term-get-the-file-from-the-bottom = Достаньте Файл со дна сетевой архитектуры и вернитесь живыми
term-got-file = Файл добыт
term-retreated = отступление
term-flatlined = смерть в сети
term-won = победа
term-ejected = вылет из сети
term-someone = некто

## Checks

term-attack = Атака
    .gen = Атаки
term-backdoor = Взлом
    .gen = Взлома
term-cloak = Маскировка
    .gen = Маскировки
term-control = Контроль
    .gen = Контроля
term-defence = Защита
    .gen = Защиты
term-eye-dee = Опознание
    .gen = Опознания
term-pathfinder = Разведка
    .gen = Разведки
term-scanner = Сканер
    .gen = Сканера
term-slide = Скрытность
    .gen = Скрытности
term-speed = Скорость
    .gen = Скорости
term-virus = Вирус
    .gen = Вируса
term-zap = Разряд
    .gen = Разряда
term-perception = Восприятие

## What else a roll is for

term-a-critical-success-to-add = критический успех, прибавить
term-a-critical-failure-to-subtract = критический провал, вычесть
term-a-random-program = случайная программа
term-a-device = устройство
term-damage = урон
term-the-time-held = срок захвата
term-initiative = инициатива
term-the-number-of-floors = число этажей
term-a-branch = ветка
term-demons = Демоны

## Stats

term-int = ИНТ
term-ref = РЕА
term-dex = ЛВК
term-tech = ТЕХ
term-cool = ХАР
term-will = ВОЛЯ
term-luck = УДЧ
term-move = СКО
term-body = ТЕЛ
term-emp = ЭМП

## Effects

term-brain-damage = урон мозгу
    .gen = урона мозгу
term-damage-to-programs = урон программам
    .gen = урона программам
term-destruction-at-0-rez = уничтожение при 0 здоровья
    .gen = уничтожения при 0 здоровья
term-wiping = стирание
    .gen = стирания
term-knocking-out-defenders = выбивание Защитников
    .gen = выбивания Защитников
term-burning = поджог
    .gen = поджога
term-being-held = захват
    .gen = захвата
term-slowing = замедление
    .gen = замедления
term-forced-exit = выброс из сети
    .gen = выброса из сети
term-stat-loss = потеря характеристик
    .gen = потери характеристик
term-marking = метка
    .gen = меток

## What a command names

term-a-floor = этаж
term-runner = нетраннер
    .gen = нетраннера
term-loaded-program = программа в деке
    .gen = загруженной программы
term-enemy-in-sight = видимый противник
    .gen = видимого противника

## Cards

term-program = программа
    .gen = программы
term-ice = Лёд
    .gen = Льда
term-demon = Демон
    .gen = Демона
term-booster = Усилитель
term-defender = Защитник
term-attacker = Атакующая программа
term-anti-personnel-ice = противонетраннерский Лёд
term-anti-program-ice = противопрограммный Лёд
term-hardware = железо
term-difficulty = сложность
term-atk = Атака
term-def = Защита
term-rez = Здоровье
term-per = Восприятие
term-spd = Скорость
term-dv = СЛ
term-interface = Интерфейс
term-net-actions = Сетевые действия
term-combat-number = Боевой рейтинг
term-orders = Правила
term-slots = Слоты
term-limit = Ограничение
term-effect = Эффект

## Warnings

term-the-architecture-has-no-file-so = в архитектуре нет Файла, поэтому вынести его не получится
phrase-file-not-at-bottom = на дне нет Файла, поэтому главным считается самый глубокий, на этаже { $floor }
phrase-no-demon = из оружия на этаже { $floor } некому стрелять: Демона нет

## The sample scene

term-name-runner = Нетраннер

## What `show` finds a rule by

topic-NC-03 = сетевое действие, Интерфейс
topic-NC-06 = кибердека, кибердэка
topic-NC-11 = Усилитель, Защитник
topic-NC-13 = Лёд, Чёрный лёд, Скорость
topic-NC-16 = ПН, ПП, противонетраннерский Лёд, противопрограммный Лёд
topic-NC-23 = Демон
topic-NC-33 = узел управления
topic-NC-34 = Взлом, Опознание, Пароль, Файл
topic-NC-35 = Разведка, Сканер
topic-NC-36 = Маскировка, Вирус
