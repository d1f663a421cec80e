//! What concerns the whole module: which declarations are shown, their names, and how functions are called.

pub(super) mod built_ins;
mod identifiers;
mod names;
mod signatures;
mod survey;
mod type_names;
mod variables;

pub(super) use identifiers::{Scope, given_name, string_literal, with_small_initial};
use rustc_hash::{FxHashMap, FxHashSet};
pub(super) use signatures::{Passing, Signature};
pub(super) use survey::Survey;
pub(super) use variables::{GlobalVariable, Memory};

use crate::binary::{FunctionId, FunctionIndex, Id, InstructionIndex, TypeId, views};
use crate::code::Context;
use crate::code::tree::ValueType;
use crate::grammar::{AddressingModel, BuiltIn, Decoration, ExecutionMode, ExecutionModel, Op};
use crate::module::Module;

pub(super) struct EntryPoint {
    pub model: ExecutionModel,
    pub function: FunctionId,
    pub name: String,
    pub instruction: InstructionIndex,
    pub modes: Vec<InstructionIndex>,
}

#[derive(Default)]
pub(crate) struct Plan {
    /// The functions that are shown, each after those that it calls.
    pub functions: Vec<FunctionIndex>,
    /// The first is `main`, unless it is a kernel.
    pub(super) entry_points: Vec<EntryPoint>,
    /// Whether pointers are values like any other, as in OpenCL.
    pub(super) is_kernel: bool,
    pub(super) survey: Survey,
    /// With several entry points, what `main` uses. GLSL has room for one, so the rest is under an `#ifdef`.
    main_survey: Option<Survey>,
    /// The first function that only the other entry points use. They all come last.
    pub(super) first_foreign_function: Option<FunctionIndex>,
    /// The constants that give the size of a workgroup, if any do.
    pub(super) workgroup_size: Option<[Id; 3]>,
    /// The structs, buffer references and constants to declare, in file order.
    pub(super) definitions: Vec<InstructionIndex>,
    /// In the order in which they are shown.
    pub(super) variable_order: Vec<Id>,
    /// The scalars and vectors.
    pub(super) numeric_types: FxHashMap<TypeId, ValueType>,
    variables: FxHashMap<Id, GlobalVariable>,
    signatures: FxHashMap<Id, Signature>,
    passings: FxHashMap<Id, Passing>,
    names: FxHashMap<Id, String>,
    member_names: FxHashMap<TypeId, Vec<String>>,
    /// The names that no local variable may hide.
    pub(super) taken_names: FxHashSet<String>,
    entry_point_positions: FxHashMap<FunctionId, usize>,
}

impl Plan {
    /// Plans the whole module, or what the entry point at this position uses.
    pub fn new(module: &Module, entry_point: Option<usize>) -> Self {
        let types = module.types().map(|(id, _)| (id, ValueType::of(module, id)));
        let numeric_types = types.filter(|(_, found)| found.id().is_none()).collect();
        let mut plan = Self { numeric_types, ..Self::default() };
        plan.read_entry_points(module, entry_point);
        let model = module.memory_model();
        plan.is_kernel = model.is_some_and(|model| {
            matches!(model.addressing, AddressingModel::Physical32 | AddressingModel::Physical64)
        });
        let root =
            entry_point.and(plan.entry_points.first()).map(|chosen| module.function_index(chosen.function));
        plan.functions = callees_first(module, root);
        if let Some(main) = plan.main().filter(|_| plan.entry_points.len() > 1) {
            let mut functions = callees_first(module, Some(module.function_index(main.function)));
            let survey =
                Survey::new(Context { module, plan: &plan }, &functions, &plan.entry_points[..1], false);
            let own: FxHashSet<_> = functions.iter().copied().collect();
            functions.extend(plan.functions.iter().filter(|function| !own.contains(function)));
            plan.first_foreign_function = functions.get(own.len()).copied();
            (plan.functions, plan.main_survey) = (functions, Some(survey));
        }
        plan.survey = Survey::new(
            Context { module, plan: &plan },
            &plan.functions,
            &plan.entry_points,
            entry_point.is_none(),
        );
        plan.find_workgroup_size(module);
        plan.add_variables(module);
        plan.add_signatures(module);
        plan.add_names(module);
        plan
    }

    fn read_entry_points(&mut self, module: &Module, chosen: Option<usize>) {
        let declared = module
            .entry_points()
            .enumerate()
            .filter(|&(position, _)| chosen.is_none_or(|chosen| chosen == position));
        for (_, found) in declared {
            self.entry_point_positions.entry(found.function).or_insert(self.entry_points.len());
            self.entry_points.push(EntryPoint {
                model: found.execution_model,
                function: found.function,
                name: found.name.into(),
                instruction: found.instruction.key(),
                modes: Vec::new(),
            });
        }
        for instruction in module.global_instructions() {
            if let Some(&position) = instruction
                .view::<views::ExecutionMode>()
                .and_then(|mode| self.entry_point_positions.get(&mode.function))
            {
                self.entry_points[position].modes.push(instruction.key());
            }
        }
    }

    fn find_workgroup_size(&mut self, module: &Module) {
        let Some(main) = self.main() else { return };
        let modes = main.modes.iter().filter_map(|&mode| module.at(mode).view::<views::ExecutionMode>());
        let by_mode = modes
            .filter(|mode| mode.mode == ExecutionMode::LocalSizeId)
            .find_map(|mode| mode.parameters.try_into().ok());
        let composites = module
            .global_instructions()
            .filter(|found| matches!(found.opcode(), Op::ConstantComposite | Op::SpecConstantComposite));
        for composite in composites {
            let Some(id) = composite.result_id() else { continue };
            if module.decoration(id, Decoration::BuiltIn).and_then(built_ins::of)
                == Some(BuiltIn::WorkgroupSize)
            {
                self.names.insert(id, "gl_WorkGroupSize".into());
                self.workgroup_size =
                    composite.view::<views::Composite>().and_then(|size| size.constituents.try_into().ok());
            }
        }
        self.workgroup_size = self.workgroup_size.or(by_mode.map(|size: [u32; 3]| size.map(Id)));
    }

    /// The entry point that GLSL's `main` stands for.
    pub(super) fn main(&self) -> Option<&EntryPoint> {
        self.entry_points.first().filter(|first| first.model != ExecutionModel::Kernel)
    }

    pub(super) fn entry_point_of(&self, function: FunctionId) -> Option<&EntryPoint> {
        Some(&self.entry_points[*self.entry_point_positions.get(&function)?])
    }

    pub(super) fn variable(&self, id: Id) -> Option<&GlobalVariable> {
        self.variables.get(&id)
    }

    /// What can change the value of a global id. Nothing changes a constant's.
    pub(super) fn memory(&self, id: Id) -> Memory {
        self.variable(id).map_or(Memory::Constant, |variable| variable.memory)
    }

    pub(super) fn signature(&self, function: Id) -> Option<&Signature> {
        self.signatures.get(&function)
    }

    pub(super) fn passing(&self, parameter: Id) -> Passing {
        self.passings.get(&parameter).copied().unwrap_or(Passing::Value)
    }
}

/// The functions that `root` reaches, or with no root all, in file order but for callees, which come first.
fn callees_first(module: &Module, root: Option<Option<FunctionIndex>>) -> Vec<FunctionIndex> {
    let graph = &module.call_graph().graph;
    let mut order = match root {
        Some(root) => graph.reverse_post_order(root),
        None => graph.reverse_post_order(module.function_table().keys()),
    };
    order.reverse();
    order
}
