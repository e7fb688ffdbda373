## Lengths of time. In Russian each follows a preposition that takes the accusative.

rounds = { $count ->
    [one] { $count } раунд
    [few] { $count } раунда
   *[many] { $count } раундов
}
minutes = { $count ->
    [one] { $count } минуту
    [few] { $count } минуты
   *[many] { $count } минут
}
hours = { $count ->
    [one] { $count } час
    [few] { $count } часа
   *[many] { $count } часов
}
days = { $count ->
    [one] { $count } день
    [few] { $count } дня
   *[many] { $count } дней
}
weeks = { $count ->
    [one] { $count } неделю
    [few] { $count } недели
   *[many] { $count } недель
}
span-fight = весь бой
span-today = весь день
span-forever = всё время
time = день { $day }, { $time }

## Events

event-jacked-in = { $who } подключается.
event-jacked-out = Вы отключаетесь.
event-loaded = Приложение «{ $card }» загружено.
event-unloaded = Приложение «{ $card }» выгружено.
event-moved = Новая локация: { $place }.
event-waited = Сейчас { $time }.
event-new-day = День { $day }: риск сброшен, сожжённые приложения снова работают.
event-fight-began = Начинается бой.
event-fight-ended = Бой окончен.
event-uses = { $who } запускает приложение «{ $app }».
event-uses-on = { $who } запускает приложение «{ $app }», { $count ->
    [1] цель
   *[other] цели
} — { $targets }.
event-attacks = { $who } атакует, цель — { $target }.
event-tested = { $who } — тест { CASE($ability, "gen") }: { $sum }{ $risk ->
    [1] {""}
   *[other] , риск { $risk }
}, { $verdict }.
sum = { $face }{ $bonus } = { $total } против СЛ{ $dr }
sum-needs = { $bonus } против СЛ{ $dr }, нужно { $least }
sum-hopeless = { $bonus } против СЛ{ $dr }, успех невозможен
event-burned = Приложение «{ $card }» сожжено до конца дня ({ $who }).
event-backlash = { $who } получает Противодействие: { $card } ({ $id }). { $about }
event-stopped = Приложение «{ $card }» остановлено.
event-no-effect = { $card }: никакого эффекта.
event-damaged = { $who } получает { $amount } урона{ $absorbed ->
    [0] {""}
   *[other] {" "}(поглощено: { $absorbed })
}, остаётся { $hp } ПЗ.
event-healed = { $who }: теперь { $hp } ПЗ.
event-down = { $who } выбывает.
event-condition-ended = { $who }: эффект «{ $card }» проходит.
event-copy-lost = { $who } развеивает копию, остаётся { $left }.
event-deck-lost = { $who } навсегда теряет { $lost }.
lost-app = приложение «{ $app }»
lost-slots = { $slots ->
    [one] { $slots } слот
    [few] { $slots } слота
   *[many] { $slots } слотов
}
event-deck-restored = Дека снова в порядке.
event-credits = { $change }¤, на счету { $total }¤.
event-network = Устройства: { $devices }. Пользователи: { $users }.
event-delayed = { $who } ({ $card }): продолжение через { $time }.
event-prompt = Вопрос ведущему ({ $who }): { $question }
event-glitched = Глитч, чтобы { $purpose }; остаётся { $left }.
event-run-broken-off = Связи с декой нет, и Прогон сорван.
event-offered = Продавец предлагает приложение «{ $app }», цена — { $price }.
event-acquired = Приложение «{ $card }» теперь ваше.
event-traded = Приложение «{ $card }» теперь ваше, а «{ $given }» уходит продавцу.
event-ended = На сегодня хватит.
dossier = кибертех — { $cybertech }; оружие — { $weapons }; платёжные данные — { $payment }
cybertech = { $name }{ $head ->
    [true] {" "}(в голове)
   *[false] {""}
}
glitch-reroll = перебросить кубик
glitch-cancel = отменить критический провал
glitch-soak = уменьшить урон на d6
glitch-ease = снизить следующую СЛ на 4
glitch-maximise = нанести в следующий раз наибольший урон

## The table

scene = { $place }: { $time }{ $fight ->
    [true] , идёт бой
   *[false] {""}
}
hacker = { $name }: { $hp }/{ $full_hp } ПЗ, { $abilities }, { $credits }¤, Глитчей { $glitches }
deck = { $kind }: { $link }, риск { $risk }, занято слотов: { $used } из { $slots }
link = { $jacked_in ->
    [true] подключена
   *[false] не подключена
}
link-exploded = взорвалась
link-dead = сгорела (починка СЛ{ $dr })
link-frozen = заморожена (штраф { $fine }¤)
app = { $name }{ $burned ->
    [true] {" "}(сожжено)
   *[false] {""}
}
apps-loaded = слоты
apps-spare = запас
place-here = Здесь{ $note }:
place-other = Локация «{ $place }»{ $note }:
place-marked = {" "}(помечена)
place-not-seen = {" "}(не осмотрена)
metres = { $metres } м
figure-hp = { $hp }/{ $full_hp } ПЗ
figure-down = вне игры
tag-hidden = СКРЫТО
tag-hostile = враг
tag-friend = союзник
tag-deck = дека
tag-cybertech = кибертех
tag-insured = страховка
tag-locked = на замке
tag-defence = автозащита
tag-powered = от энергосети
tag-terminal = годится для Прогона
tag-going = в действии
time-left = ещё { $time }
for-the-fight = до конца боя
until = снимается тестом: { $test }
coming = Впереди: { $card } ({ $who }) через { $time }
on-offer = Предлагают: { $app }, цена — { $price }
prompt-risk = риск { $risk }
question-test = Итог теста — { $verdict }. Потратить Глитч?
question-backlash = Выпало: { $card }. Потратить Глитч?
question-damage = Вы получите { $amount } урона. Потратить Глитч?
question-ice = Новый Лёд (+{ $ice }) оборвёт Заход. Потратить Глитч?
question-hack = { $by } атакует приложением «{ $app }». Защищаться?
question-divide = Разделите { $total } урона. Цели: { $among }.

## Choices and hints

test-at = { $ability } { $bonus }, СЛ{ $dr }
note-jack-in = приложения заработают, но прочие тесты — с +2СЛ
note-run = рискнуть ради данных, по Заходу за раунд
note-divide = поровну; или наберите `разделить` и доли
note-take-hack = не защищаться
note-keep-glitches = приберечь Глитчи
note-shop = найти, кто продаёт
note-rest = до завтра: риск сбросится, приложения вернутся
note-end = на сегодня хватит
odds = успех { $success }
odds-backlash = успех { $success }, Противодействие { $bad }
odds-defence = успех { $success }, а с шансом { $bad } приложение сгорит (без Противодействия)
hint-reroll = глитч переброс: { $chance }% пройти тест { CASE($ability, "gen") }
hint-push = дожать — { $push }
hint-defence = защита, если атакует { $name }: { $odds }

## The Run

nodes = { $count ->
    [one] { $count } Узел
    [few] { $count } Узла
   *[many] { $count } Узлов
}
run-attempt = Заход { $number } из { $of }.
run-rolled-ice = { $ice ->
    [0] Пусто
    [one] { $ice } кусок Льда
    [few] { $ice } куска Льда
   *[many] { $ice } кусков Льда
}.
run-rolled = { $nodes }{ $ice ->
    [0] {""}
    [one] {" "}и { $ice } кусок Льда
    [few] {" "}и { $ice } куска Льда
   *[many] {" "}и { $ice } кусков Льда
}.
run-caught = Льда уже { $ice }: Заход обрывается. Потеряно: { $lost }.
run-saved = Сохранено: { $nodes }, всего { $total }.
run-backlash = Противодействие: строка { $row }.
run-won = Данные у вас.
run-booted = Заходы кончились: вас вышибли.
run-boot-test = Тест Знаний, { $sum }: { $verdict }, { $backlashes ->
    [0] без Противодействия
    [1] будет Противодействие
   *[other] Противодействие будет дважды
}.
run-heading = Заход { $number } из { $of }
run-nodes = Узлы    { $bar }сохранено { $saved }, на кону { $nodes }, нужно { $needed }
run-ice = Лёд     { $bar }{ $ice }, лимит { $limit }
backlash-card = Противодействие: { $name } ({ $id }). { $about }
backlash-unnoticed = ведущий читает { $id }
note-push = бросить ещё раз: шанс попасться { $caught }%
note-win = Прогон удастся
note-give-up = сдаться: вас вышибут
note-bank = { $nodes ->
    [0] сбросить Лёд
    [one] забрать { $nodes } Узел
    [few] забрать { $nodes } Узла
   *[many] забрать { $nodes } Узлов
} и потратить Заход

## One App's uses

apps-used = Риск { $risk }. Тест Знаний, { $sum }: { $verdict }.
apps-count = Запусков: { $used } из { $uses }{ $burned ->
    [true] , приложение сожжено
   *[false] {""}
}
apps-test = Знания { $bonus }, СЛ{ $dr }, риск { $risk }
note-use = активировать приложение
hint-use = запустить: успех { $good }%, Противодействие { $bad }%
