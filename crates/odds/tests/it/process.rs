//! Chance with no choices, from a start and a step.

use std::ops::ControlFlow::{Break, Continue};

use coldroll_game::dice::{Roll, Sides};
use coldroll_odds::{Fraction, Process};

use crate::assert_near;

#[test]
fn the_pass_line_in_craps_wins_244_times_in_495() {
    let craps = Process::new(None, |&point: &Option<u32>, dice| {
        let total = Sides::D6.roll(dice)? + Sides::D6.roll(dice)?;
        Ok(match (point, total) {
            (None, 7 | 11) => Break("win"),
            (None, 2 | 3 | 12) | (Some(_), 7) => Break("lose"),
            (None, _) => Continue(Some(total)),
            _ if point == Some(total) => Break("win"),
            _ => Continue(point),
        })
    });
    let ends = craps.solve::<Fraction>().unwrap();
    assert_eq!(ends.chance(&"win").unwrap().to_string(), "244/495");
    assert_eq!(ends.steps.to_string(), "557/165");
    assert!(ends.has_loops && ends.tail == 0.0 && ends.endless.is_zero());
}

#[test]
fn a_die_that_explodes_by_hand_has_a_stated_tail() {
    let die = Process::new(0, |&total: &u32, dice| {
        let face = Sides::D6.roll(dice)?;
        Ok(if face == 6 {
            Continue(total + 6)
        } else {
            Break(total + face)
        })
    });
    let ends = die.solve::<f64>().unwrap();
    let mean = ends.outcomes.iter().map(|&(total, p)| f64::from(total) * p);
    assert_near(mean.sum(), 4.2, 1e-9);
    assert!(ends.outcomes.is_sorted_by_key(|(total, _)| *total));
    assert!(0.0 < ends.tail && ends.tail < 1e-12 && !ends.has_loops);
}

#[test]
fn a_process_with_a_last_state_is_whole_however_unlikely_that_is() {
    let sixes = Process::new(0, |&run: &u32, dice| {
        let goes_on = run < 100 && Sides::D6.roll(dice)? == 6;
        Ok(if goes_on {
            Continue(run + 1)
        } else {
            Break(run)
        })
    });
    let ends = sixes.solve::<Fraction>().unwrap();
    assert_eq!((ends.outcomes.len(), ends.tail), (101, 0.0));
}

#[test]
fn unlike_dice_without_loops_give_reduced_fractions_however_long_the_play() {
    // A die with one side more at each step: its ones leave, so `last` is passed once in `last`.
    for last in [30, 1_200] {
        let climb = Process::new(2, |&sides: &u32, dice| {
            Ok(
                match Sides::new(sides)
                    .unwrap()
                    .map(|face| face == 1)
                    .roll(dice)?
                {
                    true => Break("fell"),
                    false if sides == last => Break("topped"),
                    false => Continue(sides + 1),
                },
            )
        });
        let ends = climb.solve::<Fraction>().unwrap();
        assert_eq!(
            ends.chance(&"topped").unwrap().to_string(),
            format!("1/{last}")
        );
        let harmonic: f64 = (1..last).map(|n| 1.0 / f64::from(n)).sum();
        assert_near(ends.steps.to_f64(), harmonic, 1e-12);
    }
}
