//! Numbers and users' text, as a person is shown them.

use serde_json::Value;

/// Whether a character could move a cursor, start an escape sequence or reorder a line.
pub fn is_hazard(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Text with its line breaks kept and every other control character made harmless.
pub fn clean(text: &str) -> String {
    let harmless = |c| match c {
        '\n' => '\n',
        '\t' => ' ',
        c if is_hazard(c) => char::REPLACEMENT_CHARACTER,
        c => c,
    };
    text.replace("\r\n", "\n").chars().map(harmless).collect()
}

/// [`clean`] text, on one line.
pub fn clean_line(text: &str) -> String {
    clean(text).replace('\n', " ")
}

/// Text on one line, in which Markdown finds no markup and no HTML.
pub(crate) fn markdown(text: &str) -> String {
    let text = clean_line(text);
    let mut escaped = String::new();
    let mut last = ' ';
    let mut chars = text.trim().chars().peekable();
    while let Some(c) = chars.next() {
        let next = chars.peek().copied().unwrap_or(' ');
        let is_markup = match c {
            '\\' | '`' | '*' | '[' | ']' | '<' | '|' | '&' | '~' | '$' => true,
            '_' => !(last.is_alphanumeric() && next.is_alphanumeric()),
            '#' | '>' => escaped.is_empty(),
            '-' | '+' => escaped.is_empty() && (next == ' ' || next == c),
            _ => false,
        };
        escaped.extend(is_markup.then_some('\\'));
        escaped.push(c);
        last = c;
    }
    escaped
}

/// Text that a spreadsheet will not run as a formula.
pub(crate) fn inert(text: &str) -> String {
    let text = clean(text);
    let is_formula =
        text.trim_start().starts_with(['=', '+', '-', '@']) && text.parse::<f64>().is_err();
    if is_formula { format!("'{text}") } else { text }
}

/// A probability as a percentage, which is 0% or 100% only if it really is.
pub(crate) fn percent(chance: f64) -> String {
    // A float's last digits are noise, which must not settle a tie such as 18.1375% either way.
    let settled = (chance * 1e13).round() / 1e11;
    match format!("{settled:.3}").as_str() {
        _ if chance == 0.0 => "0%".into(),
        // Sums of floats that should be 1 miss it by a few ulps.
        _ if (chance - 1.0).abs() < 1e-14 => "100%".into(),
        "0.000" | "-0.000" => "<0.001%".into(),
        "100.000" => ">99.999%".into(),
        digits => format!("{digits}%"),
    }
}

/// A number to four decimal places, without the zeros at its end.
pub(crate) fn number(value: f64) -> String {
    if value != 0.0 && value.abs() < 0.001 {
        return format!("{value:.2e}");
    }
    let digits = format!("{:.4}", value + 0.0);
    digits.trim_end_matches('0').trim_end_matches('.').into()
}

/// A count with its thousands marked: 1,000,000.
pub(crate) fn thousands(count: u64) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", thousands(count / 1000), count % 1000),
    }
}

/// A count and its noun: `1 rule`, `2 rules`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    match count {
        0 => format!("no {noun}s"),
        1 => format!("1 {noun}"),
        _ => format!("{count} {noun}s"),
    }
}

/// 1, 2, 5, 10, 20, 50 and so on, past the largest `i64`.
pub(crate) fn round_widths() -> impl Iterator<Item = i128> {
    (0..20).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i128.pow(power)))
}

/// Each item once, in the order in which they first come.
pub(crate) fn distinct<T: Clone + Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = std::collections::BTreeSet::new();
    let is_new = |item: &T| seen.insert(item.clone());
    items.into_iter().filter(is_new).collect()
}

/// A setting's value or an outcome as a person reads it: a word needs no quotes.
pub(crate) fn words_of(value: &Value) -> String {
    match value {
        Value::String(word) => word.clone(),
        Value::Array(items) => {
            let items: Vec<String> = items.iter().map(words_of).collect();
            format!("[{}]", items.join(", "))
        }
        other => other.to_string(),
    }
}
