//! The `spirv-inspector` command: arguments, files and output formats. What it knows of SPIR-V is the library's.

mod arguments;
mod baseline;
mod check;
mod diff;
mod files;
mod finding;
mod formats;
mod outcome;
mod output;
mod pipeline;

use std::process::ExitCode;

use clap::Parser;
use spirv_inspector::{DecompileOptions, IdStyle};

use arguments::{Arguments, Command};

/// Later ones are worse.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Clean = 0,
    Findings = 1,
    Failed = 2,
}

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    let status = run(Arguments::parse().command).unwrap_or_else(|error| {
        output::complain(&error.to_string());
        Status::Failed
    });
    ExitCode::from(status as u8)
}

fn run(command: Command) -> Result<Status> {
    match command {
        Command::Check(arguments) => return check::run(&arguments),
        Command::Pipeline { paths, reporting } => return pipeline::run(&paths, &reporting),
        Command::Diff { before, after, host_only, format } => {
            return diff::run(&before, &after, host_only, format);
        }
        Command::Report { file } => output::json(&files::open_one(&file)?.report())?,
        Command::Dis { file, raw_id } => {
            let style = if raw_id { IdStyle::Raw } else { IdStyle::Friendly };
            output::verbatim(&files::open_one(&file)?.disassemble(style)?)?;
        }
        Command::Code { file, entry_point } => {
            let mut options = DecompileOptions::default();
            options.entry_point = entry_point;
            output::verbatim(files::open_one(&file)?.decompile(&options)?.as_bytes())?;
        }
    }
    Ok(Status::Clean)
}
