//! The exports of `crate::flow`.

/// What an open module keeps between calls.
#[derive(Default)]
pub(super) struct State {}
