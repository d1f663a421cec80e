//! The exports of `crate::reflect`.
