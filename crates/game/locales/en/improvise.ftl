## Improvising

improvise-roll = roll [aloud] DICE
    .about = roll for yourself, your allies and the game master; aloud, for all
improvise-roll-2 = roll [aloud] on TABLE
    .about = roll on a random table
improvise-show = show [aloud] CARD|RULE
    .about = read out a card or a rule
improvise-note = note [aloud] TEXT
    .about = add a note to the log
improvise-gm-add = add KIND NAME [KEY=VALUE ...]
    .about = bring someone or something in; `cast KIND` lists its keys
improvise-gm-set = set NAME KEY=VALUE ...
    .about = change its keys, which `cast NAME` lists; also += and -=
    .also = change
improvise-gm-harm = harm NAME N
    .about = take points off
improvise-gm-heal = heal NAME N
    .about = give points back
improvise-gm-remove = remove NAME
    .about = take it out of the game
improvise-gm-hide = hide NAME [KEY]
    .about = keep it, or one of its keys, from the players
improvise-gm-reveal = reveal NAME [KEY]
    .about = let the players know of it

word-aloud = aloud
word-roll-on = on

## What is told

appeared = New: { $name }.
is-now = { $from } is now { $to }
gone = Gone: { $name }.
changed-to = { $key } { $to }
changed-from = { $key } { $to } (was { $from })
rolled = Rolled by { $who }: { $dice } = { $total }
drawn = { $table }, rolled by { $who }: { $text }
noted = Note by { $who }: { $text }
marked-hidden = { $name } (hidden)
no-cast = This game has nothing to add to or change.
sample-cast = This game uses the sample cast: the scenario gives no { $keys } of its own.

## Refusals

game-master-only = only the game master changes the game
type-it-so = the form is { $forms }
add-what = say what to add: { $kinds }
not-in-the-game = nothing in the game is called `{ $name }`
cast-lists-them = { $fault }; `cast` lists what there is
which-one = `{ $typed }` could be { $names }
no-such-key = { $name } has no key `{ $key }`
the-keys-are = { $fault }; its keys are { $keys }
key-is-fixed = `{ $key }` follows from the rest, and cannot be set
key-needs-value = `{ $key }` needs a value
key-has-no-parts = `{ $key }` is one value, with no keys of its own
not-in-the-list = `{ $name }` is not in that list
cannot-add-to = `{ $text }` cannot be added or taken away here: += and -= are for numbers and lists
cannot-be-harmed = { $name } has no points to lose
cannot-be-removed = { $name } cannot be removed
cannot-be-hidden = { $name } cannot be hidden or revealed by itself
keeps-no-secrets = no key of { $name } can be hidden by itself
secrets-are = the keys of { $name } that can be hidden are: { $keys }
nothing-changes = that changes nothing
no-tables = this game has been given no tables
note-length = a note has 1 to { $most } characters
too-many-dice = a roll at the table has at most { $most } dice
roll-on-your-turn = with real dice, roll on your own turn
term-card-or-rule = card or rule
term-another-setup = the same change gives another setup

## What a setup's validation says most often

phrase-not-between = { $value } is not between { $low } and { $high }
phrase-two-are-called = two are called `{ $name }`
phrase-at-the-most = there may be { $most } at the most, not { $total }
phrase-did-you-mean = { $fault }; did you mean `{ $meant }`?
phrase-none-is-called = no { $kind } is called `{ $name }`
phrase-not-dice = expected a number or dice, not `{ $typed }` (at character { $at }); a value from outside is written `@{ $name }`
phrase-write-a-roll = { $fault }; write a roll such as `{ $roll }`
phrase-dice-end = expected { $what }, but the text ends (at character { $at })
phrase-dice-unexpected = expected { $what }, not { $typed } (at character { $at })
phrase-die-sides = a die must have a whole number of sides from 1 to { $most }, not { $sides } (at character { $at })
term-number-of-sides = the die's number of sides
term-number-or-dice = a number or dice
phrase-expected-table = found { $found }, expected a table of keys
term-needs-a-letter = a name needs a letter or a digit
term-one-or-more = give 1 or more
phrase-unknown-value = unknown value `{ $typed }`
phrase-the-values-are = { $fault }; the values here are { $values }
phrase-expected-whole = found { $found }, expected a whole number from { $low } to { $high }
phrase-expected-flag = found { $found }, expected true or false
phrase-found-string = string { $text }
phrase-found-integer = integer { $number }

## Kinds, keys and values that every game has. Each is typed as one word.

cast-game = game
cast-id = id
cast-name = name
cast-count = count
cast-like = like
cast-hidden = hidden
cast-secrets = secrets
cast-yes = yes
cast-no = no
cast-hp = hp
cast-max_hp = max_hp
cast-side = side
cast-preset = preset
cast-readings = readings
cast-as-written = as-written
cast-core-book = core-book
cast-card = card
cast-device = device
cast-hacker = hacker
