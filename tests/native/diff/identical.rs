use spirv_inspector::{Module, OperandValue};

use super::{Place, Random, assembled, diff, from_words, places, renumbered, totals};
use crate::support::{has_programs, open, run, shared_modules};

#[test]
fn every_corpus_module_is_identical_to_itself_renumbered_and_byte_swapped() {
    let mut random = Random(1);
    for path in shared_modules("corpus") {
        let module = open(&path);
        let mut words = renumbered(&module, &mut random);
        words[1..3].copy_from_slice(&[0x0001_0600, 0x0007_0001]);
        words.iter_mut().for_each(|word| *word = word.swap_bytes());
        let found = diff(&module, &from_words(&words));
        assert!(found.identical && found.parts == Some(Vec::new()), "{}", path.display());
    }
}

/// The test above finds ids with our own decoder.
#[test]
fn a_renumbering_by_spirv_as_is_identical() {
    if !has_programs(&["spirv-dis", "spirv-as"]) {
        return;
    }
    let mut renumberings = 0;
    for path in shared_modules("corpus").iter().step_by(8) {
        let text = run("spirv-dis", &["--raw-id", path.to_str().unwrap()], b"");
        let binary = run("spirv-as", &["-", "-o", "-"], &text.stdout);
        if text.status.success() && binary.status.success() {
            let (before, after) = (open(path), Module::from_bytes(&binary.stdout).unwrap());
            assert!(diff(&before, &after).identical, "{}", path.display());
            renumberings += usize::from(before.words()[5..] != after.words()[5..]);
        }
    }
    assert!(renumberings > 50 || shared_modules("corpus").is_empty(), "{renumberings}");
}

#[test]
fn no_single_mutation_of_a_renumbered_corpus_module_goes_unseen() {
    let mut random = Random(2);
    for (path, turn) in shared_modules("corpus").iter().zip(0..) {
        let module = open(path);
        let mut words = renumbered(&module, &mut random);
        let places = places(&module);
        let is_use =
            |place: &&Place| matches!(place.value, OperandValue::Id(id) if module.definition(id).is_some());
        let uses: Vec<_> = places.iter().filter(is_use).collect();
        let differ =
            |pair: &&[&Place]| pair[0].instruction == pair[1].instruction && pair[0].value != pair[1].value;
        let neighbours: Vec<_> = uses.windows(2).filter(differ).collect();
        match (turn % 3, neighbours.get(random.below(neighbours.len().max(1)))) {
            (0, Some(pair)) => words.swap(pair[0].word, pair[1].word),
            (1, Some(pair)) => words[pair[1].word] = words[pair[0].word],
            _ => {
                let is_literal = |value| !matches!(value, OperandValue::Id(_) | OperandValue::Result(_));
                let literals: Vec<_> = places.iter().filter(|place| is_literal(place.value)).collect();
                words[literals[random.below(literals.len())].word] ^= 1;
            }
        }
        let found = diff(&module, &from_words(&words));
        assert!(!found.identical && totals(&found) != [0; 3], "{}", path.display());
    }
}

#[test]
fn the_map_of_ids_is_one_to_one_and_leaves_literals_alone() {
    let is_identical = |before: &str, after: &str| {
        let [before, after] = [before, after].map(assembled);
        assert_eq!(diff(&before, &after).identical, diff(&after, &before).identical);
        diff(&before, &after).identical
    };
    let names = |first, second| format!("OpName %{first} \"a\" OpName %{second} \"b\"");
    assert!(is_identical(&names(1, 2), &names(4_000_000_000u32, 1)));
    assert!(!is_identical(&names(1, 2), &names(1, 1)));
    assert!(!is_identical("OpName %1 \"a\"", "OpName !0 \"a\""));
    assert!(!is_identical("%1 = OpTypeBool %2 = OpTypeVoid", "%2 = OpTypeVoid %1 = OpTypeBool"));

    let constant = |id, value| format!("%{id} = OpTypeInt 64 0 %9 = OpConstant %{id} {value}");
    assert!(is_identical(&constant(1, 1u64), &constant(2, 1)));
    assert!(!is_identical(&constant(1, 1), &constant(2, 2)));
    assert!(!is_identical(&constant(1, 1), &constant(1, 1 << 32 | 1)));

    let unknown_set = |id| format!("%{id} = OpExtInstImport \"Own.set\" %9 = OpExtInst %8 %{id} !1 !{id}");
    assert!(is_identical(&unknown_set(2), &unknown_set(3)));
}

#[test]
fn what_cannot_be_read_counts_too() {
    let whole = assembled("OpCapability Shader OpExtension \"SPV_KHR_8bit_storage\"");
    let bytes: &[u8] = bytemuck::cast_slice(whole.words());
    let endings: [&[u8]; 7] =
        [b"", b"\n", b"\r", b"\0\0\0\0", b"\xff\xff\x02\0abcd", b"\xff\xff\x02\0abce", b"\x01\0\x09\0"];
    let cuts = (20..bytes.len()).map(|length| bytes[..length].to_vec());
    let files: Vec<_> = cuts.chain(endings.map(|ending| [bytes, ending].concat())).collect();
    for (first, second) in files.iter().flat_map(|first| files.iter().map(move |second| (first, second))) {
        let found = diff(&Module::from_bytes(first).unwrap(), &Module::from_bytes(second).unwrap());
        assert_eq!(found.identical, first == second);
        assert_eq!(found.host_changes.is_empty() && totals(&found) == [0; 3], first == second);
    }
}

#[test]
fn damaged_modules_are_compared_without_a_panic() {
    let mut random = Random(3);
    for path in shared_modules("corpus").iter().step_by(5) {
        let module = open(path);
        let mut words = module.words().to_vec();
        let places = places(&module);
        for _ in 0..places.len() / 20 + 1 {
            words[places[random.below(places.len())].word] =
                random.below(module.header().bound as usize) as u32;
        }
        let anywhere = 5 + random.below(words.len() - 5);
        words[anywhere] ^= 1 << random.below(32);
        let damaged = from_words(&words);
        assert!(diff(&damaged, &damaged).identical);
        assert!(
            !diff(&module, &damaged).identical && !diff(&damaged, &module).identical,
            "{}",
            path.display()
        );
    }
}
