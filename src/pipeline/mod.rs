//! Several stages as one pipeline.
