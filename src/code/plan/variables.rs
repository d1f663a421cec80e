//! What GLSL makes of each global variable.

use rustc_hash::FxHashMap;

use super::{Plan, built_ins};
use crate::binary::{Id, TypeId};
use crate::code::Context;
use crate::code::tree::ValueType;
use crate::grammar::{BuiltIn, Decoration, ExecutionModel as Model, StorageClass as Class};
use crate::module::{Module, Type, Variable};

/// What can change a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::code) enum Memory {
    Constant,
    /// Only this invocation, and only by the variable's name.
    Own,
    /// Other invocations too, and writes to other variables.
    Shared,
}

pub(in crate::code) struct GlobalVariable {
    pub storage_class: Class,
    pub value_type: ValueType,
    pub memory: Memory,
    /// The stage that lists it.
    pub model: Option<Model>,
    pub built_in: Option<BuiltIn>,
    /// The struct that it is, or is an array of, if that is declared as an interface block.
    pub block: Option<TypeId>,
    pub block_name: String,
    pub is_array: bool,
    /// Whether it is an array with an element for each vertex or primitive, which the stage sizes.
    pub is_per_vertex: bool,
    /// Whether only other entry points than `main` use it. Descriptors never clash, and do not count.
    pub is_foreign: bool,
    /// The number by which GLSL passes a ray payload or callable data.
    pub payload_location: Option<u32>,
}

impl GlobalVariable {
    /// Variables are shown in groups, in this order.
    pub fn group(&self) -> u8 {
        match self.storage_class {
            _ if self.is_foreign => 5,
            Class::Uniform | Class::UniformConstant | Class::StorageBuffer | Class::PushConstant => 0,
            Class::Input => 1,
            Class::Output => 2,
            Class::Private => 4,
            _ => 3,
        }
    }

    /// The array that GLSL has this built-in in, such as `gl_in`.
    pub fn built_in_array(&self, built_in: BuiltIn) -> Option<&'static str> {
        let is_of_vertex = built_ins::is_in_per_vertex(built_in);
        match (self.storage_class, self.model.filter(|_| self.is_per_vertex)?) {
            (Class::Input, _) => is_of_vertex.then_some("gl_in"),
            (_, Model::TessellationControl) => is_of_vertex.then_some("gl_out"),
            _ if is_of_vertex => Some("gl_MeshVerticesEXT"),
            _ => (!built_in.to_string().contains("Indices")).then_some("gl_MeshPrimitivesEXT"),
        }
    }
}

impl Plan {
    pub(super) fn add_variables(&mut self, module: &Module) {
        let mut models = FxHashMap::default();
        for entry_point in &self.entry_points {
            module.for_each_used_id(module.at(entry_point.instruction), &mut |id| {
                _ = models.entry(id).or_insert(entry_point.model)
            });
        }
        let context = Context { module, plan: self };
        let shown = module
            .variables()
            .filter(|variable| module.definition(variable.id).is_some_and(|found| self.survey.shows(found)));
        let described = shown.map(|variable| {
            (variable.id.0, describe(context, variable, models.get(&variable.id.0).copied()))
        });
        let mut variables: Vec<_> = described.collect();
        number_payloads(module, &mut variables);
        variables.sort_by_cached_key(|(id, variable)| {
            let number = |decoration| module.decoration(*id, decoration).and_then(|found| found.value());
            (
                variable.group(),
                [Decoration::DescriptorSet, Decoration::Binding, Decoration::Location].map(number),
            )
        });
        for (id, variable) in variables {
            if self.variables.insert(id, variable).is_none() {
                self.variable_order.push(id);
            }
        }
    }
}

fn describe(context: Context, variable: Variable, model: Option<Model>) -> GlobalVariable {
    let (module, storage_class) = (context.module, variable.storage_class);
    let has = |decoration| module.decoration(variable.id, decoration).is_some();
    let value_type = variable.data_type.map_or(ValueType::Unknown, |id| context.value_type(id));
    let innermost = context.innermost(value_type);
    let structure = innermost.id().filter(|&id| matches!(module.get_type(id), Some(Type::Struct { .. })));
    let struct_has = |decoration| structure.is_some_and(|id| module.decoration(id, decoration).is_some());
    let is_block = match storage_class {
        Class::Uniform | Class::StorageBuffer | Class::PushConstant | Class::ShaderRecordBufferKHR => true,
        Class::Input | Class::Output | Class::Workgroup => struct_has(Decoration::Block),
        _ => false,
    };
    let built_in = module.decoration(variable.id, Decoration::BuiltIn).and_then(built_ins::of);
    let may_change = has(Decoration::Volatile)
        || built_in == Some(BuiltIn::HelperInvocation)
        || built_in == Some(BuiltIn::RayTmaxKHR) && model == Some(Model::IntersectionKHR);
    let memory = match storage_class {
        Class::Input | Class::UniformConstant | Class::PushConstant if !may_change => Memory::Constant,
        Class::Uniform if !struct_has(Decoration::BufferBlock) => Memory::Constant,
        Class::Output
            if !matches!(model, Some(Model::TessellationControl | Model::MeshEXT | Model::MeshNV)) =>
        {
            Memory::Own
        }
        Class::Private | Class::RayPayloadKHR | Class::IncomingRayPayloadKHR | Class::HitAttributeKHR => {
            Memory::Own
        }
        _ => Memory::Shared,
    };
    let is_patch = has(Decoration::Patch)
        || matches!(built_in, Some(BuiltIn::TessLevelInner | BuiltIn::TessLevelOuter))
        || structure.is_some_and(|id| module.member_decoration(id, 0, Decoration::Patch).is_some());
    let is_arrayed = match (storage_class, model) {
        (
            Class::Input,
            Some(Model::TessellationControl | Model::TessellationEvaluation | Model::Geometry),
        ) => true,
        (Class::Output, Some(Model::TessellationControl | Model::MeshEXT | Model::MeshNV)) => true,
        _ => has(Decoration::PerVertexKHR),
    };
    let is_foreign = context
        .plan
        .main_survey
        .as_ref()
        .zip(module.definition(variable.id))
        .is_some_and(|(main, definition)| !main.is_used(definition));
    let is_array = innermost != value_type;
    GlobalVariable {
        storage_class,
        value_type,
        memory,
        model,
        built_in,
        block: structure.filter(|_| is_block),
        block_name: String::new(),
        is_array,
        is_per_vertex: is_array && is_arrayed && !is_patch,
        is_foreign: is_foreign
            && !matches!(storage_class, Class::Uniform | Class::UniformConstant | Class::StorageBuffer),
        payload_location: None,
    }
}

/// SPIR-V passes the variable itself, so compilers may leave its location out.
fn number_payloads(module: &Module, variables: &mut [(Id, GlobalVariable)]) {
    let is_payload = |class| {
        matches!(
            class,
            Class::RayPayloadKHR
                | Class::IncomingRayPayloadKHR
                | Class::CallableDataKHR
                | Class::IncomingCallableDataKHR
        )
    };
    let mut payloads: Vec<_> =
        variables.iter_mut().filter(|(_, variable)| is_payload(variable.storage_class)).collect();
    let declared: Option<Vec<_>> =
        payloads.iter().map(|(id, _)| module.decoration(*id, Decoration::Location)?.value()).collect();
    let locations = declared.unwrap_or_else(|| (0..payloads.len() as u32).collect());
    payloads
        .iter_mut()
        .zip(locations)
        .for_each(|((_, variable), location)| variable.payload_location = Some(location));
}
