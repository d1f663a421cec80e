//! Tests of the listing layer.
