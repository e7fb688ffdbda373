## Events

event-conflict-started = A conflict starts.
event-conflict-ended = The conflict ends.
event-round-started = Round { $round }.
event-turn-started = { $who }'s turn.
event-time-passed = { $minutes ->
    [one] A minute passes
   *[other] { $minutes } minutes pass
}.
event-rested = { $who } takes a Breather.
event-rested-all = Everyone takes a Breather.
event-used = { $who } uses { $card }{ $on }.
on-target = {" "}on { $who }
event-linked = { $who } adds { $effect }, for { $heat } more Heat.
event-spent-action = { $who } spends an Action.
event-spent-reaction = { $who } spends a Reaction.
event-stock = { $card } has { $left } left.
event-heated = { $who }: +{ $by } Heat{ $cause ->
    [Leak] {" "}from a Leak
    [Transfer] {" "}by transfer
   *[other] {""}
}, now { $heat }.
event-cooled = { $who }: -{ $by } Heat{ $cause ->
    [Coolant] {" "}from cooling
    [Transfer] {" "}by transfer
   *[other] {""}
}, now { $heat }.
event-attacked = { $who } attacks.
event-attacked-with = { $who } attacks with { $card }.
event-boost-spent = The boost of { $card } is spent.
event-checked = { $who } { $passed ->
    [true] passes
    [false] fails
   *[other] makes
} the check{ $numbers }.
check-sum = {" "}with { $sum }
check-bonus = {" "}at { $bonus }
check-needs = {" "}against { $needs }
event-hit = { $who } deals { $damage } damage.
event-mode-ended = { $who }'s { $card } switches off.
event-sent = { $who } sends { $send }{ $route }.
via-device = {" "}via { $who }
at-target = {" "}at { $who }
event-queued = { $send } joins the queue.
event-script-ran = { $send } runs.
event-script-ran-maintained = { $send } runs, and is maintained.
event-script-ran-capture = { $send } runs, and captures its target.
event-script-stopped-check = { $send } fails.
event-script-stopped-released = { $send } is released.
event-script-stopped-dump = { $send } is cut off by the Dump.
event-overheated = { $who } overheats: Heat { $heat }, capacity { $capacity }.
event-dumped = { $who } Dumps, and is locked out.
event-chose = { $who } chooses { $option }.
event-recovered = { $who }'s Dilemma is over.
event-unlocked = { $who }'s lockout ends.
event-hurt = { $who } takes { $damage } damage from { $source }.
event-fitted = { $who } gets { $card }{ $terms }.
fitted-edition = , a { $sort }
fitted-price = {" "}({ $price } credits)
event-removed = { $who } gives up { $card }.
event-recalculated = { $who } has capacity { $capacity } and cyberpsychosis load { $load }.

## The table

at-rest = At rest
round-turn = Round { $round }, turn of { $who }
round-between = Round { $round }, between turns
no-counter = no Heat of its own
must-choose = OVERHEATED: choose
lock-next-turn = locked through next turn
lock-this-turn = locked this turn
queue = Queue:
due-after-dilemma = after the Dilemma
due-with-time = when time passes
due-in = { $delay ->
    [one] { $delay } round end
   *[other] { $delay } round ends
} to go
boost-ready = {" "}(boost)
action = Action
reaction = Reaction
list-on = on:
list-used = used:
list-stock = stock:
list-kept = keeps up:
prompt = heat
prompt-round = round { $round }
prompt-dilemma = { $who }'s Dilemma

## Choices and hints

note-dump = Heat 0, Scripts end, locked through the next turn
note-overheats = OVERHEATS:
note-release = let go of { $send }
note-attack = an attack that you resolve
note-check = a check that you resolve
note-finish = end the attempt
note-next = go on to the next turn
note-start = start a conflict
note-leak = suffer a Leak
note-wait = let time pass: Heat falls by 1
note-breather = take a Breather: Heat falls to 0
note-stop = end the conflict
hint = { $room }. Capacity: { $capacity }.
hint-over = { $name } is { $heat } over
hint-room = { $name } can take { $heat } more Heat
hint-rest = , and is cold after { $minutes } minutes of rest
capacity-base = { $amount } base
capacity-bonuses = { $amount } bonuses
capacity-implants = { $amount } implants and Cores
capacity-covering = { $amount } full-body covering
capacity-settings = { $amount } Settings

## Cards

card-exempt = exempt
card-stacks = each once a round
card-mode = Mode { $mode }
card-heat = { $heat } Heat
card-action = an Action
card-reaction = a Reaction
card-minutes = { $minutes } min
card-releases = releases { $script }
card-supplies = uses { $used } of its stock
card-check = needs { $needs } on { $roll }
card-cools = cools by { $heat }
card-give = gives up to { $heat } Heat
card-take = takes up to { $heat } Heat
card-deploys = deploys its weapon
card-until-next-turn = until the next turn
card-for-turns = for { $turns } turns
card-until-off = until switched off
card-linked = with { $effect } (+{ $heat } Heat{ $damage })
card-delay = { $delay ->
    [0] runs at once
    [1] runs as the round ends
   *[other] waits for { $delay } ends of a round
}
card-independent = needs no link
card-leak = a Leak of { $heat }
card-maintained = maintained
card-capture = captures
card-damage = { $dice } damage
card-turn-damage = { $dice } damage a turn until Heat is 0
card-penalty = -{ $penalty } on checks until Heat is 0
card-no-dice = no
card-melee = { $dice } melee damage
card-ranged = { $dice } ranged damage
boost-both = { $bonus } and +{ $dice } damage
boost-attack = { $gain } on one attack
boost-melee = { $gain } on one melee attack
boost-ranged = { $gain } on one ranged attack
boost-check = { $gain } on one check
