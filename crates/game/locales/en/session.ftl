## Dice

roll-for = { $dice } for { $why }
roll-wanted = roll { $roll }
die-wanted = die { $number } of { $roll }: a { $die }
not-a-face = `{ $word }` is not a face: type what the dice show, such as `6 2 3`, or `undo`
impossible-face = a d{ $sides } cannot show { $face }: its faces are 1 to { $sides }
dice-wanted = a roll is waiting for its dice: give the faces, or undo
spare-faces = { $unused } of the faces given would not be used
secret-roll = a secret roll is the game master's to make: give only the faces of your own
term-a-secret-roll = a secret roll

## A session's refusals

no-such-player = this game has no { $seat }
not-yours = that action is not yours: ask whoever took it, or the game master
turn-of = it is the turn of { $seat }
automatic-step-first = an automatic step comes first
over = the game is over
over-as = the game is over: { $ending }
endless = the game made { $steps } automatic steps without a choice or an ending
nothing-to-undo = there is nothing to undo
cannot-undo = cannot undo, because the log does not replay at step { $step }: { $reason }
name-a-seat = the players keep secrets from each other, so give the message a seat, such as `{ $example }`
one-order-only = give only one of `say`, `enter`, `act`, `improvise`, `faces` and `do`

## Text that is not a command

# Each ending that a typed name may have in a sentence, and what the name itself has in its place.
name-endings = {""}
not-dice = `{ $dice }` cannot be rolled
type-a-command = type a command
could-be = `{ $typed }` could be { $verbs }
there-is-no = there is no { $kind } `{ $name }`
nothing-is-called = no { $kind } is called `{ $name }`
did-you-mean = { $fault }; did you mean `{ $meant }`?
needs = `{ $verb }` needs { $what }
one-of = one of: { $names }
will-not-do = `{ $word }` will not do as { $what }
one-word-too-many = `{ $word }` is one word too many
the-form-is = { $fault }; the form is { $forms }
term-command = command
term-choice = choice
term-card = card
term-option = option

## Lists

and = and
or = or
none = none
## Examples

refused = refused: { $reason }
