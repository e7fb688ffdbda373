something = something
owned = { $owner }'s { $name }

## Events

event-round-began = A new round begins.
event-taken-over = The game master { $taken ->
    [true] takes over
   *[false] hands back
} { $ice }.
event-initiative = { $who } has initiative { $total }.
event-turn-began = { $who } has { $actions ->
    [one] { $actions } NET action
   *[other] { $actions } NET actions
}.
event-checked = { $who } { $passed ->
    [true] passes
   *[false] fails
} { $check } ({ $sum } against DV { $dv }).
event-scored = { $who } gets { $total } on { $check } ({ $sum }).
sums = ({ $ours } against { $theirs })
event-opposed = { $who } { $won ->
    [true] hits
   *[false] misses
} { $target } { $sums }.
event-opposed-zap = { $who } { $won ->
    [true] Zaps
   *[false] fails to Zap
} { $target } { $sums }.
event-opposed-speed = { $who } { $won ->
    [true] is quicker than
   *[false] is too slow for
} { $target } { $sums }.
event-opposed-slide = { $who } { $won ->
    [true] slides from
   *[false] fails to slide from
} { $target } { $sums }.
event-jacked-in = { $who } jacks in.
event-left = { $who } { $safely ->
    [true] jacks out
   *[false] is torn out of the NET
}.
event-gone = { $who } { $with_file ->
    [true] gets away with the File
   *[false] walks away
}.
event-flatlined = { $who } is flatlined.
event-reset = { $who } was the last one in, so the architecture resets.
event-moved = { $who } moves to floor { $floor }.
event-followed = { $who } follows { $target }.
event-met = { $who } goes for { $target }.
event-waits = { $who } lies in wait.
event-detected = { $who } detects { $runner }.
event-cameras = { $who } detects intruders on its cameras.
event-activated = { $who } is activated.
event-deactivated = { $who } is deactivated.
event-damaged = { $who } takes { $damage } damage, and is at { $rez } REZ.
event-derezzed = { $who } is derezzed.
event-destroyed = { $who } is destroyed.
event-hurt = { $who } loses { $lost } HP{ $fire ->
    [true] {" "}to the fire
   *[false] {""}
}, and has { $hp } left.
event-hurt-less = { $who } loses { $lost } HP ({ $blocked } blocked), and has { $hp } left.
event-shielded = { $who } takes the hit.
event-resisted = { $who } is immune to { $effect }.
event-ignited = { $who } is on fire, for { $damage } HP a turn.
event-extinguished = { $who } puts the fire out.
event-held = { $who } is held for { $turns ->
    [one] { $turns } turn
   *[other] { $turns } turns
}.
event-slowed = { $who } will have { $actions ->
    [one] { $actions } NET action
   *[other] { $actions } NET actions
} next turn.
event-drained = { $who } loses { $loss } { $stat }.
event-marked = { $who } has { $bonus } to { $check } from { $by }.
event-opened = { $who } opens the Password on floor { $floor }.
event-identified = { $who } identifies the File.
event-identified-as = { $who } identifies the File: { $file }.
event-copied = { $who } copies the { $bottom ->
    [true] bottom File
   *[false] File
}.
event-node-taken = { $who } takes the node on floor { $floor }, and holds it at DV { $dv }.
event-operated = { $who } operates the device (floor { $floor }).
event-operated-device = { $who } operates { $device } (floor { $floor }).
event-fired = { $who } { $hit ->
    [true] is hit
   *[false] is missed
} in the flesh by a device of { $by } ({ $sum } against DV { $dv }).
event-mapped = { $who } maps { $floors ->
    [one] { $floors } new floor
   *[other] { $floors } new floors
}.
event-traced = { $who } finds traces of { $runner }.
event-virus-work = { $who } works on a Virus, with { $left ->
    [one] { $left } action
   *[other] { $left } actions
} to go.
event-virus-done = { $who } finishes a Virus.
event-infected = { $who } leaves a Virus, at DV { $dv } to remove.
event-purged = { $who } removes the Virus.

## The table

floor-password = Password
floor-prize = THE FILE
floor-file = File
floor-node = Control Node
floor-ice = ICE
floor-nothing = empty
floor-dv = DV { $dv }
floor-closed = { $closed ->
    [true] closed
   *[false] open
}
floor-copied = copied
floor-held = held by { $who }
floor-virus = Virus DV { $dv }
floor-bottom = the bottom
ice = { $name }: { $class ->
    [AntiPersonnel] anti-personnel
    [AntiProgram] anti-program
   *[Demon] Demon
}, REZ { $rez }/{ $full }, { $state }
ice-derezzed = { $name }: derezzed
ice-after = after { $who }
ice-alert = alert
ice-waiting = waiting
ice-idle = idle
runner-hostile = hostile
runner-hp = HP { $hp }/{ $max_hp }
runner-interface = Interface { $interface }
runner-outside = not jacked in
runner-gone = gone
runner-flatlined = flatlined
runner-has-file = has the File
runner-wounded = wounded (-2)
runner-burning = burning for { $burning }
runner-held = held for { $held ->
    [one] { $held } turn
   *[other] { $held } turns
}
runner-slowed = { $slowed ->
    [one] { $slowed } action
   *[other] { $slowed } actions
} fewer next turn
deck = Deck:
copy-hardware = { $name } (hardware)
copy-running = { $name } (running, REZ { $rez }/{ $full })
copy-derezzed = { $name } (derezzed)
copy-destroyed = { $name } (destroyed)
copy-spent = { $name } (spent)
copy-used = { $name } (used)
initiative = Initiative:
acting = { $name }: { $left ->
    [one] { $left } action
   *[other] { $left } actions
} left
prompt-gm = game master

## Choices and hints

odds-opposed = { $chance } ({ $mine } against { $theirs })
odds-over = { $chance } (d10{ $bonus } over DV { $dv })
note-orders = its orders say: { $command }
note-attacks = it attacks { $target }
note-free-node = free, so no roll
note-unsafe = an unsafe exit
note-hunts = it hunts that target: { $effects }
note-waits = it waits here: { $effects }
note-virus = { $left ->
    [one] { $left } action
   *[other] { $left } actions
}, then { $check }
note-whole-turn = the whole turn
note-pathfinder = shows up to d10{ $bonus } floors
note-cloak = hides your traces at DV d10{ $bonus }
note-down = down, free
note-up = up, free
note-free = free
note-with-file = get out with the File
note-without-file = leave without the File
note-unplug = free, but all ICE met and active hits you
note-give-up = give up the run
hint-demon = { $name } Zaps you at { $odds }
hint-anti-program = { $name } attacks a random active Program at d10+{ $attack }: { $effects }
hint-ice = { $name } hits you at { $odds }; { $effects }
hint-tactics = careful play: { $careful }; bold play: { $bold }

## Cards

one-copy = one running copy
once-a-run = once a run
order = if { $when }, { $deed }
order-else = else
deed-operate = operate a device
deed-control = take a node
deed-zap = Zap the deepest intruder
deed-zap-weakest = Zap the weakest intruder
deed-zap-program = Zap a Program
when-intruder = an intruder is in
when-node-lost = a node is lost
when-file-in-danger = the File is in danger
when-damaged = it is at half REZ
when-first-action = it has not yet acted
effect-brain = { $dice } brain damage
effect-damage = { $dice } to a Program{ $destroy ->
    [true] , destroying it at 0
   *[false] {""}
}
effect-damage-ice = { $ice } to ICE, { $dice } to another Program{ $destroy ->
    [true] , destroying it at 0
   *[false] {""}
}
effect-wipe-any = destroys a random Program
effect-wipe-non-ice = destroys a random Program, but not ICE
effect-derez = knocks out a random Defender
effect-burn = burns for { $damage } a turn
effect-hold = holds for { $dice } turn(s)
effect-slow = -{ $by } NET actions next turn, to { $least } at least
effect-eject = forces an unsafe exit
effect-drain = { $by } off { $stats }
effect-mark = { $by } to the target's { $check }
grant-bonus = { $by } to { $check }
grant-armour = brain damage -{ $points }
grant-shield = cancels { $brain_only ->
    [true] the brain damage of one
   *[false] one
} hit{ $any ->
    [true] {""}
   *[false] {" "}that is not from ICE
}, then drops
grant-jam = enemy Attackers have ATK 0
grant-immune = immune to { $kind }
