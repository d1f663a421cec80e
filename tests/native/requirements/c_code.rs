//! The device-creation code, compiled against Vulkan's headers.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use spirv_inspector::Module;
use spirv_inspector::grammar::Kind;
use spirv_inspector::requirements::DeviceSetup;

use super::samples::assemble_with_main;
use super::{Subject, all_subjects};
use crate::support::{has_programs, is_present};

/// The headers of the registry that the tables come from. They are in the conda environment on PATH.
pub fn headers() -> Option<PathBuf> {
    let mut folders =
        env::split_paths(&env::var_os("PATH")?).map(|bin| bin.with_file_name("include")).collect::<Vec<_>>();
    folders.retain(|it| it.join("vulkan/vulkan.h").exists() && it.with_file_name("conda-meta").exists());
    (has_programs(&["gcc"]) && is_present("libvulkan-headers", !folders.is_empty()))
        .then(|| folders.remove(0))
}

pub fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let text = String::from_utf8_lossy(&output.stdout);
    let last_lines: Vec<_> = text.lines().rev().take(5).collect();
    assert!(
        output.status.success(),
        "{command:?}: {}\n{last_lines:#?}",
        String::from_utf8_lossy(&output.stderr)
    );
    text.into()
}

pub fn gcc(headers: &Path, folder: &Path) -> Command {
    let mut command = Command::new("gcc");
    command
        .args(["-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror", "-I.", "-I"])
        .arg(headers)
        .current_dir(folder);
    command
}

/// The functions as one source, with a number after each one's name.
pub fn numbered<'a>(codes: impl Iterator<Item = &'a String>) -> String {
    codes
        .enumerate()
        .map(|(number, code)| code.replace("create_device", &format!("create_device_{number}")))
        .collect()
}

pub fn setups(module: &Module) -> Vec<DeviceSetup> {
    module.requirements().vulkan.map(|vulkan| vulkan.device_setups()).unwrap_or_default()
}

#[test]
fn the_code_for_every_capability_and_module_compiles() {
    let Some(headers) = headers() else { return };
    let declaring = Kind::Capability.entries().map(|entry| {
        let bytes = assemble_with_main("1.0", &format!("OpCapability {}", entry.name()));
        Module::from_bytes(&bytes).unwrap()
    });
    let subjects = all_subjects();
    let modules = declaring.chain(subjects.iter().map(Subject::module));
    let codes: BTreeSet<_> = modules.flat_map(|module| setups(&module)).map(|setup| setup.code).collect();
    assert!(codes.len() > 500);

    // The switch for beta extensions counts only before the first include.
    let (beta, stable): (Vec<_>, Vec<_>) = codes.iter().partition(|code| code.contains("VK_ENABLE_BETA"));
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("beta.c"), numbered(beta.into_iter())).unwrap();
    fs::write(folder.path().join("stable.c"), numbered(stable.into_iter())).unwrap();
    output_of(gcc(&headers, folder.path()).args(["-fsyntax-only", "beta.c", "stable.c"]));
}
