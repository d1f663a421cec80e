//! Tests of the reflect layer.
