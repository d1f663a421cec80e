//! The library's questions and answers, and the streaming reader.

use std::error::Error as _;
use std::io::{self, Read};

use spirv_inspector::grammar::{Decoration, ExecutionModel, Op, StorageClass};
use spirv_inspector::{ByteOrder, Id, Module, Problem, Reader, TypeId};

use crate::support::spirv_as;

const SOURCE: &str = r#"
    OpMemoryModel Logical GLSL450
    OpEntryPoint Fragment %30 "main" %21
    OpName %10 "Light"
    OpMemberName %10 0 "position"
    OpName %21 "lights"
    OpDecorate %21 Binding 3
    OpMemberDecorate %10 1 Offset 16
    OpDecorate %40 Restrict
    OpDecorate %40 Alignment 8
    %40 = OpDecorationGroup
    OpGroupDecorate %40 %21
    OpGroupMemberDecorate %40 %10 1
    %1 = OpTypeFloat 32
    %2 = OpTypeVector %1 4
    %3 = OpTypeMatrix %2 4
    %4 = OpTypeMatrix %2 2
    %5 = OpTypeInt 32 0
    %6 = OpConstant %5 4
    %7 = OpTypeImage %1 2D 0 0 0 1 Unknown
    %8 = OpTypeArray %7 %6
    %9 = OpTypeRuntimeArray %8
    %10 = OpTypeStruct %2 %1
    %11 = OpTypeImage %5 Cube 1 1 0 1 Unknown
    %12 = OpTypeSampledImage %11
    %13 = OpTypeInt 16 1
    %14 = OpTypeVector %13 3
    %15 = OpTypeFunction %1 %2 %5
    %16 = OpTypeAccelerationStructureKHR
    %17 = OpTypeCooperativeMatrixKHR %1 %6 %6 %6 %6
    %20 = OpTypePointer Uniform %10
    %21 = OpVariable %20 Uniform
    %30 = OpFunction %1 None %15
    %31 = OpLabel
    %32 = OpLoad %10 %21 Aligned 21
    %33 = OpCompositeExtract %1 %32 21
    OpReturnValue %33
    OpFunctionEnd
"#;

const LIGHT: TypeId = TypeId(Id(10));

fn module() -> Option<Module> {
    Some(Module::from_reader(spirv_as(SOURCE)?.as_slice()).unwrap())
}

#[test]
fn types_read_like_glsl() {
    let Some(module) = module() else { return };
    for (id, name) in [
        (2, "vec4"),
        (3, "mat4"),
        (4, "mat2x4"),
        (8, "texture2D[4]"),
        (9, "texture2D[][4]"),
        (12, "usamplerCubeArrayShadow"),
        (14, "i16vec3"),
        (15, "fn(vec4, uint) -> float"),
        (16, "accelerationStructureKHR"),
        (17, "cooperativeMatrixKHR<float, 4, 4, 4, 4>"),
        (20, "ptr<Uniform, Light>"),
    ] {
        assert_eq!(module.type_name(TypeId(Id(id))), name);
    }
    assert_eq!(module.type_definition(LIGHT), "struct Light { vec4 position; float _m1; }");
}

#[test]
fn entry_points_lead_to_their_variables() {
    let Some(module) = module() else { return };
    let entry_point = module.entry_points().next().unwrap();
    assert_eq!((entry_point.execution_model, &*entry_point.name), (ExecutionModel::Fragment, "main"));
    assert_eq!((module.functions()[0].id, module.functions()[0].block_count), (entry_point.function, 1));
    let variable = module.variable(entry_point.interface().next().unwrap()).unwrap();
    assert_eq!((variable.storage_class, variable.data_type), (StorageClass::Uniform, Some(LIGHT)));
    assert_eq!(module.variables().collect::<Vec<_>>(), [variable]);
    assert_eq!(module.name(variable.id).as_deref(), Some("lights"));
}

#[test]
fn groups_pass_their_decorations_to_ids_and_members() {
    let Some(module) = module() else { return };
    let group = Some(Id(40));
    let on_variable: Vec<_> =
        module.decorations(Id(21)).map(|it| (it.decoration, it.value(), it.group)).collect();
    let (restrict, alignment) =
        ((Decoration::Restrict, None, group), (Decoration::Alignment, Some(8), group));
    assert_eq!(on_variable, [restrict, (Decoration::Binding, Some(3), None), alignment]);
    assert_eq!(module.member_decorations(LIGHT, 1).count(), 3);
    assert_eq!(module.member_decoration(LIGHT, 1, Decoration::Offset).unwrap().value(), Some(16));
    assert_eq!(module.decorations(LIGHT).chain(module.member_decorations(LIGHT, 0)).count(), 0);
}

#[test]
fn a_literal_that_equals_an_id_is_no_use_of_it() {
    let Some(module) = module() else { return };
    let users: Vec<_> = module.uses(Id(21)).map(|user| user.opcode()).collect();
    assert_eq!(users, [Op::EntryPoint, Op::Name, Op::Decorate, Op::GroupDecorate, Op::Load]);
}

#[test]
fn the_reader_gives_the_modules_instructions_in_either_byte_order() {
    let Some(module) = module() else { return };
    let swapped: Vec<_> = module.words().iter().flat_map(|word| word.to_be_bytes()).collect();
    let reader = Reader::new(swapped.as_slice()).unwrap();
    assert_eq!((reader.header().byte_order, reader.header().bound), (ByteOrder::Big, module.header().bound));
    let streamed =
        reader.map(Result::unwrap).map(|raw| (raw.opcode, raw.operand_words, raw.position.byte_offset));
    assert!(streamed.eq(module.instructions().map(|it| (
        it.opcode(),
        it.operand_words().to_vec(),
        it.byte_offset()
    ))));
    assert_eq!(Module::from_bytes(&swapped).unwrap().words(), module.words());
}

struct Unplugged;

impl Read for Unplugged {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::new(io::ErrorKind::BrokenPipe, "unplugged"))
    }
}

#[test]
fn the_readers_errors_have_a_kind_and_a_place() {
    let Some(bytes) = spirv_as(SOURCE) else { return };
    let last_error = |source: &mut dyn Read| Reader::new(source).unwrap().last().unwrap().unwrap_err();

    let failed = last_error(&mut bytes[..36].chain(Unplugged));
    assert_eq!(failed.problem, Problem::Io(io::ErrorKind::BrokenPipe));
    assert_eq!((failed.position.instruction, failed.position.byte_offset), (Some(1), 32));
    assert_eq!(failed.source().unwrap().to_string(), "unplugged");

    let cut = Problem::TruncatedInstruction { opcode: Op::MemoryModel, word_count: 3, words_left: 2 };
    assert_eq!(last_error(&mut &bytes[..28]).problem, cut);
    assert_eq!(Reader::new(&bytes[..12]).unwrap_err().problem, Problem::TruncatedHeader { byte_count: 12 });
    assert_eq!(Module::from_bytes(b"#version 450").unwrap_err().problem, Problem::NotSpirv);
    assert_eq!(Module::from_reader(io::repeat(0)).unwrap_err().problem, Problem::TooLarge);
}
