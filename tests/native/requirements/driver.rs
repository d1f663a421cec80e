//! Against a real driver: lavapipe under the validation layers, on devices that our code creates.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use serde::Deserialize;
use serde_json::Value;
use spirv_inspector::Module;
use spirv_inspector::grammar::{ExecutionModel, Op, SourceLanguage};
use spirv_inspector::reflect::DescriptorType;
use spirv_inspector::requirements::{DeviceFile, DeviceSetup, Status};

use super::c_code::{gcc, headers, numbered, output_of, setups};
use super::{Subject, all_subjects, assert_none, names_with, samples};
use crate::support::{has_programs, is_present};

const DRIVER_SOURCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/native/requirements/driver.c");
const VALIDATION_LAYER: &str = "/usr/share/vulkan/explicit_layer.d/VkLayer_khronos_validation.json";

/// The complaint that driver.c provokes, to show that the layers have looked at the stage.
const REACHED_STAGE: &str = "VUID-VkSpecializationInfo-offset-00773";
/// driver.c gives every pipeline an empty layout.
const EMPTY_LAYOUT: &str = "VUID-VkComputePipelineCreateInfo-layout-00703";

/// Complaints that no feature or extension would mend: a part of the subject's name, and of the message.
const EXCUSED: [(&str, &str); 7] = [
    // These modules are invalid.
    ("legacy/", "Location-04916"),
    ("multi_entrypoint", "require either an OriginUpperLeft"),
    ("rust-gpu/", "OutputVertices=0"),
    ("rust-gpu/", "Invocations=0"),
    // The layers' spirv-val is older than the rule that allows this.
    (".gVS.opt.spv", "Non-semantic OpExtInst within function definition"),
    // The rule is about Block, and these layers apply it to BufferBlock too.
    ("Narrow storage with arithmetic", "uniformAndStorageBuffer16BitAccess-06332"),
    // These layers hold each stage to the operations of the whole module.
    ("Only the stage that reaches", "VK_SHADER_STAGE_VERTEX_BIT"),
];

/// A module on a device made by one set-up.
struct Trial {
    subject: Subject,
    setup: DeviceSetup,
}

struct Lavapipe {
    headers: PathBuf,
    manifest: String,
    folder: tempfile::TempDir,
}

impl Lavapipe {
    /// `None` if the test is skipped.
    fn find() -> Option<Self> {
        let manifest = format!("/usr/share/vulkan/icd.d/lvp_icd.{}.json", env::consts::ARCH);
        let is_installed = [&manifest, VALIDATION_LAYER].iter().all(|path| Path::new(path).exists());
        let headers = headers()?;
        (has_programs(&["vulkaninfo"]) && is_present("lavapipe with the validation layers", is_installed))
            .then(|| Self { headers, manifest, folder: tempfile::tempdir().unwrap() })
    }

    fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.folder).env("VK_ICD_FILENAMES", &self.manifest);
        // The layers keep a list of the modules that have passed, which would outlive a device.
        command.env("VK_LAYER_DISABLES", "VK_VALIDATION_FEATURE_DISABLE_SHADER_VALIDATION_CACHE_EXT");
        command
    }

    fn description(&self) -> Value {
        output_of(self.command("vulkaninfo").args(["--json", "-o", "device.json"]));
        serde_json::from_slice(&fs::read(self.folder.path().join("device.json")).unwrap()).unwrap()
    }

    fn build(&self, setups: &[&DeviceSetup]) {
        let mut source =
            numbered(setups.iter().map(|setup| &setup.code)) + "static const struct setup SETUPS[] = {\n";
        for (number, DeviceSetup { version, instance_extensions, .. }) in setups.iter().enumerate() {
            let names = [&["VK_EXT_debug_utils"], &instance_extensions[..]].concat();
            let (minor, count, names) = (version.minor, names.len(), names.join("\", \""));
            source +=
                &format!("{{VK_API_VERSION_1_{minor}, {count}, {{\"{names}\"}}, create_device_{number}}},\n");
        }
        fs::write(self.folder.path().join("setups.h"), source + "};\n").unwrap();
        output_of(gcc(&self.headers, self.folder.path()).args([
            DRIVER_SOURCE,
            "-o",
            "driver",
            "-l:libvulkan.so.1",
        ]));
    }

    /// For each trial, the layers' complaints. Those with the same set-up should be next to one another.
    fn complaints(&self, trials: &[Trial]) -> Vec<Vec<String>> {
        let groups: Vec<_> = trials.chunk_by(|one, next| one.setup.code == next.setup.code).collect();
        self.build(&groups.iter().map(|group| &group[0].setup).collect::<Vec<_>>());
        let numbered_trials =
            groups.iter().enumerate().flat_map(|(setup, group)| group.iter().map(move |it| (setup, it)));
        let mut input = String::new();
        for (index, (setup, trial)) in numbered_trials.enumerate() {
            let module = trial.subject.module();
            fs::write(self.folder.path().join(format!("{index}.spv")), without_source_language(&module))
                .unwrap();
            let first = module.entry_points().next().unwrap();
            let (stage, layout) = (stage_bit(first.execution_model), layout_of(&module));
            input += &format!("{setup} {stage} {} {layout} {index}.spv\n", first.name);
        }
        let input_path = self.folder.path().join("input.txt");
        fs::write(&input_path, input).unwrap();
        let output = output_of(
            self.command(self.folder.path().join("driver")).stdin(fs::File::open(input_path).unwrap()),
        );
        let reports = output.split("# module\n").skip(1);
        let complaints: Vec<_> = reports.map(|report| report.lines().map(String::from).collect()).collect();
        assert_eq!(complaints.len(), trials.len());
        complaints
    }
}

/// Debian's layers refuse a module in a language that is newer than they are, such as Slang.
fn without_source_language(module: &Module) -> Vec<u8> {
    let mut words = module.words().to_vec();
    for source in module.instructions().filter(|instruction| instruction.opcode() == Op::Source) {
        words[source.byte_offset() as usize / 4 + 1] = SourceLanguage::Unknown.0;
    }
    words.into_iter().flat_map(u32::to_ne_bytes).collect()
}

/// The end of the first entry point's push constants, and its descriptors of each of Vulkan 1.0's types.
fn layout_of(module: &Module) -> String {
    use DescriptorType as D;
    let report = module.report();
    let entry_point = &report.entry_points[0];
    let used = || {
        report
            .descriptors
            .iter()
            .filter(|it| entry_point.descriptors.contains(&it.id) && it.alias_of.is_none())
    };
    let types = [
        D::Sampler,
        D::CombinedImageSampler,
        D::SampledImage,
        D::StorageImage,
        D::UniformTexelBuffer,
        D::StorageTexelBuffer,
        D::UniformBuffer,
        D::StorageBuffer,
    ];
    let counts = types
        .map(|kind| used().filter(|it| it.descriptor_type == kind).map(|it| it.count.unwrap_or(1)).sum());
    let pushed = entry_point.push_constant_range.map_or(0, |range| range.offset + range.size);
    [pushed].iter().chain(&counts).map(u64::to_string).collect::<Vec<_>>().join(" ")
}

fn stage_bit(model: ExecutionModel) -> u32 {
    assert!(model <= ExecutionModel::GLCompute, "no stage bit for {model}");
    1 << model.0
}

/// Whether the device has the very alternatives that a set-up chose.
fn can_create(description: &Value, setup: &DeviceSetup) -> bool {
    let device = &description["capabilities"]["device"];
    let minor =
        device["properties"]["VkPhysicalDeviceProperties"]["apiVersion"].as_u64().unwrap() >> 12 & 0x3ff;
    let has_feature =
        |name: &str| device["features"].as_object().unwrap().values().any(|it| it[name] == true);
    u64::from(setup.version.minor) <= minor
        && setup.extensions.iter().all(|name| device["extensions"].get(name).is_some())
        && setup.features.iter().filter_map(|it| it.feature).all(has_feature)
}

#[test]
fn lavapipe_takes_each_module_on_a_device_with_exactly_our_list() {
    let Some(lavapipe) = Lavapipe::find() else { return };
    let description = lavapipe.description();
    let device = DeviceFile::deserialize(&description).unwrap().into_device(None).unwrap();
    let (mut trials, mut modules) = (Vec::new(), 0);
    for subject in all_subjects() {
        let module = subject.module();
        let requirements = module.requirements();
        let is_sound = module.faults().is_empty()
            && names_with(&requirements, Status::Missing).is_empty()
            && !requirements.spirv.lowest.is_violated;
        if is_sound && device.check(&requirements).supported {
            let mut usable = setups(&module).into_iter().filter(|setup| can_create(&description, setup));
            let lowest = usable.next().unwrap_or_else(|| panic!("{}: no set-up suits", subject.name));
            let ends = [lowest].into_iter().chain(usable.next_back());
            trials.extend(ends.map(|setup| Trial { subject: subject.clone(), setup }));
            modules += 1;
        }
    }
    trials.sort_by(|one, other| one.setup.code.cmp(&other.setup.code));
    eprintln!("{modules} modules, {} trials", trials.len());

    let mut failures = Vec::new();
    for (Trial { subject, setup }, mut complaints) in trials.iter().zip(lavapipe.complaints(&trials)) {
        if complaints.is_empty() {
            complaints.push("The layers did not look at it.".into());
        }
        let is_excused = |line: &String| {
            [REACHED_STAGE, EMPTY_LAYOUT].iter().any(|rule| line.starts_with(rule))
                || EXCUSED.iter().any(|(name, words)| subject.name.contains(name) && line.contains(words))
        };
        let real = complaints.iter().filter(|line| !is_excused(line));
        failures.extend(real.map(|line| format!("{} on {}: {line}", subject.name, setup.version)));
    }
    assert_none(&failures);
}

#[test]
fn the_layers_complain_on_a_device_without_our_list() {
    let (Some(lavapipe), Some(plain)) = (Lavapipe::find(), samples::titled("Nothing but Vulkan 1.0")) else {
        return;
    };
    let bare = setups(&plain.module()).swap_remove(1);
    let expected = [
        ("64-bit arithmetic", "Float64"),
        ("A store in a fragment shader, through a call", "fragmentStoresAndAtomics"),
        ("Scalar layout", "layout rules"),
        ("Printing", "SPV_KHR_non_semantic_info"),
    ];
    let trials = expected
        .map(|(title, _)| Trial { subject: samples::titled(title).unwrap().clone(), setup: bare.clone() });
    for ((title, words), complaints) in expected.into_iter().zip(lavapipe.complaints(&trials)) {
        assert!(complaints.iter().any(|line| line.contains(words)), "{title}: {complaints:#?}");
    }
}

#[test]
fn the_layers_agree_with_our_verdict_on_each_side_of_a_limit() {
    let Some(lavapipe) = Lavapipe::find() else { return };
    let device = DeviceFile::deserialize(&lavapipe.description()).unwrap().into_device(None).unwrap();
    let pairs = samples::bounds().iter().filter(|[inside, _]| !inside.words("lavapipe").is_empty());
    let sides: Vec<_> = pairs.flat_map(|pair| pair.iter().zip([true, false])).collect();
    let trial = |subject: &Subject| Trial {
        subject: subject.clone(),
        setup: setups(&subject.module()).swap_remove(0),
    };
    let trials: Vec<_> = sides.iter().map(|(sample, _)| trial(&sample.subject)).collect();
    let mut failures = Vec::new();
    for ((sample, is_inside), complaints) in sides.into_iter().zip(lavapipe.complaints(&trials)) {
        let ours = device.check(&sample.subject.requirements()).supported;
        let theirs = !complaints.iter().any(|line| line.contains(sample.words("lavapipe")[0]));
        if [ours, theirs] != [is_inside; 2] {
            failures.push(format!(
                "{}, inside: {is_inside}, we accept: {ours}\n{complaints:#?}",
                sample.subject.name
            ));
        }
    }
    assert_none(&failures);
}
