//! Where a module's bytes go.
