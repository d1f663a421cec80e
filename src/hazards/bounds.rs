//! `index-out-of-bounds`: a constant index outside its array, vector or matrix.

use super::uniformity::possible_branches;
use crate::analysis::Graph;
use crate::binary::{BlockIndex, FunctionIndex, Id, Instruction, TypeId};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::rules::hazards::INDEX_OUT_OF_BOUNDS;
use crate::module::{ConstantValue, Module, Type};
use crate::number::NumberFormat;

/// The index and the length, if a constant lies outside a composite.
pub(super) fn out_of_bounds(module: &Module, composite: TypeId, constant: Id) -> Option<(i128, u64)> {
    let ConstantValue::Number(number) = module.constant(constant)?.value else { return None };
    let index = match number.format {
        NumberFormat::Unsigned(_) => i128::from(number.unsigned()),
        NumberFormat::Signed(_) => i128::from(number.signed()),
        NumberFormat::Float(_) => return None,
    };
    let length = match module.get_type(composite)? {
        Type::Array { length, .. } => module.constant(length)?.value.to_u64()?,
        Type::Vector { count, .. } | Type::Matrix { count, .. } => count.into(),
        Type::RuntimeArray { .. } if index < 0 => u64::MAX,
        _ => return None,
    };
    (!(0..length.into()).contains(&index)).then_some((index, length))
}

pub(super) fn diagnostic(module: &Module, composite: TypeId, constant: Id) -> Diagnostic {
    let (index, length) = out_of_bounds(module, composite, constant).unwrap_or_default();
    let length_id = match module.get_type(composite) {
        Some(Type::Array { length, .. }) => Some(length.into()),
        _ => None,
    };
    let specialized =
        [(Some(constant), "index"), (length_id, "length")].into_iter().filter_map(|(id, what)| {
            Some((module.definition(module.constant(id?).filter(|found| found.is_specializable)?.id)?, what))
        });
    let is_specialized = specialized.clone().next().is_some();
    let message = format!(
        "Index {index} is outside {}{}, so what is accessed is undefined. {}",
        module.type_name(composite),
        if is_specialized { " with the present specialization" } else { "" },
        match length {
            _ if index < 0 => "Use an index that is not negative".into(),
            0 => "Give the array a length".into(),
            _ => format!("Use an index below {length}"),
        },
    );
    let mut diagnostic = Diagnostic::new(&INDEX_OUT_OF_BOUNDS, message);
    for (definition, what) in specialized {
        diagnostic =
            diagnostic.related(definition, format!("The {what} comes from this specialization constant"));
    }
    match module.definition(composite) {
        Some(declaration) => diagnostic.related(declaration, "This is the type that is indexed"),
        None => diagnostic,
    }
}

/// Whether the present values of the specialization constants let an instruction run.
pub(super) fn runs_as_specialized(module: &Module, instruction: Instruction) -> Option<bool> {
    struct Reached(Vec<bool>);
    let reached = |module: &Module, function: FunctionIndex| {
        let flow = module.control_flow(function);
        let mut reached = vec![false; flow.blocks.len() + 1];
        for block in Graph::new(reached.len(), &possible_branches(module, flow, |_| true))
            .reverse_post_order([BlockIndex(0)])
        {
            reached[usize::from(block)] = true;
        }
        Reached(reached)
    };
    let function = module.function_holding(instruction.index())?;
    let block = module.control_flow(function).block_holding(instruction.index())?;
    Some(module.cached_for(function, reached).0[usize::from(block)])
}
