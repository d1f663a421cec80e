//! The exports of `crate::diff`.
