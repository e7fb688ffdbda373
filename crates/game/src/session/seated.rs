//! A session as people at the table meet it: they type, and each is told only what they may know.

use super::{Move, Offered, Session, SessionError, Standing, Stepped, ToldStep, error::OwnError};
use crate::{
    Choice, Lang, Playable, Seat, Usage,
    improvise::{split_commands, verb_of},
    not_understood,
};

/// What came of a typed line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entered<I> {
    /// The number of its first step, for [`Session::told`] and [`Session::events`].
    pub since: usize,
    /// How many of its commands were taken.
    pub accepted: usize,
    /// Why the next one was refused. It is safe to show to the seat that typed the line.
    pub refusal: Option<SessionError<I>>,
    /// The commands that were not tried, because one was refused or waits for real dice.
    pub untried: Vec<String>,
}

impl<G: Playable> Session<G> {
    /// The players' seats in order, and then the game master's.
    pub fn seats(&self) -> Vec<Seat> {
        self.engine().seats()
    }

    /// Reads one typed command, and takes the action or [improvises](Self::improvise). Its error is safe to show to the seat.
    ///
    /// # Errors
    ///
    /// [`NotUnderstood`](SessionError::NotUnderstood) if the text is no command, and the errors of
    /// [`act`](Self::act).
    pub fn say(&mut self, seat: Seat, text: &str) -> Stepped<'_, G> {
        if let Some(verb) = verb_of(text) {
            return self.say_either(seat, verb, text);
        }
        let action = self.game.parse(self.state_to_act_in(seat)?, seat, text)?;
        self.act_as(seat, action)
    }

    /// Takes the commands of a typed line in order, until one is refused or waits for real dice.
    /// Those before it stand.
    pub fn enter(&mut self, seat: Seat, line: &str) -> Entered<G::Illegal> {
        let mut entered = Entered {
            since: self.steps(),
            accepted: 0,
            refusal: None,
            untried: self.split(line),
        };
        if entered.untried.is_empty() {
            entered.refusal = Some(not_understood!("type-a-command").into());
        }
        let mut commands = entered.untried.into_iter();
        for command in commands.by_ref() {
            if let Err(refusal) = self.say(seat, &command) {
                entered.refusal = Some(refusal);
                break;
            }
            entered.accepted += 1;
            if self.waiting_move().is_some() || matches!(self.standing(seat), Standing::Dice(_)) {
                break;
            }
        }
        entered.untried = commands.collect();
        entered
    }

    /// Splits a typed line into its commands.
    pub(super) fn split(&self, line: &str) -> Vec<String> {
        split_commands(line, &|text| self.game.split(text))
    }

    /// The rolls and events that this seat saw, in words and as data, from step number `since` on.
    pub fn told(&self, since: usize, seat: Seat, lang: Lang) -> Vec<ToldStep> {
        self.engine().told(since, seat, lang)
    }

    /// The events that this seat saw, from step number `since` on.
    pub fn events(&self, since: usize, seat: Seat) -> Vec<G::Event> {
        if !self.engine().has_seat(seat) {
            return Vec::new();
        }
        let mut events = Vec::new();
        for (number, step) in (self.forgotten..)
            .zip(&self.log)
            .skip(since.saturating_sub(self.forgotten))
        {
            let (game, seat) = (self.game_at(number + 1), self.seat_then(number, seat));
            events.extend(step.events().filter_map(|event| game.reveal(event, seat?)));
        }
        events
    }

    /// The table as this seat sees it, in plain text; empty while the start waits for real dice.
    pub fn draw(&self, seat: Seat, lang: Lang) -> String {
        let view = self.seated_view(seat);
        view.map_or_else(String::new, |view| self.game.draw(&view, lang))
    }

    /// What this seat may do now.
    pub fn choices(&self, seat: Seat, lang: Lang) -> Vec<Offered<G::Action>> {
        let (Some(state), None) = (self.state_to_choose_in(seat), &self.pending) else {
            return Vec::new();
        };
        let offer = |Choice { action, note }| Offered {
            command: self.spell(state, &action, lang),
            action,
            note,
            value: None,
        };
        let choices = self.game.choices(state, seat, lang);
        choices.into_iter().map(offer).collect()
    }

    /// Odds for this seat, a line each: the game's own, and then the [adviser's](Self::set_adviser).
    pub fn hints(&self, seat: Seat, lang: Lang) -> Vec<String> {
        self.engine().advice(seat, lang).lines
    }

    /// The forms of command, for help, in English.
    pub fn usage(&self) -> Vec<Usage> {
        self.usage_in(Lang::En)
    }

    /// The forms of command in this language.
    pub fn usage_in(&self, lang: Lang) -> Vec<Usage> {
        let (mut rows, cast) = (self.game.usage(lang), self.bare_cast(Seat::GameMaster));
        let own: Vec<_> = rows
            .iter()
            .filter(|row| row.game_master)
            .map(|row| verb_of(&row.form))
            .collect();
        let shared = cast.usage(lang).into_iter();
        rows.extend(shared.filter(|row| !own.contains(&verb_of(&row.form))));
        rows.sort_by_key(|row| row.game_master);
        rows
    }

    /// What the session waits for, as this seat may be told it. A hidden player's turn and a hidden
    /// roll are both told as the game master's turn.
    pub fn standing(&self, seat: Seat) -> Standing {
        self.engine().standing(seat)
    }

    /// The seat that must choose or roll next, with nothing hidden. There is none once the game is
    /// over, or while a die is wanted that anyone may roll.
    pub fn awaited(&self) -> Option<Seat> {
        self.engine().awaited()
    }

    /// [`undo`](Self::undo) at a seat's request. A player can take back only their own action.
    ///
    /// They keep what they have seen, and get new dice if they try again. Where that is not to be
    /// trusted, let only the game master undo.
    ///
    /// # Errors
    ///
    /// [`NotYours`](SessionError::NotYours), [`NoSuchSeat`](SessionError::NoSuchSeat), and the
    /// errors of [`undo`](Self::undo).
    pub fn undo_as(&mut self, seat: Seat) -> Result<Move<G::Action>, SessionError<G::Illegal>> {
        self.engine().require_seat(seat).map_err(OwnError::widen)?;
        match self.last_move().and_then(Move::seat) {
            Some(actor) if actor != seat && seat != Seat::GameMaster => Err(SessionError::NotYours),
            _ => self.undo(),
        }
    }

    /// [`give`](Self::give) from a seat. A player can give only the dice that their
    /// [`standing`](Self::standing) asks for.
    ///
    /// # Errors
    ///
    /// [`SecretRoll`](SessionError::SecretRoll) or [`NotYours`](SessionError::NotYours) if a face
    /// would fall to someone else's die, [`NoSuchSeat`](SessionError::NoSuchSeat), and the errors of
    /// [`give`](Self::give).
    pub fn give_as(&mut self, seat: Seat, faces: &[u32]) -> Stepped<'_, G> {
        let allowed = self.engine().require_roller(seat, faces.len());
        allowed.map_err(OwnError::widen)?;
        if seat != Seat::GameMaster && faces.len() > 1 {
            self.rehearse(seat, faces)?;
        }
        self.give(faces)
    }

    /// Gives the faces one by one to see whose dice they fall to, and then takes them back.
    fn rehearse(&mut self, seat: Seat, faces: &[u32]) -> Result<(), SessionError<G::Illegal>> {
        let before = (self.state.clone(), self.pending.clone(), self.unsaved_from);
        let steps = self.log.len();
        let verdict = faces.iter().enumerate().try_for_each(|(given, &face)| {
            let allowed = self.engine().require_roller(seat, faces.len() - given);
            allowed.map_err(OwnError::widen)?;
            self.give(&[face]).map(drop)
        });
        (self.state, self.pending, self.unsaved_from) = before;
        self.log.truncate(steps);
        verdict
    }

    /// [`act`](Self::act), except that the rules refuse first while a hidden roll is waiting. So a
    /// player is refused in the same words as during a hidden turn.
    pub(super) fn act_as(&mut self, seat: Seat, action: G::Action) -> Stepped<'_, G> {
        let state = self.state_to_act_in(seat)?;
        if self.pending.is_some() {
            self.game
                .check(state, seat, &action)
                .map_err(SessionError::Illegal)?;
        }
        self.act(seat, action)
    }

    /// The state, unless this seat knows that it cannot act in it.
    pub(super) fn state_to_act_in(
        &self,
        seat: Seat,
    ) -> Result<&G::State, SessionError<G::Illegal>> {
        self.engine().require_seat(seat).map_err(OwnError::widen)?;
        match self.standing(seat) {
            Standing::Dice(_) => Err(SessionError::DiceWanted),
            _ => self.live_state(),
        }
    }

    pub(super) fn state_to_choose_in(&self, seat: Seat) -> Option<&G::State> {
        self.state_to_act_in(seat).ok()
    }

    /// The view of a seat that is among the players.
    pub(super) fn seated_view(&self, seat: Seat) -> Option<G::View<'_>> {
        if self.engine().has_seat(seat) {
            self.view(seat)
        } else {
            None
        }
    }
}
