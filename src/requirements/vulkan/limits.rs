//! How much of a device's limit a module needs.

use super::registry::Source;
use super::{Alternative, Need};
use crate::grammar::Version;
use crate::reflect::DescriptorType;
use crate::requirements::Instructions;

/// The structures that hold a limit, each with what brings it.
pub(in crate::requirements) type Holders = &'static [(&'static str, Source)];

/// A limit, and what the specification's table "Required Limits" guarantees of it.
#[derive(Debug, PartialEq, Eq)]
pub(in crate::requirements) struct LimitKind {
    pub holders: Holders,
    pub name: &'static str,
    /// The element of an array, or of an extent.
    pub element: Option<u32>,
    /// A higher limit that applies instead to sets that are laid out for update after bind.
    pub raised: Option<(Holders, &'static str)>,
    /// What is counted, in words that fit after the number.
    pub unit: &'static str,
    /// Before Vulkan 1.4, and since.
    pub guaranteed: [u32; 2],
}

#[derive(Clone, Copy, Debug)]
pub(in crate::requirements) struct Limit {
    pub kind: &'static LimitKind,
    /// For a lower limit, the distance below zero.
    pub needed: u64,
    pub instruction: Option<u32>,
    /// The feature without which the raised limit does not count.
    pub raised_by: Option<&'static str>,
}

impl LimitKind {
    pub fn is_lower(&self) -> bool {
        self.name.starts_with("min")
    }

    pub fn guarantee(&self, version: Version) -> u32 {
        self.guaranteed[usize::from(version >= Version::new(1, 4))]
    }
}

impl DescriptorType {
    /// The feature that lets descriptors of this type be updated after they are bound.
    pub(crate) fn update_after_bind(self) -> Option<&'static str> {
        Some(match self {
            Self::Sampler | Self::CombinedImageSampler | Self::SampledImage => {
                "descriptorBindingSampledImageUpdateAfterBind"
            }
            Self::StorageImage => "descriptorBindingStorageImageUpdateAfterBind",
            Self::UniformTexelBuffer => "descriptorBindingUniformTexelBufferUpdateAfterBind",
            Self::StorageTexelBuffer => "descriptorBindingStorageTexelBufferUpdateAfterBind",
            Self::UniformBuffer => "descriptorBindingUniformBufferUpdateAfterBind",
            Self::StorageBuffer => "descriptorBindingStorageBufferUpdateAfterBind",
            Self::AccelerationStructureKhr => "descriptorBindingAccelerationStructureUpdateAfterBind",
            Self::TensorArm => "descriptorBindingStorageTensorUpdateAfterBind",
            _ => return None,
        })
    }
}

impl Limit {
    pub fn new(kind: &'static LimitKind, needed: u64, instruction: u32) -> Self {
        Self { kind, needed, instruction: Some(instruction), raised_by: None }
    }

    /// Keeps the highest of each kind.
    pub fn add_to(self, limits: &mut Vec<Limit>) {
        match limits.iter_mut().find(|it| std::ptr::eq(it.kind, self.kind)) {
            Some(known) if known.needed < self.needed => *known = self,
            None if self.needed > 0 => limits.push(self),
            _ => {}
        }
    }

    pub fn exceeds_guarantee(&self, version: Version) -> bool {
        self.needed > self.kind.guarantee(version).into()
    }

    pub fn to_need(self) -> Need {
        let Self { kind, needed, .. } = self;
        let bound = needed.try_into().unwrap_or(u32::MAX);
        let mut any_of = Vec::new();
        let mut add = |holders: Holders, name, with_feature| {
            for &(structure, source) in holders {
                any_of.push(Alternative {
                    structure: Some(structure),
                    property: Some(name),
                    minimum: (!kind.is_lower()).then_some(bound),
                    maximum: kind.is_lower().then(|| 0_i32.saturating_sub_unsigned(bound)),
                    element: kind.element,
                    with_feature,
                    ..Alternative::of_source(source)
                });
            }
        };
        add(kind.holders, kind.name, None);
        if let (Some((holders, name)), Some(_)) = (kind.raised, self.raised_by) {
            add(holders, name, self.raised_by);
        }
        let reason = format!("{}{needed} {}", if kind.is_lower() { "-" } else { "" }, kind.unit);
        Need::new(reason, any_of, Instructions::new(self.instruction.as_slice(), 1))
    }
}
