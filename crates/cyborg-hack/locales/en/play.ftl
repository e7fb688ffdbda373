## Lengths of time. In Russian each follows a preposition that takes the accusative.

rounds = { $count ->
    [one] { $count } round
   *[other] { $count } rounds
}
minutes = { $count ->
    [one] { $count } minute
   *[other] { $count } minutes
}
hours = { $count ->
    [one] { $count } hour
   *[other] { $count } hours
}
days = { $count ->
    [one] { $count } day
   *[other] { $count } days
}
weeks = { $count ->
    [one] { $count } week
   *[other] { $count } weeks
}
span-fight = the fight
span-today = the day
span-forever = good
time = day { $day }, { $time }

## Events

event-jacked-in = { $who } jacks in.
event-jacked-out = You jack out.
event-loaded = { $card } is loaded.
event-unloaded = { $card } is unloaded.
event-moved = You are now in { $place }.
event-waited = It is { $time }.
event-new-day = Day { $day }: risk is reset, and burned Apps are back.
event-fight-began = A fight begins.
event-fight-ended = The fight is over.
event-uses = { $who } runs { $app }.
event-uses-on = { $who } runs { $app } { $count ->
   *[other] on
} { $targets }.
event-attacks = { $who } attacks { $target }.
event-tested = { $who } tests { $ability }: { $sum }{ $risk ->
    [1] {""}
   *[other] , risk { $risk }
}, a { $verdict }.
sum = { $face }{ $bonus } = { $total } at DR{ $dr }
sum-needs = { $bonus } at DR{ $dr } needs { $least }
sum-hopeless = { $bonus } at DR{ $dr } cannot succeed
event-burned = { $card } is burned for the day ({ $who }).
event-backlash = Backlash on { $who }: { $card } ({ $id }). { $about }
event-stopped = { $card } is stopped.
event-no-effect = { $card } has no effect.
event-damaged = { $who } takes { $amount } damage{ $absorbed ->
    [0] {""}
   *[other] {" "}({ $absorbed } absorbed)
}: { $hp } HP left.
event-healed = { $who } has { $hp } HP.
event-down = { $who } is down.
event-condition-ended = { $card } wears off { $who }.
event-copy-lost = { $who } dispels a copy: { $left } left.
event-deck-lost = { $who } loses { $lost } for good.
lost-app = { $app }
lost-slots = { $slots ->
    [one] { $slots } slot
   *[other] { $slots } slots
}
event-deck-restored = The deck is put right.
event-credits = { $change }¤: you have { $total }¤.
event-network = Devices: { $devices }. Users: { $users }.
event-delayed = { $who } ({ $card }): more in { $time }.
event-prompt = Game master ({ $who }): { $question }
event-glitched = A Glitch, to { $purpose }: { $left } left.
event-run-broken-off = With no link to the deck, the Run is lost.
event-offered = A seller offers { $app } for { $price }.
event-acquired = { $card } is yours.
event-traded = { $card } is yours, for { $given }.
event-ended = You call it a day.
dossier = cybertech: { $cybertech }; weapons: { $weapons }; payment: { $payment }
cybertech = { $name }{ $head ->
    [true] {" "}(head)
   *[false] {""}
}
glitch-reroll = roll the die again
glitch-cancel = cancel the fumble
glitch-soak = take d6 off the damage
glitch-ease = take 4 off the next DR
glitch-maximise = maximise the next damage dealt

## The table

scene = { $place }: { $time }{ $fight ->
    [true] , in a fight
   *[false] {""}
}
hacker = { $name }: { $hp }/{ $full_hp } HP, { $abilities }, { $credits }¤, Glitches { $glitches }
deck = { $kind }: { $link }, risk { $risk }, { $used } of { $slots } slots used
link = { $jacked_in ->
    [true] jacked in
   *[false] not jacked in
}
link-exploded = exploded
link-dead = dead (repair DR{ $dr })
link-frozen = frozen (fine { $fine }¤)
app = { $name }{ $burned ->
    [true] {" "}(burned)
   *[false] {""}
}
apps-loaded = loaded
apps-spare = spare
place-here = Here{ $note }:
place-other = In { $place }{ $note }:
place-marked = {" "}(marked)
place-not-seen = {" "}(not seen)
metres = { $metres } m
figure-hp = { $hp }/{ $full_hp } HP
figure-down = down
tag-hidden = HIDDEN
tag-hostile = hostile
tag-friend = friend
tag-deck = deck
tag-cybertech = cybertech
tag-insured = insured
tag-locked = locked
tag-defence = defence
tag-powered = powered
tag-terminal = takes a Run
tag-going = set going
time-left = { $time } left
for-the-fight = for the fight
until = until { $test }
coming = Coming: { $card } ({ $who }) in { $time }
on-offer = On offer: { $app } for { $price }
prompt-risk = risk { $risk }
question-test = Your test is a { $verdict }. Spend a Glitch?
question-backlash = { $card } is next. Spend a Glitch?
question-damage = You will take { $amount }. Spend a Glitch?
question-ice = { $ice } more ICE will catch you. Spend a Glitch?
question-hack = { $app } is coming from { $by }. Defend?
question-divide = Divide { $total } damage among { $among }.

## Choices and hints

test-at = { $ability } { $bonus } at DR{ $dr }
note-jack-in = Apps work, but other tests are at +2 DR
note-run = push your luck for the data, one attempt a round
note-divide = divide it evenly, or type `divide` and the shares
note-take-hack = take the hack
note-keep-glitches = keep your Glitches
note-shop = find a seller of a random App
note-rest = until tomorrow, when risk and burned Apps are reset
note-end = end the game
odds = { $success } success
odds-backlash = { $success } success, { $bad } Backlash
odds-defence = { $success } success, { $bad } burned, no Backlash
hint-reroll = glitch reroll: { $chance }% to pass { $ability }
hint-push = push, to { $push }
hint-defence = defending against { $name }: { $odds }

## The Run

nodes = { $count ->
    [0] no Nodes
    [one] { $count } Node
   *[other] { $count } Nodes
}
run-attempt = Attempt { $number } of { $of }.
run-rolled-ice = { $ice ->
    [0] Nothing
   *[other] { $ice } ICE
}.
run-rolled = { $nodes }{ $ice ->
    [0] {""}
   *[other] {" "}and { $ice } ICE
}.
run-caught = Caught by { $ice } ICE: the attempt ends, { $lost } lost.
run-saved = Saved { $nodes }: { $total } in all.
run-backlash = Backlash: row { $row }.
run-won = The data is yours.
run-booted = No attempts are left: you are booted.
run-boot-test = Knowledge { $sum }: { $verdict }, { $backlashes ->
    [0] no Backlash
    [1] Backlash follows
   *[other] Backlash follows twice
}.
run-heading = Attempt { $number } of { $of }
run-nodes = Nodes   { $bar }{ $saved } saved, { $nodes } at stake, { $needed } win
run-ice = ICE     { $bar }{ $ice }, limit { $limit }
backlash-card = Backlash: { $name } ({ $id }). { $about }
backlash-unnoticed = the game master looks up { $id }
note-push = roll again: { $caught }% to be caught
note-win = win the Run
note-give-up = give up, and be booted
note-bank = { $nodes ->
    [0] clear the ICE
   *[other] bank { $nodes }
}, and spend an attempt

## One App's uses

apps-used = At risk { $risk }, Knowledge { $sum }: a { $verdict }.
apps-count = Used { $used } of { $uses } times{ $burned ->
    [true] , burned
   *[false] {""}
}
apps-test = Knowledge { $bonus } at DR{ $dr }, risk { $risk }
note-use = activate the App
hint-use = use: { $good }% success, { $bad }% Backlash
