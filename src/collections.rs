//! Sorting that is compiled once. Each call of `slice::sort_by_key` adds kilobytes to the wasm.

/// Sorts stably by a number. Pack several keys into it, the most significant highest.
pub(crate) fn sort_by_key<T>(items: &mut Vec<T>, key: impl Fn(&T) -> u64) {
    let mut order: Vec<_> = items.iter().map(key).zip(0..).collect();
    if sort_pairs(&mut order) {
        let mut slots: Vec<_> = items.drain(..).map(Some).collect();
        items.extend(order.iter().filter_map(|&(_, index)| slots[index].take()));
    }
}

/// Returns whether anything had to move.
#[inline(never)]
fn sort_pairs(pairs: &mut [(u64, usize)]) -> bool {
    let was_sorted = pairs.is_sorted();
    pairs.sort_unstable();
    !was_sorted
}
