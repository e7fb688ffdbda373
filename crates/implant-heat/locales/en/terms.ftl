term-run-a-loadout-of-implants-hot = Run a loadout of implants hot: a tracker to play, a fight to solve
term-nobody = Nobody
term-finished = finished
term-down = down

## What a roll is for

term-damage = damage
term-the-check = the check
term-a-leak = a Leak
term-the-installation = the installation
term-overheating = overheating

## What a command names

term-a-name = a name
term-names = names
term-a-card = a card
term-an-option = an option
term-an-effect = an effect
term-a-mode = a mode
term-a-script = a Script
term-a-script-or-the-number-of = a Script, or the number of a Send
term-an-amount-of-heat = an amount of Heat
term-a-number-of-minutes = a number of minutes
term-a-number-of-rounds = a number of rounds
term-mode = mode
term-edition = edition
term-linked-effect = linked effect
term-character-or-device = character or device

## Cards

term-script = Script
term-dilemma-option = Dilemma option
term-core = Core
term-implant = implant
term-style-implant = style implant
term-covering = covering
term-full-body-covering = full-body covering
term-setting = Setting
term-clothing = clothing
term-ability = ability
term-item = item
term-device = device
term-prototype = Prototype
term-release = Release
term-limited = Limited
term-price = Price
term-style = Style
term-limit = Limit
term-limit-on-implants = Limit on implants
term-load = Load
term-capacity = Capacity
term-costs-capacity = Costs capacity
term-thermal-rating = Thermal rating
term-copies = Copies
term-stock = Stock
term-weapon = Weapon
term-use = Use
term-send = Send
term-effect = Effect

phrase-no-capacity = { $name } has capacity { $capacity }, so any Heat overheats

## The sample scene

term-name-owner = Owner

## What `show` finds a rule by

topic-IH-09 = Heat, Leak
topic-IH-10 = capacity
topic-IH-12 = Settings
topic-IH-14 = machine
topic-IH-15 = Breather, cooling
topic-IH-18 = Send, Script, Lifter
topic-IH-21 = Dump
topic-IH-24 = Dilemma
topic-IH-26 = Core
topic-IH-27 = Prototype, Release, Limited
