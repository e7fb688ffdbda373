## Improvising

improvise-roll = бросок [вслух] КУБИКИ
    .about = бросить кубики: видят союзники и ведущий, а «вслух» — все
    .also = бросить
improvise-roll-2 = бросок [вслух] по ТАБЛИЦА
    .about = бросить по случайной таблице
improvise-show = показать [вслух] КАРТОЧКА|ПРАВИЛО
    .about = зачитать карточку или правило
improvise-note = заметка [вслух] ТЕКСТ
    .about = внести заметку в журнал
improvise-gm-add = добавить ВИД ИМЯ [СВОЙСТВО=ЗНАЧЕНИЕ ...]
    .about = ввести кого-то или что-то в игру; свойства перечислит `состав ВИД`
improvise-gm-set = задать ИМЯ СВОЙСТВО=ЗНАЧЕНИЕ ...
    .about = поменять свойства (их перечислит `состав ИМЯ`); можно и += или -=
    .also = изменить
improvise-gm-harm = ранить ИМЯ ЧИСЛО
    .about = отнять очки
improvise-gm-heal = лечить ИМЯ ЧИСЛО
    .about = вернуть очки
    .also = вылечить
improvise-gm-remove = убрать ИМЯ
    .about = вывести из игры
    .also = удалить
improvise-gm-hide = спрятать ИМЯ [СВОЙСТВО]
    .about = утаить от игроков целиком или одно свойство
    .also = скрыть
improvise-gm-reveal = раскрыть ИМЯ [СВОЙСТВО]
    .about = дать игрокам узнать

word-aloud = вслух
word-roll-on = по

## What is told

appeared = Появляется: { $name }.
gone = Исчезает: { $name }.
is-now = { $from } → { $to }
changed-to = { $key } — { $to }
changed-from = { $key } — { $to } (было: { $from })
rolled = Бросает { $who }: { $dice } = { $total }
drawn = { $table } (бросает { $who }): { $text }
noted = Заметка ({ $who }): { $text }
marked-hidden = { $name } (скрыто)
no-cast = В этой игре нечего добавлять и менять.
sample-cast = Состав взят из примера: в сценарии нет ключей { $keys }.

## Refusals

game-master-only = менять игру может только ведущий
type-it-so = образец: { $forms }
add-what = укажите, что добавить: { $kinds }
not-in-the-game = в игре нет ничего с именем `{ $name }`
cast-lists-them = { $fault }; всё, что есть, перечислит `состав`
which-one = `{ $typed }` может означать { $names }
no-such-key = { $name }: нет свойства `{ $key }`
the-keys-are = { $fault }; есть { $keys }
key-is-fixed = свойство `{ $key }` следует из остальных, задать его нельзя
key-needs-value = укажите значение для `{ $key }`
key-has-no-parts = `{ $key }` — одно значение, частей у него нет
not-in-the-list = в этом списке нет `{ $name }`
cannot-add-to = `{ $text }` здесь не прибавить и не отнять: += и -= годятся для чисел и списков
cannot-be-harmed = { $name }: очков, которые можно потерять, нет
cannot-be-removed = { $name }: убрать нельзя
cannot-be-hidden = { $name }: отдельно не прячется и не раскрывается
keeps-no-secrets = { $name }: свойства по одному не прячутся
secrets-are = { $name }: спрятать можно только: { $keys }
nothing-changes = это ничего не меняет
no-tables = к этой игре не приложено ни одной таблицы
note-length = длина заметки — от 1 до { $most } знаков
too-many-dice = кубиков в одном броске может быть не больше { $most }
roll-on-your-turn = настоящие кубики бросайте в свой ход
term-card-or-rule = карточка или правило
    .gen = карточки или правила
term-another-setup = то же изменение даёт другой сценарий

## What a setup's validation says most often

phrase-not-between = нужно от { $low } до { $high }, а не { $value }
phrase-two-are-called = имя `{ $name }` уже занято
phrase-at-the-most = можно не больше { $most }, а не { $total }
phrase-did-you-mean = { $fault }; может быть, `{ $meant }`?
phrase-none-is-called = нет { CASE($kind, "gen") } `{ $name }`
phrase-not-dice = `{ $typed }` (знак { $at }) — не число и не кубики; внешнее значение пишут как `@{ $name }`
phrase-write-a-roll = { $fault }; образец: `{ $roll }`
phrase-dice-end = запись обрывается (знак { $at }): не хватает { CASE($what, "gen") }
phrase-dice-unexpected = { $typed } (знак { $at }) стоит на месте { CASE($what, "gen") }
phrase-die-sides = граней у кубика бывает от 1 до { $most }, а не { $sides } (знак { $at })
term-number-of-sides = число граней
    .gen = числа граней
term-number-or-dice = число или кубики
    .gen = числа или кубиков
phrase-expected-table = у этого свойства есть части, и { $found } не подходит: задавайте их по одной
term-needs-a-letter = в имени нужна хотя бы одна буква или цифра
term-one-or-more = нужно не меньше 1
phrase-unknown-value = значения `{ $typed }` не бывает
phrase-the-values-are = { $fault }; бывают { $values }
phrase-expected-whole = нужно целое число от { $low } до { $high }, а не { $found }
phrase-expected-flag = нужно «да» или «нет», а не { $found }
phrase-found-string = текст { $text }
phrase-found-integer = { $number }

## Kinds, keys and values that every game has. Each is typed as one word.

cast-game = игра
cast-id = обозначение
cast-name = имя
cast-count = сколько
cast-like = как
cast-hidden = скрыто
cast-secrets = тайны
cast-yes = да
cast-no = нет
cast-hp = ПЗ
cast-max_hp = макс-ПЗ
cast-side = сторона
cast-preset = редакция
cast-readings = трактовки
cast-as-written = как-написано
cast-core-book = по-книге
cast-card = карточка
cast-device = устройство
cast-hacker = хакер
