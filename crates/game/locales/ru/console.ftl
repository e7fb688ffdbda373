## The commands of every game

console-hint = подсказка
    .about = шансы для каждого варианта
    .also = шансы
console-undo = отменить
    .about = взять назад последнее действие; кубики лягут по-новому
    .also = отмена
console-look = стол
    .about = показать стол заново
    .also = осмотреться
console-log = журнал
    .about = пересказать игру с начала
console-cast = состав [ИМЯ|ВИД]
    .about = кто и что есть в игре или свойства одного из них
console-as = роль ИМЯ
    .about = сменить роль: имя или номер игрока, «ведущий» или «авто» (тот, чей ход)
    .also = как
console-write = записать ФАЙЛ
    .about = сохранять игру в файл: сейчас и после каждого шага
console-help = помощь
    .about = этот список
    .also = справка
console-quit = выход
    .about = выйти из программы
    .also = выйти

word-gm = ведущий, ведущая, мастер, гм
word-auto = авто

number = НОМЕР
number-about = выбрать вариант из списка; можно набрать и его команду
for-game-master = ведущий: { $about }

## The table

seed = Зерно генератора: { $seed }.
real-dice = Кубики настоящие: вводите, что выпало.
help-lists = Список команд: `помощь`.
turn = Ход: { $name }
game-over = Игра окончена: { $ending }.
no-odds = Здесь нечего подсказать.
taken-back = Отменено.
taken-back-command = Отменено: { $command }
not-tried = Не выполнено: { $untried }
nothing-to-choose = сейчас выбирать не из чего
no-such-choice = варианта { $number } нет: выберите от 1 до { $most }

## Seats

player = игрок { $number }
game-master = ведущий
whoever-is-next = следующий участник
clear-screen-for = Дальше — { $name }. Нажмите «Ввод», чтобы очистить экран
pass-screen-to = За экран садится { $name }. Затем нажмите «Ввод»
screen-is-passing = экран передают другому: нажмите «Ввод», чтобы продолжить
press-enter = нажмите «Ввод», чтобы продолжить, наберите `отменить` или останьтесь в своей роли: `роль ИМЯ`
no-such-seat = за столом нет роли `{ $name }`
try-gm = { $fault }; попробуйте «ведущий»
try-seats = { $fault }; есть { $seats } и ведущий
