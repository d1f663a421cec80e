//! The constant operands of instructions that trace rays. Those that are computed cannot be checked.

use super::Surveyor;
use crate::binary::Instruction;
use crate::grammar::{Op, RayFlags};
use crate::requirements::vulkan::limit_table as max;

const LAST_HIT_KIND: u32 = 127;

/// Of each of these sets, a ray has one flag at most.
const EXCLUSIVE_FLAGS: [u32; 3] = [
    RayFlags::SkipTrianglesKHR.0 | RayFlags::SkipAABBsKHR.0,
    RayFlags::SkipTrianglesKHR.0
        | RayFlags::CullBackFacingTrianglesKHR.0
        | RayFlags::CullFrontFacingTrianglesKHR.0,
    RayFlags::OpaqueKHR.0 | RayFlags::NoOpaqueKHR.0 | RayFlags::CullOpaqueKHR.0 | RayFlags::CullNoOpaqueKHR.0,
];

const FAULTS: [&str; 8] = [
    "A ray has an infinite origin or direction",
    "A ray has a negative Tmin or Tmax",
    "A ray's Tmin is greater than its Tmax",
    "A ray has a NaN in it",
    "A ray skips both triangles and boxes",
    "A ray has several flags that skip or cull triangles",
    "A ray has several flags on opacity",
    "A ray's time is not between 0 and 1",
];

/// The instruction that the rules are named after, and their numbers for each of [`FAULTS`]. 0 is no rule.
fn rules_of(opcode: Op) -> Option<(&'static str, [u16; FAULTS.len()])> {
    Some(match opcode {
        Op::RayQueryInitializeKHR => {
            ("OpRayQueryInitializeKHR", [6348, 6349, 6350, 6351, 6889, 6890, 6891, 0])
        }
        Op::TraceRayKHR => ("OpTraceRayKHR", [6355, 6356, 6357, 6358, 6552, 6892, 6893, 0]),
        Op::TraceRayMotionNV => ("OpTraceRayMotionNV", [6361, 6362, 6363, 6364, 0, 0, 0, 6366]),
        Op::HitObjectTraceRayNV | Op::HitObjectTraceRayMotionNV => {
            ("OpHitObjectTraceRayNV", [7705, 7706, 7707, 7708, 7712, 7713, 7714, 7710])
        }
        Op::HitObjectTraceRayEXT
        | Op::HitObjectTraceRayMotionEXT
        | Op::HitObjectTraceReorderExecuteEXT
        | Op::HitObjectTraceMotionReorderExecuteEXT => {
            ("OpHitObjectTraceRayEXT", [11878, 11879, 11880, 11881, 11883, 11884, 11885, 11882])
        }
        _ => return None,
    })
}

impl Surveyor<'_> {
    pub(super) fn ray_operation(&mut self, instruction: Instruction) {
        match instruction.opcode() {
            Op::ReportIntersectionKHR
                if self.constant_operand(instruction, &["HitKind"]) > Some(LAST_HIT_KIND) =>
            {
                self.refuse("OpReportIntersectionKHR-06998", "An intersection has a hit kind over 127");
            }
            Op::HitObjectSetShaderBindingTableRecordIndexEXT => {
                let index = self.constant_operand(instruction, &["SBT Record Index"]);
                self.scan.limit(&max::RECORD_INDEX, index.unwrap_or(0).into());
            }
            opcode => {
                let Some((name, numbers)) = rules_of(opcode) else { return };
                for ((is_found, reason), number) in
                    self.ray_faults(instruction).into_iter().zip(FAULTS).zip(numbers)
                {
                    if is_found && number != 0 {
                        self.refuse(&format!("{name}-{number:05}"), reason);
                    }
                }
            }
        }
    }

    /// Which of [`FAULTS`] it has.
    fn ray_faults(&self, instruction: Instruction) -> [bool; FAULTS.len()] {
        let floats = |names| self.floats(instruction, names);
        let ray = [
            floats(&["Ray Origin", "RayOrigin", "Origin"]),
            floats(&["Ray Direction", "RayDirection", "Direction"]),
        ];
        let range = [floats(&["Ray Tmin", "RayTMin", "TMin"]), floats(&["Ray Tmax", "RayTMax", "TMax"])];
        let (ray, range) = (ray.concat(), range.concat());
        let flags = self.constant_operand(instruction, &["Ray Flags", "RayFlags"]).unwrap_or(0);
        let [skips, culls, opacity] = EXCLUSIVE_FLAGS.map(|set| (flags & set).count_ones() > 1);
        [
            ray.iter().any(|value| value.is_infinite()),
            range.iter().any(|&value| value < 0.0),
            matches!(range[..], [near, far] if near > far),
            ray.iter().chain(&range).any(|value| value.is_nan()),
            skips,
            culls,
            opacity,
            floats(&["Time", "Current Time"]).iter().any(|time| !(0.0..=1.0).contains(time)),
        ]
    }
}
