//! The locations and components of a stage's inputs and outputs (Vulkan, "Location and Component Assignment").

use rustc_hash::FxHashMap;

use super::entry_points::Interface;
use super::summaries::{Holds, Summaries, array_element, member_name, members};
use super::{error_if, rules};
use crate::binary::{Id, TypeId};
use crate::diagnostic::Rule;
use crate::grammar::{Capability, Decoration as D, ExecutionModel as M, StorageClass as S};
use crate::limits;
use crate::module::{Module, Type, Variable};
use crate::validate::checker::Checker;

/// A component of a location. Patch variables, and each index of a fragment output, count on their own.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Slot {
    class: S,
    space: u32,
    location: u32,
    component: u32,
}

struct Locations<'a, 'c> {
    check: &'a Checker<'c>,
    summaries: &'a Summaries,
    interface: &'a Interface<'a, 'c>,
    /// Who takes each component of a location, by the slot of its first.
    owners: FxHashMap<Slot, [Option<Owner>; 4]>,
}

/// A variable, and perhaps a member of it.
type Owner = (Id, Option<u32>);

pub fn check<'c>(check: &Checker<'c>, summaries: &Summaries, interface: &Interface<'_, 'c>) {
    if is_classic(interface.entry.model) || matches!(interface.entry.model, M::MeshEXT | M::MeshNV) {
        let owners = FxHashMap::with_capacity_and_hasher(interface.listed.len(), Default::default());
        let mut locations = Locations { check, summaries, interface, owners };
        interface.stage_variables().for_each(|variable| _ = locations.add_variable(variable));
        let tile_images = interface.listed.iter().filter(|it| it.storage_class == S::TileImageEXT);
        tile_images.for_each(|&variable| _ = locations.add_tile_image(variable));
    }
}

fn is_classic(model: M) -> bool {
    model.0 <= M::Fragment.0
}

/// Whether a variable's outer array has an element for each vertex or primitive.
fn is_arrayed(module: &Module, model: M, variable: Variable) -> bool {
    let has = |decoration| module.decoration(variable.id, decoration).is_some();
    match (model, variable.storage_class) {
        (M::TessellationControl, _) | (M::TessellationEvaluation, S::Input) => !has(D::Patch),
        (M::Geometry, S::Input) | (M::MeshEXT | M::MeshNV, S::Output) => !has(D::PerTaskNV),
        (M::Fragment, S::Input) => has(D::PerVertexKHR),
        _ => false,
    }
}

impl Locations<'_, '_> {
    fn fail(&self, rule: &'static Rule, variable: Variable, complaint: String) -> Option<()> {
        let (check, id) = (self.check, variable.id.0);
        let message = format!("The {} {} {complaint}", variable.storage_class, check.name(id));
        let finding = self.interface.note(check.finding(rule, check.sound(id)?, message));
        check.report(error_if(is_classic(self.interface.entry.model), finding));
        None
    }

    fn add_variable(&mut self, variable: Variable) -> Option<()> {
        let (module, model) = (self.check.module, self.interface.entry.model);
        let number = |decoration| module.decoration(variable.id, decoration).and_then(|it| it.value());
        let has = |decoration| module.decoration(variable.id, decoration).is_some();
        let mut type_id = variable.data_type?;
        let innermost = self.summaries.get(type_id)?.innermost;
        if has(D::BuiltIn) || has(D::PerTaskNV) {
            return None;
        }
        if is_arrayed(module, model, variable) {
            type_id = array_element(module, type_id).unwrap_or(type_id);
        }
        if module.member_decoration(innermost, 0, D::BuiltIn).is_some() && type_id == innermost {
            module.decoration(innermost, D::Block).is_none().then_some(())?;
            let complaint = format!("holds built-ins, and so {} must be a Block", self.check.name(innermost));
            return self.fail(&rules::MISSING_MEMBER_LOCATION, variable, complaint);
        }
        if has(D::PerVertexKHR) && model != M::Fragment {
            return self.fail(
                &rules::PER_VERTEX_CLASS,
                variable,
                format!("is PerVertexKHR, which is for Fragment, and not {model}"),
            );
        }
        if self.summaries.get(type_id)?.holds.contains(Holds::DESCRIPTOR)
            && !self.check.has(Capability::BindlessTextureNV)
        {
            return self.fail(
                &rules::LOCATION_TYPE,
                variable,
                "cannot hold an image or a sampler, which have no locations".into(),
            );
        }
        if has(D::Index) && model != M::Fragment {
            return self.fail(
                &rules::INDEX_CLASS,
                variable,
                format!("has an Index, which is for Fragment, and not {model}"),
            );
        }
        let is_output = variable.storage_class == S::Output;
        if has(D::Component) {
            self.check_component_arrays(variable);
        }
        let index = number(D::Index).filter(|_| model == M::Fragment && is_output).unwrap_or(0);
        let space = if has(D::Patch) { u32::MAX } else { u32::from(index == 1) };
        let slot = |location, component: Option<u32>| Slot {
            class: variable.storage_class,
            space,
            location,
            component: component.unwrap_or(0),
        };
        let of_member = |member, decoration| module.member_decoration(innermost, member, decoration)?.value();
        self.check.take_steps(members(module, innermost).size_hint().0).then_some(())?;
        if let Some(location) = number(D::Location) {
            if let Some((member, _)) =
                members(module, innermost).find(|&(member, _)| of_member(member, D::Location).is_some())
            {
                let complaint = format!(
                    "has a Location, and so {} cannot have one",
                    member_name(self.check, innermost, member)
                );
                return self.fail(&rules::MEMBER_LOCATION, variable, complaint);
            }
            return self.occupy(variable, None, type_id, slot(location, number(D::Component)));
        }
        if module.decoration(type_id, D::Block).is_none() {
            let is_struct = matches!(module.get_type(type_id), Some(Type::Struct { .. }));
            let rule = if is_struct { &rules::MISSING_STRUCT_LOCATION } else { &rules::MISSING_LOCATION };
            return self.fail(rule, variable, "needs a Location decoration".into());
        }
        for (member, member_type) in members(module, type_id) {
            let Some(location) = of_member(member, D::Location) else {
                let complaint =
                    format!("has no Location, and so {} needs one", member_name(self.check, type_id, member));
                return self.fail(&rules::MISSING_MEMBER_LOCATION, variable, complaint);
            };
            self.occupy(
                variable,
                Some(member),
                member_type,
                slot(location, of_member(member, D::Component)),
            )?;
        }
        Some(())
    }

    fn check_component_arrays(&self, variable: Variable) -> Option<()> {
        let module = self.check.module;
        array_element(module, array_element(module, variable.data_type?)?)?;
        let rule = match (variable.storage_class, self.interface.entry.model) {
            (S::Input, M::TessellationControl | M::Geometry) | (S::Output, M::MeshNV) => return None,
            (S::Input, _) => &rules::INPUT_COMPONENT_ARRAYS,
            _ => &rules::OUTPUT_COMPONENT_ARRAYS,
        };
        self.fail(rule, variable, "is an array of arrays, and so cannot have a Component".into())
    }

    fn add_tile_image(&mut self, variable: Variable) -> Option<()> {
        let location = self.check.module.decoration(variable.id, D::Location)?.value()?;
        let first = Slot { class: S::TileImageEXT, space: 0, location, component: 0 };
        self.occupy(variable, None, variable.data_type?, first)
    }

    /// The hardware interpolates a whole location in one way.
    fn check_interpolation(&self, variable: Variable, member: Option<u32>, slot: Slot) -> Option<()> {
        let module = self.check.module;
        let &other = self.owners.get(&Slot { component: 0, ..slot })?.iter().flatten().next()?;
        let has = |(id, member): Owner, decoration| {
            let block = || Some(self.summaries.get(module.variable(id)?.data_type?)?.innermost);
            let on_member = || module.member_decoration(block()?, member?, decoration);
            module.decoration(id, decoration).or_else(on_member).is_some()
        };
        let differing = [D::PerVertexKHR, D::Flat, D::NoPerspective, D::Sample, D::Centroid]
            .into_iter()
            .find(|&decoration| has((variable.id.0, member), decoration) != has(other, decoration))?;
        let (location, name) = (slot.location, self.check.name(other.0));
        let complaint =
            format!("shares location {location} with {name}, but only one of them is {differing}");
        self.fail(&rules::SHARED_INTERPOLATION, variable, complaint)
    }

    fn occupy(
        &mut self,
        variable: Variable,
        member: Option<u32>,
        type_id: TypeId,
        first: Slot,
    ) -> Option<()> {
        let (module, whole) = (self.check.module, self.summaries.get(type_id)?);
        let element = self.summaries.get(whole.innermost)?;
        let scalar_words = if element.holds.contains(Holds::WIDE) { 2 } else { 1 };
        // The components that each element takes, counted on through its locations.
        let components = match module.get_type(whole.innermost)? {
            Type::Vector { count, .. } => {
                first.component..first.component.saturating_add(count.saturating_mul(scalar_words))
            }
            Type::Int { .. } | Type::Float { .. } => {
                first.component..first.component.saturating_add(scalar_words)
            }
            _ => 0..u32::MAX,
        };
        let count = whole.locations.min(limits::INTERFACE_LOCATIONS);
        self.check.take_steps(count as usize).then_some(())?;
        if (self.interface.entry.model, first.class) == (M::Fragment, S::Input) {
            self.check_interpolation(variable, member, first);
        }
        for step in 0..count {
            let into_element = step % element.locations.max(1) * 4;
            let slot = Slot { location: first.location.checked_add(step)?, component: 0, ..first };
            let owners = self.owners.entry(slot).or_default();
            for component in (0..4).filter(|component| components.contains(&(into_element + component))) {
                if let Some(other) = owners[component as usize].replace((variable.id.0, member)) {
                    return self.report_overlap(variable, member, Slot { component, ..slot }, other);
                }
            }
        }
        Some(())
    }

    fn report_overlap(
        &self,
        variable: Variable,
        member: Option<u32>,
        slot: Slot,
        other: Owner,
    ) -> Option<()> {
        let check = self.check;
        let [name, other_name] = [(variable.id.0, member), other].map(|(id, member)| match member {
            Some(member) => format!("member {member} of {}", check.name(id)),
            None => check.name(id),
        });
        let Slot { class, location, component, .. } = slot;
        let rule = match class {
            S::Input => &rules::INPUT_OVERLAP,
            S::Output => &rules::OUTPUT_OVERLAP,
            _ => &rules::TILE_IMAGE_OVERLAP,
        };
        let message = format!(
            "The {class} {name} takes location {location}, component {component}, and so does {other_name}"
        );
        let finding = check.finding(rule, check.sound(variable.id.0)?, message);
        let finding = finding
            .related(check.module.definition(other.0)?, format!("{} is declared here", check.name(other.0)));
        check.report(error_if(is_classic(self.interface.entry.model), self.interface.note(finding)));
        None
    }
}
