//! Findings as SARIF 2.1.0, which code scanning services and editors read.
//!
//! serde-sarif generates the whole schema at build time, which would double the time to install.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::finding::{Finding, Location, rule_summaries};
use crate::outcome::Outcome;

pub fn log(outcome: &Outcome) -> Value {
    let summaries = rule_summaries();
    let codes =
        Vec::from_iter(outcome.diagnostics.iter().map(|finding| finding.code).collect::<BTreeSet<_>>());
    let rule =
        |code: &&str| json!({ "id": code, "shortDescription": message(summaries.get(code).unwrap_or(code)) });
    let notification = |level, path, text: &str| json!({ "level": level, "message": message(text), "locations": [{ "physicalLocation": artifact(path) }] });
    let mut notifications: Vec<_> = outcome
        .failures
        .iter()
        .map(|failure| notification("error", &failure.path, &failure.message))
        .collect();
    for module in &outcome.modules {
        let unchecked = module.verdict.iter().flat_map(|verdict| &verdict.unchecked);
        notifications.extend(
            unchecked.map(|what| notification("note", &module.origin.path, &format!("Not checked: {what}"))),
        );
    }
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": {
                "name": "spirv-inspector",
                "version": env!("CARGO_PKG_VERSION"),
                "rules": Vec::from_iter(codes.iter().map(rule)),
            } },
            "invocations": [{ "executionSuccessful": outcome.failures.is_empty(), "toolExecutionNotifications": notifications }],
            "results": Vec::from_iter(outcome.diagnostics.iter().map(|finding| result(finding, &codes))),
        }],
    })
}

fn result(finding: &Finding, codes: &[&str]) -> Value {
    let related = finding.related.iter().enumerate().map(|(id, note)| {
        json!({ "id": id, "message": message(&note.message), "physicalLocation": physical(&note.location) })
    });
    let Location { origin, instruction, byte_offset, .. } = &finding.location;
    json!({
        "ruleId": finding.code,
        "ruleIndex": codes.partition_point(|&code| code < finding.code),
        "level": finding.severity,
        "message": message(&finding.message),
        "analysisTarget": { "uri": uri(&origin.path) },
        "locations": [{ "physicalLocation": physical(&finding.location) }],
        "relatedLocations": Vec::from_iter(related),
        "properties": { "part": origin.part, "instruction": instruction, "byteOffset": byte_offset, "vuid": finding.vuid },
    })
}

/// Brackets would make a link of a module's own text (3.11.6).
fn message(text: &str) -> Value {
    json!({ "text": text.replace("](", "] (") })
}

/// The source line, or else the module's file.
fn physical(location: &Location) -> Value {
    let line = location.source.as_ref().and_then(|source| Some((source.file.as_ref()?, source.line)));
    match line {
        Some((file, line)) => {
            json!({ "artifactLocation": { "uri": uri(file) }, "region": { "startLine": line } })
        }
        None => artifact(&location.origin.path),
    }
}

fn artifact(path: &str) -> Value {
    json!({ "artifactLocation": { "uri": uri(path) } })
}

/// A module may have been compiled on another system, so both kinds of path are understood on any.
fn uri(path: &str) -> String {
    let path = path.replace('\\', "/");
    let (mut uri, rest) = match path.as_bytes() {
        [drive, b':', b'/', ..] if drive.is_ascii_alphabetic() => {
            (format!("file:///{}", &path[..2]), &path[2..])
        }
        [b'/', ..] => ("file://".into(), &path[..]),
        _ => (String::new(), path.trim_start_matches("./")),
    };
    for byte in rest.bytes() {
        if byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte) {
            uri.push(byte.into());
        } else {
            uri += &format!("%{byte:02X}");
        }
    }
    uri
}
