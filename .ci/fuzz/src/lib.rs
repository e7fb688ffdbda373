//! What the targets that play games have in common.

pub mod mutate;

use std::sync::LazyLock;

use game::{
    AnySession, Ask, Content, Lang, LoadError, Message, Playable, Scenario, Seat, Session, Source,
    Standing, Status, dice::Seeded, read_pack,
};
use game::{ScenarioFile, Setting};
use serde_json::Value;

/// A scenario, with its types erased.
pub struct System {
    pub name: &'static str,
    /// The rules system that its packs are for.
    pub rules: &'static str,
    /// Starts the default setup.
    pub start: fn(Source) -> Box<dyn AnySession>,
    pub load: fn(&Files<'_>, Source) -> Option<Box<dyn AnySession>>,
    pub resume: fn(&str) -> Result<Box<dyn AnySession>, LoadError>,
    /// Takes up to this many random steps in a session of this scenario.
    pub play: fn(&mut dyn AnySession, usize, &mut Seeded),
}

/// What a game is built from.
#[derive(Default)]
pub struct Files<'a> {
    pub scenario: &'a str,
    pub packs: Vec<&'a str>,
    pub settings: Vec<Setting>,
}

pub static SYSTEMS: LazyLock<[System; 8]> = LazyLock::new(|| {
    [
        System::of::<cyborg_hack::run::Run, cyborg_hack::run::Run>(),
        System::of::<cyborg_hack::Hacker, cyborg_hack::Hacker>(),
        System::of::<cyborg_hack::apps::Apps, cyborg_hack::apps::Apps>(),
        System::of::<netrun_combat::Netrun, netrun_combat::Netrun>(),
        System::of::<netrun_combat::duel::Duel, netrun_combat::duel::Duel>(),
        System::of::<implant_heat::Tracker, implant_heat::fight::Fight>(),
        System::of::<stream_hack::Terminal, stream_hack::plan::Plan>(),
        System::of::<coldroll_script::RulesFile, coldroll_script::RulesFile>(),
    ]
});

impl System {
    /// `G` is the type that is played, and `S` the one that is solved from the same files.
    pub fn of<G: Playable, S: Scenario>() -> Self {
        Self {
            name: G::NAME,
            rules: G::Pack::SYSTEM,
            start: |source| {
                let game = G::new(G::Setup::default()).expect("the default is valid");
                Box::new(Session::start(game, source).expect("the default starts"))
            },
            load: |files, source| {
                let game = build::<G>(files)?;
                if let Some(solved) = build::<S>(files) {
                    let _ = solved.start(&mut Seeded::new(0), &mut drop);
                }
                let _ = (game.warnings(), game.pack().listings(Lang::En));
                match Session::start(game, source) {
                    Ok(session) => Some(Box::new(session)),
                    Err(error) => panic!("it is valid, but does not start: {error}"),
                }
            },
            resume: |text| Ok(Box::new(Session::<G>::resume(text)?)),
            play: play::<G>,
        }
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        SYSTEMS.iter().find(|system| system.name == name)
    }

    /// The save of a default game, some way in.
    pub fn some_save(&self, dice: &mut Seeded) -> Value {
        let mut session = (self.start)(source(dice.next_word()));
        (self.play)(&mut *session, below(40, dice), dice);
        serde_json::from_str(&session.save()).expect("a save is JSON")
    }
}

fn build<G: Scenario>(files: &Files<'_>) -> Option<G> {
    let file = ScenarioFile::parse(files.scenario).ok()?;
    let setup = file.setup::<G>(&files.settings).ok()?;
    let mut pack = G::Pack::built_in().clone();
    for text in &files.packs {
        pack.extend(read_pack(text).ok()?);
    }
    let locate = |broken: game::Violations| {
        for violation in broken.iter() {
            game::locate(files.scenario, &violation.key);
        }
    };
    G::with_pack(setup, &pack).map_err(locate).ok()
}

fn play<G: Playable>(session: &mut dyn AnySession, steps: usize, dice: &mut Seeded) {
    let session: &mut dyn std::any::Any = session;
    let session: &mut Session<G> = session.downcast_mut().expect("it is of this scenario");
    for _ in 0..steps {
        if let Some(wanted) = session.wanted() {
            let face = below(wanted.sides.get() as usize, dice) + 1;
            let _ = session.give(&[face as u32]);
        } else if below(8, dice) == 0 {
            let line = improvised(session, dice).unwrap_or_default();
            session.send(&Message::typed(&line).by(Seat::GameMaster));
        } else if let (Some(state), Status::Turn(turn)) = (session.state(), session.status()) {
            let seat = [turn, turn, turn, Seat::GameMaster][below(4, dice)];
            let choices = session.game().choices(state, seat, Lang::En);
            if let Some(choice) = pick(&choices, dice) {
                let _ = session.act(seat, choice.action.clone());
            }
        }
    }
}

/// A command with which the game master might change this game.
pub fn improvised(session: &dyn AnySession, dice: &mut Seeded) -> Option<String> {
    let cast = session.cast(Seat::GameMaster, Lang::En);
    let verbs = [
        "add", "add", "set", "set", "set", "harm", "heal", "remove", "hide", "reveal", "roll",
    ];
    let verb = *pick(&verbs, dice)?;
    if verb == "roll" {
        return pick(&["roll 2d6!", "roll aloud d20", "note rain"], dice).map(|&it| it.into());
    }
    let things = if verb == "add" {
        &cast.kinds
    } else {
        &cast.things
    };
    let (thing, number) = (pick(things, dice)?, below(12, dice));
    let key = pick(&thing.keys, dice)?;
    let value = match (pick(&key.options, dice), &key.value) {
        (Some(option), _) => option.clone(),
        (_, Value::Bool(flag)) => (!flag).to_string(),
        _ => number.to_string(),
    };
    let (kind, name, key) = (&thing.kind, &thing.name, &key.key);
    let sign = pick(&["=", "=", "=", "+=", "-="], dice)?;
    Some(match verb {
        "add" => format!("add {kind} new{number} {key}={value}"),
        "set" => format!("set {name} {key}{sign}{value}"),
        "harm" | "heal" => format!("{verb} {name} {number}"),
        _ => format!("{verb} {name}"),
    })
}

/// Views and draws the game for both sides, with hints and the whole log in words.
pub fn look(session: &mut dyn AnySession) {
    let mut message = Message::default();
    message.ask = Some(Ask::Hint);
    let reply = session.send(&message);
    if let Standing::Turn(seat) = reply.status {
        let _ = (
            session.prompt(seat, Lang::En),
            session.completions(seat, Lang::Ru),
        );
    }
    (message.seat, message.lang) = (Some(Seat::GameMaster), Some(Lang::Ru));
    message.ask = Some(Ask::Log);
    session.send(&message);
}

/// Checks that a game which was played by the rules can be put away and taken up again.
pub fn assert_keeps(system: &System, session: &dyn AnySession) {
    assert_eq!(session.replay(), Ok(()));
    let save = session.save();
    match (system.resume)(&save) {
        Ok(resumed) => assert!(resumed.save() == save, "the save changes when it is opened"),
        Err(error) => panic!("its own save does not open: {error}"),
    }
}

/// Real dice for one number in four.
pub fn source(number: u64) -> Source {
    match number % 4 {
        0 => Source::RealDice,
        _ => Source::Seed(number),
    }
}

/// A number below `end`, or else 0.
pub fn below(end: usize, dice: &mut Seeded) -> usize {
    (dice.next_word() % end.max(1) as u64) as usize
}

pub fn pick<'a, T>(items: &'a [T], dice: &mut Seeded) -> Option<&'a T> {
    items.get(below(items.len(), dice))
}
