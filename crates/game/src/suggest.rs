//! Matching what people type against the names that exist.

/// A name without the differences that people do not mean: case, spacing, hyphens, ’ for ', and ё for е.
pub(crate) fn fold(name: &str) -> String {
    name.chars()
        .filter(|&c| !c.is_whitespace() && c != '-' && c != '_')
        .flat_map(char::to_lowercase)
        .map(|c| match c {
            'ё' => 'е',
            '’' => '\'',
            other => other,
        })
        .collect()
}

/// The known name that `typed` was most likely meant to be, if any is near enough.
pub fn closest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = fold(typed);
    let length = typed.chars().count();
    let allowed = length.div_ceil(3).min(4);
    let distance = |name: &str| {
        let name = fold(name);
        if length >= 3 && name != typed && name.contains(&typed) {
            Some(allowed)
        } else if name.chars().count().abs_diff(length) <= allowed {
            Some(strsim::osa_distance(&typed, &name)).filter(|&d| d <= allowed && d < length)
        } else {
            None
        }
    };
    let scored = known
        .into_iter()
        .filter_map(|name| Some((distance(name)?, name)));
    scored.min_by_key(|&(score, _)| score).map(|(_, name)| name)
}

/// The tail of a message that offers a suggestion, or nothing.
pub(crate) fn did_you_mean(suggestion: Option<&str>) -> String {
    suggestion.map_or_else(String::new, |name| format!("; did you mean `{name}`?"))
}
