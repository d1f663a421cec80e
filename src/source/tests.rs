use super::*;
use syntax::SyntaxRole;

const OP_LINE: &str = include_str!("../../tests/fixtures/source/op-line.spvasm");
const SHADER_SET: &str = include_str!("../../tests/fixtures/source/shader-debug-info.spvasm");
const OPENCL_SET: &str = include_str!("../../tests/fixtures/source/opencl-debug-info.spvasm");
const OLDEST_SET: &str = include_str!("../../tests/fixtures/source/debug-info.spvasm");

struct Opened {
    module: Module,
    map: SourceMap,
}

impl Opened {
    fn new(assembly: &str) -> Self {
        let module = Module::from_bytes(bytemuck::cast_slice(&crate::assemble(assembly).unwrap())).unwrap();
        Self { map: SourceMap::new(&module), module }
    }

    fn frames(&self, id: u32) -> Vec<SourceFrame<'_>> {
        self.map.frames(&self.module, self.module.definition(Id(id)).unwrap().index())
    }

    /// As the fixtures write it.
    fn location(&self, id: u32) -> String {
        let text = |frame: &SourceFrame| {
            let column = frame.column.map_or(String::new(), |column| format!(":{column}"));
            let function = frame.function.as_ref().map_or(String::new(), |name| format!(" in {name}"));
            format!("{}:{}{column}{function}", frame.file_name, frame.line)
        };
        let frames: Vec<_> = self.frames(id).iter().map(text).collect();
        if frames.is_empty() { "nowhere".into() } else { frames.join(" < ") }
    }

    /// Each row as its number, its costs and its text.
    fn rows(&self, name: &str) -> Vec<String> {
        let file = self.map.files().iter().position(|file| file.name == name).unwrap() as u32;
        let text = |row: SourceRow| {
            let text = row
                .spans
                .map_or("(no text)".into(), |spans| String::from_iter(spans.iter().map(|span| span.text)));
            format!("{} {}+{} {text}", row.line.unwrap_or(0), row.cost, row.inlined_cost)
        };
        (0..).map_while(|row| self.map.row(file, row)).map(text).collect()
    }

    /// The results of the instructions that share a row with `id`.
    fn ids_beside(&self, id: u32) -> Vec<u32> {
        let SourceFrame { file, row, .. } = self.frames(id)[0];
        let instructions = self.map.instructions(&self.module, file, row).into_iter();
        instructions.filter_map(|index| Some(self.module.instruction(index)?.result_id()?.0)).collect()
    }
}

fn assert_known_locations(fixture: &str, count: usize) {
    let opened = Opened::new(fixture);
    let known = fixture
        .lines()
        .filter_map(|line| Some((line.strip_prefix('%')?.split(' ').next()?, line.split_once("; at ")?.1)));
    assert_eq!(known.clone().count(), count);
    for (id, location) in known {
        assert_eq!(opened.location(id.parse().unwrap()), location, "%{id}");
    }
    assert!(has_source(&opened.module));
}

#[test]
fn op_line_gives_the_known_locations() {
    assert_known_locations(OP_LINE, 14);
}

#[test]
fn the_shader_set_gives_the_known_locations() {
    assert_known_locations(SHADER_SET, 9);
}

#[test]
fn the_opencl_set_gives_the_known_locations() {
    assert_known_locations(OPENCL_SET, 5);
}

#[test]
fn the_oldest_set_gives_the_known_locations() {
    assert_known_locations(OLDEST_SET, 6);
}

#[test]
fn line_directives_renumber_rows_and_pieces_are_joined() {
    let expected = [
        "1 0+0 #version 450",
        "2 2+0 void main() { /* not a directive:",
        "3 0+0 #line 900",
        "4 1+0 */ int a = 1 + 1;",
        "0 0+0 #line 40",
        "40 1+0   int b = a * a;",
        "0 0+0 #line 7 \"template.in\"",
        "7 3+0   if (b < a) b = -b;",
        "8 0+0 }",
    ];
    assert_eq!(Opened::new(OP_LINE).rows("main.comp"), expected);
}

#[test]
fn old_glsl_gives_a_directive_its_own_number() {
    let numbers = |text| text::numbered_lines(text).map(|line| line.number).collect::<Vec<_>>();
    assert_eq!(numbers("#version 150\r\n#line 10\r\nx"), [1, 0, 11]);
    assert_eq!(numbers("#version 330\r\n#line 10\r\nx"), [1, 0, 10]);
    assert_eq!(numbers("# 4294967295 \"a.h\" 1\nx\ny"), [0, u32::MAX, u32::MAX]);
}

#[test]
fn a_file_without_text_lists_the_lines_that_are_referred_to() {
    assert_eq!(Opened::new(OP_LINE).rows("absent.glsl"), ["5 1+0 (no text)", "31 1+0 (no text)"]);
    let expected = ["20 2+0 (no text)", "22 0+1 (no text)", "23 2+0 (no text)", "24 2+0 (no text)"];
    assert_eq!(Opened::new(OPENCL_SET).rows("src/scale.cl"), expected);
}

#[test]
fn a_line_has_its_instructions_under_any_spelling_of_the_path() {
    assert_eq!(Opened::new(OP_LINE).ids_beside(13), [13, 16]);
}

#[test]
fn a_call_costs_all_that_is_inlined_there() {
    let opened = Opened::new(SHADER_SET);
    assert_eq!(opened.rows("main.comp")[3], "4 3+2   float level = -fade(2.0);");
    assert_eq!(opened.rows("fade.glsl")[2], "3 1+1   return 2.0 / square(d);");
    assert_eq!(opened.ids_beside(15), [12, 13, 14, 15, 16]);
    assert_eq!(opened.ids_beside(14), [13, 14]);
}

#[test]
fn a_line_pays_once_for_what_is_inlined_from_itself() {
    let opened = Opened::new(&OLDEST_SET.replace("DebugInlinedAt 4", "DebugInlinedAt 2"));
    assert_eq!(opened.rows("step.cl")[1], "2 1+0 uint next(uint n) { return n + 1; }");
}

#[test]
fn calls_that_are_inlined_in_each_other_end() {
    let cyclic =
        SHADER_SET.replace("DebugInlinedAt %n4 %main_body", "DebugInlinedAt %n4 %main_body %in_fade");
    assert_eq!(Opened::new(&cyclic).frames(13).len(), 1 + limits::INLINING_DEPTH);
}

#[test]
fn rows_are_found_by_text_or_number_and_ordered_by_cost() {
    let Opened { map, .. } = Opened::new(OP_LINE);
    assert_eq!(map.matching_rows(0, "INT ", false), [3, 5]);
    assert_eq!(map.matching_rows(0, "8", false), [8]);
    assert_eq!(map.matching_rows(0, "", true)[..4], [7, 1, 3, 5]);
}

#[test]
fn linked_modules_keep_their_own_files_of_one_name() {
    let opened = Opened::new(
        r#"%1 = OpString "a.glsl" %2 = OpString "a.glsl"
        OpSource GLSL 450 %1 "first" OpSource GLSL 450 %2 "second"
        OpLine %1 1 0 %3 = OpTypeVoid OpLine %2 1 0 %4 = OpTypeBool"#,
    );
    assert_eq!([opened.frames(3)[0].file, opened.frames(4)[0].file], [0, 1]);
}

#[test]
fn a_file_name_alone_is_no_source() {
    assert!(!has_source(&Opened::new(r#"%1 = OpString "a.glsl" OpSource GLSL 450 %1"#).module));
}

#[test]
fn a_long_line_is_cut_between_characters() {
    let opened = Opened::new(&format!(r#"%1 = OpString "a" OpSource GLSL 450 %1 "{}""#, "€".repeat(1000)));
    assert_eq!(opened.rows("a"), [format!("1 0+0 {}", "€".repeat(limits::SOURCE_LINE_BYTES / 3))]);
    assert!(opened.map.row(0, 0).unwrap().is_cut_off);
}

#[test]
fn syntax_is_coloured() {
    use SyntaxRole::*;
    let line = r#"é */ const float3x3 größe2 = f(1.5f, "/* \" "); /*/"#;
    let spans: Vec<_> = syntax::spans(line, true).iter().map(|span| (span.role, span.text)).collect();
    let coloured: Vec<_> = spans.iter().copied().filter(|&(role, _)| role != Plain).collect();
    let expected = [
        (Comment, "é */"),
        (Keyword, "const"),
        (Type, "float3x3"),
        (Number, "1.5f"),
        (String, r#""/* \" ""#),
        (Comment, "/*/"),
    ];
    assert_eq!(coloured, expected);
    assert!(syntax::ends_in_comment(line, true));
    assert!(!syntax::ends_in_comment("// /*", false));
}
