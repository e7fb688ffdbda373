term-run-a-loadout-of-implants-hot = Импланты на пределе: счётчик Нагрева для стола и бой для расчёта
term-nobody = Никто
term-finished = бой окончен
term-down = персонаж выбыл

## What a roll is for

term-damage = урон
term-the-check = проверка
term-a-leak = Утечка
term-the-installation = установка
    .gen = установки
term-overheating = Перегрев
    .gen = Перегрева

## What a command names

term-a-name = имя
term-names = имена
term-a-card = карточка
    .acc = карточку
term-an-option = вариант
term-an-effect = эффект
term-a-mode = режим
term-a-script = Скрипт
term-a-script-or-the-number-of = Скрипт или номер Отправки
term-an-amount-of-heat = величина Нагрева
    .acc = величину Нагрева
term-a-number-of-minutes = число минут
term-a-number-of-rounds = число раундов
term-mode = режим
    .gen = режима
term-edition = исполнение
    .gen = исполнения
term-linked-effect = связанный эффект
    .gen = связанного эффекта
term-character-or-device = персонаж или аппарат
    .gen = персонажа или аппарата

## Cards

term-script = Скрипт
    .gen = Скрипта
term-dilemma-option = вариант Дилеммы
    .gen = варианта Дилеммы
term-core = Ядро
term-implant = имплант
term-style-implant = стилевой имплант
term-covering = покрытие
term-full-body-covering = полное покрытие тела
term-setting = Настройка
term-clothing = одежда
term-ability = способность
term-item = предмет
term-device = аппарат
term-prototype = Прототип
term-release = Релиз
term-limited = Лимитка
term-price = Цена
term-style = Стиль
term-limit = Лимит
term-limit-on-implants = Лимит имплантов
term-load = Риск киберпсихоза
term-capacity = МТТ
term-costs-capacity = Занимает МТТ
term-thermal-rating = Тепловая характеристика
term-copies = Экземпляры
term-stock = Запас
term-weapon = Оружие
term-use = Применение
term-send = Отправка
term-effect = Эффект

phrase-no-capacity = { $name }: МТТ { $capacity }, поэтому любой Нагрев вызывает Перегрев

## The sample scene

term-name-owner = Владелец

## What `show` finds a rule by

topic-IH-09 = Нагрев, Утечка
topic-IH-10 = МТТ, запас температуры
topic-IH-12 = Настройка, Настройки
topic-IH-14 = автономный аппарат
topic-IH-15 = Передышка, охлаждение
topic-IH-18 = Отправка, Скрипт, Лифтер, Лифтинг
topic-IH-21 = Сбросить
topic-IH-24 = Дилемма, Дилемма Перегрева
topic-IH-26 = Ядро
topic-IH-27 = Прототип, Релиз, Лимитка, исполнение, Очки Стиля
