//! Improvising in a session: who may do what, and when.

use std::sync::Arc;

use super::{
    Move, Session, SessionError, Source, Standing, Stepped, error::OwnError,
    improviser::Improviser, supply::Supply,
};
use crate::{
    Cast, Content, Game, Improvisation, Lang, Playable, Seat, StepError, Tables, Usage,
    authoring::Parsed,
    improvise::{Vocabulary, look_up, verb_of},
    not_understood,
};

impl<G: Game> Session<G> {
    /// Lets every seat roll on these tables. A save holds what they gave but not the tables, so set
    /// them again on [resuming](Self::resume).
    pub fn set_tables(&mut self, tables: Arc<dyn Tables>) {
        self.tables = Some(tables);
    }
}

impl<G: Playable> Session<G> {
    /// Who and what is in the game as far as this seat knows, with the keys that it may know. The
    /// game master also learns what may be added.
    pub fn cast(&self, seat: Seat, lang: Lang) -> Cast {
        let mut cast = self.bare_cast(seat);
        cast.tables
            .extend(self.tables.iter().flat_map(|it| it.names()));
        with_words(&self.game, |words| cast.labelled(words, lang))
    }

    pub(super) fn bare_cast(&self, seat: Seat) -> Cast {
        match self.state() {
            Some(state) if self.engine().has_seat(seat) => self.game.cast(state, seat),
            _ => Cast::default(),
        }
    }

    /// Changes the game, rolls, shows a card or makes a note, and returns the steps that were
    /// committed, with nothing hidden. It may come at any choice, and after the ending.
    ///
    /// # Errors
    ///
    /// [`CannotImprovise`](SessionError::CannotImprovise) if the seat may not, or the game would
    /// break its rules, and the errors of [`act`](Self::act).
    ///
    /// # Example: roll in the open
    ///
    /// ```
    /// # #[path = "../../examples/vault.rs"] mod vault;
    /// # use vault::Vault;
    /// use coldroll_game::{Improvisation, prelude::*};
    ///
    /// # fn main() -> Result<(), Box<dyn std::error::Error>> {
    /// let mut session = Session::start(Vault::from_text("")?, Source::Seed(7))?;
    /// let (since, dice) = (session.steps(), "2d1 + 3".into());
    /// session.improvise(Seat::GameMaster, Improvisation::Roll { dice, aloud: true })?;
    ///
    /// let told = session.told(since, Seat::FIRST, Lang::En);
    /// assert!(told[0].to_string().ends_with("2d1 + 3 = 5\n"));
    /// # Ok(()) }
    /// ```
    pub fn improvise(&mut self, seat: Seat, improvisation: Improvisation) -> Stepped<'_, G> {
        self.improviser = Some(Improviser::NEW);
        let engine = self.engine();
        engine.require_seat(seat).map_err(OwnError::widen)?;
        if improvisation.aside().is_some() && !improvisation.rolls_dice() {
            // It needs no dice, so it need not wait for any, nor tell of those that are hidden.
            let mut none = Supply::new(None, Vec::new());
            let cause = Move::Improvise {
                seat,
                improvisation,
            };
            let made = self.make(&self.game, self.state(), &cause, &mut none);
            let step = made
                .map_err(|error| match error {
                    StepError::Illegal(refusal) => refusal,
                    StepError::Roll(_) => SessionError::DiceWanted,
                })?
                .step;
            self.note_change();
            self.log.push(step);
            return Ok(&self.log[self.log.len() - 1..]);
        }
        let is_player = seat != Seat::GameMaster;
        if is_player && improvisation.aside().is_none() {
            return Err(SessionError::CannotImprovise(not_understood!(
                "game-master-only"
            )));
        }
        // Whether dice are awaited would tell a rival's turn from a hidden roll.
        let waits = matches!(self.standing(seat), Standing::Turn(turn) if turn != seat);
        if is_player && waits && self.source() == Source::RealDice && engine.has_rivals() {
            return Err(SessionError::CannotImprovise(not_understood!(
                "roll-on-your-turn"
            )));
        }
        if self.pending.is_some() {
            return Err(SessionError::DiceWanted);
        }
        self.run(
            Move::Improvise {
                seat,
                improvisation,
            },
            Vec::new(),
        )
    }

    /// Takes a command that begins with a verb of improvising. A game that has the same verb has the
    /// first say: if it takes the command, that is an action of its own.
    pub(super) fn say_either(&mut self, seat: Seat, verb: &str, text: &str) -> Stepped<'_, G> {
        let own = self.state_to_act_in(seat).and_then(|state| {
            let action = self.game.parse(state, seat, text)?;
            let checked = self.game.check(state, seat, &action);
            checked.map(|()| action).map_err(SessionError::Illegal)
        });
        let own_error = match own {
            Ok(action) => return self.act_as(seat, action),
            Err(error) => error,
        };
        let cast = self.bare_cast(Seat::GameMaster);
        let has_verb = |rows: Vec<Usage>| rows.iter().any(|row| verb_of(&row.form) == Some(verb));
        let is_own = has_verb(self.game.usage(Lang::En))
            || (cast.kinds.is_empty() && !has_verb(cast.usage(Lang::En)));
        let cast = (seat == Seat::GameMaster).then_some(&cast);
        match with_words(&self.game, |words| words.parse(text, cast)) {
            Ok(improvisation) => self.improvise(seat, improvisation),
            Err(_) if is_own => Err(own_error),
            Err(error) => Err(error.into()),
        }
    }
}

pub(super) fn with_words<G: Playable, T>(game: &G, read: impl FnOnce(Vocabulary<'_>) -> T) -> T {
    read(Vocabulary {
        catalogue: G::Pack::catalogue(),
        translate: &|english, lang| match lang {
            Lang::En => english.into(),
            _ => game.translate(english, lang),
        },
    })
}

/// The text of one of a game's cards or rules.
pub(super) fn show<G: Playable>(game: &G, name: &str, lang: Lang) -> Parsed<String> {
    look_up(
        name,
        G::Pack::rules(),
        &game.pack().listings(lang),
        G::Pack::catalogue(),
        lang,
    )
}
