//! Sentences in each language, from a crate's Fluent files.

use std::{collections::HashMap, fmt::Display, sync::OnceLock};

use fluent_bundle::{FluentArgs, FluentResource, FluentValue, concurrent::FluentBundle};
use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};
use include_dir::Dir;
use indexmap::IndexMap;

use crate::{Lang, language::LOCALES, suggest::fold};

/// The values that a sentence names. One that prints as a whole number chooses a plural form.
pub type Values<'a> = [(&'a str, &'a dyn Display)];

/// A crate's sentences, from the Fluent files in its `locales/LANG/`.
///
/// [`catalogue!`](crate::catalogue) declares one, and [`say!`](crate::say) reads it. A language is
/// parsed when it is first wanted. It includes the sentences of `coldroll-game`, and what it lacks
/// comes from English.
#[derive(Debug)]
pub struct Catalogue {
    locales: &'static Dir<'static>,
    translations: OnceLock<Vec<OnceLock<Translation>>>,
}

/// What every game shares.
pub(crate) static CATALOGUE: Catalogue = Catalogue::new(&LOCALES);

impl Catalogue {
    #[doc(hidden)]
    pub const fn new(locales: &'static Dir<'static>) -> Self {
        Self {
            locales,
            translations: OnceLock::new(),
        }
    }

    /// The sentence with this key, or else the key itself.
    pub fn say(&self, lang: Lang, key: &str, values: &Values<'_>) -> String {
        let mut translations = [lang, Lang::En]
            .into_iter()
            .filter_map(|it| self.translation(it));
        let said = translations.find_map(|translation| translation.say(key, values));
        debug_assert!(said.is_some(), "no catalogue has `{key}`");
        said.unwrap_or_else(|| key.into())
    }

    /// A message or a `message.attribute` that takes no values, if this language has it.
    pub fn text(&self, lang: Lang, key: &str) -> Option<&str> {
        self.translation(lang)?.texts.get(key).map(String::as_str)
    }

    /// The keys and texts of the messages that take no values and whose keys begin in this way, in
    /// the order of their files.
    pub fn texts(&self, lang: Lang, prefix: &str) -> Vec<(&str, &str)> {
        let texts = self.translation(lang).into_iter().flat_map(|it| &it.texts);
        texts
            .filter(|(key, _)| key.starts_with(prefix) && !key.contains('.'))
            .map(|(key, text)| (key.as_str(), text.as_str()))
            .collect()
    }

    /// Translates English that is kept as data, such as an ending or the label of a roll, by the
    /// `term-…` message that has it. Other text stays as it is.
    pub fn term<'a>(&'a self, english: &'a str, lang: Lang) -> &'a str {
        if lang == Lang::En {
            return english;
        }
        let key = self
            .translation(Lang::En)
            .and_then(|it| it.terms.get(english));
        key.and_then(|key| self.text(lang, key)).unwrap_or(english)
    }

    /// The English of a name in a sample scene, which a `term-name-…` message has translated.
    pub fn original(&self, name: &str) -> Option<&str> {
        let name = fold(name);
        let mut names = Lang::all().flat_map(|lang| self.texts(lang, "term-name-"));
        let (key, _) = names.find(|(_, known)| fold(known) == name)?;
        self.text(Lang::En, key)
    }

    /// Looks a name up as it is typed, and failing that without the ending of its case, or by its
    /// [`original`](Self::original).
    ///
    /// # Errors
    ///
    /// That of the first try, if all fail.
    pub fn find<T, E>(&self, name: &str, find: impl Fn(&str) -> Result<T, E>) -> Result<T, E> {
        find(name).or_else(|error| {
            let mut readings = self.nominatives(name).into_iter().chain([name.into()]);
            let in_english = |name: &str| find(self.original(name)?).ok();
            let found = readings.find_map(|it| find(&it).ok().or_else(|| in_english(&it)));
            found.ok_or(error)
        })
    }

    /// What a declined name may stand for, by the `ENDING:NOMINATIVE` pairs of `name-endings`.
    fn nominatives(&self, name: &str) -> Vec<String> {
        let lists = Lang::all().filter_map(|lang| self.text(lang, "name-endings"));
        let pairs = lists
            .flat_map(str::split_whitespace)
            .filter_map(|it| it.split_once(':'));
        let undeclined = |(ending, nominative): (&str, &str)| {
            let word = |word: &str| match word.strip_suffix(ending) {
                Some(stem) if stem.chars().count() > 1 => format!("{stem}{nominative}"),
                _ => word.into(),
            };
            name.split(' ').map(word).collect::<Vec<_>>().join(" ")
        };
        pairs.map(undeclined).filter(|it| it != name).collect()
    }

    /// The ids of the rules and cards whose `topic-ID` message lists this word, in any language.
    pub fn topics(&self, word: &str) -> Vec<&str> {
        let word = fold(word);
        let topics = Lang::all().flat_map(|lang| self.texts(lang, "topic-"));
        topics
            .filter(|(_, words)| words.split(',').any(|it| fold(it) == word))
            .filter_map(|(key, _)| key.strip_prefix("topic-"))
            .collect()
    }

    /// Translates a stored sentence that has parts, such as `9 is not between 1 and 6`. The first
    /// `phrase-…` message that fits takes it apart, and `name` translates what is left.
    pub fn phrase(&self, english: &str, lang: Lang, name: &dyn Fn(&str) -> String) -> String {
        self.by_parts("phrase-", english, lang, name)
    }

    /// The same for the label of a roll, such as `Agility, to dodge guard`, by `label-…` messages.
    pub fn label(&self, english: &str, lang: Lang, name: &dyn Fn(&str) -> String) -> String {
        self.by_parts("label-", english, lang, name)
    }

    fn by_parts(
        &self,
        prefix: &str,
        english: &str,
        lang: Lang,
        name: &dyn Fn(&str) -> String,
    ) -> String {
        /// Real labels are far shorter. The limit bounds the recursion on a damaged save.
        const LONGEST: usize = 400;

        let whole = name(english);
        if lang == Lang::En || whole != english || english.len() > LONGEST {
            return whole;
        }
        for (key, pieces) in self.translation(Lang::En).iter().flat_map(|it| &it.phrases) {
            if key.starts_with(prefix)
                && let Some(parts) = take_apart(english, pieces)
            {
                let translate = |&(_, part): &(&str, &str)| self.by_parts(prefix, part, lang, name);
                let translated: Vec<String> = parts.iter().map(translate).collect();
                let values = parts.iter().zip(&translated);
                let values: Vec<_> = values.map(|(it, text)| (it.0, text as _)).collect();
                return self.say(lang, key, &values);
            }
        }
        whole
    }

    fn translation(&self, lang: Lang) -> Option<&Translation> {
        let unread = || Lang::all().map(|_| OnceLock::new()).collect();
        let index = Lang::all().position(|it| it == lang)?;
        Some(
            self.translations.get_or_init(unread)[index].get_or_init(|| {
                let shared = (!std::ptr::eq(self.locales, &LOCALES)).then_some(&LOCALES);
                let folders = [shared, Some(self.locales)].map(|it| it?.get_dir(lang.code()));
                Translation::read(lang, folders)
            }),
        )
    }
}

/// One language of a catalogue.
struct Translation {
    bundle: FluentBundle<FluentResource>,
    /// The messages and attributes that take no values.
    texts: IndexMap<String, String>,
    /// The key of each term, by its text.
    terms: HashMap<String, String>,
    /// The key and the pieces of each phrase and label.
    phrases: Vec<(String, Vec<Piece>)>,
}

impl std::fmt::Debug for Translation {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Translation").finish_non_exhaustive()
    }
}

impl Translation {
    /// A message with a mistake in it is left out. The tests of the catalogues report it.
    fn read(lang: Lang, folders: [Option<&Dir<'_>>; 2]) -> Self {
        let mut translation = Self {
            bundle: FluentBundle::new_concurrent(vec![lang.code().parse().unwrap_or_default()]),
            texts: IndexMap::new(),
            terms: HashMap::new(),
            phrases: Vec::new(),
        };
        translation.bundle.set_use_isolating(false);
        let files = folders.into_iter().flatten().flat_map(Dir::files);
        for source in files.filter_map(|file| file.contents_utf8()) {
            let resource = FluentResource::try_new(source.into()).unwrap_or_else(|it| it.0);
            resource.entries().for_each(|it| translation.index(it));
            translation.bundle.add_resource_overriding(resource);
        }
        translation.add_cases();
        translation
    }

    fn index(&mut self, entry: &Entry<&str>) {
        let Entry::Message(message) = entry else {
            return;
        };
        let key = message.id.name;
        if let Some(pattern) = &message.value {
            if let Some(text) = plain(pattern) {
                if key.starts_with("term-") {
                    self.terms.insert(text.clone(), key.into());
                }
                self.texts.insert(key.into(), text);
            } else if key.starts_with("phrase-") || key.starts_with("label-") {
                let pieces = pattern.elements.iter().filter_map(Piece::of);
                self.phrases.push((key.into(), pieces.collect()));
            }
        }
        for attribute in &message.attributes {
            let key = format!("{key}.{}", attribute.id.name);
            self.texts
                .extend(plain(&attribute.value).map(|it| (key, it)));
        }
    }

    /// Adds `CASE($noun, "gen")`, which gives that attribute of the message whose text is the noun.
    /// A noun that has none, such as most names that users give, stays as it is.
    fn add_cases(&mut self) {
        let form = |(key, form): (&String, &String)| {
            let (key, case) = key.split_once('.')?;
            Some((format!("{case} {}", self.texts.get(key)?), form.clone()))
        };
        let declined = self.texts.iter().filter(|it| it.0.starts_with("term-"));
        let forms: HashMap<String, String> = declined.filter_map(form).collect();
        let added = self
            .bundle
            .add_function("CASE", move |given, _| match given {
                [FluentValue::String(noun), FluentValue::String(case)] => {
                    let form = forms.get(&format!("{case} {noun}"));
                    form.map_or_else(|| given[0].clone(), |form| form.clone().into())
                }
                _ => given.first().cloned().unwrap_or(FluentValue::Error),
            });
        debug_assert!(added.is_ok());
    }

    fn say(&self, key: &str, values: &Values<'_>) -> Option<String> {
        let pattern = self.bundle.get_message(key)?.value()?;
        let mut arguments = FluentArgs::with_capacity(values.len());
        for &(name, value) in values {
            let text = value.to_string();
            match text.parse::<i32>() {
                Ok(number) if number.to_string() == text => arguments.set(name, number),
                _ => arguments.set(name, text),
            }
        }
        let mut errors = Vec::new();
        let said = self
            .bundle
            .format_pattern(pattern, Some(&arguments), &mut errors);
        debug_assert!(errors.is_empty(), "`{key}`: {errors:?}");
        Some(said.into_owned())
    }
}

/// The text of a pattern that has nothing else.
fn plain(pattern: &Pattern<&str>) -> Option<String> {
    let text = |element: &PatternElement<&str>| match Piece::of(element)? {
        Piece::Text(text) => Some(text),
        Piece::Value(_) => None,
    };
    pattern.elements.iter().map(text).collect()
}

/// A piece of a phrase.
enum Piece {
    Text(String),
    /// The place of the value with this name.
    Value(String),
}

impl Piece {
    fn of(element: &PatternElement<&str>) -> Option<Self> {
        match element {
            PatternElement::TextElement { value } => Some(Self::Text((*value).into())),
            PatternElement::Placeable {
                expression: Expression::Inline(InlineExpression::VariableReference { id }),
            } => Some(Self::Value(id.name.into())),
            PatternElement::Placeable { .. } => None,
        }
    }
}

/// Each value's name, and the part of the text that stands in its place.
fn take_apart<'a>(mut text: &'a str, pieces: &'a [Piece]) -> Option<Vec<(&'a str, &'a str)>> {
    let mut parts = Vec::new();
    for (index, piece) in pieces.iter().enumerate() {
        match (piece, pieces.get(index + 1)) {
            (Piece::Text(expected), _) => text = text.strip_prefix(expected.as_str())?,
            (Piece::Value(name), next) => {
                let end = match next {
                    Some(Piece::Text(next)) => text.find(next.as_str())?,
                    _ => text.len(),
                };
                parts.push((name.as_str(), &text[..end]));
                text = &text[end..];
            }
        }
    }
    text.is_empty().then_some(parts)
}

/// Declares the crate's `CATALOGUE`, from its `locales/` folder. It belongs in `lib.rs`.
#[macro_export]
macro_rules! catalogue {
    () => {
        $crate::catalogue!("$CARGO_MANIFEST_DIR/locales");
    };
    ($folder:tt) => {
        static CATALOGUE: $crate::Catalogue = {
            use $crate::authoring::include_dir;
            static LOCALES: include_dir::Dir<'static> = include_dir::include_dir!($folder);
            $crate::Catalogue::new(&LOCALES)
        };
    };
}

/// A sentence of the calling crate's [`catalogue!`], with the values that it names:
/// `say!(lang, "takes-damage", who = name, damage)`.
#[macro_export]
#[allow(clippy::crate_in_macro_def)]
macro_rules! say {
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
    ($lang:expr, $key:expr $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        crate::CATALOGUE.say($lang, $key, &[$((stringify!($name), &$crate::say!(@value $name $($value)?))),*])
    };
}

/// A [`NotUnderstood`](crate::NotUnderstood) that is a sentence of the calling crate's
/// [`catalogue!`], with values as for [`say!`].
#[macro_export]
macro_rules! not_understood {
    ($($sentence:tt)*) => {
        $crate::NotUnderstood::in_each_language(&|lang| $crate::say!(lang, $($sentence)*))
    };
}
