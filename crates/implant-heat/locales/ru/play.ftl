## Events

event-conflict-started = Начинается конфликт.
event-conflict-ended = Конфликт окончен.
event-round-started = Раунд { $round }.
event-turn-started = Ходит { $who }.
event-time-passed = Проходит { $minutes ->
    [one] { $minutes } минута
    [few] { $minutes } минуты
   *[many] { $minutes } минут
}.
event-rested = { $who } устраивает Передышку.
event-rested-all = Все устраивают Передышку.
event-used = { $who } применяет карточку «{ $card }»{ $on }.
on-target = , цель — { $who }
event-linked = { $who } добавляет эффект «{ $effect }»: ещё { $heat } Нагрева.
event-spent-action = { $who } тратит Действие.
event-spent-reaction = { $who } тратит Реакцию.
event-stock = { $card }: в запасе { $left }.
event-heated = { $who }: +{ $by } Нагрева{ $cause ->
    [Leak] {" "}от Утечки
    [Transfer] {" "}при переносе
   *[other] {""}
}, теперь { $heat }.
event-cooled = { $who }: -{ $by } Нагрева{ $cause ->
    [Coolant] {" "}от охлаждения
    [Transfer] {" "}при переносе
   *[other] {""}
}, теперь { $heat }.
event-attacked = { $who } атакует.
event-attacked-with = { $who } атакует, оружие — { $card }.
event-boost-spent = { $card }: усиление потрачено.
event-checked = { $who } { $passed ->
    [true] проходит
    [false] проваливает
   *[other] делает
} проверку{ $numbers }.
check-sum = : { $sum }
check-bonus = {" "}с модификатором { $bonus }
check-needs = {" "}против { $needs }
event-hit = { $who } наносит { $damage } урона.
event-mode-ended = { $card } ({ $who }): режим выключается.
event-sent = { $who } отправляет Скрипт { $send }{ $route }.
via-device = {" "}через аппарат «{ $who }»
at-target = , цель — { $who }
event-queued = Скрипт { $send } встаёт в очередь.
event-script-ran = Скрипт { $send } выполняется.
event-script-ran-maintained = Скрипт { $send } выполняется и поддерживается.
event-script-ran-capture = Скрипт { $send } выполняется и захватывает цель.
event-script-stopped-check = Скрипт { $send } не срабатывает.
event-script-stopped-released = Скрипт { $send } отпущен.
event-script-stopped-dump = Скрипт { $send } сорван Сбросом.
event-overheated = { $who } перегревается: Нагрев { $heat } при МТТ { $capacity }.
event-dumped = { $who } сбрасывает Нагрев: импланты и Лифтинг отключены.
event-chose = { $who } выбирает вариант «{ $option }».
event-recovered = { $who }: Дилемма позади.
event-unlocked = { $who }: отключение закончилось.
event-hurt = { $who } получает { $damage } урона от { CASE($source, "gen") }.
event-fitted = { $who } получает карточку «{ $card }»{ $terms }.
fitted-edition = , { $sort }
fitted-price = {" "}({ $price ->
    [one] { $price } кредит
    [few] { $price } кредита
   *[many] { $price } кредитов
})
event-removed = { $who } снимает карточку «{ $card }».
event-recalculated = { $who }: МТТ { $capacity }, риск киберпсихоза { $load }.

## The table

at-rest = Вне конфликта
round-turn = Раунд { $round }, ходит { $who }
round-between = Раунд { $round }, между ходами
no-counter = своего Нагрева нет
must-choose = ПЕРЕГРЕВ: выбирайте
lock-next-turn = отключение до конца следующего хода
lock-this-turn = отключение до конца хода
queue = Очередь:
due-after-dilemma = после Дилеммы
due-with-time = когда пройдёт время
due-in = { $delay ->
    [1] в конце раунда
    [one] через { $delay } раунд
    [few] через { $delay } раунда
   *[many] через { $delay } раундов
}
boost-ready = {" "}(усиление)
action = Действие
reaction = Реакция
list-on = включено:
list-used = потрачено:
list-stock = запас:
list-kept = поддерживает:
prompt = нагрев
prompt-round = раунд { $round }
prompt-dilemma = Дилемма, { $who }

## Choices and hints

note-dump = Нагрев 0, Скрипты сорваны, отключение на следующий ход
note-overheats = ПЕРЕГРЕВ:
note-release = отпустить Скрипт { $send }
note-attack = атака: исход определяете вы
note-check = проверка: исход определяете вы
note-finish = закончить попытку
note-next = к следующему ходу
note-start = начать конфликт
note-leak = получить Нагрев от Утечки
note-wait = выждать: Нагрев снизится на 1
note-breather = Нагрев снизится до 0
note-stop = закончить конфликт
hint = { $room }. МТТ: { $capacity }.
hint-over = { $name }: МТТ превышен на { $heat }
hint-room = { $name } выдержит ещё { $heat } Нагрева
hint-rest = ; Нагрев сойдёт до нуля за { $minutes ->
    [one] { $minutes } минуту
    [few] { $minutes } минуты
   *[many] { $minutes } минут
} покоя
capacity-base = { $amount } (база)
capacity-bonuses = { $amount } (бонусы)
capacity-implants = { $amount } (импланты и Ядра)
capacity-covering = { $amount } (полное покрытие)
capacity-settings = { $amount } (Настройки)

## Cards

card-exempt = не учитывается
card-stacks = каждый — раз в раунд
card-mode = Режим «{ $mode }»
card-heat = Нагрев { $heat }
card-action = Действие
card-reaction = Реакция
card-minutes = { $minutes } мин
card-releases = отпускает Скрипт «{ $script }»
card-supplies = тратит { $used } из запаса
card-check = нужно { $needs }+ на { $roll }
card-cools = охлаждает на { $heat }
card-give = отдаёт до { $heat } Нагрева
card-take = забирает до { $heat } Нагрева
card-deploys = разворачивает оружие
card-until-next-turn = до следующего хода
card-for-turns = на { $turns ->
    [one] { $turns } ход
    [few] { $turns } хода
   *[many] { $turns } ходов
}
card-until-off = пока не выключить
card-linked = эффект «{ $effect }» (+{ $heat } Нагрева{ $damage })
card-delay = { $delay ->
    [0] выполняется сразу
    [1] выполняется в конце раунда
    [one] ждёт { $delay } раунд
    [few] ждёт { $delay } раунда
   *[many] ждёт { $delay } раундов
}
card-independent = не требует связи
card-leak = Утечка { $heat }
card-maintained = поддерживается
card-capture = захватывает цель
card-damage = { $dice } урона
card-turn-damage = { $dice } урона за ход, пока Нагрев выше 0
card-penalty = -{ $penalty } к проверкам, пока Нагрев выше 0
card-no-dice = без
card-melee = { $dice } урона вблизи
card-ranged = { $dice } урона издали
boost-both = { $bonus } и +{ $dice } урона
boost-attack = { $gain } к одной атаке
boost-melee = { $gain } к одной атаке вблизи
boost-ranged = { $gain } к одной атаке издали
boost-check = { $gain } к одной проверке
