//! What depends on the stage of an entry point.

use crate::requirements::scan::Scan;

impl Scan<'_> {
    pub(in crate::requirements) fn stages(&mut self) {
        let models: Vec<_> = self.module.entry_points().map(|it| it.execution_model).collect();
        self.subgroup_stages(&models);
    }
}
