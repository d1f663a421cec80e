//! Structs, interface blocks and buffer references.

use super::qualifiers::{LayoutQualifier, all_numbered, numbered};
use super::{Printer, Role};
use crate::binary::{Id, TypeId};
use crate::code::Context;
use crate::code::plan::{GlobalVariable, Memory, built_ins};
use crate::code::tree::ValueType;
use crate::grammar::{BuiltIn, Decoration, ExecutionModel as Model, StorageClass};
use crate::limits;
use crate::module::Type;
use crate::reflect::{LayoutRule, Layouts};

/// The layout qualifier that comes closest to a block's offsets and strides.
#[derive(Clone, Copy)]
pub(super) struct Packing {
    pub rule: LayoutRule,
    /// Whether the rule gives the members their offsets by itself.
    is_exact: bool,
    /// Whether it does so within the members, where GLSL allows no `offset`.
    is_exact_within: bool,
}

fn members(context: Context, structure: TypeId) -> Vec<(TypeId, u32)> {
    let Some(Type::Struct { members }) = context.module.get_type(structure) else { return Vec::new() };
    members.iter().zip(0..).collect()
}

impl Packing {
    pub fn of(layouts: &Layouts, laid_out: TypeId, is_uniform: bool) -> Self {
        use LayoutRule::{Scalar, Std140, Std430};
        let rules = if is_uniform { [Std140, Std430, Scalar] } else { [Std430, Std140, Scalar] };
        let packings = rules.map(|rule| Self {
            rule,
            is_exact: layouts.is_packed(laid_out, rule),
            is_exact_within: layouts.are_members_packed(laid_out, rule),
        });
        let usual = Some(packings[0]).filter(|usual| usual.is_exact_within);
        let others = || {
            packings
                .into_iter()
                .find(|each| each.is_exact)
                .or(packings.into_iter().find(|each| each.is_exact_within))
        };
        usual
            .or_else(others)
            .unwrap_or(packings[if layouts.fits(laid_out).contains(&rules[0]) { 0 } else { 2 }])
    }

    pub fn of_variable(layouts: &Layouts, variable: &GlobalVariable) -> Option<Self> {
        let block = variable
            .block
            .filter(|_| !matches!(variable.storage_class, StorageClass::Input | StorageClass::Output))?;
        Some(Self::of(layouts, block, is_uniform_buffer(variable)))
    }

    fn qualifier(self) -> LayoutQualifier {
        (format!("{:?}", self.rule).to_ascii_lowercase(), None)
    }
}

pub(super) fn is_uniform_buffer(variable: &GlobalVariable) -> bool {
    variable.storage_class == StorageClass::Uniform && variable.memory == Memory::Constant
}

/// GLSL says it on the block's member, however deep the matrix is.
fn holds_row_major(context: Context, structure: TypeId, member: u32) -> bool {
    let mut pending = vec![(structure, member)];
    for _ in 0..limits::SEARCHED_MEMBERS {
        let Some((structure, member)) = pending.pop() else { break };
        if context.module.member_decoration(structure, member, Decoration::RowMajor).is_some() {
            return true;
        }
        let part = context
            .part_type(ValueType::Declared(structure), member)
            .and_then(|part| context.innermost(part).id());
        let inner = part.filter(|&part| matches!(context.module.get_type(part), Some(Type::Struct { .. })));
        let count = inner.and_then(|inner| context.length(ValueType::Declared(inner))).unwrap_or(0);
        pending.extend(
            (0..count)
                .take(limits::SEARCHED_MEMBERS.saturating_sub(pending.len()))
                .filter_map(|index| Some((inner?, index))),
        );
    }
    false
}

impl Printer<'_> {
    pub(super) fn structure(&mut self, id: TypeId) {
        self.keyword("struct");
        self.global_name(Role::Type, id.0);
        self.members(id, &mut |_, _| {});
        self.end_with(";");
    }

    /// From ` {` to `}`.
    fn members(&mut self, structure: TypeId, qualify: &mut dyn FnMut(&mut Self, u32)) {
        let context = self.context;
        self.end_with(" {");
        self.depth += 1;
        if context.length(ValueType::Declared(structure)) == Some(0) && !context.plan.is_kernel {
            self.declarator(ValueType::INT, Role::Member, "empty", None);
            self.plain("; ");
            self.comment("GLSL has no struct without a member.");
        }
        for (member, index) in members(context, structure) {
            if self.text.is_cut() {
                break;
            }
            self.at(self.definition_of(structure.0), |printer| {
                qualify(printer, index);
                printer.declarator(
                    context.value_type(member),
                    Role::Member,
                    &context.plan.member_name(structure, index),
                    None,
                );
                printer.end_with(";");
            });
        }
        self.depth -= 1;
        self.plain("}");
    }

    /// The members of a block in memory, or with no packing of one between stages.
    pub(super) fn block_members(
        &mut self,
        block: TypeId,
        packing: Option<Packing>,
        is_on_block: &dyn Fn(Decoration) -> bool,
    ) {
        let context = self.context;
        self.members(block, &mut |printer, index| {
            let find = |decoration| context.module.member_decoration(block, index, decoration);
            let mut layout = all_numbered(find);
            match packing {
                Some(Packing { is_exact: true, .. }) => {}
                Some(_) => layout.extend(numbered("offset", find(Decoration::Offset))),
                None => layout.extend(numbered("xfb_offset", find(Decoration::Offset))),
            }
            layout.extend(
                (packing.is_some() && holds_row_major(context, block, index))
                    .then(|| ("row_major".into(), None)),
            );
            printer.layout(&layout);
            let has = |decoration| find(decoration).is_some() && !is_on_block(decoration);
            if packing.is_some() {
                printer.memory_qualifiers(&has)
            } else {
                printer.interface_qualifiers(&has)
            }
        });
    }

    /// Whether every member has a decoration, which is then said once for the block.
    pub(super) fn is_on_all_members(&self, block: TypeId, decoration: Decoration) -> bool {
        let (module, count) =
            (self.context.module, self.context.length(ValueType::Declared(block)).unwrap_or(0));
        count > 0 && (0..count).all(|index| module.member_decoration(block, index, decoration).is_some())
    }

    pub(super) fn packing_qualifier(&mut self, packing: Packing) -> LayoutQualifier {
        if !packing.is_exact_within {
            self.comment("No GLSL layout has the strides and inner offsets of this block.");
        }
        packing.qualifier()
    }

    pub(super) fn reference_head(&mut self, id: Id, packing: Option<Packing>) {
        let packing = packing.map(|packing| self.packing_qualifier(packing));
        self.layout(&std::iter::once(("buffer_reference".into(), None)).chain(packing).collect::<Vec<_>>());
        self.keyword("buffer");
        self.global_name(Role::Type, id);
    }

    pub(super) fn buffer_reference(&mut self, layouts: &Layouts, id: TypeId, pointee: TypeId) {
        let packing = Packing::of(layouts, pointee, false);
        self.reference_head(id.0, Some(packing));
        if self.context.refers_to_block(ValueType::Declared(id)) {
            self.block_members(pointee, Some(packing), &|_| false);
        } else {
            self.plain(" { ");
            self.declarator(self.context.value_type(pointee), Role::Member, "value", None);
            self.plain("; }");
        }
        self.end_with(";");
    }

    /// Declares `gl_PerVertex` anew where the module's differs from GLSL's own, which has all four members.
    pub(super) fn per_vertex_block(&mut self, class: StorageClass) {
        let (context, module) = (self.context, self.context.module);
        let model = context.plan.main().map(|main| main.model);
        let (mut members, mut array) = (Vec::new(), None);
        for (id, variable) in
            context.plan.variable_order.iter().filter_map(|&id| Some((id, context.plan.variable(id)?)))
        {
            if variable.storage_class != class || variable.is_foreign {
                continue;
            }
            let own_type = if variable.is_per_vertex {
                context.element_type(variable.value_type)
            } else {
                Some(variable.value_type)
            };
            let own = variable.built_in.zip(own_type).map(|(built_in, own_type)| {
                (built_in, own_type, module.decoration(id, Decoration::Invariant))
            });
            let in_block = variable.block.into_iter().flat_map(|block| {
                (0..8).filter_map(move |index| {
                    let built_in = module
                        .member_decoration(block, index, Decoration::BuiltIn)
                        .and_then(built_ins::of)?;
                    Some((
                        built_in,
                        context.part_type(ValueType::Declared(block), index)?,
                        module.member_decoration(block, index, Decoration::Invariant),
                    ))
                })
            });
            for (built_in, value_type, invariant) in
                own.into_iter().chain(in_block).filter(|each| built_ins::is_in_per_vertex(each.0))
            {
                array = variable.built_in_array(built_in);
                members.push((built_in, value_type, invariant.is_some(), id));
            }
        }
        members.sort_by_key(|member| member.0);
        members.dedup_by_key(|member| member.0);
        let is_usual = |&(built_in, value_type, is_invariant, _): &(BuiltIn, ValueType, bool, Id)| {
            !is_invariant && (built_in < BuiltIn::ClipDistance || context.length(value_type) == Some(1))
        };
        let Some(&(.., first)) =
            members.first().filter(|_| members.len() < 4 || !members.iter().all(is_usual))
        else {
            return;
        };
        self.origin = self.definition_of(first);
        let has_block = model != Some(Model::Fragment);
        let direction = if class == StorageClass::Input { "in" } else { "out" };
        self.keyword(direction);
        if has_block {
            self.write(
                Role::Type,
                if array == Some("gl_MeshVerticesEXT") { "gl_MeshPerVertexEXT" } else { "gl_PerVertex" },
            );
            self.plain(" { ");
        }
        for (position, (built_in, value_type, is_invariant, _)) in members.into_iter().enumerate() {
            if position > 0 {
                self.plain("; ");
                if !has_block {
                    self.keyword(direction);
                }
            }
            self.interface_qualifiers(&|decoration| is_invariant && decoration == Decoration::Invariant);
            self.declarator(value_type, Role::Member, &built_in.glsl_name(None), None);
        }
        if has_block {
            self.plain(&array.map_or("; }".into(), |array| format!("; }} {array}[]")));
        }
        self.end_with(";");
    }
}
