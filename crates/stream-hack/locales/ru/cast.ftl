## Kinds, keys and values of the cast. Each is typed as one word.

cast-target = цель
cast-description = описание
cast-infected = заражение
cast-hardline = кабель
cast-ice = лёд
cast-consumer = бытовой
cast-corporate = корпоративный
cast-military = военный
cast-black = чёрный
cast-vital = жизненно-важная
cast-backup = резерв
cast-log = лог
cast-feeds = каналы
cast-software = софт
cast-stream = поток
cast-trace_in = до-следа
cast-hacking = взлом
cast-programming = программирование
cast-computers = компьютеры
cast-cyberware = импланты
cast-prepared = заготовки
cast-hacking_roll = бросок-взлома
cast-trap_roll = бросок-ловушки
cast-success_levels = уровни-успеха
cast-open = открыть
cast-trap = ловушка
cast-trap_overhead = надбавка
cast-dump = прочесть
cast-kill = стереть
cast-word = слово
cast-unprepared = без-подготовки
cast-close = закрыть
cast-terminate = оборвать
cast-thresholds = пороги
cast-then_every = далее-каждые
cast-costs = затраты

## What a change of the cast may be told

term-only-open = открывается только командой `открыть`
term-no-trace = сейчас хакера не ищут
term-one-shown = хотя бы одна цель должна быть на виду
term-plain-id = нужно одно слово без скобок, кавычек и запятых
