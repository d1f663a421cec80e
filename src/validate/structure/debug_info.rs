//! The operands of the debug information sets, which mostly have their meaning in their names.

use super::debug_lines::Sources;
use super::sections::import_name;
use super::{clspv, rules};
use crate::binary::{Id, Instruction, OperandValue};
use crate::grammar::{Class, Kind, Op, ShaderDebugInfo as I};
use crate::module::Globals;
use crate::module::{DebugInstruction, Type};
use crate::validate::checker::{Checker, Site, list};

/// What an operand must be.
#[derive(Clone, Copy)]
pub enum Role {
    Any,
    /// The result of one of these.
    Core(&'static [Op]),
    Debug(&'static [I]),
    /// An `OpConstant` of a 32-bit unsigned integer.
    Number,
    Integer,
    /// Any constant, or a variable.
    Global,
    Type,
    /// A kernel or an argument of clspv.
    Clspv(crate::grammar::ClspvReflection),
    Either(&'static Role, &'static Role),
}

pub const STRING: Role = Role::Core(&[Op::String]);
const CONSTANT: Role = Role::Core(&[Op::Constant]);
const NONE: Role = Role::Debug(&[I::DebugInfoNone]);
const SCOPE: Role =
    Role::Debug(&[I::DebugCompilationUnit, I::DebugFunction, I::DebugLexicalBlock, I::DebugTypeComposite]);
const PARAMETER: Role = Role::Debug(&[I::DebugTypeTemplateParameter, I::DebugTypeTemplateTemplateParameter]);
const TYPE_OR_PARAMETER: Role = Role::Either(&Role::Type, &PARAMETER);
const COMPOSITE: Role = Role::Debug(&[I::DebugTypeComposite]);
const VARIABLES: Role = Role::Debug(&[I::DebugLocalVariable, I::DebugGlobalVariable]);

/// These are only described, by the specification and by what consumers accept.
#[rustfmt::skip]
const FREE_FORM: &[I] = &[
    I::DebugTypePtrToMember, I::DebugTypeTemplateTemplateParameter, I::DebugTypeTemplateParameterPack,
    I::DebugLexicalBlockDiscriminator, I::DebugInlinedVariable, I::DebugMacroDef, I::DebugMacroUndef,
    I::DebugImportedEntity,
];

fn role(kind: I, operand: &str, is_second_of_pair: bool) -> Role {
    match (kind, operand) {
        (I::DebugTypeVector | I::DebugTypedef, "Base Type") => Role::Debug(&[I::DebugTypeBasic]),
        (I::DebugTypeVectorIdEXT | I::DebugTypeCooperativeMatrixKHR, "Component Type") => {
            Role::Debug(&[I::DebugTypeBasic])
        }
        (I::DebugTypeVectorIdEXT | I::DebugTypeCooperativeMatrixKHR, _) => Role::Integer,
        (I::DebugFunction | I::DebugFunctionDeclaration, "Type") => Role::Debug(&[I::DebugTypeFunction]),
        (I::DebugFunction, "Function") => Role::Either(&Role::Core(&[Op::Function]), &NONE),
        (I::DebugTypeMember | I::DebugTypeInheritance, "Parent" | "Child") => COMPOSITE,
        (I::DebugTypeComposite, "Size") | (I::DebugTypeTemplateParameter, "Value") => {
            Role::Either(&CONSTANT, &NONE)
        }
        (I::DebugGlobalVariable, "Variable") => Role::Either(&Role::Global, &NONE),
        (I::DebugGlobalVariable, "Type") | (_, "Base Type" | "Actual Type") => Role::Type,
        (I::DebugGlobalVariable, "Flags") | (I::DebugValue, "Value") | (_, "Tag" | "Column Major") => {
            Role::Any
        }
        (I::DebugDeclare, "Variable") => {
            Role::Core(&[Op::Variable, Op::UntypedVariableKHR, Op::FunctionParameter])
        }
        (I::DebugDeclare, "Indexes") => Role::Integer,
        (I::DebugValue, "Indexes") => Role::Either(&Role::Integer, &VARIABLES),
        (I::DebugExpression, _) => Role::Debug(&[I::DebugOperation]),
        (I::DebugTypeEnum, "Size") => Role::Integer,
        (I::DebugTypeEnum, _) if operand.starts_with("Value") => {
            if is_second_of_pair {
                STRING
            } else {
                CONSTANT
            }
        }
        (_, "Name" | "Linkage Name" | "File" | "Text" | "Identifier" | "Path") => STRING,
        (_, "Compiler Signature" | "Command-line Arguments") => STRING,
        (_, "Source") => Role::Debug(&[I::DebugSource]),
        (_, "Parent" | "Scope") => SCOPE,
        (_, "Size" | "Offset" | "Value") => CONSTANT,
        (_, "Type" | "Parameter Types") => TYPE_OR_PARAMETER,
        (_, "Return Type") => Role::Either(&TYPE_OR_PARAMETER, &Role::Core(&[Op::TypeVoid])),
        (_, "Underlying Type") => Role::Either(&Role::Type, &NONE),
        (_, "Vector Type") => Role::Debug(&[I::DebugTypeVector]),
        (_, "Component Counts") => Role::Either(&Role::Integer, &VARIABLES),
        (_, "Members") => Role::Debug(&[I::DebugTypeMember, I::DebugFunction, I::DebugTypeInheritance]),
        (_, "Target") => Role::Debug(&[I::DebugTypeComposite, I::DebugFunction]),
        (_, "Parameters") => PARAMETER,
        (_, "Static Member Declaration") => Role::Debug(&[I::DebugTypeMember]),
        (_, "Declaration") => Role::Debug(&[I::DebugFunctionDeclaration]),
        (_, "Inlined" | "Inlined At") => Role::Debug(&[I::DebugInlinedAt]),
        (_, "Entry Point" | "Function") => Role::Debug(&[I::DebugFunction]),
        (_, "Compilation Unit") => Role::Debug(&[I::DebugCompilationUnit]),
        (_, "Definition") => Role::Core(&[Op::Function]),
        (_, "Local Variable") => Role::Debug(&[I::DebugLocalVariable]),
        (_, "Expression") => Role::Debug(&[I::DebugExpression]),
        _ => Role::Number,
    }
}

pub fn check(check: &Checker) {
    let module = check.module;
    let imports = module.globals(Globals::Settings).filter(|found| found.opcode() == Op::ExtInstImport);
    let sets: Vec<_> =
        imports.filter_map(|import| Some((Kind::imported_as(&import_name(import))?, import))).collect();
    if !sets
        .iter()
        .any(|(set, _)| matches!(*set, Kind::ShaderDebugInfo | Kind::OpenClDebugInfo | Kind::ClspvReflection))
    {
        return;
    }
    let (sources, kernels) = (Sources::new(check), clspv::Kernels::new(check, &sets));
    module.instructions().scan_each(|instruction| match module.extended_instruction(instruction) {
        Some((Kind::ShaderDebugInfo | Kind::OpenClDebugInfo, _)) if !check.is_faulty(instruction) => {
            _ = module
                .debug_instruction(instruction)
                .and_then(|debug| check_instruction(check, &sources, debug));
        }
        Some((Kind::ClspvReflection, _)) if !check.is_faulty(instruction) => {
            _ = kernels.check(check, instruction)
        }
        _ => {}
    });
}

fn check_instruction(check: &Checker, sources: &Sources, debug: DebugInstruction) -> Option<()> {
    let (instruction, kind) = (debug.instruction, debug.kind);
    let is_free = FREE_FORM.contains(&kind) || kind.entry().is_none();
    check_operands(check, instruction, &|name, is_odd| {
        if is_free { Role::Any } else { role(kind, name, is_odd) }
    })?;
    let ensure = |holds: bool, complaint: &str| {
        if !holds {
            check.fail(&rules::DEBUG_VALUE, instruction, format!("{kind} {complaint}"));
        }
        holds.then_some(())
    };
    let is_zero = |&word: &u32| check.integer(Id(word)) == Some(0);
    match kind {
        _ if is_free => return None,
        I::DebugTypeVector => {
            ensure((1..=4).contains(&debug.number("Component Count")?), "must have 1 to 4 components")?
        }
        I::DebugFunctionDefinition => return check_definition(check, debug),
        I::DebugTypeMatrix => {
            ensure((1..=4).contains(&debug.number("Vector Count")?), "must have 1 to 4 vectors")?
        }
        I::DebugTypeEnum => ensure(!is_zero(debug.words_from("Size").first()?), "must have a size above 0")?,
        I::DebugTypeArray if check.module.extended_instruction(instruction)?.0 == Kind::OpenClDebugInfo => {
            ensure(!debug.words_from("Component Counts").iter().any(is_zero), "must have lengths above 0")?;
        }
        _ => {}
    }
    sources.check_position(check, debug)
}

fn check_definition(check: &Checker, debug: DebugInstruction) -> Option<()> {
    let (module, index) = (check.module, debug.instruction.index());
    let (function, named) = (module.function_holding(index)?, debug.id("Definition")?);
    let start = module.function_table()[function].instructions.start;
    let mut labels = module.instructions_in(start..index).filter(|found| found.opcode() == Op::Label);
    check.take_steps((index - start) as usize).then_some(())?;
    if module.function_index(named) != Some(function) || labels.nth(1).is_some() {
        let message = format!(
            "DebugFunctionDefinition must be in the first block of {}, which it names",
            check.name(named)
        );
        check.fail(&rules::DEBUG_DEFINITION, Site::id(debug.instruction, named), message);
    }
    None
}

/// Checks the result type, and each id by the name of its operand and whether it is the second of a pair.
pub fn check_operands(
    check: &Checker,
    instruction: Instruction,
    role_of: &dyn Fn(&str, bool) -> Role,
) -> Option<()> {
    let module = check.module;
    let (set, number) = module.extended_instruction(instruction)?;
    let entry = set.by_value(number)?;
    let fail = |word, operand: &str, id: Id, expected: String| {
        let definition = check.sound(id)?;
        let found = match module.extended_instruction(definition) {
            Some((set, number)) => set.value_name(number).into(),
            None => definition.opcode().to_string(),
        };
        let (name, own) = (check.name(id), entry.name());
        let message = format!("{own} needs {expected} as its {operand}, but {name} comes from {found}");
        let finding = check.finding(&rules::DEBUG_OPERAND, Site::word(instruction, word), message);
        check.report(finding.related(definition, format!("{name} is defined here")));
        None
    };
    let result_type = instruction.result_type()?;
    if module.get_type(result_type) != Some(Type::Void) {
        return fail(0, "Result Type", result_type.0, "void".into());
    }
    let specs = entry.operands();
    for (index, operand) in module.operands(instruction).skip(4).enumerate() {
        let repeated = specs.last().filter(|last| last.quantifier == crate::grammar::Quantifier::Any);
        let (OperandValue::Id(id), Some(spec)) = (operand.value, specs.get(index).or(repeated)) else {
            continue;
        };
        let role = role_of(spec.name(), index % 2 == 1);
        if !role.fits(check, check.sound(id)?) {
            return fail(4 + index, spec.name(), id, role.describe());
        }
    }
    Some(())
}

impl Role {
    fn fits(self, check: &Checker, definition: Instruction) -> bool {
        let (module, opcode) = (check.module, definition.opcode());
        let kind = || module.debug_instruction(definition).map(|debug| debug.kind);
        let own_type = || definition.result_type().and_then(|id| module.get_type(id));
        match self {
            Self::Any => true,
            Self::Core(opcodes) => opcodes.contains(&opcode),
            Self::Debug(kinds) => kind().is_some_and(|kind| kinds.contains(&kind)),
            Self::Number => {
                opcode == Op::Constant && own_type() == Some(Type::Int { width: 32, signed: false })
            }
            Self::Integer => matches!(own_type(), Some(Type::Int { .. })),
            Self::Global => {
                matches!(opcode, Op::Variable | Op::UntypedVariableKHR)
                    || opcode.class() == Class::ConstantCreation
            }
            Self::Type => kind().is_some_and(|kind| {
                (I::DebugTypeBasic.0..=I::DebugTypeTemplate.0).contains(&kind.0)
                    || kind.0 >= I::DebugTypeMatrix.0
            }),
            Self::Clspv(wanted) => {
                module.extended_instruction(definition) == Some((Kind::ClspvReflection, wanted.0))
            }
            Self::Either(first, second) => first.fits(check, definition) || second.fits(check, definition),
        }
    }

    fn describe(self) -> String {
        match self {
            Self::Any => "anything".into(),
            Self::Core(opcodes) => list(opcodes, "or"),
            Self::Debug(kinds) => list(kinds, "or"),
            Self::Number => "a constant uint".into(),
            Self::Integer => "an integer".into(),
            Self::Global => "a variable or a constant".into(),
            Self::Type => "a debug type".into(),
            Self::Clspv(wanted) => wanted.to_string(),
            Self::Either(first, second) => format!("{}, or {}", first.describe(), second.describe()),
        }
    }
}
