//! Loads, stores and copies, and their memory operands.

use super::composites::is_not_void;
use super::expect::*;
use super::facts::{Contents, KnownType, Scalars};
use super::scopes::check_memory_scope;
use super::subject::{Operand, Subject, Typed};
use super::uses;
use crate::diagnostic::rules::instructions as rules;
use crate::grammar::{
    BuiltIn, Capability, Decoration, ExecutionModel, MemoryAccess, Op, StorageClass, Version,
};
use crate::validate::stages::Requirement;

signatures! { Op:
    Load (POINTER), then(check_load);
    Store (POINTER, ANY), then(check_store);
    CopyMemory (POINTER, POINTER), then(check_copy);
    CopyMemorySized (POINTER, POINTER, INT), then(check_copy);
    PtrEqual | PtrNotEqual (POINTER, POINTER) -> BOOL, then(check_comparison);
    PtrDiff (POINTER, same_as(FIRST)) -> INT, then(check_comparison);
    BufferPointerEXT (POINTER) -> pointer_in(&[StorageClass::Uniform, StorageClass::StorageBuffer]), then(check_buffer_pointer);
    GenericPtrMemSemantics (pointer_in(&[StorageClass::Generic])) -> INT32, advisory();
    SizeOf () -> INT32, advisory();
    LifetimeStart | LifetimeStop (pointer_in(&[StorageClass::Function]));
    UntypedPrefetchKHR (pointer_in(&[StorageClass::CrossWorkgroup]), INT, INT32.constant().repeated()), advisory();
}

/// What an instruction does through a pointer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Read,
    Write,
    Both,
}

fn check_load(subject: &Subject) -> Option<()> {
    let ([pointer], result) = (subject.values()?, subject.result()?);
    if pointer.ty.opcode == Op::TypePointer {
        result.has_type(pointer.ty.element()?, format_args!("which is what {pointer} points to"))?;
    }
    let is_sized = !result.ty.contents.contains(Contents::RUNTIME_ARRAY)
        || subject.check.options.before_hlsl_legalization;
    result.is(is_sized, "of a known size")?;
    if result.ty.contents.contains(Contents::DESCRIPTOR) && subject.check.has(Capability::DescriptorHeapEXT) {
        check_descriptor_source(pointer, result.ty)?;
    }
    check_single_access(pointer, pointer.next(), Direction::Read, result.ty)
}

/// The heap that a pointer leads into, if its root is a variable. `Some(None)` for another variable.
fn heap_of(pointer: Typed) -> Option<Option<BuiltIn>> {
    let module = pointer.subject.check.module;
    let root = module.variable(module.pointer_root(pointer.id()))?;
    Some(module.decoration(root.id, Decoration::BuiltIn).and_then(|built_in| built_in.value()).map(BuiltIn))
}

#[cold]
fn check_descriptor_source(pointer: Typed, loaded: KnownType) -> Option<()> {
    let (rule, wanted) = match loaded.opcode {
        Op::TypeSampler => (&rules::SAMPLER_HEAP, BuiltIn::SamplerHeapEXT),
        Op::TypeImage => (&rules::IMAGE_HEAP, BuiltIn::ResourceHeapEXT),
        Op::TypeAccelerationStructureKHR => (&rules::ACCELERATION_STRUCTURE_HEAP, BuiltIn::ResourceHeapEXT),
        _ => return Some(()),
    };
    let Some(Some(heap)) = heap_of(pointer) else { return Some(()) };
    pointer.ensure(
        rule,
        heap == wanted,
        format_args!("must take {loaded} from {wanted}, but {pointer} leads into {heap}"),
    )
}

fn check_buffer_pointer(subject: &Subject) -> Option<()> {
    let [buffer] = subject.values()?;
    let is_in_heap = heap_of(buffer).flatten() == Some(BuiltIn::ResourceHeapEXT);
    buffer.is(is_in_heap, "an untyped pointer into the ResourceHeapEXT built-in")
}

fn check_store(subject: &Subject) -> Option<()> {
    let ([pointer, object], check) = (subject.values()?, subject.check);
    is_not_void(object)?;
    if pointer.ty.opcode == Op::TypePointer {
        let pointee = pointer.ty.element()?;
        if pointee != object.ty
            && !(check.options.relax_struct_store && are_laid_out_alike(pointer, pointee, object.ty))
        {
            return report_store_type(pointer, pointee, object);
        }
    }
    check_is_writable(pointer)?;
    let is_handle = object.ty.contents.contains(Contents::DESCRIPTOR)
        && !check.options.before_hlsl_legalization
        && !check.has(Capability::BindlessTextureNV);
    object.ensure(
        &rules::STORE_TO_HANDLE,
        !is_handle,
        format_args!("cannot store {object}, an opaque {}", object.ty),
    )?;
    check_single_access(pointer, object.next(), Direction::Write, object.ty)
}

#[cold]
fn report_store_type(pointer: Typed, pointee: KnownType, object: Typed) -> Option<()> {
    let check = pointer.subject.check;
    let (mut found, mut wanted) = (object.ty.to_string(), pointee.to_string());
    if found == wanted {
        (found, wanted) = (check.name(object.ty.id), check.name(pointee.id));
    }
    let complaint =
        format_args!("writes {object}, of type {found}, through {pointer}, a pointer to {wanted}");
    object.ensure_beside(*pointer, &rules::STORE_TYPE, complaint)
}

#[cold]
fn are_laid_out_alike(site: Typed, a: KnownType, b: KnownType) -> bool {
    let module = site.subject.check.module;
    let offset = |ty: KnownType, member| module.member_decoration(ty.id, member, Decoration::Offset)?.value();
    let agree = |member| offset(a, member).zip(offset(b, member)).is_none_or(|(a, b)| a == b);
    // A wide struct is compared once, however often it is stored.
    let is_repeat =
        || site.subject.earlier(vec![a.id.0.0, b.id.0.0]).is_some_and(|it| !site.subject.check.is_faulty(it));
    a.opcode == Op::TypeStruct
        && a.logical_form == b.logical_form
        && (is_repeat() || (0..a.count.unwrap_or(0)).all(agree))
}

const WRITES_HIT_ATTRIBUTES: Requirement = Requirement {
    rule: &rules::HIT_ATTRIBUTE_STORE,
    holds: |stage| !matches!(stage.model, ExecutionModel::AnyHitKHR | ExecutionModel::ClosestHitKHR),
    needs: "the IntersectionKHR stage, to write a hit attribute",
};

pub fn check_is_writable(pointer: Typed) -> Option<()> {
    let check = pointer.subject.check;
    match pointer.ty.storage_class? {
        class @ (StorageClass::UniformConstant
        | StorageClass::Input
        | StorageClass::PushConstant
        | StorageClass::ShaderRecordBufferKHR) => pointer.ensure(
            &rules::READ_ONLY,
            false,
            format_args!("writes through {pointer}, but {class} is read-only"),
        ),
        StorageClass::HitAttributeKHR => {
            check.require(pointer.subject.instruction, WRITES_HIT_ATTRIBUTES);
            Some(())
        }
        StorageClass::Uniform => {
            let complaint = format_args!("writes through {pointer}, which leads into a uniform buffer");
            pointer.advisory_if(pointer.ty.opcode != Op::TypePointer).ensure(
                &rules::STORE_TO_UNIFORM,
                !is_in_uniform_block(pointer),
                complaint,
            )
        }
        _ => Some(()),
    }
}

/// Whether a pointer leads into a `Uniform` variable that is a `Block`, and so not a `BufferBlock`.
pub fn is_in_uniform_block(pointer: Typed) -> bool {
    let check = pointer.subject.check;
    let data_type = check
        .module
        .variable(check.module.pointer_root(pointer.id()))
        .and_then(|root| check.known_type(root.data_type?));
    pointer.ty.storage_class == Some(StorageClass::Uniform)
        && data_type.map(KnownType::without_arrays).is_some_and(|ty| ty.is_block && !ty.is_buffer_block)
}

fn check_copy(subject: &Subject) -> Option<()> {
    let ([target, source], check) = (subject.values()?, subject.check);
    let mut mask = source.next();
    let copied = if subject.opcode == Op::CopyMemory {
        let complaint = "needs one of its pointers to have a type";
        subject.ensure(
            &rules::OPERAND_TYPE,
            [target, source].iter().any(|it| it.ty.opcode == Op::TypePointer),
            complaint,
        )?;
        let copied = target.ty.element().or(source.ty.element())?;
        target.is(copied.opcode != Op::TypeVoid, "a pointer to something other than void")?;
        let is_same = source.ty.element().is_none_or(|own| own == copied);
        source.is(is_same, format_args!("a pointer to {copied}, like the target"))?;
        Some(copied)
    } else {
        check_copy_size(mask?.value()?)?;
        mask = mask?.next();
        None
    };
    check_is_writable(target.advisory())?;
    // One set of memory operands serves both pointers. Of two sets, the first is the target's.
    let parameter_count = |mask: Operand| (mask.word & WITH_PARAMETER).count_ones() as usize;
    let second =
        mask.and_then(|mask| std::iter::successors(mask.next(), |it| it.next()).nth(parameter_count(mask)));
    let Some(second) = second else {
        return check_access(&[target, source], mask, Direction::Both, copied).map(drop);
    };
    let complaint = "can have a second set of memory operands only from SPIR-V 1.4";
    second.ensure(&rules::MEMORY_OPERANDS, check.version >= Version::new(1, 4), complaint)?;
    check_access(&[target], mask, Direction::Write, copied)?;
    check_access(&[source], Some(second), Direction::Read, copied).map(drop)
}

const STORAGE_8: [Capability; 3] = [
    Capability::StorageBuffer8BitAccess,
    Capability::StoragePushConstant8,
    Capability::WorkgroupMemoryExplicitLayout8BitAccessKHR,
];
const STORAGE_16: [Capability; 4] = [
    Capability::StorageBuffer16BitAccess,
    Capability::StoragePushConstant16,
    Capability::StorageInputOutput16,
    Capability::WorkgroupMemoryExplicitLayout16BitAccessKHR,
];

fn check_copy_size(size: Typed) -> Option<()> {
    let check = size.subject.check;
    let sign = if size.ty.scalar == Scalars::SIGNED { 1 << (size.ty.width.clamp(1, 64) - 1) } else { 0 };
    size.value_is(&rules::OPERAND_VALUE, |bytes| bytes != 0 && bytes & sign == 0, "positive")?;
    let has = |capabilities: &[Capability]| capabilities.iter().any(|&it| check.has(it));
    let unit = match () {
        () if !check.has(Capability::Shader) || has(&STORAGE_8) || check.has(Capability::Int8) => 1,
        () if has(&STORAGE_16) || has(&[Capability::Int16, Capability::Float16]) => 2,
        () => 4,
    };
    size.value_is(&rules::COPY_SIZE, |bytes| bytes % unit == 0, format_args!("a multiple of {unit}"))
}

const WITH_PARAMETER: u32 = MemoryAccess::Aligned.0
    | MemoryAccess::MakePointerAvailable.0
    | MemoryAccess::MakePointerVisible.0
    | MemoryAccess::AliasScopeINTELMask.0
    | MemoryAccess::NoAliasINTELMask.0;

/// Most loads and stores have no memory operands, and need none.
#[inline(always)]
fn check_single_access<'c>(
    pointer: Typed<'c>,
    mask: Option<Operand<'c>>,
    direction: Direction,
    accessed: KnownType,
) -> Option<()> {
    if mask.is_some() || pointer.ty.storage_class == Some(StorageClass::PhysicalStorageBuffer) {
        check_access(&[pointer], mask, direction, Some(accessed))?;
    }
    Some(())
}

/// Checks the memory operands that start at `mask`, and gives the operand after them.
pub fn check_access<'c>(
    pointers: &[Typed<'c>],
    mask: Option<Operand<'c>>,
    direction: Direction,
    accessed: Option<KnownType>,
) -> Option<Option<Operand<'c>>> {
    let has = |bit: MemoryAccess| mask.is_some_and(|mask| mask.word & bit.0 != 0);
    let physical =
        pointers.iter().find(|it| it.ty.storage_class == Some(StorageClass::PhysicalStorageBuffer));
    if let Some(pointer) = physical {
        let complaint =
            format_args!("goes through the physical pointer {pointer}, and so needs the Aligned operand");
        pointer.ensure(&rules::UNALIGNED_ACCESS, has(MemoryAccess::Aligned), complaint)?;
    }
    let Some(mask) = mask else { return Some(None) };
    let mut parameters = std::iter::successors(mask.next(), |it| it.next());
    if has(MemoryAccess::Aligned) {
        let alignment = parameters.next()?;
        alignment.literal_is(&rules::MEMORY_OPERANDS, alignment.word.is_power_of_two(), "a power of two")?;
        let least = accessed.filter(|_| physical.is_some()).map_or(0, |ty| ty.largest_scalar);
        let expected = format_args!("at least {least}, the size of the largest scalar that is accessed");
        alignment.literal_is(&rules::ALIGNMENT_TOO_SMALL, alignment.word >= least, expected)?;
    }
    for (bit, wrong_direction, verb) in [
        (MemoryAccess::MakePointerAvailable, Direction::Read, "read"),
        (MemoryAccess::MakePointerVisible, Direction::Write, "write"),
    ] {
        if has(bit) {
            mask.ensure(
                &rules::MEMORY_OPERANDS,
                direction != wrong_direction,
                format_args!("cannot {verb} with {bit}"),
            )?;
            let complaint = format_args!("has {bit}, and so needs NonPrivatePointer too");
            mask.ensure(&rules::MEMORY_OPERANDS, has(MemoryAccess::NonPrivatePointer), complaint)?;
            check_memory_scope(parameters.next()?)?;
        }
    }
    if has(MemoryAccess::NonPrivatePointer) {
        pointers.iter().try_for_each(|pointer| pointer.expect(SHARED_MEMORY))?;
    }
    let aliasing = [MemoryAccess::AliasScopeINTELMask, MemoryAccess::NoAliasINTELMask];
    Some(parameters.nth(aliasing.into_iter().filter(|&bit| has(bit)).count()))
}

const SHARED_MEMORY: Expect = pointer_in(&[
    StorageClass::Uniform,
    StorageClass::Workgroup,
    StorageClass::CrossWorkgroup,
    StorageClass::Generic,
    StorageClass::Image,
    StorageClass::StorageBuffer,
    StorageClass::PhysicalStorageBuffer,
    StorageClass::TaskPayloadWorkgroupEXT,
]);

fn check_comparison(subject: &Subject) -> Option<()> {
    let ([first, second], check) = (subject.values()?, subject.check);
    let class = first.ty.storage_class?;
    if first.ty.opcode == Op::TypePointer && second.ty.opcode == Op::TypePointer {
        second.expect(same_as(FIRST))?;
    }
    second.is(second.ty.storage_class == Some(class), format_args!("a pointer in {class}, like {first}"))?;
    if uses::is_logical_pointer(check, first.ty) {
        return uses::check_variable_pointer(first, first.ty, "compares");
    }
    first.is(class != StorageClass::PhysicalStorageBuffer, "a pointer outside PhysicalStorageBuffer")
}
