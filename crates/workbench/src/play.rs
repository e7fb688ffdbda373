//! Starting and resuming games.

use std::collections::BTreeMap;

use coldroll_game::{AnySession, Ask, FileKind, Message, Source};
use coldroll_odds::Limits;
use dice::Seed;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    bench::Workbench,
    file::File,
    games::System,
    problem::{Advice, Failure, Outcome, Problem},
    response::Response,
    results::Output,
    subject::{Subject, read_settings},
};

/// Some steps of a game, for a host that keeps only the save between requests.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Play {
    /// A scenario to start, or a saved game to go on with.
    pub subject: Subject,
    /// Changes to a new game's scenario, each as `KEY=VALUE`.
    pub set: Vec<String>,
    /// The seed of a new game's dice. With none, it asks for real dice.
    pub seed: Option<Seed>,
    /// What to send it, each a `session-message`. With none, the reply is the whole log.
    pub messages: Vec<Value>,
    /// Files of random tables, for `roll on TABLE`.
    #[cfg(feature = "tables")]
    pub tables: Vec<crate::TableFile>,
}

/// A session that has just been started or resumed.
#[derive(Debug)]
#[non_exhaustive]
pub struct Opened {
    /// The session, with the solver's hints if its game has them.
    pub session: Box<dyn AnySession>,
    /// What the game is, in a line.
    pub about: String,
    /// What may surprise its players.
    pub warnings: Vec<Problem>,
}

impl Workbench {
    /// Starts a game, with these settings, each written `KEY=VALUE`.
    ///
    /// # Errors
    ///
    /// If the scenario is unknown, cannot be read, or breaks its rules.
    pub fn start(
        &self,
        subject: &Subject,
        set: &[String],
        source: Source,
    ) -> Result<Opened, Failure> {
        let (system, loaded) = self.load(subject)?;
        let (session, warnings) = system.start(&loaded, &read_settings(set)?, source)?;
        let warnings = warnings.iter().map(Problem::new).collect();
        self.opened(system, session, warnings)
    }

    /// Opens a saved game, and warns if its log no longer fits the rules.
    ///
    /// # Errors
    ///
    /// If the file is not a save, is for an unknown game, or is damaged.
    pub fn resume(&self, save: &File) -> Result<Opened, Failure> {
        let FileKind::Save(scenario) = save.kind()? else {
            let mut advice = Advice::request("play SCENARIO", "starts one");
            advice.option = Some("save FILE".into());
            let problem = Problem::new(format!("{} is not a saved game", save.name));
            return Err(problem.advise(advice).into());
        };
        let system = self.system(&scenario)?;
        let session = system.resume(save)?;
        let help = "play goes on from the saved state, but undo may not reach back past that step";
        let divergence = session.replay().err();
        let warnings = Vec::from_iter(divergence.map(|at| Problem::new(at).help(help)));
        self.opened(system, session, warnings)
    }

    fn opened(
        &self,
        system: &System,
        mut session: Box<dyn AnySession>,
        warnings: Vec<Problem>,
    ) -> Outcome<Opened> {
        let limits = self.ceiling.solver(Limits::default(), &BTreeMap::new())?;
        (system.advise)(&mut *session, limits);
        Ok(Opened {
            about: system.describe(&*session),
            session,
            warnings,
        })
    }
}

pub(crate) fn play(bench: &Workbench, request: &Play) -> Outcome<Response> {
    let is_save = |file: &File| matches!(file.kind(), Ok(FileKind::Save(_)));
    let source = request
        .seed
        .map_or(Source::RealDice, |seed| Source::Seed(seed.0));
    let Opened {
        mut session,
        warnings,
        ..
    } = match request.subject.as_file().filter(is_save) {
        Some(_) if request.seed.is_some() || !request.set.is_empty() => {
            return Err(Failure::new("a saved game keeps its own settings and dice"));
        }
        Some(save) => bench.resume(&save)?,
        None => bench.start(&request.subject, &request.set, source)?,
    };
    #[cfg(feature = "tables")]
    if !request.tables.is_empty() {
        let mut tables = crate::TableRequest::new(request.tables.clone(), crate::TableAction::List);
        tables.fit(&bench.ceiling)?;
        session.set_tables(std::sync::Arc::new(tables));
    }
    let mut replies = Vec::new();
    for message in &request.messages {
        bench
            .watcher
            .ask("messages", replies.len(), Some(request.messages.len()))?;
        replies.push(match session.read(&message.to_string()) {
            Ok(message) => Box::new(session.send(&message)),
            Err(refusal) => refusal,
        });
    }
    if replies.is_empty() {
        replies.push(Box::new(session.send(&Message::ask(Ask::Log))));
    }
    Ok(Response {
        results: replies.into_iter().map(Output::Reply).collect(),
        file: Some(session.save()),
        warnings,
        ..Response::default()
    })
}
