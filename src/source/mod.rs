//! Source files and lines, from debug information.
