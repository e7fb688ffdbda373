term-bring-one-anti-personnel-ice-to = Bring one anti-personnel ICE to 0 REZ before it flatlines the runner
term-get-the-file-from-the-bottom = Get the File from the bottom of a NET architecture, and get out alive
term-got-file = got-file
term-retreated = retreated
term-flatlined = flatlined
term-won = won
term-ejected = ejected
term-someone = someone

## Checks

term-attack = Attack
term-backdoor = Backdoor
term-cloak = Cloak
term-control = Control
term-defence = Defence
term-eye-dee = Eye-Dee
term-pathfinder = Pathfinder
term-scanner = Scanner
term-slide = Slide
term-speed = Speed
term-virus = Virus
term-zap = Zap
term-perception = Perception

## What else a roll is for

term-a-critical-success-to-add = a critical success, to add
term-a-critical-failure-to-subtract = a critical failure, to subtract
term-a-random-program = a random Program
term-a-device = a device
term-damage = damage
term-the-time-held = the time held
term-initiative = initiative
term-the-number-of-floors = the number of floors
term-a-branch = a branch
term-demons = Demons

## Stats

term-int = INT
term-ref = REF
term-dex = DEX
term-tech = TECH
term-cool = COOL
term-will = WILL
term-luck = LUCK
term-move = MOVE
term-body = BODY
term-emp = EMP

## Effects

term-brain-damage = brain damage
term-damage-to-programs = damage to Programs
term-destruction-at-0-rez = destruction at 0 REZ
term-wiping = wiping
term-knocking-out-defenders = knocking out Defenders
term-burning = burning
term-being-held = being held
term-slowing = slowing
term-forced-exit = forced exit
term-stat-loss = stat loss
term-marking = marking

## What a command names

term-a-floor = a floor
term-runner = runner
term-loaded-program = loaded Program
term-enemy-in-sight = enemy in sight

## Cards

term-program = Program
term-ice = ICE
term-demon = Demon
term-booster = Booster
term-defender = Defender
term-attacker = Attacker
term-anti-personnel-ice = anti-personnel ICE
term-anti-program-ice = anti-program ICE
term-hardware = Hardware
term-difficulty = Difficulty
term-atk = ATK
term-def = DEF
term-rez = REZ
term-per = PER
term-spd = SPD
term-dv = DV
term-interface = Interface
term-net-actions = NET actions
term-combat-number = Combat Number
term-orders = Orders
term-slots = Slots
term-limit = Limit
term-effect = Effect

## Warnings

term-the-architecture-has-no-file-so = the architecture has no File, so nobody can get out with one
phrase-file-not-at-bottom = no File is on the bottom floor, so the one to get is the deepest, on floor { $floor }
phrase-no-demon = no Demon is there to fire the weapon on floor { $floor }

## The sample scene

term-name-runner = Runner

## What `show` finds a rule by

topic-NC-03 = NET action
topic-NC-06 = cyberdeck
topic-NC-11 = Booster, Defender
topic-NC-13 = ICE, Black ICE, Speed
topic-NC-16 = anti-personnel ICE, anti-program ICE
topic-NC-23 = Demon
topic-NC-33 = Control Node
topic-NC-34 = Backdoor, Eye-Dee, Password, File
topic-NC-35 = Pathfinder, Scanner
topic-NC-36 = Cloak, Virus
