//! What whole functions read and write, with all that they call.

use typed_index_collections::TiVec;

use super::{Access, CallKind};
use crate::binary::{FunctionIndex, Id, Instruction, views};
use crate::grammar::{Op, StorageClass};
use crate::limits;
use crate::module::Module;

/// Memory outside a function, other than what its parameters point to.
#[derive(Clone, Debug, Default)]
pub(crate) struct Footprint {
    /// Global variables, sorted.
    pub variables: Vec<Id>,
    /// Where it may be anything: the pointer's variable is not known, or there are too many to list.
    /// `Generic` stands for every class.
    pub storage_classes: Vec<StorageClass>,
}

impl Footprint {
    pub fn is_empty(&self) -> bool {
        self.variables.is_empty() && self.storage_classes.is_empty()
    }

    /// Whether it may hold this global variable. Two descriptors may still be bound to one buffer.
    pub fn may_hold(&self, module: &Module, variable: Id) -> bool {
        let is_open = |&class: &StorageClass| {
            class == StorageClass::Generic || module.storage_class(variable) == Some(class)
        };
        self.variables.binary_search(&variable).is_ok() || self.storage_classes.iter().any(is_open)
    }

    fn add_variable(&mut self, module: &Module, variable: Id) {
        match self.variables.binary_search(&variable) {
            Ok(_) => {}
            Err(index) if self.variables.len() < limits::FOOTPRINT_VARIABLES => {
                self.variables.insert(index, variable)
            }
            Err(_) => self.add_class(module.storage_class(variable)),
        }
    }

    fn add_class(&mut self, class: Option<StorageClass>) {
        let class = class.filter(|class| class.entry().is_some()).unwrap_or(StorageClass::Generic);
        if !self.storage_classes.contains(&class) {
            self.storage_classes.push(class);
        }
    }

    fn add_all(&mut self, module: &Module, other: &Self) {
        other.variables.iter().for_each(|&variable| self.add_variable(module, variable));
        other.storage_classes.iter().for_each(|&class| self.add_class(Some(class)));
    }
}

/// What a function may do. Its own variables are left out.
#[derive(Clone, Debug, Default)]
pub(crate) struct FunctionEffects {
    /// What it does through each parameter.
    pub parameters: Vec<Access>,
    pub reads: Footprint,
    pub writes: Footprint,
}

impl FunctionEffects {
    /// What it may do with a global variable, other than through its parameters.
    pub fn access_to(&self, module: &Module, variable: Id) -> Access {
        let of = |footprint: &Footprint, access| {
            if footprint.may_hold(module, variable) { access } else { Access::NONE }
        };
        of(&self.reads, Access::READ) | of(&self.writes, Access::WRITE)
    }

    /// For a function that is imported, or not yet summed up because of a recursion.
    fn unknown(parameter_count: usize) -> Self {
        let anything = Footprint { variables: Vec::new(), storage_classes: vec![StorageClass::Generic] };
        let parameters = vec![Access::READ | Access::WRITE; parameter_count];
        Self { parameters, reads: anything.clone(), writes: anything }
    }
}

pub(crate) struct Effects(TiVec<FunctionIndex, FunctionEffects>);

impl Module {
    pub(crate) fn effects(&self) -> &Effects {
        self.cached(Effects::new)
    }
}

impl Effects {
    fn new(module: &Module) -> Self {
        let unknown = |function| FunctionEffects::unknown(module.parameters(function).count());
        let mut effects = Self(module.function_table().keys().map(unknown).collect());
        for &function in module.call_graph().callers_first.iter().rev() {
            if module.function_table()[function].block_count > 0 {
                effects.0[function] = effects.sum_up(module, function);
            }
        }
        effects
    }

    pub fn of(&self, function: FunctionIndex) -> &FunctionEffects {
        &self.0[function]
    }

    /// Like [`Module::for_each_access`], and for a call each argument that the callee reads or writes through.
    pub fn for_each_access(
        &self,
        module: &Module,
        instruction: Instruction,
        visit: &mut impl FnMut(Id, Access),
    ) {
        let Some(views::FunctionCall { function, arguments }) = instruction.view() else {
            return module.for_each_access(instruction, visit);
        };
        let parameters = module.function_index(function).map(|callee| &self.0[callee].parameters);
        for (index, &argument) in arguments.iter().enumerate() {
            let known = parameters.and_then(|parameters| parameters.get(index).copied());
            let access = known.unwrap_or(Access::READ | Access::WRITE);
            if access != Access::NONE && module.has_memory(argument) {
                visit(argument, access);
            }
        }
    }

    fn sum_up(&self, module: &Module, function: FunctionIndex) -> FunctionEffects {
        let parameters: Vec<_> = module.parameters(function).map(Instruction::index).collect();
        let mut sum =
            FunctionEffects { parameters: vec![Access::NONE; parameters.len()], ..Default::default() };
        let span = &module.function_table()[function].instructions;
        let mut add = |pointer, access: Access| {
            let root = module.pointer_root(pointer);
            let Some(definition) = module.definition(root) else { return };
            let is_variable = matches!(definition.opcode(), Op::Variable | Op::UntypedVariableKHR);
            if let Ok(index) = parameters.binary_search(&definition.index()) {
                sum.parameters[index] = sum.parameters[index] | access;
            } else if !(is_variable && span.contains(&definition.index())) {
                for (way, footprint) in [(Access::READ, &mut sum.reads), (Access::WRITE, &mut sum.writes)] {
                    match access.contains(way) {
                        true if is_variable => footprint.add_variable(module, root),
                        true => footprint.add_class(module.storage_class(root)),
                        false => {}
                    }
                }
            }
        };
        module
            .function_instructions(function)
            .scan_each(|found| self.for_each_access(module, found, &mut add));
        for call in
            module.call_graph().calls_from(function).iter().filter(|call| call.kind != CallKind::Enqueued)
        {
            sum.reads.add_all(module, &self.0[call.callee].reads);
            sum.writes.add_all(module, &self.0[call.callee].writes);
        }
        sum
    }
}
