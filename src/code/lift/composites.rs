//! Vectors, matrices, arrays and structs: taken apart and put together.

use super::{Binding, Lifter, Operation};
use crate::binary::Id;
use crate::code::plan::built_ins;
use crate::code::simplify::fold;
use crate::code::tree::{Expression, Form, Local, ValueType};
use crate::grammar::{Decoration, Op};
use crate::limits;
use crate::module::Type;

/// OpenCL's longest vector. A component beyond has no letter.
const NAMED_COMPONENTS: u64 = 16;

impl Lifter<'_> {
    pub(super) fn composite(&mut self, operation: Operation) -> Option<()> {
        match (operation.opcode, operation.operands) {
            (Op::CompositeExtract | Op::VectorShuffle, _) => {
                let value = self.selection(operation)?;
                if value.form == Form::Construct && value.as_sign_cast().is_none() {
                    self.define(operation, value);
                } else {
                    self.forward(operation, value);
                }
            }
            (Op::CopyObject | Op::ExpectKHR, &[source, ..]) => {
                let value = self.value(source);
                self.forward(operation, value);
            }
            (Op::CompositeConstruct | Op::CompositeConstructReplicateEXT, words) => {
                let parts = self.values(words);
                let is_replicated = operation.opcode == Op::CompositeConstructReplicateEXT;
                let value = self.construct(operation.result_type, parts, is_replicated)?;
                self.define(operation, value);
            }
            (Op::VectorExtractDynamic, &[vector, index]) => {
                let (vector, index) = (self.value(vector), self.index_value(index));
                self.define(operation, self.element(vector, index)?);
            }
            (Op::CompositeInsert, &[object, composite, ref indexes @ ..]) => {
                self.insert(operation, object, composite, |lifter, whole| lifter.path(whole, indexes))?;
            }
            (Op::VectorInsertDynamic, &[vector, component, index]) => {
                let index = self.index_value(index);
                self.insert(operation, component, vector, |lifter, whole| {
                    lifter.element(whole, index.clone())
                })?;
            }
            (Op::CopyLogical, &[source]) => {
                let source = self.value(source);
                let value = self.copied_by_part(source, operation.result_type, 0)?;
                self.define(operation, value);
            }
            _ => return None,
        }
        Some(())
    }

    /// An operation that only picks parts of its operands.
    pub(super) fn selection(&mut self, operation: Operation) -> Option<Expression> {
        match (operation.opcode, operation.operands) {
            (Op::CompositeExtract, &[composite, ref indexes @ ..]) => {
                let whole = self.value(composite);
                self.path(whole, indexes)
            }
            (Op::VectorShuffle, &[first, second, ref components @ ..])
                if components.len() as u64 <= NAMED_COMPONENTS =>
            {
                let (first, second) = (self.value(first), self.value(second));
                let length = first.value_type.count();
                let parts = components.iter().map(|&component| match component {
                    // An undefined component may be anything.
                    u32::MAX => self.member(first.clone(), 0),
                    _ if component < length => self.member(first.clone(), component),
                    _ => self.member(second.clone(), component - length),
                });
                let parts = parts.collect::<Option<_>>()?;
                self.construct(operation.result_type, parts, false)
            }
            _ => None,
        }
    }

    pub(super) fn construct(
        &mut self,
        value_type: ValueType,
        mut parts: Vec<Expression>,
        is_replicated: bool,
    ) -> Option<Expression> {
        if is_replicated
            && let Some(length) = self.context.length(value_type).filter(|_| !value_type.is_vector())
        {
            let part = parts.pop()?;
            self.spend(part.size().saturating_mul(length as usize))?;
            parts = vec![part; length as usize];
        }
        let mut whole = Expression::new(Form::Construct, value_type, parts).at(self.origin);
        fold::node(self.context, &mut whole);
        Some(whole)
    }

    fn path(&self, whole: Expression, indexes: &[u32]) -> Option<Expression> {
        let mut indexes = (indexes.len() <= limits::EXPRESSION_NODES).then_some(indexes)?.iter();
        indexes.try_fold(whole, |whole, &index| self.member(whole, index))
    }

    /// The part of any composite at a fixed index.
    pub(super) fn member(&self, whole: Expression, index: u32) -> Option<Expression> {
        let (context, module) = (self.context, self.context.module);
        let Some(Type::Struct { members }) = whole.value_type.declaration(module) else {
            return self.element(whole, Expression::int(index));
        };
        let structure = whole.value_type.id()?;
        let built_in =
            module.member_decoration(structure, index, Decoration::BuiltIn).and_then(built_ins::of);
        let value_type = built_ins::glsl_type(built_in, context.value_type(members.get(index)?));
        let mut part = whole.inside(Form::Member(structure, index), value_type).at(self.origin);
        fold::node(context, &mut part);
        Some(part)
    }

    /// The part of a vector, matrix or array at any index.
    pub(super) fn element(&self, whole: Expression, index: Expression) -> Option<Expression> {
        let context = self.context;
        let variable = if let Form::Global(id) = whole.form { context.plan.variable(id) } else { None };
        let built_in = variable.and_then(|variable| variable.built_in);
        let value_type = built_ins::glsl_type(built_in, context.element_type(whole.value_type)?);
        let mut part = match index.form {
            Form::Literal(component @ ..NAMED_COMPONENTS) if component < whole.value_type.count().into() => {
                whole.inside(Form::Swizzle(vec![component as u8]), value_type)
            }
            _ => Expression::new(Form::Index, value_type, vec![whole, index]),
        };
        if let Some(built_in) =
            built_in.filter(|&own| variable.is_some_and(|found| found.built_in_array(own).is_some()))
        {
            part = part.inside(Form::Field(built_in.glsl_name(None).into()), value_type);
        }
        part.origin = self.origin;
        fold::node(context, &mut part);
        Some(part)
    }

    /// Every member or element, if there is room for so many nodes.
    pub(super) fn parts(&mut self, whole: &Expression) -> Option<Vec<Expression>> {
        let length = self.context.length(whole.value_type)?;
        self.spend((whole.size() + 2).saturating_mul(length as usize))?;
        (0..length).map(|index| self.member(whole.clone(), index)).collect()
    }

    /// Copies between types that differ in their layout alone.
    fn copied_by_part(&mut self, source: Expression, to: ValueType, depth: usize) -> Option<Expression> {
        if self.context.is_same_type(source.value_type, to) {
            return Some(source);
        }
        let parts = self.parts(&source).filter(|_| depth < limits::SPELLED_OUT_DEPTH)?.into_iter().zip(0..);
        let parts = parts
            .map(|(part, index)| self.copied_by_part(part, self.context.part_type(to, index)?, depth + 1));
        Some(Expression::new(Form::Construct, to, parts.collect::<Option<_>>()?))
    }

    /// A copy of a composite with one part replaced. A run of these changes one variable.
    fn insert(
        &mut self,
        operation: Operation,
        object: u32,
        composite: u32,
        part_of: impl Fn(&Self, Expression) -> Option<Expression>,
    ) -> Option<()> {
        let (id, old, object) = (operation.result?, self.value(composite), self.value(object));
        let definition = self.context.module.definition(Id(composite))?;
        let is_last_use = matches!(definition.opcode(), Op::CompositeInsert | Op::VectorInsertDynamic)
            && self.use_count(Id(composite)) == 1
            && Some(definition.key()) >= self.block_start
            && self.bindings.get(id).is_none();
        let reused = old.as_local().filter(|&local| is_last_use && self.locals[local].is_temporary());
        let part = if let Some(local) = reused {
            let part = part_of(self, old.clone())?;
            self.locals[local] =
                Local { id: Some(id), name: self.context.given_name(id), ..self.locals[local].clone() };
            self.bindings.insert(id, Binding::Value(old));
            part
        } else {
            let copy = self.variable_for(id);
            let part = part_of(self, copy.clone())?;
            if definition.opcode() != Op::Undef {
                self.assign(copy, old);
            }
            part
        };
        self.assign(part, object);
        Some(())
    }
}
