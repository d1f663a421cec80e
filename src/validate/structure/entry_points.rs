//! Entry points: their functions, names and lists of variables, and what each uses through its calls.

use rustc_hash::FxHashMap;

use super::ids::GlobalUses;
use super::rules;
use crate::analysis::{CallKind, RootMask, roots_in};
use crate::binary::{FunctionId, FunctionIndex, Id, Instruction, views};
use crate::diagnostic::Diagnostic;
use crate::grammar::{Capability, Decoration, ExecutionMode, ExecutionModel as M, Op, StorageClass, Version};
use crate::module::Globals;
use crate::module::{EntryPointDeclaration, IdMap, Type, Variable};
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
    /// What its functions name, each with one instruction that does.
    pub used: FxHashMap<Id, Instruction<'c>>,
}

impl<'c> Entries<'c> {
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
    let mut entries = Entries { list: Vec::new(), modes: FxHashMap::default() };
    for instruction in module.globals(Globals::Settings) {
        if let Some(views::ExecutionMode { function, mode, .. }) = instruction.view() {
            entries.modes.entry((function, mode)).or_insert(instruction);
        }
    }
    let (mut names, mut listers) = (FxHashMap::default(), module.no_listers());
    for declaration in module.entry_points().filter(|declared| !check.is_faulty(declared.instruction)) {
        let (instruction, model) = (declaration.instruction, declaration.execution_model);
        let Some(function) = check_function(check, &declaration) else { continue };
        let entry = Entry { declaration, model, function };
        let first = *names.entry((model, entry.declaration.name.clone())).or_insert(instruction);
        if first.index() != instruction.index() && instruction.opcode() == Op::EntryPoint {
            let finding = check.finding(
                &rules::ENTRY_POINT_NAME,
                instruction,
                format!("The {entry} is declared twice"),
            );
            check.report(finding.related(first, "The first is here"));
            continue;
        }
        check_list(check, &entry, &mut listers);
        entries.list.push(entry);
    }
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
    check_recursion(check, &entries);
    entries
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
        let mut used = vec![FxHashMap::default(); batch.len()];
        let mut roots = batch.iter().enumerate().map(|(bit, entry)| (entry.function, 1 << bit));
        for (&mask, own) in module.call_graph().reach(&mut roots).iter().zip(uses) {
            if !check.take_steps(1 + own.len() * mask.count_ones() as usize) {
                return;
            }
            for root in roots_in(mask) {
                if used[root].is_empty() {
                    used[root].reserve(own.len());
                }
                own.iter().for_each(|&(id, user)| _ = used[root].entry(id).or_insert(module.at(user)));
            }
        }
        for (entry, mut used) in batch.iter().zip(used) {
            used.retain(|&id, _| check.sound(id).is_some());
            let listed = entry
                .declaration
                .interface()
                .filter(|id| check.sound(id.0).is_some() && entry.declaration.lists_anew(*id, &mut listers));
            visit(&Interface {
                entries,
                entry,
                listed: listed.filter_map(|id| module.variable(id)).collect(),
                used,
            });
        }
    }
}
