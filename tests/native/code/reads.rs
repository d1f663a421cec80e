//! What the code says, word for word.

use spirv_inspector::{DecompileError, DecompileOptions, Id, Module};

use super::{Model, assembled, compile, decompile, module_with, optimize};
use crate::support::has_programs;

/// The last function's statements, on one line.
fn last_body(code: &str) -> String {
    let lines: Vec<_> =
        code.lines().rev().skip(1).take_while(|line| line.starts_with(' ')).map(str::trim).collect();
    lines.into_iter().rev().collect::<Vec<_>>().join(" ")
}

fn body_of(module: &Module) -> String {
    last_body(&module.decompile(&DecompileOptions::default()).unwrap())
}

fn shader(body: &str) -> Vec<u8> {
    let source = format!(
        "#version 450
        layout(binding = 0) buffer Data {{ uint words[]; }};
        uint a, b; int s; vec4 v; mat4 m;
        bool change(inout uint x, out uint y) {{ y = x++; return y > 3u; }}
        void main() {{ {body} }}"
    );
    compile(&source, "comp", "vulkan1.1").unwrap()
}

#[test]
fn what_a_person_wrote_comes_back() {
    if !has_programs(&["glslang"]) {
        return;
    }
    let statements = [
        "a = b - (b - a) * (a + b);",
        "s = -(-s) >> 1;",
        "words[a + 1u] += b;",
        "a = a > b && (b > 2u || s < 0) ? a : b;",
        "if (change(a, words[2])) return;",
        "v.zx = v.xy * 2.0;",
        "v = vec4(mat3(m) * v.xyz, 1.0);",
        "m = m * 2.0 + mat4(1.0);",
        "m = mat4(0.0);",
        "v = clamp(v, 0.0, 0.1);",
        "for (int i = 0; i < s; i++) { if (a > b) continue; a ^= 0xff00u; }",
        "while (a < b) { a *= 3u; }",
        "do { a--; } while (a > b);",
        "switch (a) { case 1u: case 2u: b++; case 3u: b--; break; default: return; }",
        "if (s < 0) { a = 1u; } else if (s > 0) { a = 2u; } else { b = 3u; }",
    ];
    let body = statements.join(" ");
    assert_eq!(last_body(&decompile(&shader(&body))), body);
}

#[test]
fn an_optimized_loop_has_one_variable_for_each_phi() {
    if has_programs(&["glslang", "spirv-opt"]) {
        let source = "uint sum = 0u; for (uint n = 0u; n < words[0]; n++) if (words[n] > 9u) sum += words[n]; words[0] = sum;";
        let code = last_body(&decompile(&optimize(&shader(source), &["-O"])));
        let sum = code.split(' ').nth(1).unwrap();
        assert_eq!(
            code.replace(sum, "sum"),
            "uint sum = 0u; for (uint i = 0u; i < words[0]; i++) { if (words[i] > 9u) { sum += words[i]; } } words[0] = sum;"
        );
    }
}

#[test]
fn a_load_stays_before_a_store_and_the_opcode_gives_the_sign() {
    let body =
        "%100 = OpLoad %uint %a\nOpStore %a %one\n%101 = OpSDiv %uint %100 %one\nOpStore %b %101\nOpReturn";
    assert_eq!(body_of(&module_with(Model::Shader, body)), "uint _100 = a; a = 1u; b = uint(int(_100) / 1);");
}

#[test]
fn a_name_that_a_person_gives_makes_a_variable() {
    let mut module = module_with(
        Model::Shader,
        "%100 = OpLoad %uint %a\n%101 = OpNot %uint %100\nOpStore %b %101\nOpReturn",
    );
    assert_eq!(body_of(&module), "b = ~a;");
    module.rename(Id(101), "float */ mask");
    assert_eq!(body_of(&module), "uint float_mask = ~a; b = float_mask;");
}

#[test]
fn a_kernel_is_structured_where_it_can_be() {
    let test = |id: u32, variable| {
        format!("%{id} = OpLoad %uint %{variable}\n%{} = OpIEqual %bool %{id} %zero", id + 1)
    };
    let (first, second) = (test(100, "a"), test(102, "b"));
    let both = format!(
        "{first}\nOpBranchConditional %101 %110 %112\n%110 = OpLabel\n{second}\nOpBranchConditional %103 %111 %112
        %111 = OpLabel\nOpStore %a %one\nOpBranch %113\n%112 = OpLabel\nOpStore %b %one\nOpBranch %113
        %113 = OpLabel\nOpStore %a %zero\nOpReturn"
    );
    assert_eq!(
        body_of(&module_with(Model::Kernel, &both)),
        "if (a == 0u && b == 0u) { a = 1u; } else { b = 1u; } a = 0u;"
    );

    // The cycle has two ways in.
    let irreducible = format!(
        "{first}\nOpBranchConditional %101 %110 %111\n%110 = OpLabel\nOpStore %a %one\nOpBranch %111
        %111 = OpLabel\n{second}\nOpBranchConditional %103 %110 %112\n%112 = OpLabel\nOpReturn"
    );
    assert_eq!(
        body_of(&module_with(Model::Kernel, &irreducible)),
        "if (a != 0u) goto label_111; label_110: a = 1u; label_111: if (b == 0u) goto label_110;"
    );
}

#[test]
fn what_glsl_lacks_or_is_broken_reads_by_its_own_name() {
    let body = "%100 = OpSizeOf %uint %a\nOpStore %b %100\nOpStore %a %999\nOpBranch %998\n%101 = OpLabel\nOpStore %b %one";
    assert_eq!(
        body_of(&module_with(Model::Shader, body)),
        "if (false) { // No branch leads here. b = 1u; // This block has no terminator. } \
        b = OpSizeOf(&a); a = undefined_999; goto label_998;"
    );
}

#[test]
fn an_entry_point_shows_only_what_it_uses() {
    let function = |name| {
        format!(
            "%{name} = OpFunction %void None %signature\n%{name}_entry = OpLabel\nOpReturn\nOpFunctionEnd"
        )
    };
    let module = Module::from_bytes(&assembled(&format!(
        "OpMemoryModel Logical GLSL450\nOpEntryPoint Vertex %first \"first\"\nOpEntryPoint Fragment %second \"second\"
        %void = OpTypeVoid\n%signature = OpTypeFunction %void\n{}\n{}",
        function("first"),
        function("second")
    )))
    .unwrap();
    let with = |name: Option<&str>| {
        let mut options = DecompileOptions::default();
        options.entry_point = name.map(String::from);
        module.decompile(&options)
    };
    assert_eq!(
        with(Some("second")).unwrap(),
        "#version 460\n\n// Fragment entry point \"second\"\nvoid main() {\n}\n"
    );
    assert!(with(None).unwrap().ends_with(
        "#ifdef OTHER_ENTRY_POINTS\n// Fragment entry point \"second\"\nvoid second() {\n}\n#endif\n"
    ));
    let known = vec!["first".into(), "second".into()];
    assert_eq!(with(Some("third")), Err(DecompileError::UnknownEntryPoint { name: "third".into(), known }));
}
