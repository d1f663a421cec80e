//! Entry points: their functions, names and lists of variables, and what each uses through its calls.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::ids::GlobalUses;
use super::rules;
use crate::analysis::{CallKind, RootMask, roots_in};
use crate::binary::{FunctionId, FunctionIndex, Id, Instruction, InstructionIndex, views};
use crate::diagnostic::Diagnostic;
use crate::grammar::{Capability, Decoration, ExecutionMode, ExecutionModel as M, Op, StorageClass, Version};
use crate::module::Globals;
use crate::module::{EntryPointDeclaration, IdMap, Module, Type, Variable};
use crate::validate::checker::{Checker, Site};

/// An entry point that names a function.
pub struct Entry<'c> {
    pub declaration: EntryPointDeclaration<'c>,
    pub model: M,
    pub function: FunctionIndex,
}

pub struct Entries<'c> {
    pub list: Vec<Entry<'c>>,
    /// The first instruction that gives a function each mode.
    modes: FxHashMap<(FunctionId, ExecutionMode), Instruction<'c>>,
}

/// An entry point with its global variables, but for those that are already at fault.
pub struct Interface<'a, 'c> {
    entries: &'a Entries<'c>,
    pub entry: &'a Entry<'c>,
    pub listed: Vec<Variable>,
    /// What its functions name, by rising id, each with one instruction that does.
    pub used: Vec<(Id, InstructionIndex)>,
}

impl<'c> Entries<'c> {
    #[inline(never)]
    pub fn mode(&self, function: FunctionId, mode: ExecutionMode) -> Option<Instruction<'c>> {
        self.modes.get(&(function, mode)).copied()
    }
}

impl std::fmt::Display for Entry<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} entry point \"{:.80}\"", self.model, self.declaration.name)
    }
}

impl<'c> Interface<'_, 'c> {
    pub fn mode(&self, mode: ExecutionMode) -> Option<Instruction<'c>> {
        self.entries.mode(self.entry.declaration.function, mode)
    }

    /// An instruction that names `id`.
    pub fn user(&self, id: Id) -> Option<InstructionIndex> {
        Some(self.used[self.used.binary_search_by_key(&id, |used| used.0).ok()?].1)
    }

    /// The listed inputs and outputs.
    pub fn stage_variables(&self) -> impl Iterator<Item = Variable> {
        self.listed
            .iter()
            .copied()
            .filter(|it| matches!(it.storage_class, StorageClass::Input | StorageClass::Output))
    }

    /// Adds where the entry point is declared.
    pub fn note(&self, finding: Diagnostic) -> Diagnostic {
        finding.related(self.entry.declaration.instruction, format!("The {} is declared here", self.entry))
    }
}

pub fn check<'c>(check: &Checker<'c>) -> Entries<'c> {
    let module = check.module;
    let mut entries = Entries { list: Vec::new(), modes: first_modes(module) };
    let (mut names, mut listers) = (FxHashMap::default(), module.no_listers());
    for declaration in module.entry_points().filter(|declared| !check.is_faulty(declared.instruction)) {
        let Some(function) = check_function(check, &declaration) else { continue };
        let entry = Entry { model: declaration.execution_model, declaration, function };
        if is_first_of_name(check, &entry, &mut names) {
            check_list(check, &entry, &mut listers);
            entries.list.push(entry);
        }
    }
    check_stages(check, &entries);
    check_recursion(check, &entries);
    entries
}

#[inline(never)]
fn first_modes(module: &Module) -> FxHashMap<(FunctionId, ExecutionMode), Instruction<'_>> {
    let mut modes = FxHashMap::default();
    for instruction in module.globals(Globals::Settings) {
        if let Some(views::ExecutionMode { function, mode, .. }) = instruction.view() {
            modes.entry((function, mode)).or_insert(instruction);
        }
    }
    modes
}

fn is_first_of_name<'c>(
    check: &Checker,
    entry: &Entry<'c>,
    firsts: &mut FxHashMap<(M, Cow<'c, str>), Instruction<'c>>,
) -> bool {
    let instruction = entry.declaration.instruction;
    let first = *firsts.entry((entry.model, entry.declaration.name.clone())).or_insert(instruction);
    let is_repeat = first.index() != instruction.index() && instruction.opcode() == Op::EntryPoint;
    if is_repeat {
        let finding =
            check.finding(&rules::ENTRY_POINT_NAME, instruction, format!("The {entry} is declared twice"));
        check.report(finding.related(first, "The first is here"));
    }
    !is_repeat
}

/// Which entry points the module as a whole must have, and cannot have.
fn check_stages(check: &Checker, entries: &Entries) {
    let module = check.module;
    let is_library = check.has(Capability::Linkage) || check.has(Capability::GraphARM);
    if module.entry_points().next().is_none() && !is_library && !check.is_cut {
        let message =
            "The module has no OpEntryPoint, which only one with the Linkage capability can do without";
        check.report(Diagnostic::new(&rules::NO_ENTRY_POINT, message));
    }
    if check.has(Capability::GraphARM)
        && !module.globals(Globals::Settings).any(|it| it.opcode() == Op::GraphEntryPointARM)
    {
        check.report(Diagnostic::new(
            &rules::NO_ENTRY_POINT,
            "GraphARM is declared, but no OpGraphEntryPointARM follows",
        ));
    }
    let first_of = |models: [M; 2]| entries.list.iter().find(|entry| models.contains(&entry.model));
    if let (Some(older), Some(newer)) = (first_of([M::TaskNV, M::MeshNV]), first_of([M::TaskEXT, M::MeshEXT]))
    {
        let message = format!("The {newer} cannot share a module with the {older}");
        let finding = check.finding(&rules::MIXED_MESH_STAGES, newer.declaration.instruction, message);
        check.report(finding.related(older.declaration.instruction, "That is declared here"));
    }
}

fn check_function(check: &Checker, declaration: &EntryPointDeclaration) -> Option<FunctionIndex> {
    let (module, id) = (check.module, declaration.function);
    let (definition, site) = (check.sound(id.0)?, Site::id(declaration.instruction, id.0));
    let fail = |rule, complaint: &str, other: Instruction, note: &str| {
        let message = format!("OpEntryPoint names {}, {complaint}", check.name(id.0));
        check.report(check.finding(rule, site, message).related(other, note));
    };
    let Some(function) = module.function_index(id) else {
        fail(&rules::ENTRY_POINT_FUNCTION, "which is not a function", definition, "It is defined here");
        return None;
    };
    let signature_rule =
        if check.is_vulkan() { &rules::VULKAN_ENTRY_POINT } else { &rules::ENTRY_POINT_FUNCTION };
    let views::Function { function_type, .. } = definition.view()?;
    let Type::Function { return_type, parameters } = module.get_type(function_type)? else { return None };
    if module.get_type(return_type) != Some(Type::Void) {
        fail(signature_rule, "which must return void", definition, "It is defined here");
    } else if parameters.get(0).is_some() && declaration.execution_model != M::Kernel {
        fail(signature_rule, "which has parameters, as only a kernel may", definition, "It is defined here");
    } else if let Some(linkage) = module.decoration(id, Decoration::LinkageAttributes) {
        fail(
            &rules::LINKAGE,
            "which must then not be imported or exported",
            linkage.instruction,
            "That is said here",
        );
    } else if let Some(call) =
        module.call_graph().calls_to(function).iter().find(|call| call.kind == CallKind::Direct)
    {
        fail(
            &rules::ENTRY_POINT_FUNCTION,
            "which must then not be called",
            module.at(call.site),
            "It is called here",
        );
    }
    Some(function)
}

fn check_list(check: &Checker, entry: &Entry, listers: &mut IdMap) {
    let lists_all = check.version >= Version::new(1, 4);
    for id in entry.declaration.interface().filter(|id| check.sound(id.0).is_some()) {
        let complaint = match check.module.variable(id).map(|variable| variable.storage_class) {
            None | Some(StorageClass::Function) => ", which is not a global variable".into(),
            _ if lists_all && !entry.declaration.lists_anew(id, listers) => " twice".into(),
            Some(StorageClass::Input | StorageClass::Output) => continue,
            Some(_) if lists_all => continue,
            Some(class) => {
                format!(", which is in {class}: before SPIR-V 1.4 only Input and Output are listed")
            }
        };
        let message = format!("The {entry} lists {}{complaint}", check.name(id.0));
        check.fail(&rules::INTERFACE_LIST, Site::id(entry.declaration.instruction, id.0), message);
        return;
    }
}

fn check_recursion(check: &Checker, entries: &Entries) {
    let graph = check.module.call_graph();
    let mut recursive = graph.calls.iter().filter(|call| graph.is_recursive(call)).peekable();
    if !check.is_vulkan() || recursive.peek().is_none() {
        return;
    }
    let reach = graph.reach(&mut entries.list.iter().map(|entry| (entry.function, 1)));
    if let Some(call) = recursive.find(|call| reach[call.caller] != 0) {
        let [caller, callee] =
            [call.caller, call.callee].map(|it| check.name(check.module.function_table()[it].id.0));
        let message =
            format!("{caller} calls {callee}, which leads back to it, but Vulkan allows no recursion");
        check.fail(&rules::RECURSION, check.module.at(call.site), message);
    }
}

pub fn for_each_interface<'c>(
    check: &Checker<'c>,
    entries: &Entries<'c>,
    uses: &GlobalUses,
    visit: &mut dyn FnMut(&Interface<'_, 'c>),
) {
    let module = check.module;
    let mut listers = module.no_listers();
    for batch in entries.list.chunks(RootMask::BITS as usize) {
        let Some(used) = uses_of(check, batch, uses) else { return };
        for (entry, mut used) in batch.iter().zip(used) {
            used.retain(|&(id, _)| check.sound(id).is_some());
            crate::collections::sort_by_key(&mut used, |(id, _)| id.0.into());
            visit(&Interface { entries, entry, listed: listed_by(check, entry, &mut listers), used });
        }
    }
}

/// What each of these entry points names through its calls. `None` past the limit on work.
#[inline(never)]
fn uses_of(check: &Checker, batch: &[Entry], uses: &GlobalUses) -> Option<Vec<Vec<(Id, InstructionIndex)>>> {
    let mut used = vec![Vec::new(); batch.len()];
    let mut users = FxHashMap::<Id, RootMask>::default();
    let mut roots = batch.iter().enumerate().map(|(bit, entry)| (entry.function, 1 << bit));
    for (&mask, own) in check.module.call_graph().reach(&mut roots).iter().zip(uses) {
        check.take_steps(1 + own.len() * mask.count_ones() as usize).then_some(())?;
        for &(id, user) in own.iter().take_while(|_| mask != 0) {
            let known = users.entry(id).or_default();
            roots_in(mask & !*known).for_each(|root| used[root].push((id, user)));
            *known |= mask;
        }
    }
    Some(used)
}

#[inline(never)]
fn listed_by(check: &Checker, entry: &Entry, listers: &mut IdMap) -> Vec<Variable> {
    let mut listed = Vec::new();
    for id in entry.declaration.interface() {
        if check.sound(id).is_some() && entry.declaration.lists_anew(id, listers) {
            listed.extend(check.module.variable(id));
        }
    }
    listed
}
