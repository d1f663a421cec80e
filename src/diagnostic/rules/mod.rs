//! The table of rules, with a file for each part.

pub(crate) mod hazards;
pub(crate) mod instructions;
pub(crate) mod pipeline;
pub(crate) mod reading;
pub(super) mod shared_codes;
pub(crate) mod structure;

use super::Rule;

pub(super) static TABLE: &[&[&Rule]] =
    &[reading::RULES, instructions::RULES, hazards::RULES, pipeline::RULES, structure::RULES];
