//! Entry points, variables and functions, as the module declares them.

use std::borrow::Cow;
use std::ops::Range;

use typed_index_collections::TiSlice;

use super::Globals;
use super::{IdMap, Instructions, Module, Type};
use crate::binary::{FunctionId, FunctionIndex, Id, Instruction, TypeId, VariableId, views};
use crate::grammar::{ExecutionModel, Op, StorageClass};

/// An `OpEntryPoint`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct EntryPointDeclaration<'m> {
    /// The stage.
    pub execution_model: ExecutionModel,
    /// The function that runs.
    pub function: FunctionId,
    /// The name by which a client API selects it.
    pub name: Cow<'m, str>,
    /// The declaring instruction.
    pub instruction: Instruction<'m>,
    interface: &'m [Id],
}

impl<'m> EntryPointDeclaration<'m> {
    /// Its inputs and outputs, and from SPIR-V 1.4 on every global variable that it uses.
    pub fn interface(&self) -> impl Iterator<Item = VariableId> + use<'m> {
        self.interface.iter().copied().map(VariableId)
    }

    /// Whether this is its first mention of `id`. `listers` serves all entry points, one after another.
    pub(crate) fn lists_anew(&self, id: VariableId, listers: &mut IdMap) -> bool {
        listers.insert(id.into(), self.instruction.index()) != Some(self.instruction.index())
    }
}

/// An `OpVariable` or `OpUntypedVariableKHR`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variable {
    /// The variable, which as a value is a pointer.
    pub id: VariableId,
    /// The type of that pointer.
    pub pointer_type: TypeId,
    /// The type of what it holds. An untyped variable may have none.
    pub data_type: Option<TypeId>,
    /// The memory that it is in.
    pub storage_class: StorageClass,
    /// Its first value.
    pub initializer: Option<Id>,
}

/// A function's span in the module.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Function {
    /// The result of its `OpFunction`.
    pub id: FunctionId,
    /// The indexes from its `OpFunction` through its `OpFunctionEnd`.
    pub instructions: Range<u32>,
    /// The number of its blocks. An imported function has none.
    pub block_count: u32,
}

impl Module {
    /// The entry points, in file order.
    pub fn entry_points(&self) -> impl Iterator<Item = EntryPointDeclaration<'_>> {
        self.globals(Globals::Settings).filter_map(|instruction| {
            let (execution_model, function, name, interface) = match instruction.view() {
                Some(views::EntryPoint { model, function, name, interface }) => {
                    (model, function, name, interface)
                }
                None => {
                    let views::ConditionalEntryPoint { model, function, name, interface, .. } =
                        instruction.view()?;
                    (model, function, name, interface)
                }
            };
            Some(EntryPointDeclaration {
                execution_model,
                function,
                name: name.decode(),
                instruction,
                interface,
            })
        })
    }

    /// An empty table for [`EntryPointDeclaration::lists_anew`].
    pub(crate) fn no_listers(&self) -> IdMap {
        self.id_map_for(self.globals(Globals::Variables).len())
    }

    /// The variables outside functions, in file order.
    pub fn variables(&self) -> impl Iterator<Item = Variable> {
        self.globals(Globals::Variables).filter_map(|instruction| self.declared_variable(instruction))
    }

    /// The variable with this id, global or local.
    pub fn variable(&self, id: impl Into<Id>) -> Option<Variable> {
        self.declared_variable(self.definition(id)?)
    }

    fn declared_variable(&self, instruction: Instruction) -> Option<Variable> {
        let (storage_class, data_type, initializer) = match instruction.view() {
            Some(views::Variable { storage_class, initializer }) => {
                match self.get_type(instruction.result_type()?) {
                    Some(Type::Pointer { pointee, .. }) => (storage_class, pointee, initializer),
                    _ => (storage_class, None, initializer),
                }
            }
            None => {
                let views::UntypedVariable { storage_class, data_type, initializer } = instruction.view()?;
                (storage_class, data_type, initializer)
            }
        };
        let (id, pointer_type) = (VariableId(instruction.result_id()?), instruction.result_type()?);
        Some(Variable { id, pointer_type, data_type, storage_class, initializer })
    }

    /// The functions, in file order.
    pub fn functions(&self) -> &[Function] {
        &self.index.functions
    }

    /// [`Self::functions`], by their typed index.
    pub(crate) fn function_table(&self) -> &TiSlice<FunctionIndex, Function> {
        self.functions().as_ref()
    }

    /// The instructions from a function's `OpFunction` through its `OpFunctionEnd`.
    pub(crate) fn function_instructions(&self, function: FunctionIndex) -> Instructions<'_> {
        self.instructions_in(self.function_table()[function].instructions.clone())
    }

    /// A function's `OpFunctionParameter`s.
    pub(crate) fn parameters(&self, function: FunctionIndex) -> impl Iterator<Item = Instruction<'_>> {
        let head = self.function_instructions(function).take_while(|found| found.opcode() != Op::Label);
        head.filter(|found| found.opcode() == Op::FunctionParameter)
    }

    /// The function that holds the instruction with this index.
    #[inline]
    pub(crate) fn function_holding(&self, instruction: u32) -> Option<FunctionIndex> {
        if instruction < self.functions().first()?.instructions.start {
            return None;
        }
        let index =
            self.function_table().partition_point(|function| function.instructions.end <= instruction);
        self.function_table().get(index)?.instructions.contains(&instruction).then_some(index)
    }

    /// The function with this id.
    pub(crate) fn function_index(&self, id: impl Into<Id>) -> Option<FunctionIndex> {
        let definition = self.definition(id).filter(|definition| definition.opcode() == Op::Function)?;
        self.function_holding(definition.index())
    }
}
