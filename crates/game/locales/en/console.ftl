## The commands of every game

console-hint = hint
    .about = the odds of your choices
console-undo = undo
    .about = take back the last action; the dice will not repeat
console-look = look
    .about = show the table again
console-log = log
    .about = tell the game so far
console-cast = cast [NAME|KIND]
    .about = list who and what is in the game, or the keys of one
console-as = as SEAT
    .about = change seats: a player's name or number, gm, or auto to follow the turn
console-write = write FILE
    .about = save to a file, now and after every step
console-help = help
    .about = this list
    .also = ?
console-quit = quit
    .about = leave
    .also = exit, q

word-gm = gm, game-master, game master
word-auto = auto

number = NUMBER
number-about = take a listed choice; its command does the same
for-game-master = game master: { $about }

## The table

seed = Seed { $seed }.
real-dice = Real dice: type the faces when asked.
help-lists = `help` lists the commands.
turn = Turn: { $name }
game-over = The game is over: { $ending }.
no-odds = There are no odds to give here.
taken-back = Taken back.
taken-back-command = Taken back: { $command }
not-tried = Not tried: { $untried }
nothing-to-choose = there is nothing to choose now
no-such-choice = there is no choice { $number }: they are 1 to { $most }

## Seats

player = player { $number }
game-master = the game master
whoever-is-next = whoever is next
clear-screen-for = Press Enter to clear the screen for { $name }
pass-screen-to = Pass the screen to { $name }, then press Enter
screen-is-passing = the screen is being passed on: press Enter to go on
press-enter = press Enter to go on, or type `undo`, or stay with `as SEAT`
no-such-seat = there is no seat `{ $name }`
try-gm = { $fault }; try gm
try-seats = { $fault }; try { $seats } or gm
