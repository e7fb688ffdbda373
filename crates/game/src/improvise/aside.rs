//! What any seat may do that leaves the game as it is: roll, show a card, or make a note.

use std::fmt::Debug;

use dice::{Expr, Label, Roll, Roller, ScriptError};

use super::{Improvisation, Remark};
use crate::{
    Catalogue, Lang, Listing, NotUnderstood, Rule, StepError, authoring::Parsed, find_card,
    not_understood, say,
};

/// The most characters in a note.
const LONGEST_NOTE: usize = 2000;

/// The random tables that a host offers to a [session](crate::Session::set_tables).
pub trait Tables: Debug + Send + Sync {
    /// The names that it knows of now, for a prompt to complete.
    fn names(&self) -> Vec<String>;

    /// Rolls on a table, and gives the result as text. With real dice it is called again for each
    /// face.
    ///
    /// # Errors
    ///
    /// [`Illegal`](StepError::Illegal) if there is no such table, and any error of the dice.
    fn roll(
        &self,
        name: &str,
        dice: &mut dyn Roller<Error = ScriptError>,
    ) -> Result<String, StepError<NotUnderstood, ScriptError>>;
}

/// Carries out an improvisation that leaves the game as it is, for the player with this name.
pub(crate) fn make_aside(
    improvisation: &Improvisation,
    by: Option<String>,
    tables: Option<&dyn Tables>,
    roller: &mut dyn Roller<Error = ScriptError>,
) -> Result<Remark, StepError<NotUnderstood, ScriptError>> {
    let refuse = StepError::Illegal;
    match improvisation.clone() {
        Improvisation::Roll { dice, .. } => {
            let roll: Expr = dice.parse().map_err(|error| {
                refuse(NotUnderstood::in_each_language(&|lang| match lang {
                    Lang::En => format!("{error}"),
                    _ => say!(lang, "not-dice", dice),
                }))
            })?;
            let total = roll.roll_for(
                Label::default().by(by.as_deref().unwrap_or_default()),
                roller,
            )?;
            Ok(Remark::Rolled { by, dice, total })
        }
        Improvisation::Table { table, .. } => {
            let text = tables
                .ok_or_else(|| refuse(not_understood!("no-tables")))?
                .roll(&table, roller)?;
            Ok(Remark::Drawn { by, table, text })
        }
        Improvisation::Show { name, .. } => Ok(Remark::Shown { name }),
        Improvisation::Note { text, .. } if (1..=LONGEST_NOTE).contains(&text.chars().count()) => {
            Ok(Remark::Noted { by, text })
        }
        _ => Err(refuse(not_understood!("note-length", most = LONGEST_NOTE))),
    }
}

/// The text of the card or the rule with this id or name, or else of those that have it as a topic.
pub(crate) fn look_up(
    name: &str,
    rules: &[Rule],
    cards: &[Listing],
    catalogue: &Catalogue,
    lang: Lang,
) -> Parsed<String> {
    let mut lines = Vec::new();
    match find_card(cards, "card or rule", name) {
        Ok(index) => {
            let (card, term) = (&cards[index], |english| catalogue.term(english, lang));
            lines.push(format!(
                "{} ({} {})",
                card.name.get(lang),
                term(&card.kind),
                card.id
            ));
            lines.push(card.description.clone());
            let details = card.details.iter();
            lines.extend(details.map(|(heading, value)| format!("{}: {value}", term(heading))));
        }
        Err(unknown) => {
            for rule in rules.iter().filter(|rule| rule.is_about(name, catalogue)) {
                let rule = rule.translated(catalogue, lang);
                lines.push(format!("{} {}", rule.id, rule.title));
                let parts = [rule.source, rule.host, rule.ours].into_iter().flatten();
                lines.extend(parts.map(|part| part.trim().to_owned()));
            }
            if lines.is_empty() {
                return Err(unknown.into());
            }
        }
    }
    lines.retain(|line| !line.is_empty());
    Ok(lines.join("\n"))
}
