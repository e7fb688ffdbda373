//! Adds a game to the workbench, and prints a sweep of it as Markdown, or with `svg` as a chart.

use std::error::Error;

use coldroll_workbench::{
    Format, Question, Request, System, Workbench,
    dice::{RollError, Sides},
    game::{Checked, Objective, OutOfTurn, prelude::*},
};
use serde::{Deserialize, Serialize};

const WON: Ending = Ending::new("won");
const FELL: Ending = Ending::new("fell");

/// Climb d6 metres at a time, unless the die is low.
struct Climb(Setup);

#[derive(Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Setup {
    metres: u32,
    falls_on: u32,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            metres: 10,
            falls_on: 1,
        }
    }
}

impl Scenario for Climb {
    const NAME: &str = "climb";
    const ABOUT: &str = "Reach the top before you fall";
    const TEMPLATE: &str = "metres = 10\nfalls_on = 1\n";
    type Setup = Setup;
    type Pack = ();

    fn with_pack(setup: Setup, (): &()) -> Result<Self, Violations> {
        Ok(Self(setup))
    }

    fn setup(&self) -> &Setup {
        &self.0
    }

    fn pack(&self) {}
}

impl Game for Climb {
    /// The metres that are left, or `None` after a fall.
    type State = Option<u32>;
    type Action = ();
    type Event = ();
    type View<'a> = Option<u32>;
    type Illegal = OutOfTurn;

    fn start<R: Roller + ?Sized>(
        &self,
        _: &mut R,
        _: &mut impl FnMut(()),
    ) -> Result<Option<u32>, RollError<R::Error>> {
        Ok(Some(self.0.metres))
    }

    fn status(&self, left: &Option<u32>) -> Status {
        match left {
            None => Status::Over(FELL),
            Some(0) => Status::Over(WON),
            Some(_) => Status::Turn(Seat::FIRST),
        }
    }

    fn check(&self, left: &Option<u32>, seat: Seat, (): &()) -> Result<(), OutOfTurn> {
        self.status(left).require_turn(seat)
    }

    fn apply<R: Roller + ?Sized>(
        &self,
        left: &mut Option<u32>,
        _: Checked<'_, ()>,
        dice: &mut R,
        _: &mut impl FnMut(()),
    ) -> Result<(), RollError<R::Error>> {
        let face = Sides::D6.roll(dice)?;
        *left = if face <= self.0.falls_on {
            None
        } else {
            left.map(|left| left.saturating_sub(face))
        };
        Ok(())
    }

    fn view(&self, left: &Option<u32>, _: Seat) -> Option<u32> {
        *left
    }
}

impl Solvable for Climb {
    fn actions(&self, _: &Option<u32>, mut each: impl FnMut(())) {
        each(());
    }

    fn objective(&self) -> Objective {
        Objective::chance_of(WON)
    }

    fn endings(&self) -> Vec<Ending> {
        vec![WON, FELL]
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut question = Question::about(["climb"]);
    question.sweep = vec!["metres=5..30:5".into(), "falls_on=1,2".into()];
    let bench = Workbench::new().with(System::solved::<Climb>());
    let response = bench.answer(&Request::Solve(question))?;

    let format = match std::env::args().nth(1).as_deref() {
        Some("svg") => Format::Svg,
        _ => Format::Markdown,
    };
    print!("{}", response.render(format)?);
    Ok(())
}
