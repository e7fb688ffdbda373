## Kinds, keys and values of the cast. Each is typed as one word.

cast-creature = creature
cast-place = place
cast-places = places
cast-distance = distance
cast-armour = armour
cast-agility = agility
cast-knowledge = knowledge
cast-presence = presence
cast-strength = strength
cast-toughness = toughness
cast-damage = damage
cast-melee = melee
cast-cybertech = cybertech
cast-weapons = weapons
cast-payment = payment
cast-insured = insured
cast-wealth = wealth
cast-apps = apps
cast-burned = burned
cast-risk = risk
cast-jacked_in = jacked_in
cast-credits = credits
cast-glitches = glitches
cast-conditions = conditions
cast-known = known
cast-deck = deck
cast-slots = slots
cast-kind = kind
cast-powered = powered
cast-networked = networked
cast-simple = simple
cast-locked = locked
cast-leads_to = leads_to
cast-sellers = sellers
cast-workshop = workshop
cast-downtime_hours = downtime_hours
cast-nearby = nearby
cast-combat_dr = combat_dr
cast-others_act = others_act
cast-run = run
cast-friend = friend
cast-neutral = neutral
cast-hostile = hostile
cast-door = door
cast-light = light
cast-defence = defence
cast-terminal = terminal
cast-other = other
cast-basic = basic
cast-plus = plus

## What a change of the cast may be told

term-one-hacker = there must be at least one hacker
term-no-new-condition = only an App or a Backlash brings one about
