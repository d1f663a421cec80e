//! The built-ins and decorations of NVIDIA's mesh, multiview and viewport extensions. These are all warnings.

use super::built_ins::Declared;
use super::decorations::{beside, target_name};
use super::entry_points::Interface;
use super::rules;
use super::summaries::array_element;
use crate::analysis::AccessChain;
use crate::binary::{Id, Instruction, TypeId, views};
use crate::diagnostic::Rule;
use crate::grammar::{BuiltIn as B, Class, Decoration as D, ExecutionMode as X, ExecutionModel as M};
use crate::module::{AppliedDecoration, Type, Variable};
use crate::validate::checker::{Checker, Site};

const MOST_VIEWPORT_MASKS: u32 = 32;

pub fn check_interface(check: &Checker, interface: &Interface, declared: &Declared) {
    // The core's built-ins have no rule here.
    for &(variable, applied) in declared.iter().filter(|(_, it)| it.value() >= Some(B::ViewportMaskNV.0)) {
        check_built_in(check, interface, variable, applied);
    }
    for variable in interface.stage_variables() {
        if let Some(relative) = check.module.decoration(variable.id, D::ViewportRelativeNV) {
            check_relative(check, interface, declared, relative);
        }
    }
}

fn check_built_in(
    check: &Checker,
    interface: &Interface,
    variable: Variable,
    applied: AppliedDecoration,
) -> Option<()> {
    let (module, built_in) = (check.module, B(applied.value()?));
    let warn = |rule: &'static Rule, complaint: &str| {
        let message = format!("{built_in} on {} {complaint}", target_name(check, &applied));
        let finding = interface.note(check.finding(rule, applied.instruction, message));
        check.report_caused_by(finding, Some(variable.id.0));
    };
    let innermost_length = || {
        let own = match applied.member {
            Some(member) => module.element_type(TypeId(applied.target), member),
            None => variable.data_type,
        };
        let inner = own.and_then(|id| array_element(module, id));
        match module.get_type(inner.filter(|&id| array_element(module, id).is_some()).or(own)?)? {
            Type::Array { length, .. } => module.fixed_u32(length),
            _ => None,
        }
    };
    let per_view_rule = match built_in {
        B::ClipDistancePerViewNV => &rules::CLIP_DISTANCE_PER_VIEW,
        B::CullDistancePerViewNV => &rules::CULL_DISTANCE_PER_VIEW,
        B::LayerPerViewNV => &rules::LAYER_PER_VIEW,
        B::ViewportMaskPerViewNV => {
            let length = innermost_length().filter(|&length| length > MOST_VIEWPORT_MASKS)?;
            warn(
                &rules::VIEWPORT_MASK_LENGTH,
                &format!("has {length} elements, but may have {MOST_VIEWPORT_MASKS} at most"),
            );
            return None;
        }
        B::PrimitiveIndicesNV => {
            let (rule, corners, _) = [
                (&rules::POINT_INDICES_LENGTH, 1, X::OutputPoints),
                (&rules::LINE_INDICES_LENGTH, 2, X::OutputLinesEXT),
                (&rules::TRIANGLE_INDICES_LENGTH, 3, X::OutputTrianglesEXT),
            ]
            .into_iter()
            .find(|row| interface.mode(row.2).is_some())?;
            let views::ExecutionMode { parameters, .. } = interface.mode(X::OutputPrimitivesEXT)?.view()?;
            let (length, wanted) = (innermost_length()?, u64::from(*parameters.first()?) * corners);
            if u64::from(length) != wanted {
                warn(rule, &format!("has {length} elements, but the primitives have {wanted} corners"));
            }
            return None;
        }
        _ => return None,
    };
    if beside(module, applied, D::PerViewNV).is_none() {
        warn(per_view_rule, "must also be decorated PerViewNV");
    }
    None
}

fn check_relative(
    check: &Checker,
    interface: &Interface,
    declared: &Declared,
    relative: AppliedDecoration,
) -> Option<()> {
    let (module, entry) = (check.module, interface.entry);
    let is_layer = beside(module, relative, D::BuiltIn).and_then(|it| it.value()) == Some(B::Layer.0);
    let picks_viewports = |(variable, applied): &(Variable, AppliedDecoration)| {
        matches!(applied.value().map(B), Some(B::ViewportIndex | B::ViewportMaskNV))
            && interface.user(variable.id.0).is_some()
    };
    let (rule, complaint) = match entry.model {
        M::Vertex | M::TessellationEvaluation | M::Geometry if is_layer => {
            (!declared.iter().any(picks_viewports)).then_some(())?;
            (&rules::RELATIVE_WITHOUT_VIEWPORT, "needs ViewportIndex or ViewportMaskNV to be used too")
        }
        _ => (&rules::RELATIVE_TARGET, "is only for Layer in Vertex, TessellationEvaluation or Geometry"),
    };
    let message = format!("ViewportRelativeNV on {} {complaint}", check.name(relative.target));
    check.report(interface.note(check.finding(rule, relative.instruction, message)));
    None
}

/// The view that a position or a mask is for must be known when the shader is compiled.
pub fn check_view_index(check: &Checker, instruction: Instruction, chain: AccessChain) -> Option<()> {
    let module = check.module;
    let mut built_in = module.decoration(chain.base, D::BuiltIn);
    let mut view: Option<Id> = None;
    for step in chain.steps(module) {
        if let Some(member) = step.member {
            built_in = module.member_decoration(step.composite, member, D::BuiltIn);
        } else if array_element(module, step.composite).is_some() {
            view = array_element(module, step.element)
                .is_none()
                .then_some(step.index)
                .filter(|_| built_in.is_some());
        }
    }
    let (built_in, view) = (B(built_in?.value()?), view?);
    let rule = match built_in {
        B::PositionPerViewNV => &rules::POSITION_VIEW_INDEX,
        B::ViewportMaskPerViewNV => &rules::VIEWPORT_MASK_VIEW_INDEX,
        _ => return None,
    };
    if check.sound(view)?.opcode().class() != Class::ConstantCreation {
        let message = format!("{built_in} is indexed by {}, which is not a constant", check.name(view));
        check.fail(rule, Site::id(instruction, view), message);
    }
    None
}
