//! The exports of `crate::statistics`.
