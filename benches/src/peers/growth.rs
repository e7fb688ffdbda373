//! How the cost of solving and simulating grows, with the job and with the threads.

use std::{
    ops::ControlFlow,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::{Duration, Instant},
};

use coldroll_benches::{
    Skirmish,
    games::{pig::Pig, risk::Risk},
    opposed,
};
use coldroll_game::Scenario;
use coldroll_odds::{Detail, Limits, OddsError, Progress, Simulator, Solver, solve};
use cyborg_hack::run::{Run, never_save};
use dice::Roll;
use netrun_combat::Netrun;

use crate::{
    Outcome,
    timing::{Runner, race, ratio, time},
};

pub fn run() -> Outcome {
    println!("| job | size | time | each | peak memory | each |");
    println!("| --- | ---: | ---: | ---: | ---: | ---: |");
    let run = Run::from_text("")?;
    for trials in [100_000, 1_000_000, 10_000_000] {
        let simulator = Simulator::new(&run).detail(Detail::Distributions);
        let simulator = simulator.threads(1).trials(trials);
        measure("simulate the Run", "trials", || {
            Ok(simulator.run(&never_save)?.trials())
        })?;
    }
    for armies in [100, 316, 1_000] {
        let game = Risk::new(armies, armies);
        let job = format!("solve Risk, {armies} a side");
        measure(&job, "states", || Ok(solve(&game)?.states() as u64))?;
    }
    for goal in [22, 46, 100, 250] {
        measure(&format!("solve Pig to {goal} for two"), "states", || {
            let solution = solve(&Pig { goal, players: 2 })?;
            if goal == 100 && (solution.value() - 0.530_592_725_3).abs() > 1e-10 {
                return Err(format!("Pig to 100 is won {}", solution.value()).into());
            }
            Ok(solution.states() as u64)
        })?;
    }
    Ok(())
}

/// What a second thread gains on a million states.
pub fn threads() -> Outcome {
    let game = Pig {
        goal: 100,
        players: 2,
    };
    let solve_on =
        |threads| Ok::<_, OddsError>(Solver::new(&game).threads(threads).solve::<f64>()?.value());
    if solve_on(1)? != solve_on(2)? {
        return Err("two threads give another value".into());
    }
    let runners = [1, 2].map(|threads| Runner::new(move || solve_on(threads)));
    let times = race(runners.into(), Duration::from_secs(15));
    println!("| job | one thread | two | ratio |");
    println!("| --- | ---: | ---: | ---: |");
    let (one, two, gain) = (time(times[0]), time(times[1]), ratio(times[0] / times[1]));
    println!("| solve Pig to 100 for two | {one} | {two} | {gain} |");
    Ok(())
}

/// What a solved game pays for a fold that its author did not think to cache.
pub fn folds() -> Outcome {
    let (kept, cached) = (opposed(5), opposed(5).cached());
    let runners = vec![
        Runner::new(|| solve(&Skirmish(|| &cached)).is_ok()),
        Runner::new(|| solve(&Skirmish(|| &kept)).is_ok()),
        Runner::new(|| solve(&Skirmish(|| opposed(5))).is_ok()),
    ];
    let times = race(runners, Duration::from_secs(3));
    println!("| the fold is | a solve | cost |\n| --- | ---: | ---: |");
    for (held, &seconds) in ["cached", "kept", "made at each step"].iter().zip(&times) {
        println!(
            "| {held} | {} | {} |",
            time(seconds),
            ratio(seconds / times[0])
        );
    }
    Ok(())
}

/// How soon, and in how much memory, a game that is out of reach is refused.
pub fn refusals() -> Outcome {
    let game = Netrun::from_text("")?;
    let mut command_line = Limits::default();
    command_line.states = 1_000_000;
    println!("| job | size | time | each | peak memory | each |");
    println!("| --- | ---: | ---: | ---: | ---: | ---: |");
    for (limits, threads) in [(command_line, 1), (command_line, 2), (Limits::default(), 1)] {
        let found = AtomicU64::new(0);
        let watch = |progress: Progress| {
            found.fetch_max(progress.done, Relaxed);
            ControlFlow::Continue(())
        };
        let solver = Solver::new(&game)
            .limits(limits)
            .threads(threads)
            .watch(&watch);
        measure(
            &format!("refuse a netrun, on {threads} of the threads"),
            "states",
            || match solver.solve::<f64>() {
                Err(OddsError::TooLarge { .. }) => Ok(found.load(Relaxed)),
                other => Err(format!("a netrun gives {other:?}").into()),
            },
        )?;
    }
    Ok(())
}

/// Runs a job once. The memory is the whole process's, which only Linux tells.
fn measure(name: &str, unit: &str, job: impl Fn() -> Outcome<u64>) -> Outcome {
    let peak_is_reset = std::fs::write("/proc/self/clear_refs", "5").is_ok();
    let start = Instant::now();
    let size = job()?;
    let taken = start.elapsed().as_secs_f64();
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kilobytes = (status.lines().filter(|_| peak_is_reset)).find_map(|line| {
        line.strip_prefix("VmHWM:")?
            .trim()
            .strip_suffix(" kB")?
            .parse()
            .ok()
    });
    let memory = kilobytes.map_or("unknown |".into(), |kb: u64| {
        format!("{} MB | {} bytes", kb * 1024 / 1_000_000, kb * 1024 / size)
    });
    let (taken, each) = (time(taken), time(taken / size as f64));
    println!("| {name} | {size} {unit} | {taken} | {each} | {memory} |");
    Ok(())
}
