## Kinds, keys and values of the cast. Each is typed as one word.

cast-runner = runner
cast-floor = floor
cast-ice = ice
cast-demon = demon
cast-interface = interface
cast-reflexes = reflexes
cast-slots = slots
cast-deck = deck
cast-passwords = passwords
cast-joins_in_round = joins_in_round
cast-presence = presence
cast-burning = burning
cast-held = held
cast-slowed = slowed
cast-hostile = hostile
cast-holds = holds
cast-dv = dv
cast-weapon = weapon
cast-closed = closed
cast-prize = prize
cast-seen_by = seen_by
cast-below = below
cast-branch = branch
cast-rez = rez
cast-max_rez = max_rez
cast-taken = taken
cast-zap_damage = zap_damage
cast-virus_actions = virus_actions
cast-virus_dv = virus_dv
cast-password = password
cast-file = file
cast-node = node
cast-nothing = nothing
cast-outside = outside
cast-jacked-in = jacked-in
cast-gone = gone
cast-flatlined = flatlined
cast-intruders = intruders
cast-architecture = architecture

## What a change of the cast may be told

floor-title = floor { $id }
phrase-no-floor = there is no floor { $id }
term-needs-a-floor = the main line needs a floor
term-only-a-password = only a Password is
term-name-is-taken = another runner has this name
