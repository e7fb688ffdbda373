//! The saved form of a session.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error as _, ser::SerializeMap};
use serde_json::Value;

use super::{
    Move, Pending, Session, SessionError, Source, Step, changes, improviser::Improviser,
    protocol::to_text, supply::Generator,
};
use crate::{
    FORMAT_VERSION, Game, LoadError, Playable, ReadError, Scenario, Status, Violations,
    files::Document,
};

/// A saved session. It holds the state as well as the log, so that it opens after a rule is
/// corrected, and the cards in use, so that it opens without their pack files.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Save<Setup, Pack, Snapshot, Action, Event> {
    /// The keys of the scenario, with the game master's changes.
    setup: Setup,
    /// The cards in use.
    pack: Pack,
    /// The generator; null when the game is played on real dice.
    #[serde(deserialize_with = "Option::deserialize")]
    generator: Option<Generator>,
    /// The state; null while the start itself waits for real dice.
    state: Option<Snapshot>,
    /// The step that waits for real dice, if one does.
    pending: Option<Pending<Action>>,
    /// The state in which the log begins, unless it begins with the start.
    origin: Option<Snapshot>,
    /// How many steps have been dropped from the front of the log.
    forgotten: Option<u32>,
    /// Every committed step.
    log: Vec<Step<Action, Event>>,
}

pub(crate) type SaveOf<G> = Save<
    <G as Scenario>::Setup,
    <G as Scenario>::Pack,
    <G as Playable>::Snapshot,
    <G as Game>::Action,
    <G as Game>::Event,
>;

/// A session to be written: the whole of it, or what changes in play with the log `from` a step on.
struct Saving<'a, G: Game> {
    session: &'a Session<G>,
    from: Option<usize>,
}

impl<G: Playable> Serialize for Saving<'_, G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { session, from } = *self;
        let game = &session.game;
        let mut save = serializer.serialize_map(None)?;
        if let Some(from) = from {
            save.serialize_entry("from", &from)?;
        } else {
            save.serialize_entry("save", G::NAME)?;
            save.serialize_entry("version", &FORMAT_VERSION)?;
        }
        if from.is_none() || session.is_setup_unsaved {
            save.serialize_entry("setup", game.setup())?;
            save.serialize_entry("pack", &game.pack())?;
        }
        save.serialize_entry("generator", &session.generator)?;
        save.serialize_entry("state", &session.snapshot())?;
        let pending = session.pending.as_ref().map(|(pending, _)| pending);
        save.serialize_entry("pending", &pending)?;
        if let Some(origin) = &session.origin {
            save.serialize_entry(
                "origin",
                &session.game_at(session.forgotten).snapshot(origin),
            )?;
            save.serialize_entry("forgotten", &session.forgotten)?;
        }
        let skipped = from.map_or(0, |from| from - session.forgotten);
        save.serialize_entry("log", &session.log[skipped..])?;
        save.end()
    }
}

/// A session is written as its [save](Session::save).
impl<G: Playable> Serialize for Session<G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let whole = Saving {
            session: self,
            from: None,
        };
        whole.serialize(serializer)
    }
}

/// A session is read as [`resume`](Session::resume) reads it, from any format that describes itself.
impl<'de, G: Playable> Deserialize<'de> for Session<G> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let save = Value::deserialize(deserializer)?;
        Self::resume(&save.to_string()).map_err(D::Error::custom)
    }
}

impl<G: Playable> Session<G> {
    /// The session as JSON, which [`resume`](Self::resume) opens in this and every later release.
    /// It holds all that is hidden from the players.
    ///
    /// # Panics
    ///
    /// If one of the game's types cannot be written as JSON, such as a map whose keys are not text.
    ///
    /// # Example: keep a session in a record of your own
    ///
    /// ```
    /// # #[path = "../../examples/vault.rs"] mod vault;
    /// # use vault::Vault;
    /// # use coldroll_game::prelude::*;
    /// #[derive(serde::Serialize, serde::Deserialize)]
    /// struct Channel {
    ///     id: u64,
    ///     session: Session<Vault>,
    /// }
    ///
    /// # fn main() -> Result<(), Box<dyn std::error::Error>> {
    /// let session = Session::start(Vault::from_text("")?, Source::Seed(7))?;
    /// let save = session.save();
    /// let record = serde_json::to_string(&Channel { id: 1, session })?;
    ///
    /// let channel: Channel = serde_json::from_str(&record)?;
    /// assert_eq!(channel.session.save(), save);
    /// # Ok(()) }
    /// ```
    pub fn save(&self) -> String {
        to_text(self)
    }

    /// What has changed since the last call, or since the session was opened, as one line of JSON;
    /// `None` if nothing has.
    ///
    /// Its cost does not grow with the log. Put a line break after a [`save`](Self::save), append
    /// every later line to it, and [`resume`](Self::resume) opens the whole. A last line that was cut
    /// short is left out. The line ends with its own line break.
    ///
    /// # Example: store a game step by step
    ///
    /// ```
    /// # #[path = "../../examples/vault.rs"] mod vault;
    /// # use vault::Vault;
    /// # use coldroll_game::prelude::*;
    /// # fn main() -> Result<(), Box<dyn std::error::Error>> {
    /// let mut session = Session::start(Vault::from_text("hears_on = 13")?, Source::Seed(7))?;
    /// let mut stored = session.save() + "\n";
    /// for guess in ["try 6", "try 5"] {
    ///     session.say(Seat::FIRST, guess)?;
    ///     stored.extend(session.save_changes());
    /// }
    /// assert_eq!(Session::<Vault>::resume(&stored)?.save(), session.save());
    /// # Ok(()) }
    /// ```
    pub fn save_changes(&mut self) -> Option<String> {
        let from = self.unsaved_from.take()?.max(self.forgotten);
        let change = Saving {
            session: self,
            from: Some(from),
        };
        let line = changes::to_line(&to_text(&change));
        self.is_setup_unsaved = false;
        Some(line)
    }

    /// Opens a save, validating its setup, cards and state. The log is not
    /// [replayed](Self::replay).
    ///
    /// # Errors
    ///
    /// [`Read`](LoadError::Read) if the text is not a save of this scenario in a known version, and
    /// [`Invalid`](LoadError::Invalid) if play could not go on from what it holds.
    pub fn resume(text: &str) -> Result<Self, LoadError> {
        let mut save: SaveOf<G> = open(text, G::NAME)?.read()?;

        let mut broken = Violations::default();
        let Some(game) = broken.nest("setup", G::with_pack(save.setup, &save.pack)) else {
            return Err(broken.into());
        };
        let mut session = Self::unstarted(game, save.generator);
        session.improviser = Some(Improviser::NEW);
        session.forgotten = save.forgotten.unwrap_or(0) as usize;
        session.log = save.log;
        session.rebuild_earlier()?;
        if let Some(snapshot) = &mut save.state {
            let events: Vec<_> = session.log.iter().flat_map(|step| step.events()).collect();
            session.game.migrate(snapshot, &events);
        }
        let mut restore = |key, game: &G, snapshot| broken.nest(key, game.restore(snapshot));
        let first = session.game_at(session.forgotten);
        let state = save
            .state
            .and_then(|it| restore("state", &session.game, it));
        let origin = save.origin.and_then(|it| restore("origin", first, it));
        (session.state, session.origin) = (state, origin);
        broken.into_result()?;

        session.carry_on(save.pending)?;
        session.unsaved_from = None;
        Ok(session)
    }

    /// The state in its stored form. There is none while the start itself waits for real dice.
    pub fn snapshot(&self) -> Option<G::Snapshot> {
        self.state().map(|state| self.game.snapshot(state))
    }

    /// Starts from a [`snapshot`](Self::snapshot) with an empty log, and runs up to the next choice
    /// or real die. The dice start afresh, so the old seed would roll the old faces again.
    ///
    /// # Errors
    ///
    /// If the snapshot does not fit the game, or the automatic steps that are due in it fail.
    ///
    /// # Example: try a position again on other dice
    ///
    /// ```
    /// # #[path = "../../examples/vault.rs"] mod vault;
    /// # use vault::Vault;
    /// # use coldroll_game::prelude::*;
    /// # fn main() -> Result<(), Box<dyn std::error::Error>> {
    /// let first = Session::start(Vault::from_text("")?, Source::Seed(7))?;
    /// let snapshot = first.snapshot().unwrap();
    ///
    /// let second = Session::from_snapshot(Vault::from_text("")?, snapshot, Source::RealDice)?;
    /// assert_eq!(second.view(Seat::GameMaster), first.view(Seat::GameMaster));
    /// assert!(second.log().is_empty());
    /// # Ok(()) }
    /// ```
    pub fn from_snapshot(
        game: G,
        snapshot: G::Snapshot,
        source: Source,
    ) -> Result<Self, Violations> {
        let state = game.restore(snapshot)?;
        let mut session = Self::unstarted(game, source.generator());
        session.origin = Some(state.clone());
        session.state = Some(state);
        session.carry_on(None)?;
        Ok(session)
    }

    /// Takes up the step that was under way when the session was saved.
    fn carry_on(&mut self, pending: Option<Pending<G::Action>>) -> Result<(), Violations> {
        let starting = pending
            .as_ref()
            .is_some_and(|step| step.cause == Move::Start);
        let has_history = !self.log.is_empty() || self.origin.is_some();
        if self.state.is_some() == starting || has_history == starting {
            let message = "a game that has started needs both its state and its log";
            return Err(Violations::one("state", message));
        }
        let is_automatic = self.status() == Status::Automatic;
        let (cause, faces) = match pending {
            Some(pending) => (pending.cause, pending.faces),
            None if is_automatic => (Move::Automatic, Vec::new()),
            None => return Ok(()),
        };
        if cause == Move::Automatic && !is_automatic {
            return Err(Violations::one("pending", "no automatic step is due"));
        }
        match self.run(cause, faces) {
            Ok(_) => Ok(()),
            // A rule has been corrected since, so play goes on from the choice before the action.
            // A roll on a table is dropped too, since the host has yet to give its tables.
            Err(SessionError::Illegal(_) | SessionError::CannotImprovise(_)) if !is_automatic => {
                Ok(())
            }
            Err(error) => Err(Violations::one("pending", error)),
        }
    }
}

/// The body of a save of this scenario, with any changes that were appended to it.
fn open(text: &str, scenario: &str) -> Result<Document, ReadError> {
    let mut document = Document::parse(&changes::apply(text)?)?;
    document.take_version()?;
    document.take_name("save", scenario)?;
    Ok(document)
}
