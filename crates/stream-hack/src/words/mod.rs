//! The game in words: typed commands in, and sentences out.

mod cards;
mod choices;
mod command;
mod draw;
mod parse;
mod tell;

pub use self::parse::parse_commands;
pub(crate) use self::parse::split;

use coldroll_game::{Lang, say};

use crate::{CATALOGUE, Cycles, roster::Timing};

/// A target's id or some software, which is translated if it is from the sample scene.
fn sample(name: &impl ToString, lang: Lang) -> String {
    CATALOGUE.term(&name.to_string(), lang).into()
}

impl Cycles {
    fn in_words(self, lang: Lang) -> String {
        say!(lang, "cycles", count = self.0)
    }
}

impl Timing {
    pub(crate) fn warnings(&self) -> Vec<String> {
        let rolls = [
            ("hacking_roll", &self.hacking, Some(1)),
            ("trap_roll", &self.trap.get().total, None),
            ("costs.dump", &self.costs.dump, Some(1)),
            ("costs.unprepared", &self.costs.unprepared, Some(0)),
            ("costs.close", &self.costs.close, Some(1)),
        ];
        let mut warnings = Vec::new();
        for (key, roll, least) in rolls {
            warnings.extend(roll.warnings().iter().map(|w| format!("{key}: {w}")));
            if let (Some(least), Some(min)) = (least, roll.bounds().min)
                && min < least
            {
                warnings.push(format!("{key}: a total under {least} counts as {least}"));
            }
        }
        warnings
    }
}
