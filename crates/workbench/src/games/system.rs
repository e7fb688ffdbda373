//! A kind of scenario with its types erased, so that every request can take any of them.

use std::{any::Any, fmt, sync::Arc};

use coldroll_engines::{Engine, Threaded, engine};
use coldroll_game::{
    AnySession, Catalogue, Content, Example, ExampleError, Lang, Listing, LoadError, Playable,
    Rule, Scenario, Session, Setting, Source, Worked,
};
use coldroll_odds::Limits;

use super::{AnySolvable, Driven, Loaded, hint};
use crate::{
    file::{File, merge_packs},
    problem::{Failure, Outcome, Problem},
    results::Document,
};

/// A game that a [`Workbench`](crate::Workbench) knows by its name.
///
/// # Example: a workbench with only the Run
///
/// ```
/// use coldroll_workbench::{Format, Question, Request, System, Workbench};
/// use cyborg_hack::run::Run;
///
/// let bench = Workbench::empty().with(System::solvable::<Run>());
/// let response = bench.answer(&Request::Solve(Question::about(["run"])))?;
/// assert!(response.render(Format::Text)?.contains("91.639%"));
/// # Ok::<(), coldroll_workbench::Failure>(())
/// ```
#[derive(Clone)]
pub struct System {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    pub(crate) template: &'static str,
    pub(crate) schemas: &'static [&'static str],
    pub(crate) library: Library,
    pub(crate) default_setup: fn() -> Outcome<Document>,
    pub(crate) table: Option<Table>,
    pub(crate) builder: Option<Arc<MakeBuilder>>,
    /// Plays an example as a trial of the solved type.
    trial: Option<Trial>,
    /// Gives a session of the solved type its adviser.
    pub(crate) advise: Arc<Advise>,
    /// What a session's game says that it is, if that is more than `about`.
    about_session: fn(&dyn Any) -> Option<String>,
}

impl fmt::Debug for System {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("System").field(&self.name).finish()
    }
}

type MakeBuilder = dyn Fn(Loaded) -> Outcome<Builder> + Send + Sync;
type Advise = dyn Fn(&mut dyn Any, Limits) + Send + Sync;
type Trial = fn(&Example) -> Result<Worked, ExampleError>;

/// A new session, and its game's warnings.
type Started = (Box<dyn AnySession>, Vec<String>);

/// How a game is played.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Table {
    start: fn(&Loaded, &[Setting], Source) -> Outcome<Started>,
    resume: fn(&str) -> Result<Box<dyn AnySession>, LoadError>,
    example: fn(&Example, Lang) -> Result<Worked, ExampleError>,
}

/// A rules system's rules and cards.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Library {
    pub name: &'static str,
    pub rules: fn() -> &'static [Rule],
    pub catalogue: fn() -> &'static Catalogue,
    /// The built-in cards, with those of these packs.
    pub listings: fn(&[File], Lang) -> Outcome<Vec<Listing>>,
    pub built_in: fn() -> Outcome<Document>,
}

type Build = dyn Fn(&[Setting]) -> Outcome<Box<dyn AnySolvable>>;

/// Builds one scenario under any settings, with its packs read once.
pub(crate) struct Builder {
    /// The keys at the top of its setup.
    pub keys: Vec<String>,
    pub build: Box<Build>,
}

impl System {
    fn of<G: Scenario>() -> Self {
        Self {
            name: G::NAME,
            about: G::ABOUT,
            template: G::TEMPLATE,
            schemas: &[],
            library: Library {
                name: G::Pack::SYSTEM,
                rules: G::Pack::rules,
                catalogue: G::Pack::catalogue,
                listings: listings::<G::Pack>,
                built_in: built_in::<G::Pack>,
            },
            default_setup: || Document::of(&G::Setup::default()),
            table: None,
            builder: None,
            trial: None,
            advise: Arc::new(|_, _| {}),
            about_session: |_| None,
        }
    }

    /// A game that is played, solved and simulated, with the solver's hints in play.
    pub fn solvable<G: Playable + Threaded>() -> Self {
        Self::solvable_by(engine::<G>())
    }

    /// The same, on an engine that is already compiled.
    pub(crate) fn solvable_by<G: Playable + Threaded>(engine: &'static dyn Engine<G>) -> Self {
        let advise = move |session: &mut dyn Any, limits| {
            if let Some(session) = session.downcast_mut::<Session<G>>() {
                session.set_adviser(move |game, state, _, lang| {
                    hint::advise(engine, game, state, lang, limits)
                });
            }
        };
        Self {
            advise: Arc::new(advise),
            ..Self::played::<G>().solved_by(engine)
        }
    }

    /// A game that is only played.
    pub fn played<G: Playable>() -> Self {
        let table = Table {
            start: |loaded, settings, source| begin(loaded.game::<G>(settings)?, source),
            resume: |text| Ok(Box::new(Session::<G>::resume(text)?)),
            example: Example::play::<G>,
        };
        Self {
            table: Some(table),
            ..Self::of::<G>()
        }
    }

    /// A game that is only solved and simulated.
    pub fn solved<G: Threaded>() -> Self {
        Self::of::<G>().solved_as::<G>()
    }

    /// Answers questions of odds with this type, which reads the same scenario files.
    pub fn solved_as<G: Threaded>(self) -> Self {
        self.solved_by(engine::<G>())
    }

    /// The same, on an engine that is already compiled.
    pub(crate) fn solved_by<G: Threaded>(self, engine: &'static dyn Engine<G>) -> Self {
        let builder = move |loaded: Loaded| {
            let pack: G::Pack = merge_packs(&loaded.packs)?;
            let Document(setup) = Document::of(&loaded.setup::<G>(&[])?)?;
            let build: Box<Build> = Box::new(move |settings| {
                let game = loaded.game_with::<G>(&pack, settings)?;
                Ok(Box::new(Driven { game, engine }))
            });
            let keys = setup.into_keys().collect();
            Ok(Builder { keys, build })
        };
        Self {
            builder: Some(Arc::new(builder)),
            trial: Some(Example::trial::<G>),
            ..self
        }
    }

    /// Every rules file.
    #[cfg(feature = "script")]
    pub fn rules_files() -> Self {
        use coldroll_script::RulesFile;

        use crate::rules::{Rules, compile};

        let mut system =
            Self::solvable_by(coldroll_engines::RULES).with_schemas(coldroll_script::SCHEMAS);
        system.table = system.table.map(|table| Table {
            start: |loaded, settings, source| begin(compile(loaded, settings)?, source),
            ..table
        });
        system.builder = Some(Arc::new(|loaded| {
            // A file that compiles only under other settings is given every key.
            let file = compile(&loaded, &[]).ok();
            let settings = file.iter().flat_map(RulesFile::settings);
            let keys = settings.map(|setting| setting.name.clone()).collect();
            let build: Box<Build> =
                Box::new(move |settings| Ok(Box::new(Rules::new(compile(&loaded, settings)?))));
            Ok(Builder { keys, build })
        }));
        system.about_session = |session| {
            let file = session.downcast_ref::<Session<RulesFile>>()?.game();
            Some(file.about()).filter(|about| !about.is_empty())
        };
        system
    }

    /// Serves these JSON Schemas, each by its `title`.
    pub fn with_schemas(self, schemas: &'static [&'static str]) -> Self {
        Self { schemas, ..self }
    }

    pub(crate) fn describe(&self, session: &dyn AnySession) -> String {
        (self.about_session)(session).unwrap_or_else(|| self.about.into())
    }

    /// Plays a rule's example, unless it needs a part of the game that this system lacks.
    pub(crate) fn work(&self, example: &Example, lang: Lang) -> Outcome<Option<Worked>> {
        let worked = if example.solved {
            self.trial.map(|trial| trial(example))
        } else {
            self.table.map(|table| (table.example)(example, lang))
        };
        worked.transpose().map_err(Failure::new)
    }

    fn table(&self) -> Outcome<Table> {
        let refusal = || {
            Failure::new(format!(
                "`{}` is solved and simulated, not played",
                self.name
            ))
        };
        self.table.ok_or_else(refusal)
    }

    pub(crate) fn start(
        &self,
        loaded: &Loaded,
        set: &[Setting],
        source: Source,
    ) -> Outcome<Started> {
        (self.table()?.start)(loaded, set, source)
    }

    pub(crate) fn resume(&self, save: &File) -> Outcome<Box<dyn AnySession>> {
        let session = (self.table()?.resume)(&save.text);
        session.map_err(|error| save.failure(&error))
    }
}

fn begin<G: Playable>(game: G, source: Source) -> Outcome<Started> {
    let warnings = game.warnings();
    let session = Session::start(game, source).map_err(Problem::of_fault)?;
    Ok((Box::new(session), warnings))
}

fn listings<P: Content>(packs: &[File], lang: Lang) -> Outcome<Vec<Listing>> {
    Ok(merge_packs::<P>(packs)?.listings(lang))
}

fn built_in<P: Content>() -> Outcome<Document> {
    Document::of(P::built_in())
}
