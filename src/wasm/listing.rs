//! The exports of `crate::listing`.

/// What an open module keeps between calls.
#[derive(Default)]
pub(super) struct State {}
