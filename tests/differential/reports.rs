//! Modules that people brought to bug trackers give all their faults, and their mended twins none.

use std::fs;

use serde_json::Value;
use spirv_inspector::{Diagnostic, ValidateOptions};

use crate::support::{open, shared};

#[test]
fn every_expected_fault_is_found_and_no_other() {
    let Some(folder) = shared("reports") else { return };
    let mut case_count = 0;
    for case in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let Ok(text) = fs::read_to_string(case.join("expected.json")) else { continue };
        let expected: Value = serde_json::from_str(&text).unwrap();
        let mut options = ValidateOptions::default();
        options.environment = Some(expected["env"].as_str().unwrap().parse().unwrap());
        let errors = |name| {
            let diagnostics = open(&case.join(name)).validate(&options).diagnostics;
            diagnostics.into_iter().filter(Diagnostic::is_error).collect::<Vec<_>>()
        };
        let (found, faults) = (errors("input.spv"), expected["faults"].as_array().unwrap());
        assert_eq!(found.len(), faults.len(), "{}: {found:#?}", case.display());
        for (error, fault) in found.iter().zip(faults) {
            assert_eq!(
                error.byte_offset.map(u64::from),
                fault["byteOffset"].as_u64(),
                "{}: {error:#?}",
                case.display()
            );
            assert!(fault["vuid"].is_null() || error.vuid.as_deref() == fault["vuid"].as_str(), "{error:#?}");
        }
        assert_eq!(errors("fixed.spv"), [], "{}", case.display());
        case_count += 1;
    }
    assert!(case_count >= 11);
}
