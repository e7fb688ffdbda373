//! Answering a bot's messages.

use serde_json::Value;

use super::{
    Ask, Message, Refusal, Reply, Standing, Undone,
    engine::{Engine, Order},
    error::{AnyError, OwnError},
};
use crate::{Lang, NotUnderstood, ReadError, Seat, Status, files::Document, not_understood};

impl Reply {
    fn blank(seat: Seat, status: Standing) -> Self {
        Self {
            error: None,
            seat,
            steps: Vec::new(),
            status,
            view: Value::Null,
            picture: String::new(),
            choices: Vec::new(),
            hints: Vec::new(),
            undone: None,
            untried: Vec::new(),
            cast: None,
        }
    }
}

impl dyn Engine {
    pub(super) fn read(&self, line: &str) -> Result<Message, Box<Reply>> {
        let message = if line.trim_start().starts_with('{') {
            Document::parse(line).and_then(|document| document.read())
        } else {
            Err(ReadError::new("a message is a JSON object"))
        };
        message.map_err(|error| {
            Box::new(self.refuse(None, NotUnderstood::new(error).into(), Lang::En))
        })
    }

    pub(super) fn send(&mut self, message: &Message) -> Reply {
        let lang = message.lang.unwrap_or_default();
        let seat = match self.reader(message) {
            Ok(seat) => seat,
            Err(error) => return self.refuse(message.seat, error.widen(), lang),
        };
        let since = match message.ask {
            Some(Ask::Log) => 0,
            _ => self.kept().end,
        };
        let mut reply = Reply::blank(seat, Standing::Turn(seat));
        let error = self.carry_out(message, &mut reply).err();
        reply.error = error.map(|error| Refusal::of(&error, self.catalogue(), lang));
        reply.steps = self.told(since, seat, lang);
        reply.status = self.status_for(seat, message.seat.is_some());
        (reply.view, reply.picture) = self.look(seat, lang).unwrap_or_default();
        reply.choices = self.choices(seat, lang);
        reply.cast = (message.ask == Some(Ask::Cast)).then(|| self.cast(seat, lang));
        if message.ask == Some(Ask::Hint) {
            let advice = self.advice(seat, lang);
            for (choice, english) in reply.choices.iter_mut().zip(self.choices(seat, Lang::En)) {
                let mut values = advice.values.iter();
                let valued = values.find(|(command, _)| *command == english.command);
                choice.value = valued.map(|&(_, value)| value);
            }
            reply.hints = advice.lines;
        }
        reply
    }

    /// The seat that the reply to a message is for.
    fn reader(&self, message: &Message) -> Result<Seat, OwnError> {
        match message.seat {
            Some(seat) => self.require_seat(seat).map(|()| seat),
            None => self.usual_seat().ok_or_else(|| {
                not_understood!("name-a-seat", example = r#""seat": {"player": 0}"#).into()
            }),
        }
    }

    /// The seat of a message that names none. It is the game master only if there is no player, so
    /// that nothing hidden is shown unasked. Among rivals, no seat is safe to assume.
    fn usual_seat(&self) -> Option<Seat> {
        match (self.waiting_seat(), self.status()) {
            _ if self.has_rivals() => None,
            (Some(seat @ Seat::Player(_)), _) | (_, Status::Turn(seat @ Seat::Player(_))) => {
                Some(seat)
            }
            _ => self.seats().first().copied(),
        }
    }

    /// The status in a reply. A message that names no seat is the host's own, and the host must
    /// learn that a secret die is wanted, though not what it is for.
    fn status_for(&self, seat: Seat, is_named: bool) -> Standing {
        match (self.standing(seat), self.wanted()) {
            (Standing::Turn(_), Some(wanted)) if !is_named => Standing::Dice(wanted.unlabelled()),
            (standing, _) => standing,
        }
    }

    /// Refuses a message whose sender has no seat or cannot be known, so it holds no view.
    fn refuse(&self, named: Option<Seat>, error: AnyError, lang: Lang) -> Reply {
        let mut reply = match (named, self.usual_seat()) {
            (None, Some(seat)) => Reply::blank(seat, self.status_for(seat, false)),
            _ => Reply::blank(named.unwrap_or(Seat::FIRST), self.standing_for_stranger()),
        };
        reply.error = Some(Refusal::of(&error, self.catalogue(), lang));
        reply
    }

    /// Does what a message says, and notes in the reply what was undone or left untried.
    fn carry_out(&mut self, message: &Message, reply: &mut Reply) -> Result<(), AnyError> {
        // The host may undo or roll for anyone.
        let sender = message.seat.unwrap_or(Seat::GameMaster);
        let seat = reply.seat;
        let texts = [&message.say, &message.enter].map(Option::is_some);
        let others = [
            message.act.is_some(),
            message.improvise.is_some(),
            message.faces.is_some(),
            message.ask.is_some(),
        ];
        if texts
            .into_iter()
            .chain(others)
            .filter(|&given| given)
            .count()
            > 1
        {
            return Err(not_understood!("one-order-only").into());
        }
        match message {
            Message {
                say: Some(text), ..
            } => self.obey(seat, Order::Say(text)),
            Message {
                enter: Some(line), ..
            } => {
                let entered = self.enter(seat, line);
                reply.untried = entered.untried;
                entered.refusal.map_or(Ok(()), Err)
            }
            Message {
                act: Some(action), ..
            } => self.obey(seat, Order::Act(action)),
            Message {
                improvise: Some(it),
                ..
            } => self.obey(seat, Order::Improvise(it)),
            Message {
                faces: Some(faces), ..
            } => self.obey(sender, Order::Give(faces)),
            Message {
                ask: Some(Ask::Undo),
                lang,
                ..
            } => {
                reply.undone = Some(self.undo_for(sender, seat, lang.unwrap_or_default())?);
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// Takes back the last action at the `sender`'s request, and describes it to the `reader`.
    pub(super) fn undo_for(
        &mut self,
        sender: Seat,
        reader: Seat,
        lang: Lang,
    ) -> Result<Undone, AnyError> {
        let (seat, command) = self.undo(sender, lang)?;
        let may_read = reader == seat || reader == Seat::GameMaster;
        let command = may_read.then_some(command);
        Ok(Undone { seat, command })
    }
}
