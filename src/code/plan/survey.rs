//! One pass over the functions that are shown, for what the declarations before them depend on.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashSet;

use super::EntryPoint;
use crate::analysis::AccessChain;
use crate::binary::{FunctionIndex, Id, Instruction, OperandValue, TypeId, views};
use crate::code::Context;
use crate::code::lift::names_scopes;
use crate::grammar::{Class, Dim, ImageOperands, Kind, Op};
use crate::module::{ImageType, Module};

#[derive(Default)]
pub(in crate::code) struct Survey {
    /// By the instruction that defines them, the ids that the code has to name.
    used: FixedBitSet,
    /// Those of them that are used by a function, or more than once.
    needs_name: FixedBitSet,
    /// The types that values and local variables have.
    pub value_types: FxHashSet<TypeId>,
    /// The variables and parameters whose samplers compare depths.
    pub comparing: FxHashSet<Id>,
    /// Whether an atomic or a barrier spells out its scope.
    pub names_scopes: bool,
    /// Whether an image is fetched from or measured without a sampler.
    pub has_bare_textures: bool,
    /// Whether depths in a cube or an array are compared at a given level, or with a bias.
    pub compares_in_layers: bool,
    is_whole_module: bool,
}

impl Survey {
    pub(super) fn new(
        context: Context,
        functions: &[FunctionIndex],
        entry_points: &[EntryPoint],
        is_whole_module: bool,
    ) -> Self {
        let module = context.module;
        let used = FixedBitSet::with_capacity(module.instruction_count() as usize);
        let mut survey = Self { used, is_whole_module, ..Self::default() };
        for &function in functions {
            module.function_instructions(function).scan_each(|instruction| {
                if !module.is_debug_information(instruction) {
                    survey.add(context, instruction);
                }
            });
        }
        survey.needs_name = survey.used.clone();
        for entry_point in entry_points {
            let declaration = module.at(entry_point.instruction);
            module.for_each_used_id(declaration, &mut |id| survey.mark(module, id));
        }
        // What is global refers only to what comes before it, but for forward pointers.
        let globals: Vec<_> =
            module.global_instructions().filter(|found| found.result_id().is_some()).collect();
        for global in globals.into_iter().rev() {
            if survey.used[global.index() as usize] || global.opcode() == Op::Variable && is_whole_module {
                let holds_undefined = global.view::<views::Composite>().is_some();
                module.for_each_used_id(global, &mut |id| {
                    if let Some(part) =
                        module.definition(id).filter(|_| !(holds_undefined && is_undefined(module, id)))
                    {
                        let is_repeated = survey.used.put(part.index() as usize);
                        survey.needs_name.extend(is_repeated.then_some(part.index() as usize));
                    }
                });
            }
        }
        survey
    }

    fn mark(&mut self, module: &Module, id: Id) {
        if let Some(index) = module.definition_index(id) {
            self.used.grow_and_insert(index as usize);
        }
    }

    pub fn is_used(&self, definition: Instruction) -> bool {
        self.used[definition.index() as usize]
    }

    /// Whether a constant is declared, or else written out where it is used.
    pub fn is_named(&self, constant: Instruction, is_aggregate: bool) -> bool {
        match constant.opcode() {
            Op::ConstantTrue | Op::ConstantFalse | Op::Constant => false,
            Op::ConstantNull | Op::ConstantComposite | Op::ConstantCompositeReplicateEXT => {
                is_aggregate && self.needs_name[constant.index() as usize]
            }
            _ => self.is_used(constant),
        }
    }

    /// Whether a variable or a specialization constant is shown. They matter to the host, used or not.
    pub fn shows(&self, definition: Instruction) -> bool {
        self.is_whole_module || self.is_used(definition)
    }

    fn add(&mut self, context: Context, instruction: Instruction) {
        let (module, opcode) = (context.module, instruction.opcode());
        // These need no value where they are given an undefined one.
        let inserted = instruction.view::<views::CompositeInsert>().map(|insert| insert.composite);
        module.for_each_used_id(instruction, &mut |id| {
            if !((opcode == Op::Phi || Some(id) == inserted) && is_undefined(module, id)) {
                self.mark(module, id);
            }
        });
        if instruction.view::<AccessChain>().is_none() {
            self.value_types.extend(instruction.result_type());
        }
        match opcode.class() {
            Class::Atomic | Class::Barrier => self.names_scopes |= names_scopes(context, instruction),
            Class::Image => self.add_image_use(context, instruction),
            _ => {}
        }
    }

    fn add_image_use(&mut self, context: Context, instruction: Instruction) {
        let (module, opcode) = (context.module, instruction.opcode());
        let Some(views::Unary { operand: image }) = instruction.view() else { return };
        if opcode.entry().is_some_and(|entry| entry.name().contains("Dref")) {
            self.comparing.insert(module.pointer_root(image));
            let is_layered =
                |found: ImageType| found.dim == Dim::Cube || found.arrayed && found.dim == Dim::Dim2D;
            self.compares_in_layers |= context.image_type(context.type_of(image)).is_some_and(is_layered)
                && has_level(module, instruction);
        }
        let is_from_combined =
            module.definition(image).filter(|found| found.opcode() == Op::Image).and_then(|found| {
                module
                    .definition(found.view::<views::Unary>()?.operand)
                    .filter(|source| source.opcode() != Op::SampledImage)
            });
        let takes_image = matches!(opcode, Op::ImageFetch | Op::ImageSparseFetch)
            || opcode != Op::ImageQueryLod
                && (Op::ImageQuerySizeLod..=Op::ImageQuerySamples).contains(&opcode);
        let is_texture = context.image_type(context.type_of(image)).is_some_and(|found| found.sampled == 1);
        self.has_bare_textures |= takes_image && is_texture && is_from_combined.is_none();
    }
}

fn has_level(module: &Module, sample: Instruction) -> bool {
    let level = ImageOperands::Lod.0 | ImageOperands::Bias.0;
    module.operands(sample).any(|operand| matches!(operand.value, OperandValue::Enumerant(Kind::ImageOperands, mask) if mask & level != 0))
}

fn is_undefined(module: &Module, id: Id) -> bool {
    module.definition(id).is_some_and(|found| found.opcode() == Op::Undef)
}
