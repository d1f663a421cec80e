//! Findings as a compiler writes them.

use std::io::{self, Write};

use crate::finding::{Finding, Location};
use crate::outcome::Outcome;
use crate::output::{ERROR, Escaped, FRAME, STRONG, WARNING, counted};

pub fn write(out: &mut dyn Write, outcome: &Outcome) -> io::Result<()> {
    for finding in &outcome.diagnostics {
        write_finding(out, finding)?;
    }
    let mut partly_checked = 0;
    for module in &outcome.modules {
        let Some(verdict) = module.verdict.as_ref().filter(|verdict| !verdict.unchecked.is_empty()) else {
            continue;
        };
        let (origin, unchecked) = (module.origin.to_string(), verdict.unchecked.join("; "));
        writeln!(
            out,
            "{STRONG}note{STRONG:#}: not checked in {}: {}",
            Escaped(&origin),
            Escaped(&unchecked)
        )?;
        partly_checked += 1;
    }
    let errors = outcome.diagnostics.iter().filter(|finding| finding.is_error()).count();
    let (modules, warnings) = (counted(outcome.modules.len(), "module"), outcome.diagnostics.len() - errors);
    write!(
        out,
        "{STRONG}{modules}: {}, {}.{STRONG:#}",
        counted(errors, "error"),
        counted(warnings, "warning")
    )?;
    for (count, noun, remark) in [
        (outcome.accepted, "warning", "in the baseline"),
        (partly_checked, "module", "checked only in part"),
        (outcome.failures.len(), "file", "could not be opened"),
        (outcome.passed_over, "other file", "passed over"),
    ] {
        if count > 0 {
            write!(out, " {} {remark}.", counted(count, noun))?;
        }
    }
    writeln!(out)
}

fn write_finding(out: &mut dyn Write, finding: &Finding) -> io::Result<()> {
    let (style, level) = if finding.is_error() { (ERROR, "error") } else { (WARNING, "warning") };
    writeln!(
        out,
        "{style}{level}[{}]{style:#}{STRONG}: {}{STRONG:#}",
        finding.code,
        Escaped(&finding.message)
    )?;
    writeln!(out, "  {FRAME}-->{FRAME:#} {}", Escaped(&describe(&finding.location)))?;
    let bar = format!("   {FRAME}|{FRAME:#}  ");
    if let Some(line) = &finding.source_line {
        writeln!(out, "{bar}{}", Escaped(line))?;
    }
    if let Some(quote) = &finding.quote {
        let width = |text| Escaped(text).to_string().chars().count();
        let (indent, marks) =
            (width(&quote.text[..quote.marked.start]), "^".repeat(width(&quote.text[quote.marked.clone()])));
        let label = quote.type_name.as_ref().map_or(String::new(), |name| format!(" {}", Escaped(name)));
        writeln!(out, "{bar}{}\n{bar}{:indent$}{style}{marks}{label}{style:#}", Escaped(&quote.text), "")?;
    }
    for note in &finding.related {
        let Location { origin, instruction, .. } = &note.location;
        let is_elsewhere = origin.to_string() != finding.location.origin.to_string();
        let parts = [
            source_line(&note.location),
            is_elsewhere.then(|| origin.to_string()),
            instruction.map(|index| format!("#{index}")),
        ];
        writeln!(out, "{STRONG}note{STRONG:#}: {} ({})", Escaped(&note.message), Escaped(&listed(parts)))?;
    }
    if let Some(vuid) = &finding.vuid {
        writeln!(out, "{STRONG}note{STRONG:#}: {vuid}")?;
    }
    writeln!(out)
}

/// `lit.frag:41 (lit.spv, #310, byte 0x1a4)`, or `lit.spv (#310, byte 0x1a4)`.
fn describe(location: &Location) -> String {
    let (line, origin) = (source_line(location), location.origin.to_string());
    let details = listed([
        line.as_ref().map(|_| origin.clone()),
        location.instruction.map(|index| format!("#{index}")),
        location.byte_offset.map(|offset| format!("byte {offset:#x}")),
    ]);
    let first = line.unwrap_or(origin);
    if details.is_empty() { first } else { format!("{first} ({details})") }
}

fn source_line(location: &Location) -> Option<String> {
    let source = location.source.as_ref()?;
    Some(
        source
            .file
            .as_ref()
            .map_or(format!("line {}", source.line), |file| format!("{file}:{}", source.line)),
    )
}

fn listed(parts: [Option<String>; 3]) -> String {
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
