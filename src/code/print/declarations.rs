//! All that comes before the functions: directives, modes, types, constants and variables.

use super::blocks::{Packing, is_uniform_buffer};
use super::qualifiers::{LayoutQualifier, all_numbered, image_format, numbered};
use super::{OTHER_ENTRY_POINTS, Printer, Role, Text};
use crate::binary::{Id, Instruction, TypeId};
use crate::code::Context;
use crate::code::lift::Lifter;
use crate::code::plan::GlobalVariable;
use crate::grammar::{Decoration, ExecutionModel, Op, StorageClass as Class};
use crate::module::Type;
use crate::reflect::Layouts;

pub(in crate::code) fn declarations(context: Context) -> Text {
    let (module, plan, layouts) = (context.module, context.plan, Layouts::new(context.module));
    let mut printer = Printer::new(context, &[]);
    if plan.is_kernel {
        printer.comment(
            "A kernel module: GLSL's types and operators, with the pointers and functions of OpenCL C.",
        );
    } else {
        printer.directives(&layouts);
    }
    if !module.faults().is_empty() {
        printer.origin = None;
        printer.comment("The module is damaged. This is what can be read.");
    }
    printer.paragraph();
    if let Some(main) = plan.main() {
        printer.modes(main);
    }
    printer.paragraph();
    printer.definitions(&layouts);
    printer.variables(&layouts);
    printer.text.drop_empty_last_line();
    printer.text
}

fn storage_keyword(variable: &GlobalVariable, is_kernel: bool) -> String {
    let keyword = match variable.storage_class {
        Class::UniformConstant if is_kernel => "constant",
        Class::Workgroup if is_kernel => "local",
        Class::CrossWorkgroup => "global",
        Class::UniformConstant | Class::PushConstant | Class::AtomicCounter => "uniform",
        Class::Uniform if is_uniform_buffer(variable) => "uniform",
        Class::Uniform | Class::StorageBuffer | Class::ShaderRecordBufferKHR => "buffer",
        Class::Input => "in",
        Class::Output => "out",
        Class::Workgroup => "shared",
        Class::Private => "",
        Class::RayPayloadKHR => "rayPayloadEXT",
        Class::IncomingRayPayloadKHR => "rayPayloadInEXT",
        Class::CallableDataKHR => "callableDataEXT",
        Class::IncomingCallableDataKHR => "callableDataInEXT",
        Class::HitAttributeKHR => "hitAttributeEXT",
        Class::TaskPayloadWorkgroupEXT => "taskPayloadSharedEXT",
        other => return other.to_string(),
    };
    keyword.into()
}

impl<'a> Printer<'a> {
    fn definitions(&mut self, layouts: &Layouts) {
        let (module, mut lifter) = (self.context.module, Lifter::new(self.context));
        let definitions = self.context.plan.definitions.iter().map(|&index| module.at(index));
        // A struct may hold a reference to a block that is declared after it.
        for forward in module.global_instructions().filter(|found| found.opcode() == Op::TypeForwardPointer) {
            if let Some(id) = forward
                .operand_words()
                .first()
                .map(|&word| Id(word))
                .filter(|&id| self.context.plan.has_name(id))
            {
                self.origin = Some(forward.key());
                self.reference_head(id, None);
                self.end_with(";");
            }
        }
        for (id, definition) in
            definitions.filter_map(|definition| Some((definition.result_id()?, definition)))
        {
            self.origin = Some(definition.key());
            let Some(declared) = module.get_type(id) else {
                self.constant(&mut lifter, id, definition);
                continue;
            };
            self.paragraph();
            match declared {
                Type::Pointer { pointee: Some(pointee), .. } => {
                    self.buffer_reference(layouts, TypeId(id), pointee)
                }
                _ => self.structure(TypeId(id)),
            }
            self.paragraph();
        }
    }

    fn constant(&mut self, lifter: &mut Lifter<'a>, id: Id, definition: Instruction<'a>) {
        let (context, is_defined) = (self.context, definition.opcode() != Op::Undef);
        self.layout(numbered("constant_id", context.module.decoration(id, Decoration::SpecId)).as_slice());
        if is_defined {
            self.keyword("const");
        }
        self.declarator(context.type_of(id), Role::Variable, &context.plan.name(id), Some(id));
        if is_defined {
            self.plain(" = ");
            self.expression(&lifter.initializer(definition));
        }
        self.end_with(";");
    }

    fn variables(&mut self, layouts: &Layouts) {
        let (plan, mut lifter) = (self.context.plan, Lifter::new(self.context));
        let variables: Vec<_> =
            plan.variable_order.iter().filter_map(|&id| Some((id, plan.variable(id)?))).collect();
        for members in variables.chunk_by(|(_, one), (_, other)| one.group() == other.group()) {
            self.paragraph();
            let first = members[0].1;
            if first.is_foreign {
                self.directive("#ifdef", OTHER_ENTRY_POINTS);
            }
            for &(id, variable) in members {
                let has_built_ins =
                    |block| self.context.module.member_decoration(block, 0, Decoration::BuiltIn).is_some();
                if variable.built_in.is_none()
                    && !variable.block.is_some_and(has_built_ins)
                    && !self.text.is_cut()
                {
                    self.origin = self.definition_of(id);
                    self.variable(layouts, &mut lifter, id, variable);
                }
            }
            match first.storage_class {
                _ if first.is_foreign => self.directive("#endif", ""),
                class @ (Class::Input | Class::Output) => self.per_vertex_block(class),
                _ => {}
            }
        }
    }

    fn variable_layout(
        &mut self,
        id: Id,
        variable: &GlobalVariable,
        packing: Option<Packing>,
    ) -> Vec<LayoutQualifier> {
        let context = self.context;
        let mut layout = match (variable.storage_class, variable.payload_location) {
            (_, Some(location)) => vec![(format!("location = {location}"), None)],
            (Class::PushConstant, _) => vec![("push_constant".into(), None)],
            (Class::ShaderRecordBufferKHR, _) => vec![("shaderRecordEXT".into(), None)],
            _ => all_numbered(|decoration| context.module.decoration(id, decoration)),
        };
        if variable.storage_class == Class::Output {
            layout.extend(numbered("xfb_offset", context.module.decoration(id, Decoration::Offset)));
        }
        let storage_image =
            context.image_type(context.innermost(variable.value_type)).filter(|image| image.sampled != 1);
        layout.extend(storage_image.and_then(|image| image_format(image.format)));
        layout.extend(packing.map(|packing| self.packing_qualifier(packing)));
        layout
    }

    fn variable(&mut self, layouts: &Layouts, lifter: &mut Lifter, id: Id, variable: &GlobalVariable) {
        let (context, module, packing) =
            (self.context, self.context.module, Packing::of_variable(layouts, variable));
        if variable.block.is_some() {
            self.paragraph();
        }
        let layout = self.variable_layout(id, variable, packing);
        self.layout(&layout);
        let candidates = [
            Decoration::NonWritable,
            Decoration::NonReadable,
            Decoration::Coherent,
            Decoration::Restrict,
            Decoration::Patch,
        ];
        let on_all: Vec<_> = candidates
            .into_iter()
            .filter(|&each| variable.block.is_some_and(|block| self.is_on_all_members(block, each)))
            .collect();
        let has = |decoration| on_all.contains(&decoration) || module.decoration(id, decoration).is_some();
        let keyword = storage_keyword(variable, context.plan.is_kernel);
        let is_image = context
            .image_type(context.innermost(variable.value_type))
            .is_some_and(|image| image.sampled == 2);
        match variable.storage_class {
            // Nothing is interpolated there, and GLSL refuses the qualifiers.
            Class::Input if variable.model == Some(ExecutionModel::Vertex) => {}
            Class::Output if variable.model == Some(ExecutionModel::Fragment) => {}
            Class::Input | Class::Output => self.interface_qualifiers(&has),
            _ if is_image || keyword == "buffer" => self.memory_qualifiers(&has),
            _ => {}
        }
        // Before a pointer, it would say where that points.
        let is_kernel_pointer = context.plan.is_kernel && context.is_pointer(variable.value_type);
        if !keyword.is_empty() && !is_kernel_pointer {
            self.keyword(&keyword);
        }
        let name = context.plan.name(id);
        if let Some(block) = variable.block {
            self.name(Role::Type, &variable.block_name, Some(block.0));
            self.block_members(block, packing, &|decoration| {
                has(decoration) || packing.is_some() && keyword != "buffer"
            });
            if !name.is_empty() {
                self.plain(" ");
                self.global_name(Role::Variable, id);
                self.array_lengths(variable.value_type, Some(id));
            }
            self.end_with(";");
            return self.paragraph();
        }
        self.declarator(variable.value_type, Role::Variable, &name, Some(id));
        match (variable.storage_class, module.variable(id).and_then(|found| found.initializer)) {
            (Class::Output, _) | (_, None) => {}
            (Class::Workgroup, _) if !context.plan.is_kernel => self.plain(" = {}"),
            (_, Some(initializer)) => {
                self.plain(" = ");
                self.expression(&lifter.global_value(initializer));
            }
        }
        self.end_with(";");
    }
}
