//! How each function takes its pointers, and what a call of it may do.

use super::{Plan, given_name};
use crate::analysis::{Access, CallKind};
use crate::binary::{FunctionIndex, Id, Instruction, views};
use crate::code::Context;
use crate::code::tree::Effect;
use crate::grammar::{Class, Op, StorageClass};
use crate::module::Module;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::code) enum Passing {
    /// As it is. Only a kernel's pointers and buffer references are passed so.
    Value,
    /// A pointer to what the caller does not look at again, or the callee does not write.
    In,
    Out,
    InOut,
    /// A pointer into memory that the callee may also reach by its name.
    Shared,
}

pub(in crate::code) struct Signature {
    pub parameters: Vec<Id>,
    pub effect: Effect,
}

impl Plan {
    pub(super) fn add_signatures(&mut self, module: &Module) {
        for function in self.functions.clone() {
            let parameters: Vec<_> = module.parameters(function).filter_map(Instruction::result_id).collect();
            let is_called = !module.call_graph().calls_to(function).is_empty();
            let mut effect = if is_called { self.effect_of(module, function) } else { Effect::Writes };
            for (position, &parameter) in parameters.iter().enumerate() {
                let access =
                    module.effects().of(function).parameters.get(position).copied().unwrap_or_default();
                let passing = passing(Context { module, plan: self }, function, position, parameter, access);
                if matches!(passing, Passing::Value | Passing::Shared) && access.contains(Access::WRITE) {
                    effect = Effect::Writes;
                }
                self.passings.insert(parameter, passing);
            }
            self.signatures.insert(module.function_table()[function].id.0, Signature { parameters, effect });
        }
    }

    /// Callees have their signatures already, but for those in a recursion.
    fn effect_of(&self, module: &Module, function: FunctionIndex) -> Effect {
        let only_computes =
            |instruction: Instruction| match (instruction.opcode(), instruction.opcode().class()) {
                _ if module.is_debug_information(instruction) => true,
                (Op::FunctionCall, _) => {
                    let callee = instruction
                        .view::<views::FunctionCall>()
                        .and_then(|call| self.signature(call.function.0));
                    callee.is_some_and(|callee| callee.effect < Effect::Writes)
                }
                (Op::ExtInst, _) => Context { module, plan: self }.is_mathematics(instruction),
                (Op::Kill | Op::TerminateInvocation | Op::DemoteToHelperInvocation | Op::ImageWrite, _) => {
                    false
                }
                (
                    _,
                    Class::Miscellaneous
                    | Class::Function
                    | Class::ControlFlow
                    | Class::Memory
                    | Class::Image,
                ) => true,
                (
                    _,
                    Class::Conversion
                    | Class::Composite
                    | Class::Arithmetic
                    | Class::Bit
                    | Class::RelationalAndLogical,
                ) => true,
                (_, class) => class == Class::Derivative,
            };
        let is_pure = module.effects().of(function).writes.is_empty()
            && module.function_instructions(function).all(only_computes);
        if is_pure { Effect::Reads } else { Effect::Writes }
    }
}

fn passing(
    context: Context,
    function: FunctionIndex,
    position: usize,
    parameter: Id,
    access: Access,
) -> Passing {
    let (module, pointer_type) = (context.module, context.type_of(parameter));
    if context.plan.is_kernel
        || context.pointee(pointer_type).is_none()
        || context.is_buffer_reference(pointer_type)
    {
        return Passing::Value;
    }
    match module.storage_class(parameter) {
        Some(StorageClass::UniformConstant) => return Passing::In,
        _ if !access.contains(Access::WRITE) => return Passing::In,
        Some(StorageClass::Function) => {}
        _ => return Passing::Shared,
    }
    let calls = module.call_graph().calls_to(function).iter().filter(|call| call.kind == CallKind::Direct);
    let mut by_call = calls.map(|call| {
        passing_at(module, call.caller, module.at(call.site), position, access).unwrap_or(Passing::InOut)
    });
    let first = by_call.next();
    first.filter(|&first| by_call.all(|other| other == first)).unwrap_or(Passing::InOut)
}

/// A compiler passes a variable that it makes for the one call, and fills it before or empties it after.
fn passing_at(
    module: &Module,
    caller: FunctionIndex,
    call: Instruction,
    position: usize,
    access: Access,
) -> Option<Passing> {
    let &argument = call.view::<views::FunctionCall>()?.arguments.get(position)?;
    let variable = module.definition(argument)?.view::<views::Variable>()?;
    let users: Vec<_> =
        module.use_lists(caller).users(argument).take(3).map(|user| module.at(user)).collect();
    let &[first, second] = &users[..] else { return None };
    let flow = module.control_flow(caller);
    if first.opcode() == Op::Store && second.index() == call.index() {
        return (flow.block_holding(first.index()) == flow.block_holding(call.index()))
            .then_some(Passing::In);
    }
    let is_fresh = variable.initializer.is_none()
        && (!access.contains(Access::READ) || given_name(module, argument).is_none());
    (first.index() == call.index() && is_fresh).then_some(Passing::Out)
}
