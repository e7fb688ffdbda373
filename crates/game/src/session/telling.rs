//! The log, as one seat saw it.

use dice::Request;

use super::{
    Told, ToldStep,
    engine::{Engine, Happened, Outline},
};
use crate::{Lang, Seat, say};

impl dyn Engine {
    /// The steps from number `since` on, without those of which the seat saw nothing.
    pub(super) fn told(&self, since: usize, seat: Seat, lang: Lang) -> Vec<ToldStep> {
        if !self.has_seat(seat) {
            return Vec::new();
        }
        let among_rivals = seat != Seat::GameMaster && self.has_rivals();
        let mut told: Vec<ToldStep> = Vec::new();
        let kept = self.kept();
        for number in since.max(kept.start)..kept.end {
            let mut step = self.tell_step(number, seat, lang);
            // Who took a step, and even where it ended, would give a hidden rival away.
            if among_rivals && step.seat.is_none_or(|actor| self.knows_more(actor, seat)) {
                step.seat = None;
                if let Some(earlier) = told.last_mut() {
                    earlier.happened.append(&mut step.happened);
                }
            }
            if step.command.is_some() || !step.happened.is_empty() {
                told.push(step);
            }
        }
        told
    }

    pub(super) fn translate_phrase(&self, english: &str, lang: Lang) -> String {
        let name = |english: &str| self.translate(english, lang);
        self.catalogue().phrase(english, lang, &name)
    }

    /// Which dice are rolled, what for, and by whom. The log has their label in English.
    pub(super) fn tell_roll(&self, roll: &Request, lang: Lang) -> String {
        if lang == Lang::En {
            return roll.to_string();
        }
        let mut text = roll.dice.clone();
        if !roll.why.is_empty() {
            let why = self
                .catalogue()
                .label(&roll.why, lang, &|it| self.translate(it, lang));
            text = say!(lang, "roll-for", dice = text, why);
        }
        if !roll.who.is_empty() {
            text += &format!(" ({})", self.translate(&roll.who, lang));
        }
        text
    }

    /// One step. A player sees no secret roll. Another roll's label can name what an event hides,
    /// so they see it only if it is in their own step, or has their name on it, or they learn the
    /// whole of what came of it.
    fn tell_step(&self, number: usize, seat: Seat, lang: Lang) -> ToldStep {
        let Outline { act, happened } = self.outline(number, seat, lang);
        let (actor, command) = act.unzip();
        let is_master = seat == Seat::GameMaster;
        let is_own = is_master || actor == Some(seat);
        let mut told = Vec::new();
        let mut rolls = Vec::new();
        for (place, happening) in happened.iter().enumerate() {
            let Happened::Roll(throw) = *happening else {
                told.extend(self.tell(number, place, seat, &rolls, lang));
                rolls.clear();
                continue;
            };
            let concerns_seat = is_own
                || self.named_on(&throw.request) == Some(seat)
                || has_open_result(&happened, place);
            if is_master || (concerns_seat && !throw.request.secret) {
                rolls.push(throw.clone());
                let faces: String = throw
                    .faces
                    .iter()
                    .map(|it| format!(" {}", it.face))
                    .collect();
                told.push(Told {
                    text: format!("{}:{faces}", self.tell_roll(&throw.request, lang)),
                    roll: Some(throw.clone()),
                    ..Told::default()
                });
            }
        }
        ToldStep {
            seat: actor,
            command: if is_own { command } else { None },
            happened: told,
        }
    }
}

/// Whether the event after the roll at this place is open, or, if none follows, every event is.
fn has_open_result(happened: &[Happened<'_>], place: usize) -> bool {
    let openness = |happening: &Happened<'_>| match *happening {
        Happened::Event { is_open } => Some(is_open),
        Happened::Roll(_) => None,
    };
    let next = happened[place..].iter().find_map(openness);
    next.unwrap_or_else(|| happened.iter().filter_map(openness).all(|is_open| is_open))
}
