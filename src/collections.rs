//! Small stand-ins for parts of the standard library that would each add kilobytes to the first download.

/// `str::contains`, for short names.
pub(crate) fn has_part(name: &str, part: &str) -> bool {
    name.as_bytes().windows(part.len()).any(|window| window == part.as_bytes())
}

/// Sorts stably by a number. Pack several keys into it, the most significant highest.
pub(crate) fn sort_by_key<T>(items: &mut [T], key: impl Fn(&T) -> u64) {
    if !items.is_sorted_by_key(&key) {
        arrange(items.iter().map(key).zip(0..).collect(), &mut |one, other| items.swap(one, other));
    }
}

/// All types of items share this code.
#[inline(never)]
fn arrange(keys: Vec<(u64, usize)>, swap: &mut dyn FnMut(usize, usize)) {
    let mut order = sorted(keys);
    for position in 0..order.len() {
        // An item that stood further ahead has been swapped away, and the order says where to.
        let mut source = order[position].1;
        while source < position {
            source = order[source].1;
        }
        order[position].1 = source;
        swap(position, source);
    }
}

fn sorted(mut pairs: Vec<(u64, usize)>) -> Vec<(u64, usize)> {
    if !crate::IS_WHOLE {
        // Slower, but far less code.
        return std::collections::BinaryHeap::from(pairs).into_sorted_vec();
    }
    pairs.sort_unstable();
    pairs
}
