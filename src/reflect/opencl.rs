//! The kernels of OpenCL modules, and what modules import and export.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::kernel::ACCESS_QUALIFIERS;
use super::{EntryPoint, Kernel, KernelArgument, Reflector};
use crate::binary::views;
use crate::binary::{FunctionId, Id, Instruction, TypeId, split_string};
use crate::grammar::{
    Decoration, ExecutionModel, FunctionParameterAttribute, LinkageType, Op, ShaderDebugInfo, StorageClass,
};
use crate::module::{AppliedDecoration, IdMap, Type};

/// A function or variable with `LinkageAttributes`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct LinkedSymbol {
    /// The function or variable.
    pub id: Id,
    /// The name by which it is linked.
    pub name: String,
    /// `Import`, `Export` or `LinkOnceODR`.
    #[cfg_attr(target_family = "wasm", tsify(type = "string"))]
    pub linkage_type: LinkageType,
    /// The function's type, or the variable's pointer type.
    pub type_id: Option<TypeId>,
}

/// The `DebugLocalVariable` for a function and an argument's number, which counts from 1.
type DescribedParameters = FxHashMap<(u32, u32), u32>;

impl<'m> Reflector<'m> {
    pub(super) fn linkage(&self) -> Vec<LinkedSymbol> {
        let symbol = |found: AppliedDecoration| {
            let definition = self.module.definition(found.target)?;
            Some(LinkedSymbol {
                id: found.target,
                name: self.budget.text(Some(found.string()))?,
                linkage_type: LinkageType(*split_string(found.parameters).1.first()?),
                type_id: definition
                    .view::<views::Function>()
                    .map(|it| it.function_type)
                    .or(definition.result_type()),
            })
        };
        let functions = self.module.functions().iter().map(|function| function.id.0);
        let ids = self.variables.iter().map(|variable| variable.id.0).chain(functions);
        ids.filter_map(|id| symbol(self.module.decoration(id, Decoration::LinkageAttributes)?)).collect()
    }

    pub(super) fn opencl_kernels(&self, entry_points: &[EntryPoint]) -> Vec<Kernel> {
        let mut kernels =
            entry_points.iter().filter(|found| found.execution_model == ExecutionModel::Kernel).peekable();
        let described = kernels.peek().map(|_| self.described_parameters()).unwrap_or_default();
        kernels.map(|entry_point| self.opencl_kernel(entry_point, &described)).collect()
    }

    /// Debug information ties a parameter's name to a copy of it or to an expression, so only the
    /// argument's number leads to it.
    fn described_parameters(&self) -> DescribedParameters {
        let mut described = DescribedParameters::default();
        for debug in self.module.global_instructions().filter_map(|it| self.module.debug_instruction(it)) {
            if debug.kind == ShaderDebugInfo::DebugLocalVariable
                && let Some(function) = debug.follow("Parent").and_then(|parent| parent.id("Function"))
                && let (Some(number), Some(id)) = (debug.number("Arg Number"), debug.instruction.result_id())
            {
                described.insert((function.0, number), id.0);
            }
        }
        described
    }

    fn opencl_kernel(&self, entry_point: &EntryPoint, described: &DescribedParameters) -> Kernel {
        let parameters = self.parameters(entry_point.function);
        let named = self.wrapped_function(entry_point.function, &parameters).unwrap_or(entry_point.function);
        let named_parameters = self.parameters(named);
        let name = |ordinal: u32| {
            self.name(named_parameters.get(ordinal as usize)?.result_id()?).or_else(|| {
                let description = Id(*described.get(&(named.0.0, ordinal + 1))?);
                self.budget.text(self.module.debug_definition(description)?.name())
            })
        };
        let mut kernel = Kernel::new(entry_point.name.clone(), entry_point.function);
        kernel.argument_count = Some(parameters.len() as u32);
        kernel.required_workgroup_size = entry_point.workgroup_size;
        for (&parameter, ordinal) in parameters.iter().zip(0..) {
            let argument = self.opencl_argument(parameter, ordinal);
            kernel.arguments.push(KernelArgument { name: name(ordinal).or(argument.name), ..argument });
        }
        kernel
    }

    /// The instructions of a function, as far as the budget goes: many entry points can share one.
    fn body(&self, function: FunctionId) -> impl Iterator<Item = Instruction<'m>> {
        let index = self.module.function_index(function);
        let range = index.map(|index| self.module.function_table()[index].instructions.clone());
        self.module.instructions_in(range.unwrap_or_default()).take_while(|_| self.budget.take(1))
    }

    pub(super) fn parameters(&self, function: FunctionId) -> Vec<Instruction<'m>> {
        let head = self.body(function).take_while(|found| found.opcode() != Op::Label);
        head.filter(|found| found.opcode() == Op::FunctionParameter).collect()
    }

    /// The LLVM translator makes an entry point that only calls the kernel, which has the names.
    fn wrapped_function(&self, function: FunctionId, parameters: &[Instruction]) -> Option<FunctionId> {
        let is_preamble = |opcode| {
            matches!(opcode, Op::Function | Op::FunctionParameter | Op::Label | Op::Line | Op::ExtInst)
        };
        let call = self.body(function).find(|found| !is_preamble(found.opcode()))?;
        let views::FunctionCall { function, arguments } = call.view()?;
        let passed = arguments.iter().copied().map(Some);
        passed.eq(parameters.iter().map(|parameter| parameter.result_id())).then_some(function)
    }

    fn opencl_argument(&self, parameter: Instruction, ordinal: u32) -> KernelArgument {
        let (module, id, type_id) = (self.module, parameter.result_id(), parameter.result_type());
        let decorations =
            id.into_iter().flat_map(|id| module.decorations(id)).take_while(|_| self.budget.take(1));
        // The LLVM translator says `NoAlias` twice for `restrict`.
        let mut seen = IdMap::default();
        let is_new = |applied: &AppliedDecoration| match (applied.decoration, applied.value()) {
            (Decoration::FuncParamAttr, Some(attribute)) => seen.insert(Id(attribute), 0).is_none(),
            _ => true,
        };
        let (storage_class, access) = match type_id.and_then(|id| module.get_type(id)) {
            Some(Type::Pointer { storage_class, .. }) => (storage_class, None),
            Some(Type::Image(image)) => (StorageClass::CrossWorkgroup, image.access.map(|access| access.0)),
            Some(Type::Other(Op::TypePipe)) => (
                StorageClass::CrossWorkgroup,
                type_id.and_then(|id| Some(module.definition(id)?.view::<views::TypePipe>()?.access)),
            ),
            _ => (StorageClass::Function, None),
        };
        KernelArgument {
            ordinal,
            name: id.and_then(|id| self.name(id)),
            id,
            type_id,
            address_space: address_space(storage_class),
            access_qualifier: access.and_then(|access| ACCESS_QUALIFIERS.get(access as usize).copied()),
            attributes: decorations.filter(is_new).map(attribute_text).collect(),
            ..Default::default()
        }
    }
}

fn address_space(storage_class: StorageClass) -> Option<&'static str> {
    Some(match storage_class {
        StorageClass::CrossWorkgroup | StorageClass::DeviceOnlyALTERA | StorageClass::HostOnlyALTERA => {
            "global"
        }
        StorageClass::Workgroup => "local",
        StorageClass::UniformConstant => "constant",
        StorageClass::Function => "private",
        StorageClass::Generic => "generic",
        _ => return None,
    })
}

fn attribute_text(applied: AppliedDecoration) -> String {
    match (applied.decoration, applied.value()) {
        (Decoration::FuncParamAttr, Some(attribute)) => FunctionParameterAttribute(attribute).to_string(),
        (name @ (Decoration::Alignment | Decoration::MaxByteOffset), Some(bytes)) => {
            format!("{name} {bytes}")
        }
        (name, _) => name.to_string(),
    }
}
