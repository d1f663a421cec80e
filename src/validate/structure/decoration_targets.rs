//! What each decoration may be on (3.2.19, and Vulkan's appendix on SPIR-V).

use std::fmt::Display;

use super::decorations::target_name;
use super::summaries::{Holds, Summaries, array_element};
use super::{Lazy, error_if, rules};
use crate::binary::{Id, Instruction, TypeId, views};
use crate::diagnostic::Rule;
use crate::diagnostic::rules::instructions::EXECUTION_SCOPE;
use crate::grammar::{
    BuiltIn, Capability, Class, Decoration as D, FPRoundingMode, MemoryModel, Op, Scope, StorageClass as S,
    Version,
};
use crate::module::{AppliedDecoration, Type};
use crate::validate::checker::{Checker, Site, list};

const VARIABLES: &[Op] = &[Op::Variable, Op::UntypedVariableKHR];
const MEMORY_OBJECTS: &[Op] = &[
    Op::Variable,
    Op::UntypedVariableKHR,
    Op::FunctionParameter,
    Op::RawAccessChainNV,
    Op::BufferPointerEXT,
];

/// Decorations, the opcodes that their targets may have, and those in words.
#[rustfmt::skip]
const TARGETS: &[(&[D], &[Op], &str)] = &[
    (&[D::SpecId], &[Op::SpecConstantTrue, Op::SpecConstantFalse, Op::SpecConstant, Op::SpecConstantDataKHR],
        "a scalar specialization constant"),
    (&[D::Block, D::BufferBlock, D::GLSLShared, D::GLSLPacked, D::CPacked], &[Op::TypeStruct], "a struct type"),
    (&[D::RowMajor, D::ColMajor, D::MatrixStride], &[], "a member of a struct"),
    (&[D::ArrayStride],
        &[Op::TypeArray, Op::TypeRuntimeArray, Op::TypePointer, Op::TypeUntypedPointerKHR, Op::TypeNodePayloadArrayAMDX],
        "an array or pointer type"),
    (&[D::ArrayStrideIdEXT], &[Op::TypeArray, Op::TypeRuntimeArray], "an array type"),
    (&[D::Invariant, D::Constant, D::Location, D::Index, D::Binding, D::DescriptorSet, D::InputAttachmentIndex],
        VARIABLES, "a variable"),
    (&[D::NoPerspective, D::Flat, D::Patch, D::Centroid, D::Sample, D::Restrict, D::Aliased, D::Volatile, D::Coherent,
        D::NonWritable, D::NonReadable, D::XfbBuffer, D::XfbStride, D::Component, D::Stream, D::RestrictPointer,
        D::AliasedPointer, D::PerPrimitiveEXT],
        MEMORY_OBJECTS, "a variable or a pointer parameter"),
    (&[D::NoSignedWrap, D::NoUnsignedWrap], &[Op::IAdd, Op::ISub, Op::IMul, Op::ShiftLeftLogical, Op::SNegate, Op::ExtInst],
        "integer arithmetic that can overflow"),
    
];

#[rustfmt::skip]
const NEVER_ON_MEMBERS: &[D] = &[
    D::SpecId, D::Block, D::BufferBlock, D::ArrayStride, D::GLSLShared, D::GLSLPacked, D::CPacked, D::Aliased,
    D::Constant, D::Uniform, D::UniformId, D::SaturatedConversion, D::Index, D::Binding, D::DescriptorSet,
    D::FuncParamAttr, D::FPRoundingMode, D::FPFastMathMode, D::LinkageAttributes, D::NoContraction,
    D::InputAttachmentIndex, D::Alignment, D::MaxByteOffset, D::AlignmentId, D::MaxByteOffsetId, D::NoSignedWrap,
    D::NoUnsignedWrap, D::NonUniform, D::RestrictPointer, D::AliasedPointer, D::CounterBuffer, D::ArrayStrideIdEXT,
];

/// spirv-val follows only these through a group.
const ALSO_THROUGH_GROUPS: [D; 4] = [D::Component, D::RelaxedPrecision, D::NoSignedWrap, D::NoUnsignedWrap];

/// Decorations, and the storage classes that a variable with one may have.
#[rustfmt::skip]
static STORAGE_CLASSES: &[(&[D], &Rule, &[S])] = &[
    (&[D::Location, D::Component], &rules::LOCATION_CLASS,
        &[S::Input, S::Output, S::RayPayloadKHR, S::IncomingRayPayloadKHR, S::HitAttributeKHR, S::CallableDataKHR,
            S::IncomingCallableDataKHR, S::ShaderRecordBufferKHR, S::HitObjectAttributeNV, S::HitObjectAttributeEXT,
            S::TileImageEXT]),
    (&[D::Component], &rules::COMPONENT_CLASS, &[S::Input, S::Output]),
    (&[D::Index], &rules::INDEX_CLASS, &[S::Output]),
    (&[D::Binding, D::DescriptorSet], &rules::BINDING_CLASS,
        &[S::UniformConstant, S::Uniform, S::StorageBuffer, S::TileAttachmentQCOM]),
    (&[D::InputAttachmentIndex], &rules::ATTACHMENT_CLASS, &[S::UniformConstant]),
    (&[D::Flat, D::NoPerspective, D::Centroid, D::Sample], &rules::INTERPOLATION_CLASS, &[S::Input, S::Output]),
    (&[D::PerVertexKHR], &rules::PER_VERTEX_CLASS, &[S::Input]),
    (&[D::Invariant], &rules::INVARIANT_CLASS, &[S::Input, S::Output]),
];

struct Subject<'a, 'c> {
    check: &'a Checker<'c>,
    summaries: &'a Summaries,
    applied: &'a AppliedDecoration<'a>,
    target: Instruction<'a>,
}

pub fn check(
    check: &Checker,
    summaries: &Summaries,
    applied: &AppliedDecoration,
    target: Instruction,
) -> Option<()> {
    let subject = Subject { check, summaries, applied, target };
    let (decoration, opcode) = (applied.decoration, target.opcode());
    if matches!(decoration, D::GLSLShared | D::GLSLPacked) {
        subject.ensure(&rules::GLSL_LAYOUT, false, "which Vulkan does not have")?;
    }
    if applied.member.is_some() {
        subject.ensure(
            &rules::DECORATION_TARGET,
            !NEVER_ON_MEMBERS.contains(&decoration),
            "but is not for members",
        )?;
    } else if let Some((_, opcodes, expected)) = TARGETS.iter().find(|row| row.0.contains(&decoration)) {
        let is_by_value = opcode == Op::FunctionParameter && !check.module.is_pointer(applied.target);
        subject.expect(opcodes.contains(&opcode) && !is_by_value, expected)?;
    }
    if let Some(class) = check.module.storage_class(applied.target) {
        for (_, rule, classes) in STORAGE_CLASSES.iter().filter(|row| row.0.contains(&decoration)) {
            let complaint = Lazy(|| format!("which is in {class}, but is only for {}", list(*classes, "or")));
            subject.ensure(rule, classes.contains(&class), complaint)?;
        }
    } else if decoration == D::PerVertexKHR && applied.member.is_none() {
        subject.ensure(&rules::PER_VERTEX_CLASS, false, "which is no Input variable")?;
    }
    match decoration {
        D::BuiltIn => subject.check_built_in(),
        D::Component => subject.check_component(),
        D::NonWritable | D::NonReadable if applied.member.is_none() => subject.check_access(),
        D::FPRoundingMode => subject.check_rounding(),
        D::FPFastMathMode => subject.check_fast_math(),
        D::ArrayStrideIdEXT | D::OffsetIdEXT => subject.check_descriptor_layout(),
        D::RelaxedPrecision if applied.member.is_none() => {
            subject.expect(opcode.class() != Class::TypeDeclaration, "something other than a type")
        }
        D::Uniform | D::UniformId => {
            let is_void = |type_id| check.module.get_type(type_id) == Some(Type::Void);
            subject.expect(target.result_type().is_some_and(|type_id| !is_void(type_id)), "a value")?;
            subject.check_scope()
        }
        D::Coherent | D::Volatile => {
            let complaint = "but the Vulkan memory model has memory operands in its place";
            subject.ensure(&rules::DECORATION_VALUE, check.memory_model != MemoryModel::Vulkan, complaint)
        }
        _ => Some(()),
    }
}

impl Subject<'_, '_> {
    fn ensure(&self, rule: &'static Rule, holds: bool, complaint: impl Display) -> Option<()> {
        let Self { check, applied, target, .. } = *self;
        if holds || !check.applies(rule) {
            return Some(());
        }
        let name = target_name(check, applied);
        let message = format!("{} decorates {name}, {complaint}", applied.decoration);
        let finding = check.finding(rule, Site::word(applied.instruction, 0), message);
        let finding = finding.related(target, format!("{} is defined here", check.name(applied.target)));
        check.report(error_if(
            applied.group.is_none() || ALSO_THROUGH_GROUPS.contains(&applied.decoration),
            finding,
        ));
        None
    }

    fn expect(&self, holds: bool, expected: &str) -> Option<()> {
        let opcode = self.target.opcode();
        self.ensure(&rules::DECORATION_TARGET, holds, format_args!("an {opcode}, but is only for {expected}"))
    }

    /// The type of the member, or of what the variable or parameter points to.
    fn data_type(&self) -> Option<TypeId> {
        let (module, id) = (self.check.module, self.applied.target);
        match self.applied.member {
            Some(member) => module.element_type(TypeId(id), member),
            None => {
                module.variable(id).and_then(|variable| variable.data_type).or_else(|| module.pointee(id))
            }
        }
    }

    fn check_built_in(&self) -> Option<()> {
        let opcode = self.target.opcode();
        match BuiltIn(self.applied.value()?) {
            _ if self.applied.member.is_some() => Some(()),
            BuiltIn::WorkgroupSize if self.check.has(Capability::Shader) => {
                let complaint = format_args!("an {opcode}, but WorkgroupSize in a shader is a constant");
                self.ensure(&rules::DECORATION_TARGET, opcode.class() == Class::ConstantCreation, complaint)?;
                let sizes = self.target.view().filter(|_| opcode == Op::ConstantComposite);
                let sizes = sizes.map_or(&[][..], |view: views::Composite| view.constituents);
                let has_zero = sizes.iter().any(|&size| self.check.integer(size) == Some(0));
                self.ensure(
                    &rules::DECORATION_VALUE,
                    !has_zero,
                    "but a workgroup cannot be 0 in any dimension",
                )
            }
            _ => self.expect(VARIABLES.contains(&opcode), "a variable or a member"),
        }
    }

    fn check_component(&self) -> Option<()> {
        let (module, first) = (self.check.module, self.applied.value()?);
        let type_id = self.summaries.get(self.data_type()?)?.innermost;
        let (scalar, count) = match module.get_type(type_id)? {
            Type::Vector { component, count } => (module.get_type(component)?, count),
            other => (other, 1),
        };
        let name = self.check.type_name(type_id);
        let (Type::Int { width, .. } | Type::Float { width, .. }) = scalar else {
            return self.ensure(
                &rules::COMPONENT_TYPE,
                false,
                format_args!("but {name} is no scalar or vector of numbers"),
            );
        };
        self.ensure(&rules::COMPONENT_RANGE, first <= 3, format_args!("but {first} is not from 0 to 3"))?;
        let complaint = format_args!("but {name} does not fit into a location from component {first} on");
        if width < 64 {
            return self.ensure(&rules::COMPONENT_FIT, first.saturating_add(count) <= 4, complaint);
        }
        self.ensure(
            &rules::COMPONENT_LONG_VECTOR,
            count <= 2,
            format_args!("but {name} takes two locations"),
        )?;
        self.ensure(
            &rules::COMPONENT_ODD,
            first % 2 == 0,
            format_args!("but {name} cannot start at component {first}"),
        )?;
        self.ensure(&rules::COMPONENT_WIDE_FIT, first + 2 * count <= 4, complaint)
    }

    fn check_access(&self) -> Option<()> {
        let (check, module) = (self.check, self.check.module);
        if !matches!(self.target.opcode(), Op::Variable | Op::FunctionParameter) {
            return Some(());
        }
        let innermost = self.summaries.get(self.data_type()?)?.innermost;
        let has = |decoration| module.decoration(innermost, decoration).is_some();
        let is_allowed = match (module.storage_class(self.applied.target)?, module.get_type(innermost)?) {
            (S::Function | S::Private, _)
                if self.target.opcode() == Op::Variable && self.applied.decoration == D::NonWritable =>
            {
                check.version >= Version::new(1, 4)
            }
            (S::UniformConstant | S::TileAttachmentQCOM, Type::Image(image)) => image.sampled == 2,
            (S::UniformConstant, Type::Other(opcode)) => opcode == Op::TypeTensorARM,
            (S::Uniform | S::StorageBuffer, _) => has(D::Block) || has(D::BufferBlock),
            _ => false,
        };
        let complaint = "which is no storage image, tensor, uniform buffer or storage buffer";
        self.ensure(&rules::DECORATION_TARGET, is_allowed, complaint)
    }

    fn check_rounding(&self) -> Option<()> {
        let (check, module, opcode) = (self.check, self.check.module, self.target.opcode());
        let mode = FPRoundingMode(self.applied.value()?);
        let is_in_vulkan = matches!(mode, FPRoundingMode::RTE | FPRoundingMode::RTZ);
        self.ensure(
            &rules::ROUNDING_MODE,
            is_in_vulkan,
            format_args!("but Vulkan has only RTE and RTZ, and not {mode}"),
        )?;
        if !check.has(Capability::Shader) {
            let conversions =
                [Op::ConvertFToU, Op::ConvertFToS, Op::ConvertSToF, Op::ConvertUToF, Op::FConvert];
            let is_allowed = conversions.contains(&opcode) || !check.has(Capability::Kernel);
            return self.expect(is_allowed, "a conversion to or from a float");
        }
        self.expect(opcode == Op::FConvert, "OpFConvert in a shader")?;
        let function = module.function_holding(self.target.index())?;
        let is_narrow = self.summaries.get(self.target.result_type()?)?.holds.contains(Holds::NARROW);
        let is_stored = |user: Instruction| {
            let class = user.view().and_then(|store: views::Store| module.storage_class(store.pointer));
            let classes = [
                S::StorageBuffer,
                S::PhysicalStorageBuffer,
                S::Uniform,
                S::PushConstant,
                S::Input,
                S::Output,
            ];
            user.opcode() == Op::FConvert || is_narrow && class.is_some_and(|class| classes.contains(&class))
        };
        let is_only_stored =
            module.use_lists(function).users(self.applied.target).all(|user| is_stored(module.at(user)));
        let complaint = "which must then only be stored, as a 16-bit float, to a buffer or an output";
        self.ensure(&rules::DECORATION_TARGET, is_only_stored, complaint)
    }

    fn check_scope(&self) -> Option<()> {
        let (check, Some(scope)) = (self.check, self.applied.value().map(Id)) else { return Some(()) };
        let own_type = check.sound(scope)?.result_type().and_then(|id| check.module.get_type(id));
        let value =
            check.module.fixed_u32(scope).filter(|_| matches!(own_type, Some(Type::Int { width: 32, .. })));
        let is_open = matches!(own_type, Some(Type::Int { width: 32, .. })) && !check.has(Capability::Shader);
        let is_scope = value.map_or(is_open, |value| Scope(value).entry().is_some());
        self.ensure(
            &rules::DECORATION_VALUE,
            is_scope,
            Lazy(|| format!("but {} is no constant scope", check.name(scope))),
        )?;
        let is_in_vulkan = matches!(Scope(value?), Scope::Workgroup | Scope::Subgroup);
        self.ensure(&EXECUTION_SCOPE, is_in_vulkan, "but in Vulkan its scope must be Workgroup or Subgroup")
    }

    fn check_fast_math(&self) -> Option<()> {
        let complaint = super::modes::fast_math_fault(self.applied.value()?);
        self.ensure(
            &rules::DECORATION_VALUE,
            complaint.is_none(),
            format_args!("but {}", complaint.unwrap_or_default()),
        )
    }

    fn check_descriptor_layout(&self) -> Option<()> {
        let (module, target) = (self.check.module, TypeId(self.applied.target));
        let parameter = Id(self.applied.value()?);
        let type_id = self.check.sound(parameter)?.result_type();
        let is_integer =
            matches!(type_id.and_then(|id| module.get_type(id)), Some(Type::Int { width: 32, .. }));
        let complaint = Lazy(|| format!("but {} is no 32-bit integer", self.check.name(parameter)));
        self.ensure(&rules::DECORATION_VALUE, is_integer, complaint)?;
        let is_stride = self.applied.decoration == D::ArrayStrideIdEXT;
        let is_zero = is_stride && module.fixed_u32(parameter) == Some(0);
        self.ensure(&rules::DECORATION_VALUE, !is_zero, "but a stride cannot be 0")?;
        let is_on_member = self.applied.instruction.opcode() == Op::MemberDecorateIdEXT;
        let holder = array_element(module, target).filter(|_| is_stride).or(is_on_member.then_some(target))?;
        let holds_descriptors = self.summaries.get(holder)?.holds.contains(Holds::DESCRIPTOR);
        self.ensure(
            &rules::DECORATION_TARGET,
            holds_descriptors,
            "but is only for types that hold descriptors",
        )
    }
}
