//! The instructions of single stages and extensions: geometry, fragments, meshes, rays and matrices.

use super::{Lifter, Operation};
use crate::binary::Id;
use crate::code::plan::with_small_initial;
use crate::code::tree::Sign::{Signed, Unsigned};
use crate::code::tree::{Effect, Expression, Form, StatementKind, ValueType};
use crate::grammar::{Op, Scope};

/// How an operand becomes an argument.
#[derive(Clone, Copy)]
enum Argument {
    /// Any value, and an integer as an `int`.
    Int,
    /// Any value, and an integer as a `uint`.
    Uint,
    /// A ray query.
    Query,
    /// A variable, which GLSL passes by its location.
    Payload,
}

use Argument::{Int, Payload, Query, Uint};

/// Operands beyond the arguments that are listed here are left out.
fn function(opcode: Op) -> Option<(&'static str, &'static [Argument])> {
    Some(match opcode {
        Op::EmitVertex => ("EmitVertex", &[]),
        Op::EndPrimitive => ("EndPrimitive", &[]),
        Op::EmitStreamVertex => ("EmitStreamVertex", &[Int]),
        Op::EndStreamPrimitive => ("EndStreamPrimitive", &[Int]),
        Op::IsHelperInvocationEXT => ("helperInvocationEXT", &[]),
        Op::BeginInvocationInterlockEXT => ("beginInvocationInterlockARB", &[]),
        Op::EndInvocationInterlockEXT => ("endInvocationInterlockARB", &[]),
        Op::SetMeshOutputsEXT => ("SetMeshOutputsEXT", &[Uint; 2]),
        Op::EmitMeshTasksEXT => ("EmitMeshTasksEXT", &[Uint; 3]),
        Op::TraceRayKHR => {
            ("traceRayEXT", &[Uint, Uint, Uint, Uint, Uint, Uint, Uint, Uint, Uint, Uint, Payload])
        }
        Op::ExecuteCallableKHR => ("executeCallableEXT", &[Uint, Payload]),
        Op::ReportIntersectionKHR => ("reportIntersectionEXT", &[Uint; 2]),
        Op::TraceNV => ("traceRayEXT", &[Uint, Uint, Uint, Uint, Uint, Uint, Uint, Uint, Uint, Uint, Int]),
        Op::ExecuteCallableNV => ("executeCallableEXT", &[Uint, Int]),
        Op::RayQueryInitializeKHR => {
            ("rayQueryInitializeEXT", &[Query, Uint, Uint, Uint, Uint, Uint, Uint, Uint])
        }
        Op::RayQueryProceedKHR => ("rayQueryProceedEXT", &[Query]),
        Op::RayQueryTerminateKHR => ("rayQueryTerminateEXT", &[Query]),
        Op::RayQueryConfirmIntersectionKHR => ("rayQueryConfirmIntersectionEXT", &[Query]),
        Op::RayQueryGenerateIntersectionKHR => ("rayQueryGenerateIntersectionEXT", &[Query, Uint]),
        _ => return None,
    })
}

impl Lifter<'_> {
    pub(super) fn stage_operation(&mut self, operation: Operation) -> Option<()> {
        let statement = match operation.opcode {
            Op::Kill | Op::TerminateInvocation => StatementKind::Terminate("discard"),
            Op::IgnoreIntersectionKHR | Op::IgnoreIntersectionNV => {
                StatementKind::Terminate("ignoreIntersectionEXT")
            }
            Op::TerminateRayKHR | Op::TerminateRayNV => StatementKind::Terminate("terminateRayEXT"),
            Op::DemoteToHelperInvocation => StatementKind::Evaluate(
                Expression::word("demote").with_effect(Effect::Writes).at(self.origin),
            ),
            Op::CooperativeMatrixLoadKHR | Op::CooperativeMatrixStoreKHR => StatementKind::Evaluate(
                self.matrix_transfer(operation)?.with_effect(Effect::Writes).at(self.origin),
            ),
            _ => {
                let call = self
                    .stage_call(operation)
                    .or_else(|| self.ray_query_value(operation))
                    .or_else(|| self.clock(operation))?;
                self.define(operation, call.at(self.origin));
                return Some(());
            }
        };
        self.emit(statement);
        Some(())
    }

    fn stage_call(&mut self, operation: Operation) -> Option<Expression> {
        let (name, kinds) = function(operation.opcode)?;
        let arguments =
            kinds.iter().zip(operation.operands.get(..kinds.len())?).map(|(kind, &word)| match kind {
                Int => Some(self.value(word).with_sign(Signed)),
                Uint => Some(self.value(word).with_sign(Unsigned)),
                Query => Some(self.target(word).by_reference()),
                Payload => Some(Expression::int(self.context.plan.variable(Id(word))?.payload_location?)),
            });
        Some(
            Expression::call(name, operation.result_type, arguments.collect::<Option<_>>()?)
                .with_effect(Effect::Writes),
        )
    }

    fn ray_query_value(&mut self, operation: Operation) -> Option<Expression> {
        let name = operation.opcode.entry()?.name().strip_prefix("Op")?.strip_suffix("KHR")?;
        let &[query, ref intersection @ ..] = operation.operands else { return None };
        if !name.starts_with("RayQueryGet") || name.ends_with("VertexPositions") {
            return None;
        }
        let mut arguments = vec![self.target(query)];
        if let &[intersection] = intersection {
            arguments.push(Expression::boolean(self.context.fixed_u32(intersection)? != 0));
        }
        let sign = if name.ends_with("Index") || name.ends_with("Id") { Signed } else { Unsigned };
        let call = Expression::call(
            with_small_initial(name) + "EXT",
            operation.result_type.with_sign(sign),
            arguments,
        );
        Some(call.with_effect(Effect::Reads))
    }

    fn clock(&mut self, operation: Operation) -> Option<Expression> {
        let (Op::ReadClockKHR, &[scope]) = (operation.opcode, operation.operands) else { return None };
        let name = match (Scope(self.context.fixed_u32(scope)?), operation.result_type.is_vector()) {
            (Scope::Subgroup, false) => "clockARB",
            (Scope::Subgroup, true) => "clock2x32ARB",
            (_, false) => "clockRealtimeEXT",
            (_, true) => "clockRealtime2x32EXT",
        };
        Some(Expression::call(name, operation.result_type, Vec::new()).with_effect(Effect::Writes))
    }

    /// GLSL passes an array and an index where SPIR-V passes a pointer to the element.
    fn matrix_transfer(&mut self, operation: Operation) -> Option<Expression> {
        let (name, matrix, pointer, layout, stride) = match (operation.result, operation.operands) {
            (Some(id), &[pointer, layout, stride, ..]) => {
                ("coopMatLoad", self.variable_for(id).by_reference(), pointer, layout, stride)
            }
            (None, &[pointer, object, layout, stride, ..]) => {
                ("coopMatStore", self.value(object), pointer, layout, stride)
            }
            _ => return None,
        };
        let element = Some(self.target(pointer)).filter(|target| target.form == Form::Index)?;
        let [array, index] = element.operands.try_into().ok()?;
        let layout = ["RowMajor", "ColumnMajor"].get(self.context.fixed_u32(layout)? as usize)?;
        let layout = Expression::word(format!("gl_CooperativeMatrixLayout{layout}"));
        let stride = self.value(stride).with_sign(Unsigned);
        let arguments = vec![matrix, array.by_reference(), index.with_sign(Unsigned), stride, layout];
        Some(Expression::call(name, ValueType::Unknown, arguments))
    }
}
