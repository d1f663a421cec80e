//! Control flow, data flow and calls.
