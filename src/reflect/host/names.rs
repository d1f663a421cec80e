//! Turns a module's names, which can be any text, into identifiers and comments for both C and Rust.

use std::collections::HashMap;

/// Longer identifiers are cut. C11 promises to tell 63 characters apart.
const STEM_LENGTH: usize = 56;

/// Keywords of C, C++ and Rust, Rust's number types, and the macros that compilers and our headers define.
const RESERVED: &str = "NDEBUG NULL Self abstract alignas alignof and and_eq as asm assert async auto await \
    become bitand bitor bool box break case catch char class co_await co_return co_yield compl concept const \
    const_cast consteval constexpr constinit continue crate decltype default delete do double dyn \
    dynamic_cast else enum explicit export extern f32 f64 false final float fn for friend gen goto i16 i32 \
    i386 i64 i8 if impl in inline int let linux long loop macro match mod move mut mutable namespace new \
    noexcept not not_eq nullptr offsetof operator or or_eq override priv private protected pub public ref \
    register reinterpret_cast requires restrict return self short signed sizeof static static_assert \
    static_cast std struct super switch template this thread_local throw trait true try type typedef typeid \
    typename typeof typeof_unqual u16 u32 u64 u8 union unix unsafe unsigned unsized use using usize virtual \
    void volatile where while xor xor_eq yield";
/// How the macros of `<stdint.h>` start and end.
const LIMIT_PREFIXES: [&str; 8] = ["INT", "UINT", "SIZE_", "RSIZE_", "PTRDIFF_", "SIG_", "WCHAR_", "WINT_"];
const LIMIT_SUFFIXES: [&str; 3] = ["_MIN", "_MAX", "_WIDTH"];

fn is_reserved(name: &str) -> bool {
    let is_limit = LIMIT_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
        && LIMIT_SUFFIXES.iter().any(|suffix| name.ends_with(suffix));
    is_limit || name.ends_with("_t") || RESERVED.split(' ').any(|word| word == name)
}

/// The identifiers of one scope, each with the last number that was put after it.
#[derive(Default)]
pub(super) struct Scope(HashMap<String, u32>);

impl Scope {
    /// A new identifier, as close to `wanted` as can be. `fallback` stands in if nothing is left of that.
    pub fn claim(&mut self, wanted: &str, fallback: &str) -> String {
        // C reserves names that start with an underscore, and C++ those with two in a row.
        let words = wanted.split(|letter: char| !letter.is_ascii_alphanumeric());
        let mut stem = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_");
        stem.truncate(STEM_LENGTH);
        if stem.is_empty() {
            stem.push_str(fallback);
        } else if stem.starts_with(|letter: char| letter.is_ascii_digit()) {
            stem.insert(0, 'n');
        }
        let mut name = if is_reserved(&stem) { format!("{stem}_") } else { stem.clone() };
        while self.0.contains_key(&name) {
            let number = self.0.entry(stem.clone()).or_insert(1);
            *number += 1;
            name = format!("{stem}_{number}");
        }
        self.0.insert(name.clone(), 1);
        name
    }
}

/// Text that cannot end a line comment or continue it on the next line.
pub(super) fn comment(text: &str) -> String {
    text.replace(|letter: char| !letter.is_ascii_alphanumeric() && !" .,:<>[]()%-".contains(letter), "_")
}
