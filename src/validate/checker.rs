//! What every rule has to hand: the module, its environment, and the words for what it finds.

use std::cell::{Cell, RefCell};
use std::fmt::Display;

use rustc_hash::FxHashSet;

use super::ValidateOptions;
pub(super) use super::environment::Api;
use super::environment::Environment;
use super::findings::Findings;
use super::instructions::TypeTable;
use super::stages::Demands;
use crate::binary::{Id, Instruction, Operand, OperandValue, TypeId, views};
use crate::diagnostic::rules::instructions as rules;
use crate::diagnostic::{Diagnostic, Rule};
use crate::grammar::{AddressingModel, Capability, Kind, MemoryModel, Op, Quantifier, Version};
use crate::limits;
use crate::module::Globals;
use crate::module::Module;

pub(super) struct Checker<'m> {
    pub module: &'m Module,
    pub options: ValidateOptions,
    pub environment: Environment,
    pub is_inferred: bool,
    /// The version in the header.
    pub version: Version,
    pub addressing_model: AddressingModel,
    pub memory_model: MemoryModel,
    /// The file ends early, so what seems to be missing may only be lost.
    pub is_cut: bool,
    pub types: TypeTable,
    pub demands: RefCell<Demands>,
    pub findings: RefCell<Findings>,
    /// Spares a valid module every look-up among the findings.
    pub has_faults: Cell<bool>,
    /// What is left of [`limits::VALIDATION_STEPS`].
    steps_left: Cell<usize>,
    /// Declared or implied.
    capabilities: FxHashSet<Capability>,
    extensions: FxHashSet<String>,
}

/// An instruction, and perhaps one word of its operands.
#[derive(Clone, Copy)]
pub(super) struct Site<'m> {
    instruction: Instruction<'m>,
    word_index: Option<usize>,
}

impl<'m> Site<'m> {
    pub fn word(instruction: Instruction<'m>, word_index: usize) -> Self {
        Self { instruction, word_index: Some(word_index) }
    }

    /// The first word that holds `id`.
    pub fn id(instruction: Instruction<'m>, id: impl Into<Id>) -> Self {
        let Id(id) = id.into();
        Self { instruction, word_index: instruction.operand_words().iter().position(|&word| word == id) }
    }
}

impl<'m> From<Instruction<'m>> for Site<'m> {
    fn from(instruction: Instruction<'m>) -> Self {
        Self { instruction, word_index: None }
    }
}

impl<'m> Checker<'m> {
    /// Also gives the reason for the environment, if that is inferred.
    pub fn new(module: &'m Module, options: &ValidateOptions) -> (Self, Option<&'static str>) {
        let (mut capabilities, mut extensions) = (FxHashSet::default(), FxHashSet::default());
        let (mut pending, mut models) = (Vec::new(), None);
        for instruction in module.globals(Globals::Settings) {
            match (instruction.opcode(), instruction.operand_words()) {
                (Op::Capability | Op::ConditionalCapabilityINTEL, &[.., value]) => {
                    pending.push(Capability(value))
                }
                (Op::MemoryModel, &[addressing, memory]) => _ = models.get_or_insert((addressing, memory)),
                _ => extensions.extend(extension_name(instruction)),
            }
        }
        while let Some(capability) = pending.pop() {
            if capabilities.insert(capability) {
                pending.extend(capability.entry().into_iter().flat_map(|entry| entry.capabilities()));
            }
        }
        let mut options = options.clone();
        options.relax_logical_pointer |= options.before_hlsl_legalization;
        let (environment, reason) = options.environment.map(|given| (given, None)).unwrap_or_else(|| {
            allow_device_features(&mut options);
            let (inferred, reason) = Environment::infer(module, |it| capabilities.contains(&it));
            (inferred, Some(reason))
        });
        // Without an OpMemoryModel, no rule of any one model applies.
        let (addressing, memory) = models.unwrap_or((u32::MAX, u32::MAX));
        let checker = Self {
            module,
            options,
            environment,
            is_inferred: reason.is_some(),
            version: module.header().version,
            addressing_model: AddressingModel(addressing),
            memory_model: MemoryModel(memory),
            is_cut: module.faults().iter().any(|fault| super::findings::is_cut(fault.problem)),
            types: TypeTable::new(module),
            demands: RefCell::default(),
            findings: RefCell::default(),
            has_faults: Cell::new(false),
            steps_left: Cell::new(limits::VALIDATION_STEPS + module.words().len()),
            capabilities,
            extensions,
        };
        (checker, reason)
    }

    #[inline(never)]
    pub fn has(&self, capability: Capability) -> bool {
        self.capabilities.contains(&capability)
    }

    pub fn has_extension(&self, name: &str) -> bool {
        self.extensions.contains(name)
    }

    /// Whether work that is a product of counts in the file may go on.
    pub fn take_steps(&self, count: usize) -> bool {
        let left = self.steps_left.get().checked_sub(count);
        self.steps_left.set(left.unwrap_or(0));
        if left.is_none() {
            self.unchecked("Some interfaces and layouts, which are past the limit on work");
        }
        left.is_some()
    }

    pub fn is_vulkan(&self) -> bool {
        self.environment.api == Api::Vulkan
    }

    pub fn is_opencl(&self) -> bool {
        self.environment.api == Api::OpenCl
    }

    /// The definition of `id`, unless it is missing or at fault.
    #[inline(never)]
    pub fn sound(&self, id: impl Into<Id>) -> Option<Instruction<'m>> {
        self.module.definition(id).filter(|&definition| !self.is_faulty(definition))
    }

    /// The value of an integer `OpConstant` or `OpConstantNull`, with no bits beyond its width.
    pub fn integer(&self, id: impl Into<Id>) -> Option<u64> {
        self.types.integer(self.sound(id)?)
    }

    /// Whether two integer constants are equal, or specialization may make them so.
    pub fn may_be_equal(&self, a: Id, b: Id) -> bool {
        self.integer(a).zip(self.integer(b)).is_none_or(|(a, b)| a == b)
    }

    /// An id as the listing shows it: `%outColor`.
    #[cold]
    pub fn name(&self, id: impl Into<Id>) -> String {
        self.module.spell_id(id.into())
    }

    /// `OpFAdd`, or `GLSL.std.450 Sin`.
    #[cold]
    pub fn instruction_name(&self, instruction: Instruction) -> String {
        match self.module.extended_instruction(instruction) {
            Some((set, number)) => format!("{set} {}", set.value_name(number)),
            None => instruction.opcode().to_string(),
        }
    }

    #[cold]
    pub fn type_name(&self, id: TypeId) -> String {
        self.module.type_name(id)
    }

    #[cold]
    pub fn finding<'s>(
        &self,
        rule: &'static Rule,
        site: impl Into<Site<'s>>,
        message: impl Into<String>,
    ) -> Diagnostic {
        let site = site.into();
        let operand = site.word_index.and_then(|_| self.operands_up_to(site).len().checked_sub(1));
        Diagnostic {
            operand: operand.map(|index| index as u32),
            ..Diagnostic::new(rule, message).at(site.instruction)
        }
    }

    #[cold]
    pub fn fail<'s>(&self, rule: &'static Rule, site: impl Into<Site<'s>>, message: impl Into<String>) {
        self.report(self.finding(rule, site, message));
    }

    /// The site's operand, and all before it.
    fn operands_up_to<'s>(&'s self, site: Site<'s>) -> Vec<Operand<'s>> {
        let mut next_word = 0;
        let starts_in_time = |operand: &Operand| {
            next_word += operand.words.len();
            Some(next_word - operand.words.len()) <= site.word_index
        };
        self.module.operands(site.instruction).take_while(starts_in_time).collect()
    }

    pub fn is_id(&self, site: Site) -> bool {
        self.operands_up_to(site).last().is_some_and(|operand| matches!(operand.value, OperandValue::Id(_)))
    }

    /// A literal operand as assembly spells it.
    pub fn literal_text(&self, site: Site) -> String {
        match self.operands_up_to(site).last() {
            Some(&Operand { value: OperandValue::Enumerant(kind, value), .. }) => {
                kind.value_name(value).into()
            }
            operand => list(operand.map_or(&[][..], |operand| operand.words), "and"),
        }
    }

    /// What to call an operand: the grammar's name, or that of the mask bit which brings it.
    pub fn role(&self, site: Site) -> String {
        let operands = self.operands_up_to(site);
        let Some(spec) = operands.last().and_then(|operand| operand.spec) else { return "an operand".into() };
        let is_named = spec.name() != spec.kind.name();
        let mask = operands.iter().rev().enumerate().find_map(|(distance, operand)| match operand.value {
            OperandValue::Enumerant(kind, bits) => Some((kind, bits, distance.checked_sub(1)?)),
            _ => None,
        });
        let bit = mask.filter(|_| !is_named).and_then(|(kind, bits, position)| {
            let set = kind.entries().filter(|entry| entry.value() & bits != 0);
            set.flat_map(|entry| entry.operands().iter().map(move |_| entry.name())).nth(position)
        });
        match bit {
            Some(bit) => format!("its {bit} operand"),
            None if spec.quantifier == Quantifier::Any => {
                let position =
                    operands.iter().filter(|it| it.spec.is_some_and(|it| std::ptr::eq(it, spec))).count();
                format!("{} {}", singular(spec.name()), position - 1)
            }
            None if spec.name() == "Operand" => "its operand".into(),
            None if spec.name().starts_with("Operand") => spec.name().into(),
            None => format!("its {} operand", spec.name().replace('~', "")),
        }
    }

    /// An extension that the grammar has not heard of may allow or forbid anything.
    pub fn note_unknown_extensions(&self) {
        let declarations =
            self.module.globals(Globals::Settings).filter_map(|it| Some((it, extension_name(it)?)));
        for (instruction, name) in declarations.take(limits::DECLARATIONS) {
            let mut entries = Kind::all().flat_map(Kind::entries);
            if !WITHOUT_GRAMMAR.contains(&name.as_str())
                && !entries.any(|it| it.extensions().any(|it| it == name))
            {
                let message = format!(
                    "The extension {name:?} is unknown, so the rules that it adds or lifts were not checked"
                );
                self.fail(&rules::UNKNOWN_EXTENSION, instruction, message);
                self.unchecked(format!("The rules of the extension {name:?}"));
            }
        }
    }
}

/// The published extensions that only change rules or import a set, and so are in no row of the grammar.
const WITHOUT_GRAMMAR: [&str; 6] = [
    "SPV_AMD_gcn_shader",
    "SPV_AMD_gpu_shader_half_float",
    "SPV_AMD_gpu_shader_int16",
    "SPV_AMD_shader_trinary_minmax",
    "SPV_EXT_relaxed_printf_string_address_space",
    "SPV_KHR_non_semantic_info",
];

/// One of a list that the grammar calls "Indexes", or "Argument 0, Argument 1, ...".
fn singular(list_name: &str) -> String {
    let word =
        list_name.split(|letter: char| !letter.is_alphabetic()).next().unwrap_or_default().to_lowercase();
    if word == "indexes" { "index".into() } else { word.trim_end_matches('s').into() }
}

fn extension_name(instruction: Instruction) -> Option<String> {
    let conditional = || Some(instruction.view::<views::ConditionalExtension>()?.name);
    let name = instruction.view::<views::Extension>().map(|it| it.name).or_else(conditional)?;
    Some(name.decode().into())
}

/// With no environment given, these are needs of the module and not faults.
fn allow_device_features(options: &mut ValidateOptions) {
    options.scalar_block_layout = true;
    options.workgroup_scalar_block_layout = true;
    options.allow_localsizeid = true;
    options.allow_offset_texture_operand = true;
    options.allow_vulkan_32_bit_bitwise = true;
}

/// "a, b or c".
pub(super) fn list(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, earlier @ [_, ..])) => format!("{} {conjunction} {last}", earlier.join(", ")),
        _ => items.concat(),
    }
}
