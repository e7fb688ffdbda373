## Events

cycles = { $count ->
    [one] { $count } cycle
   *[other] { $count } cycles
}
cycles-rolled = { $roll } cycles
trap-roll = trap roll { $total }: { $levels ->
    [one] { $levels } success level
   *[other] { $levels } success levels
}.
opened = carrier up: { $name }. Stream { $stream }, hacking roll { $roll }.
opened-unknown = carrier up: { $name }. Stream { $stream }, hacking roll unknown.
trap-laid = tripwire strung. The ICE loses { $cycles } in it.
trap-failed = the tripwire will not hold. No trap is laid.
log-killed = log zeroed. It has never been anywhere.
injected = ({ $software }) is resident{ $prepared ->
    [true] .
   *[false] , written on the fly.
}
closed = stream entries scrubbed. Carrier down.
rebooted = stack dumped. { $name } reboots, and its owner knows.
lost = ({ $software }) is lost.
owner-disabled = game master: say how long the owner is disabled, if at all.
fatal-risk = game master: FATAL RISK. The system is vital, with no backup.
traced = !! ICE: TRACE COMPLETE
operation = !! ICE: { $name }
unseen = {" "}(unseen)
foiled = It finds nothing but flesh.
verdict = ~ out{ $clean ->
    [true] {" "}clean
   *[false] , but traced
}
switched = commands now go to `{ $target }`.
infected = burst transmitter planted: { $name }. It is listening.
prepared = ({ $software }) is compiled and waiting.
hardline = { $connected ->
    [true] a
   *[false] no
} hardline reaches `{ $target }`.
recorded = logged on `{ $target }`: { $text }

## The screen

receiver = BURST RECEIVER
prepared-list = prepared: { $software }
hacker-infected = the hacker's cyberware is INFECTED
ice = ice   { $grade }
ice-backup = ice   { $grade }; a backup covers a reboot
ice-no-backup = ice   { $grade }; NO BACKUP, so a reboot can kill
ice-searching = ICE is searching: { $cycles } to the trace
ice-traced = ICE HAS THE TRACE
ice-traced-and = ICE HAS THE TRACE. So far: { $done }
tag-streaming = STREAMING
tag-infected = infected
tag-clean = not infected
tag-hardline = hardline
tag-vital = vital
tag-hidden = hidden
gauge = stream { $number }: { $bar } cycle { $clock }, roll { $roll }
gauge-unknown = stream { $number }: cycle { $clock }, roll unknown
plus-trap = {" "}+ trap { $delay }
stream = stream { $number }
kind-log = log
kind-feed = feed
kind-soft = soft
empty = (empty)
prompt-gm = gm
prompt-deck = deck

## Choices and hints

note-vital = { $price }; reboots a vital system
note-noticed = { $price }; the owner will notice
hint-no-stream = No stream is open here, so no clock is running.
hint-by-dice = Going by the hacking roll's dice alone, the chance to leave clean:
hint-by-clock = With { $cycles } to the trace, the chance to leave clean:
hint-leave = The clock has caught up with the roll: leave.

## Cards

grade-step = { $cycles }, done at trace + { $done }
effect-capture = captures the stream
effect-survey = seen only through a trap
effect-infect = infects the hacker's cyberware, if there is any
effect-harm = harm, felt with or without a trap
