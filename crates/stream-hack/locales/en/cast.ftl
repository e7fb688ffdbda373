## Kinds, keys and values of the cast. Each is typed as one word.

cast-target = target
cast-description = description
cast-infected = infected
cast-hardline = hardline
cast-ice = ice
cast-consumer = consumer
cast-corporate = corporate
cast-military = military
cast-black = black
cast-vital = vital
cast-backup = backup
cast-log = log
cast-feeds = feeds
cast-software = software
cast-stream = stream
cast-trace_in = trace_in
cast-hacking = hacking
cast-programming = programming
cast-computers = computers
cast-cyberware = cyberware
cast-prepared = prepared
cast-hacking_roll = hacking_roll
cast-trap_roll = trap_roll
cast-success_levels = success_levels
cast-open = open
cast-trap = trap
cast-trap_overhead = trap_overhead
cast-dump = dump
cast-kill = kill
cast-word = word
cast-unprepared = unprepared
cast-close = close
cast-terminate = terminate
cast-thresholds = thresholds
cast-then_every = then_every
cast-costs = costs

## What a change of the cast may be told

term-only-open = only `strm_open` opens one
term-no-trace = no trace is under way
term-one-shown = at least one must not be hidden
term-plain-id = a target needs an id of one word, with no brackets, quotes or commas
