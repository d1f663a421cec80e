//! Holds cooperative matrices against the shapes that a file lists.

use serde_json::Value;

use super::check::Outcome;
use super::{Answer, Device, DeviceError, Shortfall, number};
use crate::grammar::Scope;
use crate::limits;
use crate::requirements::survey::{Matrix, MatrixUse, Role};
use crate::requirements::vulkan::registry::Member;
use crate::requirements::vulkan::{Limit, limit_table as max};
use crate::requirements::{Instructions, Need};

/// `VkComponentTypeKHR`, by value.
const COMPONENT_TYPES: [&str; 11] = [
    "FLOAT16", "FLOAT32", "FLOAT64", "SINT8", "SINT16", "SINT32", "SINT64", "UINT8", "UINT16", "UINT32",
    "UINT64",
];

/// The profiles schema has no entry for these, so any object with the members of
/// `VkCooperativeMatrixPropertiesKHR` or of its two NVIDIA relatives counts, wherever it stands in a block.
pub(super) fn listed(blocks: &[Value]) -> Result<Vec<Value>, DeviceError> {
    let (mut pending, mut rows): (Vec<_>, _) = (blocks.iter().collect(), Vec::new());
    while let Some(next) = pending.pop() {
        match next {
            Value::Object(members) if members.contains_key("AType") => rows.push(next.clone()),
            Value::Object(members) => pending.extend(members.values()),
            Value::Array(items) => pending.extend(items),
            _ => {}
        }
    }
    if rows.len() > limits::DEVICE_FILE_PARTS { Err(DeviceError::TooLarge) } else { Ok(rows) }
}

fn is_flexible(row: &Value) -> bool {
    !row["MGranularity"].is_null()
}

impl Device {
    pub(super) fn check_matrices(&self, found: &MatrixUse, instruction: u32, outcome: &mut Outcome) {
        let rows = || self.matrices.iter().filter(|row| row["DType"].is_null() != found.is_nv);
        if rows().next().is_none() {
            return outcome
                .note("The file lists no sizes of cooperative matrices, so those are not checked.".into());
        }
        if rows().any(|row| !is_flexible(row) && found.fits(row)) {
            return;
        }
        let feature =
            self.member(Member::cooperativeMatrixFlexibleDimensions, &number).filter(|_| !found.is_nv);
        let has_feature = feature.map(|reading| reading.reaches(1.0));
        if has_feature != Some(Answer::No) && rows().any(|row| found.fits(row)) {
            outcome.note("Enable cooperativeMatrixFlexibleDimensions: a cooperative matrix needs it.".into());
            let longest = found.matrices.iter().map(|it| it.rows.max(it.columns)).max().unwrap_or(0);
            return self
                .check_limit(Limit::new(&max::MATRIX_DIMENSION, longest.into(), instruction), outcome);
        }
        let shortfall = match has_feature == Some(Answer::Yes) && !rows().any(is_flexible) {
            true => Shortfall::open("The file does not list the device's flexible dimensions.".into()),
            false => Shortfall::stated("The device lists no such size and type.".into()),
        };
        let shapes: Vec<_> = found
            .matrices
            .iter()
            .map(|it| format!("{} x {} {}", it.rows, it.columns, it.component))
            .collect();
        let (noun, rule) = match (shapes.len(), found.is_nv) {
            (1, false) => ("A cooperative matrix of", "RuntimeSpirv-OpTypeCooperativeMatrixKHR-10163"),
            (1, true) => ("A cooperative matrix of", "RuntimeSpirv-OpTypeCooperativeMatrixNV-06316"),
            (_, false) => {
                ("A product of cooperative matrices:", "RuntimeSpirv-OpCooperativeMatrixMulAddKHR-10060")
            }
            (_, true) => {
                ("A product of cooperative matrices:", "RuntimeSpirv-OpTypeCooperativeMatrixMulAddNV-10059")
            }
        };
        let need = Need::new(
            format!("{noun} {}", shapes.join(", ")),
            Vec::new(),
            Instructions::new(&[instruction], 1),
        );
        outcome.add(need, shortfall.of_rule(rule));
    }
}

impl MatrixUse {
    fn fits(&self, row: &Value) -> bool {
        let saturates = number(&row["saturatingAccumulation"]) == Some(1.0);
        let invocations = number(&row["workgroupInvocations"]).filter(|&count| count > 0.0);
        self.saturates.is_none_or(|own| own == saturates)
            && invocations.zip(self.invocations).is_none_or(|(listed, own)| listed == own as f64)
            && self.matrices.iter().all(|matrix| matrix.roles.iter().any(|&role| matrix.fits(role, row)))
    }
}

impl Matrix {
    fn fits(&self, role: Role, row: &Value) -> bool {
        let (component, rows, columns) = match role {
            Role::A => (&row["AType"], "M", "K"),
            Role::B => (&row["BType"], "K", "N"),
            Role::C => (&row["CType"], "M", "N"),
            Role::Result => (row.get("DType").unwrap_or(&row["ResultType"]), "M", "N"),
        };
        let has_length = |axis: &str, length: u32| match number(&row[format!("{axis}Granularity")]) {
            Some(granularity) => f64::from(length) % granularity == 0.0,
            None => number(&row[format!("{axis}Size")]) == Some(length.into()),
        };
        let scope = if self.scope == Scope::Workgroup { "WORKGROUP" } else { "SUBGROUP" };
        let has_scope =
            row["scope"].as_str().map_or(row["scope"] == self.scope.0, |name| name.contains(scope));
        self.has_component(component)
            && has_scope
            && has_length(rows, self.rows)
            && has_length(columns, self.columns)
    }

    fn has_component(&self, listed: &Value) -> bool {
        let by_value = || COMPONENT_TYPES.get(usize::try_from(listed.as_u64()?).ok()?).copied();
        let mut words = listed.as_str().or_else(by_value).unwrap_or_default().split('_');
        words.any(|word| word == self.component || word.strip_prefix(['S', 'U']) == Some(&self.component))
    }
}
