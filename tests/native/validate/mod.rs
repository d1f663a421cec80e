//! The validator. tests/differential/ compares it with spirv-val on mutated modules.

mod findings;
mod options;
mod rules;
mod universal_limits;
