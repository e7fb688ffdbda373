## The solver's hints

hint-chance = Шанс исхода «{ $ending }», если дальше играть наилучшим образом:
hint-total = Среднее значение ({ $measure }), если дальше играть наилучшим образом:
hint-best = лучший ход
hint-too-large = Вариантов слишком много, чтобы просчитать лучшую игру за столом.

## Looking things up

term-rules-about = любая механика, записанная в файле .roll
any-system = любая
show-scenario = { $name } (сценарий)
show-scenario-of = { $name } (сценарий системы { $owner })
show-keys = выводит его ключи
show-unknown = нет ни правила, ни карточки `{ $name }`
show-meant = может быть, `{ $meant }`?
show-lists = перечисляет всё, что есть
show-lists-system = перечисляет правила и карточки системы
show-rules = Правила
show-cards = Карточки
show-source = { $text }
show-host = Из базовых правил: { $text }
show-ours = Наше решение: { $text }
show-code = Код: { $code }
show-code-card = Код: { $file }, карточка с этим номером
show-example = Пример
show-also = другие названия
column-scenario = сценарий
column-system = система
column-about = что это
column-rules = правил
column-cards = карточек
column-id = обозначение
column-rule = правило
column-kind = вид
column-name = название
