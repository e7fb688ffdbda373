//! Rules files: any text is refused, or else can be solved, simulated, played and saved.

#![no_main]

use coldroll_fuzz::{System, assert_keeps, look, source};
use coldroll_odds::{Simulator, Solver};
use coldroll_script::{Limits, RulesFile, Scenario, Seeded, Session, Setup};
use libfuzzer_sys::{Corpus, fuzz_target};

fuzz_target!(|text: &str| -> Corpus {
    let mut limits = Limits::default();
    (limits.steps, limits.items, limits.outcomes) = (500, 500, 500);
    let file = match RulesFile::compile_within(Setup::new("fuzz.roll", text), limits) {
        Ok(file) => file,
        Err(error) => {
            let _ = error.to_string();
            return Corpus::Keep;
        }
    };
    let _ = (file.warnings(), file.doubts(), file.about());

    let mut limits = coldroll_odds::Limits::default();
    (limits.states, limits.transitions) = (100, 2_000);
    (limits.work, limits.trial_steps) = (200_000, 50);
    for file in [Some(file.clone()), file.for_means()].into_iter().flatten() {
        let Ok(solution) = Solver::new(&file).limits(limits).solve::<f64>() else {
            continue;
        };
        let _ = solution.card(&file, 3);
        let simulator = Simulator::new(&file).limits(limits).threads(1).trials(8);
        if let Err(error @ coldroll_odds::OddsError::Unsolved { .. }) =
            simulator.run_best(&solution)
        {
            assert!(solution.bound() > 0.0, "the solver missed a state: {error}");
        }
    }

    // A file that rolls for ever takes a session a long time to give up on.
    let seed = text.len() as u64;
    let is_short = Simulator::new(&file)
        .limits(limits)
        .threads(1)
        .trials(8)
        .run_first()
        .is_ok();
    if is_short && let Ok(mut session) = Session::start(file, source(seed)) {
        let system = System::named("rules").expect("it is listed");
        session.set_step_limit(200);
        (system.play)(&mut session, 8, &mut Seeded::new(seed));
        look(&mut session);
        assert_keeps(system, &session);
    }
    Corpus::Keep
});
