//! Events as the terminal prints them.

use coldroll_game::{
    Cards, Lang,
    authoring::{joined, last_total},
    say,
};
use dice::Throw;

use super::{draw::contents, parse::COMMANDS, sample};
use crate::{Cycles, Event, roster::Roster, rules::TRAP_ROLL};

/// The margin under a clock stamp.
const MARGIN: &str = "      ";

impl Roster {
    /// A line on the trap roll, if that is the last of these.
    pub fn tell_trap_roll(&self, rolls: &[Throw], lang: Lang) -> Option<String> {
        rolls.last().filter(|roll| roll.request.why == TRAP_ROLL)?;
        let total = last_total(rolls)?;
        let levels = self.setup.success_levels.of(total);
        Some(format!(
            "{MARGIN}{}\n",
            say!(lang, "trap-roll", total, levels)
        ))
    }

    pub fn tell(&self, event: &Event, lang: Lang) -> String {
        use Event::*;
        let name = |id| self.targets.name_of(id, lang);
        let stamped = |cycle: &Cycles, line: String| format!("[{:03}] {line}", cycle.0);
        let unseen = |seen: bool| {
            if seen {
                String::new()
            } else {
                say!(lang, "unseen")
            }
        };
        let under_stamp = match event {
            Ran {
                command,
                cycles,
                cycle,
                ..
            } => {
                let command = COMMANDS.spell(lang, &command.to_string(), &[]) + " ";
                return stamped(cycle, format!("{command:.<32} {}", cycles.in_words(lang)));
            }
            Opened {
                target,
                stream,
                roll,
            } => match roll {
                Some(roll) => say!(lang, "opened", name = name(target), stream, roll = roll.0),
                None => say!(lang, "opened-unknown", name = name(target), stream),
            },
            TrapLaid { delay, .. } => say!(lang, "trap-laid", cycles = delay.in_words(lang)),
            TrapFailed { .. } => say!(lang, "trap-failed"),
            TrapReport {
                trace_in,
                operations,
                ..
            } => {
                format!("~ {}", self.progress(*trace_in, operations, lang))
            }
            Dumped {
                log,
                feeds,
                software,
                ..
            } => {
                let lines = contents(log, feeds, software, lang).into_iter();
                joined(
                    lines.map(|line| format!("| {line}")),
                    &format!("\n{MARGIN}"),
                )
            }
            LogKilled { .. } => say!(lang, "log-killed"),
            Injected {
                software, prepared, ..
            } => {
                say!(
                    lang,
                    "injected",
                    software = sample(software, lang),
                    prepared
                )
            }
            Closed { .. } => say!(lang, "closed"),
            Rebooted { target, removed } => {
                let lost = removed
                    .iter()
                    .map(|it| say!(lang, "lost", software = sample(it, lang)));
                let rebooted = say!(lang, "rebooted", name = name(target));
                joined([rebooted].into_iter().chain(lost), &format!("\n{MARGIN}"))
            }
            OwnerDisabled { .. } => say!(lang, "owner-disabled"),
            FatalRisk { .. } => say!(lang, "fatal-risk"),
            Traced {
                cycle, reported, ..
            } => {
                return stamped(cycle, say!(lang, "traced") + &unseen(*reported));
            }
            Operation {
                cycle,
                operation,
                effect,
                foiled,
                reported,
                ..
            } => {
                let name = self.pack.operations.name_of(operation, lang).to_uppercase();
                let unseen = unseen(*reported || effect.is_felt());
                let heading = stamped(cycle, say!(lang, "operation", name) + &unseen);
                let card = self.pack.operation(operation);
                return match card.map_or("", |card| card.description.get(lang)) {
                    _ if *foiled => format!("{heading}\n{MARGIN}{}", say!(lang, "foiled")),
                    "" => heading,
                    description => format!("{heading}\n{MARGIN}{description}"),
                };
            }
            Verdict {
                clean, reported, ..
            } => say!(lang, "verdict", clean) + &unseen(*reported),
            Switched { target } => return say!(lang, "switched", target = sample(target, lang)),
            Infected { target } => return say!(lang, "infected", name = name(target)),
            Prepared { software } => {
                return say!(lang, "prepared", software = sample(software, lang));
            }
            Hardline { target, connected } => {
                return say!(lang, "hardline", target = sample(target, lang), connected);
            }
            Recorded { target, text } => {
                return say!(lang, "recorded", target = sample(target, lang), text);
            }
        };
        format!("{MARGIN}{under_stamp}")
    }
}
