# What is said round a rules file in play. The file's own words stay as they are.

choose = Choose: { $why }
rule-of-thumb = the rule of thumb
outcome = That is { $value }.
chose = Player { $number }: { $command }
took = You take { $what }.
restarted = That does not count: start again.
result = Result: { $value }
no-such-option = that is no option of the choice on line { $line }
term-any-mechanic-written-in-a-roll = any mechanic, written in a .roll file
term-take = take
term-player = player
term-finished = finished
term-result = result
