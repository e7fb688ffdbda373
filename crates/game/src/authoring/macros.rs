//! Tables that every rules crate writes: its refusals, its cards and its pack.

/// Declares a game's [`Illegal`](crate::Game::Illegal): each refusal with its rule.
///
/// Its message is in the crate's [`catalogue!`](crate::catalogue), as `refusal-too-deep` for
/// `TooDeep`, and may name its fields and any constants that are listed after the rule. A crate's
/// other such enums give a prefix of their own: `pub enum Illegal as "run-refusal"`.
///
/// ```text
/// refusals! {
///     /// Why a dive is refused.
///     pub enum Illegal {
///         NoAir = "DV-01",
///         TooDeep { depth: u32 } = "DV-02" [DEEPEST],
///     }
/// }
/// ```
#[macro_export]
#[allow(clippy::crate_in_macro_def)]
macro_rules! refusals {
    ($(#[$meta:meta])* pub enum $illegal:ident { $($rows:tt)* }) => {
        $crate::refusals! { $(#[$meta])* pub enum $illegal as "refusal" { $($rows)* } }
    };
    ($(#[$meta:meta])* pub enum $illegal:ident as $prefix:literal { $(
        $name:ident $({ $($field:ident: $type:ty),* })? $(($value:ident: $value_type:ty))?
            = $rule:literal $([$($constant:ident),*])?,
    )* }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum $illegal { $(
            #[doc = concat!("Refused by ", $rule, ".")]
            $(#[non_exhaustive] #[doc = concat!("It has", $(" `", stringify!($field), "`"),*, ".")])?
            #[allow(missing_docs)]
            $name $({ $($field: $type),* })? $(($value_type))?,
        )* }

        impl $illegal {
            /// The id of the rule that refused.
            pub fn rule(&self) -> &'static str {
                match self { $(Self::$name { .. } => $rule,)* }
            }

            /// Its message in this language. `name` translates the names and ids that it holds.
            pub(crate) fn explain(&self, lang: $crate::Lang, name: &dyn Fn(&str) -> String) -> String {
                let fields: &[(&str, &dyn $crate::authoring::Field)] = match self { $(
                    Self::$name $({ $($field),* })? $(($value))? => &[
                        $($((stringify!($field), $field),)*)?
                        $((stringify!($value), $value),)?
                        $($((stringify!($constant), &$constant),)*)?
                    ],
                )* };
                let key = $crate::authoring::key_of($prefix, self);
                let message = $crate::authoring::explain(&crate::CATALOGUE, lang, &key, fields, name);
                format!("{message} ({})", self.rule())
            }
        }

        impl ::std::fmt::Display for $illegal {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                f.write_str(&self.explain($crate::Lang::En, &str::to_owned))
            }
        }

        impl ::std::error::Error for $illegal {}
    };
}

/// Implements [`Card`](crate::Card) for a struct with an `id` and a `name`, given what errors call
/// it, and its field of aliases if it has one: `impl_card!(App, "App", aliases)`.
#[macro_export]
macro_rules! impl_card {
    ($card:ty, $noun:literal $(, $aliases:ident)?) => {
        impl $crate::Card for $card {
            fn noun() -> &'static str { $noun }
            fn id(&self) -> &str { self.id.as_str() }
            fn name(&self) -> &$crate::Text { &self.name }
            $(fn aliases(&self) -> &[$crate::Text] { &self.$aliases })?
        }
    };
}

/// Implements [`Content`](crate::Content) for a pack whose fields are lists of cards, and gives it
/// a method that finds a card in each. A later pack replaces any `tables` whole.
///
/// The crate has a [`catalogue!`](crate::catalogue), `data/pack.toml`, `data/rules.toml` and `data/code.toml`: see
/// [`Rule::read_with_code`](crate::Rule::read_with_code). Each card is a [`Card`](crate::Card), is
/// [`Validate`](crate::Validate), and has `fn listing(&self, &Pack, Lang) -> Listing`. The pack has
/// `fn validate_references(&self, &mut Violations)`, for cards that name others.
#[macro_export]
#[allow(clippy::crate_in_macro_def)]
macro_rules! impl_content {
    ($pack:ty, $system:literal, {
        $($list:ident: fn $find:ident -> $card:ty,)*
    } $(, tables: $($table:ident),*)?) => {
        impl $pack { $(
            #[doc = concat!("The one of `", stringify!($list), "` with this id, or this name in any language.")]
            pub fn $find(&self, name: &str) -> Result<&$card, $crate::UnknownName> {
                $crate::Cards::named(&self.$list[..], name)
            }
        )* }

        impl $crate::Content for $pack {
            const SYSTEM: &'static str = $system;

            fn built_in() -> &'static Self {
                static PACK: ::std::sync::OnceLock<$pack> = ::std::sync::OnceLock::new();
                let text = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/data/pack.toml"));
                PACK.get_or_init(|| $crate::read_pack(text).expect("the built-in pack is valid"))
            }

            fn extend(&mut self, later: Self) {
                $($crate::merge_cards(&mut self.$list, later.$list);)*
                $($(self.$table = later.$table.or(self.$table.take());)*)?
            }

            fn validate(&self) -> Result<(), $crate::Violations> {
                $crate::Violations::gather(|broken| {
                    $(broken.cards(stringify!($list), &self.$list);)*
                    self.validate_references(broken);
                })
            }

            fn listings(&self, lang: $crate::Lang) -> Vec<$crate::Listing> {
                let mut all = Vec::new();
                $(all.extend(self.$list.iter().map(|card| card.listing(self, lang)));)*
                all
            }

            fn catalogue() -> &'static $crate::Catalogue {
                &crate::CATALOGUE
            }

            fn rules() -> &'static [$crate::Rule] {
                static RULES: ::std::sync::OnceLock<Vec<$crate::Rule>> = ::std::sync::OnceLock::new();
                let text = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/data/rules.toml"));
                let code = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/data/code.toml"));
                let read = || $crate::Rule::read_with_code(text, code);
                RULES.get_or_init(|| read().expect("the rulebook is valid"))
            }
        }
    };
}
