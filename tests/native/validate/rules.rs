//! Each rule has a module that breaks it, and a twin that does not.
//!
//! A seed is a valid module in assembly. Its first line names its environment and any relaxed rules, and
//! comments under its instructions describe the mutants:
//!
//! | Comment | Meaning |
//! | --- | --- |
//! | `;! code: line` | Replaces the instruction above. ` \| ` separates several lines |
//! | `;+ code: line` | Follows it |
//! | `;- code` | Deletes it |
//! | `;& old => new`, `;& env: name` | Changes the last mutant further |
//!
//! `code` is that of the rule which must be found, or `code@04744` to ask for a VUID too.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use spirv_inspector::{Diagnostic, Module, Rule, ValidateOptions, assemble};

use crate::support::{has_programs, run};

#[derive(Clone)]
struct Case {
    origin: String,
    text: String,
    /// The environment, and then the options that are on.
    settings: Vec<String>,
    /// `None` for a seed itself.
    expected: Option<String>,
}

impl Case {
    fn findings(&self) -> Vec<Diagnostic> {
        let flags = self.settings[1..].iter().map(|flag| (flag.clone(), true.into()));
        let options = flags.chain([("environment".into(), self.settings[0].clone().into())]).collect();
        let options: ValidateOptions = serde_json::from_value(serde_json::Value::Object(options)).unwrap();
        let module =
            Module::open(self.text.as_bytes()).unwrap_or_else(|error| panic!("{}: {error}", self.origin));
        module.validate(&options).diagnostics
    }

    fn is_expected(&self, finding: &Diagnostic) -> bool {
        let Some(expected) = &self.expected else { return false };
        let (code, number) = expected.split_once('@').unwrap_or((expected, ""));
        finding.code == code && finding.vuid.as_deref().unwrap_or_default().ends_with(number)
    }

    /// Why spirv-val rejects it, if it does.
    fn objection(&self) -> Option<String> {
        let to_flag = |name: &String| {
            let letters = name
                .replace("32", "-32")
                .chars()
                .map(|letter| match letter.is_uppercase() {
                    true => format!("-{}", letter.to_lowercase()),
                    false => letter.to_string(),
                })
                .collect::<String>();
            format!("--{letters}")
        };
        let flags: Vec<_> = self.settings[1..].iter().map(to_flag).collect();
        let mut arguments = vec!["--target-env", &self.settings[0], "-"];
        arguments.extend(flags.iter().map(String::as_str));
        let output = run("spirv-val", &arguments, bytemuck::cast_slice(&assemble(&self.text).unwrap()));
        (!output.status.success()).then(|| String::from_utf8_lossy(&output.stderr).into())
    }
}

fn cases_of(path: &Path) -> Vec<Case> {
    let (text, name) = (fs::read_to_string(path).unwrap(), path.file_name().unwrap().display());
    let lines: Vec<_> = text.lines().collect();
    let words = |settings: &str| settings.split_whitespace().map(String::from).collect();
    let settings =
        words(lines[0].strip_prefix("; env:").unwrap_or_else(|| panic!("{name} names no environment")));
    let mut cases = vec![Case { origin: name.to_string(), text: text.clone(), settings, expected: None }];
    let mut target = 0;
    for (number, line) in lines.iter().map(|line| line.trim()).enumerate() {
        let (mark, rest) = line.split_once(' ').unwrap_or((line, ""));
        let (code, new) = rest.split_once(": ").unwrap_or((rest, ""));
        let replacement = match mark {
            ";!" | ";-" => new.to_string(),
            ";+" => format!("{} | {new}", lines[target]),
            ";&" => {
                let last = cases.last_mut().unwrap();
                match rest.split_once(" =>") {
                    Some((old, new)) => {
                        assert!(last.text.contains(old), "{name}:{} changes nothing", number + 1);
                        last.text = last.text.replace(old, &new.trim().replace(" | ", "\n"));
                    }
                    None => last.settings = words(new),
                }
                continue;
            }
            _ => {
                target = if line.starts_with(';') { target } else { number };
                continue;
            }
        };
        let replacement = replacement.replace(" | ", "\n");
        let changed =
            lines.iter().enumerate().map(|(index, &line)| if index == target { &replacement } else { line });
        let kept =
            changed.filter(|line| ![";!", ";+", ";-", ";&"].iter().any(|mark| line.trim().starts_with(mark)));
        let (origin, text) = (format!("{name}:{}", number + 1), kept.collect::<Vec<_>>().join("\n"));
        cases.push(Case { origin, text, expected: Some(code.into()), ..cases[0].clone() });
    }
    cases
}

fn cases() -> Vec<Case> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/validate/seeds");
    let paths: BTreeSet<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.iter().flat_map(|path| cases_of(path)).collect()
}

fn assert_none(failures: impl Iterator<Item = String>) {
    let failures: Vec<_> = failures.collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn seeds_are_clean_and_mutants_break_their_rule() {
    assert_none(cases().iter().filter_map(|case| {
        let findings = case.findings();
        let is_right = match case.expected {
            Some(_) => findings.iter().any(|finding| case.is_expected(finding)),
            None => findings.is_empty(),
        };
        let found: Vec<_> =
            findings.iter().take(4).map(|it| format!("{}: {}", it.code, it.message)).collect();
        (!is_right).then(|| format!("{} should give {:?}, and gives {found:?}", case.origin, case.expected))
    }));
}

#[test]
fn spirv_val_rejects_the_errors_and_accepts_the_warnings() {
    if !has_programs(&["spirv-val"]) {
        return;
    }
    assert_none(cases().iter().filter_map(|case| {
        let (ours, theirs) = (case.findings().into_iter().find(Diagnostic::is_error), case.objection());
        let ours = ours.map(|error| format!("{}: {}", error.code, error.message));
        (ours.is_some() != theirs.is_some())
            .then(|| format!("{}: we say {ours:?}, spirv-val {theirs:?}", case.origin))
    }));
}

#[test]
fn every_rule_has_a_mutant() {
    let tested: BTreeSet<_> = cases().into_iter().filter_map(|case| case.expected).collect();
    let is_tested = |code| tested.iter().any(|expected| expected.split('@').next() == Some(code));
    // Rules of reading, pipelines and hazards have tests of their own.
    let tables = [
        include_str!("../../../src/diagnostic/rules/instructions.rs"),
        include_str!("../../../src/diagnostic/rules/structure.rs"),
    ];
    let rules =
        Rule::all().filter(|rule| tables.iter().any(|table| table.contains(&format!("\"{}\"", rule.code))));
    assert_none(
        rules.filter(|rule| !is_tested(rule.code)).map(|rule| format!("{} has no mutant", rule.code)),
    );
}
