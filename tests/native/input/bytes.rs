use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::json;
use spirv_inspector::{Module, OpenError, assemble};

use super::{ASSEMBLY, assert_opens, binary, names_in, words};

fn list(separator: &str, spell: impl Fn(u8) -> String) -> String {
    binary().into_iter().map(spell).collect::<Vec<_>>().join(separator)
}

/// A line for each `width` bytes.
fn rows(width: usize, spell: impl Fn(usize, &[u8]) -> String) -> String {
    binary().chunks(width).enumerate().map(|(row, bytes)| spell(row * width, bytes) + "\n").collect()
}

/// Little-endian numbers of `size` bytes, in hex.
fn numbers(bytes: &[u8], size: usize, before: &str) -> String {
    let digits = |number: &[u8]| number.iter().rev().map(|byte| format!("{byte:02x}")).collect::<String>();
    bytes.chunks(size).map(|number| format!("{before}{}", digits(number))).collect()
}

#[test]
fn bytes_open_as_other_languages_print_them() {
    let escaped = binary().escape_ascii().to_string();
    for text in [
        format!("b'{escaped}'"),
        format!(">>> code\nbytearray(b\"{escaped}\")\n>>> "),
        format!("code = (\n{})", rows(9, |_, bytes| format!("  b'{}'", bytes.escape_ascii()))),
        format!("const char code[] = \"{}\";", list("", |byte| format!("\\{byte:03o}"))),
        format!("String code = \"{}\";", list("\" +\n\"", |byte| format!("\\u{byte:04x}"))),
        format!("byte[] code = {{ {} }};", list(", ", |byte| format!("(byte) {}", byte as i8))),
        format!("char code[] = {{{}}};", list(",", |byte| format!("(unsigned char)0x{byte:X}"))),
        format!("val code = byteArrayOf({})", list(", ", |byte| format!("0x{byte:02x}.toByte()"))),
        format!("[resource]\ncode = PackedByteArray({})\n", list(", ", |byte| byte.to_string())),
        format!("{:02x?}", binary()),
        rows(1, |_, byte| numbers(byte, 1, " ")),
        format!("\"{}\"", rows(57, |_, bytes| STANDARD.encode(bytes)).trim_end()),
        format!(
            "$1 = {{{}}}",
            list(", ", |byte| byte.to_string()).replace(" 0, 0, 0, 0, 0,", " 0 <repeats 5 times>,")
        ),
        format!("code = PackedByteArray(\"{}\")\n", STANDARD.encode(binary())),
        format!("$1 = {{{}}}\n(gdb) ", words().iter().map(|word| format!("{word:#x}, ")).collect::<String>()),
    ] {
        assert_opens(text);
    }
}

#[test]
fn a_debugger_s_memory_opens() {
    for (size, before) in [(1, "\t0x"), (2, "\t0x"), (4, "\t0x"), (4, "    0x")] {
        let line = |at: usize, bytes: &[u8]| {
            format!("{:#x} <f<int>(int)::a+{at}>:{}", 4096 + at, numbers(bytes, size, before))
        };
        assert_opens(format!("(gdb) x/99x a\n{}(gdb) quit", rows(8, line)));
    }
    assert_opens(rows(16, |at, bytes| format!("{:#x}:{}  ..#.", 0x7ffe_0000 + at, numbers(bytes, 1, " "))));
}

#[test]
fn bytes_open_in_a_log() {
    for text in [
        rows(16, |at, bytes| format!("{at:08x}:{}", numbers(bytes, 1, " "))),
        rows(16, |_, bytes| numbers(bytes, 4, " ")),
        rows(16, |_, bytes| numbers(bytes, 4, " 0x")),
        rows(57, |_, bytes| STANDARD.encode(bytes)),
    ] {
        let log = format!("The shader:\n{text}Done\n");
        assert_opens(&log);
        assert_opens(
            log.lines().enumerate().map(|(at, line)| format!("[0.{at}] I: {line}\n")).collect::<String>(),
        );
    }
    assert_opens(format!("warning: bad shader {} (skipped)\n", STANDARD.encode(binary())));
}

#[test]
fn any_form_opens_in_a_json_string() {
    let base64 = STANDARD.encode(binary());
    assert_opens(json!(ASSEMBLY).to_string());
    assert_opens(json!({ "log": format!("a.comp\n{ASSEMBLY}") }).to_string().replace('é', "\\u00e9"));
    assert_opens(
        format!("{:#}", json!({ "name": "OpMemoryModel", "stages": [{ "code": base64 }] }))
            .replace('/', "\\/"),
    );
    assert_opens(json!({ "uri": format!("data:;base64,{base64}") }).to_string());
    assert_opens(json!({ "body": json!({ "code": ASSEMBLY }).to_string() }).to_string());
    assert_opens(
        ASSEMBLY.lines().map(|line| format!("{}\n", json!(format!("{line}\n")))).collect::<String>(),
    );
    assert_eq!(names_in(json!({ "a": base64, "b": ASSEMBLY }).to_string()), ["a (line 1)", "b (line 1)"]);

    let error = Module::open(json!({ "a": ASSEMBLY.replace("Int64", "Int46") }).to_string()).unwrap_err();
    assert!(error.to_string().starts_with("In the text of the string at a (line 1): \"Int46\""), "{error}");
}

#[test]
fn modules_are_cut_out_of_other_files() {
    let swapped: Vec<_> = words().iter().flat_map(|word| word.to_be_bytes()).collect();
    // What follows each module could be taken for instructions.
    let (nop, lone_magic) = (0x1_0000_u32.to_le_bytes(), &binary()[..8]);
    let file =
        [b"!<arch>\n1", &binary()[..], &nop, &swapped, &binary(), &[0; 9], lone_magic, &[0; 40]].concat();
    assert_eq!(
        names_in(&file),
        [9, 13 + swapped.len(), 13 + 2 * swapped.len()].map(|at| format!("byte {at:#x}"))
    );
    assert_opens([b"cache", &binary()[..], b"more data"].concat());
    assert_eq!(Module::open_all(binary().repeat(3)).unwrap().len(), 3);

    let cut = Module::open([b"cache", &binary()[..binary().len() - 6]].concat()).unwrap();
    assert!(cut.faults()[0].to_string().contains("cut short"));
}

#[test]
fn limits_hold() {
    let file = [b"cache".to_vec(), binary()[..28].repeat(70_000)].concat();
    assert!(matches!(Module::open_all(file), Err(OpenError::TooManyModules)));
    assert!(assemble(vec![0; (256 << 20) + 1]).unwrap_err().message.contains("larger than the limit"));
}
