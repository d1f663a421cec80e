//! The table of rules, with a file for each part.

pub(crate) mod pipeline;
pub(crate) mod reading;

use super::Rule;

pub(super) static TABLE: &[&[&Rule]] = &[reading::RULES, pipeline::RULES];
