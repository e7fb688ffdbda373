command-jack-in = подключиться
    .about = войти в сеть
command-gm-new-deck = новая-дека
command-rest = отдых
command-restock = пополнить ЧИСЛО
    .also = зарядить
word-with = с, со
term-a-count = величина
    .acc = величину
term-guard = охранник
    .gen = охранника
phrase-to-dodge = { $ability }, уклонение от { CASE($who, "gen") }
shots = { $count ->
    [one] { $count } выстрел
    [few] { $count } выстрела
   *[many] { $count } выстрелов
}
