//! The actions on offer, help with them, and the odds that a hacker could work out from their own
//! rolls and the clock.

use std::collections::BTreeMap;

use coldroll_game::{Choice, Lang, Seat, Usage, say};
use dice::Roll;

use super::{parse::COMMANDS, sample};
use crate::{
    Action, Command, Cycles,
    roster::Roster,
    rules::{Hack, Price, Referee},
    state::{Stream, Trace},
};

/// The most ways for one command to go that a hint works through.
const MOST_WAYS: usize = 500_000;

/// Where a stream may stand while it is untraced, with the chance of each.
type Prospects = BTreeMap<Trace, f64>;

impl Price<'_> {
    fn in_words(self, lang: Lang) -> String {
        match self.parts() {
            (None, cycles) => cycles.in_words(lang),
            (Some(roll), Cycles(0)) => say!(lang, "cycles-rolled", roll),
            (Some(roll), Cycles(fixed)) => {
                say!(lang, "cycles-rolled", roll = format!("{roll} + {fixed}"))
            }
        }
    }
}

impl Roster {
    /// Each command that takes any target, with each target.
    pub fn completions(&self, seat: Seat, lang: Lang) -> Vec<String> {
        let templates: &[&str] = match seat {
            Seat::GameMaster => &["switch {}", "hardline {}", "unplug {}", "record {}"],
            Seat::Player(_) => &["switch {}"],
        };
        let spell = |template, id| COMMANDS.spell(lang, template, &[&sample(id, lang)]);
        let each = |&template| {
            self.targets
                .iter()
                .filter(|it| !it.hidden)
                .map(move |it| spell(template, &it.id))
        };
        templates.iter().flat_map(each).collect()
    }

    /// The commands, with what each takes under this setup.
    pub fn usage(&self, lang: Lang) -> Vec<Usage> {
        use Command::*;
        let (costs, mut rows) = (&self.setup.costs, COMMANDS.usage(lang));
        for (row, command) in rows
            .iter_mut()
            .zip([Open, Trap, Dump, Kill, Inject, Close, Terminate])
        {
            let price = self.timing.price(Hack::new(command), false).in_words(lang);
            let about = &row.about;
            row.about = match command {
                Trap => say!(
                    lang,
                    "about-trap",
                    about,
                    more = costs.trap_overhead.0,
                    price
                ),
                Inject => {
                    let (word, more) = (costs.word.in_words(lang), &costs.unprepared);
                    say!(lang, "about-inject", about, word, more)
                }
                _ => format!("{about}: {price}"),
            };
        }
        rows
    }
}

impl Referee<'_> {
    pub fn choices(self, seat: Seat, lang: Lang) -> Vec<Choice<Action>> {
        let Self { roster, state } = self;
        let software = state.prepared.iter().cloned();
        let mut actions = vec![Action::Trap, Action::Dump];
        actions.extend(software.map(|software| Action::Inject { software }));
        actions.extend([Action::Kill, Action::Close, Action::Terminate]);
        for (index, system) in state.systems.iter().enumerate() {
            let (target, connected) = (roster.id_of(index), true);
            actions.push(match system.stream {
                Some(_) if index == state.current => continue,
                Some(_) => Action::Switch { target },
                None if system.infected => Action::Open {
                    target: Some(target),
                    roll: None,
                },
                None if system.hardline => Action::Infect { target },
                None => Action::Hardline { target, connected },
            });
        }
        if actions.iter().all(|it| self.check(seat, it).is_err()) {
            // A seat whose turn it is always has a choice, if only to wait for a hardline.
            let target = roster.id_of(state.current);
            actions.push(Action::Switch { target });
        }
        actions.retain(|action| self.check(seat, action).is_ok());
        let offer = |action: &Action| Choice::new(action.clone(), self.note(action, lang));
        actions.iter().map(offer).collect()
    }

    /// What a choice costs, or else what it is for.
    fn note(self, action: &Action, lang: Lang) -> String {
        let index = self.target_of(action).unwrap_or(self.state.current);
        let (target, stream) = (
            &self.roster.targets[index],
            self.state.systems[index].stream,
        );
        let name = target.name.get(lang);
        let Some(hack) = Hack::of(action, &self.state.prepared) else {
            return name.into();
        };
        let trapped = stream.is_some_and(|stream| stream.trace.trapped);
        let price = self.roster.timing.price(hack, trapped).in_words(lang);
        match hack.command {
            Command::Open => format!("{price}; {name}"),
            Command::Terminate if target.is_known_vital() => say!(lang, "note-vital", price),
            Command::Terminate => say!(lang, "note-noticed", price),
            _ => price,
        }
    }

    /// For each choice, the chance of getting out clean by taking it and then closing.
    pub fn hints(self, seat: Seat, lang: Lang) -> Vec<String> {
        let Self { roster, state } = self;
        let Some(Stream { trace, clock, .. }) = state.stream() else {
            return vec![say!(lang, "hint-no-stream")];
        };
        let is_felt = |id: &String| {
            roster
                .pack
                .operation(id)
                .is_ok_and(|it| it.effect.is_felt())
        };
        let hurt = roster
            .operations_done(state.current, trace)
            .iter()
            .any(is_felt);
        let (now, heading) = match trace.trace_in() {
            _ if !(roster.shows_roll_to(seat) || trace.trapped || hurt) => {
                (self.guess(clock), say!(lang, "hint-by-dice"))
            }
            Some(cycles) => (
                Some([(trace, 1.0)].into()),
                say!(lang, "hint-by-clock", cycles = cycles.in_words(lang)),
            ),
            None => return vec![say!(lang, "hint-leave")],
        };
        let chance = |hacks: &[Hack]| {
            let then = |before, &hack| self.after(&before, hack);
            match now.clone().and_then(|now| hacks.iter().try_fold(now, then)) {
                Some(end) => format!("{:5.1}%", end.values().fold(0.0, |sum, p| sum + 100.0 * p)),
                None => format!("{:>6}", "?"),
            }
        };
        let mut lines = vec![heading];
        let close = Hack::new(Command::Close);
        for Choice { action, .. } in self.choices(seat, lang) {
            let command = action.spell(lang);
            lines.push(match Hack::of(&action, &state.prepared) {
                Some(hack) if hack.command.ends_stream() => {
                    format!("{}  {command}", chance(&[hack]))
                }
                Some(hack) if hack.command != Command::Open => {
                    format!(
                        "{}  {command}; {}",
                        chance(&[hack, close]),
                        Action::Close.spell(lang)
                    )
                }
                _ => continue,
            });
        }
        lines
    }

    /// What the hacking roll's dice alone say of a stream with this clock and no trap.
    fn guess(&self, clock: Cycles) -> Option<Prospects> {
        let rolls = self.roster.timing.hacking.distribution().ok()?;
        let mut prospects = Prospects::new();
        for (&roll, &chance) in rolls.outcomes().iter().zip(rolls.weights().probabilities()) {
            let left = Cycles::of(roll.saturating_sub(clock.0.into())).ok()?;
            prospects.extend((left > Cycles(0)).then_some((Trace::new(left), chance)));
        }
        Some(prospects)
    }

    /// The prospects after one more command, unless they are out of reach.
    fn after(&self, before: &Prospects, hack: Hack) -> Option<Prospects> {
        let (timing, ice) = (&self.roster.timing, &self.roster.ice[self.state.current]);
        let odds = |trapped| timing.odds(hack, trapped).ok();
        let ways = [odds(false)?, odds(true)?];
        if before.len().saturating_mul(ways[0].len()) > MOST_WAYS {
            return None;
        }
        let mut prospects = Prospects::new();
        for (&trace, &chance) in before {
            for &(rolled, share) in &ways[usize::from(trace.trapped)] {
                let mut trace = trace;
                trace.run(rolled, ice, timing.trace_wins_ties, |_| {});
                if !trace.is_traced() {
                    *prospects.entry(trace).or_default() += chance * share;
                }
            }
        }
        Some(prospects)
    }
}
