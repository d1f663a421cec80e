//! The types and initializers of variables.

use super::expect::*;
use super::facts::{Contents, KnownType};
use super::subject::{Operand, Subject};
use super::uses;
use crate::diagnostic::rules::instructions as rules;
use crate::grammar::{Capability, Class, Op, StorageClass};

signatures! { Op:
    Variable () -> declared_by(Op::TypePointer), then(check_variable);
    UntypedVariableKHR (LITERAL, TYPE) -> declared_by(Op::TypeUntypedPointerKHR), then(check_variable);
}

fn check_variable(subject: &Subject) -> Option<()> {
    let ([class_operand], result, check) = (subject.operands()?, subject.result()?, subject.check);
    let (class, declared) = (StorageClass(class_operand.word), result.ty.storage_class?);
    class_operand.literal_is(
        &rules::VARIABLE_CLASS,
        class == declared,
        format_args!("{declared}, like its type"),
    )?;
    let is_allocatable = !matches!(class, StorageClass::Generic | StorageClass::PhysicalStorageBuffer);
    class_operand.literal_is(
        &rules::VARIABLE_CLASS,
        is_allocatable,
        "one in which variables can be declared",
    )?;
    let is_local = subject.function().is_some();
    let expected =
        if is_local { "Function inside a function" } else { "other than Function outside a function" };
    class_operand.literal_is(
        &rules::VARIABLE_CLASS,
        is_local == (class == StorageClass::Function),
        expected,
    )?;

    let (data_type, initializer) = match (subject.opcode, class_operand.next()) {
        (Op::Variable, initializer) => (result.ty.element()?, initializer),
        (_, Some(data_type)) => (data_type.as_type()?.ty, data_type.next()),
        (_, None) => {
            let is_sized =
                matches!(class, StorageClass::Function | StorageClass::Private | StorageClass::Workgroup);
            return subject.ensure(
                &rules::VARIABLE_CLASS,
                !is_sized,
                format_args!("in {class} needs a data type"),
            );
        }
    };
    initializer.map_or(Some(()), |initializer| check_initializer(initializer, data_type, class))?;
    let is_private = matches!(class, StorageClass::Function | StorageClass::Private);
    let complaint =
        format_args!("in {class} cannot hold {data_type}: only Function and Private variables can");
    let is_cooperative = data_type.contents.contains(Contents::COOPERATIVE_MATRIX)
        || data_type.contents.contains(Contents::VECTOR_ID) && !check.has(Capability::LongVectorEXT);
    result.ensure(&rules::VARIABLE_CLASS, is_private || !is_cooperative, complaint)?;
    if data_type.contents.contains(Contents::POINTER) && uses::has_logical_rules(check) {
        result.ensure(&rules::LOGICAL_POINTER, is_private, complaint)?;
        let complaint =
            format_args!("cannot hold {data_type}: only StorageBuffer and Workgroup pointers can vary");
        result.ensure(
            &rules::VARIABLE_POINTER,
            !data_type.contents.contains(Contents::FIXED_POINTER),
            complaint,
        )?;
        let is_shared = data_type.contents.contains(Contents::WORKGROUP_POINTER);
        let capability =
            if is_shared { Capability::VariablePointers } else { Capability::VariablePointersStorageBuffer };
        result.needs(capability, format_args!("that holds {data_type}"))?;
    }
    Some(())
}

fn check_initializer(initializer: Operand, data_type: KnownType, class: StorageClass) -> Option<()> {
    let (value, definition) = (initializer.value()?, initializer.definition()?);
    let is_global = matches!(definition.opcode(), Op::Variable | Op::UntypedVariableKHR)
        && value.ty.storage_class != Some(StorageClass::Function);
    let complaint =
        format_args!("needs a constant or a global variable to start from, and {value} is neither");
    value.ensure(
        &rules::CONSTANT_OPERAND,
        is_global || definition.opcode().class() == Class::ConstantCreation,
        complaint,
    )?;
    value.has_type(data_type, "which is what the variable holds")?;
    let is_given_from_outside = matches!(
        class,
        StorageClass::Input
            | StorageClass::TaskPayloadWorkgroupEXT
            | StorageClass::HitObjectAttributeNV
            | StorageClass::HitObjectAttributeEXT
    );
    // Vulkan has a stricter rule, with a VUID.
    let is_allowed = !is_given_from_outside || initializer.subject.check.is_vulkan();
    value.ensure(&rules::VARIABLE_CLASS, is_allowed, format_args!("in {class} cannot have an initializer"))
}
