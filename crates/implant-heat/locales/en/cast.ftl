## Kinds, keys and values of the cast. Each is typed as one word.

cast-character = character
cast-body = body
cast-bonus = bonus
cast-lifter = lifter
cast-implants = implants
cast-settings = settings
cast-clothing = clothing
cast-abilities = abilities
cast-items = items
cast-heat = heat
cast-locked = locked
cast-options = options
cast-capacity = capacity
cast-operator = operator
cast-own_turn = own_turn
cast-dilemma = dilemma
cast-device = device
cast-actions = actions
cast-reactions = reactions
cast-base_capacity = base_capacity
cast-cooling_minutes = cooling_minutes
cast-full_covering = full_covering
cast-install = install
cast-damage = damage
cast-from = from
cast-prototype_percent = prototype_percent
cast-limited_percent = limited_percent
cast-numbers = numbers

## What a change of the cast may be told

phrase-needs-operator = `{ $name }` needs another operator first
phrase-name-is-taken = `{ $name }` is taken: give another `name`
term-one-character = there must be a character, and the first cannot be hidden
term-name-divides = a name cannot have `:`, `;` or `,`, which divide commands
