//! A session's replies, as cues for a person.

use super::{Console, Cue, line::OWN_COMMANDS};
use crate::{CATALOGUE, Reply, Seat, Source, Standing, ToldStep, authoring::joined, say};

impl Console {
    pub(super) fn show_welcome(&mut self, title: &str) {
        let dice = match (self.session.source(), self.take_seed()) {
            (_, Some(seed)) => say!(self.lang, "seed", seed) + " ",
            (Source::RealDice, None) => say!(self.lang, "real-dice") + " ",
            (Source::Seed(_), None) => String::new(),
        };
        self.cues
            .push(Cue::Heading(self.session.translate(title, self.lang)));
        self.cues
            .push(Cue::Note(dice + &say!(self.lang, "help-lists")));
    }

    /// Says so if the cast is the template's, since a scenario that leaves it out gets it unasked.
    pub(super) fn show_sample(&mut self) {
        let keys = self.session.sample_keys();
        if !keys.is_empty() {
            let keys = joined(keys.iter().map(|key| format!("`{key}`")), ", ");
            self.cues
                .push(Cue::Note(say!(self.lang, "sample-cast", keys)));
        }
    }

    pub(super) fn show_cast(&mut self, name: &str) {
        self.cues
            .push(match self.session.describe(self.seat, name, self.lang) {
                Ok(rows) if rows.is_empty() => Cue::Text(say!(self.lang, "no-cast")),
                Ok(rows) => Cue::Help(rows),
                Err(error) => Cue::Refusal(error.in_words(&CATALOGUE, self.lang)),
            });
    }

    pub(super) fn show_seed(&mut self) {
        let note = self
            .take_seed()
            .map(|seed| Cue::Note(say!(self.lang, "seed", seed)));
        self.cues.extend(note);
    }

    /// The seed, the first time that it may be shown. It foretells every roll, so it is for the game
    /// master, or for whoever runs the whole of a game with no secrets.
    fn take_seed(&mut self) -> Option<u64> {
        let Source::Seed(seed) = self.session.source() else {
            return None;
        };
        let runs_an_open_game = !self.is_fixed && !self.has_secrets(Seat::GameMaster);
        if self.is_seed_shown || !(self.seat == Seat::GameMaster || runs_an_open_game) {
            return None;
        }
        self.is_seed_shown = true;
        Some(seed)
    }

    /// Tells the seat at the screen what it has not been told. Its allies read the same screen.
    pub(super) fn catch_up(&mut self) {
        let steps = self.session.steps();
        let told = self
            .session
            .told(self.told[&self.seat], self.seat, self.lang);
        self.show_steps(&told, false);
        for seat in self.session.seats() {
            // After an undo there are fewer steps than some seats have been told.
            if self.share_all(seat, self.seat) || self.told[&seat] > steps {
                self.told.insert(seat, steps);
            }
        }
    }

    pub(super) fn show_steps(&mut self, steps: &[ToldStep], with_commands: bool) {
        for step in steps {
            if let (true, Some(seat), Some(command)) = (with_commands, step.seat, &step.command) {
                let name = self.name_of(seat);
                self.cues.push(Cue::Heading(format!("{name}> {command}")));
            }
            for told in &step.happened {
                let cue = if told.roll.is_some() {
                    Cue::Roll
                } else {
                    Cue::Event
                };
                self.cues
                    .extend(told.text.lines().map(|line| cue(line.into())));
            }
        }
    }

    /// Draws the table and its choices, unless a roll is under way.
    pub(super) fn show_table(&mut self) {
        let now = self.look();
        if matches!(now.status, Standing::Dice(_)) {
            return;
        }
        self.show_picture(&now);
        let turn = match now.status {
            Standing::Turn(seat) if seat != self.seat || self.known_players().len() > 1 => {
                Some(say!(self.lang, "turn", name = self.name_of(seat)))
            }
            _ => None,
        };
        if turn.is_some() || !now.choices.is_empty() {
            let offered = now.choices.clone();
            self.cues.push(Cue::Choices { turn, offered });
        }
        self.show_ending(&now);
    }

    pub(super) fn show_picture(&mut self, reply: &Reply) {
        let picture = reply.picture.trim_end();
        if !picture.is_empty() {
            self.cues.push(Cue::Picture(picture.into()));
        }
    }

    pub(super) fn show_ending(&mut self, reply: &Reply) {
        if let Standing::Over(ending) = &reply.status {
            let ending = self.session.translate(ending, self.lang);
            self.cues
                .push(Cue::Ending(say!(self.lang, "game-over", ending)));
        }
    }

    pub(super) fn show_hints(&mut self, mut hints: Vec<String>) {
        if hints.is_empty() {
            hints.push(say!(self.lang, "no-odds"));
        }
        self.cues.extend(hints.into_iter().map(Cue::Hint));
    }

    pub(super) fn show_help(&mut self) {
        let lang = self.lang;
        let mut rows = vec![[say!(lang, "number"), say!(lang, "number-about")]];
        for usage in [self.session.usage_in(lang), OWN_COMMANDS.usage(lang)].concat() {
            let about = if usage.game_master {
                say!(lang, "for-game-master", about = usage.about)
            } else {
                usage.about
            };
            rows.push([usage.form, about]);
        }
        self.cues.push(Cue::Help(rows));
    }
}
