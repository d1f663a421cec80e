use spirv_inspector::{Module, OpenError};

use super::{ASSEMBLY, assert_opens, names_in};

const PREFIXES: [fn(usize) -> String; 12] = [
    |_| String::new(),
    |line| format!("{}>", line % 2 + 1),
    |_| "> > ".into(),
    |_| "+".into(),
    |_| "// ".into(),
    |line| format!("{line:6}\t"),
    |line| format!("{line:>3} | "),
    |line| format!("[{line:3}%] "),
    |line| format!("2031-01-02T03:04:05.{}Z ", line * 7919),
    |line| format!("01-02 03:04:05.{line:03}  812  {} {} Render_GL: ", 990 + line, ["I", "W"][line % 2]),
    |line| format!("I/vulkan  ({:5}): ", line * 41),
    |line| format!("Jan  2 03:04:{line:02} host game[77]: [OpenXR 0x{:x}] ", line * 171),
];

const BEFORE: &str =
    "blur.comp\nwarning: 5\" of \"OpCapability Int8 is unused\n  %9 = OpLoad %1 %2\nIt's this:\n";
const AFTER: &str = "error: line 9: Missing OpFunctionEnd somewhere\n  %5 = OpLabel\n\n100% done\n";

fn prefixed(text: &str, prefix: fn(usize) -> String) -> String {
    text.lines().enumerate().map(|(index, line)| format!("{}{line}\n", prefix(index + 1))).collect()
}

#[test]
fn assembly_opens_among_other_lines_and_behind_any_prefix() {
    for prefix in PREFIXES {
        let log = prefixed(&format!("{BEFORE}{ASSEMBLY}{AFTER}"), prefix);
        assert_opens(prefixed(ASSEMBLY, prefix));
        assert_opens(&log);
        assert_opens(log.replace('\n', "\r\n"));
        assert_opens(format!("{BEFORE}{}{AFTER}", prefixed(ASSEMBLY, prefix)));
    }
    assert_opens(format!("[info] The module is: {ASSEMBLY}[info] Done"));
    assert_opens(format!("auto text = R\"(\n{})\";\n", ASSEMBLY.trim_end()));
    assert_opens(format!("It fails on this:\n```spirv\n{ASSEMBLY}```\nThanks"));
}

#[test]
fn assembly_needs_no_header() {
    let headless = &ASSEMBLY[ASSEMBLY.find("     OpCapability").unwrap()..];
    for prefix in PREFIXES {
        let module = Module::open(prefixed(&format!("{BEFORE}{headless}{AFTER}"), prefix)).unwrap();
        assert_eq!(module.words()[5..], super::words()[5..], "{}", prefix(1));
    }
}

#[test]
fn a_mistake_is_an_error_on_its_line_and_never_skipped() {
    let mistakes = [
        ("OpCapability Shader", "OpCapabilty Shader"),
        ("OpCapability Shader", "opCapability Shader"),
        ("OpCapability Int64", "Capability Int64"),
        ("OpMemoryModel Logical", "OpMemoryModel Logicl"),
        ("%3 = OpTypeVoid", "3 = OpTypeVoid"),
        ("%5 = OpLabel", "some words"),
        ("  OpReturn\n", "  stray OpReturn\n"),
        ("%6 = OpFunction", "Linking\n%6 = OpFunction"),
        (
            "%7 = OpLabel\n               OpReturn\n               OpFunctionEnd",
            "%7 = OpLabel OpReturn FunctionEnd",
        ),
    ];
    for prefix in PREFIXES {
        for (right, wrong) in mistakes {
            for start in [0, ASSEMBLY.find("     OpCapability").unwrap()] {
                let text = format!("{BEFORE}{}Done\n", &ASSEMBLY[start..]);
                let line = text[..text.find(right).unwrap()].matches('\n').count() + 1;
                let log = prefixed(&text.replacen(right, wrong, 1), prefix);
                match Module::open(&log) {
                    Err(OpenError::Syntax(error)) => assert_eq!(error.line, line, "{error}\n{log}"),
                    other => panic!("{:?}\n{log}", other.map(|_| "it opened")),
                }
            }
        }
    }
}

#[test]
fn colour_codes_and_html_are_undone() {
    for escape in ["\x1b", "^[", "␛", ""] {
        let coloured = ASSEMBLY.replace("%1", &format!("{escape}[1;33m%1{escape}[0m"));
        assert_opens(&coloured);
        assert_opens(prefixed(&coloured, |line| format!("\x1b[2K\x1b[32m{line}:\x1b[m ")));
    }
    let escaped = ASSEMBLY.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    assert_opens(escaped.replace('"', "&quot;").replace('é', "&eacute;"));
    assert_opens(prefixed(&escaped.replace('"', "&#x22;"), |_| "&gt; ".into()));
    let marked = escaped.replace("%4", "<span class=\"id\">%4</span>").replace('\n', "<br>");
    assert_opens(format!("<p>See:</p><pre><code>{marked}</code></pre>"));
}

#[test]
fn clean_assembly_keeps_entities_and_colour_codes_in_its_strings() {
    let text = "OpCapability Shader\n%1 = OpString \"&lt;\x1b[0m\"";
    assert_eq!(Module::open(text).unwrap().words(), spirv_inspector::assemble(text).unwrap());
}

#[test]
fn each_module_of_a_log_is_found() {
    assert_eq!(names_in(format!("{ASSEMBLY}{ASSEMBLY}")), ["line 1", "line 29"]);
    let log = prefixed(&format!("before\n{ASSEMBLY}after\n{ASSEMBLY}"), PREFIXES[8]);
    assert_eq!(names_in(log), ["line 2", "line 31"]);
}
