## Events

cycles = { $count ->
    [one] { $count } такт
    [few] { $count } такта
   *[many] { $count } тактов
}
cycles-rolled = тактов: { $roll }
trap-roll = бросок ловушки { $total }: { $levels ->
    [one] { $levels } уровень
    [few] { $levels } уровня
   *[many] { $levels } уровней
} успеха.
opened = есть связь: { $name }. Поток { $stream }, бросок взлома { $roll }.
opened-unknown = есть связь: { $name }. Поток { $stream }, бросок взлома неизвестен.
trap-laid = ловушка стоит. Лёд потеряет на ней { $cycles }.
trap-failed = ловушка не удалась.
log-killed = лог обнулён. Прошлого больше нет.
injected = программа ({ $software }) { $prepared ->
    [true] установлена
   *[false] написана на ходу и установлена
}.
closed = записи о потоке стёрты. Связи нет.
rebooted = стек сброшен. { $name }: перезагрузка, и владелец это заметил.
lost = программа ({ $software }) потеряна.
owner-disabled = ведущему: решите, выведен ли владелец из строя и надолго ли.
fatal-risk = ведущему: УГРОЗА ЖИЗНИ. Система жизненно важная, а резерва нет.
traced = !! ЛЁД: СЛЕД ВЗЯТ
operation = !! ЛЁД: { $name }
unseen = {" "}(незаметно)
foiled = Заражать нечего: одна живая плоть.
verdict = ~ { $clean ->
    [true] уход чистый
   *[false] уйти удалось, но след взят
}
switched = теперь команды идут цели `{ $target }`.
infected = импульсный передатчик на месте: { $name }. Он ждёт сигнала.
prepared = программа ({ $software }) собрана и ждёт своего часа.
hardline = к цели `{ $target }` { $connected ->
    [true] подведён кабель
   *[false] больше нет кабеля
}.
recorded = запись в логе цели `{ $target }`: { $text }

## The screen

receiver = ИМПУЛЬСНЫЙ ПРИЁМНИК
prepared-list = наготове: { $software }
hacker-infected = импланты хакера ЗАРАЖЕНЫ
ice = лёд   { $grade }
ice-backup = лёд   { $grade }; при перезагрузке выручит резерв
ice-no-backup = лёд   { $grade }; РЕЗЕРВА НЕТ, перезагрузка может убить
ice-searching = Лёд ищет: возьмёт след через { $cycles }
ice-traced = ЛЁД ВЗЯЛ СЛЕД
ice-traced-and = ЛЁД ВЗЯЛ СЛЕД. Уже сделано: { $done }
tag-streaming = ПОТОК ОТКРЫТ
tag-infected = цель заражена
tag-clean = цель не заражена
tag-hardline = есть кабель
tag-vital = жизненно важная цель
tag-hidden = скрыта
gauge = поток { $number }: { $bar } такт { $clock }, бросок { $roll }
gauge-unknown = поток { $number }: такт { $clock }, бросок неизвестен
plus-trap = {" "}+ ловушка { $delay }
stream = поток { $number }
kind-log = лог
kind-feed = канал
kind-soft = софт
empty = (пусто)
prompt-gm = ведущий
prompt-deck = дека

## Choices and hints

note-vital = { $price }; перезагрузит жизненно важную систему
note-noticed = { $price }; владелец заметит
hint-no-stream = Поток здесь не открыт, и такты не идут.
hint-by-dice = Шанс уйти чисто, если судить только по кубикам броска взлома:
hint-by-clock = Лёд возьмёт след через { $cycles }. Шанс уйти чисто:
hint-leave = Время вышло: уходите.

## Cards

grade-step = { $cycles }, готово на такте «след + { $done }»
effect-capture = захватывает поток
effect-survey = заметна только через ловушку
effect-infect = заражает импланты хакера, если они есть
effect-harm = вред, который чувствуется и без ловушки
