//! The descriptor set layouts of a pipeline.

use serde::Serialize;

use super::checker::Checker;
use super::stage::{PipelineSite, Source, Stage};
use crate::binary::VariableId;
use crate::collections::sort_by_key;
use crate::reflect::{Descriptor, DescriptorType};

/// A `VkDescriptorSetLayoutBinding`. A binding whose users disagree on its type has one for each type.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PipelineDescriptor {
    /// The descriptor set.
    pub set: u32,
    /// The binding in that set.
    pub binding: u32,
    /// The name of the first variable.
    pub name: String,
    /// What the host binds there.
    pub descriptor_type: DescriptorType,
    /// The most that any stage declares. `null` if it is unbounded.
    pub count: Option<u64>,
    /// The least `descriptorCount` that serves. For an unbounded array, the length of its longest sized alias, or 1.
    pub least_count: u64,
    /// `VkShaderStageFlagBits` without `VK_SHADER_STAGE_` and `_BIT`: "VERTEX", "RAYGEN_KHR".
    pub stage_flags: Vec<&'static str>,
    /// Each use of it by a stage.
    #[serde(rename = "places")]
    #[cfg_attr(target_family = "wasm", tsify(type = "PipelinePlace[]"))]
    pub sites: Vec<PipelineSite>,
}

/// A variable at a binding that no stage uses.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct UnusedDescriptor {
    /// The descriptor set.
    pub set: u32,
    /// The binding in that set.
    pub binding: u32,
    /// The variable's name.
    pub name: String,
    /// What the host binds there.
    pub descriptor_type: DescriptorType,
    /// An index into the inputs.
    pub module: usize,
    /// The variable.
    pub id: VariableId,
}

/// A stage's use of a descriptor.
#[derive(Clone, Copy)]
pub(super) struct User<'a> {
    pub stage: &'a Stage<'a>,
    pub descriptor: &'a Descriptor,
}

impl User<'_> {
    pub fn site(&self) -> PipelineSite {
        self.stage.site(self.descriptor.id)
    }
}

fn key(set: u32, binding: u32) -> u64 {
    u64::from(set) << u32::BITS | u64::from(binding)
}

/// The type that serves variables of both. A combined image sampler also serves either of its halves.
pub(super) fn common_type(one: DescriptorType, other: DescriptorType) -> Option<DescriptorType> {
    use DescriptorType::{
        AccelerationStructureKhr, AccelerationStructureNv, CombinedImageSampler, SampledImage, Sampler,
    };
    let fits_combined = |it| matches!(it, CombinedImageSampler | SampledImage | Sampler);
    let is_acceleration_structure = |it| matches!(it, AccelerationStructureKhr | AccelerationStructureNv);
    if one == other {
        Some(one)
    } else if is_acceleration_structure(one) && is_acceleration_structure(other) {
        // Both extensions declare the type with one opcode, so a module cannot ask for one and not the other.
        Some(AccelerationStructureKhr)
    } else {
        (fits_combined(one) && fits_combined(other)).then_some(CombinedImageSampler)
    }
}

impl Checker<'_> {
    pub(super) fn merge_descriptors(&mut self, stages: &[Stage]) -> Vec<PipelineDescriptor> {
        let mut users = Vec::new();
        for stage in stages {
            let used = stage.entry_point.descriptors.iter().filter_map(|&id| stage.source.descriptor(id));
            users.extend(used.map(|descriptor| User { stage, descriptor }));
        }
        let key_of = |user: &User| key(user.descriptor.set, user.descriptor.binding);
        sort_by_key(&mut users, key_of);
        let mut merged = Vec::new();
        for of_binding in users.chunk_by(|one, next| key_of(one) == key_of(next)) {
            self.check_binding(of_binding);
            merged.append(&mut merge(of_binding));
        }
        merged
    }
}

fn merge(users: &[User]) -> Vec<PipelineDescriptor> {
    let mut by_type: Vec<PipelineDescriptor> = Vec::new();
    for user in users {
        let Descriptor { set, binding, descriptor_type, count, .. } = *user.descriptor;
        let (site, flag) = (user.site(), user.stage.kind.flag());
        let fitting =
            by_type.iter_mut().find_map(|it| Some((common_type(it.descriptor_type, descriptor_type)?, it)));
        let Some((common, merged)) = fitting else {
            let (name, stage_flags, sites) = (site.name.clone(), vec![flag], vec![site]);
            by_type.push(PipelineDescriptor {
                set,
                binding,
                name,
                descriptor_type,
                count,
                least_count: count.unwrap_or(1),
                stage_flags,
                sites,
            });
            continue;
        };
        merged.descriptor_type = common;
        merged.least_count = merged.least_count.max(count.unwrap_or(1));
        merged.count = merged.count.zip(count).map(|(most, count)| most.max(count));
        merged.sites.push(site);
        if !merged.stage_flags.contains(&flag) {
            merged.stage_flags.push(flag);
        }
    }
    by_type
}

pub(super) fn unused(sources: &[Source], used: &[PipelineDescriptor]) -> Vec<UnusedDescriptor> {
    let mut unused = Vec::new();
    for source in sources {
        for &Descriptor { id, set, binding, descriptor_type, .. } in &source.reflection.descriptors {
            if used.binary_search_by_key(&(set, binding), |it| (it.set, it.binding)).is_err() {
                let name = source.variable_name(id);
                unused.push(UnusedDescriptor {
                    set,
                    binding,
                    name,
                    descriptor_type,
                    module: source.index,
                    id,
                });
            }
        }
    }
    sort_by_key(&mut unused, |it| key(it.set, it.binding));
    unused
}

/// `VkDescriptorType` without its prefix.
pub(super) fn type_name(descriptor_type: DescriptorType) -> String {
    match serde_json::to_value(descriptor_type) {
        Ok(serde_json::Value::String(name)) => name,
        _ => String::new(),
    }
}
