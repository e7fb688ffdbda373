//! Answering a program, with one reply for each line.

use super::{
    Console, Cue,
    line::{Line, read_play},
};
use crate::{Ask, CATALOGUE, ErrorKind, Message, Refusal, Reply, Seat};

impl Console {
    pub(super) fn answer_bot(&mut self, line: Line<'_>, text: &str) {
        let reply = match line {
            Line::Blank => return,
            Line::Json(json) => match self.session.read(json) {
                Ok(message) => self.send_as_host(message),
                Err(refusal) => *refusal,
            },
            Line::Sit(name) => {
                let refused = self.sit(name).err();
                let mut reply = self.ask_unprompted(Ask::Look);
                reply.error =
                    refused.map(|error| not_understood(error.in_words(&CATALOGUE, self.lang)));
                reply
            }
            Line::Ask(Ask::Undo) => self.send_as_host(Message::ask(Ask::Undo)),
            Line::Cast(_) => self.send_as_typist(Message::ask(Ask::Cast)),
            Line::Ask(ask) => self.send_as_typist(Message::ask(ask)),
            Line::Help | Line::Quit => self.send_as_typist(Message::default()),
            Line::Write(_) | Line::Play(_) => self.play_for_bot(text),
        };
        self.cues.push(Cue::Reply(reply.into()));
    }

    fn play_for_bot(&mut self, text: &str) -> Reply {
        let mut now = self.send_as_typist(Message::default());
        if now.error.is_some() {
            return now;
        }
        let text = text.trim_start_matches('\u{feff}').trim();
        match read_play(text, &now, self.session.source(), self.lang) {
            Ok(message) if message.faces.is_some() => self.send_as_host(message),
            Ok(message) => self.send_as_typist(message),
            Err(reason) => {
                now.error = Some(not_understood(reason));
                now
            }
        }
    }

    /// Sends a message from the seat that it names, or else the one that was asked for, if any.
    fn send_as_host(&mut self, mut message: Message) -> Reply {
        if self.is_fixed {
            message.seat.get_or_insert(self.seat);
        }
        self.send(message)
    }

    /// Sends a typed line. It follows the turn, but never to a seat that has secrets.
    fn send_as_typist(&mut self, mut message: Message) -> Reply {
        if !self.is_fixed {
            message.seat = self
                .session
                .awaited()
                .filter(|&seat| !self.has_secrets(seat));
        }
        self.send_as_host(message)
    }

    /// Asks on nobody's behalf. Among rivals the answer is the first player's.
    pub(super) fn ask_unprompted(&mut self, ask: Ask) -> Reply {
        let seats = self.session.seats();
        let is_rival = |&seat: &Seat| seat != Seat::GameMaster && self.has_secrets(seat);
        if seats.iter().any(is_rival) {
            self.send(Message::ask(ask).by(self.seat))
        } else {
            self.send_as_typist(Message::ask(ask))
        }
    }
}

fn not_understood(message: String) -> Refusal {
    let kind = ErrorKind::NotUnderstood;
    Refusal { kind, message }
}
