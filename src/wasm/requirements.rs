//! The exports of `crate::requirements`.
