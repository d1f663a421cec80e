//! Which samplers are used with which images, and which of them compare depths.
//!
//! Each function is summed up in terms of its own parameters, and each call fills those in. So a
//! helper that is called with two images and two samplers gives two pairs, and not four.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use typed_index_collections::TiVec;

use super::budget::Budget;
use super::{DescriptorType, Reflector};
use crate::binary::{FunctionIndex, Id, Instruction, VariableId, views};
use crate::grammar::{Class, Op, StorageClass};
use crate::module::{Module, Type};

/// All the ways in which a module's entry points sample images.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Samplings {
    /// By the ids of the image and the sampler.
    pub pairs: Vec<Sampling>,
    /// Whether the limit on reflection has left some out.
    pub is_cut: bool,
}

/// An image and the sampler that it is sampled with. An array or a heap stands for all its elements.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Sampling {
    /// The image's variable.
    pub image: VariableId,
    /// The sampler's variable. For a combined image sampler it is the same.
    pub sampler: VariableId,
    /// Whether there is a depth reference, which takes a depth image and a comparison sampler.
    pub compares: bool,
    /// The indexes of the entry points that do it.
    pub entry_points: Vec<usize>,
}

/// Each handle is a global variable, or a parameter of the function in whose summary it stands.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Pair {
    image: Id,
    sampler: Id,
    compares: bool,
}

impl Module {
    /// Follows images and samplers through calls, local variables and choices to where they are sampled.
    pub fn samplings(&self) -> Samplings {
        let mut tracer = Tracer::new(self);
        for &function in self.call_graph().callers_first.iter().rev() {
            tracer.summaries[function] = tracer.summary(function);
        }
        let mut users: BTreeMap<Pair, Vec<usize>> = BTreeMap::new();
        for (index, entry_point) in self.entry_points().enumerate() {
            let Some(function) = self.function_index(entry_point.function) else { continue };
            for &pair in tracer.summaries[function].iter().take_while(|_| tracer.budget.take(1)) {
                users.entry(pair).or_default().push(index);
            }
        }
        let reflector = Reflector::new(self);
        // A struct that holds both leads to both, and so does a combined image sampler.
        let pairs = users.into_iter().filter_map(|(Pair { image, sampler, compares }, entry_points)| {
            let is_sound = !reflector.is_only(image, true)? && !reflector.is_only(sampler, false)?;
            is_sound.then_some(Sampling {
                image: VariableId(image),
                sampler: VariableId(sampler),
                compares,
                entry_points,
            })
        });
        Samplings { pairs: pairs.collect(), is_cut: tracer.budget.is_spent() }
    }
}

impl Reflector<'_> {
    /// Whether a variable holds nothing but samplers, or else nothing but images. `None` if it is no variable.
    fn is_only(&self, id: Id, samplers: bool) -> Option<bool> {
        let element = self.module.variable(id)?.data_type.map(|id| self.layouts.innermost(id));
        let wanted = if samplers { DescriptorType::Sampler } else { DescriptorType::SampledImage };
        Some(element.is_some_and(|element| self.descriptor_type(element) == wanted))
    }
}

struct Tracer<'m> {
    module: &'m Module,
    /// What is stored to each local or private variable, returned by each function, and passed to each parameter.
    sources: FxHashMap<Id, Vec<Id>>,
    summaries: TiVec<FunctionIndex, BTreeSet<Pair>>,
    budget: Budget,
}

impl<'m> Tracer<'m> {
    fn new(module: &'m Module) -> Self {
        let leading_types = super::leading_types::leading_types(module);
        let leads =
            |value: Id| module.type_of(value).is_some_and(|id| leading_types.get(id.into()).is_some());
        let mut sources: FxHashMap<Id, Vec<Id>> = FxHashMap::default();
        for (index, function) in module.function_table().iter_enumerated() {
            for instruction in module.function_instructions(index) {
                let mut add = |target, value| sources.entry(target).or_default().push(value);
                if let Some(views::Store { pointer, object, .. }) =
                    instruction.view().filter(|it: &views::Store| leads(it.object))
                {
                    add(module.pointer_root(pointer), object);
                } else if let Some(views::ReturnValue { value }) =
                    instruction.view().filter(|it: &views::ReturnValue| leads(it.value))
                {
                    add(function.id.into(), value);
                } else {
                    arguments(module, instruction)
                        .filter(|&(_, argument)| leads(argument))
                        .for_each(|(to, from)| add(to, from));
                }
            }
        }
        let summaries = module.functions().iter().map(|_| BTreeSet::new()).collect();
        Self { module, sources, summaries, budget: Budget::new(module) }
    }

    fn summary(&self, function: FunctionIndex) -> BTreeSet<Pair> {
        let module = self.module;
        let mut pairs = BTreeSet::new();
        let mut add = |image, sampler, compares| {
            let samplers = self.origins(sampler, function);
            for image in
                self.origins(image, function).into_iter().take_while(|_| self.budget.take(samplers.len()))
            {
                pairs.extend(samplers.iter().map(|&sampler| Pair { image, sampler, compares }));
            }
        };
        for instruction in module.function_instructions(function) {
            for (sampled_image, compares) in sampled_images(module, instruction) {
                for origin in self.origins(sampled_image, function) {
                    match module.definition(origin).map(|found| (found.opcode(), found.operand_words())) {
                        Some((Op::SampledImage, &[_, _, image, sampler])) => {
                            add(Id(image), Id(sampler), compares)
                        }
                        _ => add(origin, origin, compares),
                    }
                }
            }
            for call in module.call_graph().calls_at(instruction.key()) {
                let passed: FxHashMap<_, _> = arguments(module, instruction).collect();
                let filled = |handle| passed.get(&handle).copied().unwrap_or(handle);
                for pair in self.summaries[call.callee].iter().take_while(|_| self.budget.take(1)) {
                    add(filled(pair.image), filled(pair.sampler), pair.compares);
                }
            }
        }
        pairs
    }

    /// The global variables, the parameters of `function` and the `OpSampledImage` results that a handle may come from.
    fn origins(&self, handle: Id, function: FunctionIndex) -> Vec<Id> {
        let module = self.module;
        let (mut origins, mut pending, mut seen) = (Vec::new(), vec![handle], FxHashSet::default());
        while let Some(id) = pending.pop().filter(|_| self.budget.take(1)) {
            let Some(definition) = module.definition(id).filter(|_| seen.insert(id)) else { continue };
            let is_origin = match definition.opcode() {
                Op::SampledImage => true,
                Op::FunctionParameter => module.function_holding(definition.index()) == Some(function),
                _ => module.variable(id).is_some_and(|it| it.storage_class == StorageClass::UniformConstant),
            };
            let before = pending.len();
            if is_origin {
                origins.push(id);
            } else if let Some(views::FunctionCall { function: callee, .. }) = definition.view() {
                pending.push(callee.into());
            } else if let Op::Variable | Op::Function | Op::FunctionParameter = definition.opcode() {
                pending.extend(self.sources.get(&id).into_iter().flatten());
            } else if let Some(derived) = crate::analysis::Derivation::of(definition) {
                pending.push(derived.base);
            } else if definition.result_type().is_some_and(|id| may_hold_handle(module.get_type(id))) {
                module.for_each_used_id(definition, &mut |operand| pending.push(operand));
            }
            self.budget.take(pending.len() - before);
        }
        origins
    }
}

/// What an instruction samples, each with whether there is a depth reference. Block matching takes two.
fn sampled_images(module: &Module, instruction: Instruction) -> Vec<(Id, bool)> {
    let (opcode, mut found) = (instruction.opcode(), Vec::new());
    if opcode.class() == Class::Image && opcode != Op::Image {
        let compares = opcode.entry().is_some_and(|entry| entry.name().contains("Dref"));
        module.for_each_used_id(instruction, &mut |id| {
            if let Some(Type::SampledImage { .. }) = module.value_type(id) {
                found.push((id, compares));
            }
        });
    }
    found
}

/// For a call, each parameter with its argument.
fn arguments<'m>(module: &'m Module, instruction: Instruction<'m>) -> impl Iterator<Item = (Id, Id)> {
    let call = instruction.view::<views::FunctionCall>();
    let callee = call.and_then(|call| Some((module.function_index(call.function)?, call.arguments)));
    callee.into_iter().flat_map(|(callee, arguments)| {
        module.parameters(callee).filter_map(Instruction::result_id).zip(arguments.iter().copied())
    })
}

fn may_hold_handle(found: Option<Type>) -> bool {
    !matches!(
        found,
        None | Some(
            Type::Bool | Type::Int { .. } | Type::Float { .. } | Type::Vector { .. } | Type::Matrix { .. }
        )
    )
}
