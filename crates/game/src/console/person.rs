//! Answering a person.

use super::{
    Audience, Console, Cue,
    line::{Line, OWN_COMMANDS, read_play},
};
use crate::{Ask, Message, Reply, Seat, Standing, say};

impl Console {
    pub(super) fn answer_person(&mut self, line: Line<'_>) {
        if self.audience == Audience::Script && !matches!(line, Line::Blank | Line::Sit(_)) {
            while self.handover.is_some() {
                self.continue_handover();
            }
        }
        let message = match line {
            Line::Blank | Line::Quit => return self.answer_blank(),
            Line::Help => return self.show_help(),
            Line::Write(file) => return self.cues.push(Cue::Write(file.into())),
            Line::Sit(name) if !self.is_between_hands() => return self.change_seats(name),
            Line::Sit(name) if !OWN_COMMANDS.is(name, "auto") => {
                return self.hand_over_to(name);
            }
            Line::Sit(_) => Err(say!(self.lang, "screen-is-passing")),
            _ if self.is_between_hands() => Err(say!(self.lang, "screen-is-passing")),
            Line::Play(_) | Line::Json(_) if self.handover.is_some() => {
                Err(say!(self.lang, "press-enter"))
            }
            Line::Cast(name) => return self.show_cast(name),
            Line::Ask(ask) => Ok(Message::ask(ask)),
            Line::Json(json) => self.session.read(json).map_err(|reply| {
                reply
                    .error
                    .map(|refusal| refusal.message)
                    .unwrap_or_default()
            }),
            Line::Play(text) => read_play(text, &self.look(), self.session.source(), self.lang),
        };
        match message {
            Ok(message) => self.carry_out(message),
            Err(reason) => self.cues.push(Cue::Refusal(reason)),
        }
    }

    fn answer_blank(&mut self) {
        let is_over = matches!(self.session.standing(self.seat), Standing::Over(_));
        if self.handover.is_some() {
            self.continue_handover();
        } else if is_over && self.audience == Audience::People {
            self.cues.push(Cue::Quit);
        }
    }

    pub(super) fn look(&mut self) -> Reply {
        self.send(Message::default().by(self.seat))
    }

    fn carry_out(&mut self, mut message: Message) {
        // Whoever holds no one seat runs the whole table, and may undo or roll for anyone.
        let is_for_anyone = message.faces.is_some() || message.ask == Some(Ask::Undo);
        let runs_the_table = is_for_anyone && !self.is_fixed;
        let sender = if runs_the_table {
            Seat::GameMaster
        } else {
            self.seat
        };
        message.seat.get_or_insert(sender);
        let ask = message.ask;
        let reply = self.send(message);
        match (ask, &reply.error) {
            (Some(Ask::Hint), None) => self.show_hints(reply.hints),
            (Some(Ask::Log), None) => self.show_steps(&reply.steps, true),
            _ => self.show_result(reply),
        }
    }

    /// Tells what came of a message, and goes on to whoever is next.
    fn show_result(&mut self, reply: Reply) {
        self.keep_a_seat();
        self.catch_up();
        if let Some(undone) = reply.undone {
            let may_read = self.seat == undone.seat || self.seat == Seat::GameMaster;
            self.cues.push(Cue::Text(match undone.command {
                Some(command) if may_read => say!(self.lang, "taken-back-command", command),
                _ => say!(self.lang, "taken-back"),
            }));
        }
        let is_refused = reply.error.is_some();
        self.cues
            .extend(reply.error.map(|refusal| Cue::Refusal(refusal.message)));
        if !reply.untried.is_empty() {
            let untried = reply.untried.join("; ");
            self.cues
                .push(Cue::Note(say!(self.lang, "not-tried", untried)));
        }
        let before = self.seat;
        self.follow_the_turn();
        if self.handover.is_none() && (!is_refused || self.seat != before) {
            self.show_table();
        }
    }
}
