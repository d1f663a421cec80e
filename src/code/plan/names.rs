//! Names all that is global. Where the module gives no name, what is known of the thing does.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};

use super::identifiers::identifier;
use super::{GlobalVariable, Plan, Scope, built_ins, given_name};
use crate::binary::{Id, Instruction, TypeId};
use crate::code::Context;
use crate::code::tree::ValueType;
use crate::grammar::{Class, Decoration, ExecutionModel, Op, StorageClass};
use crate::module::{Module, Type, part_words};

impl Plan {
    pub(in crate::code) fn has_name(&self, id: Id) -> bool {
        self.names.contains_key(&id)
    }

    /// It is empty for a block whose members go by their own names.
    pub(crate) fn name(&self, id: Id) -> Cow<'_, str> {
        self.names.get(&id).map_or_else(|| format!("_{}", id.0).into(), Cow::from)
    }

    pub(in crate::code) fn member_name(&self, structure: TypeId, member: u32) -> Cow<'_, str> {
        let name = self.member_names.get(&structure).and_then(|names| names.get(member as usize));
        name.map_or_else(|| format!("m{member}").into(), Cow::from)
    }

    pub(super) fn add_names(&mut self, module: &Module) {
        let declared_types = self.declared_types(module);
        let mut namer = Namer { module, plan: self, scope: Scope::default(), shapes: FxHashMap::default() };
        namer.entry_points();
        namer.variables();
        let mut constants = Vec::new();
        for definition in module.global_instructions() {
            let Some(id) = definition
                .result_id()
                .filter(|&id| module.definition(id).is_some_and(|first| first.index() == definition.index()))
            else {
                continue;
            };
            let is_declared = match definition.opcode() {
                Op::TypeStruct => namer.structure(TypeId(id), declared_types.contains(&TypeId(id))),
                Op::TypePointer => {
                    declared_types.contains(&TypeId(id))
                        && Context { module, plan: namer.plan }
                            .is_buffer_reference(ValueType::Declared(TypeId(id)))
                }
                _ => namer.constant(id, definition),
            };
            constants.extend(is_declared.then(|| definition.key()));
        }
        namer.plan.definitions = constants;
        namer.blocks();
        namer.functions();
        self.taken_names = namer.scope.taken;
    }

    /// The types that the code names. A block's struct is one only if it is also used as a value.
    fn declared_types(&self, module: &Module) -> FxHashSet<TypeId> {
        let parts = |id: TypeId| {
            module.definition(id).map_or(&[][..], part_words).iter().map(|&word| TypeId(Id(word)))
        };
        let mut pending: Vec<_> = self.survey.value_types.iter().copied().collect();
        for variable in self.variables.values() {
            pending.extend(
                variable
                    .block
                    .into_iter()
                    .flat_map(parts)
                    .chain(variable.value_type.id().filter(|_| variable.block.is_none())),
            );
        }
        let constants = module
            .global_instructions()
            .filter(|&found| found.opcode() != Op::Variable && self.survey.is_used(found));
        pending.extend(constants.filter_map(Instruction::result_type));
        let (mut declared, mut opened) = (FxHashSet::default(), FxHashSet::default());
        while let Some(id) = pending.pop() {
            if !declared.insert(id) {
                continue;
            }
            if (Context { module, plan: self }).refers_to_block(ValueType::Declared(id)) {
                pending.extend(parts(id).filter(|&block| opened.insert(block)).flat_map(parts));
            } else {
                pending.extend(parts(id));
            }
        }
        declared
    }
}

struct Namer<'a> {
    module: &'a Module,
    plan: &'a mut Plan,
    scope: Scope,
    /// The name of each struct so far, by its given name and its members.
    shapes: FxHashMap<String, String>,
}

impl Namer<'_> {
    fn context(&self) -> Context<'_> {
        Context { module: self.module, plan: self.plan }
    }

    fn claim(&mut self, id: Id, wanted: &str) {
        self.plan.names.entry(id).or_insert_with(|| self.scope.claim(wanted));
    }

    fn number(&self, id: Id, decoration: Decoration) -> Option<u32> {
        self.module.decoration(id, decoration)?.value()
    }

    /// A name from the module, or the one by which a linker knows it.
    fn known_name(&self, id: Id) -> Option<String> {
        given_name(self.module, id)
            .or_else(|| identifier(&self.module.decoration(id, Decoration::LinkageAttributes)?.string()))
    }

    fn entry_points(&mut self) {
        if let Some(main) = self.plan.main() {
            self.plan.names.insert(main.function.0, "main".into());
        }
        let wanted = self
            .plan
            .entry_points
            .iter()
            .filter_map(|found| Some((found.function.0, identifier(&found.name)?)));
        wanted.collect::<Vec<_>>().into_iter().for_each(|(id, name)| self.claim(id, &name));
        // GLSL declares these by their ids, with the size of a workgroup.
        for (&id, axis) in self.plan.workgroup_size.iter().flatten().zip(["x", "y", "z"]) {
            if self.number(id, Decoration::SpecId).is_some() && given_name(self.module, id).is_none() {
                self.plan.names.insert(id, format!("gl_WorkGroupSize.{axis}"));
            }
        }
    }

    fn functions(&mut self) {
        for function in self.plan.functions.clone() {
            let id = self.module.function_table()[function].id.0;
            self.claim(id, &self.known_name(id).unwrap_or_else(|| format!("function_{}", id.0)));
        }
    }

    fn variables(&mut self) {
        let mut users: FxHashMap<TypeId, u32> = FxHashMap::default();
        self.plan
            .variables
            .values()
            .filter_map(|variable| variable.block)
            .for_each(|block| *users.entry(block).or_default() += 1);
        for id in self.plan.variable_order.clone() {
            let variable = &self.plan.variables[&id];
            let first_built_in =
                variable.block.and_then(|block| self.module.member_decoration(block, 0, Decoration::BuiltIn));
            let has_open_members = |block| {
                !variable.is_array && users[&block] == 1 && self.module.member_name(block, 0).is_some()
            };
            let fixed = match (variable.built_in, first_built_in.and_then(built_ins::of), self.known_name(id))
            {
                (Some(built_in), ..) => {
                    let input_of = (variable.storage_class == StorageClass::Input)
                        .then(|| variable.model.unwrap_or(ExecutionModel::Fragment));
                    variable
                        .built_in_array(built_in)
                        .map_or_else(|| built_in.glsl_name(input_of), String::from)
                }
                (_, Some(built_in), _) => variable.built_in_array(built_in).unwrap_or_default().into(),
                (.., None) if variable.block.is_some_and(has_open_members) => String::new(),
                (.., name) => self.scope.claim(&name.unwrap_or_else(|| self.descriptive_name(id, variable))),
            };
            self.plan.names.insert(id, fixed);
        }
        // Such members are global names.
        for id in self.plan.variable_order.clone() {
            if let Some(block) = self.plan.variables[&id].block.filter(|_| self.plan.name(id).is_empty()) {
                let names = member_names(self.module, block, &mut self.scope);
                self.plan.member_names.insert(block, names);
            }
        }
    }

    fn descriptive_name(&self, id: Id, variable: &GlobalVariable) -> String {
        let innermost = self.context().innermost(variable.value_type).declaration(self.module);
        let stem = match (variable.storage_class, innermost) {
            (StorageClass::PushConstant, _) => return "pushConstants".into(),
            (StorageClass::HitAttributeKHR, _) => return "attributes".into(),
            (StorageClass::TaskPayloadWorkgroupEXT, _) => return "taskPayload".into(),
            (StorageClass::Input, _) => "in",
            (StorageClass::Output, _) => "out",
            (StorageClass::Uniform, _) if variable.memory == super::Memory::Constant => "uniforms",
            (StorageClass::Uniform | StorageClass::StorageBuffer, _) => "buffer",
            (_, Some(Type::Image(image))) if image.sampled != 1 => "image",
            (_, Some(Type::Image(_) | Type::SampledImage { .. })) => "texture",
            (_, Some(Type::Sampler)) => "sampler",
            (_, Some(Type::Other(Op::TypeAccelerationStructureKHR))) => "scene",
            (StorageClass::Workgroup, _) => "shared",
            _ if variable.payload_location.is_some() => "payload",
            _ => "global",
        };
        let number = |decoration| self.number(id, decoration);
        match (number(Decoration::Binding), number(Decoration::Location).or(variable.payload_location)) {
            (Some(binding), _) => {
                format!("{stem}_s{}_b{binding}", number(Decoration::DescriptorSet).unwrap_or(0))
            }
            (_, Some(location)) => format!("{stem}_{location}"),
            _ => format!("{stem}_{}", id.0),
        }
    }

    /// Returns whether it needs a declaration. Structs that differ in their layout alone share one.
    fn structure(&mut self, id: TypeId, is_used: bool) -> bool {
        let module = self.module;
        let mut own_scope = Scope::default();
        own_scope.is_for_members = true;
        self.plan.member_names.entry(id).or_insert_with(|| member_names(module, id, &mut own_scope));
        let Some(Type::Struct { members }) = module.get_type(id).filter(|_| is_used) else { return false };
        let (context, given) = (self.context(), given_name(module, id.0));
        let mut shape = given.clone().unwrap_or_default();
        for (member, index) in members.iter().zip(0..) {
            shape += &format!(
                ";{} {}",
                context.type_name(context.value_type(member)),
                self.plan.member_name(id, index)
            );
        }
        let is_new = !self.shapes.contains_key(&shape);
        let name = self
            .shapes
            .entry(shape)
            .or_insert_with(|| self.scope.claim(&given.unwrap_or_else(|| format!("Struct_{}", id.0.0))));
        self.plan.names.insert(id.0, name.clone());
        is_new
    }

    /// Returns whether it needs a declaration. Scalars, vectors and matrices are written where they are used.
    fn constant(&mut self, id: Id, definition: Instruction) -> bool {
        let (context, opcode) = (self.context(), definition.opcode());
        if opcode.class() != Class::ConstantCreation && opcode != Op::Undef || self.plan.has_name(id) {
            return false;
        }
        let (value_type, spec_id) = (context.type_of(id), self.number(id, Decoration::SpecId));
        let is_aggregate =
            matches!(value_type.declaration(self.module), Some(Type::Array { .. } | Type::Struct { .. }));
        let fallback = match (opcode, spec_id) {
            (_, Some(spec_id)) if self.plan.survey.shows(definition) => format!("spec_{spec_id}"),
            _ if !self.plan.survey.is_named(definition, is_aggregate) => return false,
            (Op::Undef, _) => {
                format!("undefined_{}", identifier(&context.type_name(value_type)).unwrap_or_default())
            }
            _ => format!("constant_{}", id.0),
        };
        self.claim(id, &given_name(self.module, id).unwrap_or(fallback));
        true
    }

    /// Each block and each buffer reference needs a name of its own, whatever struct it has.
    fn blocks(&mut self) {
        for id in self.plan.variable_order.clone() {
            let Some(block) = self.plan.variables[&id].block else { continue };
            let name = self.block_name(block, "Block", || identifier(&self.plan.name(id)));
            let name = self.scope.claim(&name);
            self.plan.variables.entry(id).and_modify(|variable| variable.block_name = name);
        }
        for definition in self.plan.definitions.clone() {
            let Some(id) = self.module.at(definition).result_id() else { continue };
            let Some(Type::Pointer { pointee: Some(pointee), .. }) = self.module.get_type(id) else {
                continue;
            };
            let context = self.context();
            self.claim(
                id,
                &self.block_name(pointee, "Pointer", || {
                    identifier(&context.type_name(context.value_type(pointee)))
                }),
            );
        }
    }

    fn block_name(&self, structure: TypeId, suffix: &str, otherwise: impl Fn() -> Option<String>) -> String {
        let is_struct = matches!(self.module.get_type(structure), Some(Type::Struct { .. }));
        match given_name(self.module, structure.0).filter(|_| is_struct) {
            Some(name) if self.scope.is_free(&name) => name,
            name => format!("{}_{suffix}", name.or_else(otherwise).unwrap_or_default()),
        }
    }
}

fn member_names(module: &Module, structure: TypeId, scope: &mut Scope) -> Vec<String> {
    let count = module.definition(structure).map_or(0, |definition| part_words(definition).len());
    let first = module.element_type(structure, 0).and_then(|first| module.get_type(first));
    let is_buffer = count == 1 && matches!(first, Some(Type::RuntimeArray { .. }));
    let name = |member| match module
        .member_decoration(structure, member, Decoration::BuiltIn)
        .and_then(built_ins::of)
    {
        Some(built_in) => built_in.glsl_name(None),
        None => scope.claim(
            &module
                .member_name(structure, member)
                .and_then(|name| identifier(&name))
                .unwrap_or_else(|| if is_buffer { "data".into() } else { format!("m{member}") }),
        ),
    };
    (0..count as u32).map(name).collect()
}
