//! The checks of a game that is played in a session.

use std::fmt::{Debug, Write};

use coldroll_game::{
    AnySession, Happening, Lang, Move, Playable, ScenarioFile, Seat, Session, Source, Status, Step,
    dice::{Scripted, Seeded},
    schema::{self, Described, Schema},
};
use jsonschema::Validator;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::{
    Check, Failure, Kit, damage,
    failure::Blame,
    referee::{Referee, alike, make, pick, rebuild},
};

/// A session is saved and opened before one action in this many.
const SAVE_EVERY: usize = 7;
/// The save that is damaged is the last before this action of the longest game.
const DAMAGE_AT: usize = 9;

pub(super) fn check<G: Described>(kit: &Kit<'_, G>) -> Result<String, Failure> {
    let template = ScenarioFile::parse(G::TEMPLATE).and_then(|file| file.setup::<G>(&[]));
    let template = json(&template.blame(Check::Template, "reading it")?)?;
    let default = json(&G::Setup::default())?;
    ensure!(
        template == default,
        Template,
        "it gives {template}, not {default}"
    );

    let mut table = Table {
        kit,
        referee: Referee::new(kit.game, kit.seed),
        saves: Shape::new(schema::save::<G>())?,
        actions: Shape::new(Schema::of::<G::Action>("action"))?,
        events: Shape::new(Schema::of::<G::Event>("event"))?,
        views: Shape::new(Schema::of::<G::View<'static>>("view"))?,
    };
    Shape::new(schema::scenario::<G>())?.fits(kit.game.setup())?;
    let mut longest = Record::default();
    for index in 0..kit.games {
        let record = table.play(Seeded::stream(kit.seed, index))?;
        if record.steps > longest.steps {
            longest = record;
        }
    }
    damage::check::<G>(&longest.save, &["state", "setup", "pack", "log"])?;
    if let Some(waiting) = &longest.waiting {
        damage::check::<G>(waiting, &["pending"])?;
    }
    Ok(longest.told)
}

fn json(value: &impl Serialize) -> Result<Value, Failure> {
    serde_json::to_value(value).blame(Check::Schemas, "writing JSON")
}

/// A schema, ready for use.
struct Shape {
    name: String,
    validator: Validator,
}

impl Shape {
    fn new(Schema { name, json, .. }: Schema) -> Result<Self, Failure> {
        let validator = jsonschema::validator_for(&json).blame(Check::Schemas, &name)?;
        Ok(Self { name, validator })
    }

    fn fits(&self, value: &impl Serialize) -> Result<Value, Failure> {
        let (name, value) = (&self.name, json(value)?);
        if let Err(error) = self.validator.validate(&value) {
            let at = error.instance_path();
            return Err(Check::Schemas.failed(format_args!("{name}, at `{at}`: {error}")));
        }
        Ok(value)
    }

    fn reads_back<T>(&self, value: &T) -> Result<(), Failure>
    where
        T: Serialize + DeserializeOwned + PartialEq + Debug,
    {
        let read: T =
            serde_json::from_value(self.fits(value)?).blame(Check::Schemas, &self.name)?;
        ensure!(read == *value, Schemas, "{value:?} reads back as {read:?}");
        Ok(())
    }
}

/// What is kept of one game.
#[derive(Default)]
struct Record {
    told: String,
    /// How many steps of the log have been checked and told.
    steps: usize,
    /// A save from early in the game.
    save: String,
    /// A save of a step that waits for real dice.
    waiting: Option<String>,
}

/// One game, played three times over: on seeded dice, on real ones, and outside any session.
struct Match<G: Playable> {
    seeded: Session<G>,
    real: Session<G>,
    state: Option<G::State>,
    record: Record,
}

fn seats(game: &impl Playable) -> impl Iterator<Item = Seat> {
    let players = (0..=u8::MAX).take(game.players().len());
    players.map(Seat::Player).chain([Seat::GameMaster])
}

struct Table<'a, G: Described> {
    kit: &'a Kit<'a, G>,
    referee: Referee<'a, G>,
    saves: Shape,
    actions: Shape,
    events: Shape,
    views: Shape,
}

impl<G: Described> Table<'_, G> {
    fn start(&self, source: Source) -> Result<Session<G>, Failure> {
        let game = self.kit.game;
        let rebuilt = rebuild(game)?;
        let parts = |game: &G| json(&(game.setup(), game.pack()));
        ensure!(
            parts(&rebuilt)? == parts(game)?,
            Rebuild,
            "the setup or the pack changes"
        );
        Session::start(rebuilt, source).blame(Check::Listed, "the start")
    }

    fn play(&mut self, mut dice: Seeded) -> Result<Record, Failure> {
        let game = self.kit.game;
        let mut played = Match {
            seeded: self.start(Source::Seed(dice.next_word()))?,
            real: self.start(Source::RealDice)?,
            state: None,
            record: Record::default(),
        };
        let mut state = self.catch_up(&mut played)?;
        let draw = |state: &G::State| game.draw(&game.view(state, Seat::GameMaster), Lang::En);
        let _ = writeln!(played.record.told, "\n{}\n", draw(&state).trim_end());
        played.record.save = played.seeded.save();
        for acted in 0.. {
            let mut listed = self.look(&played.seeded, &state)?;
            let Status::Turn(turn) = game.status(&state) else {
                break;
            };
            if acted == self.kit.actions {
                break;
            }
            if acted <= DAMAGE_AT {
                played.record.save = played.seeded.save();
            }
            if !dice.next_word().is_multiple_of(4) && listed.iter().any(|(seat, _)| *seat == turn) {
                listed.retain(|(seat, _)| *seat == turn);
            }
            let (seat, action) = pick(&listed, &mut dice);
            let place = format!("{action:?} by {seat} at {state:?}");
            let saved = acted.is_multiple_of(SAVE_EVERY);
            let resumed = saved.then(|| self.reopen(&played.seeded)).transpose()?;
            played
                .seeded
                .act(*seat, action.clone())
                .blame(Check::Listed, &place)?;
            played
                .real
                .act(*seat, action.clone())
                .blame(Check::RealDice, &place)?;
            let before = std::mem::replace(&mut state, self.catch_up(&mut played)?);
            if let Some(mut resumed) = resumed {
                resumed
                    .act(*seat, action.clone())
                    .blame(Check::Saves, &place)?;
                let same = resumed.save() == played.seeded.save();
                ensure!(
                    same,
                    Saves,
                    "{place} goes another way after a save is opened"
                );
                resumed.undo().blame(Check::Replay, "undo")?;
                ensure!(
                    alike(&resumed.state(), &Some(&before)),
                    Replay,
                    "{place} is not undone"
                );
            }
        }
        self.reopen(&played.seeded)?
            .replay()
            .blame(Check::Replay, "a saved game")?;
        let _ = writeln!(played.record.told, "\n{}", draw(&state).trim_end());
        if let Status::Over(ending) = game.status(&state) {
            let _ = writeln!(played.record.told, "\nEnding: {}", game.ending_name(ending));
        }
        played.record.told = played.record.told.trim_start_matches('\n').into();
        Ok(played.record)
    }

    /// Takes the seeded session's new steps through the other two, and returns the state.
    fn catch_up(&mut self, played: &mut Match<G>) -> Result<G::State, Failure> {
        let (game, record) = (self.kit.game, &mut played.record);
        let steps = &played.seeded.log()[record.steps..];
        for step in steps {
            let state = played.state.as_ref();
            if let (Some(state), Move::Automatic) = (state, &step.cause) {
                self.referee.state(state, &[])?;
            }
            self.referee.step(state, &step.cause)?;
            let place = format!("{:?} at {state:?}", step.cause);
            let (next, events) = make(game, state, &step.cause, &mut Scripted::new(step.faces()))
                .blame(Check::Rebuild, &place)?;
            ensure!(
                step.events().eq(&events),
                Rebuild,
                "{place} has other events"
            );
            played.state = Some(next);
            self.tell(step, &mut record.told)?;

            for face in step.faces() {
                if record.waiting.is_none() && played.real.wanted().is_some_and(|w| w.given > 0) {
                    record.waiting = Some(self.reopen(&played.real)?.save());
                }
                played.real.give(&[face]).blame(Check::RealDice, &place)?;
            }
        }
        let (seeded, real) = (played.seeded.state(), played.real.state());
        let same = played.real.log().get(record.steps..) == Some(steps) && alike(&seeded, &real);
        ensure!(same, RealDice, "they lead to {real:?}, not {seeded:?}");
        let own = played.state.as_ref();
        ensure!(
            alike(&seeded, &own),
            Rebuild,
            "play leads to {seeded:?}, not {own:?}"
        );
        record.steps += steps.len();
        own.cloned()
            .ok_or_else(|| Check::Listed.failed("the game did not start"))
    }

    fn tell(&self, step: &Step<G::Action, G::Event>, told: &mut String) -> Result<(), Failure> {
        let game = self.kit.game;
        if let Move::Act { seat, action } = &step.cause {
            let name = match seat {
                Seat::Player(index) => game.players().swap_remove(usize::from(*index)),
                Seat::GameMaster => "gm".into(),
            };
            let _ = writeln!(told, "{name}> {}", game.command(action));
        }
        let mut rolls = Vec::new();
        for happening in &step.happened {
            let text = match happening {
                Happening::Roll(throw) => {
                    rolls.push(throw.clone());
                    throw.to_string()
                }
                Happening::Event(event) => {
                    game.tell_with_dice(event, &std::mem::take(&mut rolls), Lang::En)
                }
                _ => continue,
            };
            for line in text.lines() {
                let _ = writeln!(told, "  {line}");
            }
        }
        for event in step.events() {
            self.events.reads_back(event)?;
            for seen in seats(game).filter_map(|seat| game.reveal(event, seat)) {
                game.tell(&seen, Lang::Ru);
                if seen != *event {
                    self.events.reads_back(&seen)?;
                }
            }
        }
        Ok(())
    }

    /// Checks all that each seat is shown, and returns what each may do.
    fn look(
        &mut self,
        session: &Session<G>,
        state: &G::State,
    ) -> Result<Vec<(Seat, G::Action)>, Failure> {
        let (game, mut listed) = (self.kit.game, Vec::new());
        for seat in seats(game) {
            let view = game.view(state, seat);
            self.views.fits(&view)?;
            game.draw(&view, Lang::Ru);
            session.prompt(seat, Lang::En);
            let choices = game.choices(state, seat, Lang::En);
            for action in choices.into_iter().map(|choice| choice.action) {
                let command = game.command(&action);
                let read = game.parse(state, seat, &command);
                let same = read.as_ref() == Ok(&action);
                ensure!(
                    same,
                    Commands,
                    "`{command}` is {action:?}, but reads as {read:?}"
                );
                self.actions.reads_back(&action)?;
                listed.push((seat, action));
            }
            let typed = self
                .kit
                .commands
                .iter()
                .filter_map(|c| game.parse(state, seat, c).ok());
            for action in typed.filter(|action| game.check(state, seat, action).is_ok()) {
                self.actions.reads_back(&action)?;
                listed.push((seat, action));
            }
        }
        self.referee.state(state, &listed)?;
        let snapshot = json(&game.snapshot(state))?;
        let read = serde_json::from_value(snapshot.clone()).blame(Check::Saves, &snapshot)?;
        let restored = game.restore(read).blame(Check::Saves, &snapshot)?;
        ensure!(
            alike(&restored, state),
            Saves,
            "{state:?} is restored as {restored:?}"
        );
        Ok(listed)
    }

    fn reopen(&self, session: &Session<G>) -> Result<Session<G>, Failure> {
        let save = session.save();
        let read: Value = serde_json::from_str(&save).blame(Check::Saves, "reading it")?;
        self.saves.fits(&read)?;
        let resumed = Session::<G>::resume(&save).blame(Check::Saves, "opening it")?;
        ensure!(
            resumed.save() == save,
            Saves,
            "it changes on being opened: {save}"
        );
        Ok(resumed)
    }
}
