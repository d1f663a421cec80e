//! Type declarations.

use super::composites::is_not_void;
use super::expect::*;
use super::facts::{Contents, Scalars, parameters};
use super::subject::{Operand, Subject, Typed};
use crate::diagnostic::rules::instructions as rules;
use crate::grammar::{Capability, FPEncoding, Op, StorageClass};
use crate::module::ConstantValue;
use crate::validate::checker::list;

signatures! { Op:
    TypeVoid | TypeBool | TypeSampler | TypeEvent | TypeDeviceEvent | TypeReserveId | TypeQueue | TypePipe
        | TypePipeStorage | TypeNamedBarrier | TypeOpaque | TypeRayQueryKHR | TypeAccelerationStructureKHR
        | TypeHitObjectNV | TypeHitObjectEXT (), then(check_unique);
    TypeInt (), then(check_int);
    TypeFloat (), then(check_float);
    TypeVector (TYPE), then(check_vector);
    TypeVectorIdEXT (SCALAR.as_type(), INT.constant()), then(check_vector_id);
    TypeMatrix (FLOAT.vector().as_type()), then(check_matrix);
    TypeArray (TYPE, INT.constant()), then(check_array);
    TypeRuntimeArray (TYPE), then(check_array);
    TypeStruct (TYPE.repeated()), then(check_struct);
    TypePointer (LITERAL, TYPE), then(check_pointer);
    TypeUntypedPointerKHR (), then(check_untyped_pointer);
    TypeForwardPointer (POINTER.as_type()), then(check_forward_pointer);
    TypeFunction (TYPE.repeated()), then(check_function);
    TypeBufferEXT (), then(check_buffer);
}

/// Only aggregates and pointers may be declared twice.
pub fn check_unique(subject: &Subject) -> Option<()> {
    let Subject { check, instruction, .. } = *subject;
    let Some(first) = subject.earlier(parameters(instruction).to_vec()) else {
        return Some(());
    };
    let (name, first_name) = (check.name(instruction.result_id()?), check.name(first.result_id()?));
    let message =
        format!("{subject} declares {name} exactly as {first_name}, and such a type must be unique");
    let finding = check.finding(&rules::DUPLICATE_TYPE, instruction, message);
    check.report(finding.related(first, format!("{first_name} is declared here")));
    None
}

fn check_int(subject: &Subject) -> Option<()> {
    let ([width, signedness], check) = (subject.operands()?, subject.check);
    let is_allowed = match width.word {
        8 | 16 | 32 | 64 => true,
        4 if check.has(Capability::Int4TypeINTEL) => true,
        bits => bits != 0 && check.has(Capability::ArbitraryPrecisionIntegersALTERA),
    };
    width.literal_is(&rules::TYPE_PARAMETER, is_allowed, "8, 16, 32 or 64")?;
    signedness.literal_is(&rules::TYPE_PARAMETER, signedness.word <= 1, "0 or 1")?;
    let is_allowed = signedness.word == 0 || !check.has(Capability::Kernel);
    signedness.literal_is(&rules::TYPE_PARAMETER, is_allowed, "0 in a kernel")?;
    check_unique(subject)
}

fn check_float(subject: &Subject) -> Option<()> {
    let [width] = subject.operands()?;
    let (is_allowed, expected) = match width.next().map(|encoding| FPEncoding(encoding.word)) {
        Some(FPEncoding::BFloat16KHR) => (width.word == 16, "16 for bfloat16"),
        Some(_) => (width.word == 8, "8 for this encoding"),
        None => (matches!(width.word, 16 | 32 | 64), "16, 32 or 64, unless an encoding follows"),
    };
    width.literal_is(&rules::TYPE_PARAMETER, is_allowed, expected)?;
    check_unique(subject)
}

fn check_vector(subject: &Subject) -> Option<()> {
    let ([component, count], check) = (subject.operands()?, subject.check);
    let component = component.as_type()?;
    if !(component.ty.is_pointer() && check.has(Capability::MaskedGatherScatterINTEL)) {
        component.expect(SCALAR)?;
    }
    let is_long = check.has(Capability::LongVectorEXT) || check.has(Capability::VectorAnyINTEL);
    let is_allowed = matches!(count.word, 2..=4 | 8 | 16) || is_long && count.word != 0;
    count.literal_is(&rules::TYPE_PARAMETER, is_allowed, "2, 3 or 4, or with a capability 8 or 16")?;
    check_unique(subject)
}

fn check_vector_id(subject: &Subject) -> Option<()> {
    let [component, count] = subject.operands()?;
    if !subject.check.has(Capability::LongVectorEXT) {
        component.as_type()?.expect(NUMBER)?;
    }
    count.value_is(&rules::TYPE_PARAMETER, |count| count != 0, "at least 1")?;
    check_unique(subject)
}

fn check_matrix(subject: &Subject) -> Option<()> {
    let [column, count] = subject.operands()?;
    let column = column.as_type()?;
    column.is(column.ty.opcode == Op::TypeVector, "an OpTypeVector")?;
    count.literal_is(&rules::TYPE_PARAMETER, (2..=4).contains(&count.word), "2, 3 or 4")?;
    check_unique(subject)
}

fn check_length(length: Operand) -> Option<()> {
    let length = length.value()?;
    let value =
        match (length.definition()?.opcode(), &length.subject.check.module.constant(length.id())?.value) {
            (Op::SpecConstantOp, _) => return Some(()),
            (_, ConstantValue::Number(number)) => number.bits,
            (_, ConstantValue::Null) => 0,
            _ => return Some(()),
        };
    let is_negative =
        length.ty.scalar == Scalars::SIGNED && value.checked_shr(length.ty.width - 1).unwrap_or(0) & 1 == 1;
    let found = if is_negative { "negative" } else { "0" };
    let complaint = format_args!("needs a length of at least 1, but {length} is {found}");
    length.ensure(&rules::TYPE_PARAMETER, value != 0 && !is_negative, complaint)
}

fn check_array(subject: &Subject) -> Option<()> {
    let ([element], check) = (subject.operands()?, subject.check);
    let element = element.as_type()?;
    is_not_void(element)?;
    element.is_by(
        &rules::RUNTIME_ARRAY_NESTING,
        element.ty.opcode != Op::TypeRuntimeArray,
        "of a known size",
    )?;
    if check.has(Capability::Shader) && element.ty.is_block {
        let has_stride = check.known_type(subject.instruction.result_id()?)?.has_array_stride;
        let complaint =
            format_args!("has an ArrayStride, which an array of the block {element} must not have");
        subject.ensure(&rules::BLOCK_NESTING, !has_stride, complaint)?;
    }
    element.next().map_or(Some(()), check_length)
}

fn check_struct(subject: &Subject) -> Option<()> {
    let is_own_block = subject.check.known_type(subject.instruction.result_id()?)?.is_block;
    for member in subject.all_operands() {
        let member = member.as_type()?;
        is_not_void(member)?;
        if member.ty.opcode == Op::TypeRuntimeArray {
            let complaint =
                format_args!("has the runtime array {member}, which must be the last member of a block");
            member.ensure(
                &rules::RUNTIME_ARRAY_NESTING,
                member.next().is_none() && is_own_block,
                complaint,
            )?;
        }
        let complaint =
            format_args!("is a block, and so cannot contain {member}, which is or contains a block");
        member.ensure(
            &rules::BLOCK_NESTING,
            !is_own_block || !member.ty.contents.contains(Contents::BLOCK),
            complaint,
        )?;
        let complaint = format_args!("cannot contain {member}, because its members are built-ins");
        member.ensure(&rules::BLOCK_NESTING, !member.ty.has_built_in_members, complaint)?;
        check_member_is_transparent(member)?;
    }
    Some(())
}

fn check_member_is_transparent(member: Typed) -> Option<()> {
    let check = member.subject.check;
    let (rule, allowed) = match check.has(Capability::DescriptorHeapEXT) {
        _ if check.options.before_hlsl_legalization || check.has(Capability::BindlessTextureNV) => {
            return Some(());
        }
        true => (&rules::OPAQUE_MEMBER_WITH_HEAPS, Contents::IMAGE_OR_SAMPLER | Contents::DESCRIPTOR),
        false => (&rules::OPAQUE_MEMBER, Contents::empty()),
    };
    let pointee = member.ty.element().filter(|_| member.ty.is_pointer());
    let contents = pointee.unwrap_or(member.ty).contents - allowed;
    let is_texture = contents.intersects(Contents::IMAGE_OR_SAMPLER | Contents::SAMPLED_IMAGE);
    let is_opaque = is_texture || contents.intersects(Contents::DESCRIPTOR | Contents::OTHER_OPAQUE);
    let complaint = format_args!("cannot have a member of the opaque type {}", member.ty);
    member.advisory_if(!is_texture).ensure(rule, !is_opaque, complaint)
}

fn check_pointer(subject: &Subject) -> Option<()> {
    let [class] = subject.operands()?;
    let is_in_vulkan = !matches!(
        StorageClass(class.word),
        StorageClass::CrossWorkgroup
            | StorageClass::Generic
            | StorageClass::AtomicCounter
            | StorageClass::CodeSectionINTEL
            | StorageClass::DeviceOnlyALTERA
            | StorageClass::HostOnlyALTERA
    );
    class.literal_is(&rules::VULKAN_STORAGE_CLASS, is_in_vulkan, "one that Vulkan has")
}

fn check_untyped_pointer(subject: &Subject) -> Option<()> {
    const ALLOWED: [StorageClass; 7] = [
        StorageClass::StorageBuffer,
        StorageClass::PhysicalStorageBuffer,
        StorageClass::Uniform,
        StorageClass::PushConstant,
        StorageClass::Workgroup,
        StorageClass::UniformConstant,
        StorageClass::Image,
    ];
    let [operand] = subject.operands()?;
    let class = StorageClass(operand.word);
    operand.literal_is(&rules::UNTYPED_POINTER_CLASS, ALLOWED.contains(&class), list(ALLOWED, "or"))?;
    match class {
        _ if !subject.check.is_vulkan() => Some(()),
        StorageClass::Workgroup => {
            operand.needs(Capability::WorkgroupMemoryExplicitLayoutKHR, "in Workgroup")
        }
        StorageClass::UniformConstant | StorageClass::Image => {
            operand.needs(Capability::DescriptorHeapEXT, format_args!("in {class}"))
        }
        _ => Some(()),
    }
}

fn check_forward_pointer(subject: &Subject) -> Option<()> {
    let [pointer, class] = subject.operands()?;
    let pointer = pointer.as_type()?;
    let declared = pointer.ty.storage_class?;
    class.literal_is(
        &rules::TYPE_PARAMETER,
        class.word == declared.0,
        format_args!("{declared}, like {pointer}"),
    )?;
    let is_physical = declared == StorageClass::PhysicalStorageBuffer;
    class.literal_is(&rules::FORWARD_POINTER_CLASS, is_physical, "PhysicalStorageBuffer")?;
    pointer.expect(pointer_to(&const { declared_by(Op::TypeStruct) }, &[]))?;
    let first = subject.earlier(subject.instruction.operand_words().to_vec())?;
    let message = format!("{pointer} is declared ahead twice");
    let finding = subject.check.finding(&rules::DUPLICATE_TYPE, subject.instruction, message);
    subject.check.report(finding.related(first, "The first is here"));
    None
}

fn check_function(subject: &Subject) -> Option<()> {
    subject.all_operands().skip(1).try_for_each(|parameter| is_not_void(parameter.as_type()?))?;
    check_unique(subject)
}

fn check_buffer(subject: &Subject) -> Option<()> {
    let [class] = subject.operands()?;
    let is_buffer = matches!(StorageClass(class.word), StorageClass::Uniform | StorageClass::StorageBuffer);
    class.literal_is(&rules::TYPE_PARAMETER, is_buffer, "Uniform or StorageBuffer")?;
    check_unique(subject)
}
