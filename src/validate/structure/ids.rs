//! Which definitions an instruction can see: forward references, functions' own ids, and dominance (2.16.1).

use rustc_hash::FxHashSet;
use typed_index_collections::TiVec;

use super::decorations::check_line;
use super::rules;
use super::sections::is_non_semantic;
use crate::analysis::ControlFlow;
use crate::binary::{BlockIndex, FunctionIndex, Id, Instruction, InstructionIndex, TypeId, views};
use crate::grammar::{Capability, Class, Decoration, Kind, Op, ShaderDebugInfo};
use crate::validate::checker::{Checker, Site};

/// For each function, the global variables and built-in constants that it names, each with its first user.
pub type GlobalUses = TiVec<FunctionIndex, Vec<(Id, InstructionIndex)>>;

/// What there is to do about a use of a global id.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Watch {
    Nothing,
    /// Only some instructions may use it.
    Users,
    /// It goes into [`GlobalUses`], unless this function has put it there.
    Uses(Option<FunctionIndex>),
}

pub struct Ids<'c> {
    check: &'c Checker<'c>,
    /// By the index of each instruction before the first function.
    watches: Vec<Watch>,
    forward_pointers: FxHashSet<Id>,
    /// An id that is out of reach is reported once.
    reported: FxHashSet<Id>,
    uses: GlobalUses,
}

/// Where in a function the pass is.
struct Scope<'f> {
    function: FunctionIndex,
    start: u32,
    flow: Option<&'f ControlFlow>,
    block: Option<BlockIndex>,
    block_start: u32,
}

impl<'c> Ids<'c> {
    pub fn new(check: &'c Checker<'c>) -> Self {
        let module = check.module;
        let end =
            module.functions().first().map_or(module.instruction_count(), |first| first.instructions.start);
        let watch = |instruction: Instruction| match (instruction.opcode(), instruction.operand_words()) {
            (Op::Variable | Op::UntypedVariableKHR, _) => Watch::Uses(None),
            (opcode, _) if is_no_value(opcode) => Watch::Users,
            (Op::ConstantComposite | Op::SpecConstantComposite, &[_, id, ..])
                if module.decoration(Id(id), Decoration::BuiltIn).is_some() =>
            {
                Watch::Uses(None)
            }
            _ => Watch::Nothing,
        };
        let mut watches = vec![Watch::Nothing; end as usize];
        module.instructions_in(0..end).scan_each(|it| watches[it.index() as usize] = watch(it));
        Self {
            check,
            watches,
            forward_pointers: FxHashSet::default(),
            reported: FxHashSet::default(),
            uses: vec![Vec::new(); module.functions().len()].into(),
        }
    }

    pub fn finish(self) -> GlobalUses {
        self.uses
    }

    pub fn check_globals(&mut self) {
        let module = self.check.module;
        for user in module.global_instructions().filter(|&user| !self.check.is_faulty(user)) {
            match (user.opcode(), user.operand_words()) {
                // These may name any id, wherever it is defined.
                (Op::Name | Op::MemberName | Op::Decorate | Op::MemberDecorate, _) => continue,
                (Op::TypeForwardPointer, &[pointer, ..]) => _ = self.forward_pointers.insert(Id(pointer)),
                _ => {}
            }
            module.for_each_used_id(user, &mut |id| _ = self.check_rare_use(user, id));
            match user.opcode() {
                Op::ExtInstWithForwardRefsKHR => self.check_forward_form(user),
                Op::Line => _ = check_line(self.check, user),
                _ => {}
            }
        }
    }

    pub fn check_function(&mut self, function: FunctionIndex, flow: Option<&ControlFlow>) {
        let module = self.check.module;
        let start = module.function_table()[function].instructions.start;
        let mut scope = Scope { function, start, flow, block: None, block_start: start + 1 };
        module.function_instructions(function).scan_each(|user| match user.opcode() {
            Op::Label => {
                scope.block = Some(BlockIndex(scope.block.map_or(0, |previous| previous.0 + 1)));
                scope.block_start = user.index();
            }
            // Labels have rules of their own.
            Op::Branch | Op::SelectionMerge | Op::LoopMerge => {}
            Op::ExtInstWithForwardRefsKHR => self.check_forward_form(user),
            Op::Line => _ = check_line(self.check, user),
            _ => module.for_each_used_id(user, &mut |id| self.check_use(&scope, user, id)),
        });
    }

    #[inline(always)]
    fn check_use(&mut self, scope: &Scope, user: Instruction<'c>, id: Id) {
        let Some(definition) = self.check.module.definition_index(id) else { return };
        match self.watches.get_mut(definition as usize) {
            Some(Watch::Nothing) => {}
            Some(Watch::Uses(last_user)) => {
                if last_user.replace(scope.function) != Some(scope.function) {
                    self.uses[scope.function].push((id, user.key()));
                }
            }
            None if (scope.block_start..user.index()).contains(&definition) => {}
            _ => _ = self.check_far_use(scope, user, id),
        }
    }

    #[inline(never)]
    fn check_far_use(&mut self, scope: &Scope, user: Instruction<'c>, id: Id) -> Option<()> {
        let check = self.check;
        let definition =
            check.sound(id).filter(|found| found.opcode() != Op::Label && !check.is_faulty(user))?;
        let span = &check.module.function_table()[scope.function].instructions;
        if definition.index() <= scope.start || !span.contains(&definition.index()) {
            let home = check.module.function_holding(definition.index());
            let Some(home) = home.filter(|_| definition.opcode() != Op::Function) else {
                return self.check_rare_use(user, id);
            };
            let owner = check.name(check.module.function_table()[home].id);
            return self.report(
                &rules::ID_OF_OTHER_FUNCTION,
                user,
                definition,
                format!("which belongs to {owner}"),
            );
        }
        if user.opcode() == Op::Phi {
            return None;
        }
        if definition.index() >= user.index() {
            return self.check_rare_use(user, id);
        }
        let (flow, block) = (scope.flow?, scope.block?);
        let home = flow.block_holding(definition.index())?;
        if flow.is_reachable(block) && !flow.dominators().dominates(home, block) {
            let [home, block] = [home, block].map(|block| check.name(flow.blocks[block].label));
            let complaint =
                format!("but control can reach {block} without passing through {home}, which defines it");
            self.report(&rules::USE_NOT_DOMINATED, user, definition, complaint);
        }
        None
    }

    /// A use that is ahead of its definition, or of an id that is no value.
    fn check_rare_use(&mut self, user: Instruction<'c>, id: Id) -> Option<()> {
        let check = self.check;
        let definition = check.sound(id)?;
        let is_ahead = definition.index() >= user.index() && user.opcode().class() != Class::ModeSetting;
        if is_ahead && !self.may_look_ahead(user, id, definition) {
            return self.report(&rules::FORWARD_REFERENCE, user, definition, "before it is defined".into());
        }
        match (definition.opcode(), user.opcode()) {
            (Op::TypeFunction, Op::Function) => None,
            (opcode, _) => is_no_value(opcode).then(|| self.check_role(user, id, definition))?,
        }
    }

    #[inline(never)]
    fn check_role(&mut self, user: Instruction<'c>, id: Id, definition: Instruction) -> Option<()> {
        let check = self.check;
        let only_describes = || {
            matches!(user.opcode().class(), Class::Debug | Class::Annotation)
                || check.module.debug_instruction(user).is_some()
                || is_non_semantic(check.module, user)
        };
        let complaint = match definition.opcode() {
            Op::TypeFunction if !check.has(Capability::FunctionPointersINTEL) => {
                "a function type, which only OpFunction can use"
            }
            Op::ExtInst | Op::ExtInstWithForwardRefsKHR if is_non_semantic(check.module, definition) => {
                "the result of a non-semantic instruction, which only others of that kind can use"
            }
            Op::DecorationGroup => "a decoration group, which only decorations and names can use",
            _ => return None,
        };
        let is_debug_type =
            user.result_type() == Some(TypeId(id)) && check.module.debug_instruction(user).is_some();
        (!only_describes() || is_debug_type)
            .then(|| self.report(&rules::ID_ROLE, user, definition, complaint.into()))?
    }

    #[inline(never)]
    fn may_look_ahead(&self, user: Instruction, id: Id, definition: Instruction) -> bool {
        let module = self.check.module;
        match (user.opcode(), module.debug_instruction(user)) {
            (Op::GroupDecorate | Op::GroupMemberDecorate, _) => {
                user.view().is_some_and(|view: views::GroupDecorate| view.group != id)
            }
            (Op::ExtInstWithForwardRefsKHR, _) => user.result_type().map(Id::from) != Some(id),
            (Op::ExtInst, Some(debug)) => {
                let operand = match debug.kind {
                    _ if matches!(module.extended_instruction(user), Some((Kind::ShaderDebugInfo, _))) => {
                        return false;
                    }
                    ShaderDebugInfo::DebugFunction => "Function",
                    _ => "Members",
                };
                debug.words_from(operand).contains(&id.0)
            }
            (Op::ExtInst, None) => false,
            (Op::Name | Op::MemberName | Op::TypeForwardPointer | Op::GraphEntryPointARM, _) => true,
            (Op::ConditionalExtensionINTEL | Op::ConditionalCapabilityINTEL, _) => true,
            (opcode, _) => {
                opcode.class() == Class::Annotation
                    || definition.opcode() == Op::Function && names_functions(opcode)
                    || opcode.class() == Class::TypeDeclaration && self.forward_pointers.contains(&id)
            }
        }
    }

    fn check_forward_form(&self, user: Instruction) {
        let (check, Some(views::ExtInst { operands, .. })) = (self.check, user.view()) else { return };
        let is_ahead = |&id| check.module.definition_index(id).is_none_or(|index| index >= user.index());
        let complaint = match is_non_semantic(check.module, user) {
            false => "is only for non-semantic instruction sets",
            true if !operands.iter().any(is_ahead) => "has no forward reference, and so must be OpExtInst",
            true => return,
        };
        check.fail(&rules::FORWARD_REFERENCE, user, format!("{} {complaint}", user.opcode()));
    }

    #[cold]
    fn report(
        &mut self,
        rule: &'static crate::diagnostic::Rule,
        user: Instruction,
        definition: Instruction,
        complaint: String,
    ) -> Option<()> {
        let (check, id) = (self.check, definition.result_id()?);
        if !self.reported.insert(id) {
            check.mark_faulty(user);
            return None;
        }
        let name = check.name(id);
        let finding =
            check.finding(rule, Site::id(user, id), format!("{} uses {name}, {complaint}", user.opcode()));
        check.report(finding.related(definition, format!("{name} is defined here")));
        None
    }
}

/// Whether its result may be something that only some instructions can use.
fn is_no_value(opcode: Op) -> bool {
    matches!(opcode, Op::TypeFunction | Op::ExtInst | Op::ExtInstWithForwardRefsKHR | Op::DecorationGroup)
}

fn names_functions(opcode: Op) -> bool {
    opcode.may_call()
        || opcode.class() == Class::DeviceSideEnqueue
        || opcode == Op::ConstantFunctionPointerINTEL
}
