term-a-hackers-stream-into-cyberware-against = A hacker's stream into cyberware, against the clock of its ICE
term-hacker = hacker
term-clean = clean
term-traced = traced
term-left-open = left-open

## What a roll is for

term-the-hacking-roll = the hacking roll
term-the-trap-roll = the trap roll
term-the-cycles-of-log-dump = the cycles of log_dump
term-the-cycles-of-unprepared-software = the cycles of unprepared software
term-the-cycles-of-strm-close = the cycles of strm_close

## What a command names

term-target = target
term-a-target = a target
term-a-total = a total
term-a-target-and-a-line-for = a target and a line for its log
term-operation = operation
term-grade-of-ice = grade of ICE

## Cards

term-ice-grade = ICE grade
term-ice-operation = ICE operation
term-effect = Effect

## The sample scene

term-name-eye = eye
term-name-heart = heart
term-name-lobby = lobby
term-name-spy = open lens record send
term-name-focus = focus track stabilise
term-name-pace = pace monitor report

## What `show` finds a rule by

topic-SH-01 = infection, hardline
topic-SH-13 = Black ICE
topic-black = Black ICE
topic-SH-04 = stream
topic-SH-12 = trace, cycle
