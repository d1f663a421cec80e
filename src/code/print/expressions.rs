//! Expressions, with only the brackets that they need.

use super::literals::literal;
use super::{Printer, Role};
use crate::code::tree::{Expression, Form, Operator, Precedence};

/// An argument list goes on in the next line after so many bytes. Only tables of constants get there.
const LINE_BYTES: usize = 400;

impl Printer<'_> {
    fn is_pointer_cast(&self, node: &Expression) -> bool {
        self.context.is_pointer(node.value_type) && !self.context.is_buffer_reference(node.value_type)
    }

    /// `p` and `i` of `*(p + i)`.
    fn as_subscript(node: &Expression) -> Option<&[Expression]> {
        let sum = node.operands.first().filter(|_| node.form == Form::Dereference)?;
        (sum.form == Form::Binary(Operator::Add)).then_some(&sum.operands)
    }

    /// Whether it is written with `*`.
    pub(super) fn is_indirection(&self, node: &Expression) -> bool {
        node.form == Form::Dereference
            && Self::as_subscript(node).is_none()
            && !self.context.is_buffer_reference(node.operands[0].value_type)
    }

    fn precedence(&self, node: &Expression) -> Precedence {
        match node.form {
            Form::Select => Precedence::Select,
            Form::Binary(operator) => operator.precedence(),
            Form::Prefix(_) | Form::AddressOf => Precedence::Prefix,
            Form::Reference => self.precedence(&node.operands[0]),
            Form::Dereference if self.is_indirection(node) => Precedence::Prefix,
            Form::Construct if self.is_pointer_cast(node) => Precedence::Prefix,
            Form::Literal(_) if node.as_number().is_some_and(|number| number.to_f64().is_sign_negative()) => {
                Precedence::Prefix
            }
            _ => Precedence::Postfix,
        }
    }

    fn bracketed_if(&mut self, is_needed: bool, node: &Expression) {
        if is_needed {
            self.plain("(");
        }
        self.expression(node);
        if is_needed {
            self.plain(")");
        }
    }

    /// An operand that must bind at least so tightly.
    fn operand(&mut self, node: &Expression, least: Precedence) {
        self.bracketed_if(self.precedence(node) < least, node);
    }

    /// An operand of a binary operator or a compound assignment.
    pub(super) fn side(&mut self, node: &Expression, operator: Operator, is_bracketed: bool) {
        if matches!(node.form, Form::Literal(_))
            && matches!(operator, Operator::BitAnd | Operator::BitOr | Operator::BitXor)
        {
            return self.write(Role::Number, &literal(self.context, node, true));
        }
        self.bracketed_if(is_bracketed, node);
    }

    pub(super) fn expression(&mut self, node: &Expression) {
        // A literal is shared by all that use it, so it tells more to lead to the user.
        let is_shared = matches!(node.form, Form::Literal(_));
        self.at(node.origin.filter(|_| !is_shared), |printer| printer.form(node));
    }

    fn form(&mut self, node: &Expression) {
        match (&node.form, &node.operands[..]) {
            (&Form::Local(local), _) => {
                self.text.push(Role::Variable, &self.local_names[local], self.origin, self.locals[local].id);
            }
            (&Form::Global(id), _) => self.global_name(Role::Variable, id),
            (&Form::Literal(bits), _) => {
                let id = node.origin.and_then(|constant| self.context.module.at(constant).result_id());
                let text = self
                    .literals
                    .entry((bits, node.value_type))
                    .or_insert_with(|| literal(self.context, node, false));
                self.text.push(Role::Number, text, self.origin, id);
            }
            (Form::Word(word), _) => self.write(Role::Keyword, word),
            (Form::String(text), _) => self.write(Role::String, text),
            (Form::Prefix(symbol), [operand]) => {
                self.plain(symbol);
                // `--x` would be a decrement.
                self.operand(operand, if *symbol == "-" { Precedence::Postfix } else { Precedence::Prefix });
            }
            (&Form::Binary(operator), [left, right]) => self.binary(operator, left, right),
            (Form::Select, [condition, if_true, if_false]) => {
                self.operand(condition, Precedence::Or);
                self.plain(" ? ");
                self.operand(if_true, Precedence::Or);
                self.plain(" : ");
                self.expression(if_false);
            }
            (Form::Construct, [pointer]) if self.is_pointer_cast(node) => {
                self.plain("(");
                self.type_name(node.value_type);
                self.plain(")");
                self.operand(pointer, Precedence::Prefix);
            }
            (Form::AddressOf, [target])
                if target.form == Form::Index && target.operands[1].form == Form::Literal(0) =>
            {
                self.operand(&target.operands[0], Precedence::Prefix);
            }
            (Form::AddressOf, [target]) => {
                self.plain("&");
                self.operand(target, Precedence::Prefix);
            }
            (Form::Reference, [target]) => {
                self.expression(target);
                node.origin
                    .into_iter()
                    .for_each(|store| self.text.push(Role::Assignment, "", Some(store), None));
            }
            (Form::Dereference, [pointer]) => self.dereference(node, pointer),
            (Form::Index, [base, index]) => self.subscript(base, index),
            (_, [base]) if node.is_part() => self.part(node, base),
            (_, arguments) => self.call(node, arguments),
        }
    }

    fn binary(&mut self, operator: Operator, left: &Expression, right: &Expression) {
        let own = operator.precedence();
        self.side(left, operator, self.precedence(left) < own);
        self.plain(" ");
        self.plain(operator.symbol());
        self.plain(" ");
        // Only these are the same whichever way they are grouped.
        let is_grouped = self.precedence(right) == own && !operator.short_circuits();
        self.side(right, operator, self.precedence(right) < own || is_grouped);
    }

    fn call(&mut self, node: &Expression, arguments: &[Expression]) {
        match &node.form {
            Form::Call(name) => self.write(Role::Function, name),
            &Form::CallFunction(id) => self.global_name(Role::Function, id),
            Form::Texel => self.write(Role::Function, "OpImageTexelPointer"),
            _ => self.type_name(node.value_type),
        }
        self.plain("(");
        for (position, argument) in arguments.iter().enumerate() {
            if position > 0 && arguments.len() > 4 && self.text.open_line_length() > LINE_BYTES {
                self.end_with(",");
                self.is_continued = true;
            } else if position > 0 {
                self.plain(", ");
            }
            self.expression(argument);
        }
        // An empty struct has been given a member.
        if node.form == Form::Construct && arguments.is_empty() && !self.context.plan.is_kernel {
            self.write(Role::Number, "0");
        }
        self.plain(")");
    }

    fn subscript(&mut self, base: &Expression, index: &Expression) {
        self.operand(base, Precedence::Postfix);
        self.plain("[");
        self.expression(index);
        self.plain("]");
    }

    fn dereference(&mut self, node: &Expression, pointer: &Expression) {
        if let Some([base, index]) = Self::as_subscript(node) {
            return self.at(pointer.origin, |printer| printer.subscript(base, index));
        }
        if self.is_indirection(node) {
            self.plain("*");
            return self.operand(pointer, Precedence::Prefix);
        }
        self.operand(pointer, Precedence::Postfix);
        if !self.context.refers_to_block(pointer.value_type) {
            self.plain(".");
            self.write(Role::Member, "value");
        }
    }

    fn part(&mut self, node: &Expression, base: &Expression) {
        let plan = self.context.plan;
        let name = match &node.form {
            &Form::Member(structure, member) => plan.member_name(structure, member),
            Form::Field(name) => name.clone(),
            Form::Swizzle(components) => swizzle(components).into(),
            _ => return,
        };
        match base.form {
            Form::Global(id) if plan.name(id).is_empty() => {
                return self.at(base.origin, |printer| printer.name(Role::Variable, &name, Some(id)));
            }
            _ if self.is_indirection(base) => {
                self.operand(&base.operands[0], Precedence::Postfix);
                self.at(base.origin, |printer| printer.plain("->"));
            }
            _ => {
                self.operand(base, Precedence::Postfix);
                self.plain(".");
            }
        }
        self.write(Role::Member, &name);
    }
}

/// Components beyond the fourth have OpenCL C's names.
fn swizzle(components: &[u8]) -> String {
    let letters: Option<String> =
        components.iter().map(|&component| "xyzw".chars().nth(component.into())).collect();
    letters.unwrap_or_else(|| {
        components.iter().fold("s".into(), |text, component| format!("{text}{component:x}"))
    })
}
