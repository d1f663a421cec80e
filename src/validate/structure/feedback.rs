//! The outputs that transform feedback captures (Vulkan, "Transform Feedback"). These are all warnings.

use rustc_hash::FxHashMap;

use super::decorations::target_name;
use super::entry_points::Interface;
use super::rules;
use super::summaries::{Holds, Summaries, members};
use crate::binary::TypeId;
use crate::diagnostic::Rule;
use crate::grammar::{Decoration as D, StorageClass};
use crate::module::{AppliedDecoration, Variable};
use crate::validate::checker::Checker;

/// A variable or member with an `Offset`.
struct Capture<'c> {
    offset: AppliedDecoration<'c>,
    bytes: std::ops::Range<u64>,
    buffer: u32,
    stride: u32,
    stream: u32,
}

pub fn check(check: &Checker, summaries: &Summaries, interface: &Interface) -> Option<()> {
    let mut buffers: FxHashMap<u32, Vec<Capture>> = FxHashMap::default();
    for variable in interface.stage_variables().filter(|it| it.storage_class == StorageClass::Output) {
        let data_type = variable.data_type?;
        let parts = members(check.module, data_type).map(|(member, type_id)| (Some(member), type_id));
        let parts = [(None, data_type)].into_iter().chain(parts).take_while(|_| check.take_steps(1));
        let mut block_buffer = None;
        for capture in
            parts.filter_map(|(member, type_id)| capture(check, summaries, variable, member, type_id))
        {
            if *block_buffer.get_or_insert(capture.buffer) != capture.buffer {
                warn(
                    check,
                    &rules::FEEDBACK_BLOCK,
                    &capture,
                    "goes to another buffer than the rest of its block",
                );
            }
            buffers.entry(capture.buffer).or_default().push(capture);
        }
    }
    for captures in buffers.values_mut() {
        captures.sort_by_key(|capture| capture.bytes.start);
        for (before, capture) in captures.iter().zip(&captures[1..]) {
            for (rule, is_faulty, fault) in [
                (&rules::FEEDBACK_STRIDE, before.stride != capture.stride, "has another XfbStride than"),
                (&rules::FEEDBACK_STREAM, before.stream != capture.stream, "has another Stream than"),
                (&rules::FEEDBACK_OVERLAP, before.bytes.end > capture.bytes.start, "overlaps"),
            ] {
                if is_faulty {
                    warn(
                        check,
                        rule,
                        capture,
                        &format!("{fault} {}, in the same buffer", target_name(check, &before.offset)),
                    );
                }
            }
        }
    }
    None
}

fn warn(check: &Checker, rule: &'static Rule, capture: &Capture, complaint: &str) {
    check.fail(
        rule,
        capture.offset.instruction,
        format!("In transform feedback, {} {complaint}", target_name(check, &capture.offset)),
    );
}

fn capture<'c>(
    check: &Checker<'c>,
    summaries: &Summaries,
    variable: Variable,
    member: Option<u32>,
    type_id: TypeId,
) -> Option<Capture<'c>> {
    let (module, block) = (check.module, variable.data_type?);
    let own = |decoration| match member {
        Some(member) => module.member_decoration(block, member, decoration),
        None => module.decoration(variable.id, decoration),
    };
    let inherited =
        |decoration| own(decoration).or_else(|| module.decoration(variable.id, decoration))?.value();
    let (offset, summary) = (own(D::Offset)?, summaries.get(type_id)?);
    let (start, buffer, stride) =
        (u64::from(offset.value()?), inherited(D::XfbBuffer), inherited(D::XfbStride));
    let capture = Capture {
        offset,
        bytes: start..start.saturating_add(summary.packed_bytes),
        buffer: buffer.unwrap_or(0),
        stride: stride.unwrap_or(0),
        stream: inherited(D::Stream).unwrap_or(0),
    };
    let faults = [
        (
            &rules::FEEDBACK_BUFFER,
            buffer.and(stride).is_none(),
            "has an Offset, and so needs XfbBuffer and XfbStride",
        ),
        (
            &rules::FEEDBACK_WIDTH,
            summary.holds.contains(Holds::NARROW),
            "can only hold 32- and 64-bit numbers",
        ),
        (
            &rules::FEEDBACK_WIDE_OFFSET,
            summary.holds.contains(Holds::WIDE) && start % 8 != 0,
            "must align to 8 bytes",
        ),
        (&rules::FEEDBACK_OFFSET, start % 4 != 0, "must align to 4 bytes"),
    ];
    let Some((rule, _, complaint)) = faults.into_iter().find(|fault| fault.1) else { return Some(capture) };
    warn(check, rule, &capture, complaint);
    None
}
