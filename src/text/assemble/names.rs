//! The grammar's names, to look up quickly and to suggest.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::SyntaxError;
use crate::grammar::Kind;

/// Values by kind and name. The names of ids use this type too, so that it is compiled once.
pub(super) type NameTable<'t> = FxHashMap<(Kind, &'t [u8]), u32>;

static VALUES: LazyLock<NameTable> = LazyLock::new(|| {
    let mut values = NameTable::default();
    for kind in Kind::all() {
        for (name, entry) in kind.names() {
            values.insert((kind, name.as_bytes()), entry.value());
        }
    }
    values
});

/// The value that has this name or alias.
pub(super) fn value(kind: Kind, name: &[u8]) -> Option<u32> {
    VALUES.get(&(kind, name)).copied()
}

/// The name that is the fewest edits away, whatever the case. `prefix` is left off each.
pub(super) fn nearest(kind: Kind, prefix: &str, wrong: &[u8]) -> &'static str {
    let wrong = SyntaxError::excerpt(wrong).to_ascii_lowercase();
    let distance = |name: &&str| {
        let name = name.to_ascii_lowercase();
        // A vendor's suffix is left off more often than three letters are mistyped.
        let lacks_suffix = name.strip_prefix(&wrong).is_some_and(|rest| VENDOR_SUFFIXES.contains(&rest));
        if lacks_suffix { 1 } else { 2 * strsim::osa_distance(&wrong, &name) }
    };
    kind.names().filter_map(|(name, _)| name.strip_prefix(prefix)).min_by_key(distance).unwrap_or_default()
}

const VENDOR_SUFFIXES: [&str; 6] = ["khr", "ext", "nv", "amd", "arm", "intel"];
