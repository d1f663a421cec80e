//! The inputs and outputs of a stage, location by location (Vulkan, "Location and Component Assignment").

use std::ops::Range;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::checker::shortened;
use super::shape::{Budget, Numeric};
use super::stage::{PipelineSite, Stage};
use crate::binary::TypeId;
use crate::binary::VariableId;
use crate::grammar::Decoration;
use crate::limits;
use crate::module::Type;
use crate::reflect::StageVariable;

pub(super) const COMPONENTS_PER_LOCATION: u32 = 4;
/// Each location is listed in the result, so it takes more of the budget than a step of a walk.
const STEPS_PER_LOCATION: u32 = 16;

/// What a variable takes of one location.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct LocationUse {
    /// The `Location`.
    pub location: u32,
    /// The first of its 32-bit components.
    pub component: u32,
    /// The number of those.
    pub component_count: u32,
    /// The variable.
    pub id: VariableId,
    /// The name of the variable, or of its member.
    pub name: String,
    /// The type of that, without the per-vertex array.
    #[serde(rename = "type")]
    pub type_name: String,
    /// How it fits the other side.
    #[serde(rename = "match")]
    pub outcome: LocationMatch,
}

/// How an input or output fares against the stage beside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum LocationMatch {
    /// There is no stage on the other side.
    Unchecked,
    /// An output that the next stage has no input for, which is allowed.
    Unread,
    /// The two sides fit.
    Matched,
    /// A warning stands on it.
    Warning,
    /// An error stands on it.
    Error,
}

/// What is matched as a whole: a scalar, vector or matrix, or an array of those. Structs and blocks
/// match member by member.
pub(super) struct Port<'a> {
    pub variable: &'a StageVariable,
    pub name: String,
    pub type_id: TypeId,
    pub type_name: String,
    pub numeric: Numeric,
    pub location: u32,
    /// How many of `numeric` it holds, if it is an array.
    elements: Option<u32>,
    /// The host may choose another length for an array.
    pub is_specializable: bool,
    pub outcome: LocationMatch,
}

impl Port<'_> {
    /// Whether it is a scalar or a vector.
    pub fn is_one_vector(&self) -> bool {
        self.elements.is_none() && !self.numeric.is_matrix()
    }

    /// The 32-bit components of each of its vectors.
    pub fn vector_components(&self) -> u32 {
        self.numeric.rows.saturating_mul(self.numeric.scalar.components())
    }

    pub fn locations_per_vector(&self) -> u32 {
        self.vector_components().div_ceil(COMPONENTS_PER_LOCATION).max(1)
    }

    fn location_count(&self) -> u32 {
        self.elements
            .unwrap_or(1)
            .saturating_mul(self.numeric.columns)
            .saturating_mul(self.locations_per_vector())
    }

    pub fn locations(&self) -> Range<u32> {
        self.location..self.location.saturating_add(self.location_count())
    }

    /// The components that it takes of one of its locations.
    pub fn components_at(&self, location: u32) -> Range<u32> {
        let passed = (location - self.location) % self.locations_per_vector() * COMPONENTS_PER_LOCATION;
        let first = if passed == 0 { self.variable.component.min(COMPONENTS_PER_LOCATION - 1) } else { 0 };
        first..first.saturating_add(self.vector_components() - passed).min(COMPONENTS_PER_LOCATION)
    }

    pub fn site(&self, stage: &Stage) -> PipelineSite {
        stage.named_site(self.variable.id, self.name.clone())
    }

    /// Such as "`normal` (vec3)".
    pub fn describe(&self) -> String {
        match self.variable.component {
            0 => format!("`{}` ({})", self.name, self.type_name),
            first => format!("`{}` ({}, from component {first})", self.name, self.type_name),
        }
    }
}

/// All the inputs, or all the outputs, that have a location.
#[derive(Default)]
pub(super) struct Ports<'a> {
    pub list: Vec<Port<'a>>,
    /// False if a limit cut the list short.
    pub is_complete: bool,
    by_location: FxHashMap<u32, Vec<usize>>,
    location_count: u32,
}

impl<'a> Ports<'a> {
    fn new(
        stage: &Stage,
        mut variables: impl Iterator<Item = &'a StageVariable>,
        budget: &mut Budget,
    ) -> Self {
        let mut ports = Self::default();
        let walked = variables.try_for_each(|variable| {
            let Some(next_location) = variable.location else { return Some(()) };
            let mut walk = Walk { stage, variable, next_location, ports: &mut ports, budget };
            walk.visit(variable.type_id, &name_of(stage, variable))
        });
        Self { is_complete: walked.is_some(), ..ports }
    }

    /// The indexes in `list` of those that take part of this location.
    pub fn at(&self, location: u32) -> &[usize] {
        self.by_location.get(&location).map_or(&[], Vec::as_slice)
    }

    pub fn location_uses(&self) -> Vec<LocationUse> {
        let use_of = |port: &Port, location| LocationUse {
            location,
            component: port.components_at(location).start,
            component_count: port.components_at(location).len() as u32,
            id: port.variable.id,
            name: port.name.clone(),
            type_name: port.type_name.clone(),
            outcome: port.outcome,
        };
        self.list.iter().flat_map(|port| port.locations().map(move |at| use_of(port, at))).collect()
    }
}

pub(super) struct Interface<'a> {
    pub inputs: Ports<'a>,
    pub outputs: Ports<'a>,
}

impl<'a> Interface<'a> {
    pub fn new(stage: &Stage<'a>, budget: &mut Budget) -> Self {
        let (inputs, outputs) = (&stage.entry_point.inputs, &stage.entry_point.outputs);
        let passes_through =
            |input: &&StageVariable| stage.module().decoration(input.id, Decoration::PassthroughNV).is_some();
        Self {
            inputs: Ports::new(stage, inputs.iter(), budget),
            outputs: Ports::new(stage, outputs.iter().chain(inputs.iter().filter(passes_through)), budget),
        }
    }
}

fn name_of(stage: &Stage, variable: &StageVariable) -> String {
    match (variable.name.as_deref(), variable.member) {
        (None | Some(""), Some(member)) => format!("{}.{member}", stage.source.variable_name(variable.id)),
        (None | Some(""), None) => stage.source.variable_name(variable.id),
        (Some(name), _) => shortened(name),
    }
}

/// Splits one variable into ports. A step gives `None` at a limit, or on a type that has no locations.
struct Walk<'w, 'a> {
    stage: &'w Stage<'w>,
    variable: &'a StageVariable,
    next_location: u32,
    ports: &'w mut Ports<'a>,
    budget: &'w mut Budget,
}

impl<'a> Walk<'_, 'a> {
    fn visit(&mut self, id: TypeId, name: &str) -> Option<()> {
        let module = self.stage.module();
        let (mut innermost, mut elements, mut is_specializable) = (id, 1_u32, false);
        while let Type::Array { element, length } = module.get_type(innermost)? {
            self.budget.spend(1)?;
            elements = elements.saturating_mul(module.constant_u32(length)?);
            is_specializable |= module.constant(length)?.is_specializable;
            innermost = element;
        }
        if let Type::Struct { members } = module.get_type(innermost)? {
            return (0..elements).try_for_each(|_| {
                self.budget.spend(1)?;
                members.iter().zip(0..).try_for_each(|(member_type, index)| {
                    let member = module.member_name(innermost, index).unwrap_or(index.to_string().into());
                    self.visit(member_type, &shortened(&format!("{name}.{member}")))
                })
            });
        }
        self.add(Port {
            variable: self.variable,
            name: name.into(),
            type_id: id,
            type_name: module.type_name(id),
            numeric: Numeric::of(module, innermost)?,
            location: self.next_location,
            elements: (innermost != id).then_some(elements),
            is_specializable,
            outcome: LocationMatch::Unchecked,
        })
    }

    fn add(&mut self, port: Port<'a>) -> Option<()> {
        let ports = &mut *self.ports;
        let count = port.location_count().max(1);
        ports.location_count = ports.location_count.saturating_add(count);
        if ports.location_count > limits::INTERFACE_LOCATIONS {
            return self.budget.refuse();
        }
        self.budget.spend(count * STEPS_PER_LOCATION)?;
        for location in port.locations() {
            ports.by_location.entry(location).or_default().push(ports.list.len());
        }
        self.next_location = port.locations().end;
        ports.list.push(port);
        Some(())
    }
}
