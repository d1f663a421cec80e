//! The inputs and outputs of a stage (Vulkan, "Location and Component Assignment").

use serde::Serialize;

use super::budget::LARGE_ITEM;
use super::{Reflector, Target, VariableUse};
use crate::binary::{TypeId, VariableId};
use crate::grammar::{BuiltIn, Decoration, ExecutionModel, StorageClass};
use crate::limits;
use crate::module::{Type, Variable};

/// An input or output variable, or one member of an input or output block.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct StageVariable {
    /// The variable.
    pub id: VariableId,
    /// The member's index in its block.
    pub member: Option<u32>,
    /// For an array of blocks, which of them this member is in, counted through all dimensions.
    pub element: Option<u32>,
    /// The name of the member, or else of the variable.
    pub name: Option<String>,
    /// Its type, without the per-vertex array.
    pub type_id: TypeId,
    /// Its first location. A built-in has none.
    pub location: Option<u32>,
    /// How many locations it takes. The per-vertex array does not count, and a built-in takes 0.
    pub location_count: u32,
    /// Its first component in each location.
    pub component: u32,
    /// The 32-bit components that each of its vectors takes. Over 4, they run on into the next location.
    pub component_count: u32,
    /// The input of the blend equation that a fragment output feeds.
    pub index: Option<u32>,
    /// The built-in that it is.
    #[cfg_attr(target_family = "wasm", tsify(type = "string | null"))]
    pub built_in: Option<BuiltIn>,
    /// Which of `Flat`, `NoPerspective`, `Centroid`, `Sample`, `PerVertexKHR` and `ExplicitInterpAMD` it has.
    #[cfg_attr(target_family = "wasm", tsify(type = "string[]"))]
    pub interpolation: Vec<Decoration>,
    /// Whether the variable is an array with an element for each vertex or primitive.
    pub arrayed: bool,
    /// The length of that array.
    pub array_length: Option<u32>,
    /// Whether there is one for each patch.
    pub patch: bool,
    /// Whether there is one for each primitive.
    pub per_primitive: bool,
    /// For a vertex attribute, the `VkFormat` without its prefix that fills each of its locations,
    /// for it and for the inputs that share them.
    pub format: Option<String>,
    /// Its HLSL semantic.
    pub semantic: Option<String>,
    /// Whether the entry point's call graph uses it.
    pub used: bool,
}

const INTERPOLATIONS: [Decoration; 6] = [
    Decoration::Flat,
    Decoration::NoPerspective,
    Decoration::Centroid,
    Decoration::Sample,
    Decoration::PerVertexKHR,
    Decoration::ExplicitInterpAMD,
];
const COMPONENTS_PER_LOCATION: u32 = 4;

impl BuiltIn {
    /// Those of `SPV_EXT_mesh_shader`, which have an element for each primitive and need no decoration to say so.
    pub(crate) fn is_primitive_indices(self) -> bool {
        (Self::PrimitivePointIndicesEXT..=Self::PrimitiveTriangleIndicesEXT).contains(&self)
    }
}

/// What a variable hands on to its members.
struct Declaration {
    id: VariableId,
    arrayed: bool,
    array_length: Option<u32>,
    is_vertex_attribute: bool,
}

impl Reflector<'_> {
    /// Adds the variable to `list`, or its members if it is a block.
    pub(super) fn add_stage_variable(
        &self,
        list: &mut Vec<StageVariable>,
        variable: Variable,
        model: ExecutionModel,
        usage: Option<&VariableUse>,
    ) {
        let Some(declared_type) = variable.data_type.filter(|_| self.budget.take(LARGE_ITEM)) else {
            return;
        };
        let element =
            self.array_element(declared_type).filter(|_| self.is_arrayed(variable, declared_type, model));
        let (type_id, array_length) = element.unwrap_or((declared_type, None));
        let is_vertex_attribute =
            model == ExecutionModel::Vertex && variable.storage_class == StorageClass::Input;
        let declaration =
            Declaration { id: variable.id, arrayed: element.is_some(), array_length, is_vertex_attribute };

        let location = Target::from(variable.id).number(self.module, Decoration::Location);
        match self.layouts.innermost_struct(type_id).filter(|&(id, _)| self.is_block(id)) {
            Some(_) => _ = self.add_members(list, &declaration, type_id, location, usage),
            None => {
                let whole = self.stage_variable(&declaration, variable.id.into(), type_id, location);
                list.push(StageVariable { used: usage.is_some(), ..whole });
            }
        }
    }

    /// The element and the length of an array.
    fn array_element(&self, id: TypeId) -> Option<(TypeId, Option<u32>)> {
        match self.module.get_type(id)? {
            Type::Array { element, length } => Some((element, self.module.constant_u32(length))),
            Type::RuntimeArray { element } => Some((element, None)),
            _ => None,
        }
    }

    /// Older HLSL front ends leave `Block` off a struct whose members have locations or built-ins.
    fn is_block(&self, id: TypeId) -> bool {
        let on_first_member = |decoration| Target::Member(id, 0).has(self.module, decoration);
        Target::from(id).has(self.module, Decoration::Block)
            || on_first_member(Decoration::BuiltIn)
            || on_first_member(Decoration::Location)
    }

    /// Whether a variable's outer array has an element for each vertex or primitive.
    fn is_arrayed(&self, variable: Variable, type_id: TypeId, model: ExecutionModel) -> bool {
        let (target, innermost) = (Target::from(variable.id), self.layouts.innermost(type_id));
        let has = |decoration| {
            target.has(self.module, decoration) || Target::Member(innermost, 0).has(self.module, decoration)
        };
        let built_in = target.number(self.module, Decoration::BuiltIn).map(BuiltIn);
        let is_per_patch = || {
            has(Decoration::Patch)
                || matches!(built_in, Some(BuiltIn::TessLevelInner | BuiltIn::TessLevelOuter))
        };
        match (model, variable.storage_class) {
            (ExecutionModel::TessellationControl, _)
            | (ExecutionModel::TessellationEvaluation, StorageClass::Input) => !is_per_patch(),
            (ExecutionModel::Geometry, StorageClass::Input) => true,
            (ExecutionModel::MeshEXT | ExecutionModel::MeshNV, StorageClass::Output) => {
                built_in != Some(BuiltIn::PrimitiveIndicesNV)
            }
            (ExecutionModel::Fragment, StorageClass::Input) => has(Decoration::PerVertexKHR),
            _ => false,
        }
    }

    /// A member without a location follows the one before it, and so do the blocks of an array.
    fn add_members(
        &self,
        list: &mut Vec<StageVariable>,
        declaration: &Declaration,
        type_id: TypeId,
        mut next_location: Option<u32>,
        usage: Option<&VariableUse>,
    ) -> Option<()> {
        let (block, member_types) = self.layouts.innermost_struct(type_id)?;
        let levels = self.array_levels(type_id);
        let block_count =
            levels.iter().fold(1, |count, level| level.length.unwrap_or(1).saturating_mul(count));
        let block_locations = saturate(self.layouts.measure(block).locations);
        let used_members = usage.map_or(&[][..], |usage| &usage.members);
        member_types.get(0)?;
        for element in 0..saturate(block_count) {
            for (member_type, index) in member_types.iter().zip(0..) {
                self.budget.take(LARGE_ITEM).then_some(())?;
                let target = Target::Member(block, index);
                let own_location = target.number(self.module, Decoration::Location);
                let own_location =
                    own_location.map(|first| first.saturating_add(element.saturating_mul(block_locations)));
                let member =
                    self.stage_variable(declaration, target, member_type, own_location.or(next_location));
                if let Some(location) = member.location {
                    next_location = Some(location.saturating_add(member.location_count));
                }
                list.push(StageVariable {
                    member: Some(index),
                    element: (!levels.is_empty()).then_some(element),
                    used: used_members.binary_search_by_key(&index, |used| used.index).is_ok(),
                    ..member
                });
            }
        }
        Some(())
    }

    /// `target` is the declared variable, or a member that inherits its decorations.
    fn stage_variable(
        &self,
        declaration: &Declaration,
        target: Target,
        type_id: TypeId,
        location: Option<u32>,
    ) -> StageVariable {
        let module = self.module;
        let has = |decoration| {
            module.decoration(declaration.id, decoration).is_some()
                || matches!(target, Target::Member(..)) && target.has(module, decoration)
        };
        let built_in = target.number(module, Decoration::BuiltIn).map(BuiltIn);
        let location = location.filter(|_| built_in.is_none());
        // The array of views takes no more locations than that of vertices does.
        let one_view = has(Decoration::PerViewNV).then(|| self.array_element(type_id)).flatten();
        let measure = self.layouts.measure(one_view.map_or(type_id, |(element, _)| element));
        let vector = self.vector_of(measure.innermost);
        let components = |(scalar, count): (TypeId, u32)| {
            count.saturating_mul(if self.layouts.scalar_size(scalar) > 4 { 2 } else { 1 })
        };
        let attribute = vector.filter(|_| declaration.is_vertex_attribute && built_in.is_none());
        StageVariable {
            id: declaration.id,
            member: None,
            element: None,
            name: self.name(target),
            type_id,
            location,
            location_count: if built_in.is_some() { 0 } else { saturate(measure.locations) },
            component: target.number(module, Decoration::Component).unwrap_or(0),
            component_count: vector.map_or(COMPONENTS_PER_LOCATION, components),
            index: target.number(module, Decoration::Index),
            built_in,
            interpolation: INTERPOLATIONS.into_iter().filter(|&decoration| has(decoration)).collect(),
            arrayed: declaration.arrayed,
            array_length: declaration.array_length,
            patch: has(Decoration::Patch),
            per_primitive: has(Decoration::PerPrimitiveEXT)
                || built_in.is_some_and(BuiltIn::is_primitive_indices),
            format: attribute.and_then(|(scalar, count)| self.attribute_format(scalar, count)),
            semantic: self.string_decoration(target, Decoration::UserSemantic),
            used: false,
        }
    }

    /// A format fills a location from its first component, and must reach the last that any input takes.
    pub(super) fn share_attribute_formats(&self, inputs: &mut [StageVariable]) {
        if !inputs.iter().any(|input| input.format.is_some() && input.component != 0) {
            return;
        }
        let locations = |input: &StageVariable| {
            let first = input.location.unwrap_or(u32::MAX);
            (first..first.saturating_add(input.location_count).min(limits::INTERFACE_LOCATIONS))
                .map(|it| it as usize)
        };
        let mut ends = vec![0; limits::INTERFACE_LOCATIONS as usize];
        for input in inputs.iter() {
            locations(input).for_each(|at| {
                ends[at] = input.component.saturating_add(input.component_count).max(ends[at])
            });
        }
        for input in inputs.iter_mut().filter(|input| input.format.is_some()) {
            if let Some(end) = locations(input).map(|at| ends[at]).max()
                && let Some((scalar, count)) = self.vector_of(self.layouts.innermost(input.type_id))
            {
                let channels = end.checked_div(input.component_count / count.max(1)).unwrap_or(0);
                input.format = self.attribute_format(scalar, channels).or(input.format.take());
            }
        }
    }

    /// The scalar type and count of a scalar, a vector, or a matrix's column.
    fn vector_of(&self, id: TypeId) -> Option<(TypeId, u32)> {
        match self.module.get_type(id)? {
            Type::Matrix { column, .. } => self.layouts.vector_shape(column),
            Type::Struct { .. } => None,
            _ => self.layouts.vector_shape(id).or(Some((id, 1))),
        }
    }

    fn attribute_format(&self, scalar: TypeId, count: u32) -> Option<String> {
        let (width, suffix) = match self.module.get_type(scalar)? {
            Type::Float { width, encoding: None } => (width, "_SFLOAT"),
            Type::Int { width, signed } => (width, if signed { "_SINT" } else { "_UINT" }),
            _ => return None,
        };
        let channels = ["R", "G", "B", "A"].get(..count as usize)?;
        let mut digits = itoa::Buffer::new();
        let width = digits.format(width);
        Some(channels.iter().fold(String::new(), |format, channel| format + channel + width) + suffix)
    }
}

fn saturate(value: u64) -> u32 {
    value.try_into().unwrap_or(u32::MAX)
}
