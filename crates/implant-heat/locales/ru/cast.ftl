## Kinds, keys and values of the cast. Each is typed as one word.

cast-character = персонаж
cast-body = телосложение
cast-bonus = бонус
cast-lifter = лифтер
cast-implants = импланты
cast-settings = настройки
cast-clothing = одежда
cast-abilities = способности
cast-items = предметы
cast-heat = нагрев
cast-locked = отключение
cast-options = варианты
cast-capacity = МТТ
cast-operator = оператор
cast-own_turn = свой-ход
cast-dilemma = дилемма
cast-device = аппарат
cast-actions = действия
cast-reactions = реакции
cast-base_capacity = база-МТТ
cast-cooling_minutes = минуты-остывания
cast-full_covering = полное-покрытие
cast-install = установка
cast-damage = урон
cast-from = от
cast-prototype_percent = процент-прототипа
cast-limited_percent = процент-лимитки
cast-numbers = числа

## What a change of the cast may be told

phrase-needs-operator = сначала назначьте другого оператора: `{ $name }`
phrase-name-is-taken = имя `{ $name }` уже занято
term-one-character = нужен хотя бы один персонаж, и первого спрятать нельзя
term-name-divides = в имени не может быть `:`, `;` и `,`: они разделяют команды
