//! Holds what a module takes against a device's limits.

use serde_json::Value;

use super::check::Outcome;
use super::{Answer, Device, Reading, Shortfall, items, number};
use crate::requirements::Need;
use crate::requirements::survey::Condition;
use crate::requirements::vulkan::limits::Holders;
use crate::requirements::vulkan::{Limit, LimitKind, limit_table as max};

/// The structures with the features of update after bind.
const BINDING_FEATURES: [&str; 5] = [
    "VkPhysicalDeviceVulkan12Features",
    "VkPhysicalDeviceDescriptorIndexingFeatures",
    "VkPhysicalDeviceDescriptorIndexingFeaturesEXT",
    "VkPhysicalDeviceAccelerationStructureFeaturesKHR",
    "VkPhysicalDeviceTensorFeaturesARM",
];
const GRANULARITIES: [&str; 2] = ["meshOutputPerVertexGranularity", "meshOutputPerPrimitiveGranularity"];
/// The coarsest that a device may have.
const COARSEST_GRANULARITY: u64 = 32;

impl Device {
    /// A promoted structure may have the suffix of its extension.
    pub(super) fn property(&self, holders: Holders, name: &str, element: Option<u32>) -> Option<Reading> {
        let structures: Vec<_> =
            holders.iter().flat_map(|(it, _)| [it.to_string(), format!("{it}EXT")]).collect();
        let names: Vec<_> = structures.iter().map(|structure| (structure.as_str(), name)).collect();
        let sign = if name.starts_with("min") { -1.0 } else { 1.0 };
        let index = element.unwrap_or(0) as usize;
        self.read("properties", &names, &|value| {
            let part = match value {
                Value::Object(extent) => extent.get(*["width", "height"].get(index)?),
                _ => items(value).get(index),
            };
            Some(sign * number(part?)?)
        })
    }

    fn limit(&self, kind: &LimitKind) -> Option<Reading> {
        self.property(kind.holders, kind.name, kind.element)
    }

    /// Where the limit's extension is absent, that is the shortfall.
    fn lacks(&self, kind: &LimitKind) -> bool {
        kind.holders.iter().all(|&(_, source)| self.has(source) == Answer::No)
    }

    fn shortfall(&self, kind: &LimitKind, needed: f64) -> Option<Shortfall> {
        let Some(reading) = self.limit(kind) else {
            let is_open = needed > kind.guarantee(self.version).into() && !self.lacks(kind);
            return is_open.then(Shortfall::unstated);
        };
        let value = if kind.is_lower() { -reading.most } else { reading.most };
        match reading.reaches(needed) {
            Answer::Yes => None,
            Answer::No => Some(Shortfall::stated(format!("{} {value}.", self.has_only()))),
            _ => Some(Shortfall::contradicted()),
        }
    }

    pub(super) fn check_limit(&self, limit: Limit, outcome: &mut Outcome) {
        let Some(mut shortfall) = self.shortfall(limit.kind, limit.needed as f64) else { return };
        if let (Some((holders, name)), Some(feature)) = (limit.kind.raised, limit.raised_by) {
            let stated =
                self.read("features", &BINDING_FEATURES.map(|structure| (structure, feature)), &number);
            let has_feature = stated.map_or(Answer::Unstated, |reading| reading.reaches(1.0));
            let raised =
                self.property(holders, name, None).map(|reading| reading.reaches(limit.needed as f64));
            match (raised, has_feature) {
                (Some(Answer::Yes), Answer::Yes) => return outcome.require_update_after_bind(limit, feature),
                (Some(Answer::Yes), Answer::No) => {
                    shortfall.message +=
                        &format!(" Its limit for update after bind needs {feature}, which it lacks.");
                }
                (Some(Answer::Yes | Answer::Contradicted), Answer::Unstated | Answer::Contradicted)
                | (None | Some(Answer::Contradicted), Answer::Yes) => {
                    shortfall.message += " The file leaves open whether update after bind allows more.";
                    shortfall.unstated = true;
                }
                _ => {}
            }
        }
        outcome.add(limit.to_need(), with_rule(shortfall, limit.kind));
    }

    pub(super) fn check_condition(&self, condition: &Condition, instruction: u32, outcome: &mut Outcome) {
        let limit = |kind, needed| Limit::new(kind, needed, instruction);
        // For a limit that no `minimum` states.
        let loose_need = |kind: &'static LimitKind, value: f64| {
            let mut need = Need { reason: format!("{value} {}", kind.unit), ..limit(kind, 1).to_need() };
            need.any_of.iter_mut().for_each(|it| (it.minimum, it.maximum) = (None, None));
            need
        };
        match *condition {
            Condition::MeshMemory { kind, fixed, arrays } => {
                let granularities = GRANULARITIES.map(|name| self.property(kind.holders, name, None));
                let [least, most] = [1, COARSEST_GRANULARITY].map(|unstated| {
                    let sizes = arrays.into_iter().zip(granularities).map(|((length, bytes), stated)| {
                        let granularity = stated.map_or(unstated, |it| u64::from(it.most as u32).max(1));
                        length.next_multiple_of(granularity).saturating_mul(bytes)
                    });
                    sizes.fold(fixed, u64::saturating_add)
                });
                if self.shortfall(kind, least as f64).is_none() && self.shortfall(kind, most as f64).is_some()
                {
                    outcome.add(limit(kind, most).to_need(), with_rule(Shortfall::unstated(), kind));
                } else {
                    self.check_limit(limit(kind, least), outcome);
                }
            }
            // 10168
            Condition::BesideMatrices(bytes) => {
                let name = "cooperativeMatrixWorkgroupScopeReservedSharedMemory";
                let reserved = self.property(max::MATRIX_2, name, None);
                let needed = bytes.saturating_add(reserved.map_or(0, |it| it.most as u64));
                let mut need = limit(&max::COMPUTE_MEMORY, needed).to_need();
                need.reason += ", with what the device reserves for cooperative matrices";
                let is_open = reserved.is_none() && bytes > 0 && !self.lacks(&max::MATRIX_DIMENSION);
                let shortfall = self.shortfall(&max::COMPUTE_MEMORY, needed as f64);
                if let Some(shortfall) = shortfall.or(is_open.then(Shortfall::unstated)) {
                    outcome.add(need, shortfall.of_rule("RuntimeSpirv-maxComputeSharedMemorySize-10168"));
                }
            }
            Condition::Aligned(kind, offset) => {
                let shortfall = match self.limit(kind).map(|reading| reading.most as u64) {
                    Some(alignment) if offset.is_multiple_of(alignment.max(1)) => return,
                    Some(alignment) => {
                        Shortfall::stated(format!("The device needs a multiple of {alignment}."))
                    }
                    None if self.lacks(kind) => return,
                    None => Shortfall::unstated(),
                };
                outcome.add(loose_need(kind, offset as f64), with_rule(shortfall, kind));
            }
            Condition::Interpolation(kind, offset) => {
                if let Some(shortfall) = self.shortfall(kind, offset.abs()) {
                    outcome.add(loose_need(kind, offset), with_rule(shortfall, kind));
                }
            }
            Condition::Matrix(ref found) => self.check_matrices(found, instruction, outcome),
        }
    }
}

fn with_rule(shortfall: Shortfall, kind: &LimitKind) -> Shortfall {
    shortfall.of_rule(max::ALL.iter().find(|(it, _)| std::ptr::eq(*it, kind)).map_or("", |(_, rule)| rule))
}
