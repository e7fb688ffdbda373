//! The plain questions that a session of any game answers, with nothing hidden.

use std::ops::Range;

use dice::Throw;
use serde_json::Value;

use super::{
    Advice, Entered, Happening, IllegalAction, Move, Offered, Session, SessionError, Told, Wanted,
    error::AnyError,
    improvising::{show, with_words},
    log::StepOf,
    protocol::to_json,
};
use crate::{
    Cast, Catalogue, Content, Ending, Improvisation, Lang, NotUnderstood, Playable, Seat, Status,
    files::read_value,
};

/// A step of the log, without its game's types.
pub(super) struct Outline<'a> {
    /// Who acted, and their command.
    pub act: Option<(Seat, String)>,
    pub happened: Vec<Happened<'a>>,
}

pub(super) enum Happened<'a> {
    Roll(&'a Throw),
    /// An event, and whether the seat that asked learns the whole of it.
    Event {
        is_open: bool,
    },
}

/// Something that a seat does to a session.
pub(super) enum Order<'a> {
    Say(&'a str),
    Act(&'a Value),
    Give(&'a [u32]),
    Improvise(&'a Improvisation),
}

/// A [`Session`] without its game's types. All else that is the same in every game is written as
/// methods of `dyn Engine`.
pub(super) trait Engine {
    fn players(&self) -> Vec<String>;
    fn knows_more(&self, seat: Seat, than: Seat) -> bool;
    fn knows_turn(&self, seat: Seat) -> bool;
    fn status(&self) -> Status;
    fn ending_name(&self, ending: Ending) -> String;
    fn catalogue(&self) -> &'static Catalogue;
    fn translate(&self, english: &str, lang: Lang) -> String;
    fn wanted(&self) -> Option<&Wanted>;
    /// The seat whose action is waiting for real dice.
    fn waiting_seat(&self) -> Option<Seat>;
    fn waits_to_improvise(&self) -> bool;
    fn cast(&self, seat: Seat, lang: Lang) -> Cast;
    /// The numbers of the steps in the log.
    fn kept(&self) -> Range<usize>;
    fn outline(&self, step: usize, seat: Seat, lang: Lang) -> Outline<'_>;
    /// The event at this place in a step, as the seat learns of it after seeing these rolls.
    fn tell(
        &self,
        step: usize,
        place: usize,
        seat: Seat,
        rolls: &[Throw],
        lang: Lang,
    ) -> Option<Told>;
    /// The seat's view as data and as a picture.
    fn look(&self, seat: Seat, lang: Lang) -> Option<(Value, String)>;
    fn choices(&self, seat: Seat, lang: Lang) -> Vec<Offered>;
    /// The seat's hints, with each action as its English command.
    fn advice(&self, seat: Seat, lang: Lang) -> Advice<String>;
    fn obey(&mut self, seat: Seat, order: Order<'_>) -> Result<(), AnyError>;
    fn enter(&mut self, seat: Seat, line: &str) -> Entered<IllegalAction>;
    /// Takes back the last action at a seat's request, and gives its seat and command.
    fn undo(&mut self, seat: Seat, lang: Lang) -> Result<(Seat, String), AnyError>;
}

impl<G: Playable> Session<G> {
    pub(super) fn engine(&self) -> &(dyn Engine + 'static) {
        self
    }

    /// An action that is listed in this state, as it is typed in this language.
    pub(super) fn spell(&self, state: &G::State, action: &G::Action, lang: Lang) -> String {
        let translated = (lang != Lang::En).then(|| self.game.spell(action, lang));
        translated
            .flatten()
            .unwrap_or_else(|| self.game.command_in(state, action))
    }

    fn erase(&self, error: SessionError<G::Illegal>) -> AnyError {
        error.erase(&|illegal, lang| match lang {
            Lang::En => illegal.to_string(),
            _ => self.game.explain(illegal, lang),
        })
    }

    /// A seat's move as it was typed, in the game as it was at this step.
    fn spell_move(
        &self,
        step: usize,
        cause: &Move<G::Action>,
        lang: Lang,
    ) -> Option<(Seat, String)> {
        let game = self.game_at(step);
        let command = match cause {
            Move::Act { action, .. } => {
                let translated = (lang != Lang::En).then(|| game.spell(action, lang));
                translated.flatten().unwrap_or_else(|| game.command(action))
            }
            Move::Improvise { improvisation, .. } => {
                with_words(game, |words| words.spell(improvisation, lang))
            }
            _ => return None,
        };
        Some((self.seat_now(step, cause.seat()?), command))
    }

    fn step(&self, number: usize) -> &StepOf<G> {
        &self.log[number - self.forgotten]
    }
}

impl<G: Playable> Engine for Session<G> {
    fn players(&self) -> Vec<String> {
        self.game.players()
    }

    fn knows_more(&self, seat: Seat, than: Seat) -> bool {
        seat != than && self.game.knows_more(seat, than)
    }

    fn knows_turn(&self, seat: Seat) -> bool {
        self.state()
            .is_some_and(|state| self.game.knows_turn(state, seat))
    }

    fn status(&self) -> Status {
        self.status()
    }

    fn ending_name(&self, ending: Ending) -> String {
        self.game.ending_name(ending).into()
    }

    fn catalogue(&self) -> &'static Catalogue {
        G::Pack::catalogue()
    }

    fn translate(&self, english: &str, lang: Lang) -> String {
        match lang {
            Lang::En => english.into(),
            _ => self.game.translate(english, lang),
        }
    }

    fn wanted(&self) -> Option<&Wanted> {
        self.wanted()
    }

    fn waiting_seat(&self) -> Option<Seat> {
        self.waiting_move()?.seat()
    }

    fn waits_to_improvise(&self) -> bool {
        matches!(self.waiting_move(), Some(Move::Improvise { .. }))
    }

    fn cast(&self, seat: Seat, lang: Lang) -> Cast {
        self.cast(seat, lang)
    }

    fn kept(&self) -> Range<usize> {
        self.forgotten..self.steps()
    }

    fn outline(&self, number: usize, seat: Seat, lang: Lang) -> Outline<'_> {
        let (step, game) = (self.step(number), self.game_at(number + 1));
        let is_for =
            |seat, it: &Happening<_>| matches!(it, Happening::Remark(it) if it.to.contains(&seat));
        let is_improvised = matches!(step.cause, Move::Improvise { .. });
        let mut happened = Vec::new();
        if let Some(seat) = self.seat_then(number, seat) {
            let sees_rolls = !is_improvised || step.happened.iter().any(|it| is_for(seat, it));
            happened.extend(step.happened.iter().map(|happening| match happening {
                Happening::Roll(throw) if sees_rolls => Happened::Roll(throw),
                Happening::Event(event) => Happened::Event {
                    is_open: game.reveal(event, seat).as_ref() == Some(event),
                },
                other => Happened::Event {
                    is_open: is_for(seat, other),
                },
            }));
        }
        let act = self.spell_move(number, &step.cause, lang);
        Outline { act, happened }
    }

    fn tell(
        &self,
        step: usize,
        place: usize,
        seat: Seat,
        rolls: &[Throw],
        lang: Lang,
    ) -> Option<Told> {
        let (game, seat) = (self.game_at(step + 1), self.seat_then(step, seat)?);
        let mut told = Told::default();
        match &self.step(step).happened[place] {
            Happening::Event(event) => {
                let event = game.reveal(event, seat)?;
                told.text = game.tell_with_dice(&event, rolls, lang);
                told.event = Some(to_json(&event));
            }
            Happening::Remark(it) if it.to.contains(&seat) => {
                let look_up = |name: &str| show(game, name, lang).unwrap_or_default();
                told.text = with_words(game, |words| it.remark.tell(words, &look_up, lang));
                told.remark = Some(it.remark.clone());
            }
            _ => return None,
        }
        Some(told)
    }

    fn look(&self, seat: Seat, lang: Lang) -> Option<(Value, String)> {
        let view = self.view(seat)?;
        Some((to_json(&view), self.game.draw(&view, lang)))
    }

    fn choices(&self, seat: Seat, lang: Lang) -> Vec<Offered> {
        let erase = |choice: Offered<G::Action>| Offered {
            command: choice.command,
            action: to_json(&choice.action),
            note: choice.note,
            value: None,
        };
        self.choices(seat, lang).into_iter().map(erase).collect()
    }

    fn advice(&self, seat: Seat, lang: Lang) -> Advice<String> {
        let Some(state) = self.state_to_choose_in(seat) else {
            return Advice::default();
        };
        let mut advice = Advice::new(self.game.hints(state, seat, lang), Vec::new());
        if let Some(adviser) = &self.adviser
            && self.pending.is_none()
            && self.status() == Status::Turn(seat)
        {
            let Advice { lines, values } = adviser(&self.game, state, seat, lang);
            advice.lines.extend(lines);
            for (action, value) in values {
                advice
                    .values
                    .push((self.game.command_in(state, &action), value));
            }
        }
        advice
    }

    fn obey(&mut self, seat: Seat, order: Order<'_>) -> Result<(), AnyError> {
        let stepped = match order {
            Order::Say(text) => self.say(seat, text),
            Order::Act(action) => {
                self.act_as(seat, read_value(action).map_err(NotUnderstood::new)?)
            }
            Order::Improvise(it) => self.improvise(seat, it.clone()),
            Order::Give(faces) => self.give_as(seat, faces),
        };
        stepped.map(drop).map_err(|error| self.erase(error))
    }

    fn enter(&mut self, seat: Seat, line: &str) -> Entered<IllegalAction> {
        let entered = self.enter(seat, line);
        Entered {
            since: entered.since,
            accepted: entered.accepted,
            refusal: entered.refusal.map(|error| self.erase(error)),
            untried: entered.untried,
        }
    }

    fn undo(&mut self, seat: Seat, lang: Lang) -> Result<(Seat, String), AnyError> {
        let last = self
            .last_move()
            .and_then(|it| self.spell_move(self.steps(), it, lang));
        self.undo_as(seat).map_err(|error| self.erase(error))?;
        last.ok_or(SessionError::NothingToUndo)
    }
}
