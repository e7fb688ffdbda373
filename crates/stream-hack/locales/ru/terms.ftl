term-a-hackers-stream-into-cyberware-against = Поток в чужой имплант: успейте уйти, пока Лёд не взял след
term-hacker = хакер
term-clean = чистый уход
term-traced = след взят
term-left-open = поток не закрыт

## What a roll is for

term-the-hacking-roll = бросок взлома
term-the-trap-roll = бросок ловушки
term-the-cycles-of-log-dump = такты на чтение лога
term-the-cycles-of-unprepared-software = такты на программу без подготовки
term-the-cycles-of-strm-close = такты на закрытие потока

## What a command names

term-target = цель
    .gen = цели
term-a-target = цель
term-a-total = итог броска
term-a-target-and-a-line-for = цель и строка для её лога
    .acc = цель и строку для её лога
term-operation = операция
    .gen = операции
term-grade-of-ice = класс Льда
    .gen = класса Льда

## Cards

term-ice-grade = класс Льда
term-ice-operation = операция Льда
term-effect = Эффект

## The sample scene

term-name-eye = глаз
term-name-heart = сердце
term-name-lobby = вестибюль
term-name-spy = открой объектив запиши отправь
term-name-focus = фокусируй следи выравнивай
term-name-pace = стучи наблюдай докладывай

## What `show` finds a rule by

topic-SH-01 = заражение, кабель
topic-SH-13 = Чёрный лёд
topic-black = Чёрный лёд
topic-SH-04 = поток
topic-SH-12 = след, отслеживание, такт
