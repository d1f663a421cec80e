//! The instructions that decorate and name, and which decorations go together.

use super::summaries::{Summaries, member_name};
use super::{decoration_targets, error_if, rules};
use crate::binary::{Id, Instruction, TypeId, views};
use crate::grammar::{Category, Class, Decoration as D, Entry, Kind, Op};
use crate::module::{AppliedDecoration, Module, part_words};
use crate::validate::checker::{Checker, Site};

const EXCLUSIVE: &[[D; 2]] = &[
    [D::Block, D::BufferBlock],
    [D::RowMajor, D::ColMajor],
    [D::Restrict, D::Aliased],
    [D::RestrictPointer, D::AliasedPointer],
    [D::NoContraction, D::FPFastMathMode],
    [D::Offset, D::OffsetIdEXT],
    [D::ArrayStride, D::ArrayStrideIdEXT],
];

const LAYOUT: &[D] = &[D::Offset, D::ArrayStride, D::MatrixStride, D::RowMajor, D::ColMajor];
const INTERFACE: &[D] = &[D::BuiltIn, D::Location, D::Binding, D::DescriptorSet, D::Block, D::BufferBlock];

fn is_false_string(opcode: Op, decoration: D) -> bool {
    let takes_strings = |entry: Entry| entry.operands().iter().any(|it| it.kind == Kind::LiteralString);
    matches!(opcode, Op::DecorateString | Op::MemberDecorateString)
        && !decoration.entry().is_some_and(takes_strings)
}

/// The commonest form, in which [`check_instruction`] can find nothing.
fn is_plain(instruction: Instruction) -> bool {
    matches!((instruction.opcode(), instruction.operand_words()), (Op::Decorate, &[_, decoration, ..])
        if D(decoration).integer_count().is_some())
}

pub fn check(check: &Checker, summaries: &Summaries) {
    let module = check.module;
    for instruction in module.global_instructions() {
        let is_about_id =
            instruction.opcode().class() == Class::Annotation || instruction.opcode() == Op::MemberName;
        if is_about_id && !is_plain(instruction) && !check.is_faulty(instruction) {
            check_instruction(check, instruction);
        }
    }
    // They come by target, so those of one target are a run.
    let mut run: Vec<AppliedDecoration> = Vec::new();
    let is_read = |applied: &AppliedDecoration| {
        !check.is_faulty(applied.instruction)
            && !is_false_string(applied.instruction.opcode(), applied.decoration)
    };
    for applied in module.all_decorations().filter(is_read) {
        if run.first().is_some_and(|first| (first.target, first.member) != (applied.target, applied.member)) {
            run.clear();
        }
        let Some(target) = check.sound(applied.target) else { continue };
        if target.opcode() != Op::DecorationGroup {
            decoration_targets::check(check, summaries, &applied, target);
        }
        if !run.is_empty() && !check.is_faulty(applied.instruction) {
            check_company(check, &applied, &run);
        }
        if run.last().is_none_or(|last| last.decoration != applied.decoration) {
            run.push(applied);
        }
    }
}

/// What a decoration is on, for a message.
#[cold]
pub fn target_name(check: &Checker, applied: &AppliedDecoration) -> String {
    match applied.member {
        Some(member) => member_name(check, TypeId(applied.target), member),
        None => check.name(applied.target),
    }
}

fn check_company(check: &Checker, applied: &AppliedDecoration, earlier: &[AppliedDecoration]) {
    let own = applied.decoration;
    let may_repeat = matches!(own, D::FuncParamAttr | D::UserSemantic)
        || !matches!(applied.instruction.opcode(), Op::Decorate | Op::MemberDecorate);
    let clashes = |other: &&AppliedDecoration| match other.decoration {
        other if other == own => !may_repeat,
        other => EXCLUSIVE.iter().any(|pair| pair.contains(&own) && pair.contains(&other)),
    };
    if let Some(other) = earlier.iter().find(clashes) {
        report_clash(check, applied, other);
    }
}

#[cold]
fn report_clash(check: &Checker, applied: &AppliedDecoration, other: &AppliedDecoration) {
    let (own, target) = (applied.decoration, target_name(check, applied));
    let (rule, message) = match other.decoration {
        other if other == own => (&rules::REPEATED_DECORATION, format!("{own} decorates {target} twice")),
        other => {
            (&rules::CONFLICTING_DECORATIONS, format!("{own} and {other} cannot both decorate {target}"))
        }
    };
    let finding = check.finding(rule, applied.instruction, message);
    let finding = finding.related(other.instruction, format!("{} is here", other.decoration));
    check.report(error_if(applied.group.or(other.group).is_none(), finding));
}

fn check_instruction(check: &Checker, instruction: Instruction) -> Option<()> {
    let opcode = instruction.opcode();
    if let Some(views::Decorate { target, decoration, parameters }) = instruction.view() {
        check_form(check, instruction, decoration, Op::DecorateId)?;
        let target = check.sound(target)?;
        for &parameter in parameters.iter().filter(|_| opcode == Op::DecorateId) {
            if check.sound(Id(parameter))?.index() >= target.index() {
                let [parameter_name, name] = [Id(parameter), target.result_id()?].map(|id| check.name(id));
                let message = format!(
                    "{decoration} takes {parameter_name}, which must be defined before its target {name}"
                );
                check.fail(&rules::DECORATION_FORM, Site::word(instruction, 2), message);
                return None;
            }
        }
        if opcode == Op::DecorateId && target.opcode() == Op::DecorationGroup {
            check.fail(
                &rules::DECORATION_FORM,
                Site::word(instruction, 0),
                "OpDecorateId cannot decorate a group",
            );
        }
    } else if let Some(views::MemberDecorate { target, member, decoration, .. }) = instruction.view() {
        check_member(check, instruction, target.0, member)?;
        check_form(check, instruction, decoration, Op::MemberDecorateIdEXT)?;
    } else if let Some(views::MemberName { target, member, .. }) = instruction.view() {
        check_member(check, instruction, target.0, member)?;
    } else if let Some(views::GroupDecorate { group, targets }) = instruction.view() {
        expect(check, instruction, group, "an OpDecorationGroup", |found| found == Op::DecorationGroup)?;
        if opcode == Op::GroupMemberDecorate {
            let mut pairs = targets.as_chunks().0.iter();
            return pairs
                .try_for_each(|&[target, member]| check_member(check, instruction, Id(target), member));
        }
        for &target in targets {
            expect(check, instruction, Id(target), "something other than a group", |found| {
                found != Op::DecorationGroup
            })?;
        }
    }
    Some(())
}

/// An `OpLine` may stand anywhere, so the pass over ids calls this.
pub fn check_line(check: &Checker, line: Instruction) -> Option<()> {
    let views::Line { file, .. } = line.view()?;
    expect(check, line, file, "an OpString", |found| found == Op::String)
}

fn expect(
    check: &Checker,
    instruction: Instruction,
    id: Id,
    expected: &str,
    is_right: fn(Op) -> bool,
) -> Option<()> {
    let found = check.sound(id)?.opcode();
    if is_right(found) {
        return Some(());
    }
    let message = format!("{} needs {expected}, but {} is an {found}", instruction.opcode(), check.name(id));
    check.fail(&rules::ANNOTATION_TARGET, Site::id(instruction, id), message);
    None
}

fn check_member(check: &Checker, instruction: Instruction, target: Id, member: u32) -> Option<()> {
    expect(check, instruction, target, "a struct type", |found| found == Op::TypeStruct)?;
    let count = part_words(check.sound(target)?).len();
    if (member as usize) < count {
        return Some(());
    }
    let (opcode, name) = (instruction.opcode(), check.name(target));
    let message = format!("{opcode} names member {member}, counted from 0, but {name} has {count} members");
    check.fail(&rules::ANNOTATION_TARGET, Site::word(instruction, 1), message);
    None
}

/// Ids as parameters have an opcode of their own.
fn check_form(check: &Checker, instruction: Instruction, decoration: D, id_form: Op) -> Option<()> {
    let opcode = instruction.opcode();
    let takes_ids = decoration.entry()?.operands().iter().any(|it| it.kind.category() == Category::Id)
        && decoration != D::ConditionalINTEL;
    let complaint = match opcode {
        _ if is_false_string(opcode, decoration) => {
            let finding = check.finding(
                &rules::DECORATION_FORM,
                instruction,
                format!("{decoration} takes no string, and so cannot go with {opcode}"),
            );
            // A consumer may skip it, which matters where the module cannot do without it.
            let is_vital =
                LAYOUT.contains(&decoration) || check.is_vulkan() && INTERFACE.contains(&decoration);
            check.report(error_if(is_vital, finding));
            return None;
        }
        Op::Decorate if takes_ids => format!("takes an id, and so needs {id_form}"),
        Op::MemberDecorateIdEXT if decoration != D::OffsetIdEXT => format!("cannot go with {id_form}"),
        Op::DecorateId if !takes_ids => format!("cannot go with {id_form}, but only with OpDecorate"),
        _ => return Some(()),
    };
    check.fail(&rules::DECORATION_FORM, instruction, format!("{decoration} {complaint}"));
    None
}

/// The decoration of this kind on the same id or member as `applied`.
pub fn beside<'m>(module: &'m Module, applied: AppliedDecoration, kind: D) -> Option<AppliedDecoration<'m>> {
    match applied.member {
        Some(member) => module.member_decoration(TypeId(applied.target), member, kind),
        None => module.decoration(applied.target, kind),
    }
}
