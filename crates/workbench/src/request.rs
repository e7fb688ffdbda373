//! Every question that can be asked, and the way from each to its answer.

use serde::{Deserialize, Serialize};

#[cfg(feature = "tables")]
use crate::tables::{self, TableRequest};
use crate::{
    bench::{Workbench, needs_scenarios},
    content::{
        self, check::Check, describe::Describe, new::New, outline::Draft, schema::Schema,
        show::Show,
    },
    page::Block,
    play::{self, Play},
    problem::{Failure, Outcome},
    question::{self, Merge, Method, Question},
    response::{Response, Sink},
    results::Output,
    roll::{self, Roll},
};

/// The most rolls that one response holds, the most dice in them all, and the most of their text.
const MOST_ROLLS: usize = 10_000;
const MOST_DICE: usize = 2_000_000;
const MOST_MEGABYTES: usize = 64;

/// What the rolls of a response come to.
#[derive(Default)]
struct Load {
    rolls: usize,
    dice: usize,
    bytes: usize,
}

impl Load {
    fn add(&mut self, part: &Response) -> Outcome {
        for result in &part.results {
            let (dice, bytes) = match result {
                Output::Roll(rolled) => (rolled.record.dice().len(), 0),
                Output::RolledFile(rolled) => (0, rolled.told.iter().map(String::len).sum()),
                #[cfg(feature = "tables")]
                Output::TableRolled(_) => (0, 0),
                _ => return Ok(()),
            };
            self.rolls += 1;
            self.dice += dice;
            self.bytes += bytes;
        }
        self.bytes += part.page.iter().map(Block::bytes_rolled).sum::<usize>();
        if self.rolls > MOST_ROLLS || self.dice > MOST_DICE || self.bytes >> 20 >= MOST_MEGABYTES {
            return Err(Failure::new(format!(
                "one response holds at most {MOST_ROLLS} rolls, {MOST_DICE} dice \
                 and {MOST_MEGABYTES} MiB of their text"
            )));
        }
        Ok(())
    }
}

/// A question for the workbench. In JSON it is an object with one key, such as
/// `{"solve": {"subjects": [{"text": "run"}]}}`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Request {
    /// Roll dice.
    Roll(Roll),
    /// Find the exact distribution of each subject.
    Odds(Question),
    /// Find each subject's exact value, and best play.
    Solve(Question),
    /// Play or roll each subject many times.
    Simulate(Question),
    /// Add up the parts of a simulation.
    Merge(Merge),
    /// Start a game or go on with one. The response's file is its save.
    Play(Play),
    /// Give the seats, commands and cards of a saved game.
    Describe(Describe),
    /// List, roll on, check or convert random tables, or find their odds.
    #[cfg(feature = "tables")]
    Table(TableRequest),
    /// Give a scenario, a pack or a rules file to start from.
    New(New),
    /// Validate a file.
    Check(Check),
    /// Tell what a typed text holds, and what can be set and asked of it.
    Outline(Draft),
    /// Look up a rule or a card.
    Show(Show),
    /// Give a JSON Schema, or list them.
    Schema(Schema),
    /// Generate a NET architecture.
    #[cfg(feature = "netrun-combat")]
    Architecture(content::architecture::Architecture),
    /// Add up an implant loadout.
    #[cfg(feature = "implant-heat")]
    Sheet(content::sheet::Loadout),
}

impl Workbench {
    /// Answers a request. A check that does not hold is no error: see [`Response::unmet`].
    ///
    /// # Errors
    ///
    /// If the request's text cannot be read or breaks a game's rules, if the work is past a limit,
    /// or if the watcher cancels it. One response holds at most 10,000 rolls.
    pub fn answer(&self, request: &Request) -> Result<Response, Failure> {
        let (mut whole, mut load) = (Response::default(), Load::default());
        self.answer_in_parts(request, |part| -> Outcome {
            load.add(&part)?;
            if load.rolls > 1 {
                self.watcher.ask("rolls", load.rolls, None)?;
            }
            whole.append(part);
            Ok(())
        })?;
        Ok(whole)
    }

    /// The same answer a part at a time, so that any number of rolls can be written out as they
    /// are made. Only rolls have more than one part.
    ///
    /// # Errors
    ///
    /// As for [`answer`](Self::answer), perhaps after some parts; or the first error of `each`.
    pub fn answer_in_parts<E: From<Failure>>(
        &self,
        request: &Request,
        mut each: impl FnMut(Response) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut stopped = Ok(());
        let answered = self.parts(request, &mut |part| {
            stopped = each(part);
            if stopped.is_ok() {
                Ok(())
            } else {
                Err(Failure::cancelled())
            }
        });
        stopped.and(answered.map_err(|failure| self.ceiling.prune(failure).into()))
    }

    fn parts(&self, request: &Request, each: Sink) -> Outcome {
        let whole = match request {
            Request::Roll(roll) => return roll::roll(self, roll, each),
            #[cfg(feature = "tables")]
            Request::Table(request) => return tables::answer(self, request, each),
            Request::Odds(asked) => question::answer(self, Method::Odds, asked),
            Request::Solve(asked) => question::answer(self, Method::Solve, asked),
            Request::Simulate(asked) => question::answer(self, Method::Simulate, asked),
            Request::Outline(draft) => content::outline::outline(self, draft),
            _ if !cfg!(feature = "scenarios") => return needs_scenarios(),
            Request::Merge(parts) => question::merge(parts),
            Request::Play(steps) => play::play(self, steps),
            Request::Describe(game) => content::describe::describe(self, game),
            Request::New(wanted) => content::new::new(self, wanted),
            Request::Check(file) => content::check::check(self, file),
            Request::Show(wanted) => content::show::show(self, wanted),
            Request::Schema(wanted) => content::schema::schema(self, wanted.name.as_deref()),
            #[cfg(feature = "netrun-combat")]
            Request::Architecture(wanted) => content::architecture::generate(wanted),
            #[cfg(feature = "implant-heat")]
            Request::Sheet(loadout) => content::sheet::add_up(self, loadout),
        };
        each(whole?)
    }
}
