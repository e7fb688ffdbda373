//! A rule's worked example, and the one way in which it is played.

use serde::Deserialize;

use super::{Worked, WorkedStep};
use crate::{
    Content, Game, Happening, Lang, Playable, Scenario, Seat, Session, Solvable, Source, Status,
    Step, say,
};

/// A short game on real dice that shows a rule: a `[[rule.example]]` table.
///
/// ```toml
/// [[rule.example]]
/// about = "A 6 is a Node, and a 1 or 2 is ICE."
/// scenario = "run"
/// setup = 'deck = "plus"'
/// steps = [
///     { dice = [6, 2, 4], shows = ["1 Node and 1 ICE"] },
///     { say = "push", dice = [3, 4, 5], hides = ["Node"] },
///     { by = "gm", say = "save", refused = "only the hacker" },
/// ]
/// ```
///
/// A step with no `say` is the start of the game. `look` and `log` show the table and the game so
/// far, as at the terminal. `by` is `gm` or a player's name, and by default whoever's turn it is.
/// What that seat reads must have the texts of `shows`, in order, and none of `hides`. An example
/// of a setup that breaks a rule has a `refused` of its own, and no steps.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Example {
    /// What to notice in it, in a sentence.
    pub about: String,
    /// The scenario's name.
    pub scenario: String,
    /// Whether it is a [`trial`](Self::trial) of the scenario as it is solved, for a rule that no
    /// command at the table reaches.
    #[serde(default)]
    pub solved: bool,
    #[serde(default)]
    setup: String,
    refused: Option<String>,
    #[serde(default)]
    steps: Vec<Cue>,
}

/// One step of an example, as its author writes it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Cue {
    by: Option<String>,
    say: Option<String>,
    dice: Vec<u32>,
    shows: Vec<String>,
    hides: Vec<String>,
    refused: Option<String>,
}

/// An example that does not play as it is written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{problem}, in this example:\n{so_far}")]
pub struct ExampleError {
    problem: String,
    so_far: Box<Worked>,
}

impl Example {
    /// Plays it in a session, in this language.
    ///
    /// # Errors
    ///
    /// If it lacks a die, has one to spare, or is refused where it does not expect to be.
    pub fn play<G: Playable>(&self, lang: Lang) -> Result<Worked, ExampleError> {
        self.work(|session: &mut Session<G>, cue| cue.at_the_table(session, lang))
    }

    /// Plays it as one trial of a simulation. A step's lines are then its rolls and measures.
    ///
    /// # Errors
    ///
    /// As for [`play`](Self::play).
    pub fn trial<G: Scenario + Solvable>(&self) -> Result<Worked, ExampleError> {
        self.work(|session: &mut Session<G>, cue| cue.in_a_trial(session))
    }

    /// Checks that the example, as it was played in English, shows all that it claims to.
    ///
    /// # Errors
    ///
    /// If a text is missing, or is there but should be hidden; or if the example claims nothing.
    pub fn check(&self, worked: &Worked) -> Result<(), ExampleError> {
        self.find_fault(worked).map_err(|problem| ExampleError {
            problem,
            so_far: Box::new(worked.clone()),
        })
    }

    fn find_fault(&self, worked: &Worked) -> Result<(), String> {
        let claims = |cue: &Cue| !cue.shows.is_empty() || cue.refused.is_some();
        if self.refused.is_none() && !self.steps.iter().any(claims) {
            return Err("nothing is shown or refused".into());
        }
        require_in_order(worked.refusal.as_slice(), self.refused.as_slice())?;
        for (cue, step) in self.steps.iter().zip(&worked.steps) {
            require_in_order(step.refusal.as_slice(), cue.refused.as_slice())?;
            require_in_order(&step.lines, &cue.shows)?;
            let is_seen = |text: &&String| step.lines.iter().any(|line| line.contains(*text));
            if let Some(text) = cue.hides.iter().find(is_seen) {
                return Err(format!("`{text}` is not hidden"));
            }
        }
        Ok(())
    }

    fn work<G: Scenario>(
        &self,
        take: impl Fn(&mut Session<G>, &Cue) -> Result<WorkedStep, String>,
    ) -> Result<Worked, ExampleError> {
        let mut worked = Worked {
            about: self.about.clone(),
            scenario: self.scenario.clone(),
            setup: self.setup.trim().into(),
            refusal: None,
            steps: Vec::new(),
        };
        match self.record(&mut worked, take) {
            Ok(()) => Ok(worked),
            Err(problem) => {
                let so_far = Box::new(worked);
                Err(ExampleError { problem, so_far })
            }
        }
    }

    fn record<G: Scenario>(
        &self,
        worked: &mut Worked,
        take: impl Fn(&mut Session<G>, &Cue) -> Result<WorkedStep, String>,
    ) -> Result<(), String> {
        let game = match G::from_text(&self.setup) {
            Ok(game) => game,
            Err(refusal) => {
                worked.refusal = Some(refusal.to_string());
                return require_refusal(&worked.refusal, &self.refused);
            }
        };
        require_refusal(&None, &self.refused)?;
        let mut session = Session::start(game, Source::RealDice).map_err(|it| it.to_string())?;
        for cue in &self.steps {
            let step = take(&mut session, cue)?;
            let as_expected = require_refusal(&step.refusal, &cue.refused);
            worked.steps.push(step);
            as_expected?;
            if let Some(wanted) = session.wanted() {
                return Err(format!("a die is missing ({wanted})"));
            }
        }
        Ok(())
    }
}

impl Cue {
    fn at_the_table<G: Playable>(
        &self,
        session: &mut Session<G>,
        lang: Lang,
    ) -> Result<WorkedStep, String> {
        let players = session.game().players();
        let seat = self.seat(&players, session.status())?;
        let mut step = self.step_of(seat, &players);
        if lang != Lang::En {
            step.seat = match seat {
                Seat::GameMaster => seat.in_words(lang),
                Seat::Player(_) => session.game().translate(&step.seat, lang),
            };
            step.command = step
                .command
                .map(|command| respell(session, seat, command, lang));
        }
        let mut since = 0;
        match self.say.as_deref() {
            None | Some("log") => {}
            Some("look") => {
                step.lines = lines_of(&session.draw(seat, lang));
                return Ok(step);
            }
            Some(command) => {
                since = session.steps();
                step.refusal = session.say(seat, command).err().map(|error| {
                    error.in_words(G::Pack::catalogue(), lang, &|it| match lang {
                        Lang::En => it.to_string(),
                        _ => session.game().explain(it, lang),
                    })
                });
            }
        }
        self.roll(session, &step)?;
        for told in session.told(since, seat, lang) {
            step.lines.extend(lines_of(&told.to_string()));
        }
        let ending = ending(session).map(|name| session.game().translate(name, lang));
        step.lines
            .extend(ending.map(|ending| say!(lang, "game-over", ending)));
        Ok(step)
    }

    fn in_a_trial<G: Solvable>(&self, session: &mut Session<G>) -> Result<WorkedStep, String> {
        let mut step = self.step_of(Seat::FIRST, &["player".into()]);
        let mut since = 0;
        if let (Some(command), Some(state)) = (&self.say, session.state()) {
            let (game, mut chosen) = (session.game(), None);
            game.actions(state, |action| {
                if game.command_in(state, &action) == *command {
                    chosen = Some(action);
                }
            });
            since = session.log().len();
            step.refusal = match chosen {
                Some(action) => session
                    .act(Seat::FIRST, action)
                    .err()
                    .map(|it| it.to_string()),
                None => Some("that is not one of the choices".into()),
            };
        }
        self.roll(session, &step)?;
        for logged in &session.log()[since..] {
            step.lines
                .extend(rolls_and_measures(session.game(), logged));
        }
        step.lines
            .extend(ending(session).map(|ending| say!(Lang::En, "game-over", ending)));
        Ok(step)
    }

    fn seat(&self, players: &[String], status: Status) -> Result<Seat, String> {
        match (self.by.as_deref(), status) {
            (Some("gm"), _) => Ok(Seat::GameMaster),
            (Some(name), _) => {
                let found = (0..=u8::MAX).zip(players).find(|(_, it)| *it == name);
                let (index, _) = found.ok_or(format!("no player is called `{name}`"))?;
                Ok(Seat::Player(index))
            }
            (None, Status::Turn(seat)) => Ok(seat),
            (None, _) => Ok(Seat::FIRST),
        }
    }

    fn step_of(&self, seat: Seat, players: &[String]) -> WorkedStep {
        let player = match seat {
            Seat::Player(index) => players.get(usize::from(index)),
            Seat::GameMaster => None,
        };
        WorkedStep {
            seat: player.map_or("gm", String::as_str).into(),
            command: self.say.clone(),
            dice: self.dice.clone(),
            lines: Vec::new(),
            refusal: None,
        }
    }

    /// Gives the session this step's faces, unless the step was refused.
    fn roll<G: Game>(&self, session: &mut Session<G>, step: &WorkedStep) -> Result<(), String> {
        if self.dice.is_empty() || step.refusal.is_some() {
            return Ok(());
        }
        let command = self.say.as_deref().unwrap_or("the start");
        let given = session.give(&self.dice).map(drop);
        given.map_err(|error| format!("the dice of `{command}` do not fit: {error}"))
    }
}

fn lines_of(text: &str) -> Vec<String> {
    let lines = text.lines().filter(|line| !line.is_empty());
    lines.map(Into::into).collect()
}

/// An example's English command as it is typed in another language. A mistake stays as it is.
fn respell<G: Playable>(session: &Session<G>, seat: Seat, command: String, lang: Lang) -> String {
    let game = session.game();
    let action = session
        .state()
        .and_then(|state| game.parse(state, seat, &command).ok());
    match (command.as_str(), action) {
        ("look" | "log", _) => say!(lang, &format!("console-{command}")),
        (_, action) => action
            .and_then(|it| game.spell(&it, lang))
            .unwrap_or(command),
    }
}

fn ending<G: Game>(session: &Session<G>) -> Option<&str> {
    let Status::Over(ending) = session.status() else {
        return None;
    };
    Some(session.game().ending_name(ending))
}

/// A step's rolls, and then what it adds to each measure.
fn rolls_and_measures<G: Solvable>(game: &G, step: &Step<G::Action, G::Event>) -> Vec<String> {
    let (mut lines, mut totals) = (Vec::new(), Vec::<(String, i64)>::new());
    for happening in &step.happened {
        match happening {
            Happening::Remark(_) => {}
            Happening::Roll(throw) => lines.push(throw.to_string()),
            Happening::Event(event) => game.measure(event, |measure, amount| {
                match totals.iter_mut().find(|(name, _)| name == measure.name()) {
                    Some((_, total)) => *total += amount,
                    None => totals.push((measure.name().into(), amount)),
                }
            }),
        }
    }
    let totals = totals
        .iter()
        .map(|(name, total)| format!("{name} {total:+}"));
    let totals = totals.collect::<Vec<_>>().join(", ");
    lines.extend(lines_of(&totals));
    lines
}

fn require_refusal(given: &Option<String>, expected: &Option<String>) -> Result<(), String> {
    match (given, expected) {
        (Some(refusal), None) => Err(format!("a refusal is not expected ({refusal})")),
        (None, Some(expected)) => Err(format!("the refusal `{expected}` does not come")),
        _ => Ok(()),
    }
}

fn require_in_order(lines: &[String], texts: &[String]) -> Result<(), String> {
    let seen = lines.join("\n");
    let mut rest = seen.as_str();
    for text in texts {
        let missing = || format!("`{text}` is not shown where it is expected");
        (_, rest) = rest.split_once(text.as_str()).ok_or_else(missing)?;
    }
    Ok(())
}
