use super::{Document, ReadError, Setting};
use crate::Scenario;

/// A scenario file: `scenario = "NAME"`, perhaps `version` and `packs`, and the keys of the setup.
#[derive(Clone, Debug)]
pub struct ScenarioFile {
    packs: Vec<String>,
    document: Document,
}

impl ScenarioFile {
    /// Reads the header of a TOML or JSON text. An empty text is any scenario's default.
    ///
    /// # Errors
    ///
    /// If it is not TOML or JSON, is of a later version, or its `packs` is not a list of names.
    pub fn parse(text: &str) -> Result<Self, ReadError> {
        let mut document = Document::parse(text)?;
        document.take_version()?;
        let packs = document.take("packs")?.unwrap_or_default();
        Ok(Self { packs, document })
    }

    /// The pack files that it asks for, relative to itself. The caller opens them.
    pub fn packs(&self) -> &[String] {
        &self.packs
    }

    /// Reads the setup, and then makes these settings.
    ///
    /// # Errors
    ///
    /// If the file is for another scenario, or if it or a setting has an unknown key or a value of
    /// the wrong type.
    pub fn setup<G: Scenario>(&self, settings: &[Setting]) -> Result<G::Setup, ReadError> {
        let mut document = self.document.clone();
        document.take_name("scenario", G::NAME)?;
        let setup = document.read()?;
        if settings.is_empty() {
            return Ok(setup);
        }
        Setting::apply_all(settings, &setup)
    }
}
