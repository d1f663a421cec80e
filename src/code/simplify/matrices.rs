//! Finds the matrix operations that compilers spell out column by column.

use super::fold::{common_whole, fixed_index};
use crate::code::Context;
use crate::code::tree::{Effect, Expression, Form, Operator};
use crate::module::Type;

pub(super) fn constructor(context: Context, node: &Expression) -> Option<Expression> {
    let Type::Matrix { count, .. } = node.value_type.declaration(context.module)? else { return None };
    if node.operands.len() != count as usize || count > 4 {
        return None;
    }
    let columns = &node.operands;
    let of_whole = |whole: &Expression| match whole.value_type.declaration(context.module)? {
        Type::Matrix { .. } if whole.value_type == node.value_type => Some(whole.clone()),
        Type::Matrix { .. } => Some(whole.clone().inside(Form::Construct, node.value_type)),
        _ => None,
    };
    let corner = || {
        let uncut: Vec<_> = columns.iter().map(|column| uncut(column).clone()).collect();
        of_whole(common_whole(&uncut)?)
    };
    corner().or_else(|| diagonal(node)).or_else(|| transposed(context, node)).or_else(|| by_column(node))
}

/// `v` for `v.xy` or `v.xyz`.
fn uncut(column: &Expression) -> &Expression {
    match &column.form {
        Form::Swizzle(components) if components.iter().copied().eq(0..components.len() as u8) => {
            &column.operands[0]
        }
        _ => column,
    }
}

/// The scalars that a column is listed with.
fn scalars(column: &Expression) -> Option<&[Expression]> {
    (column.form == Form::Construct && column.operands.len() == column.value_type.count() as usize)
        .then_some(&column.operands)
}

/// `mat3(s)`.
fn diagonal(node: &Expression) -> Option<Expression> {
    let scale = node.operands.first()?.operands.first()?;
    let is_zero = |scalar: &Expression| scalar.form == Form::Literal(0);
    for (column, index) in node.operands.iter().zip(0..) {
        // A column of zeros is written `vec3(0.0)`.
        if is_zero(scale) && column.form == Form::Construct && column.operands.iter().all(is_zero) {
            continue;
        }
        let fits = |(scalar, row): (&Expression, u32)| {
            if row == index { scalar.is_same(scale) } else { is_zero(scalar) }
        };
        scalars(column)?.iter().zip(0..).all(fits).then_some(())?;
    }
    Some(scale.clone().inside(Form::Construct, node.value_type))
}

/// `transpose(mat3(a, b, c))` for `mat3(vec3(a.x, b.x, c.x), ...)`.
fn transposed(context: Context, node: &Expression) -> Option<Expression> {
    let size = node.operands.len();
    let rows: Vec<_> = scalars(node.operands.first()?)?
        .iter()
        .map(|scalar| scalar.operands.first().cloned())
        .collect::<Option<_>>()?;
    if rows.len() != size || rows.iter().any(|row| row.value_type.count() as usize != size) {
        return None;
    }
    for (column, index) in node.operands.iter().zip(0..) {
        let fits = |(scalar, row): (&Expression, _)| {
            fixed_index(scalar) == Some(index) && scalar.operands[0].is_same(row)
        };
        scalars(column)?.iter().zip(&rows).all(fits).then_some(())?;
    }
    let by_rows = Expression::new(Form::Construct, node.value_type, rows);
    Some(Expression::call(
        "transpose",
        node.value_type,
        vec![constructor(context, &by_rows).unwrap_or(by_rows)],
    ))
}

/// `a + b` for `mat2(a[0] + b[0], a[1] + b[1])`, and the like.
fn by_column(node: &Expression) -> Option<Expression> {
    let first = node.operands.first()?;
    if node
        .operands
        .iter()
        .any(|column| column.form != first.form || column.operands.len() != first.operands.len())
    {
        return None;
    }
    let wholes = (0..first.operands.len()).map(|side| {
        let parts: Vec<_> = node.operands.iter().map(|column| column.operands[side].clone()).collect();
        common_whole(&parts).filter(|whole| whole.value_type == node.value_type).cloned()
    });
    let form = match first.form {
        Form::Binary(Operator::Multiply) => Form::Call("matrixCompMult".into()),
        Form::Binary(Operator::Add | Operator::Subtract | Operator::Divide) | Form::Prefix("-") => {
            first.form.clone()
        }
        _ => return None,
    };
    Some(Expression::new(form, node.value_type, wholes.collect::<Option<_>>()?).at(first.origin))
}

/// `m * v` for `v * transpose(m)`, and the other way round.
pub(super) fn product(node: &mut Expression) -> Option<Expression> {
    let is_transposed = |side: &Expression| {
        matches!(&side.form, Form::Call(name) if name == "transpose") && side.operands.len() == 1
    };
    if node.form != Form::Binary(Operator::Multiply) || !node.value_type.is_vector() {
        return None;
    }
    let side =
        node.operands.iter().position(is_transposed).filter(|_| node.total_effect() < Effect::Writes)?;
    node.operands[side] = node.operands[side].operands.remove(0);
    node.operands.reverse();
    Some(node.take())
}
