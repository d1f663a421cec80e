//! What the walk has noted: whether each is a hazard after all, and what to say about it.

use super::name;
use super::uniformity::{Analysis, Node, Uniformity, possible_branches};
use crate::analysis::Graph;
use crate::binary::{BlockIndex, FunctionIndex, Id, Instruction, InstructionIndex, TypeId, views};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::rules::hazards as rules;
use crate::grammar::{Class, Decoration, Op};
use crate::module::{ConstantValue, Module, Type};
use crate::number::NumberFormat;

#[derive(Clone, Copy)]
pub(super) enum Hazard {
    Derivative,
    Barrier {
        group: Uniformity,
    },
    /// `operand` is the pointer or handle that is accessed.
    Index {
        operand: Id,
    },
    Uninitialized {
        variable: Id,
    },
    /// `index` holds `constant`. A kernel may point just past an array, if it does not look there.
    Bounds {
        composite: TypeId,
        index: Id,
        constant: Id,
        may_point_past: bool,
    },
}

pub(super) struct Suspect {
    pub instruction: InstructionIndex,
    pub hazard: Hazard,
    /// What must be uniform.
    pub node: Node,
}

impl Suspect {
    pub fn is_hazard(&self, module: &Module, analysis: &Analysis) -> bool {
        let (instruction, uniformity) = (module.at(self.instruction), analysis.uniformity(self.node));
        match self.hazard {
            Hazard::Derivative => uniformity > Uniformity::Quad,
            Hazard::Barrier { group } => uniformity > group,
            // Vulkan asks for no decoration where a subgroup agrees (VUID-RuntimeSpirv-subgroupSize-10149).
            Hazard::Index { operand } => {
                uniformity > Uniformity::Subgroup
                    && module.decoration(operand, Decoration::NonUniform).is_none()
                    && needs_decorations(module)
            }
            Hazard::Uninitialized { .. } => {
                users(module, instruction).any(|user| looks_at(module, user, instruction))
            }
            Hazard::Bounds { composite, constant, may_point_past, .. } => {
                let is_just_past = out_of_bounds(module, composite, constant)
                    .is_some_and(|(index, length)| index == length.into());
                let is_accessed =
                    || users(module, instruction).any(|user| matches!(user.opcode(), Op::Load | Op::Store));
                (!(may_point_past && is_just_past) || is_accessed())
                    && runs_as_specialized(module, instruction).unwrap_or(true)
            }
        }
    }

    pub fn diagnostic(&self, module: &Module, analysis: &Analysis) -> Diagnostic {
        let instruction = module.at(self.instruction);
        let (opcode, on) = (instruction.opcode(), |id| operand_index(module, instruction, id));
        let mut diagnostic = match self.hazard {
            Hazard::Derivative => {
                let advice = match opcode.class() {
                    Class::Image if opcode != Op::ImageQueryLod => {
                        "Sample before the branch, or give the level or the gradients yourself"
                    }
                    _ => "Work it out before the branch",
                };
                let message = format!(
                    "{opcode} needs all four invocations of a quad, but some may be absent here, so its result is undefined. {advice}"
                );
                Diagnostic::new(&rules::DIVERGENT_DERIVATIVE, message)
            }
            Hazard::Barrier { group } => {
                let group = if group == Uniformity::Subgroup { "subgroup" } else { "workgroup" };
                let message = format!(
                    "Every invocation of the {group} must reach this {opcode}, but some may not, which can hang the device. \
                     Move it out of the branch or loop, or make the condition the same for the whole {group}"
                );
                Diagnostic::new(&rules::DIVERGENT_BARRIER, message)
            }
            Hazard::Index { operand } => {
                Diagnostic { operand: on(operand), ..non_uniform_index(module, opcode, operand) }
            }
            Hazard::Uninitialized { variable } => uninitialized_read(module, instruction, variable),
            Hazard::Bounds { composite, index, constant, .. } => {
                Diagnostic { operand: on(index), ..index_out_of_bounds(module, composite, constant) }
            }
        };
        diagnostic.related.extend(analysis.explain(module, self.node));
        diagnostic.at(instruction)
    }
}

fn operand_index(module: &Module, instruction: Instruction, id: Id) -> Option<u32> {
    let mut values = module.operands(instruction).map(|operand| operand.value);
    values
        .position(|value| matches!(value, crate::binary::OperandValue::Id(found) if found == id))
        .map(|index| index as u32)
}

/// With descriptor heaps and bindless handles, any access may be non-uniform.
fn needs_decorations(module: &Module) -> bool {
    use crate::grammar::Capability;
    struct IsBindless(bool);
    let is_bindless = |module: &Module| {
        let mut declared = module.instructions().take_while(|found| found.opcode() == Op::Capability);
        IsBindless(declared.any(|found| matches!(*found.operand_words(), [word] if matches!(Capability(word), Capability::DescriptorHeapEXT | Capability::BindlessTextureNV))))
    };
    !module.cached(is_bindless).0
}

fn non_uniform_index(module: &Module, opcode: Op, operand: Id) -> Diagnostic {
    let made_from = |&id: &Id| {
        let definition = module.definition(id)?;
        match definition.view::<crate::analysis::AccessChain>() {
            Some(chain) if module.variable(chain.base).is_some() => chain.indexes.first().copied(),
            _ => definition.view::<views::Unary>().map(|unary| unary.operand),
        }
    };
    let mut ancestors = std::iter::successors(Some(operand), made_from).take(8);
    let marked = ancestors.find(|&id| module.decoration(id, Decoration::NonUniform).is_some());
    let accessed = name(module, operand);
    let advice = match marked {
        Some(marked) => format!(
            "The decoration on {} does not carry over: put nonuniformEXT around the whole operand, or decorate {accessed} itself",
            name(module, marked)
        ),
        None => {
            "Put nonuniformEXT or NonUniformResourceIndex around the index, right where it is used".into()
        }
    };
    let message = format!(
        "The descriptor that {opcode} accesses differs between invocations, but {accessed} is not decorated NonUniform. {advice}"
    );
    let diagnostic = Diagnostic::new(&rules::NON_UNIFORM_INDEX, message);
    let is_chain = |found: &Instruction| {
        found
            .view::<crate::analysis::AccessChain>()
            .is_some_and(|chain| module.variable(chain.base).is_some())
    };
    match std::iter::successors(Some(operand), made_from)
        .take(8)
        .filter_map(|id| module.definition(id))
        .find(is_chain)
    {
        Some(chain) => diagnostic.related(chain, "The descriptor is picked from its array here"),
        None => diagnostic,
    }
}

fn users<'m>(module: &'m Module, instruction: Instruction) -> impl Iterator<Item = Instruction<'m>> {
    let found = module.function_holding(instruction.index()).zip(instruction.result_id());
    found
        .into_iter()
        .flat_map(|(function, result)| module.use_lists(function).users(result))
        .map(|user| module.at(user))
}

/// Compilers store to part of a vector by loading all of it, replacing that part, and storing it back.
fn looks_at(module: &Module, user: Instruction, load: Instruction) -> bool {
    let replaced = match (user.view(), user.view()) {
        (Some(views::CompositeInsert { composite, .. }), _) => composite,
        (_, Some(views::VectorShuffle { first, second, .. })) if first != second => first,
        _ => return true,
    };
    let is_stored_back = |next: Instruction| match (next.view(), load.view()) {
        (Some(views::Store { pointer, .. }), Some(views::Load { pointer: loaded, .. })) => {
            module.pointer_root(pointer) == module.pointer_root(loaded)
        }
        _ => next.opcode() == Op::CompositeInsert,
    };
    Some(replaced) != load.result_id() || !users(module, user).take(1).any(is_stored_back)
}

fn uninitialized_read(module: &Module, load: Instruction, variable: Id) -> Diagnostic {
    let is_whole = load.view().is_some_and(|views::Load { pointer, .. }| pointer == variable);
    let (part, called) = (if is_whole { "" } else { "this part of " }, name(module, variable));
    let message = format!(
        "No store to {part}{called} can come before this read, so its value is undefined. Give it a value first"
    );
    let diagnostic = Diagnostic::new(&rules::UNINITIALIZED_READ, message);
    match module.definition(variable) {
        Some(declaration) => {
            diagnostic.related(declaration, format!("{called} is declared here, with no initializer"))
        }
        None => diagnostic,
    }
}

/// The index and the length, if a constant lies outside a composite.
pub(super) fn out_of_bounds(module: &Module, composite: TypeId, constant: Id) -> Option<(i128, u64)> {
    let ConstantValue::Number(number) = module.constant(constant)?.value else { return None };
    let index = match number.format {
        NumberFormat::Unsigned(_) => i128::from(number.unsigned()),
        NumberFormat::Signed(_) => i128::from(number.signed()),
        NumberFormat::Float(_) => return None,
    };
    let length = match module.get_type(composite)? {
        Type::Array { length, .. } => module.constant(length)?.value.to_u64()?,
        Type::Vector { count, .. } | Type::Matrix { count, .. } => count.into(),
        Type::RuntimeArray { .. } if index < 0 => u64::MAX,
        _ => return None,
    };
    (!(0..length.into()).contains(&index)).then_some((index, length))
}

fn index_out_of_bounds(module: &Module, composite: TypeId, constant: Id) -> Diagnostic {
    let (index, length) = out_of_bounds(module, composite, constant).unwrap_or_default();
    let length_id = match module.get_type(composite) {
        Some(Type::Array { length, .. }) => Some(length.into()),
        _ => None,
    };
    let specialized =
        [(Some(constant), "index"), (length_id, "length")].into_iter().filter_map(|(id, what)| {
            Some((module.definition(module.constant(id?).filter(|found| found.is_specializable)?.id)?, what))
        });
    let is_specialized = specialized.clone().next().is_some();
    let message = format!(
        "Index {index} is outside {}{}, so what is accessed is undefined. {}",
        module.type_name(composite),
        if is_specialized { " with the present specialization" } else { "" },
        if index < 0 || length == 0 {
            "Use an index that is not negative".into()
        } else {
            format!("Use an index below {length}")
        },
    );
    let mut diagnostic = Diagnostic::new(&rules::INDEX_OUT_OF_BOUNDS, message);
    for (definition, what) in specialized {
        diagnostic =
            diagnostic.related(definition, format!("The {what} comes from this specialization constant"));
    }
    match module.definition(composite) {
        Some(declaration) => diagnostic.related(declaration, "This is the type that is indexed"),
        None => diagnostic,
    }
}

/// Whether the present values of the specialization constants let an instruction run.
fn runs_as_specialized(module: &Module, instruction: Instruction) -> Option<bool> {
    struct Reached(Vec<bool>);
    let reached = |module: &Module, function: FunctionIndex| {
        let flow = module.control_flow(function);
        let mut reached = vec![false; flow.blocks.len() + 1];
        for block in Graph::new(reached.len(), &possible_branches(module, flow, |_| true))
            .reverse_post_order([BlockIndex(0)])
        {
            reached[usize::from(block)] = true;
        }
        Reached(reached)
    };
    let function = module.function_holding(instruction.index())?;
    let block = module.control_flow(function).block_holding(instruction.index())?;
    Some(module.cached_for(function, reached).0[usize::from(block)])
}
