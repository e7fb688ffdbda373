//! `architecture`, `check`, `sheet` and `show`.

use std::path::PathBuf;

use coldroll_workbench::{self as workbench, Notation, Request, dice::Seed};

use super::numbers;
use crate::{
    failure::Outcome,
    files::EncodingArg,
    output::Format,
    subjects::{self, Changes, Content},
};

#[derive(Debug, clap::Args)]
pub struct Architecture {
    /// Generate from this seed, for the same architecture every time
    #[arg(long)]
    seed: Option<Seed>,
    /// basic, standard, uncommon or advanced, or a difficulty of your own pack [default: standard]
    #[arg(long)]
    difficulty: Option<String>,
    /// Add the cards and tables of a pack file
    #[arg(long = "pack", value_name = "FILE")]
    packs: Vec<PathBuf>,
    #[command(flatten)]
    encoding: EncodingArg,
}

impl Architecture {
    pub fn request(self) -> Outcome<Request> {
        let mut wanted = workbench::Architecture::default();
        wanted.seed = Some(numbers::seed(self.seed)?);
        wanted.difficulty = self.difficulty;
        for path in self.packs {
            // A scenario finds its packs from its own folder, and this one may be saved anywhere.
            let pack = subjects::read(&std::path::absolute(path)?, self.encoding)?;
            wanted.packs.push(pack);
        }
        Ok(Request::Architecture(wanted))
    }
}

#[derive(Debug, clap::Args)]
pub struct Check {
    /// A rules file, a scenario, a pack or a saved game
    file: PathBuf,
    #[command(flatten)]
    changes: Changes,
}

impl Check {
    pub fn request(self) -> Outcome<Request> {
        let mut check = workbench::Check::default();
        check.subject = self.changes.content.file(&self.file)?;
        check.set = self.changes.set;
        Ok(Request::Check(check))
    }
}

#[derive(Debug, clap::Args)]
pub struct Sheet {
    /// A `heat` scenario in TOML or JSON, or `heat` for the default loadout
    file: String,
    #[command(flatten)]
    changes: Changes,
}

impl Sheet {
    pub fn request(self) -> Outcome<Request> {
        let mut loadout = workbench::Loadout::default();
        loadout.subject = self
            .changes
            .content
            .subject(&self.file, &Notation::default())?;
        loadout.lang = self.changes.content.language.lang.unwrap_or_default();
        loadout.set = self.changes.set;
        Ok(Request::Sheet(loadout))
    }
}

#[derive(Debug, clap::Args)]
pub struct Show {
    /// A rule's id, a card's id or name, a scenario or a rules system; with none, they are listed
    #[arg(value_name = "ID|NAME")]
    words: Vec<String>,
    #[command(flatten)]
    content: Content,
}

impl Show {
    pub fn request(self, format: Format) -> Outcome<Request> {
        let mut show = workbench::Show::default();
        show.name = self.words.join(" ");
        show.packs = self.content.packs()?;
        show.lang = self.content.language.settle(format);
        Ok(Request::Show(show))
    }
}
