//! Tests of the requirements layer.
