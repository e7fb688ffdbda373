error = error
warning = warning
help = help
only-changes = Only what has changed is shown; `look` shows it all.
saving-to = Saving to { $file } after every step.
save-exists = { $file } already exists
save-exists-help = go on with `coldroll resume`, or replace it with --force
