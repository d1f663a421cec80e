//! Host structs, through gcc and rustc, which check the assertions in them.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use spirv_inspector::reflect::{Block, HostLanguage, HostStructError};
use spirv_inspector::{Id, Module, TypeId};

use super::{assembled, block, blocks, compiled};
use crate::support::{has_programs, open, shared_modules};

/// Sources that differ, to be compiled in one run of each compiler.
#[derive(Default)]
struct Batch {
    c: BTreeSet<String>,
    rust: BTreeSet<String>,
}

impl Batch {
    fn add(&mut self, module: &Module, block: &Block) {
        let [c, rust] = sources(module, block.type_id);
        // The assertions must be about the block's own numbers, or compiling would prove nothing.
        for member in block.members.iter().filter(|member| member.size != 0) {
            assert!(c.contains(&format!(") == {}, \"offset\");", member.offset)), "{c}");
            assert!(rust.contains(&format!(") == {});", member.offset)), "{rust}");
        }
        assert!(block.size == 0 || c.contains(&format!(") == {}, \"size\");", block.size)), "{c}");
        assert!(rust.contains(&format!(">() == {});", block.size)), "{rust}");
        self.c.insert(c);
        self.rust.insert(rust);
    }

    fn compile(&self) {
        if self.c.is_empty() || !has_programs(&["gcc", "rustc"]) {
            return;
        }
        let includes = self.c.first().unwrap().split("\n\n").next().unwrap();
        let function = |(index, source): (usize, &String)| {
            format!("void scope{index}(void) {{{}}}\n", source.strip_prefix(includes).unwrap())
        };
        let c = format!("{includes}\n{}", self.c.iter().enumerate().map(function).collect::<String>());
        for standard in ["-std=c11", "-std=gnu2x"] {
            let warnings = "-Wall -Wextra -Wpedantic -Wpadded -Wno-unused-local-typedefs -Werror";
            compile("gcc", &format!("{standard} -fsyntax-only {warnings}"), "host.c", &c);
        }
        let module = |(index, source)| format!("pub mod scope{index} {{\n{source}}}\n");
        let rust: String = self.rust.iter().enumerate().map(module).collect();
        compile("rustc", "--edition=2024 --crate-type=lib --emit=metadata -Dwarnings", "host.rs", &rust);
    }
}

fn compile(compiler: &str, options: &str, file: &str, source: &str) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(file), source).unwrap();
    let output =
        Command::new(compiler).args(options.split(' ')).arg(file).current_dir(&folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

fn sources(module: &Module, id: TypeId) -> [String; 2] {
    [HostLanguage::C, HostLanguage::Rust].map(|language| module.host_struct(id, language).unwrap())
}

fn compile_all_blocks(module: &Module) {
    let mut batch = Batch::default();
    blocks(&module.report()).for_each(|block| batch.add(module, block));
    assert!(!batch.c.is_empty());
    batch.compile();
}

/// A module whose struct `%1` has these members, each with its offset.
fn struct_of(members: &[(&str, u32)], annotations: &str) -> Module {
    let offset = |(index, (_, offset))| format!("OpMemberDecorate %1 {index} Offset {offset}\n");
    let offsets: String = members.iter().copied().enumerate().map(offset).collect();
    let types: String = members.iter().map(|(name, _)| format!(" %{name}")).collect();
    assembled(&format!(
        "{annotations}
        {offsets}
        OpDecorate %floats ArrayStride 16
        OpDecorate %cramped ArrayStride 2
        OpDecorate %huge ArrayStride 16
        OpDecorate %open ArrayStride 4
        %float = OpTypeFloat 32
        %double = OpTypeFloat 64
        %odd = OpTypeInt 24 0
        %uint = OpTypeInt 32 0
        %three = OpConstant %uint 3
        %many = OpConstant %uint 4000000000
        %vec3 = OpTypeVector %float 3
        %mat3 = OpTypeMatrix %vec3 3
        %floats = OpTypeArray %float %three
        %cramped = OpTypeArray %float %three
        %huge = OpTypeArray %float %many
        %open = OpTypeRuntimeArray %float
        %empty = OpTypeStruct
        %2 = OpTypeStruct %float %float
        %1 = OpTypeStruct{types}"
    ))
}

#[test]
fn every_shared_block_compiles_with_no_member_left_as_bytes() {
    let (mut batch, mut count) = (Batch::default(), 0);
    for path in [shared_modules("corpus"), shared_modules("cases")].concat() {
        let module = open(&path);
        for block in blocks(&module.report()) {
            let [c, _] = sources(&module, block.type_id);
            assert!(!c.contains("as bytes") && !c.contains("no bytes"), "{path:?}\n{c}");
            batch.add(&module, block);
            count += 1;
        }
    }
    println!("{count} blocks, of which {} differ", batch.c.len());
    batch.compile();
}

#[test]
fn all_blocks_of_a_module_are_one_file_that_compiles() {
    let mut batch = Batch::default();
    for module in [shared_modules("corpus"), shared_modules("cases")].concat().iter().map(|path| open(path)) {
        let report = module.report();
        let [c, rust] = [HostLanguage::C, HostLanguage::Rust].map(|it| module.host_structs(it).unwrap());
        if blocks(&report).count() > 1 {
            assert!(blocks(&report).all(|it| rust.contains(&format!(">() == {});", it.size))), "{rust}");
            batch.c.insert(c);
            batch.rust.insert(rust);
        }
    }
    batch.compile();
}

#[test]
fn padding_is_explicit() {
    let source = "struct Spark { vec3 at; }; layout(local_size_x = 1) in;
        layout(binding = 0) buffer Pool { uint live; Spark sparks[]; };
        void main() { live = 0; }";
    let Some(module) = compiled("comp", source) else { return };
    let [c, rust] = sources(&module, block(&module.report(), "Pool").type_id);
    let expected = "\
typedef struct Pool {
    uint32_t live; // uint
    uint8_t _pad0[12];
    struct Spark_stride16 sparks[]; // Spark[]
} Pool;
static_assert(offsetof(Pool, live) == 0, \"offset\");
static_assert(offsetof(Pool, sparks) == 16, \"offset\");
static_assert(sizeof(Pool) == 16, \"size\");
static_assert(sizeof(struct Spark_stride16) == 16, \"stride\");
";
    assert!(c.ends_with(expected), "{c}");
    let expected =
        "pub struct Spark_stride16 {\n    pub value: Spark, // one element\n    pub _pad0: [u8; 4],\n}";
    assert!(rust.contains(expected), "{rust}");
}

#[test]
fn any_name_gives_an_identifier() {
    let long = "x".repeat(500);
    let names = [
        "",
        "_",
        "int",
        "type",
        "Self",
        "self",
        "u8",
        "f32",
        "core",
        "uint8_t",
        "NULL",
        "INT32_MAX",
        "offsetof",
        "static_assert",
        "linux",
        "bool",
        "__LINE__",
        "_Bool",
        "_pad0",
        "9lives",
        "a",
        "a",
        "a_2",
        "a",
        "int_",
        "value",
        "member0",
        "größe",
        "名前",
        "*/ x /*",
        "a\nb",
        "a\\\\",
        "a??/",
        "\\\"; }",
        "\u{202e}x",
        &long,
        &long,
    ];
    let mut text = String::new();
    for (index, name) in names.iter().enumerate() {
        text += &format!(
            "OpName %s{index} \"{name}\"\nOpMemberName %s{index} 0 \"{name}\"\nOpMemberName %all {index} \"{name}\"
            OpMemberDecorate %s{index} 0 Offset 4\nOpMemberDecorate %all {index} Offset {}\n",
            index * 12
        );
    }
    text += "%float = OpTypeFloat 32\n";
    text.extend((0..names.len()).map(|index| format!("%s{index} = OpTypeStruct %float\n")));
    text += "%all = OpTypeStruct";
    text.extend((0..names.len()).map(|index| format!(" %s{index}")));
    compile_all_blocks(&assembled(&text));
}

#[test]
fn a_member_can_start_in_the_padding_of_the_one_before() {
    let members = [("floats", 0), ("float", 36), ("mat3", 48), ("float", 92)];
    let module = struct_of(&members, "OpMemberDecorate %1 2 MatrixStride 16");
    let [c, _] = sources(&module, TypeId(Id(1)));
    for line in [
        "f32_stride16 member0[2];",
        "float member0_last;",
        "f32x3_stride16 member2[2];",
        "float member2_last[3];",
    ] {
        assert!(c.contains(line), "{c}");
    }
    compile_all_blocks(&module);
}

#[test]
fn invalid_layouts_still_compile() {
    let layouts: [&[_]; 5] = [
        &[("float", 1), ("double", 6)],
        &[("double", 0), ("float", 4), ("float", 4)],
        &[("open", 0), ("empty", 0), ("odd", 4), ("cramped", 8), ("2", 16), ("open", 24)],
        &[("empty", 0)],
        &[("open", 0)],
    ];
    let mut batch = Batch::default();
    for module in layouts.map(|members| struct_of(members, "")) {
        batch.add(&module, &module.report().layouts[0]);
    }
    batch.compile();
}

#[test]
fn what_has_no_host_struct_is_refused() {
    let module = struct_of(&[("huge", 0)], "");
    let [huge, plain, undefined] = [1, 2, 999].map(|id| TypeId(Id(id)));
    let error = |id| module.host_struct(id, HostLanguage::C).unwrap_err();
    assert_eq!(error(huge), HostStructError::TooLarge(huge));
    assert_eq!(error(plain), HostStructError::NoLayout(plain));
    assert_eq!(error(undefined), HostStructError::NoLayout(undefined));
}
