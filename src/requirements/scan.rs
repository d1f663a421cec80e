//! The one pass over a module that gathers what its instructions demand.

use super::declared::Declared;
use super::demand::{Demand, Strength, Subject, VulkanSubject};
use super::plan::{Interest, Plan, Plans};
use super::rules::{Placement, Traits};
use super::vulkan::Limit;
use super::vulkan::registry::Member;
use crate::binary::{Id, Instruction, OperandValue};
use crate::grammar::{
    AddressingModel, BuiltIn, Capability, Category, Decoration, Entry, GroupOperation, Kind, MemoryModel, Op,
    Version,
};
use crate::module::{Grade, IdMap, Module};
use crate::reflect::EntryPoint;

const AMD_BALLOT: &str = "SPV_AMD_shader_ballot";
const ONLY_IF_USED: [BuiltIn; 3] = [BuiltIn::PointSize, BuiltIn::ClipDistance, BuiltIn::CullDistance];
/// Marks an entry that every module may use.
const FREE: u16 = u16::MAX;

pub(super) struct Scan<'m> {
    pub module: &'m Module,
    pub declared: Declared<'m>,
    /// Whether the module is for OpenCL, even if it fails to declare `Kernel`.
    pub is_kernel: bool,
    pub has_logical_pointers: bool,
    /// The [`Traits`] of the types and narrow values seen so far.
    pub id_traits: IdMap,
    /// The union of those of the types.
    pub any_traits: Traits,
    /// For each array type, what is left when all arrays are taken off.
    pub innermost_elements: IdMap,
    /// The index of the instruction that demands are booked to.
    pub current: u32,
    /// The instructions that use each entry that is not free.
    entry_uses: Vec<(Entry, Vec<u32>)>,
    /// By [`Entry::index`], one more than the entry's index in `entry_uses`, or [`FREE`].
    entry_indexes: Vec<u16>,
    pub placements: Vec<Placement>,
    pub demands: Vec<Demand>,
    /// The most that any entry point takes of each.
    pub limits: Vec<Limit>,
}

impl<'m> Scan<'m> {
    pub fn new(module: &'m Module) -> Self {
        let declared = Declared::new(module);
        let models = module.memory_model();
        let addressing = models.map(|models| models.addressing);
        let mut scan = Self {
            module,
            is_kernel: declared.has(Capability::Kernel)
                || models.is_some_and(|it| it.memory == MemoryModel::OpenCL),
            has_logical_pointers: !matches!(
                addressing,
                Some(AddressingModel::Physical32 | AddressingModel::Physical64)
            ),
            declared,
            id_traits: module.id_map(),
            innermost_elements: IdMap::default(),
            any_traits: Traits::NONE,
            current: 0,
            entry_uses: Vec::new(),
            entry_indexes: Vec::new(),
            placements: Vec::new(),
            demands: Vec::new(),
            limits: Vec::new(),
        };
        let mut plans = Plans::default();
        module.instructions().scan_unless(Grade::ROUTINE, |instruction| {
            if scan.any_traits.has(Traits::NARROW) {
                scan.current = instruction.index();
                scan.narrow_values(instruction);
            }
            let plan = plans.of(instruction.opcode());
            if scan.is_of_interest(instruction, plan) {
                scan.visit(instruction, plan);
            }
        });
        scan
    }

    /// With the rules that need reflection, for these of the module's entry points.
    pub fn for_entry_points(module: &'m Module, entry_points: &[EntryPoint]) -> Self {
        let mut scan = Self::new(module);
        scan.layouts(module.reflection());
        scan.stages(module.reflection(), entry_points);
        scan
    }

    #[inline(always)]
    fn is_of_interest(&self, instruction: Instruction, plan: Plan) -> bool {
        let words = instruction.operand_words();
        let result_has = |traits| words.first().is_some_and(|&id| self.traits(Id(id)).has(traits));
        !plan.is_plain(words)
            || match plan.interest {
                Interest::Operands => false,
                Interest::PointerResult => result_has(Traits::POINTER),
                Interest::AccessChain => self.any_traits.has(Traits::DESCRIPTOR_ARRAY),
                Interest::Select => result_has(Traits::POINTER.with(Traits::NOT_SCALAR)),
                Interest::Dot => self.any_traits.has(Traits::ENCODED16),
                Interest::ExtendedInstruction | Interest::Always => true,
            }
    }

    #[inline(never)]
    fn visit(&mut self, instruction: Instruction<'m>, plan: Plan) {
        self.current = instruction.index();
        if let Some((set, number)) = self.module.extended_instruction(instruction) {
            self.use_entry(set.by_value(number));
        }
        if plan.interest == Interest::Always {
            self.use_value(Kind::Op, instruction.opcode().0);
        }
        match (instruction.opcode(), instruction.operand_words()) {
            (_, words) if plan.is_plain(words) => {}
            // The commonest need no decoder.
            (Op::Variable, &[_, _, class, ..]) => self.use_entry(Kind::StorageClass.by_value(class)),
            (Op::Decorate, &[_, decoration, _]) | (Op::MemberDecorate, &[_, _, decoration, _])
                if Decoration(decoration).integer_count() == Some(1) =>
            {
                self.use_entry(Kind::Decoration.by_value(decoration))
            }
            _ => self.operands(instruction),
        }
        (plan.rule)(self, instruction);
    }

    fn operands(&mut self, instruction: Instruction<'m>) {
        let mut memory_masks = 0;
        for operand in self.module.operands(instruction) {
            match (operand.value, operand.spec) {
                // Every gl_PerVertex block names these. Only their use counts, which is a rule of its own.
                (OperandValue::Enumerant(Kind::BuiltIn, value), _)
                    if ONLY_IF_USED.contains(&BuiltIn(value)) => {}
                (OperandValue::Enumerant(kind, value), _) => {
                    memory_masks += usize::from(kind == Kind::MemoryAccess);
                    self.use_value(kind, value);
                    self.enumerant_rules(instruction, kind, value);
                }
                (OperandValue::Id(id), Some(spec)) if spec.kind != Kind::IdRef => {
                    self.scope_or_semantics(instruction, spec, id);
                }
                _ => {}
            }
        }
        if memory_masks > 1 {
            self.require_version(Version::new(1, 4), "a copy with two memory operands");
        }
    }

    /// Books an opcode, an enumerant, or each bit of a mask.
    pub fn use_value(&mut self, kind: Kind, value: u32) {
        if kind.category() != Category::BitEnum {
            return self.use_entry(kind.by_value(value));
        }
        let mut bits = value;
        while bits != 0 {
            self.use_entry(kind.by_value(1 << bits.trailing_zeros()));
            bits &= bits - 1;
        }
    }

    fn use_entry(&mut self, entry: Option<Entry>) {
        let Some(entry) = entry else { return };
        match self.entry_indexes.get(entry.index()) {
            Some(&FREE) => {}
            None | Some(0) => self.first_use(entry),
            Some(&index) => self.entry_uses[usize::from(index) - 1].1.push(self.current),
        }
    }

    #[cold]
    fn first_use(&mut self, entry: Entry) {
        self.entry_indexes.resize(self.entry_indexes.len().max(entry.index() + 1), 0);
        self.entry_indexes[entry.index()] = if entry.is_free() {
            FREE
        } else {
            self.entry_uses.push((entry, vec![self.current]));
            self.entry_uses.len() as u16
        };
    }

    /// The instructions that use an opcode or enumerant for which `wanted` holds.
    pub fn uses_of(&self, wanted: &dyn Fn(Entry) -> bool) -> Vec<u32> {
        let entries = self.entry_uses.iter().filter(|(entry, _)| wanted(*entry));
        entries.flat_map(|(_, instructions)| instructions).copied().collect()
    }

    /// Books a demand to the current instruction.
    pub fn demand(&mut self, strength: Strength, subject: Subject, cause: &'static str) {
        let is_same =
            |it: &&mut Demand| it.subject == subject && it.strength == strength && it.cause == cause;
        match self.demands.iter_mut().find(is_same) {
            Some(demand) => demand.instructions.push(self.current),
            None => self.demands.push(Demand { subject, strength, cause, instructions: vec![self.current] }),
        }
    }

    pub fn demand_capability(&mut self, strength: Strength, capability: Capability, cause: &'static str) {
        self.demand(strength, Subject::Capability(capability), cause);
    }

    pub fn require(&mut self, capability: Capability, cause: &'static str) {
        self.demand_capability(Strength::Firm, capability, cause);
    }

    pub fn require_version(&mut self, version: Version, cause: &'static str) {
        self.demand(Strength::Firm, Subject::Version(version), cause);
    }

    pub fn require_of_vulkan(&mut self, subject: VulkanSubject, cause: &'static str) {
        self.demand(Strength::Firm, Subject::Vulkan(subject), cause);
    }

    pub fn require_member(&mut self, member: Member, cause: &'static str) {
        self.require_of_vulkan(VulkanSubject::Member(member), cause);
    }

    /// Comes last, so that the causes of the other rules, which say more, are listed first.
    pub fn add_grammar_demands(&mut self) {
        for (entry, instructions) in std::mem::take(&mut self.entry_uses) {
            let (kind, cause) = (entry.kind(), entry.name());
            if !entry.is_always_available() {
                let (subject, strength) =
                    (Subject::AvailabilityOf(entry), availability_strength(kind, entry));
                self.demands.push(Demand { subject, strength, cause, instructions: instructions.clone() });
            }
            // A capability's list is what it implies.
            if entry.capabilities().len() > 0 && kind != Kind::Capability {
                let (subject, strength) =
                    (Subject::CapabilitiesOf(entry), self.capability_strength(kind, entry));
                self.demands.push(Demand { subject, strength, cause, instructions });
            }
        }
    }

    fn capability_strength(&self, kind: Kind, entry: Entry) -> Strength {
        let has_amd_ballot = || self.declared.has_extension(AMD_BALLOT);
        let is_waived = match kind {
            Kind::Op => entry.extensions().any(|name| name == AMD_BALLOT) && has_amd_ballot(),
            Kind::GroupOperation => entry.value() <= GroupOperation::ExclusiveScan.0 && has_amd_ballot(),
            _ => false,
        };
        if is_waived { Strength::Possible } else { Strength::Firm }
    }
}

/// An opcode's version and extensions are checked through its capability, if it has one, and an
/// extended instruction's not at all.
fn availability_strength(kind: Kind, entry: Entry) -> Strength {
    let is_indirect =
        kind == Kind::Op && entry.capabilities().len() > 0 && entry.value() != Op::TerminateInvocation.0;
    if is_indirect || kind.is_extended_set() { Strength::Unenforced } else { Strength::Firm }
}
