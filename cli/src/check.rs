//! `check`: validation, hazards and devices, for many files at once.

use std::path::Path;

use indicatif::{ProgressBar, ProgressFinish};
use rayon::prelude::*;
use spirv_inspector::ValidateOptions;
use spirv_inspector::requirements::{Device, DeviceFile, Need};

use crate::arguments::Check;
use crate::files::{self, Failure, Input};
use crate::finding::{DEVICE_UNKNOWN, DEVICE_UNSUPPORTED, Finding, Subject};
use crate::outcome::{CheckedModule, Outcome, Verdict};
use crate::{Result, Status};

pub fn run(arguments: &Check) -> Result<Status> {
    let devices = arguments.devices.iter().map(|path| read_device(path)).collect::<Result<Vec<_>>>()?;
    let (inputs, options) = (files::list(&arguments.paths), arguments.validate_options());
    // It shows only where standard error is a terminal.
    let progress = ProgressBar::new(inputs.len() as u64).with_finish(ProgressFinish::AndClear);
    let outcomes: Vec<_> = (inputs.par_iter().with_max_len(1))
        .map(|input| check_file(input, &options, &devices))
        .inspect(|_| progress.inc(1))
        .collect();
    drop(progress);
    let mut all = Outcome::default();
    outcomes.into_iter().for_each(|outcome| all.append(outcome));
    all.report(&arguments.reporting, ())
}

fn read_device(path: &Path) -> Result<Device> {
    let file: DeviceFile = files::read_json(path, "a device description")?;
    Ok(file.into_device(None).map_err(|error| Failure::new(path, error))?)
}

fn check_file(input: &Input, options: &ValidateOptions, devices: &[Device]) -> Outcome {
    let modules = match input.open() {
        Ok(modules) => modules,
        Err(failure) => return Outcome { failures: vec![failure], ..Outcome::default() },
    };
    let mut outcome = Outcome { passed_over: modules.is_empty().into(), ..Outcome::default() };
    for (origin, module) in modules {
        let (subject, validation) = (Subject { origin: &origin, module: &module }, module.validate(options));
        let diagnostics = validation.diagnostics.into_iter().chain(module.hazards());
        outcome.diagnostics.extend(diagnostics.map(|diagnostic| subject.finding(diagnostic)));
        for device in devices {
            let missing = device.check(&module.requirements()).missing;
            outcome.diagnostics.extend(missing.iter().map(|need| unmet(subject, device, need)));
        }
        let (valid, environment, unchecked) =
            (validation.valid, validation.environment.name(), validation.unchecked);
        outcome
            .modules
            .push(CheckedModule { origin, verdict: Some(Verdict { valid, environment, unchecked }) });
    }
    outcome
}

fn unmet(subject: Subject, device: &Device, need: &Need) -> Finding {
    let (code, verdict) = match &need.shortfall {
        Some(shortfall) if shortfall.unstated => (DEVICE_UNKNOWN, "Not known to run"),
        _ => (DEVICE_UNSUPPORTED, "Does not run"),
    };
    let mut message =
        format!("{verdict} on {}: {}.", device.profile().label, need.reason.trim_end_matches('.'));
    if !need.any_of.is_empty() {
        message += &format!(" It needs {}.", need.alternatives_text());
    }
    message.extend(need.shortfall.iter().map(|shortfall| format!(" {}", shortfall.message)));
    subject.error(code, message, need.instructions.first.first().copied(), None)
}
