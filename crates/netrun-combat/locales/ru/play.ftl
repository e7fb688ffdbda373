something = нечто
owned = { $name } ({ $owner })

## Events

event-round-began = Начинается новый раунд.
event-taken-over = { $ice } { $taken ->
    [true] переходит под управление ведущего
   *[false] снова действует самостоятельно
}.
event-initiative = { $who }: инициатива { $total }.
event-turn-began = Ходит { $who }: { $actions ->
    [one] { $actions } сетевое действие
    [few] { $actions } сетевых действия
   *[many] { $actions } сетевых действий
}.
event-checked = { $who } { $passed ->
    [true] проходит
   *[false] проваливает
} проверку { CASE($check, "gen") } ({ $sum } против СЛ { $dv }).
event-scored = { $who } — проверка { CASE($check, "gen") }: { $total } ({ $sum }).
sums = ({ $ours } против { $theirs })
event-opposed = { $who } { $won ->
    [true] попадает
   *[false] промахивается
}, цель — { $target } { $sums }.
event-opposed-zap = { $who } { $won ->
    [true] попадает
   *[false] промахивается
} Разрядом, цель — { $target } { $sums }.
event-opposed-speed = { $who } { $won ->
    [true] быстрее
   *[false] медленнее
}, чем { $target } { $sums }.
event-opposed-slide = { $who } { $won ->
    [true] скрывается
   *[false] пытается скрыться
}, { $won ->
    [true] и { $target } теряет след
   *[false] но { $target } не отстаёт
} { $sums }.
event-jacked-in = { $who } подключается.
event-left = { $who } { $safely ->
    [true] отключается
   *[false] вылетает из сети
}.
event-gone = { $who } уходит { $with_file ->
    [true] с Файлом
   *[false] ни с чем
}.
event-flatlined = { $who } падает замертво.
event-reset = { $who } выходит, в сети никого не остаётся, и архитектура восстанавливается.
event-moved = { $who } переходит на этаж { $floor }.
event-followed = { $who } не отстаёт: { $target } по-прежнему под ударом.
event-met = { $who } нападает, цель — { $target }.
event-waits = { $who } остаётся в ожидании.
event-detected = { $who } обнаруживает вторжение: это { $runner }.
event-cameras = { $who } замечает вторженцев на камерах.
event-activated = { $who } активируется.
event-deactivated = { $who } деактивируется.
event-damaged = { $who } получает { $damage } урона, здоровье — { $rez }.
event-derezzed = { $who } выходит из строя.
event-destroyed = { $who } стирается без остатка.
event-hurt = { $who } теряет { $lost } ПЗ{ $fire ->
    [true] {" "}от огня
   *[false] {""}
}, остаётся { $hp }.
event-hurt-less = { $who } теряет { $lost } ПЗ (поглощено: { $blocked }), остаётся { $hp }.
event-shielded = { $who } принимает удар на себя.
event-resisted = { $who }: есть защита от { CASE($effect, "gen") }.
event-ignited = { $who } горит и теряет по { $damage } ПЗ за ход.
event-extinguished = { $who } сбивает огонь.
event-held = { $who } застревает на { $turns ->
    [one] { $turns } ход
    [few] { $turns } хода
   *[many] { $turns } ходов
}.
event-slowed = { $who }: в следующем ходу будет { $actions ->
    [one] { $actions } сетевое действие
    [few] { $actions } сетевых действия
   *[many] { $actions } сетевых действий
}.
event-drained = { $who }: { $stat } -{ $loss }.
event-marked = { $by } ставит метку: { $who } получает { $bonus } к проверкам { CASE($check, "gen") }.
event-opened = { $who } открывает Пароль на этаже { $floor }.
event-identified = { $who } опознаёт Файл.
event-identified-as = { $who } опознаёт Файл: { $file }.
event-copied = { $who } копирует { $bottom ->
    [true] главный Файл
   *[false] Файл
}.
event-node-taken = { $who } захватывает узел на этаже { $floor }; СЛ перехвата — { $dv }.
event-operated = { $who } управляет устройством (этаж { $floor }).
event-operated-device = { $who } управляет узлом «{ $device }» (этаж { $floor }).
event-fired = { $by } стреляет из устройства и { $hit ->
    [true] попадает
   *[false] промахивается
}, цель — { $who } ({ $sum } против СЛ { $dv }).
event-mapped = { $who } разведывает { $floors ->
    [one] { $floors } новый этаж
    [few] { $floors } новых этажа
   *[many] { $floors } новых этажей
}.
event-traced = { $who } находит следы: это { $runner }.
event-virus-work = { $who } пишет Вирус: нужно ещё { $left ->
    [one] { $left } действие
    [few] { $left } действия
   *[many] { $left } действий
}.
event-virus-done = { $who } дописывает Вирус.
event-infected = { $who } оставляет Вирус; СЛ его удаления — { $dv }.
event-purged = { $who } удаляет Вирус.

## The table

floor-password = Пароль
floor-prize = ГЛАВНЫЙ ФАЙЛ
floor-file = Файл
floor-node = Узел управления
floor-ice = Лёд
floor-nothing = пусто
floor-dv = СЛ { $dv }
floor-closed = { $closed ->
    [true] закрыт
   *[false] открыт
}
floor-copied = скопирован
floor-held = держит { $who }
floor-virus = Вирус, СЛ { $dv }
floor-bottom = дно
ice = { $name }: { $class ->
    [AntiPersonnel] ПН Лёд
    [AntiProgram] ПП Лёд
   *[Demon] Демон
}, здоровье { $rez }/{ $full }, { $state }
ice-derezzed = { $name }: не работает
ice-after = цель — { $who }
ice-alert = начеку
ice-waiting = в ожидании
ice-idle = бездействует
runner-hostile = противник
runner-hp = ПЗ { $hp }/{ $max_hp }
runner-interface = Интерфейс { $interface }
runner-outside = не в сети
runner-gone = вне игры
runner-flatlined = без признаков жизни
runner-has-file = с Файлом
runner-wounded = ранение (-2)
runner-burning = горит ({ $burning } за ход)
runner-held = в захвате ещё { $held ->
    [one] { $held } ход
    [few] { $held } хода
   *[many] { $held } ходов
}
runner-slowed = в следующем ходу на { $slowed ->
    [one] { $slowed } действие
    [few] { $slowed } действия
   *[many] { $slowed } действий
} меньше
deck = Дека:
copy-hardware = { $name } (железо)
copy-running = { $name } (работает, { $rez }/{ $full })
copy-derezzed = { $name } (не работает)
copy-destroyed = { $name } (экземпляр уничтожен)
copy-spent = { $name } (уже не сработает)
copy-used = { $name } (не в этом ходу)
initiative = Инициатива:
acting = { $name }: { $left ->
    [0] действий нет
    [one] ещё { $left } действие
    [few] ещё { $left } действия
   *[many] ещё { $left } действий
}
prompt-gm = ведущий

## Choices and hints

odds-opposed = { $chance } ({ $mine } против { $theirs })
odds-over = { $chance } (d10{ $bonus } против СЛ { $dv })
note-orders = по его правилам: { $command }
note-attacks = атака, цель — { $target }
note-free-node = узел свободен, бросок не нужен
note-unsafe = опасный выход
note-hunts = преследует эту цель: { $effects }
note-waits = ждёт здесь: { $effects }
note-virus = { $left ->
    [one] { $left } действие
    [few] { $left } действия
   *[many] { $left } действий
}, затем { $check }
note-whole-turn = весь ход
note-pathfinder = покажет до d10{ $bonus } этажей
note-cloak = скроет следы: СЛ поиска d10{ $bonus }
note-down = вниз, без действия
note-up = вверх, без действия
note-free = без действия
note-with-file = уйти с Файлом
note-without-file = уйти без Файла
note-unplug = без действия, но ударит весь встреченный Лёд
note-give-up = отказаться от забега
hint-demon = { $name } попадёт Разрядом с шансом { $odds }
hint-anti-program = { $name } атакует случайную активную программу, d10+{ $attack }: { $effects }
hint-ice = { $name } попадёт с шансом { $odds }; { $effects }
hint-tactics = осторожная тактика: `{ $careful }`; дерзкая: `{ $bold }`

## Cards

one-copy = работает один экземпляр
once-a-run = раз за забег
order = если { $when }, { $deed }
order-else = иначе
deed-operate = управлять устройством
deed-control = захватить узел
deed-zap = бить Разрядом того, кто глубже всех
deed-zap-weakest = бить Разрядом самого слабого
deed-zap-program = бить Разрядом программу
when-intruder = в сети есть вторженец
when-node-lost = потерян узел
when-file-in-danger = Файл под угрозой
when-damaged = осталось не больше половины здоровья
when-first-action = это первое действие
effect-brain = { $dice } урона мозгу
effect-damage = { $dice } урона программе{ $destroy ->
    [true] , при 0 уничтожает
   *[false] {""}
}
effect-damage-ice = { $ice } урона Льду, { $dice } другим программам{ $destroy ->
    [true] , при 0 уничтожает
   *[false] {""}
}
effect-wipe-any = уничтожает случайную программу
effect-wipe-non-ice = уничтожает случайную программу, кроме Льда
effect-derez = выводит из строя случайного Защитника
effect-burn = поджигает: { $damage } урона за ход
effect-hold = держит на месте, ходов: { $dice }
effect-slow = -{ $by } к сетевым действиям на следующий ход, но останется хотя бы { $least }
effect-eject = выбрасывает из сети
effect-drain = отнимает { $by }: { $stats }
effect-mark = цель получает { $by } к проверкам { CASE($check, "gen") }
grant-bonus = { $by } к проверкам { CASE($check, "gen") }
grant-armour = урон мозгу -{ $points }
grant-shield = гасит { $brain_only ->
    [true] урон мозгу от одного удара
   *[false] один удар
}{ $any ->
    [true] {""}
   *[false] {" "}(кроме ударов Льда)
} и отключается
grant-jam = Атака чужих Атакующих равна 0
grant-immune = защита от { CASE($kind, "gen") }
