//! The games that are known, and finding the one that a subject means.

use std::{ops::ControlFlow, sync::Arc};

use coldroll_game::{FileKind, closest};

use crate::{
    ceiling::Ceiling,
    games::{Builder, Library, Loaded, System},
    problem::{Advice, Failure, Outcome, Problem},
    progress::{Progress, Watcher},
    subject::Subject,
};

/// Answers [`Request`](crate::Request)s. It keeps nothing between them, and is cheap to clone.
///
/// # Example: answer a question, and read its figures
///
/// ```
/// use coldroll_workbench::{Question, Request, Workbench};
///
/// let mut question = Question::about(["1d20 + @bonus >= 15"]);
/// question.sweep.push("bonus=0..4".into());
/// let chart = Workbench::new().answer(&Request::Odds(question))?.chart.unwrap();
///
/// let last = chart.series[0].points[4];
/// assert_eq!((last.x, last.y), (4.0, 0.5));
/// # Ok::<(), coldroll_workbench::Failure>(())
/// ```
#[derive(Clone, Debug)]
pub struct Workbench {
    pub(crate) systems: Vec<System>,
    pub(crate) watcher: Watcher,
    pub(crate) ceiling: Ceiling,
}

/// Refuses what a build for dice alone leaves out. The code after a call is then dead, and is dropped.
#[inline(always)]
pub(crate) fn needs_scenarios() -> Outcome {
    if cfg!(feature = "scenarios") {
        Ok(())
    } else {
        let message = "this workbench has no games: it was built without the feature `scenarios`";
        Err(Failure::new(message))
    }
}

impl Default for Workbench {
    fn default() -> Self {
        Self::new()
    }
}

impl Workbench {
    /// A workbench with the built-in games whose features are on.
    pub fn new() -> Self {
        let systems = vec![
            #[cfg(feature = "cyborg-hack")]
            System::solvable_by(coldroll_engines::RUN).with_schemas(cyborg_hack::SCHEMAS),
            #[cfg(feature = "cyborg-hack")]
            System::played::<cyborg_hack::Hacker>(),
            #[cfg(feature = "cyborg-hack")]
            System::solvable_by(coldroll_engines::APPS),
            #[cfg(feature = "netrun-combat")]
            System::solvable_by(coldroll_engines::NETRUN).with_schemas(netrun_combat::SCHEMAS),
            #[cfg(feature = "netrun-combat")]
            System::solvable_by(coldroll_engines::DUEL),
            #[cfg(feature = "implant-heat")]
            System::played::<implant_heat::Tracker>()
                .solved_by(coldroll_engines::FIGHT)
                .with_schemas(implant_heat::SCHEMAS),
            #[cfg(feature = "stream-hack")]
            System::played::<stream_hack::Terminal>()
                .solved_by(coldroll_engines::STREAM)
                .with_schemas(stream_hack::SCHEMAS),
            #[cfg(feature = "script")]
            System::rules_files(),
        ];
        Self {
            systems,
            ..Self::empty()
        }
    }

    /// A workbench that knows no game.
    pub fn empty() -> Self {
        Self {
            systems: Vec::new(),
            watcher: Watcher::default(),
            ceiling: Ceiling::default(),
        }
    }

    /// Adds a game, in place of any that has its name.
    pub fn with(mut self, system: System) -> Self {
        self.systems.retain(|known| known.name != system.name);
        self.systems.push(system);
        self
    }

    /// Tells `watcher` of long work, many times a second and perhaps from several threads. It
    /// cancels the work by returning `ControlFlow::Break(())`.
    ///
    /// # Example: give up after a million states
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// let bench = coldroll_workbench::Workbench::new().watched(|progress| match progress.done {
    ///     ..1_000_000 => ControlFlow::Continue(()),
    ///     _ => ControlFlow::Break(()),
    /// });
    /// ```
    pub fn watched(
        mut self,
        watcher: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Self {
        self.watcher = Watcher(Arc::new(watcher));
        self
    }

    /// Sets the most that a request may ask of one limit, which is otherwise its usual value. A cap
    /// below that also holds for a request that says nothing.
    ///
    /// The names are `max_dice`, `max_nesting`, `max_work` and `max_memory` for dice; `max_depth`,
    /// `max_rolls` and `max_steps` for tables; `trials` and `threads`; and the solver's, such as
    /// `states` and `memory`. Those for dice hold for the expression of a request. A roll inside a
    /// rules file or a game keeps to the limits of that file or game.
    ///
    /// # Errors
    ///
    /// If there is no such limit.
    ///
    /// # Example: a bot that rolls at most 100 dice
    ///
    /// ```
    /// let bench = coldroll_workbench::Workbench::new().capped("max_dice", 100)?;
    /// let reply = bench.call_json(r#"{"roll": {"dice": "500d6", "notation": {"max_dice": 500}}}"#);
    /// assert!(reply.contains("`max_dice` may be at most 100 here"));
    /// # Ok::<(), coldroll_workbench::Failure>(())
    /// ```
    pub fn capped(mut self, limit: &str, most: u64) -> Result<Self, Failure> {
        self.ceiling.cap(limit, most)?;
        Ok(self)
    }

    /// Lets a request raise any limit that is not [`capped`](Self::capped), for a host whose
    /// requests are its own.
    pub fn trusting(mut self) -> Self {
        self.ceiling.is_lifted = true;
        self
    }

    /// Whether this is the name of one of its games.
    pub fn knows(&self, scenario: &str) -> bool {
        self.system(scenario).is_ok()
    }

    pub(crate) fn names(&self) -> Vec<&'static str> {
        self.systems.iter().map(|system| system.name).collect()
    }

    pub(crate) fn system(&self, name: &str) -> Result<&System, Problem> {
        let found = self
            .systems
            .iter()
            .find(|system| system.name.eq_ignore_ascii_case(name));
        found.ok_or_else(|| Problem::no_such("scenario", name, &self.names()))
    }

    /// Each rules system's content, once.
    pub(crate) fn libraries(&self) -> Vec<Library> {
        let mut libraries: Vec<Library> =
            self.systems.iter().map(|system| system.library).collect();
        libraries.retain(|library| library.name != <() as coldroll_game::Content>::SYSTEM);
        libraries.sort_by_key(|library| library.name);
        libraries.dedup_by_key(|library| library.name);
        libraries
    }

    pub(crate) fn library(&self, name: &str) -> Result<Library, Problem> {
        let libraries = self.libraries();
        let names: Vec<&str> = libraries.iter().map(|library| library.name).collect();
        let found = libraries.into_iter().find(|library| library.name == name);
        found.ok_or_else(|| Problem::no_such("rules system", name, &names))
    }

    /// Whether a subject that is not valid dice is meant as a game, perhaps mistyped.
    pub(crate) fn may_be_game(&self, Subject { text, file, .. }: &Subject) -> bool {
        let is_word = text.chars().all(|c| c.is_ascii_alphabetic());
        file.is_some() || self.knows(text) || is_word && closest(text, self.names()).is_some()
    }

    /// The game that a subject names, or that its file is for.
    pub(crate) fn load(&self, subject: &Subject) -> Outcome<(&System, Loaded)> {
        let packs = subject.packs.clone();
        let Some(file) = subject.as_file() else {
            let system = self.system(&subject.text);
            let system =
                system.map_err(|unknown| unknown.help("give a built-in scenario, or a file"))?;
            return Ok((
                system,
                Loaded {
                    packs,
                    ..Loaded::default()
                },
            ));
        };
        let (what, advice) = match file.kind()? {
            FileKind::Scenario(name) => return Ok((self.system(&name)?, Loaded { file, packs })),
            FileKind::Save(_) => ("a saved game", Advice::request("resume", "goes on with it")),
            _ => ("a pack", Advice::option("pack", "adds it to a scenario")),
        };
        let problem = Problem::new(format!("{} is {what}, not a scenario", file.name));
        Err(problem.advise(advice).into())
    }

    /// What builds a subject's game for the solver.
    pub(crate) fn builder(&self, subject: &Subject) -> Outcome<Builder> {
        let (system, loaded) = self.load(subject)?;
        let Some(builder) = &system.builder else {
            return Err(self.open_ended(system));
        };
        builder(loaded)
    }

    fn open_ended(&self, &System { name, library, .. }: &System) -> Failure {
        let mut problem = Problem::new(format!(
            "`{name}` is open-ended: with no goal and no end, it has no value to find"
        ));
        let is_sibling =
            |other: &&System| other.library.name == library.name && other.builder.is_some();
        let siblings: Vec<&str> = self
            .systems
            .iter()
            .filter(is_sibling)
            .map(|s| s.name)
            .collect();
        if !siblings.is_empty() {
            problem = problem.help(format!("ask about {}", siblings.join(" or ")));
        }
        problem
            .advise(Advice::request(format!("play {name}"), "has hints"))
            .into()
    }
}
