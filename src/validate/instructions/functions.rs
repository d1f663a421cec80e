//! Functions, their parameters, calls and returns.

use super::expect::*;
use super::facts::KnownType;
use super::subject::{Operand, Subject, Typed};
use super::uses::{allows_variable_pointers, check_same_buffer, is_logical_pointer};
use crate::binary::{Id, Instruction};
use crate::diagnostic::rules::instructions as rules;
use crate::grammar::{Capability, Op, StorageClass};

signatures! { Op:
    Function (LITERAL, declared_by(Op::TypeFunction).as_type()), then(check_function);
    FunctionParameter (), then(check_parameter);
    FunctionCall (), then(check_call);
    Return (), then(check_return);
    ReturnValue (ANY), then(check_return);
    Phi (), then(check_phi);
}

/// The return type and the parameter types of an `OpFunction`.
pub fn function_type<'c>(subject: &Subject<'c>, function: Instruction) -> Option<(KnownType<'c>, &'c [u32])> {
    let &[_, _, _, type_id] = function.operand_words() else { return None };
    let ty = subject.check.known_type(Id(type_id)).filter(|_| !subject.check.is_faulty(function))?;
    Some((ty.element()?, ty.parameters().get(1..)?))
}

fn check_function(subject: &Subject) -> Option<()> {
    let [_, declared] = subject.operands()?;
    let (return_type, parameters) = function_type(subject, subject.instruction)?;
    subject.result()?.has_type(return_type, format_args!("which is what {declared} returns"))?;
    let module = subject.check.module;
    let (count, wanted) =
        (module.parameters(module.function_holding(subject.instruction.index())?).count(), parameters.len());
    let complaint = format_args!("has {count} parameters, but its type {declared} has {wanted}");
    declared.advisory_if(count < wanted).ensure(
        &rules::ARGUMENT_COUNT,
        count == wanted || subject.check.is_cut,
        complaint,
    )
}

fn check_parameter(subject: &Subject) -> Option<()> {
    let (_, parameters) = function_type(subject, subject.function()?)?;
    let index = subject.context.parameter_count.get() - 1;
    let wanted = subject.check.known_type(Id(*parameters.get(index)?))?;
    subject.result()?.has_type(wanted, format_args!("like parameter {index} of the function's type"))
}

fn check_call(subject: &Subject) -> Option<()> {
    let ([callee], result) = (subject.operands()?, subject.result()?);
    let (return_type, parameters) = function_type(subject, callee.made_by(Op::Function)?)?;
    result.has_type(return_type, format_args!("which is what {callee} returns"))?;
    let arguments = subject.all_operands().skip(1);
    let (given, wanted) = (arguments.len(), parameters.len());
    let complaint = format_args!("passes {given} arguments, but {callee} takes {wanted}");
    callee.ensure(&rules::ARGUMENT_COUNT, given == wanted, complaint)?;
    for (index, (argument, &parameter)) in arguments.zip(parameters).enumerate() {
        check_argument(argument, subject.check.known_type(Id(parameter))?, callee, index)?;
    }
    Some(())
}

fn check_argument(argument: Operand, parameter: KnownType, callee: Operand, index: usize) -> Option<()> {
    let (argument, check) = (argument.used_value()?, argument.subject.check);
    let pointee_form =
        |ty: KnownType| ty.element().filter(|_| ty.is_pointer()).map(|pointee| pointee.logical_form);
    let is_excused = check.options.before_hlsl_legalization
        && pointee_form(parameter).is_some_and(|form| pointee_form(argument.ty) == Some(form));
    if !is_excused {
        argument.has_type(parameter, format_args!("like parameter {index} of {callee}"))?;
    }

    if is_logical_pointer(check, parameter) { check_pointer_argument(argument) } else { Some(()) }
}

fn check_pointer_argument(argument: Typed) -> Option<()> {
    let (check, class) = (argument.subject.check, argument.ty.storage_class?);
    match class {
        StorageClass::UniformConstant
        | StorageClass::Function
        | StorageClass::Private
        | StorageClass::Workgroup
        | StorageClass::AtomicCounter
        | StorageClass::TileAttachmentQCOM => {}
        StorageClass::StorageBuffer => {
            argument.needs(Capability::VariablePointersStorageBuffer, "with a StorageBuffer pointer")?;
        }
        _ => argument.ensure(
            &rules::LOGICAL_POINTER,
            false,
            format_args!("cannot pass {argument}, a pointer in {class}"),
        )?,
    }
    let opcode = argument.definition()?.opcode();
    let is_whole = matches!(opcode, Op::Variable | Op::UntypedVariableKHR | Op::FunctionParameter);
    let is_allowed =
        is_whole || class == StorageClass::UniformConstant || allows_variable_pointers(check, class);
    let complaint =
        format_args!("can only pass a whole variable or a parameter, but {argument} comes from {opcode}");
    argument.ensure(&rules::LOGICAL_POINTER, is_allowed, complaint)
}

/// The rules on structure have matched its types and blocks.
fn check_phi(subject: &Subject) -> Option<()> {
    let values = subject.all_operands().step_by(2);
    values.clone().try_for_each(|value| value.used_value().map(drop))?;
    check_same_buffer(values.filter_map(Operand::value))
}

fn check_return(subject: &Subject) -> Option<()> {
    let (return_type, _) = function_type(subject, subject.function()?)?;
    let is_void = return_type.opcode == Op::TypeVoid;
    let Some([value]) = subject.operands() else {
        let complaint = format_args!("gives no value, but the function returns {return_type}");
        return subject.ensure(&rules::RETURN_TYPE, is_void, complaint);
    };
    value.ensure(
        &rules::RETURN_TYPE,
        !is_void,
        format_args!("gives {value}, but the function returns void"),
    )?;
    value.value()?.has_type(return_type, "which is what the function returns")
}
