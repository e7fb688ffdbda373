## The solver's hints

hint-chance = The chance of "{ $ending }", with best play afterwards:
hint-total = The expected { $measure }, with best play afterwards:
hint-best = best
hint-too-large = Best play from here is too large to work out at the table.

## Looking things up

term-rules-about = any mechanic, written in a .roll file
any-system = any
show-scenario = { $name } (a scenario)
show-scenario-of = { $name } (a scenario of { $owner })
show-keys = prints its keys
show-unknown = no rule or card is called `{ $name }`
show-meant = did you mean `{ $meant }`?
show-lists = lists what there is
show-lists-system = lists a system's rules and cards
show-rules = Rules
show-cards = Cards
show-source = { $text }
show-host = Host game: { $text }
show-ours = Our ruling: { $text }
show-code = Code: { $code }
show-code-card = Code: { $file }: the card with this id
show-example = Example
show-also = also called
column-scenario = scenario
column-system = system
column-about = what it is
column-rules = rules
column-cards = cards
column-id = id
column-rule = rule
column-kind = kind
column-name = name
