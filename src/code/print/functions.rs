//! A function, with its signature.

use super::{OTHER_ENTRY_POINTS, Printer, Role, Text};
use crate::binary::FunctionIndex;
use crate::code::Context;
use crate::code::plan::{Passing, string_literal};
use crate::code::tree::{Body, LocalIndex};
use crate::grammar::{Decoration, ExecutionModel, FunctionParameterAttribute as Attribute, Op};
use crate::module::Type;

pub(in crate::code) fn function(context: Context, function: FunctionIndex, body: &Body) -> Text {
    let (found, plan) = (&context.module.function_table()[function], context.plan);
    let mut printer = Printer::new(context, &body.locals.raw);
    printer.paragraph();
    if plan.first_foreign_function == Some(function) {
        printer.directive("#ifdef", OTHER_ENTRY_POINTS);
    }
    if let Some(entry_point) = plan.entry_point_of(found.id) {
        printer.origin = Some(entry_point.instruction);
        let is_main = plan.main().is_some_and(|main| main.function == found.id);
        if entry_point.model != ExecutionModel::Kernel && (!is_main || entry_point.name != "main") {
            printer.comment(&format!(
                "{} entry point {}",
                entry_point.model,
                string_literal(&entry_point.name)
            ));
        }
        if !is_main {
            entry_point.modes.iter().for_each(|&mode| printer.mode_comment(mode));
        }
        if entry_point.model == ExecutionModel::Kernel {
            printer.keyword("kernel");
        }
    }
    printer.origin = context.module.instruction(found.instructions.start).map(|head| head.key());
    printer.type_name(context.type_of(found.id.0));
    printer.plain(" ");
    printer.global_name(Role::Function, found.id.0);
    printer.plain("(");
    for (position, &parameter) in body.parameters.iter().enumerate() {
        if position > 0 {
            printer.plain(", ");
        }
        printer.parameter(parameter, position);
    }
    printer.plain(")");
    if found.block_count == 0 && body.statements.is_empty() {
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

impl Printer<'_> {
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
