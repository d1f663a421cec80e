//! The exports of `crate::source`.

/// What an open module keeps between calls.
#[derive(Default)]
pub(super) struct State {}
