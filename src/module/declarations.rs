//! Entry points, variables and functions, as the module declares them.

use std::borrow::Cow;
use std::ops::Range;

use typed_index_collections::TiSlice;

use super::{Instructions, Module, Type};
use crate::binary::{FunctionId, FunctionIndex, Id, Instruction, TypeId, VariableId, split_string};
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
    interface: &'m [u32],
}

impl<'m> EntryPointDeclaration<'m> {
    /// Its inputs and outputs, and from SPIR-V 1.4 on every global variable that it uses.
    pub fn interface(&self) -> impl Iterator<Item = VariableId> + use<'m> {
        self.interface.iter().map(|&id| VariableId(Id(id)))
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
    /// The instructions outside functions, those between and after them included.
    pub(crate) fn global_instructions(&self) -> impl Iterator<Item = Instruction<'_>> {
        let mut functions = self.functions();
        let mut index = 0;
        std::iter::from_fn(move || {
            while let [next, later @ ..] = functions
                && next.instructions.start == index
            {
                (index, functions) = (next.instructions.end, later);
            }
            index += 1;
            self.instruction(index - 1)
        })
    }

    /// The entry points, in file order.
    pub fn entry_points(&self) -> impl Iterator<Item = EntryPointDeclaration<'_>> {
        self.global_instructions().filter_map(|instruction| {
            let model_place = match instruction.opcode() {
                Op::EntryPoint => 0,
                Op::ConditionalEntryPointINTEL => 1,
                _ => return None,
            };
            let (name, interface) = split_string(instruction.words_from(model_place + 2));
            Some(EntryPointDeclaration {
                execution_model: ExecutionModel(instruction.word(model_place)?),
                function: FunctionId(instruction.id(model_place + 1)?),
                name: String::from_utf8_lossy(name),
                instruction,
                interface,
            })
        })
    }

    /// The variables outside functions, in file order.
    pub fn variables(&self) -> impl Iterator<Item = Variable> {
        self.global_instructions().filter_map(|instruction| self.declared_variable(instruction))
    }

    /// The variable with this id, global or local.
    pub fn variable(&self, id: impl Into<Id>) -> Option<Variable> {
        self.declared_variable(self.definition(id)?)
    }

    fn declared_variable(&self, instruction: Instruction) -> Option<Variable> {
        let (data_type, initializer) = match instruction.opcode() {
            Op::Variable => match self.get_type(instruction.result_type()?) {
                Some(Type::Pointer { pointee, .. }) => (pointee, instruction.id(3)),
                _ => (None, instruction.id(3)),
            },
            Op::UntypedVariableKHR => (instruction.id(3).map(TypeId), instruction.id(4)),
            _ => return None,
        };
        Some(Variable {
            id: VariableId(instruction.id(1)?),
            pointer_type: TypeId(instruction.id(0)?),
            data_type,
            storage_class: StorageClass(instruction.word(2)?),
            initializer,
        })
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
    pub(crate) fn function_holding(&self, instruction: u32) -> Option<FunctionIndex> {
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
