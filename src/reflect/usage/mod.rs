//! The one pass over function bodies: which variables each function names, and what it does with them.

mod chains;

use std::ops::RangeInclusive;

use super::leading_types::{HOLDS_LEADS, leading_types};
use super::pointer_flow::{Mention, Part, PointerFlow};
use super::{Access, Reflector};
use crate::binary::views;
use crate::binary::{FunctionIndex, Id, Instruction, TypeId};
use crate::grammar::{Kind, Op};
use crate::module::Globals;
use crate::module::{Grade, IdMap, Module, Type, Variable};

struct Scanner<'a> {
    module: &'a Module,
    flow: PointerFlow,
    /// The node of each id that leads to a global variable.
    origins: IdMap,
    leading_types: IdMap,
    variables: &'a [Variable],
    /// The struct in each of those.
    blocks: Vec<Option<TypeId>>,
    heap_views: &'a IdMap,
    function: FunctionIndex,
    parameter_count: u32,
    /// The node and an operand of each `OpPhi`, whose operands may be defined after it.
    late_sources: Vec<(u32, u32)>,
}

impl Reflector<'_> {
    pub(super) fn usage(&self, heap_views: &IdMap) -> PointerFlow {
        let module = self.module;
        let block = |data_type| self.layouts.innermost_struct(data_type).map(|(id, _)| id);
        let mut scanner = Scanner {
            module,
            flow: PointerFlow::default(),
            origins: module.id_map(),
            leading_types: leading_types(module),
            variables: &self.variables,
            blocks: self.variables.iter().map(|variable| variable.data_type.and_then(block)).collect(),
            heap_views,
            function: FunctionIndex(0),
            parameter_count: 0,
            late_sources: Vec::new(),
        };
        for (variable, index) in self.variables.iter().zip(0..) {
            let mention = match scanner.leading_types.get(variable.pointer_type.into()) {
                Some(HOLDS_LEADS) => None,
                Some(_) => Some(Mention { variable: index, function: None }),
                None => continue,
            };
            scanner.origins.insert(variable.id.into(), scanner.flow.add_root(mention));
        }
        // LLVM's constant expressions become pointers that are worked out outside functions.
        for instruction in module.globals(Globals::Constants) {
            let Some(views::SpecConstantOp { operands, .. }) = instruction.view() else { continue };
            let source = operands.iter().take(2).find_map(|&id| scanner.origins.get(Id(id)));
            if let (Some(source), Some(id)) = (source, instruction.result_id())
                && matches!(
                    instruction.result_type().and_then(|id| module.get_type(id)),
                    Some(Type::Pointer { .. })
                )
            {
                scanner.origins.insert(id, source);
            }
        }
        for function in module.function_table().keys() {
            scanner.scan_function(function);
        }
        scanner.flow.settle(&self.budget);
        scanner.flow
    }
}

impl Scanner<'_> {
    fn scan_function(&mut self, function: FunctionIndex) {
        (self.function, self.parameter_count) = (function, 0);
        self.module
            .function_instructions(function)
            .scan_unless(Grade::ROUTINE, |instruction| self.scan(instruction));
        for (node, operand) in std::mem::take(&mut self.late_sources) {
            self.add_source(node, operand);
        }
    }

    #[inline(always)]
    fn scan(&mut self, instruction: Instruction) {
        const ARITHMETIC: RangeInclusive<u32> = Op::SNegate.0..=Op::FwidthCoarse.0;
        let words = instruction.operand_words();
        match (instruction.opcode(), words) {
            (Op::Load, &[result_type, id, pointer, ..]) => match self.origin(pointer) {
                Some(node) if self.leads(result_type) => _ = self.origins.insert(Id(id), node),
                Some(node) => self.flow.access(node, Access::READ),
                None => {}
            },
            (Op::Store, &[pointer, value, ..]) => self.store(pointer, value),
            (
                Op::AccessChain
                | Op::InBoundsAccessChain
                | Op::PtrAccessChain
                | Op::InBoundsPtrAccessChain
                | Op::UntypedAccessChainKHR
                | Op::UntypedInBoundsAccessChainKHR
                | Op::UntypedPtrAccessChainKHR
                | Op::UntypedInBoundsPtrAccessChainKHR,
                _,
            ) => _ = self.chain(instruction),
            (Op::ArrayLength, &[_, _, pointer, member])
            | (Op::UntypedArrayLengthKHR, &[_, _, _, pointer, member]) => {
                if let Some(node) = self.origin(pointer) {
                    self.flow.narrow(node, Part(member));
                }
            }
            (Op::FunctionParameter, &[result_type, id]) => {
                if self.leads(result_type) {
                    self.origins
                        .insert(Id(id), self.flow.parameter(self.function, Some(self.parameter_count)));
                }
                self.parameter_count += 1;
            }
            (Op::FunctionCall, &[result_type, id, callee, ref arguments @ ..]) => {
                self.call(result_type, id, callee, arguments)
            }
            (Op::ReturnValue, &[value]) => {
                if let Some(source) = self.origin(value) {
                    let returned = self.flow.parameter(self.function, None);
                    self.flow.add_source(returned, source);
                }
            }
            (Op::Variable | Op::Phi, &[result_type, id, ref operands @ ..]) if self.leads(result_type) => {
                let node = self.flow.add_root(None);
                self.origins.insert(Id(id), node);
                let storage_class_words = usize::from(instruction.opcode() == Op::Variable);
                self.late_sources
                    .extend(operands.iter().skip(storage_class_words).map(|&operand| (node, operand)));
            }
            (Op::Line | Op::VectorShuffle, _) => {}
            (opcode, _)
                if ARITHMETIC.contains(&opcode.0) && opcode != Op::Select || opcode.only_branches() => {}
            _ if words.iter().any(|&word| self.origins.get(Id(word)).is_some()) => {
                self.scan_operands(instruction)
            }
            _ => {}
        }
    }

    fn leads(&self, type_id: u32) -> bool {
        self.leading_types.get(Id(type_id)).is_some()
    }

    /// The node of an operand. For a global variable, asking is what makes this function use it.
    #[inline(always)]
    fn origin(&mut self, id: u32) -> Option<u32> {
        let node = self.origins.get(Id(id))?;
        match self.flow.node(node).mention {
            Some(mention) if mention.function != Some(self.function) => {
                let own = self.flow.add_root(Some(Mention { function: Some(self.function), ..mention }));
                self.origins.insert(Id(id), own);
                Some(own)
            }
            _ => Some(node),
        }
    }

    fn add_source(&mut self, node: u32, operand: u32) {
        if let Some(source) = self.origin(operand) {
            self.flow.add_source(node, source);
        }
    }

    fn store(&mut self, pointer: u32, value: u32) {
        let (target, source) = (self.origin(pointer), self.origin(value));
        match (target, source) {
            (Some(target), Some(source)) => self.flow.add_source(target, source),
            // A null pointer that is put aside writes to nothing that it could point to.
            (Some(_), None) if self.module.type_of(Id(value)).is_some_and(|id| self.leads(id.0.0)) => {}
            (Some(target), None) => self.flow.access(target, Access::WRITE),
            (None, _) => {}
        }
    }

    fn call(&mut self, result_type: u32, id: u32, callee: u32, arguments: &[u32]) {
        let Some(callee) = self.module.function_index(Id(callee)) else { return };
        for (&argument, index) in arguments.iter().zip(0..) {
            if let Some(source) = self.origin(argument) {
                let parameter = self.flow.parameter(callee, Some(index));
                self.flow.add_source(parameter, source);
            }
        }
        if self.leads(result_type) {
            self.origins.insert(Id(id), self.flow.parameter(callee, None));
        }
    }

    /// Any other instruction either passes its operands on in its result, or accesses them.
    fn scan_operands(&mut self, instruction: Instruction) {
        let module = self.module;
        let extended = module.extended_instruction(instruction);
        let is_extended = matches!(instruction.opcode(), Op::ExtInst | Op::ExtInstWithForwardRefsKHR);
        let is_debug_information = matches!(
            extended,
            None | Some((Kind::ShaderDebugInfo | Kind::OpenClDebugInfo | Kind::DebugInfo, _))
        );
        if is_extended && is_debug_information {
            return;
        }
        let result = instruction
            .result_id()
            .filter(|_| instruction.result_type().is_some_and(|id| self.leads(id.0.0)));
        let merged = result.map(|_| self.flow.add_root(None));
        module.for_each_used_id(instruction, &mut |id| {
            let Some(node) = self.origin(id.0) else { return };
            match merged {
                Some(merged) if reinterprets(instruction.opcode()) => {
                    let bytes = self.flow.narrow(node, Part::ANY);
                    self.flow.add_source(merged, bytes);
                }
                Some(merged) => self.flow.add_source(merged, node),
                None => self.flow.access(node, module.access_of(instruction, id)),
            }
        });
        if let (Some(result), Some(merged)) = (result, merged) {
            self.origins.insert(result, merged);
        }
    }
}

fn reinterprets(opcode: Op) -> bool {
    matches!(opcode, Op::Bitcast | Op::RawAccessChainNV)
}
