## Tests and targets

all-tests = all tests
tests = { $scopes } tests
scope-all = all
scope-tech = tech
scope-sight = sight
scope-apps = App
scope-agility = Agility
scope-knowledge = Knowledge
scope-presence = Presence
scope-strength = Strength
scope-toughness = Toughness
resistance = { $abilities } DR{ $dr }
group-creature = creature
group-augmented = creature with cybertech
group-insured = creature with insurance
group-hacker = hacker
group-device = device
group-locked-door = locked door
group-light = light
group-defence = defence
group-powered = mains-powered defence or machine with a large battery
group-simple-device = simple device
whom-hacker = the hacker
whom-nearest = { $groups }, the nearest { $count }
whom-all = every { $groups }
whom-within = every { $groups } within { $metres } m
whom-nearby = every other { $groups } nearby
whom-network = every { $groups } on the network
clause-on = on { $key }
clause-after = after { $span }
clause-apart = { $span } apart
clause-failing = failing { $test }

## Conditions

condition-for = { $does }, for { $lasts }
condition-until = { $does }, until { $test }
condition-for-or-until = { $does }, for { $lasts } or until { $test }
damage = { $amount } damage{ $ignores_armour ->
    [true] {" "}past armour
   *[false] {""}
}
modifier-bonus = { $amount } on { $tests }
modifier-dr = { $amount } DR on { $tests }
modifier-risk = { $amount } risk
modifier-crit-from = crits on { $count } or more
modifier-melee-damage = { $amount } melee damage
modifier-dr-against = { $amount } DR against it
modifier-dr-halved = half DR against it
modifier-each-round = { $damage } each round
modifier-each-act = { $damage } on each act or move
modifier-payout = pays { $dice }¤ on damage over { $over }
modifier-copies = sees { $count ->
    [one] { $count } false image
   *[other] { $count } false images
}
modifier-blind = blind
modifier-cannot-act = cannot act
modifier-unconscious = unconscious
modifier-random-targets = picks targets at random
modifier-overlooked = overlooked by defences
modifier-controlled = controlled
modifier-off = its tech is switched off
modifier-linked = linked
modifier-tracked = tracked
modifier-hunted = carries data unawares, whose hunters come at the next App

## Effects

effect-damage = { $damage }{ $divided ->
    [true] , divided
   *[false] {""}
}
effect-hp = { $amount } HP
effect-destroy = destroyed
effect-ability = { $amount } { $ability } for good
effect-trigger = set going
effect-unlock = unlocked
effect-mark = marks the place, up to { $count } at once
effect-false-alarm = any response is { $span } late
effect-scan = scanned
effect-survey = shows the local network
effect-backlash = { $count ->
    [one] { $count } Backlash result
   *[other] { $count } Backlash results
}
effect-reflect = the hack is turned back
effect-misfire = the App works, on the wrong target
effect-prompt = ask the game master: { $question }
deck-dead = the deck is dead until repaired at DR{ $number }
deck-frozen = the deck is frozen until { $number }¤ is paid
deck-reboot = the deck reboots
deck-explode = the deck explodes
deck-destroy-app = the deck loses an App and its slot
deck-destroy-slots = the deck loses { $number ->
    [one] { $number } empty slot
   *[other] { $number } empty slots
}, or else an App

## Questions for the game master

ask-alarm = does an alarm go off?
ask-recording = what is in the last { $minutes } minutes, to be cut or copied?
ask-map = what lies within { $metres } m?
ask-valuables = where were the valuables near here last seen?
ask-arrival = { $who } × { $count }, on the hunt: how do they come?
ask-exposure = what dirt on them and their friends comes out?
ask-broadcast = who is looking at a screen within { $metres } m, and what do they see?
ask-hunters = who wants the hidden data, now that they have the hacker?
ask-misfire = what wrong target or effect does the hack have?
ask-data = what does the hacker dig up?
ask-response = how do the owners respond to the intrusion?
ask-favour = what big favour does the seller ask?
ask-creditor = who is the creditor that the seller wants gone?

## Apps and their prices

dr-copies = { $dr }, +{ $step } for each further copy
dr-targets = { $dr }, +{ $step } for each further target
dr-wealth = { $dr }, +{ $step } for each step of wealth, 0 to 4
app-defence = against an incoming hack; failure brings no Backlash
app-targets = { $targets }{ $traces ->
    [true] , in any place
   *[false] {""}
}{ $once ->
    [true] , once at a time
   *[false] {""}
}
price-favour = a big favour
price-trade = an App in trade
price-creditor = removing the seller's creditor

## The values that a card's dice may name

value-knowledge = @knowledge
value-cybertech = @cybertech
value-head = @head
value-count = @count
