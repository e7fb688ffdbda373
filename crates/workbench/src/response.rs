//! An answer, made once and given in any format.

use serde::{Deserialize, Serialize};

use crate::{
    chart::Chart,
    page::{self, Block, Cell, Grid, Ink},
    problem::{Advice, Failure, Outcome, Problem},
    results::Output,
};

/// The answer to a request. One that is read back from JSON renders in every format but CSV.
#[derive(Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Response {
    /// The results, for a program.
    pub results: Vec<Output>,
    /// The results, for a person.
    pub page: Vec<Block>,
    /// A picture of them.
    pub chart: Option<Chart>,
    /// The text of a file that was made or changed: a scenario, a table, a save or a set of draws.
    pub file: Option<String>,
    /// What may surprise the reader.
    pub warnings: Vec<Problem>,
    /// The checks that were asked for and do not hold.
    pub unmet: Vec<Problem>,
    #[serde(skip, default = "Sheet::lost")]
    pub(crate) sheet: Sheet,
    /// Why the results are too large to write out, if they are.
    #[serde(skip)]
    pub(crate) too_large: Option<Problem>,
}

/// Takes an answer a part at a time.
pub(crate) type Sink<'a> = &'a mut dyn FnMut(Response) -> Outcome;

/// What CSV holds.
#[derive(Default)]
pub(crate) enum Sheet {
    /// The grids of the page.
    #[default]
    Page,
    Own(Grid),
    /// More rows for an earlier part's sheet, without the header.
    Continued(Grid),
    /// A grid that may be far larger than the page, and so is made only when it is asked for.
    Large(Box<dyn Fn() -> Outcome<Grid> + Send + Sync>),
}

impl Sheet {
    /// JSON does not carry a sheet, and the page's grids are not always the same rows.
    fn lost() -> Self {
        let message = "a response that is read from JSON has no CSV: ask for it under `render`";
        Self::Large(Box::new(move || Err(Failure::new(message))))
    }

    /// The row of one roll out of several, counted from 1.
    pub fn of_roll(number: u64, header: [&str; 2], cells: [Cell; 2]) -> Self {
        let mut grid = Grid::new(header);
        grid.row(cells);
        if number == 1 {
            Self::Own(grid)
        } else {
            Self::Continued(grid)
        }
    }
}

impl std::fmt::Debug for Sheet {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Sheet")
    }
}

/// The forms in which a response can be written out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Format {
    /// The page, in columns for a fixed-width font.
    Text,
    /// The page, for a rulebook or a forum.
    Markdown,
    /// Every digit, for a spreadsheet.
    Csv,
    /// The chart.
    Svg,
}

impl Response {
    /// The response in one format.
    ///
    /// # Errors
    ///
    /// If it has no rows for CSV or no chart for SVG, or its CSV is over the memory limit.
    pub fn render(&self, format: Format) -> Result<String, Failure> {
        const NO_CHART: &str = "this result has no chart: those are for odds, sweeps and grids";
        match (format, &self.chart) {
            (Format::Text, _) => Ok(self.to_painted_text(&|_, text| text.into())),
            (Format::Markdown, _) => Ok(self.to_markdown()),
            (Format::Csv, _) => self.to_csv(),
            (Format::Svg, Some(chart)) => Ok(chart.to_svg()),
            (Format::Svg, None) => Err(Failure::new(NO_CHART)),
        }
    }

    /// The page as text, with the parts that stand out passed through `paint`.
    pub fn to_painted_text(&self, paint: &dyn Fn(Ink, &str) -> String) -> String {
        page::to_text(&self.page, paint)
    }

    /// The results, to be written out as JSON.
    ///
    /// # Errors
    ///
    /// If their fractions would take more than the memory limit, as those of a huge roll can.
    pub fn for_json(&self) -> Result<&[Output], Failure> {
        match &self.too_large {
            Some(problem) => Err(problem.clone().into()),
            None => Ok(&self.results),
        }
    }

    fn to_markdown(&self) -> String {
        match (&self.page[..], &self.sheet) {
            ([Block::Drawn { .. }, ..], Sheet::Own(grid)) => grid.to_markdown(true),
            ([Block::Drawn { .. }, ..], Sheet::Continued(grid)) => grid.to_markdown(false),
            (page, _) => page::to_markdown(page),
        }
    }

    fn to_csv(&self) -> Outcome<String> {
        match &self.sheet {
            Sheet::Own(grid) => Ok(grid.to_csv(true)),
            Sheet::Continued(grid) => Ok(grid.to_csv(false)),
            Sheet::Large(make) => Ok(make()?.to_csv(true)),
            Sheet::Page => {
                let grids = self.page.iter().filter_map(|block| match block {
                    Block::Grid(grid) => Some(grid.to_csv(true)),
                    _ => None,
                });
                let csv = grids.reduce(|all, grid| all + "\n" + &grid);
                csv.ok_or_else(|| Failure::new("this result has no rows for CSV"))
            }
        }
    }

    /// Adds the next part of the same answer.
    pub(crate) fn append(&mut self, next: Self) {
        self.results.extend(next.results);
        self.page.extend(next.page);
        self.warnings.extend(next.warnings);
        self.unmet.extend(next.unmet);
        self.file = next.file.or(self.file.take());
        self.chart = next.chart.or(self.chart.take());
        self.too_large = next.too_large.or(self.too_large.take());
        match (&mut self.sheet, next.sheet) {
            (Sheet::Own(grid), Sheet::Continued(more)) => grid.rows.extend(more.rows),
            (own, first) => *own = first,
        }
    }

    pub(crate) fn heading(&mut self, text: impl Into<String>) {
        self.page.push(Block::Heading(text.into()));
    }

    pub(crate) fn line(&mut self, text: impl Into<String>) {
        self.page.push(Block::Line(text.into()));
    }

    pub(crate) fn grid(&mut self, grid: Grid) {
        self.page.push(Block::Grid(grid));
    }

    pub(crate) fn advise(&mut self, advice: Advice) {
        self.page.push(Block::Advice(advice));
    }
}
