## Tests and targets

all-tests = все тесты
tests = тесты { $scopes }
scope-all = любых способностей
scope-tech = техники
scope-sight = зрения
scope-apps = приложений
scope-agility = Ловкости
scope-knowledge = Знаний
scope-presence = Ощущения
scope-strength = Силы
scope-toughness = Выносливости
resistance = { $abilities } СЛ{ $dr }
group-creature = существо
group-augmented = существо с кибертехом
group-insured = существо со страховкой
group-hacker = хакер
group-device = устройство
group-locked-door = запертая дверь
group-light = светильник
group-defence = автозащита
group-powered = автозащита или машина с мощным питанием
group-simple-device = простое устройство
whom-hacker = хакер
whom-nearest = ближайшие цели ({ $groups }), числом { $count }
whom-all = каждая цель ({ $groups })
whom-within = каждая цель ({ $groups }) в радиусе { $metres } м
whom-nearby = все прочие цели рядом ({ $groups })
whom-network = все цели в сети ({ $groups })
clause-on = если выпало { $key }
clause-after = через { $span }
clause-apart = с перерывом в { $span }
clause-failing = при провале теста ({ $test })

## Conditions

condition-for = { $does } (на { $lasts })
condition-until = { $does }; снимается тестом: { $test }
condition-for-or-until = { $does } (на { $lasts }); раньше снимается тестом: { $test }
damage = { $amount } урона{ $ignores_armour ->
    [true] {" "}в обход брони
   *[false] {""}
}
modifier-bonus = { $amount } на { $tests }
modifier-dr = { $amount }СЛ на { $tests }
modifier-risk = { $amount } к риску
modifier-crit-from = крит на { $count } и выше
modifier-melee-damage = { $amount } к урону в ближнем бою
modifier-dr-against = { $amount }СЛ на тесты против цели
modifier-dr-halved = СЛ тестов против цели вдвое ниже
modifier-each-round = { $damage } каждый раунд
modifier-each-act = { $damage } за действие или движение
modifier-payout = выплата { $dice }¤ за урон больше { $over }
modifier-copies = видит { $count ->
    [one] { $count } ложную копию
    [few] { $count } ложные копии
   *[many] { $count } ложных копий
}
modifier-blind = слепота
modifier-cannot-act = не может действовать
modifier-unconscious = без сознания
modifier-random-targets = выбирает цели случайно
modifier-overlooked = вне поля зрения автозащиты
modifier-controlled = под контролем
modifier-off = техника выключена
modifier-linked = в связке
modifier-tracked = отслеживается
modifier-hunted = несёт чужие данные, не зная о них; охотники придут при следующем запуске

## Effects

effect-damage = { $damage }{ $divided ->
    [true] {" "}на всех
   *[false] {""}
}
effect-hp = { $amount } ПЗ
effect-destroy = уничтожение
effect-ability = { $ability } { $amount } навсегда
effect-trigger = срабатывает
effect-unlock = замок открыт
effect-mark = помечает локацию; меток сразу — не больше { $count }
effect-false-alarm = любой отклик запаздывает на { $span }
effect-scan = сканирование
effect-survey = показывает локальную сеть
effect-backlash = { $count ->
    [one] { $count } бросок
    [few] { $count } броска
   *[many] { $count } бросков
} Противодействия
effect-reflect = хак-атака отражается
effect-misfire = приложение срабатывает не на ту цель
effect-prompt = вопрос ведущему: { $question }
deck-dead = дека сгорает; починка — СЛ{ $number }
deck-frozen = дека заморожена до уплаты { $number }¤
deck-reboot = дека перезагружается
deck-explode = дека взрывается
deck-destroy-app = дека теряет приложение и его слот
deck-destroy-slots = дека теряет { $number ->
    [one] { $number } пустой слот
    [few] { $number } пустых слота
   *[many] { $number } пустых слотов
}, а если их нет — приложение

## Questions for the game master

ask-alarm = поднимается ли тревога?
ask-recording = что попало в запись за { $minutes ->
    [one] { $minutes } минуту
    [few] { $minutes } минуты
   *[many] { $minutes } минут
}? Её можно вырезать или скопировать
ask-map = что находится в радиусе { $metres } м?
ask-valuables = где поблизости в последний раз видели ценности?
ask-arrival = на охоту выходят: { $who } × { $count }. Как это выглядит?
ask-exposure = какой компромат на хакера и его друзей всплывает?
ask-broadcast = кто смотрит на экраны в радиусе { $metres } м и что видит?
ask-hunters = кто охотился за спрятанными данными и теперь вышел на хакера?
ask-misfire = кого задел хак или что пошло не так?
ask-data = что удаётся раскопать?
ask-response = чем владельцы отвечают на вторжение?
ask-favour = о каком большом одолжении просит продавец?
ask-creditor = от какого кредитора хочет избавиться продавец?

## Apps and their prices

dr-copies = { $dr }, +{ $step } за каждую копию сверх первой
dr-targets = { $dr }, +{ $step } за каждую цель сверх первой
dr-wealth = { $dr }, +{ $step } за каждую ступень достатка, от 0 до 4
app-defence = против входящей хак-атаки; провал обходится без Противодействия
app-targets = { $targets }{ $traces ->
    [true] , в любой локации
   *[false] {""}
}{ $once ->
    [true] , не чаще раза за срок действия
   *[false] {""}
}
price-favour = большое одолжение
price-trade = другое приложение
price-creditor = избавление от кредитора

## The values that a card's dice may name

value-knowledge = [Знания хакера]
value-cybertech = [число имплантов цели]
value-head = [число имплантов в голове цели]
value-count = [выбранное число]
