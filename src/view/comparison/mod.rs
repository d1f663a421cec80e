//! Two modules side by side, as the Compare view shows them.

mod rows;

use std::ops::Range;

use rows::{CompareRow, Rows};

use super::listing::Speller;
use crate::diff::{Diff, DiffOptions, compare};
use crate::module::Module;

pub(crate) struct Comparison {
    pub modules: [Module; 2],
    pub diff: Diff,
    pub rows: Rows,
}

impl Comparison {
    pub fn new(modules: [Module; 2], options: DiffOptions) -> Self {
        let (diff, alignment) = compare(modules.each_ref(), options);
        Self { modules, diff, rows: Rows::new(alignment) }
    }

    pub fn spelled_rows(&self, rows: Range<usize>) -> Vec<CompareRow> {
        self.rows.get(self.modules.each_ref().map(Speller::new), rows)
    }
}
