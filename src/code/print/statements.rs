//! Statements.

use super::{Printer, Role};
use crate::binary::Id;
use crate::code::plan::{given_name, with_small_initial};
use crate::code::tree::{
    Assignment, Case, Expression, Form, Local, LocalIndex, Loop, LoopTest, Operator, Statement, StatementKind,
};

const COUNTER_NAMES: [&str; 6] = ["i", "j", "k", "l", "m", "n"];

impl Printer<'_> {
    /// Names a variable and writes its type and name.
    pub(super) fn declare(&mut self, local: LocalIndex, hint: Option<String>) {
        let (found, outer) = (&self.locals[local], &self.context.plan.taken_names);
        let counter =
            || COUNTER_NAMES.into_iter().find(|&name| self.scope.is_free(name) && !outer.contains(name));
        let purpose = if found.purpose == Some(Local::COUNTER) { counter() } else { found.purpose };
        let number = || found.id.map_or("_".into(), |id| format!("_{}", id.0));
        let wanted = found.name.clone().or(purpose.map(String::from)).or(hint).unwrap_or_else(number);
        let name = self.scope.claim_within(&wanted, outer);
        if found.is_precise {
            self.keyword("precise");
        }
        self.declarator(found.value_type, Role::Variable, &name, found.id);
        self.local_names[local] = name;
        self.declared.push(local);
    }

    /// What a value is known as: the member or built-in that it is read from, or a texel.
    fn name_for(&self, value: &Expression) -> Option<String> {
        let (module, plan) = (self.context.module, self.context.plan);
        match (&value.form, &value.operands[..]) {
            (&Form::Member(structure, member), _) => module
                .member_name(structure, member)
                .map(|_| plan.member_name(structure, member).into())
                .filter(|name: &String| !name.starts_with("gl_")),
            (&Form::Global(id), _) => Some(with_small_initial(
                plan.name(id).strip_prefix("gl_").filter(|name| !name.contains('.'))?,
            )),
            (Form::Swizzle(_) | Form::Construct, [inner]) => self.name_for(inner),
            (Form::Call(name), _) if name.ends_with("Size") => Some("size".into()),
            (Form::Call(name), _)
                if name.starts_with("tex") && !name.contains("Query")
                    || name.ends_with("Load") && !name.contains("tomic") =>
            {
                Some("texel".into())
            }
            _ => None,
        }
    }

    /// Frees the names that were declared after the first `count`, for later scopes.
    fn close_scope(&mut self, count: usize) {
        for local in self.declared.drain(count..).rev() {
            self.scope.release(&self.local_names[local]);
        }
    }

    fn indented(&mut self, list: &[Statement]) {
        let count = self.declared.len();
        self.depth += 1;
        list.iter().for_each(|statement| self.at(statement.origin, |printer| printer.statement(statement)));
        self.depth -= 1;
        self.close_scope(count);
    }

    /// From ` {` to `}`, whose line is left open.
    pub(super) fn braces(&mut self, list: &[Statement]) {
        self.end_with(" {");
        self.indented(list);
        self.plain("}");
    }

    fn statement(&mut self, statement: &Statement) {
        match &statement.kind {
            StatementKind::If { condition, then, otherwise } => self.selection(condition, then, otherwise),
            StatementKind::Loop(repeat) => self.repetition(repeat),
            StatementKind::Switch { selector, cases } => self.switch(selector, cases),
            StatementKind::Comment(text) => return self.comment(text),
            &StatementKind::Label(label) => {
                self.label(label);
                self.plain(":");
            }
            _ => {
                self.simple(statement);
                self.plain(";");
            }
        }
        self.end_line();
    }

    fn label(&mut self, label: Id) {
        let stem = given_name(self.context.module, label).unwrap_or("label".into());
        self.name(Role::Variable, &format!("{stem}_{}", label.0), Some(label));
    }

    /// A statement of one line, without its semicolon.
    fn simple(&mut self, statement: &Statement) {
        match &statement.kind {
            &StatementKind::Declare(local) => {
                self.at(self.locals[local].id.and_then(|id| self.definition_of(id)), |printer| {
                    printer.declare(local, None)
                });
            }
            StatementKind::Assign(assignment) => self.assignment(assignment),
            StatementKind::Evaluate(value) => self.expression(value),
            StatementKind::Return(Some(value)) => {
                self.keyword("return");
                self.expression(value);
            }
            &StatementKind::Goto(label) => {
                self.keyword("goto");
                self.label(label);
            }
            StatementKind::Return(None) => self.write(Role::Keyword, "return"),
            StatementKind::Break => self.write(Role::Keyword, "break"),
            StatementKind::Continue => self.write(Role::Keyword, "continue"),
            StatementKind::Terminate(keyword) => self.write(Role::Keyword, keyword),
            _ => {}
        }
    }

    fn assignment(&mut self, assignment: &Assignment) {
        let Assignment { target, value, .. } = assignment;
        let is_one = value.as_number().is_some_and(|number| number.to_f64() == 1.0)
            && target.value_type.sign().is_some();
        let is_step = is_one
            && !self.is_indirection(target)
            && matches!(assignment.operator, Some((Operator::Add | Operator::Subtract, _)));
        match target.as_local().filter(|_| assignment.declares) {
            Some(local) => {
                self.declare(local, self.name_for(value).filter(|_| !self.locals[local].outlives_iteration))
            }
            None => self.expression(target),
        }
        if !is_step {
            self.plain(" ");
        }
        let symbol = assignment.operator.map_or("", |(operator, _)| operator.symbol());
        if let Some((_, origin)) = assignment.operator {
            self.at(origin, |printer| printer.plain(symbol));
        }
        self.write(Role::Assignment, if is_step { symbol } else { "=" });
        assignment
            .merged_stores
            .iter()
            .for_each(|&store| self.text.push(Role::Assignment, "", Some(store), None));
        if !is_step {
            self.plain(" ");
            self.side(value, assignment.operator.map_or(Operator::Add, |(operator, _)| operator), false);
        }
    }

    fn head(&mut self, keyword: &str, value: &Expression) {
        self.keyword(keyword);
        self.plain("(");
        self.expression(value);
        self.plain(")");
    }

    fn selection(&mut self, condition: &Expression, then: &[Statement], otherwise: &[Statement]) {
        self.head("if", condition);
        if let ([jump], []) = (then, otherwise)
            && jump.always_jumps()
            && jump.lists().is_empty()
        {
            self.plain(" ");
            return self.at(jump.origin, |printer| {
                printer.simple(jump);
                printer.plain(";");
            });
        }
        self.braces(then);
        if otherwise.is_empty() {
            return;
        }
        self.plain(" ");
        self.write(Role::Keyword, "else");
        match otherwise {
            [Statement { kind: StatementKind::If { condition, then, otherwise }, origin }] => {
                self.plain(" ");
                self.at(*origin, |printer| printer.selection(condition, then, otherwise));
            }
            _ => self.braces(otherwise),
        }
    }

    fn clause(&mut self, list: &[Statement]) {
        for (position, statement) in list.iter().enumerate() {
            if position > 0 {
                self.plain(", ");
            }
            self.at(statement.origin, |printer| printer.simple(statement));
        }
    }

    fn repetition(&mut self, repeat: &Loop) {
        let count = self.declared.len();
        match &repeat.test {
            Some((LoopTest::After, test)) => {
                self.write(Role::Keyword, "do");
                self.braces(&repeat.body);
                self.plain(" ");
                self.head("while", test);
                return self.plain(";");
            }
            Some((_, test)) if repeat.start.is_empty() && repeat.step.is_empty() => self.head("while", test),
            None if repeat.step.is_empty() => self.head("while", &Expression::boolean(true)),
            test => {
                self.keyword("for");
                self.plain("(");
                self.clause(&repeat.start);
                self.plain(if test.is_some() { "; " } else { ";" });
                test.iter().for_each(|(_, test)| self.expression(test));
                self.plain("; ");
                self.clause(&repeat.step);
                self.plain(")");
            }
        }
        self.braces(&repeat.body);
        self.close_scope(count);
    }

    fn switch(&mut self, selector: &Expression, cases: &[Case]) {
        self.head("switch", selector);
        self.end_with(" {");
        self.depth += 1;
        for Case { labels, body } in cases {
            for (position, label) in labels.iter().enumerate() {
                if position > 0 {
                    self.end_line();
                }
                match label {
                    Some(value) => {
                        self.keyword("case");
                        self.expression(value);
                    }
                    None => self.write(Role::Keyword, "default"),
                }
                self.plain(":");
            }
            // All cases share one scope.
            let declares = |statement: &Statement| {
                matches!(statement.kind, StatementKind::Declare(_))
                    || statement.as_assignment().is_some_and(|found| found.declares)
            };
            if body.iter().any(declares) {
                self.braces(body);
                self.end_line();
            } else {
                self.end_line();
                self.indented(body);
            }
        }
        self.depth -= 1;
        self.plain("}");
    }
}
