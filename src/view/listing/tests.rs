use super::rows::{ListingRow, RowKind};
use super::*;
use crate::binary::WordBuffer;

const TOUR: &str = include_str!("../../../tests/fixtures/viewer/tour.spvasm");

fn with_module(assembly: &str, check: impl FnOnce(Speller, Listing)) {
    let module = crate::input::open(WordBuffer::copy_of(assembly.as_bytes()).unwrap()).unwrap();
    let names = module.friendly_names();
    check(Speller { module: &module, names, style: Style::default() }, Listing::new(&module));
}

fn all_rows(speller: &Speller, listing: &Listing) -> Vec<ListingRow> {
    listing.rows(speller, &Search::default(), 0..u32::MAX)
}

fn text(row: &ListingRow) -> String {
    row.tokens.iter().map(|token| token.text.as_str()).collect::<Vec<_>>().join(" ")
}

fn shown_instructions(speller: &Speller, listing: &Listing) -> Vec<u32> {
    let rows = all_rows(speller, listing);
    rows.iter().filter(|row| row.kind == RowKind::Instruction).map(|row| row.instruction).collect()
}

fn matches(speller: &Speller, listing: &Listing, query: &str) -> Vec<u32> {
    let mut search = Search::new(speller, listing, query);
    while !search.advance(speller).is_done {}
    (0..speller.module.instruction_count()).filter(|&index| search.matches.contains(index)).collect()
}

#[test]
fn sections_follow_the_logical_layout() {
    with_module(TOUR, |speller, listing| {
        let rows = all_rows(&speller, &listing);
        let headings = rows.iter().filter(|row| row.kind == RowKind::Heading);
        assert_eq!(headings.map(|row| row.instruction).collect::<Vec<_>>(), [0, 6, 17, 28, 48]);
        assert_eq!(shown_instructions(&speller, &listing), (0..77).collect::<Vec<_>>());
    });
}

#[test]
fn nesting_holds_where_a_merge_block_precedes_its_construct() {
    with_module(TOUR, |speller, listing| {
        let rows = all_rows(&speller, &listing);
        let labels = rows.iter().filter(|row| text(row).ends_with("OpLabel"));
        let found: Vec<_> = labels
            .map(|row| format!("{} {} {}", row.tokens[0].text, row.depth, row.notes.join(", ")))
            .collect();
        let expected = [
            "%30 1 ",
            "%31 1 loop header",
            "%32 2 selection header",
            "%34 2 merge of %32",
            "%33 3 ",
            "%35 2 continue of %31",
            "%36 1 merge of %31",
            "%50 1 ",
        ];
        assert_eq!(found, expected);
    });
}

#[test]
fn revealing_opens_only_the_folds_in_the_way() {
    with_module(TOUR, |speller, mut listing| {
        listing.fold_all(FoldLevel::Functions);
        assert_eq!(shown_instructions(&speller, &listing)[47..], [47, 48, 73]);
        assert_eq!(listing.row_near(60), listing.row_near(48));
        let row = listing.reveal(75).unwrap();
        assert_eq!(shown_instructions(&speller, &listing)[48..], [48, 73, 74, 75, 76]);
        assert_eq!(listing.toggle_fold(speller.module, row), Some(row - 1));
        assert_eq!(shown_instructions(&speller, &listing)[48..], [48, 73, 74, 76]);
    });
}

#[test]
fn every_instruction_can_be_revealed_after_any_folding() {
    with_module(TOUR, |speller, mut listing| {
        for step in 0..1000_u32 {
            listing.toggle_fold(speller.module, step * 31 % listing.row_count());
            let instruction = step * 17 % 77;
            let row = listing.reveal(instruction).unwrap();
            assert_eq!(listing.rows(&speller, &Search::default(), row..row + 1)[0].instruction, instruction);
            assert!(shown_instructions(&speller, &listing).is_sorted_by(|a, b| a < b));
        }
    });
}

#[test]
fn a_limit_keeps_only_its_targets() {
    with_module(TOUR, |speller, mut listing| {
        listing.limit_to(Some(target_ranges(&speller, "%clear,#2-3 1 %nothing %34-%33 #76-999")));
        assert_eq!(
            shown_instructions(&speller, &listing),
            [1, 2, 3, 60, 61, 62, 63, 64, 65, 66, 73, 74, 75, 76]
        );
        assert_eq!(listing.reveal(10), None);
        assert_eq!(matches(&speller, &listing, "OpReturn"), [75]);
    });
}

#[test]
fn search_reads_each_kind_of_query() {
    with_module(TOUR, |speller, listing| {
        let cases: &[(&str, &[u32])] = &[
            ("", &[]),
            ("%41", &[16, 52, 53, 57, 68]),
            ("%step", &[16, 52, 53, 57, 68]),
            ("%ste", &[16, 52, 53, 57, 68]),
            ("#65", &[65]),
            ("65", &[65]),
            ("#77", &[]),
            ("0x458", &[65]),
            ("0x45f", &[65]),
            ("byte offset 1112", &[65]),
            ("Word 0x116", &[65]),
            ("word 4294967295", &[]),
            ("OpFunction", &[48, 73]),
            ("\"OpFunction\"", &[48, 72, 73, 76]),
            ("NEEDLE", &[7]),
            ("OpDecorate %light Bind", &[26]),
            ("%45 = OpLoad %13 %44", &[64]),
            ("%999 = OpLoad %v4float %44", &[64]),
            ("OpStore %2 %45", &[65]),
            ("OpStore 2 45", &[65]),
            ("OpStore %2 %44", &[]),
            ("OpDecorate %26 33 7", &[27]),
            ("OpEntryPoint GLCompute %3 \"clear\"", &[3]),
            (
                "error: line 66: OpStore Pointer <id> '2[%colour]'s type does not match Object <id> '45[%45]'s type.   OpStore %colour %45",
                &[65],
            ),
            (
                "vkCreateShaderModule(): SPIR-V (%22 = OpVariable %21 2) is not in the layout. The Vulkan spec states: an OpVariable must",
                &[40],
            ),
            ("OpEntryPoint GLCompute %3 [Unknown]", &[3]),
            ("OpBranch %31", &[50, 69]),
            ("error: line 70: Back-edges can only be formed by a loop.   OpBranch %31", &[69]),
            ("error: line 76: A function must return a value.   OpReturn", &[75]),
            ("End of input reached while decoding OpStore starting at word 278: missing operand", &[65]),
            ("Bad operand (instruction 65, at byte 0x458)", &[65]),
            ("ID '44[%44]' does not dominate its use", &[63, 64]),
            ("Stage = Fragment. Shader Instruction Index = 64. Out of bounds", &[64]),
        ];
        for (query, expected) in cases {
            assert_eq!(matches(&speller, &listing, query), *expected, "{query}");
        }
    });
}

#[test]
fn stepping_goes_round_and_a_name_starts_at_its_definition() {
    with_module(TOUR, |speller, listing| {
        let mut search = Search::new(&speller, &listing, "step");
        assert_eq!(search.advance(&speller).best, Some(52));
        assert_eq!(search.ordinal(52), 2);
        assert_eq!(search.next_match(Some(57), true), Some(68));
        assert_eq!(search.next_match(Some(68), true), Some(16));
        assert_eq!(search.next_match(Some(16), false), Some(68));
        assert_eq!(search.next_match(None, false), Some(68));
        assert_eq!(Search::default().next_match(None, false), None);
    });
}

#[test]
fn awkward_instructions_stay_on_one_short_row() {
    let assembly =
        format!("%1 = OpString \"a\tb{}\"\n%2 = OpTypeStruct{}", "é".repeat(500), " %3".repeat(5000));
    with_module(&assembly, |speller, mut listing| {
        let rows = all_rows(&speller, &listing);
        assert_eq!(text(&rows[1]), format!("%1 = OpString \"a\\tb{}…\"", "é".repeat(38)));
        assert!(text(&rows[3]).ends_with("%3 … and 4872 more"));
        listing.toggle_fold(speller.module, 1);
        let lines = all_rows(&speller, &listing).into_iter().filter(|row| row.kind == RowKind::Line);
        assert_eq!(lines.map(|row| text(&row)).collect::<String>(), format!("a    b{}", "é".repeat(500)));
    });
}

#[test]
fn details_name_each_operand() {
    with_module(TOUR, |speller, _| {
        let phi = Detail::new(speller.module, 52).unwrap();
        let operands: Vec<_> =
            phi.operands.iter().map(|operand| (operand.name, operand.meaning.as_deref())).collect();
        assert_eq!(
            operands,
            [("Variable", Some("0")), ("Parent", None), ("Variable", Some("int")), ("Parent", None)]
        );
        assert_eq!((phi.function, phi.block), (Some(crate::Id(1)), Some(crate::Id(31))));
    });
}

const PATHS: &str = r#"
    %file = OpString "a.frag"
    OpMemberName %Light 1 "colour"
    OpMemberName %Scene 0 "lights"
    OpMemberDecorate %Light 1 Offset 16
    OpDecorate %tuned SpecId 0
    %int = OpTypeInt 32 1
    %zero = OpConstant %int 0
    %one = OpConstant %int 1
    %tuned = OpSpecConstant %int 1
    %ivec4 = OpTypeVector %int 4
    %Light = OpTypeStruct %int %ivec4
    %Lights = OpTypeRuntimeArray %Light
    %Scene = OpTypeStruct %Lights
    %pointer = OpTypePointer Uniform %Scene
    %scene = OpVariable %pointer Uniform
    %light = OpUndef %Light
    OpLine %file 1 1
    %a = OpAccessChain %pointer %scene %zero %tuned %one %zero
    %b = OpAccessChain %pointer %scene %zero %one %zero
    %c = OpCompositeExtract %int %light 1 3
    %unnamed = OpCompositeExtract %int %light 0
    %outside = OpCompositeExtract %int %light 1 3 0"#;

#[test]
fn indexes_are_spelled_as_a_path_of_members() {
    with_module(PATHS, |speller, listing| {
        let rows = all_rows(&speller, &listing).into_iter().filter(|row| row.kind == RowKind::Instruction);
        let expected =
            ["%Light.colour", "%scene.lights[%tuned].colour[0]", "%scene.lights[1]._m0", "%light.colour[3]"];
        assert_eq!(rows.flat_map(|row| row.notes).collect::<Vec<_>>(), expected);
    });
}

#[test]
fn assembly_keeps_its_names_and_fixed_values_can_be_inlined() {
    with_module(PATHS, |speller, _| {
        let speller = Speller { style: Style { inlines_constants: true, ..speller.style }, ..speller };
        assert_eq!(locate(&speller, "%a").instruction, Some(17));
        assert_eq!(
            String::from_utf8(speller.text(16..18, 1000).unwrap()).unwrap(),
            "OpLine \"a.frag\" 1 1\n%a = OpAccessChain %pointer %scene 0 %tuned 1 0\n"
        );
    });
}

fn texts(speller: &Speller, listing: &Listing) -> Vec<String> {
    let line = |row: &ListingRow| format!("{} {}", text(row), row.notes.join(", ")).trim().to_string();
    all_rows(speller, listing).iter().filter(|row| row.kind != RowKind::Heading).map(line).collect()
}

#[test]
fn a_snippet_keeps_its_comments_and_needs_no_declarations() {
    let snippet = "; Wait for the others.\n%two = OpConstant %uint 2 ; a scope
        %flags = OpConstant %uint 264\nOpControlBarrier %two %two %flags\n%y = OpExtInst %float %glsl Sin %x";
    let module = crate::input::open_snippet(snippet.as_bytes()).unwrap();
    let (speller, listing) = (Speller::new(&module), Listing::new(&module));
    let expected = [
        "; Wait for the others.",
        "%two = OpConstant %uint 2 ; a scope",
        "%flags = OpConstant %uint 264",
        "OpControlBarrier %two %two %flags execution: Workgroup, memory: Workgroup, semantics: AcquireRelease|WorkgroupMemory",
        "%y = OpExtInst %float %glsl Sin %x",
    ];
    assert_eq!(texts(&speller, &listing), expected);
    let rows = all_rows(&speller, &listing);
    assert!(rows.iter().flat_map(|row| &row.tokens).all(|token| token.role != TokenRole::Error));
}

#[test]
fn source_lines_can_stand_in_for_debug_instructions() {
    let assembly =
        "%file = OpString \"src/a.comp\" OpSource GLSL 450 %file \"int a;\n  a++;\" OpName %main \"main\"
        %main = OpFunction %void None %fn %start = OpLabel OpLine %file 2 0 OpReturn OpFunctionEnd";
    with_module(assembly, |speller, mut listing| {
        listing.hide_debug_instructions(speller.module, true);
        listing.show_source_lines(speller.module, true);
        assert_eq!(texts(&speller, &listing)[1..4], ["%start = OpLabel", "a.comp:2 a++;", "OpReturn"]);
        assert_eq!(shown_instructions(&speller, &listing), [3, 4, 6, 7]);
        assert!(listing.reveal(2).is_some());
        assert_eq!(shown_instructions(&speller, &listing), [2, 3, 4, 6, 7]);
    });
}

#[test]
fn a_cut_instruction_has_a_row_with_the_words_that_are_left() {
    let words = crate::assemble("OpCapability Shader OpMemoryModel Logical GLSL450").unwrap();
    let module = Module::from_bytes(&bytemuck::cast_slice(&words)[..37]).unwrap();
    let (speller, mut listing) = (Speller::new(&module), Listing::new(&module));
    assert_eq!(texts(&speller, &listing), ["OpCapability Shader", "!0x0003000e !0x00000000 01"]);
    let cut = module.faults()[0].position.instruction.unwrap();
    assert_eq!(listing.reveal(cut), Some(2));
    assert_eq!(Detail::new(&module, cut).unwrap().byte_offset, 28);
}

#[test]
fn search_finds_what_is_on_screen() {
    with_module(TOUR, |speller, listing| {
        let rows = all_rows(&speller, &listing);
        let chain =
            rows.iter().find(|row| text(row).contains("OpAccessChain") && !row.notes.is_empty()).unwrap();
        assert!(matches(&speller, &listing, &chain.notes[0]).contains(&chain.instruction));
        let numbers = Speller { style: Style { ids: IdLabel::Number, ..speller.style }, ..speller };
        assert_eq!(matches(&numbers, &listing, "%2 %45"), [65]);
    });
}

#[test]
fn a_message_leads_to_its_instruction_by_a_line_number_or_by_an_offset() {
    with_module(TOUR, |speller, listing| {
        assert_eq!(matches(&speller, &listing, "error: line 36: Id 21 is defined more than once"), [35]);
        let offset = speller.module.instruction(65).unwrap().byte_offset();
        let mesa =
            format!("In file vtn.h:700 SPIR-V id 12 is the wrong kind {offset} bytes into the SPIR-V binary");
        assert_eq!(matches(&speller, &listing, &mesa), [65]);
    });
}

#[test]
fn a_message_leads_to_its_instruction_in_assembly_with_other_names() {
    let assembly = "%real = OpTypeFloat 32 %one = OpConstant %real 1 OpStore %one %one OpStore %real %one";
    with_module(assembly, |speller, listing| {
        assert_eq!(matches(&speller, &listing, "This is no pointer: OpStore %float %float_1"), [3]);
    });
}

#[test]
fn a_new_name_holds_in_the_listing_and_the_report() {
    let mut module = Module::open(TOUR).unwrap();
    let id = module.report().descriptors[0].id.0;
    module.rename(id, "world");
    assert_eq!(module.report().descriptors[0].name.as_deref(), Some("world"));
    assert_eq!(locate(&Speller::new(&module), "%world").id, Some(id));
    assert!(describe_id(&module, id).contains("%world = OpVariable"));
    module.rename(id, "");
    assert_ne!(Speller::new(&module).name(id), "world");
}
