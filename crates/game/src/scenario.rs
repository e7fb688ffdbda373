use std::borrow::Cow;

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{Content, Game, ReadError, ScenarioFile, Violations, read_pack};

/// A game that is built from plain data, so that an author can change it with no code.
///
/// `examples/vault.rs` implements it, and [`from_text`](Self::from_text) shows it in use.
pub trait Scenario: Game + Sized + Send + Sync + 'static {
    /// The permanent name by which files and the command line ask for it, such as `run`.
    const NAME: &'static str;

    /// What it is, in a line.
    const ABOUT: &'static str;

    /// The keys of a scenario file that gives the default setup, in TOML with comments.
    const TEMPLATE: &'static str;

    /// The keys of a scenario. Each has a default, and an unknown one is refused.
    type Setup: Clone + Default + Serialize + DeserializeOwned;

    /// The content that the setup names; `()` if there is none.
    type Pack: Content;

    /// Validates a setup against a pack, reporting every rule that either breaks.
    fn with_pack(setup: Self::Setup, pack: &Self::Pack) -> Result<Self, Violations>;

    /// The setup that the game was built from.
    fn setup(&self) -> &Self::Setup;

    /// The cards in use: a pack from which this setup builds this same game. A save holds it.
    fn pack(&self) -> Self::Pack;

    /// What reports call this game. One that is made at run time gives its own name.
    fn title(&self) -> &str {
        Self::NAME
    }

    /// What is allowed in the setup, but may surprise its author.
    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }

    /// Validates a setup against the built-in pack.
    fn new(setup: Self::Setup) -> Result<Self, Violations> {
        Self::with_pack(setup, Self::Pack::built_in())
    }

    /// Reads and validates a scenario in TOML or JSON, with the built-in pack.
    ///
    /// The `scenario` key may be left out.
    ///
    /// # Example: tell an author what is wrong with a scenario
    ///
    /// ```
    /// # #[path = "../examples/vault.rs"] mod vault;
    /// # use vault::Vault;
    /// use coldroll_game::{LoadError, Scenario};
    ///
    /// # fn main() {
    /// assert!(Vault::from_text("hears_on = 12").is_ok());
    /// let Err(LoadError::Read(typo)) = Vault::from_text("hear_on = 12") else { panic!() };
    /// assert!(typo.to_string().ends_with("did you mean `hears_on`?"));
    /// assert!(matches!(Vault::from_text("hears_on = 99"), Err(LoadError::Invalid(_))));
    /// # }
    /// ```
    ///
    /// # Errors
    ///
    /// [`Read`](LoadError::Read) at the first fault of syntax or shape, and
    /// [`Invalid`](LoadError::Invalid) with every rule that the setup breaks.
    fn from_text(text: &str) -> Result<Self, LoadError> {
        Self::from_text_with(text, &[])
    }

    /// The same, adding the texts of these packs to the built-in one, in order.
    ///
    /// It opens no files. If the scenario lists [`packs`](ScenarioFile::packs), pass their texts.
    ///
    /// # Errors
    ///
    /// Those of [`from_text`](Self::from_text), and [`Pack`](LoadError::Pack) if a pack cannot be
    /// read. It is `Invalid` too if the scenario lists more packs than are given.
    fn from_text_with(text: &str, packs: &[&str]) -> Result<Self, LoadError> {
        let file = ScenarioFile::parse(text)?;
        if let Some(missing) = file.packs().get(packs.len()) {
            let message = format!("read `{missing}`, and pass its text to `from_text_with`");
            return Err(Violations::one("packs", message).into());
        }
        let mut pack = Cow::Borrowed(Self::Pack::built_in());
        for (index, text) in packs.iter().enumerate() {
            let later = read_pack(text).map_err(|error| LoadError::Pack { index, error })?;
            pack.to_mut().extend(later);
        }
        Ok(Self::with_pack(file.setup::<Self>(&[])?, &pack)?)
    }
}

/// Why a scenario or a save did not open.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// Its syntax or shape is wrong.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// The syntax or shape of one of its packs is wrong.
    #[error("pack {}: {error}", index + 1)]
    #[non_exhaustive]
    Pack {
        /// Which of the packs, from 0.
        index: usize,
        /// What is wrong with it.
        error: ReadError,
    },
    /// It breaks the rules.
    #[error(transparent)]
    Invalid(#[from] Violations),
}

/// A set of readings, for the points on which tables differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Preset {
    /// Follows the system's source, and adds only what is needed to play.
    #[default]
    AsWritten,
    /// Follows the game that the source belongs to.
    CoreBook,
}
