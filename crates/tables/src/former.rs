//! Where draws of version 1, which go by position, find a table's rows.

/// How the reading of a table differs from the one that draws of version 1 were made with.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Former {
    /// The name that it had, if that was another. An empty one stands for its file's.
    pub name: Option<String>,
    /// Whether it was more of the table above it.
    pub continues: bool,
    /// Whether it was several tables, or cut into other rows.
    pub is_unmatched: bool,
    /// For each heading or total that counted as a row, in order, how many rows are above it.
    pub dropped: Vec<usize>,
}

/// A table as version 1 knew it.
#[cfg(feature = "serde")]
pub(crate) struct FormerTable {
    pub handle: String,
    /// The tables that it has become.
    pub tables: std::ops::Range<usize>,
    /// The table and row at each position, or `None` for what is no longer a row. It is empty if the
    /// order of the rows is not known.
    pub rows: Vec<Option<(usize, usize)>>,
}

#[cfg(feature = "serde")]
impl crate::Book {
    pub(crate) fn former_tables(&self) -> Vec<FormerTable> {
        let (mut former, mut named) = (Vec::new(), Self::new());
        let mut start = 0;
        for stack in self.tables().chunk_by(|_, next| next.former.continues) {
            let tables = start..start + stack.len();
            start = tables.end;
            let mut first = stack[0].clone();
            first.name = match first.former.name.as_deref() {
                Some("") => crate::book::stem(&first.source).into(),
                name => name.unwrap_or(&first.name).into(),
            };
            let mut rows = Vec::new();
            for (index, table) in tables.clone().zip(stack) {
                let mut own: Vec<_> = (0..table.table.rows().len())
                    .map(|row| Some((index, row)))
                    .collect();
                for &above in table.former.dropped.iter().rev() {
                    own.insert(above.min(own.len()), None);
                }
                rows.extend(own);
            }
            // Tables that stand both beside and below each other were read a column at a time.
            let entries = stack.iter().flat_map(|table| table.table.values());
            if stack.len() > 1 && !entries.map(|entry| entry.line).is_sorted() {
                rows.clear();
            }
            let index = named.push(first);
            let handle = named.handle(index).into();
            former.push(FormerTable {
                handle,
                tables,
                rows,
            });
        }
        former
    }
}
