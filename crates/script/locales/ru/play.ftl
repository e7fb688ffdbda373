# What is said round a rules file in play. The file's own words stay as they are.

choose = Выберите: { $why }
rule-of-thumb = обычный выбор
outcome = Итого: { $value }.
chose = Игрок { $number }: { $command }
took = Вы берёте { $what }.
restarted = Это не считается: начинаем заново.
result = Результат: { $value }
no-such-option = у выбора в строке { $line } нет такого варианта
term-any-mechanic-written-in-a-roll = любая механика, записанная в файле .roll
term-take = взять
term-player = игрок
term-finished = конец
term-result = результат
