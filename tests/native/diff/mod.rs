//! Tests of the diff layer.
