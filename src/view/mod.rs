//! What only the viewer needs: the listing and its search, graphs to draw, and statistics.

pub(crate) mod code;
pub(crate) mod comparison;
pub(crate) mod graphs;
pub(crate) mod listing;
pub(crate) mod statistics;
