//! A function, with its signature.

use super::{OTHER_ENTRY_POINTS, Printer, Role, Text};
use crate::binary::FunctionIndex;
use crate::code::Context;
use crate::code::plan::{EntryPoint, Passing, string_literal};
use crate::code::tree::{Body, LocalIndex, Locals};
use crate::grammar::{Decoration, ExecutionModel, FunctionParameterAttribute as Attribute, Op};
use crate::module::Type;

pub(in crate::code) fn function(context: Context, function: FunctionIndex, body: &Body) -> Text {
    let (plan, mut printer) = (context.plan, Printer::new(context, &body.locals.raw));
    printer.signature(function, &body.parameters);
    if context.module.function_table()[function].block_count == 0 && body.statements.is_empty() {
        printer.plain(";");
    } else {
        printer.braces(&body.statements);
    }
    printer.end_line();
    if plan.first_foreign_function.is_some() && plan.functions.last() == Some(&function) {
        printer.directive("#endif", "");
    }
    printer.text
}

pub(in crate::code) fn signature(
    context: Context,
    function: FunctionIndex,
    locals: &Locals,
    parameters: &[LocalIndex],
) -> Text {
    let mut printer = Printer::new(context, &locals.raw);
    printer.signature(function, parameters);
    printer.end_with(if context.module.function_table()[function].block_count == 0 { ";" } else { " {" });
    printer.text
}

impl Printer<'_> {
    fn signature(&mut self, function: FunctionIndex, parameters: &[LocalIndex]) {
        let (context, plan) = (self.context, self.context.plan);
        let found = &context.module.function_table()[function];
        self.paragraph();
        if plan.first_foreign_function == Some(function) {
            self.directive("#ifdef", OTHER_ENTRY_POINTS);
        }
        if let Some(entry_point) = plan.entry_point_of(found.id) {
            self.entry_point(entry_point);
        }
        self.origin = context.module.instruction(found.instructions.start).map(|head| head.key());
        self.type_name(context.type_of(found.id.0));
        self.plain(" ");
        self.global_name(Role::Function, found.id.0);
        self.plain("(");
        for (position, &parameter) in parameters.iter().enumerate() {
            if position > 0 {
                self.plain(", ");
            }
            self.parameter(parameter, position);
        }
        self.plain(")");
    }

    /// Says what the name `main` and the layout qualifiers do not.
    fn entry_point(&mut self, entry_point: &EntryPoint) {
        self.origin = Some(entry_point.instruction);
        let is_main = self.context.plan.main().is_some_and(|main| main.function == entry_point.function);
        if entry_point.model != ExecutionModel::Kernel && (!is_main || entry_point.name != "main") {
            self.comment(&format!("{} entry point {}", entry_point.model, string_literal(&entry_point.name)));
        }
        if !is_main {
            entry_point.modes.iter().for_each(|&mode| self.mode_comment(mode));
        }
        if entry_point.model == ExecutionModel::Kernel {
            self.keyword("kernel");
        }
    }

    fn parameter(&mut self, local: LocalIndex, position: usize) {
        let (context, found) = (self.context, &self.locals[local]);
        let Some(id) = found.id else { return };
        let has = |attribute: Attribute| {
            let mut decorations = context.module.decorations(id);
            decorations
                .any(|each| each.decoration == Decoration::FuncParamAttr && each.value() == Some(attribute.0))
        };
        // These are passed by reference without saying so.
        let is_handle = context.is_opaque(found.value_type)
            || found.value_type.declaration(context.module) == Some(Type::Other(Op::TypeRayQueryKHR));
        self.at(self.definition_of(id), |printer| {
            match context.plan.passing(id) {
                _ if is_handle => printer
                    .memory_qualifiers(&|decoration| context.module.decoration(id, decoration).is_some()),
                Passing::Value if has(Attribute::NoWrite) => printer.keyword("const"),
                Passing::Value | Passing::In => {}
                Passing::Out => printer.keyword("out"),
                Passing::InOut | Passing::Shared => printer.keyword("inout"),
            }
            printer.declare(local, Some(format!("arg{position}")));
        });
    }
}
