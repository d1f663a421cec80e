//! Findings for people and for code scanning. Their JSON is that of [`Outcome`](crate::outcome::Outcome).

pub mod sarif;
pub mod text;
