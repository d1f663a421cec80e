//! Variables, pointers, loads and stores.

use super::{Binding, Lifter, Operation};
use crate::binary::Id;
use crate::code::plan::{Memory, built_ins};
use crate::code::tree::{Effect, Expression, Form, Operator, Sign, Statement, StatementKind, ValueType};
use crate::grammar::{Decoration, MemoryAccess, Op, StorageClass};
use crate::limits;
use crate::module::Type;

impl Lifter<'_> {
    pub(super) fn memory(&mut self, operation: Operation) -> Option<()> {
        match (operation.opcode, operation.operands) {
            (Op::Variable, [_storage_class, initializer @ ..]) => {
                let (id, value_type) = (operation.result?, self.context.pointee(operation.result_type)?);
                let local = self.new_local(id, value_type);
                (self.locals[local].outlives_iteration, self.locals[local].is_result) = (true, false);
                let variable = Expression::local(local, value_type);
                if let &[initializer] = initializer {
                    let value = self.value(initializer);
                    self.assign(variable.clone(), value);
                }
                self.bindings.insert(id, Binding::Target(variable));
            }
            (Op::Load, &[pointer, ref access @ ..]) => self.load(operation, pointer, access),
            (Op::Store, &[pointer, object, ..]) => {
                let (target, value) = (self.target(pointer), self.value(object));
                self.store(target, value);
            }
            (Op::CopyMemory, &[target, source, ..]) => {
                let (target, source) = (self.target(target), self.target(source));
                let value = self.readable(source);
                self.store(target, value);
            }
            (Op::AccessChain | Op::InBoundsAccessChain, &[base, ref indexes @ ..]) => {
                let base = self.target(base);
                self.access_chain(operation, base, indexes)?;
            }
            (Op::PtrAccessChain | Op::InBoundsPtrAccessChain, &[base, element, ref indexes @ ..]) => {
                let base = self.neighbour(base, element);
                self.access_chain(operation, base, indexes)?;
            }
            (Op::ArrayLength, &[structure, member]) => {
                let structure = self.target(structure);
                let array = self.member(structure, member)?;
                self.define(
                    operation,
                    array.inside(Form::Field("length()".into()), ValueType::INT).at(self.origin),
                );
            }
            (Op::CopyObject, &[source]) if self.is_target(source) => {
                let target = self.target(source);
                self.bind_target(operation, target)?;
            }
            (Op::ImageTexelPointer, &[image, coordinate, sample]) => {
                let image = self.target(image);
                let is_multisampled = self.context.image_type(image.value_type)?.multisampled;
                let mut operands = vec![image, self.value(coordinate).with_sign(Sign::Signed)];
                operands.extend(is_multisampled.then(|| self.value(sample).with_sign(Sign::Signed)));
                let texel =
                    Expression::new(Form::Texel, self.context.pointee(operation.result_type)?, operands);
                self.bind_target(operation, texel.at(self.origin))?;
            }
            (Op::Return, []) => self.emit(StatementKind::Return(None)),
            (Op::ReturnValue, &[value]) => {
                let value = self.value(value);
                self.emit(StatementKind::Return(Some(value)));
            }
            _ => return None,
        }
        Some(())
    }

    /// GLSL gives outputs no initializers, so `main` assigns them.
    pub fn initialize_outputs(&mut self) -> Vec<Statement> {
        let (module, plan) = (self.context.module, self.context.plan);
        for variable in plan.variable_order.iter().filter_map(|&id| module.variable(id)) {
            if let Some(initializer) =
                variable.initializer.filter(|_| variable.storage_class == StorageClass::Output)
            {
                self.origin = module.definition(variable.id).map(|found| found.key());
                let (target, value) = (self.target(variable.id.0.0), self.value(initializer.0));
                self.store(target, value);
            }
        }
        std::mem::take(&mut self.statements)
    }

    /// Whether a pointer is known by what it points to, and not only as a value.
    fn is_target(&self, word: u32) -> bool {
        matches!(self.bindings.get(Id(word)), Some(Binding::Target(_)))
            || self.context.plan.variable(Id(word)).is_some()
    }

    /// What the pointer in an operand word points to.
    pub(super) fn target(&mut self, word: u32) -> Expression {
        let id = Id(word);
        if let Some(Binding::Target(target)) = self.use_binding(id) {
            return target;
        }
        if let Some(variable) = self.context.plan.variable(id) {
            return Expression::leaf(
                Form::Global(id),
                built_ins::glsl_type(variable.built_in, variable.value_type),
            );
        }
        let pointer = self.value(word);
        self.dereference(pointer)
    }

    fn dereference(&self, mut pointer: Expression) -> Expression {
        if pointer.form == Form::AddressOf {
            return pointer.operands.remove(0);
        }
        let pointee = self.context.pointee(pointer.value_type).unwrap_or_default();
        pointer.inside(Form::Dereference, pointee)
    }

    pub(super) fn address_of(&mut self, mut target: Expression, pointer_type: ValueType) -> Expression {
        if target.form == Form::Dereference {
            return target.operands.remove(0);
        }
        if let Some(local) = target.root().as_local() {
            self.locals[local].is_aliased = true;
        }
        if self.context.is_buffer_reference(pointer_type)
            && let Some(address) = self.buffer_address(&target)
        {
            return address.inside(Form::Construct, pointer_type);
        }
        target.inside(Form::AddressOf, pointer_type)
    }

    /// GLSL cannot point to a part of a buffer, but it can add up its address.
    fn buffer_address(&self, target: &Expression) -> Option<Expression> {
        let module = self.context.module;
        let base = target.operands.first()?;
        let offset = match (&target.form, target.operands.get(1)) {
            (Form::Dereference, _) => return Some(base.clone().inside(Form::Construct, ValueType::UINT64)),
            (&Form::Member(structure, member), _) => {
                let offset = module.member_decoration(structure, member, Decoration::Offset)?.value()?;
                Expression::literal(offset.into(), ValueType::UINT64)
            }
            (Form::Index, Some(index)) => self.scaled_by_stride(index.clone(), base.value_type)?,
            _ => return None,
        };
        Some(Expression::binary(Operator::Add, ValueType::UINT64, self.buffer_address(base)?, offset))
    }

    fn scaled_by_stride(&self, index: Expression, strided: ValueType) -> Option<Expression> {
        let stride = self.context.module.decoration(strided.id()?, Decoration::ArrayStride)?.value()?;
        let index = index.with_sign(Sign::Signed).converted(ValueType::UINT64);
        let stride = Expression::literal(stride.into(), ValueType::UINT64);
        Some(Expression::binary(Operator::Multiply, ValueType::UINT64, index, stride))
    }

    /// What lies `element` objects after what `base` points to.
    fn neighbour(&mut self, base: u32, element: u32) -> Expression {
        if self.context.fixed_u32(element) == Some(0) {
            return self.target(base);
        }
        let index = self.index_value(element);
        if self.is_target(base) {
            let mut target = self.target(base);
            if let (Form::Index, [_, first]) = (&target.form, &mut target.operands[..]) {
                *first = match first.form {
                    Form::Literal(0) => index,
                    _ => Expression::binary(
                        Operator::Add,
                        first.value_type,
                        first.take(),
                        index.converted(first.value_type),
                    ),
                };
                return target;
            }
        }
        let pointer = self.value(base);
        let pointer_type = pointer.value_type;
        let moved = match self.scaled_by_stride(index.clone(), pointer_type) {
            Some(offset) if self.context.is_buffer_reference(pointer_type) => {
                let address = pointer.inside(Form::Construct, ValueType::UINT64);
                Expression::binary(Operator::Add, ValueType::UINT64, address, offset)
                    .inside(Form::Construct, pointer_type)
            }
            _ => Expression::binary(Operator::Add, pointer_type, pointer, index),
        };
        self.dereference(moved.at(self.origin))
    }

    /// An index reads best as a plain number, whatever its type.
    pub(super) fn index_value(&mut self, word: u32) -> Expression {
        let index = self.value(word);
        match index.as_number().map(|number| i32::try_from(number.signed())) {
            Some(Ok(small)) => Expression::int(small as u32),
            _ if self.context.plan.is_kernel || index.value_type.has_bits_of(ValueType::INT) => index,
            _ => index.converted(ValueType::UINT),
        }
    }

    fn access_chain(&mut self, operation: Operation, mut target: Expression, indexes: &[u32]) -> Option<()> {
        if indexes.len() > limits::EXPRESSION_NODES {
            return None;
        }
        let is_non_uniform = |id| self.context.module.decoration(id, Decoration::NonUniform).is_some();
        let (is_chain_non_uniform, module) = (is_non_uniform(operation.result?), self.context.module);
        for &word in indexes {
            target = if matches!(target.value_type.declaration(module), Some(Type::Struct { .. })) {
                self.member(target, module.constant_u32(Id(word))?)?
            } else {
                let mut index = self.index_value(word);
                let picks_descriptor =
                    matches!(target.form, Form::Global(id) if self.context.is_descriptor(id));
                if picks_descriptor
                    && (is_chain_non_uniform || module.decoration(Id(word), Decoration::NonUniform).is_some())
                {
                    index = non_uniform(index);
                }
                self.element(target, index)?
            }
            .at(self.origin);
        }
        self.bind_target(operation, target)
    }

    fn bind_target(&mut self, operation: Operation, target: Expression) -> Option<()> {
        let id = operation.result?;
        if self.can_repeat(id, &target, limits::EXPRESSION_NODES) {
            self.bind(id, Binding::Target(target));
        } else {
            let pointer = self.address_of(target, operation.result_type);
            self.define(operation, pointer);
        }
        Some(())
    }

    fn load(&mut self, operation: Operation, pointer: u32, access: &[u32]) {
        // Most access chains serve one load, and need not be kept.
        let is_only_use = self.use_count(Id(pointer)) == 1 && self.is_target(pointer);
        let mut source = match is_only_use.then(|| self.bindings.remove(Id(pointer))).flatten() {
            Some(Binding::Target(target)) => target,
            _ => self.target(pointer),
        };
        source.root_mut().origin = self.origin;
        let is_constant = match source.root().form {
            Form::Global(id) => self.context.plan.memory(id) == Memory::Constant,
            _ => false,
        };
        let is_parameter = source.root().as_local().is_some_and(|local| self.locals[local].is_parameter);
        let is_handle = is_parameter && self.context.is_opaque(source.value_type);
        let value = self.readable(source);
        if access.first().is_some_and(|mask| mask & MemoryAccess::Volatile.0 != 0) {
            self.define(operation, value.with_effect(Effect::Writes));
        } else if is_constant || is_handle {
            self.forward(operation, value);
        } else {
            self.define(operation, value);
        }
    }

    /// What GLSL cannot read as a whole is read part by part.
    fn readable(&mut self, source: Expression) -> Expression {
        let parts = self.context.has_no_value(&source).then(|| self.parts(&source)).flatten();
        let Some(parts) = parts else { return source };
        let parts = parts.into_iter().map(|part| self.readable(part)).collect();
        Expression::new(Form::Construct, source.value_type, parts)
    }

    fn store(&mut self, target: Expression, value: Expression) {
        let parts =
            self.context.has_no_value(&target).then(|| self.parts(&target).zip(self.parts(&value))).flatten();
        let Some((targets, values)) = parts else { return self.assign(target, value) };
        let origin = self.origin;
        for (target, value) in targets.into_iter().zip(values) {
            self.assign(target, value);
            // The first assignment stands for the store.
            self.origin = None;
        }
        self.origin = origin;
    }
}

fn non_uniform(index: Expression) -> Expression {
    match &index.form {
        Form::Literal(_) => index,
        Form::Call(name) if name == "nonuniformEXT" => index,
        _ => Expression::call("nonuniformEXT", index.value_type, vec![index]),
    }
}

/// Marks the indexes that pick an image or a sampler.
pub(super) fn mark_non_uniform(handle: &mut Expression) {
    match (&handle.form, &mut handle.operands[..]) {
        (Form::Index, [_, index]) => *index = non_uniform(index.take()),
        (Form::Construct, parts) => parts.iter_mut().for_each(mark_non_uniform),
        _ => {}
    }
}
