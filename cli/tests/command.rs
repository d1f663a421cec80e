//! The command as a build runs it.

use std::fs;
use std::io::Write;
use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};
use spirv_inspector::{DecompileOptions, IdStyle, Module};
use tempfile::TempDir;

/// A valid module with one hazard, on line 2 of its source.
const RISKY: &str = r#"; SPIR-V
; Version: 1.0
OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint Fragment %main "main" %color
OpExecutionMode %main OriginUpperLeft
%file = OpString "shaders/lit é.frag"
OpSource GLSL 450 %file "float x;
    color = x;"
OpName %main "main"
OpDecorate %color Location 0
%void = OpTypeVoid
%float = OpTypeFloat 32
%int = OpTypeInt 32 1
%one = OpConstant %float 1
%two = OpConstant %int 2
%output = OpTypePointer Output %float
%local = OpTypePointer Function %float
%color = OpVariable %output Output
%type = OpTypeFunction %void
%main = OpFunction %void None %type
%entry = OpLabel
%x = OpVariable %local Function
OpLine %file 2 0
%value = OpLoad %float %x
OpStore %color %value
OpReturn
OpFunctionEnd
"#;

fn clean() -> String {
    RISKY.replace("%local Function\n", "%local Function %one\n")
}

fn invalid() -> String {
    clean().replace("OpStore %color %value", "OpStore %color %two")
}

fn binary(assembly: &str) -> Vec<u8> {
    spirv_inspector::assemble(assembly).unwrap().iter().flat_map(|word| word.to_le_bytes()).collect()
}

struct Project(TempDir);

impl Project {
    fn new() -> Self {
        let project = Self(TempDir::new().unwrap());
        project.write("clean.spv", binary(&clean()));
        project.write("risky.spvasm", RISKY);
        project.write("invalid.spvasm", invalid());
        project
    }

    fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        let path = self.0.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_spirv-inspector"));
        command
            .args(arguments.split(' '))
            .current_dir(&self.0)
            .env_remove("NO_COLOR")
            .env_remove("CLICOLOR_FORCE");
        command
    }

    /// Gives the standard output.
    #[track_caller]
    fn expect(&self, status: i32, arguments: &str) -> String {
        let Output { status: found, stdout, stderr } = self.command(arguments).output().unwrap();
        let stdout = String::from_utf8(stdout).unwrap();
        assert_eq!(found.code(), Some(status), "{stdout}{}", String::from_utf8_lossy(&stderr));
        stdout
    }

    #[track_caller]
    fn json(&self, status: i32, arguments: &str) -> Value {
        serde_json::from_str(&self.expect(status, arguments)).unwrap()
    }
}

fn each<'v>(list: &'v Value, field: &str) -> Vec<&'v Value> {
    list.as_array().unwrap().iter().map(|item| &item[field]).collect()
}

#[test]
fn the_status_tells_clean_from_wrong_from_undone() {
    let project = Project::new();
    assert_eq!(project.expect(0, "check clean.spv"), "1 module: 0 errors, 0 warnings.\n");
    project.write("empty/notes.txt", "nothing");
    for (status, arguments) in [
        (0, "risky.spvasm"),
        (1, "risky.spvasm --deny-warnings"),
        (1, "risky.spvasm --deny uninitialized-read"),
        (0, "risky.spvasm --deny-warnings --allow uninitialized-read"),
        (1, "invalid.spvasm"),
        (1, "clean.spv --target-env opencl1.2"),
        (2, "clean.spv --target-env vulkan9"),
        (2, "clean.spv --allow no-such-rule"),
        (2, "invalid.spvasm missing.spv"),
        (2, "empty/notes.txt"),
        (2, "empty"),
        (2, "clean.spv --device clean.spv"),
    ] {
        project.expect(status, &format!("check {arguments}"));
    }
}

#[test]
fn a_finding_shows_its_source_line_and_marks_its_operand() {
    let text = Project::new().expect(1, "check invalid.spvasm");
    let lines: Vec<_> = text.lines().collect();
    assert!(lines[0].starts_with("error[store-type]: "), "{text}");
    assert!(lines[1].starts_with("  --> shaders/lit é.frag:2 (invalid.spvasm, #22, byte 0x"), "{text}");
    assert_eq!(
        lines[2..5],
        ["   |  color = x;", "   |  OpStore %color %two", "   |                 ^^^^ int"]
    );
}

#[test]
fn spirv_val_s_flags_relax_its_rules() {
    let project = Project::new();
    let block = clean()
        .replace(
            "%void =",
            "OpDecorate %S Block OpMemberDecorate %S 0 Offset 0 OpMemberDecorate %S 1 Offset 4 %void =",
        )
        .replace(
            "%type =",
            "%vec4 = OpTypeVector %float 4 %S = OpTypeStruct %float %vec4
             %to_S = OpTypePointer PushConstant %S %push = OpVariable %to_S PushConstant %type =",
        );
    project.write("block.spvasm", block);
    project.expect(1, "check block.spvasm --target-env vulkan1.0");
    project.expect(0, "check block.spvasm --target-env vulkan1.0 --scalar-block-layout");
    project.expect(0, "check clean.spv --allow-localsizeid --allow-vulkan-32-bit-bitwise");
    project.expect(0, "check clean.spv --max-id-bound 1000");
    project.expect(1, "check clean.spv --max-id-bound 2");
}

#[test]
fn a_folder_is_walked_in_order_past_bad_files_and_sidecars() {
    let project = Project::new();
    project.write("a/bad.spv", "not a module");
    project.write("a/x.spv.d", "x.spv: x.frag");
    project.write("b/cache.bin", [b"head".to_vec(), binary(RISKY).repeat(2)].concat());
    let found = project.json(2, "check . --format json");
    assert_eq!(each(&found["failures"], "path"), ["./a/bad.spv"]);
    assert_eq!(
        each(&found["modules"], "path"),
        ["./b/cache.bin", "./b/cache.bin", "./clean.spv", "./invalid.spvasm", "./risky.spvasm"]
    );
    assert_eq!(each(&found["modules"], "valid"), [true, true, true, false, true]);
    assert_eq!((&found["modules"][0]["part"], &found["passedOver"]), (&json!("byte 0x4"), &json!(1)));
}

#[test]
fn each_device_is_checked() {
    let project = Project::new();
    let device = |has: Value| {
        let features = json!({ "VkPhysicalDeviceFeatures": has });
        json!({
            "capabilities": { "all": { "features": features } },
            "profiles": { "VP_TEST": { "label": "Test", "api-version": "1.3.0", "capabilities": ["all"] } },
        })
        .to_string()
    };
    project.write("with.json", format!("\u{feff}{}", device(json!({ "shaderFloat64": true }))));
    project.write("without.json", device(json!({ "shaderFloat64": false })));
    project.write("silent.json", device(json!({})));
    project.write("wide.spvasm", clean().replace("OpMemoryModel", "OpCapability Float64\nOpMemoryModel"));
    project.expect(0, "check wide.spvasm --device with.json");
    let found = project.json(
        1,
        "check wide.spvasm --device with.json --device without.json --device silent.json --format json",
    );
    assert_eq!(each(&found["diagnostics"], "code"), ["device-unsupported", "device-unknown"]);
    assert!(found["diagnostics"][0]["message"].as_str().unwrap().contains("shaderFloat64"));
}

#[test]
fn sarif_points_at_source_lines() {
    let log = Project::new().json(1, "check risky.spvasm invalid.spvasm --format sarif");
    let run = &log["runs"][0];
    assert_eq!(
        (&log["version"], each(&run["results"], "level")),
        (&json!("2.1.0"), vec![&json!("warning"), &json!("error")])
    );
    for result in run["results"].as_array().unwrap() {
        assert_eq!(
            run["tool"]["driver"]["rules"][result["ruleIndex"].as_u64().unwrap() as usize]["id"],
            result["ruleId"]
        );
        assert_eq!(
            result["locations"][0]["physicalLocation"],
            json!({ "artifactLocation": { "uri": "shaders/lit%20%C3%A9.frag" }, "region": { "startLine": 2 } })
        );
    }
}

#[test]
fn a_baseline_survives_new_ids_and_fails_on_new_warnings() {
    for source in [RISKY.to_owned(), RISKY.replace("OpLine %file 2 0", "")] {
        let project = Project::new();
        project.write("out/a.spv", binary(&source));
        project.expect(0, "check out --write-baseline accepted.json --deny-warnings");
        project.write("out/a.spv", binary(&source.replace("%x", "%900").replace("%main", "%77")));
        assert!(
            project
                .expect(0, "check ./out/a.spv --baseline accepted.json")
                .contains("1 warning in the baseline")
        );
        project.write(
            "out/a.spv",
            binary(
                &source
                    .replace("OpReturn", "OpNoLine %again = OpLoad %float %x OpStore %color %again OpReturn"),
            ),
        );
        assert!(project.expect(1, "check out --baseline accepted.json").contains("0 errors, 1 warning."));
        project.expect(1, "check invalid.spvasm --write-baseline accepted.json");
    }
}

#[test]
fn a_baseline_of_version_1_opens_and_a_later_one_is_refused() {
    let project = Project::new();
    let warning = json!({ "path": "risky.spvasm", "code": "uninitialized-read", "function": "main", "text": "color = x;" });
    for (version, status) in [(1, 0), (2, 2)] {
        project.write("accepted.json", json!({ "version": version, "warnings": [warning] }).to_string());
        project.expect(status, "check risky.spvasm --baseline accepted.json");
    }
}

#[test]
fn colour_is_ours_alone() {
    let project = Project::new();
    project.write(
        "loud.spv",
        binary(&RISKY.replace("lit é", "\x1b]0;\u{9b}\x07").replace("color = x;", "\x1b[2J\r\u{202e}x")),
    );
    let coloured = |no_color| {
        let output =
            project.command("check loud.spv").env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color).output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    };
    assert!(coloured("").starts_with("\x1b[") && !coloured("").contains("\x1b[2J"));
    assert!(coloured("1").contains(r"\u001b[2J") && coloured("1").contains(r"\u202ex"));
    assert!(!coloured("1").contains(|letter: char| letter.is_control() && letter != '\n'));
}

#[test]
fn report_dis_and_code_give_what_the_functions_give() {
    let (project, module) = (Project::new(), Module::from_bytes(&binary(&clean())).unwrap());
    assert_eq!(project.json(0, "report clean.spv"), serde_json::to_value(module.report()).unwrap());
    assert_eq!(project.expect(0, "dis clean.spv").as_bytes(), module.disassemble(IdStyle::Friendly).unwrap());
    assert_eq!(
        project.expect(0, "dis clean.spv --raw-id").as_bytes(),
        module.disassemble(IdStyle::Raw).unwrap()
    );
    assert_eq!(project.expect(0, "code clean.spv"), module.decompile(&DecompileOptions::default()).unwrap());
    project.expect(2, "code clean.spv --entry-point other");
}

#[test]
fn standard_input_is_read_and_a_closed_pipe_ends_it_quietly() {
    let project = Project::new();
    let mut child = project
        .command("dis -")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(RISKY.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &[][..]));
}

#[test]
fn diff_tells_what_the_host_must_follow() {
    let project = Project::new();
    let named = clean().replace("OpDecorate", "OpName %color \"color\" OpDecorate");
    project
        .write("before.spv", binary(&named.replace("OpMemoryModel", "OpCapability Float64 OpMemoryModel")));
    project.write(
        "renumbered.spv",
        binary(&named.replace("OpMemoryModel", "OpCapability Float64 OpMemoryModel").replace("%x", "%900")),
    );
    let harmless = named.replace("%float 1", "%float 3").replace("\"color\"", "\"tint\"");
    project.write(
        "harmless.spv",
        binary(&harmless.replace("; Version", "; Generator: Google spiregg; 0\n; Version")),
    );
    project.write("moved.spv", binary(&named.replace("Location 0", "Location 1")));
    project.expect(0, "diff before.spv renumbered.spv");
    assert!(project.expect(1, "diff before.spv harmless.spv").contains("1 changed"));
    project.expect(0, "diff before.spv harmless.spv --host-only");
    assert!(project.expect(1, "diff before.spv moved.spv --host-only").contains("location 0 -> location 1"));
    project.expect(2, "diff before.spv missing.spv");
}

#[test]
fn pipeline_names_the_files_that_disagree() {
    let project = Project::new();
    let vertex = clean().replace("Fragment", "Vertex").replace("OpExecutionMode %main OriginUpperLeft", "");
    let fragment =
        clean().replace("Output", "Input").replace("OpStore %color %value", "%read = OpLoad %float %color");
    project.write("a.vert.spv", binary(&vertex));
    project.write("a.frag.spv", binary(&fragment));
    project.write("b.frag.spv", binary(&fragment.replace("Location 0", "Location 3")));
    project.expect(0, "pipeline a.vert.spv a.frag.spv");
    let found = project.json(1, "pipeline a.vert.spv b.frag.spv --format json");
    assert_eq!(
        (&found["diagnostics"][0]["code"], &found["diagnostics"][0]["path"]),
        (&json!("input-not-written"), &json!("b.frag.spv"))
    );
    assert_eq!(found["descriptors"], json!([]));
}
