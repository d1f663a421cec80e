//! Shorter ways to write an expression. None changes its value, or drops an effect.

use super::matrices;
use crate::code::Context;
use crate::code::tree::{Effect, Expression, Form, Operator, ValueType};
use crate::module::Type;
use crate::number::{Number, NumberFormat};

pub(super) fn tree(context: Context, whole: &mut Expression) {
    whole.rewrite(&mut |each| node(context, each));
}

/// Folds the top of an expression whose operands are folded.
pub(in crate::code) fn node(context: Context, node: &mut Expression) {
    let shorter = match node.form {
        _ if node.effect != Effect::None => None,
        Form::Swizzle(_) => swizzle(node),
        // An index may have either sign.
        Form::Index if node.operands[1].as_sign_cast().is_some() => {
            node.operands[1] = node.operands[1].operands.remove(0);
            None
        }
        Form::Construct if context.is_pointer(node.value_type) => pointer_cast(context, node),
        Form::Member(..) | Form::Index => part_of_constructor(context, node),
        Form::Construct if node.as_sign_cast().is_some() => {
            Some(node.operands.remove(0).with_sign_of(node.value_type))
        }
        Form::Construct if node.value_type.is_vector() => vector(node),
        Form::Construct => matrices::constructor(context, node).or_else(|| whole_of_parts(context, node)),
        Form::Prefix("!") => Some(node.operands.remove(0).negated()),
        Form::Dereference if node.operands[0].form == Form::AddressOf => {
            Some(node.operands.remove(0).operands.remove(0))
        }
        Form::Binary(operator) => binary(context, operator, node),
        Form::Select => select(node),
        Form::Call(_) => scalar_arguments(node),
        _ => None,
    };
    if let Some(mut shorter) = shorter {
        shorter.origin = shorter.origin.or(node.origin);
        *node = shorter;
    }
}

fn swizzle(node: &mut Expression) -> Option<Expression> {
    let (Form::Swizzle(components), [base]) = (&mut node.form, &mut node.operands[..]) else { return None };
    if let Form::Swizzle(inner) = &base.form {
        *components =
            components.iter().map(|&at| inner.get(usize::from(at)).copied()).collect::<Option<_>>()?;
        *base = base.operands.remove(0);
    }
    if components.iter().map(|&at| u32::from(at)).eq(0..base.value_type.count()) {
        return Some(base.take());
    }
    if base.form != Form::Construct || base.total_effect() != Effect::None || !is_made_of_own_scalars(base) {
        return None;
    }
    if is_splat(base) {
        let scalar = base.operands.remove(0);
        return Some(if components.len() == 1 {
            scalar
        } else {
            scalar.inside(Form::Construct, node.value_type)
        });
    }
    // The components may be exactly some of the constructor's arguments.
    let (mut start, mut wanted, mut picked) = (0_u8, &components[..], Vec::new());
    for part in &base.operands {
        let own: Vec<_> = (start..=u8::MAX).take(part.value_type.count() as usize).collect();
        start = start.checked_add(u8::try_from(own.len()).ok()?)?;
        if let Some(rest) = wanted.strip_prefix(&own[..]) {
            wanted = rest;
            picked.push(part.clone());
        }
    }
    let picked = Some(picked).filter(|picked| wanted.is_empty() && !picked.is_empty())?;
    Some(
        <[_; 1]>::try_from(picked)
            .map_or_else(|parts| Expression::new(Form::Construct, node.value_type, parts), |[only]| only),
    )
}

fn is_made_of_own_scalars(vector: &Expression) -> bool {
    vector.operands.iter().all(|part| part.value_type.scalar() == vector.value_type.scalar())
}

/// The index of a member, or of an element that a literal picks.
pub(super) fn fixed_index(part: &Expression) -> Option<u32> {
    match (&part.form, part.operands.get(1).map(|index| &index.form)) {
        (&Form::Member(_, member), _) => Some(member),
        (Form::Index, Some(&Form::Literal(index))) => index.try_into().ok(),
        (Form::Swizzle(components), _) if components.len() == 1 => Some(components[0].into()),
        _ => None,
    }
}

fn part_of_constructor(context: Context, node: &mut Expression) -> Option<Expression> {
    let index = fixed_index(node)? as usize;
    let whole = node.operands.first_mut().filter(|whole| whole.form == Form::Construct)?;
    let lists_all = context.length(whole.value_type) == Some(whole.operands.len() as u32);
    let is_pure = lists_all && whole.total_effect() == Effect::None;
    whole
        .operands
        .get_mut(index)
        .filter(|part| is_pure && part.value_type == node.value_type)
        .map(Expression::take)
}

/// What `parts` are all the parts of, in order.
pub(super) fn common_whole(parts: &[Expression]) -> Option<&Expression> {
    let whole = parts.first()?.operands.first()?;
    let mut indexed = parts.iter().zip(0..);
    indexed
        .all(|(part, index)| fixed_index(part) == Some(index) && part.operands[0].is_same(whole))
        .then_some(whole)
}

fn whole_of_parts(context: Context, node: &Expression) -> Option<Expression> {
    let whole = common_whole(&node.operands)?;
    let is_aggregate =
        matches!(node.value_type.declaration(context.module)?, Type::Struct { .. } | Type::Array { .. });
    (is_aggregate && context.is_same_type(whole.value_type, node.value_type) && !context.has_no_value(whole))
        .then(|| whole.clone())
}

/// Of two casts of a pointer in a row, only the last counts.
fn pointer_cast(context: Context, node: &mut Expression) -> Option<Expression> {
    let [operand] = &mut node.operands[..] else { return None };
    if operand.form == Form::Construct
        && matches!(&operand.operands[..], [inner] if context.is_pointer(inner.value_type) && context.is_pointer(operand.value_type))
    {
        *operand = operand.operands.remove(0);
    }
    context.is_same_type(operand.value_type, node.value_type).then(|| operand.take())
}

fn vector(node: &mut Expression) -> Option<Expression> {
    if !is_made_of_own_scalars(node) {
        return None;
    }
    let mut parts: Vec<Expression> = Vec::with_capacity(node.operands.len());
    for mut part in node.operands.drain(..) {
        let is_list =
            part.form == Form::Construct && part.operands.len() > 1 && is_made_of_own_scalars(&part);
        if is_list {
            part.operands.drain(..).for_each(|inner| push_components(&mut parts, inner));
        } else {
            push_components(&mut parts, part);
        }
    }
    for part in parts.iter_mut().filter(|part| matches!(part.form, Form::Swizzle(_))) {
        if let Some(whole) = swizzle(part) {
            *part = whole;
        }
    }
    if parts.iter().skip(1).all(|part| !part.value_type.is_vector() && part.is_same(&parts[0])) {
        parts.truncate(1);
    }
    node.operands = parts;
    matches!(&node.operands[..], [only] if only.value_type == node.value_type)
        .then(|| node.operands.remove(0))
}

/// Adds an argument to a vector's constructor. `v.x, v.y` become `v.xy`.
fn push_components(parts: &mut Vec<Expression>, part: Expression) {
    if let (Some(Expression { form: Form::Swizzle(earlier), operands, value_type, .. }), Form::Swizzle(later)) =
        (parts.last_mut(), &part.form)
        && operands[0].is_same(&part.operands[0])
    {
        earlier.extend(later);
        *value_type = value_type.with_count(earlier.len() as u32);
    } else {
        parts.push(part);
    }
}

/// Turns `vec3(x)` into `x`, where GLSL takes a scalar for a vector.
fn unsplat(vector: &mut Expression) {
    if is_splat(vector) {
        *vector = vector.operands.remove(0);
    }
}

fn is_splat(vector: &Expression) -> bool {
    vector.form == Form::Construct
        && vector.value_type.is_vector()
        && matches!(&vector.operands[..], [only] if only.value_type == vector.value_type.with_count(1))
}

fn binary(context: Context, operator: Operator, node: &mut Expression) -> Option<Expression> {
    let [left, right] = &mut node.operands[..] else { return None };
    if operator.is_arithmetic() && left.value_type.is_vector() && right.value_type.is_vector() {
        unsplat(right);
        if right.value_type.is_vector() && !matches!(operator, Operator::ShiftLeft | Operator::ShiftRight) {
            unsplat(left);
        }
    }
    if let Some(magnitude) =
        right.as_number().filter(|_| operator == Operator::Add).and_then(magnitude_if_negative)
    {
        (node.form, right.form) = (Form::Binary(Operator::Subtract), Form::Literal(magnitude));
    }
    // Before SPIR-V 1.4, pointers are compared as integers.
    let is_address = |side: &Expression| {
        side.form == Form::Construct
            && matches!(&side.operands[..], [pointer] if context.is_pointer(pointer.value_type) || pointer.form == Form::Word("NULL".into()))
    };
    if context.plan.is_kernel
        && matches!(operator, Operator::Equal | Operator::NotEqual)
        && node.operands.iter().all(is_address)
    {
        node.operands.iter_mut().for_each(|side| *side = side.operands.remove(0));
    }
    matrices::product(node)
}

/// An unsigned number just under the limit counts too, since adding it is how compilers subtract.
fn magnitude_if_negative(number: Number) -> Option<u64> {
    match number.format {
        NumberFormat::Float(format) => (number.to_f64() < 0.0).then(|| number.unsigned() ^ format.sign_bit()),
        _ => (number.format.width() >= 32 && (-0xffff..0).contains(&number.signed()))
            .then(|| number.signed().unsigned_abs()),
    }
}

fn select(node: &mut Expression) -> Option<Expression> {
    let [condition, if_true, if_false] = &mut node.operands[..] else { return None };
    if condition.form == Form::Prefix("!") {
        *condition = condition.operands.remove(0);
        std::mem::swap(if_true, if_false);
    }
    if node.value_type != ValueType::BOOL {
        return None;
    }
    let known = |side: &Expression, taken: bool| side.as_bool().or(side.is_same(condition).then_some(taken));
    let (operator, left, right) = match (known(if_true, true), known(if_false, false)) {
        (Some(true), Some(false)) => return Some(condition.take()),
        (Some(false), Some(true)) => return Some(condition.take().negated()),
        (_, Some(false)) => (Operator::And, condition.take(), if_true),
        (Some(true), _) => (Operator::Or, condition.take(), if_false),
        (Some(false), _) => (Operator::And, condition.take().negated(), if_false),
        (_, Some(true)) => (Operator::Or, condition.take().negated(), if_true),
        _ => return None,
    };
    Some(Expression::binary(operator, ValueType::BOOL, left, right.take()))
}

/// The functions that take scalars for some vectors, if for all of those at once.
fn scalar_arguments(node: &mut Expression) -> Option<Expression> {
    let Form::Call(name) = &node.form else { return None };
    let positions = match &**name {
        "min" | "max" | "mod" => 1..2,
        "clamp" => 1..3,
        "mix" if node.operands.last()?.value_type.is_float() => 2..3,
        "step" => 0..1,
        "smoothstep" => 0..2,
        _ => return None,
    };
    let arguments = node.operands.get_mut(positions).filter(|arguments| arguments.iter().all(is_splat))?;
    arguments.iter_mut().for_each(unsplat);
    None
}
