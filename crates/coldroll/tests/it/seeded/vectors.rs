//! One seeded result from each part of the libraries, a line each.

use std::error::Error;

use coldroll_game::{Lang, Playable, Scenario, Session, Solvable, Source, Status};
use coldroll_odds::{Detail, Simulator, solve_exact};
use cyborg_hack::{Hacker, apps::Apps, run::Run};
use dice::{Dialect, Expr, Roll, Sampler, Seeded};
use implant_heat::{Tracker, fight::Fight};
use netrun_combat::{Netrun, duel::Duel};
use stream_hack::{Terminal, plan::Plan};
use tables::{Book, Query};

type Line = Result<String, Box<dyn Error>>;

pub fn text() -> Line {
    let lines = [
        rolled(Dialect::Native, "1d20+5"),
        rolled(Dialect::Native, "4d6kh3"),
        rolled(Dialect::Native, "8d6!"),
        rolled(Dialect::Native, "10d10>=8"),
        rolled(Dialect::Native, "100d6"),
        rolled(Dialect::Native, "4dF + d66 + d%"),
        rolled(Dialect::Native, "let a = d6+1; max(a, d8!!) * (d4)d4"),
        rolled(Dialect::Native, "2d4000000000"),
        rolled(Dialect::Roll20, "{3d6r1, 2d8!p}kh1"),
        rolled(Dialect::Foundry, "5d10x10cs>=8"),
        rolled(Dialect::Avrae, "4d6ro1mi2e6"),
        table(),
        played::<Run>(),
        played::<Apps>(),
        played::<Hacker>(),
        played::<Netrun>(),
        played::<Duel>(),
        played::<Terminal>(),
        played::<Tracker>(),
        simulated::<Run>(),
        simulated::<Apps>(),
        simulated::<Netrun>(),
        simulated::<Duel>(),
        simulated::<Plan>(),
        simulated::<Fight>(),
        generated(),
        solved(),
    ];
    lines.into_iter().map(|line| Ok(line? + "\n")).collect()
}

fn rolled(dialect: Dialect, text: &str) -> Line {
    let (expr, mut dice) = (Expr::parse_in(text, dialect)?, Seeded::new(7));
    let totals: Vec<i64> = (0..6)
        .map(|_| expr.roll(&mut dice))
        .collect::<Result<_, _>>()?;
    let mut sampled = [0; 6];
    Sampler::new(&expr)?.fill(7, (1 << 40) - 3, &mut sampled)?;
    Ok(format!("{text}: rolled {totals:?}, sampled {sampled:?}"))
}

fn table() -> Line {
    let mut book = Book::new();
    let page = "|2d6|Cellar|\n|-|-|\n|2-6|[[1d4]] rats|\n|8-10|[[Gems]]|\n|11+|[[this; times=2]]|\n\n\
                |Gems|Weight|\n|-|-|\n|opal|3|\n|jet|2|\n|glass|1|\n";
    book.read("cellar.md", page)?;
    let (mut draws, mut dice, mut last) = (book.draws(), Seeded::new(7), Query::new(1));
    last.no_repeats = true;
    let queries = std::iter::repeat_n(Query::new(0), 8).chain(std::iter::repeat_n(last, 3));
    let results = queries.map(|query| Ok(book.roll(&query, &mut draws, &mut dice)?.text));
    let results: Vec<String> = results.collect::<Result<_, Box<dyn Error>>>()?;
    Ok(format!("tables: {results:?}"))
}

/// The faces rolled in forty turns of choices that are picked at random, short of giving up or
/// scanning from inside.
fn played<G: Playable<Illegal: 'static>>() -> Line {
    let mut session = Session::start(G::from_text("")?, Source::Seed(7))?;
    let mut picks = Seeded::new(1);
    for _ in 0..40 {
        let Status::Turn(seat) = session.status() else {
            break;
        };
        let mut choices = session.choices(seat, Lang::En);
        let is_outside = choices.iter().any(|it| it.command == "walk-away");
        choices.retain(|choice| is_outside || choice.command != "scanner");
        choices.retain(|choice| {
            let command = session.game().command(&choice.action);
            !["end game", "walk-away", "jack-out", "unplug"].contains(&command.as_str())
        });
        let pick = picks.next_word() % choices.len() as u64;
        session.act(seat, choices.swap_remove(pick as usize).action)?;
    }
    let faces: Vec<u32> = session.log().iter().flat_map(|step| step.faces()).collect();
    Ok(format!("{} played: {faces:?}", G::NAME))
}

fn simulated<G: Scenario + Solvable<State: Sync, Action: Sync>>() -> Line {
    let game = G::from_text("")?;
    let simulator = Simulator::new(&game)
        .seed(7)
        .trials(64)
        .detail(Detail::Means);
    let tally = match game.tactics().first() {
        Some(tactic) => simulator.run(tactic)?,
        None => simulator.run_first()?,
    };
    let outcomes = tally.outcomes();
    let means: Vec<f64> = outcomes
        .measures
        .iter()
        .map(|measure| measure.mean.value)
        .collect();
    Ok(format!(
        "{} simulated: {} {means:?}",
        G::NAME,
        tally.estimate().mean
    ))
}

fn generated() -> Line {
    let netrun = Netrun::from_text("architecture = { difficulty = 'advanced', seed = '7' }")?;
    let architecture = netrun.architecture();
    let branches = architecture
        .branches
        .iter()
        .flat_map(|branch| &branch.floors);
    let floors: Vec<String> = (architecture.floors.iter().chain(branches))
        .map(|floor| format!("{:?} {}", floor.holds, floor.ice.join("+")))
        .collect();
    Ok(format!("architecture: {floors:?}"))
}

fn solved() -> Line {
    Ok(format!(
        "run solved: {}",
        solve_exact(&Run::from_text("")?)?.value()
    ))
}
