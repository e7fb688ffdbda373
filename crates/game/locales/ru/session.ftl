## Dice

roll-for = { $dice } — { $why }
roll-wanted = бросьте { $roll }
die-wanted = { $roll }, кубик { $number }: { $die }
not-a-face = `{ $word }` — не грань кубика: введите, что выпало, например `6 2 3`, или `отменить`
impossible-face = на d{ $sides } не может выпасть { $face }: его грани — от 1 до { $sides }
dice-wanted = сначала закончите бросок: введите, что выпало, или отмените действие
spare-faces = лишних чисел введено: { $unused }
secret-roll = тайный бросок делает ведущий: вводите только свои кубики
term-a-secret-roll = тайный бросок

## A session's refusals

no-such-player = { $seat } в этой игре не участвует
not-yours = это чужое действие: обратитесь к его автору или к ведущему
turn-of = сейчас ходит { $seat }
automatic-step-first = сначала игра сделает свой шаг
over = игра окончена
over-as = игра окончена: { $ending }
endless = игра сделала { $steps ->
    [one] { $steps } шаг
    [few] { $steps } шага
   *[many] { $steps } шагов
} подряд, не дойдя ни до выбора, ни до конца
nothing-to-undo = отменять нечего
cannot-undo = отменить нельзя: на шаге { $step } журнал расходится с правилами ({ $reason })
name-a-seat = у игроков есть тайны друг от друга, поэтому укажите в сообщении место, например `{ $example }`
one-order-only = укажите что-то одно: `say`, `enter`, `act`, `improvise`, `faces` или `do`

## Text that is not a command

# Each ending that a typed name may have in a sentence, and what the name itself has in its place.
name-endings = а: у:а ю:я я:ь я:й ы:а и:а е:а у: е:
not-dice = не удалось прочесть бросок `{ $dice }`; образец: `2d6+1`
type-a-command = введите команду
could-be = `{ $typed }` может означать { $verbs }
there-is-no = нет { CASE($kind, "gen") } `{ $name }`
nothing-is-called = нет { CASE($kind, "gen") } `{ $name }`
did-you-mean = { $fault }; может быть, `{ $meant }`?
needs = в команде `{ $verb }` укажите { CASE($what, "acc") }
one-of = одно из слов: { $names }
will-not-do = `{ $word }` не подходит: здесь ожидается { $what }
one-word-too-many = слово `{ $word }` лишнее
the-form-is = { $fault }; образец: { $forms }
term-command = команда
    .gen = команды
term-choice = вариант
    .gen = варианта
term-option = вариант
    .gen = варианта
term-card = карточка
    .gen = карточки

## Lists

and = и
or = или
none = нет
## Examples

refused = отказ: { $reason }
