error = ошибка
warning = внимание
help = совет
only-changes = Показано только новое; всё целиком — `стол`.
saving-to = Игра сохраняется в { $file } после каждого шага.
save-exists = файл { $file } уже существует
save-exists-help = продолжите игру командой `coldroll resume` или замените файл с --force
