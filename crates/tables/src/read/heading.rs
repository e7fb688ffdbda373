//! What the words of a header say about its column.

use super::die::in_header;
use crate::book::loose;

/// What a header may say in brackets after its dice, for what the table's rows cannot show.
pub const OVERLAPS: &str = "overlaps";
pub const NO_REPEATS: &str = "no repeats";
pub const REROLL_ENDS: &str = "reroll past the ends";

const ROLL_WORDS: &str = "roll rolls rolled die dice dieroll diceroll rollresult dieresult diceresult range \
    rollrange total key percentile бросок кубик кость кости wurf würfel jet dé dés dado dados tirada tiro \
    rolagem rzut heitto noppa slag";
const COUNT_WORDS: &str = "n no nr num number id index result номер";
const WEIGHT_WORDS: &str = "weight weights weighting wt chance probability prob odds frequency freq percent \
    percentage likelihood cumulative cumulativechance cumulativepercent cumulativeprobability вес шанс вероятность gewichtung wahrscheinlichkeit probabilité probabilidad";
const RESULT_WORDS: &str = "name names result results item items entry entries text description value \
    title option options outcome outcomes имя название результат ergebnis nom résultat nombre resultado";
const SUM_WORDS: &str = "total totals subtotal grandtotal sum итого всего сумма summe gesamt somme \
    suma totale";
const MEASURE_WORDS: &str = "level lvl lv score rank tier cr hd xp dc age year day month week hour round \
    turn step stage phase page chapter session size points cost price strength str dex con int wis cha \
    modifier mod bonus hp ac count quantity qty version уровень степень значение stufe niveau nivel taso";

fn is_one_of(words: &str, header: &str) -> bool {
    let header = loose(header.split('(').next().unwrap_or(header));
    words.split_whitespace().any(|word| word == header)
}

/// Whether a header says that its column holds keys, by naming dice or a roll.
pub fn heads_rolls(header: &str) -> bool {
    header.len() < 200 && (is_one_of(ROLL_WORDS, header) || in_header(header).is_some())
}

/// Whether a header says no more than that its column numbers the rows.
pub fn heads_numbers(header: &str) -> bool {
    loose(header).is_empty() || is_one_of(COUNT_WORDS, header)
}

/// Whether a header says that its column holds weights. A unit, as in `Weight (kg)`, says not.
pub fn heads_weights(header: &str) -> bool {
    let unit = header.contains('(') && !header.contains('%') && flags(header) == [false; 3];
    header == "%" || is_one_of(WEIGHT_WORDS, header) && !unit
}

/// Whether a header of weights may as well be for how heavy things are.
pub fn heads_mass(header: &str) -> bool {
    is_one_of("weight weights wt вес", header)
}

/// Whether a header of weights says that they are chances, and not counts.
pub fn heads_chances(header: &str) -> bool {
    header.contains('%')
        || !heads_mass(header) && !is_one_of("weighting frequency freq gewichtung", header)
}

/// Whether a line is a usual heading for a column of results, rather than a result.
pub fn heads_results(line: &str) -> bool {
    is_one_of(RESULT_WORDS, line) && !line.contains('(')
}

/// Whether a cell says that its row adds up the others.
pub fn is_sum(cell: &str) -> bool {
    let words = cell.split('(').next().unwrap_or(cell).split_whitespace();
    let is_filler = |word| is_one_of("of the all grand", word) || is_one_of(WEIGHT_WORDS, word);
    let rest: Vec<&str> = words.filter(|word| !is_filler(word)).take(3).collect();
    is_one_of(SUM_WORDS, &rest.concat())
}

/// Whether a cell says that its row is the mean of the others. It may as well be a result.
pub fn is_average(cell: &str) -> bool {
    is_one_of("average среднее durchschnitt moyenne", cell)
}

/// Whether a cell says that its row sums up the others, as a total or a mean.
pub fn is_summary(cell: &str) -> bool {
    is_sum(cell) || is_average(cell)
}

/// Whether a header says that its column decides the row.
pub fn heads_keys(header: &str) -> bool {
    heads_rolls(header) || heads_weights(header)
}

/// Whether a header names something that is looked up and not rolled, such as a level.
pub fn heads_measures(header: &str) -> bool {
    header
        .split_whitespace()
        .any(|word| is_one_of(MEASURE_WORDS, word))
}

/// Which of [`OVERLAPS`], [`NO_REPEATS`] and [`REROLL_ENDS`] a header says.
pub fn flags(header: &str) -> [bool; 3] {
    let said = header.rsplit_once('(').map_or("", |(_, said)| said);
    [OVERLAPS, NO_REPEATS, REROLL_ENDS].map(|flag| said.contains(flag))
}
