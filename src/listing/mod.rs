//! The instruction listing: rows, details, folding and search.
