//! The exports of the assembler and the text forms.
