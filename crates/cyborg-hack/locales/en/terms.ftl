term-cy-borg-use-one-app-several = CY_BORG: use one App several times with no Backlash
term-cy-borg-push-your-luck-for = CY_BORG: push your luck for Nodes before you are booted
term-cy-borg-a-hackers-day-of = CY_BORG: a hacker's day of Apps, Backlash and Runs under fire
term-hacker = hacker
term-run = run
term-apps = apps
term-won = won
term-booted = booted
term-clean = clean
term-burned = burned
term-done = done
term-down = down
term-as-printed-tighter-security-allows-more = as printed, tighter security allows more attempts, so nightmare is the easiest level and easy the hardest; `readings.security_limits = "reversed"` turns the table round (CH-17)

## Tests

term-agility = Agility
term-knowledge = Knowledge
term-presence = Presence
term-strength = Strength
term-toughness = Toughness
term-fumble = fumble
term-failure = failure
term-success = success
term-crit = crit

## What a roll is for

term-the-run = the Run
term-the-glitch = the Glitch
term-backlash = Backlash
term-to-run-the-app = to run the App
term-to-hit = to hit
term-to-dodge = to dodge
term-to-dig-for-data = to dig for data
term-to-repair-the-deck = to repair the deck
term-on-being-booted = on being booted
term-second-die = second die
term-again = again
term-a-condition = a condition
term-the-damage-of-a-condition = the damage of a condition
term-the-wrong-target = the wrong target
term-a-random-app = a random App
term-the-app-that-is-lost = the App that is lost
term-the-price = the price
term-the-payout = the payout
term-credits = credits
term-armour = armour
term-damage = damage
term-effect = effect
term-modifier = modifier
term-targets = targets
term-marks = marks
term-slots = slots
term-arrivals = arrivals
term-backlash-results = Backlash results
term-fine = fine
term-metres = metres
term-rounds = rounds
term-minutes = minutes
term-hours = hours
term-days = days
term-weeks = weeks

## What a command names

term-an-app = an App
term-a-target = a target
term-a-creature-or-device = a creature or device
term-creature-or-device = creature or device
term-a-place = a place
term-place = place
term-a-list-of-apps = a list of Apps
term-a-dr = a DR
term-a-share = a share
term-an-amount = an amount
term-a-length-of-time = a length of time
term-a-number-of-copies = a number of copies
term-ability = ability
term-kind-of-test = kind of test
term-use-of-a-glitch = use of a Glitch
term-unit = unit
term-the-rounds-of-a-wait = the rounds of a wait
term-the-number-of-copies-or-targets = the number of copies or targets
term-no-target = no target
term-one-target = one target
term-no-place = no place
term-no-number-of-copies = no number of copies
term-nobody-to-copy = nobody to copy

## Cards

term-app = App
term-app-list = App list
term-cyberdeck = Cyberdeck
term-cyberdeck-plus = Cyberdeck+
term-dr = DR
term-hp = HP
term-use = Use
term-target = Target
term-roll = Roll
term-effect-2 = Effect

## The sample scene

term-threat-optics = threat optics
term-piston-arm = piston arm
term-shock-baton = shock baton
term-a-payroll-chip = a payroll chip
term-skull-jack = skull jack
term-steel-tendons = steel tendons
term-name-lobby = lobby
term-name-vault = vault
term-name-me = me

## Labels of rolls that are put together from parts. The first that fits is taken.

label-of-card = the { $what } of { $card }
label-bonus = a bonus to { $ability }
label-parts = { $first }, { $rest }
label-to-run = to run { $app }
label-to-resist = to resist { $card }
label-to-shake-off = to shake off { $card }
label-to-hit = to hit { $who }
label-to-dodge = to dodge { $who }
phrase-or-less = { $total } or less
label-or = { $first } or { $rest }

## What `show` finds a rule or a card by

topic-CH-01 = test, DR
topic-CH-02 = deck, Cyberdeck, App
topic-CH-06 = Backlash
topic-CH-08 = ELITE
topic-CH-09 = downtime
topic-CH-10 = Glitch
topic-CH-11 = Run
topic-CH-12 = Node, ICE
topic-CH-13 = ICE limit
topic-CH-14 = push, attempt
topic-CH-16 = attempt limit
topic-CH-17 = security
topic-CH-18 = booted
topic-BL-01 = Black ICE
topic-BL-05 = EMP
topic-BL-07 = power surge
topic-BL-08 = booby trap
topic-BL-09 = feedback loop
topic-BL-11 = feedback
topic-BL-12 = feedback
topic-BL-13 = RCD
topic-BL-16 = Doppel
topic-BL-19 = Black ICE
