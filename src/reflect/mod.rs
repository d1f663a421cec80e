//! What a host program must know to run a module: entry points, resources, layouts and kernels.

mod access;
mod block;
mod budget;
mod clspv;
mod descriptor;
mod entry_point;
mod entry_point_uses;
mod execution_mode;
mod extent;
mod heap;
mod host;
mod kernel;
mod layout;
mod layout_rule;
mod leading_types;
mod loose;
mod measure;
mod opencl;
mod pointer_flow;
mod sampling;
mod spec_constant;
mod specialization;
mod stage;
mod usage;
mod workgroup;

pub use crate::analysis::Access;
pub use access::{MemberUse, VariableUse};
pub use block::{ArrayLevel, Block, BlockMember, MatrixLayout};
pub use clspv::{ClspvProperty, ClspvReflection, LiteralSampler};
pub use descriptor::{Descriptor, DescriptorImage, DescriptorType, PushConstant};
pub use entry_point::{ByteRange, EntryPoint, Payload};
pub use execution_mode::DeclaredMode;
pub use heap::{Heap, HeapView};
pub use host::{HostLanguage, HostStructError};
pub use kernel::{Kernel, KernelArgument};
pub(crate) use layout::Layouts;
pub use layout_rule::LayoutRule;
pub use loose::LooseResource;
pub use opencl::LinkedSymbol;
pub use sampling::{Sampling, Samplings};
pub use spec_constant::SpecConstant;
pub use stage::StageVariable;

use std::cell::OnceCell;

use crate::binary::{Id, TypeId};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::rules::reading::{MISSING_OFFSET, REFLECTION_TOO_LARGE};
use crate::grammar::{Decoration, Op};
use crate::module::{AppliedDecoration, IdMap, Module, Variable};
use budget::Budget;

/// The part of a [`Report`](crate::Report) that this layer works out.
pub(crate) struct Reflection {
    pub entry_points: Vec<EntryPoint>,
    pub descriptors: Vec<Descriptor>,
    pub loose_resources: Vec<LooseResource>,
    pub push_constants: Vec<PushConstant>,
    pub heaps: Vec<Heap>,
    pub layouts: Vec<Block>,
    pub spec_constants: Vec<SpecConstant>,
    pub kernels: Vec<Kernel>,
    pub clspv: Option<ClspvReflection>,
    pub linkage: Vec<LinkedSymbol>,
    pub specialization_faults: Vec<Diagnostic>,
    /// Why the rest cannot be relied on.
    pub diagnostic: Option<Diagnostic>,
}

impl Module {
    pub(crate) fn reflection(&self) -> &Reflection {
        self.cached(Reflection::new)
    }
}

impl Reflection {
    fn new(module: &Module) -> Self {
        let reflector = Reflector::new(module);
        let descriptors = reflector.descriptors();
        let push_constants = reflector.push_constants();
        let (heaps, heap_views) = reflector.heaps();
        let layouts = reflector.other_layouts(&descriptors, &push_constants);
        let entry_points = reflector.entry_points(&descriptors, &heap_views);
        let (mut kernels, clspv) = reflector.clspv();
        kernels.append(&mut reflector.opencl_kernels(&entry_points));
        let spec_constants = reflector.spec_constants();
        Self {
            specialization_faults: reflector.specialization_faults(&entry_points, &spec_constants),
            loose_resources: reflector.loose_resources(&descriptors),
            entry_points,
            descriptors,
            push_constants,
            heaps,
            layouts,
            spec_constants,
            kernels,
            clspv,
            linkage: reflector.linkage(),
            diagnostic: reflector.diagnostic(),
        }
    }

    /// The index of each descriptor's variable.
    pub fn descriptor_indexes(&self) -> IdMap {
        let mut indexes = IdMap::default();
        for (descriptor, index) in self.descriptors.iter().zip(0..) {
            indexes.insert(descriptor.id.into(), index);
        }
        indexes
    }

    /// The descriptors that an entry point uses, by set and binding.
    pub fn descriptors_of(&self, entry_point: &EntryPoint, indexes: &IdMap) -> Vec<&Descriptor> {
        let ids = entry_point.descriptors.iter();
        let mut used: Vec<_> =
            ids.filter_map(|&id| self.descriptors.get(indexes.get(id.into())? as usize)).collect();
        crate::collections::sort_by_key(&mut used, |it: &&Descriptor| {
            u64::from(it.set) << 32 | u64::from(it.binding)
        });
        used
    }

    /// Whether a limit left some of it out.
    pub fn is_cut(&self) -> bool {
        self.diagnostic.as_ref().is_some_and(|found| found.code == REFLECTION_TOO_LARGE.code)
    }
}

/// What the passes share. Each file adds its own pass.
struct Reflector<'m> {
    module: &'m Module,
    /// The variables outside functions, in file order.
    variables: Vec<Variable>,
    layouts: Layouts<'m>,
    budget: Budget,
    /// The first member of a block that has no offset.
    member_without_offset: OnceCell<(TypeId, u32)>,
    /// The structs that are inputs or outputs.
    stage_blocks: OnceCell<IdMap>,
    has_only_nv_rays: OnceCell<bool>,
}

impl<'m> Reflector<'m> {
    fn new(module: &'m Module) -> Self {
        let variables = module.variables().collect();
        Self {
            module,
            variables,
            layouts: Layouts::new(module),
            budget: Budget::new(module),
            member_without_offset: OnceCell::new(),
            stage_blocks: OnceCell::new(),
            has_only_nv_rays: OnceCell::new(),
        }
    }

    fn diagnostic(&self) -> Option<Diagnostic> {
        if self.budget.is_spent() || self.layouts.is_full() {
            let message = "The reflection is incomplete: it is over the limit on uses of resources or on matrix layouts";
            return Some(Diagnostic::new(&REFLECTION_TOO_LARGE, message));
        }
        let &(id, member) = self.member_without_offset.get()?;
        let message = format!("Member {member} of the block {} has no Offset, and is shown at 0", id.0);
        Some(Diagnostic::new(&MISSING_OFFSET, message).at(self.module.definition(id)?))
    }

    fn name(&self, target: impl Into<Target>) -> Option<String> {
        self.budget.text(match target.into() {
            Target::Id(id) => self.module.name(id),
            Target::Member(id, member) => self.module.member_name(id, member),
        })
    }

    fn string_decoration(&self, target: impl Into<Target>, decoration: Decoration) -> Option<String> {
        self.budget.text(target.into().decoration(self.module, decoration).map(|found| found.string()))
    }
}

/// What a name or a decoration can be about.
#[derive(Clone, Copy)]
enum Target {
    Id(Id),
    Member(TypeId, u32),
}

impl<T: Into<Id>> From<T> for Target {
    fn from(id: T) -> Self {
        Self::Id(id.into())
    }
}

impl Target {
    fn decoration(self, module: &Module, decoration: Decoration) -> Option<AppliedDecoration<'_>> {
        match self {
            Self::Id(id) => module.decoration(id, decoration),
            Self::Member(id, member) => module.member_decoration(id, member, decoration),
        }
    }

    fn has(self, module: &Module, decoration: Decoration) -> bool {
        self.decoration(module, decoration).is_some()
    }

    /// The number that a decoration gives, as a literal or as the id of a constant.
    fn number(self, module: &Module, decoration: Decoration) -> Option<u32> {
        let found = self.decoration(module, decoration)?;
        match found.instruction.opcode() {
            Op::DecorateId | Op::MemberDecorateIdEXT => module.constant_u32(Id(found.value()?)),
            _ => found.value(),
        }
    }

    /// Those of `candidates` that the target has.
    fn which_of(self, module: &Module, candidates: &[Decoration]) -> Vec<Decoration> {
        candidates.iter().copied().filter(|&decoration| self.has(module, decoration)).collect()
    }
}
