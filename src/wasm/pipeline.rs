//! The exports of `crate::pipeline`.
