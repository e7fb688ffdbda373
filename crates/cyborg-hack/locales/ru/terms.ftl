term-cy-borg-use-one-app-several = CY_BORG: запустите приложение несколько раз, не поймав Противодействия
term-cy-borg-push-your-luck-for = CY_BORG: соберите Узлы, пока вас не вышибли
term-cy-borg-a-hackers-day-of = CY_BORG: день хакера — приложения, Противодействие и Прогоны под огнём
term-hacker = хакер
term-run = прогон
term-apps = приложения
term-won = победа
term-booted = вас вышибли
term-clean = без последствий
term-burned = приложение сожжено
term-done = день завершён
term-down = хакер выбыл
term-as-printed-tighter-security-allows-more = по исходной таблице строгая защита даёт больше Заходов, так что кошмарная выходит самой лёгкой, а лёгкая — самой трудной; `readings.security_limits = "reversed"` переворачивает таблицу (CH-17)

## Tests

term-agility = Ловкость
    .gen = Ловкости
term-knowledge = Знания
    .gen = Знаний
term-presence = Ощущение
    .gen = Ощущения
term-strength = Сила
    .gen = Силы
term-toughness = Выносливость
    .gen = Выносливости
term-fumble = критический провал
term-failure = провал
term-success = успех
term-crit = крит

## What a roll is for

term-the-run = Прогон
term-the-glitch = Глитч
term-backlash = Противодействие
    .gen = Противодействия
term-to-run-the-app = запуск приложения
term-to-hit = атака
term-to-dodge = уклонение
term-to-dig-for-data = сбор информации
term-to-repair-the-deck = починка деки
term-on-being-booted = когда вышибли
term-second-die = второй кубик
term-again = переброс
term-a-condition = состояние
term-the-damage-of-a-condition = урон от состояния
term-the-wrong-target = случайная цель
term-a-random-app = случайное приложение
term-the-app-that-is-lost = какое приложение пропадёт
term-the-price = цена
term-the-payout = выплата
term-credits = сумма
term-armour = броня
term-damage = урон
term-effect = эффект
term-modifier = модификатор
term-targets = число целей
term-marks = число меток
term-slots = число слотов
term-arrivals = число охотников
term-backlash-results = число бросков Противодействия
term-fine = штраф
term-metres = метры
term-rounds = раунды
term-minutes = минуты
term-hours = часы
term-days = дни
term-weeks = недели

## What a command names

term-an-app = приложение
term-a-target = цель
term-a-creature-or-device = существо или устройство
term-creature-or-device = существо или устройство
    .gen = существа или устройства
term-a-place = локация
    .acc = локацию
term-place = локация
    .gen = локации
term-a-list-of-apps = список приложений
term-a-dr = СЛ
term-a-share = доля
    .acc = долю
term-an-amount = число
term-a-length-of-time = срок
term-a-number-of-copies = число копий
term-ability = способность
    .gen = способности
term-kind-of-test = вид теста
    .gen = вида теста
term-use-of-a-glitch = применение Глитча
    .gen = применения Глитча
term-unit = единица времени
    .gen = единицы времени
term-the-rounds-of-a-wait = срок ожидания в раундах
term-the-number-of-copies-or-targets = число копий или целей
term-no-target = цель не нужна
term-one-target = нужна одна цель
term-no-place = локация не нужна
term-no-number-of-copies = число копий не нужно
term-nobody-to-copy = образец не нужен

## Cards

term-app = приложение
    .gen = приложения
term-app-list = список приложений
    .gen = списка приложений
term-cyberdeck = Кибердека
term-cyberdeck-plus = Кибердека+
term-dr = СЛ
term-hp = ПЗ
term-use = Применение
term-target = Цель
term-roll = Бросок
term-effect-2 = Эффект

## The sample scene

term-threat-optics = боевая оптика
term-piston-arm = поршневая рука
term-shock-baton = шоковая дубинка
term-a-payroll-chip = зарплатный чип
term-skull-jack = разъём в черепе
term-steel-tendons = стальные сухожилия
term-name-lobby = вестибюль
term-name-vault = хранилище
term-name-me = себя

## Labels of rolls that are put together from parts. The first that fits is taken.

label-of-card = { $what }: { $card }
label-bonus = бонус к тесту { CASE($ability, "gen") }
label-parts = { $first }, { $rest }
label-to-run = запуск приложения «{ $app }»
label-to-resist = против эффекта «{ $card }»
label-to-shake-off = чтобы снять эффект «{ $card }»
label-to-hit = атака, цель — { $who }
label-to-dodge = уклонение, атакует { $who }
phrase-or-less = { $total } и меньше
label-or = { $first } или { $rest }

## What `show` finds a rule or a card by

topic-CH-01 = тест, СЛ
topic-CH-02 = дека, кибердека, приложение, прила
topic-CH-06 = Противодействие
topic-CH-08 = ELITE-прилы
topic-CH-09 = хак без приложений
topic-CH-10 = Глитч
topic-CH-11 = Прогон
topic-CH-12 = Узел, Узлы, Лёд
topic-CH-13 = Лимит Льда
topic-CH-14 = Дожать, Сохранить, Заход
topic-CH-16 = лимит заходов, счётчик заходов
topic-CH-17 = сложность защиты
topic-CH-18 = вышибли, вышибло
topic-BL-01 = Чёрный лёд
topic-BL-05 = ЭМИ
topic-BL-07 = скачок напряжения
topic-BL-08 = мины-ловушки
topic-BL-09 = обратная петля
topic-BL-11 = обратная связь
topic-BL-12 = обратная связь
topic-BL-13 = УРС
topic-BL-16 = Доппель, Доппели
topic-BL-19 = Чёрный лёд
