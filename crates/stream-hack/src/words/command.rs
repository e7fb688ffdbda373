//! Writing an action as the command that is typed for it.

use std::fmt;

use coldroll_game::Lang;

use super::{parse::COMMANDS, sample};
use crate::{Action, Command};

impl Action {
    pub(crate) fn spell(&self, lang: Lang) -> String {
        let verb = match self {
            Self::Switch { .. } => "switch",
            Self::Infect { .. } => "infect",
            Self::Prepare { .. } => "prepare",
            Self::Hardline { connected, .. } if *connected => "hardline",
            Self::Hardline { .. } => "unplug",
            Self::Record { .. } => "record",
            timed => timed.command().map_or("", Command::verb),
        };
        let mut words = vec![COMMANDS.spell(lang, verb, &[])];
        words.extend(self.target().map(|target| sample(&target, lang)));
        words.extend(match self {
            Self::Inject { software } | Self::Prepare { software } => Some(sample(software, lang)),
            Self::Open { roll, .. } => {
                roll.map(|total| format!("{} {total}", COMMANDS.word(lang, "roll")))
            }
            Self::Record { text, .. } => Some(format!("\"{text}\"")),
            _ => None,
        });
        words.join(" ")
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spell(Lang::En))
    }
}
