//! Writing an action as the command that is typed for it.

use std::fmt::Display;

use coldroll_game::Lang;

use super::COMMANDS;
use crate::{Action, Who, roster::Roster};

/// The commands that are one word.
pub(super) const ONE_WORD: [(&str, Action); 17] = [
    ("end", Action::EndTurn),
    ("extinguish", Action::Extinguish),
    ("jack-in", Action::JackIn),
    ("jack-out", Action::JackOut),
    ("unplug", Action::Unplug),
    ("walk-away", Action::WalkAway),
    ("backdoor", Action::Backdoor),
    ("unlock", Action::Unlock),
    ("eye-dee", Action::EyeDee),
    ("copy", Action::Copy),
    ("pathfinder", Action::Pathfinder),
    ("scanner", Action::Scanner),
    ("cloak", Action::Cloak),
    ("virus", Action::Virus),
    ("purge", Action::Purge),
    ("proceed", Action::Proceed),
    ("alarm", Action::Alarm),
];

impl Roster {
    pub fn command(&self, action: &Action, lang: Lang) -> String {
        let own = |slot| self.own_handle(Who::Program(slot), lang);
        let handle = |who| self.handle(who, lang);
        let spell = |template, values: &[&dyn Display]| COMMANDS.spell(lang, template, values);
        match *action {
            Action::Move { to } => spell("move {}", &[&to]),
            Action::Activate { program, target } => match target {
                Some(target) => spell("activate {} on {}", &[&own(program), &handle(target)]),
                None => spell("activate {}", &[&own(program)]),
            },
            Action::Deactivate { program } => spell("deactivate {}", &[&own(program)]),
            Action::Zap { target } => spell("zap {}", &[&handle(target)]),
            Action::Slide { from, to } => spell("slide {} to {}", &[&handle(from), &to]),
            Action::Control { floor } => spell("control {}", &[&floor]),
            Action::Operate { floor } => spell("operate {}", &[&floor]),
            Action::TakeOver { ice } => spell("take-over {}", &[&handle(ice)]),
            Action::HandBack { ice } => spell("hand-back {}", &[&handle(ice)]),
            Action::Disconnect { runner } => {
                spell("disconnect {}", &[&handle(Who::Runner(runner))])
            }
            Action::CallIn { runner } => spell("call-in {}", &[&handle(Who::Runner(runner))]),
            plain => {
                let entry = ONE_WORD.iter().find(|entry| entry.1 == plain);
                spell(entry.map_or("?", |entry| entry.0), &[])
            }
        }
    }
}
