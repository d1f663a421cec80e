//! Holds our list of rules, and the names in the table of limits, against Khronos' registry.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use serde_json::Value;

use super::c_code::headers;

const RULES: &str = include_str!("../../fixtures/requirements/runtime-rules.txt");
const LIMITS: &str = include_str!("../../../src/requirements/vulkan/limit_table.rs");

fn registry(file: &str) -> Option<String> {
    Some(fs::read_to_string(headers()?.join("../share/vulkan/registry").join(file)).unwrap())
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '-')
}

#[test]
fn each_runtime_rule_is_checked_or_left_with_a_reason() {
    let Some(text) = registry("validusage.json") else { return };
    let usage: Value = serde_json::from_str(&text).unwrap();
    let rules = usage["validation"]["RuntimeSpirv"]
        .as_object()
        .unwrap()
        .values()
        .flat_map(|it| it.as_array().unwrap());
    let vuids: Vec<_> = rules.map(|rule| rule["vuid"].as_str().unwrap()).collect();

    let (mut listed, mut checked) = (BTreeSet::new(), 0);
    for section in RULES.split("\n\n").skip(1) {
        let (heading, numbers) = section.split_once('\n').unwrap();
        let (status, _reason) = heading.split_once(": ").unwrap();
        let file = status
            .strip_prefix("checked ")
            .map(|file| Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(file));
        assert!(file.as_ref().map_or(status == "left", |file| file.exists()), "{heading}");
        for number in numbers.split_whitespace() {
            assert!(vuids.iter().any(|vuid| vuid.ends_with(number)), "{number} is no rule");
            assert!(listed.insert(number), "{number} is listed twice");
            checked += usize::from(file.is_some());
        }
    }
    let new: Vec<_> =
        vuids.iter().filter(|vuid| !listed.contains(vuid.rsplit('-').next().unwrap())).collect();
    assert!(new.is_empty(), "not in runtime-rules.txt: {new:#?}");
    println!("{checked} of {} rules are checked", vuids.len());
}

#[test]
fn the_table_of_limits_has_the_names_of_the_registry() {
    let Some((usage, xml)) = registry("validusage.json").zip(registry("vk.xml")) else { return };
    let known: BTreeSet<_> =
        words(&xml).chain(words(&usage).filter_map(|word| word.strip_prefix("VUID-"))).collect();
    let is_name = |word: &&str| {
        ["max", "min", "cooperativeM", "Vk", "RuntimeSpirv-"].iter().any(|start| word.starts_with(start))
            || word.ends_with("Alignment")
    };
    let unknown: Vec<_> = words(LIMITS).filter(is_name).filter(|name| !known.contains(name)).collect();
    assert!(unknown.is_empty(), "{unknown:#?}");
}
