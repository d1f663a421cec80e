//! Compound assignments, and one assignment for many that each write a part.

use super::fold;
use crate::code::Context;
use crate::code::plan::Memory;
use crate::code::tree::{Assignment, Effect, Expression, Form, Locals, Statement, StatementKind};

pub(super) fn shorten(assignment: &mut Assignment) {
    if assignment.operator.is_none() {
        keep_other_components(assignment);
        compound(assignment);
    }
}

/// `a += b` for `a = a + b`.
fn compound(assignment: &mut Assignment) {
    let Assignment { target, value, .. } = assignment;
    let (&Form::Binary(operator), [left, right]) = (&value.form, &mut value.operands[..]) else { return };
    let commutes = operator.commutes() && left.value_type.count() > 0 && right.value_type.count() > 0;
    let other = match (left.is_same(target), commutes && right.is_same(target)) {
        _ if !operator.is_arithmetic() || value.value_type != target.value_type => return,
        (true, _) => right,
        (_, true) => left,
        _ => return,
    };
    assignment.operator = Some((operator, value.origin));
    assignment.value = other.take();
}

/// `v.xyz = a` for `v = vec4(a, v.w)`.
fn keep_other_components(assignment: &mut Assignment) {
    let Assignment { target, value, .. } = assignment;
    if value.form != Form::Construct
        || !value.value_type.is_vector()
        || value.operands.len() < 2
        || matches!(target.form, Form::Swizzle(_))
    {
        return;
    }
    let (mut start, mut changed) = (0, None);
    for (position, part) in value.operands.iter().enumerate() {
        let own = start..start + part.value_type.count().min(4) as u8;
        start = own.end;
        let is_kept = matches!(&part.form, Form::Swizzle(components) if components.iter().copied().eq(own.clone()))
            && part.operands[0].is_same(target);
        if start > 4 || !is_kept && changed.replace((position, own)).is_some() {
            return;
        }
    }
    let Some((position, components)) = changed else { return };
    *value = value.operands.swap_remove(position);
    *target = target.take().inside(Form::Swizzle(components.collect()), value.value_type);
}

/// `v.xy = a` for `v.x = a.x; v.y = a.y`, and the same for all the members of a struct.
pub(super) fn merge_parts(context: Context, locals: &Locals, list: &mut Vec<Statement>) {
    let merger = Merger { context, locals };
    let (mut position, mut is_merged) = (0, Vec::new());
    while position < list.len() {
        let run = merger.run(&list[position..]);
        let length = run.len().max(1);
        if let Some(whole) = merger.merged(&run) {
            let stores = list[position + 1..position + length].iter().flat_map(|later| {
                later.origin.into_iter().chain(
                    later.as_assignment().into_iter().flat_map(|found| found.merged_stores.iter().copied()),
                )
            });
            let merged_stores = stores.chain(run[0].merged_stores.iter().copied()).collect();
            list[position].kind = StatementKind::Assign(Box::new(Assignment { merged_stores, ..whole }));
            is_merged.resize(position + 1, false);
            is_merged.resize(position + length, true);
        }
        position += length;
    }
    let mut is_merged = is_merged.into_iter();
    list.retain(|_| is_merged.next() != Some(true));
}

struct Merger<'a> {
    context: Context<'a>,
    locals: &'a Locals,
}

impl Merger<'_> {
    /// The leading assignments to different parts of one thing, of which none sees what another writes.
    fn run<'s>(&self, list: &'s [Statement]) -> Vec<&'s Assignment> {
        let mut run: Vec<&Assignment> = Vec::new();
        for next in list.iter().map_while(Statement::as_assignment) {
            let index = fold::fixed_index(&next.target).filter(|_| next.operator.is_none());
            let continues = |last: &&Assignment| {
                let is_new = match next.target.form {
                    Form::Swizzle(_) => run.iter().all(|earlier| earlier.target.form != next.target.form),
                    _ => index > fold::fixed_index(&last.target),
                };
                is_new && last.target.operands[0].is_same(&next.target.operands[0])
            };
            if index.is_none() || !run.last().is_none_or(continues) || !self.is_independent(next) {
                break;
            }
            run.push(next);
        }
        run
    }

    fn is_independent(&self, assignment: &Assignment) -> bool {
        let root = assignment.target.root();
        let is_own = root.as_local().is_some_and(|local| !self.locals[local].is_aliased);
        let may_change = |node: &Expression| match node.form {
            _ if std::ptr::eq(node, root) => false,
            _ if is_own => {
                node.form == root.form || node.form == Form::Reference || node.effect == Effect::Writes
            }
            Form::Local(local) => node.form == root.form || self.locals[local].is_aliased,
            Form::Global(id) => self.context.plan.memory(id) != Memory::Constant,
            _ => node.effect > Effect::Convergent || node.form == Form::Dereference,
        };
        !assignment.value.any(&may_change) && !assignment.target.any(&may_change)
    }

    fn merged(&self, run: &[&Assignment]) -> Option<Assignment> {
        let [first, _, ..] = run else { return None };
        let whole = &first.target.operands[0];
        let is_complete = self.context.length(whole.value_type) == Some(run.len() as u32)
            && run.is_sorted_by_key(|part| fold::fixed_index(&part.target))
            && !self.context.has_no_value(whole);
        let mut target = whole.clone();
        if !is_complete {
            let components = run.iter().map(|part| u8::try_from(fold::fixed_index(&part.target)?).ok());
            let value_type =
                whole.value_type.is_vector().then(|| whole.value_type.with_count(run.len() as u32))?;
            target = target.inside(Form::Swizzle(components.collect::<Option<_>>()?), value_type);
        }
        let mut value = Expression::new(
            Form::Construct,
            target.value_type,
            run.iter().map(|part| part.value.clone()).collect(),
        );
        fold::node(self.context, &mut value);
        // Parts from different sources were written one by one, unless it was a compiler that built the whole.
        let is_built = is_complete && whole.as_local().is_some_and(|local| self.locals[local].is_result);
        let has_one_source = value.form != Form::Construct;
        (is_built || has_one_source).then(|| Assignment { target, value, ..(*first).clone() })
    }
}
