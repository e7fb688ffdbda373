//! The seats, commands and cards of a saved game.

use coldroll_game::{FileKind, Lang, Seat, Source};
use dice::Seed;
use serde::{Deserialize, Serialize};

use crate::{
    bench::Workbench,
    file::File,
    problem::{Failure, Outcome},
    response::Response,
    results::{DescribedGame, DescribedSeat, Output},
};

/// A saved game to describe.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Describe {
    /// The save.
    pub save: File,
    /// The language of its commands and cards.
    pub lang: Lang,
}

pub(crate) fn describe(bench: &Workbench, Describe { save, lang }: &Describe) -> Outcome<Response> {
    let FileKind::Save(scenario) = save.kind()? else {
        return Err(Failure::new(format!("{} is not a saved game", save.name)));
    };
    let system = bench.system(&scenario)?;
    let session = system.resume(save)?;
    let (seats, players) = (session.seats(), session.players());
    let know_alike = |a, b| a == b || !session.knows_more(a, b) && !session.knows_more(b, a);
    let describe_seat = |&seat: &Seat| DescribedSeat {
        seat,
        name: match seat {
            Seat::Player(index) => players[usize::from(index)].clone(),
            Seat::GameMaster => String::new(),
        },
        circle: seats
            .iter()
            .take_while(|&&other| !know_alike(seat, other))
            .count(),
    };
    let catalogue = (system.library.catalogue)();
    let mut cards = session.cards(*lang);
    for card in &mut cards {
        let headings = card.details.iter_mut().map(|(heading, _)| heading);
        for term in headings.chain([&mut card.kind]) {
            *term = catalogue.term(term, *lang).to_owned();
        }
    }
    let described = DescribedGame {
        scenario,
        system: system.library.name.into(),
        about: system.describe(&*session),
        seats: seats.iter().map(describe_seat).collect(),
        awaited: session.awaited(),
        seed: match session.source() {
            Source::Seed(seed) => Some(Seed(seed)),
            _ => None,
        },
        usage: session.usage_in(*lang),
        cards,
    };
    Ok(Response {
        results: vec![Output::Game(Box::new(described))],
        ..Response::default()
    })
}
