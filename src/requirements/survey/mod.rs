//! The rules that only a device check and a device's set-up need.
//!
//! They take one more pass over function bodies, and stay out of the report and of the viewer's
//! first download. Rules are cited by the number of their `VUID-RuntimeSpirv`, and
//! tests/fixtures/requirements/runtime-rules.txt accounts for every one.

mod bodies;
mod declarations;
mod feedback;
mod images;
mod matrices;
mod mesh;
mod narrowing;
mod rays;
mod stages;

pub(super) use matrices::{Matrix, MatrixUse, Role};

use super::demand::VulkanSubject;
use super::scan::Scan;
use super::vulkan::LimitKind;
use super::vulkan::registry::Member;
use super::{Instructions, Need, Requirements, Shortfall, extensions};
use crate::binary::{Id, Instruction, OperandValue};
use crate::limits;
use crate::module::{ConstantValue, Module};
use crate::number::Number;
use crate::reflect::{EntryPoint, Layouts};

/// How many elements of a constant a rule reads. The largest is four offsets of two components.
const CONSTANT_NUMBERS: usize = 4;

/// What a device check must know beyond the needs and limits.
#[derive(Clone, Debug, Default)]
pub(crate) struct Survey {
    /// What keeps the module from every device, or leaves that in doubt. Each has its shortfall.
    pub(super) obstacles: Vec<Need>,
    /// Each with the index of its instruction.
    pub(super) conditions: Vec<(Condition, u32)>,
    /// What the host must see to, or what no device file can tell.
    pub(super) notes: Vec<&'static str>,
    /// The module has an extension of which it is not known whether Vulkan has it.
    pub(super) is_too_new: bool,
}

/// A demand that is no plain count, or whose size depends on the device.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Condition {
    /// Memory with arrays for vertices and for primitives, whose lengths the device rounds up.
    /// Each array is given by its length and the bytes of an element.
    MeshMemory {
        kind: &'static LimitKind,
        fixed: u64,
        arrays: [(u64, u64); 2],
    },
    /// Bytes of workgroup memory, beside what the device reserves for cooperative matrices.
    BesideMatrices(u64),
    /// The number must be a multiple of the limit.
    Aligned(&'static LimitKind, u64),
    Interpolation(&'static LimitKind, f64),
    Matrix(MatrixUse),
}

impl Survey {
    /// No device can run the module, because of `reason`.
    pub(crate) fn refuse(&mut self, reason: String, vuid: Option<String>, instruction: Option<u32>) {
        let shortfall = Shortfall { vuid, ..Shortfall::stated("No Vulkan device can run it.".into()) };
        self.add(reason, shortfall, instruction);
    }

    /// Whatever the device, it is not known that the module runs.
    pub(crate) fn doubt(&mut self, reason: String, instruction: Option<u32>) {
        self.add(reason, Shortfall::open("It cannot be said whether it runs.".into()), instruction);
    }

    fn add(&mut self, reason: String, shortfall: Shortfall, instruction: Option<u32>) {
        if !self.obstacles.iter().any(|known| known.reason == reason) {
            let need = Need::new(reason, Vec::new(), Instructions::new(instruction.as_slice(), 1));
            self.obstacles.push(Need { shortfall: Some(shortfall), ..need });
        }
    }
}

impl Module {
    /// The report's requirements and the survey's, for the whole module or for one of its entry points.
    pub(crate) fn surveyed_requirements(&self, entry_point: Option<usize>) -> Requirements {
        self.survey(entry_point, Instructions::IN_REPORT)
    }

    /// `listed` is the most instructions to list for each requirement.
    pub(super) fn survey(&self, entry_point: Option<usize>, listed: usize) -> Requirements {
        let all = &self.reflection().entry_points[..];
        let chosen = entry_point.and_then(|index| all.get(index));
        let entry_points = chosen.map_or(all, std::slice::from_ref);
        let mut surveyor = Surveyor {
            module: self,
            entry_points,
            scan: Scan::for_entry_points(self, entry_points),
            layouts: Layouts::new(self),
            survey: Survey::default(),
        };
        surveyor.stages();
        surveyor.declarations();
        surveyor.bodies();

        let Surveyor { mut scan, mut survey, .. } = surveyor;
        if let Some((name, index)) = extensions::newer_than_tables(&scan.declared) {
            survey.is_too_new = true;
            let release = super::vulkan::RELEASE;
            survey.doubt(
                format!("{name} is not in the registry of Vulkan {release}, and may be newer"),
                Some(index),
            );
        }
        if let Some(entry_point) = chosen {
            scan.narrow_to(entry_point);
        }
        let requirements = super::settle(scan, listed);
        Requirements { survey: Some(Box::new(survey)), ..requirements }
    }
}

/// What the rules share. Each file adds its own.
struct Surveyor<'m> {
    module: &'m Module,
    entry_points: &'m [EntryPoint],
    scan: Scan<'m>,
    layouts: Layouts<'m>,
    survey: Survey,
}

impl Surveyor<'_> {
    /// The current instruction breaks the rule whose VUID ends in `rule`.
    fn refuse(&mut self, rule: &str, reason: &str) {
        self.survey.refuse(reason.into(), Some(format!("VUID-RuntimeSpirv-{rule}")), Some(self.scan.current));
    }

    fn add_condition(&mut self, condition: Condition) {
        let conditions = &mut self.survey.conditions;
        if conditions.len() == limits::DEVICE_CONDITIONS {
            self.survey.doubt("The module has too many shapes and offsets to check them all".into(), None);
        } else if !conditions.iter().any(|(known, _)| *known == condition) {
            conditions.push((condition, self.scan.current));
        }
    }

    fn note(&mut self, note: &'static str) {
        if !self.survey.notes.contains(&note) {
            self.survey.notes.push(note);
        }
    }

    fn require_flag(&mut self, member: Member, any_of: &'static [&'static str], cause: &'static str) {
        self.scan.require_of_vulkan(VulkanSubject::Flags(member, any_of), cause);
    }

    /// The operand that has one of these names in the grammar, which spells them anew for each extension.
    fn operand(&self, instruction: Instruction, names: &[&str]) -> Option<Id> {
        self.module.operands(instruction).find_map(|operand| match operand.value {
            OperandValue::Id(id) if names.contains(&operand.spec?.name()) => Some(id),
            _ => None,
        })
    }

    /// The value of an integer operand that is a constant, with specialization applied.
    fn constant_operand(&self, instruction: Instruction, names: &[&str]) -> Option<u32> {
        self.module.constant_u32(self.operand(instruction, names)?)
    }

    /// The numbers in a constant scalar, vector or array of vectors. None if it is computed.
    fn numbers(&self, id: Option<Id>) -> Vec<Number> {
        fn parts(value: &ConstantValue) -> impl Iterator<Item = &ConstantValue> {
            let all = match value {
                ConstantValue::Composite(composite) => composite.elements(),
                scalar => std::slice::from_ref(scalar),
            };
            all.iter().take(CONSTANT_NUMBERS)
        }
        let value = id.and_then(|id| self.module.constant(id)).map(|constant| &constant.value);
        let scalars = value.into_iter().flat_map(parts).flat_map(parts);
        scalars
            .filter_map(|it| if let ConstantValue::Number(number) = it { Some(*number) } else { None })
            .collect()
    }

    fn floats(&self, instruction: Instruction, names: &[&str]) -> Vec<f64> {
        self.numbers(self.operand(instruction, names)).into_iter().map(Number::to_f64).collect()
    }
}
