//! `diff`: what changed between two builds.

use std::io::{self, Write};
use std::path::Path;

use spirv_inspector::diff::{Diff, DiffOptions, HostChange};

use crate::arguments::DiffFormat;
use crate::output::{self, Escaped, STRONG};
use crate::{Result, Status, files};

pub fn run(before: &Path, after: &Path, host_only: bool, format: DiffFormat) -> Result<Status> {
    let mut diff = files::open_one(before)?.diff(&files::open_one(after)?, DiffOptions::default());
    // Identical modules may still differ in their headers, and a new version asks more of a device.
    let must_follow = diff.host_changes_are_cut || diff.host_changes.iter().any(HostChange::must_be_followed);
    let has_changed = must_follow || !host_only && !diff.identical;
    if host_only {
        diff.host_changes.retain(HostChange::must_be_followed);
    }
    match format {
        DiffFormat::Json => output::json(&diff)?,
        DiffFormat::Text => output::styled(|out| write(out, &diff, host_only))?,
    }
    Ok(if has_changed { Status::Findings } else { Status::Clean })
}

fn write(out: &mut dyn Write, diff: &Diff, host_only: bool) -> io::Result<()> {
    if !diff.host_changes.is_empty() || diff.host_changes_are_cut {
        writeln!(out, "{STRONG}For the host{STRONG:#}")?;
    } else if host_only || !diff.identical {
        writeln!(out, "No change that the host must follow.")?;
    }
    for change in &diff.host_changes {
        let (sign, text) = match (&change.before, &change.after) {
            (Some(before), Some(after)) => ('~', format!("{} -> {}", before.text, after.text)),
            (Some(only), None) => ('-', only.text.clone()),
            (None, only) => ('+', only.iter().map(|only| only.text.as_str()).collect()),
        };
        writeln!(out, "  {sign} {}: {}", Escaped(&change.subject), Escaped(&text))?;
    }
    if diff.host_changes_are_cut {
        writeln!(out, "  A limit was reached, so there may be more.")?;
    }
    match diff.parts.as_deref() {
        _ if host_only => Ok(()),
        _ if diff.identical => writeln!(out, "The modules are the same but for id numbers and header words."),
        None => writeln!(out, "The instructions differ, and are too many to align."),
        Some([]) => {
            writeln!(out, "The instructions are the same, but the modules are not: their order may differ.")
        }
        Some(parts) => {
            writeln!(out, "{STRONG}Instructions{STRONG:#}")?;
            parts.iter().try_for_each(|part| {
                writeln!(
                    out,
                    "  {}: {} removed, {} added, {} changed",
                    Escaped(&part.name),
                    part.removed,
                    part.added,
                    part.changed
                )
            })
        }
    }
}
