//! A common subsequence of two lists of keys, in time that is linear but for sorting.
//!
//! Myers' algorithm alone is quadratic on lists that have little in common. So long lists are first
//! cut at keys that each has once, as a patience diff does, and what is still long goes a window at a time.

use imara_diff::{Algorithm, Diff, InternedInput};

use crate::diff::keys::{Key, pair_equal, unique};
use crate::diff::{AFTER, BEFORE, Both, SIDES};

/// The most keys of a list that Myers' algorithm is given at once.
const WINDOW: usize = 512;

/// Adds to `pairs` what `key` can align in the gaps between them. Both they and `lists` rise.
pub(super) fn refine(pairs: &mut Vec<Both<u32>>, lists: &Both<Vec<u32>>, key: &dyn Fn(usize, u32) -> Key) {
    let mut rest = lists.each_ref().map(Vec::as_slice);
    for anchor in std::mem::take(pairs).into_iter().map(Some).chain([None]) {
        let gap = SIDES.map(|side| {
            let length =
                rest[side].iter().take_while(|&&item| anchor.is_none_or(|pair| item < pair[side])).count();
            let (gap, later) = rest[side].split_at(length);
            rest[side] = later.get(1..).unwrap_or_default();
            gap
        });
        if gap.iter().all(|items| !items.is_empty()) {
            let keys = SIDES.map(|side| gap[side].iter().map(|&item| key(side, item)).collect::<Vec<_>>());
            let found = common_subsequence([&keys[BEFORE], &keys[AFTER]]);
            pairs.extend(found.into_iter().map(|indexes| SIDES.map(|side| gap[side][indexes[side]])));
        }
        pairs.extend(anchor);
    }
}

/// The indexes of its members in each list.
pub(crate) fn common_subsequence(keys: Both<&[Key]>) -> Vec<Both<usize>> {
    let is_long = keys.iter().any(|keys| keys.len() > WINDOW) && keys[BEFORE] != keys[AFTER];
    let anchors = if is_long { unique_anchors(keys) } else { Vec::new() };
    let mut pairs = Vec::new();
    let mut start = [0, 0];
    for anchor in anchors {
        align_windows(keys, start, anchor, &mut pairs);
        pairs.push(anchor);
        start = anchor.map(|index| index + 1);
    }
    align_windows(keys, start, keys.map(<[Key]>::len), &mut pairs);
    pairs
}

/// The longest chain of pairs that do not cross, of the keys that each list has once.
fn unique_anchors(keys: Both<&[Key]>) -> Vec<Both<usize>> {
    let mut pairs = pair_equal(keys.map(|keys| unique(keys.iter().copied().zip(0..).collect())));
    pairs.sort_unstable();
    // For each length, the pair that ends a chain of that length the earliest.
    let mut ends: Vec<usize> = Vec::new();
    let mut previous = Vec::with_capacity(pairs.len());
    for (index, pair) in pairs.iter().enumerate() {
        let length = ends.partition_point(|&end| pairs[end][AFTER] < pair[AFTER]);
        previous.push(ends[..length].last().copied());
        match ends.get_mut(length) {
            Some(end) => *end = index,
            None => ends.push(index),
        }
    }
    let chain = std::iter::successors(ends.last().copied(), |&index| previous[index]);
    let mut anchors: Vec<_> = chain.map(|index| pairs[index].map(|index| index as usize)).collect();
    anchors.reverse();
    anchors
}

fn align_windows(keys: Both<&[Key]>, mut start: Both<usize>, end: Both<usize>, pairs: &mut Vec<Both<usize>>) {
    loop {
        let rest = SIDES.map(|side| &keys[side][start[side]..end[side]]);
        let equal = rest[BEFORE].iter().zip(rest[AFTER]).take_while(|(old, new)| old == new).count();
        pairs.extend((0..equal).map(|step| start.map(|index| index + step)));
        start = start.map(|index| index + equal);
        let rest = rest.map(|keys| &keys[equal..]);
        if rest.iter().any(|keys| keys.is_empty()) {
            return;
        }

        let found = myers(rest.map(|keys| &keys[..keys.len().min(WINDOW)]));
        let shifted = |pair: &Both<usize>| SIDES.map(|side| start[side] + pair[side]);
        let longest = rest[BEFORE].len().max(rest[AFTER].len());
        if longest <= WINDOW {
            return pairs.extend(found.iter().map(shifted));
        }
        // What is found near the end of a window may be an effect of the cut.
        let kept = &found[..found.partition_point(|pair| pair.iter().all(|&index| index < WINDOW * 3 / 4))];
        pairs.extend(kept.iter().map(shifted));
        let last = kept.last().map_or([0, 0], |pair| pair.map(|index| index + 1));
        let has_moved_on = last.iter().any(|&index| index >= WINDOW / 4);
        // Otherwise skip in proportion, so that both lists run out together.
        let share = |side: usize| (rest[side].len() as u64 * (WINDOW / 2) as u64 / longest as u64) as usize;
        start = SIDES
            .map(|side| start[side] + if has_moved_on { last[side] } else { last[side].max(share(side)) });
    }
}

fn myers([before, after]: Both<&[Key]>) -> Vec<Both<usize>> {
    let mut input = InternedInput::default();
    input.update_before(before.iter().copied());
    input.update_after(after.iter().copied());
    let diff = Diff::compute(Algorithm::Myers, &input);
    let old = (0..before.len()).filter(|&index| !diff.is_removed(index as u32));
    let new = (0..after.len()).filter(|&index| !diff.is_added(index as u32));
    straighten([before, after], old.zip(new).map(Both::from))
}

/// In a run of equal keys, a replaced one is as well explained by an insertion there and a removal
/// anywhere else. That would shift the pairs in between, so a detour that gains no pair is undone.
fn straighten(keys: Both<&[Key]>, found: impl Iterator<Item = Both<usize>>) -> Vec<Both<usize>> {
    let diagonal = |pair: Both<usize>| pair[BEFORE].wrapping_sub(pair[AFTER]);
    let end = keys.map(<[Key]>::len);
    let mut pairs: Vec<Both<usize>> = Vec::new();
    for next in found.chain([end]) {
        let departure = match pairs.iter().rposition(|&pair| diagonal(pair) == diagonal(next)) {
            Some(last) => Some((last + 1, pairs[last].map(|index| index + 1))),
            None => (diagonal(next) == 0).then_some((0, [0, 0])),
        };
        if let Some((kept, start)) = departure.filter(|&(kept, _)| kept < pairs.len()) {
            let straight = (start[BEFORE]..next[BEFORE]).zip(start[AFTER]..).map(Both::from);
            let straight = straight.filter(|&[old, new]| keys[BEFORE][old] == keys[AFTER][new]);
            if straight.clone().count() >= pairs.len() - kept {
                pairs.splice(kept.., straight);
            }
        }
        pairs.push(next);
    }
    pairs.pop();
    pairs
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn align(lists: Both<&[u32]>) -> Vec<Both<usize>> {
        let keys = lists.map(|list| list.iter().map(|&item| Key::of(item)).collect::<Vec<_>>());
        common_subsequence([&keys[BEFORE], &keys[AFTER]])
    }

    #[test]
    fn edits_far_apart_in_a_list_without_unique_keys_cost_only_themselves() {
        let before: Vec<_> = (0..20 * WINDOW as u32).map(|index| index % 7).collect();
        let mut after = before.clone();
        after.splice(9000..9000, [8; 40]);
        after.drain(5000..5003);
        after.insert(10, 9);
        assert_eq!(align([&before, &after]).len(), before.len() - 3);
    }

    #[test]
    fn keys_replaced_in_a_run_shift_nothing() {
        let after = [0, 0, 1, 0, 0, 0, 0, 1, 0];
        assert_eq!(align([&[0; 9], &after]), [0, 1, 3, 4, 5, 6, 8].map(|index| [index; 2]));
    }

    #[test]
    fn an_insertion_longer_than_a_window_is_bridged() {
        let before: Vec<_> = (0..2000).collect();
        let after = [&before[..700], &[5000; 3 * WINDOW], &before[700..]].concat();
        assert_eq!(align([&before, &after]).len(), before.len());
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn pairs_are_equal_and_never_cross(
            lists in (2..3000u32).prop_flat_map(|keys| [0, 1].map(|_| prop::collection::vec(0..keys, 0..1500)))
        ) {
            let pairs = align([&lists[BEFORE], &lists[AFTER]]);
            prop_assert!(pairs.iter().all(|&[old, new]| lists[BEFORE][old] == lists[AFTER][new]));
            prop_assert!(pairs.is_sorted_by(|first, next| SIDES.iter().all(|&side| first[side] < next[side])));
        }
    }
}
