//! The report's plain lists: types, constants, global variables, decorations and functions.

use serde::Serialize;

use crate::binary::{ConstantId, FunctionId, Id, OperandValue, TypeId, VariableId, views};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::rules::reading::REPORT_TOO_LARGE;
use crate::grammar::{Decoration, Op, StorageClass};
use crate::limits;
use crate::module::{AppliedDecoration, Constant, Function, Module, Type, Variable, part_words};
use crate::text::{FriendlyNames, Printer};

/// A type. Its parts are given by id.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct TypeSummary {
    /// The type's id.
    pub id: TypeId,
    /// The index of the instruction that declares it.
    pub instruction: u32,
    /// That instruction's opcode.
    #[cfg_attr(target_family = "wasm", tsify(type = "string"))]
    pub opcode: Op,
    /// The name from `OpName`.
    pub name: Option<String>,
    /// The type as one writes it in a declaration, such as `vec4` or `Light[4]`.
    pub text: String,
    /// The types that it is made of: a struct's members, an element, a pointee, or a function's
    /// return type and then its parameters.
    pub parts: Vec<TypeId>,
    /// For a struct, the name of each part.
    pub member_names: Vec<Option<String>>,
}

/// A constant, with specialization applied.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ConstantSummary {
    /// The constant's id.
    pub id: ConstantId,
    /// The index of the instruction that declares it.
    pub instruction: u32,
    /// The name from `OpName`.
    pub name: Option<String>,
    /// Its type.
    pub type_id: TypeId,
    /// Its value, such as `true`, `-1.5`, `(0, 1)`, `null` or `unknown`.
    pub value: String,
    /// Whether the value depends on a specialization constant.
    pub specializable: bool,
}

/// A variable outside functions.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct VariableSummary {
    /// The variable's id.
    pub id: VariableId,
    /// The index of the instruction that declares it.
    pub instruction: u32,
    /// The name from `OpName`.
    pub name: Option<String>,
    /// The type of what it holds. An untyped variable may have none.
    pub type_id: Option<TypeId>,
    /// The memory that it is in.
    #[cfg_attr(target_family = "wasm", tsify(type = "string"))]
    pub storage_class: StorageClass,
    /// Its first value.
    pub initializer: Option<Id>,
}

/// One decoration on one id or member.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct DecorationSummary {
    /// The decorated id.
    pub target: Id,
    /// The decorated member, if the target is a struct.
    pub member: Option<u32>,
    /// Which decoration it is.
    #[cfg_attr(target_family = "wasm", tsify(type = "string"))]
    pub decoration: Decoration,
    /// Its parameters: numbers, enumerants' names, strings without quotes, and ids as `%42`.
    pub parameters: Vec<String>,
    /// The index of the instruction that holds it.
    pub instruction: u32,
    /// The decoration group through which it reaches the target.
    pub group: Option<Id>,
}

/// A function.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct FunctionSummary {
    /// The function's id.
    pub id: FunctionId,
    /// The index of its `OpFunction`.
    pub instruction: u32,
    /// The name from `OpName`.
    pub name: Option<String>,
    /// Its function type.
    pub type_id: Option<TypeId>,
    /// The number of its instructions.
    pub instruction_count: u32,
    /// The number of its blocks. An imported function has none.
    pub block_count: u32,
}

/// The lists, in the order of [`lengths`].
const LISTS: [&str; 5] = ["types", "constants", "variables", "decorations", "functions"];

/// How long each list would be without the limit.
pub(crate) fn lengths(module: &Module) -> [u32; 5] {
    [
        module.types().count(),
        module.constants().len(),
        module.variables().count(),
        module.all_decorations().count(),
        module.functions().len(),
    ]
    .map(|length| length as u32)
}

/// One for each list that is cut short.
pub(crate) fn diagnostics(module: &Module) -> impl Iterator<Item = Diagnostic> {
    let limit = limits::LISTED_DECLARATIONS;
    LISTS.into_iter().zip(lengths(module)).filter(move |&(_, length)| length as usize > limit).map(
        move |(what, _)| {
            let message =
                format!("The module is over the limit of {limit} listed {what}, and the rest are left out");
            Diagnostic::new(&REPORT_TOO_LARGE, message)
        },
    )
}

fn listed<T>(items: impl Iterator<Item = T>) -> Vec<T> {
    items.take(limits::LISTED_DECLARATIONS).collect()
}

fn name(module: &Module, id: Id) -> Option<String> {
    module.name(id).map(String::from)
}

pub(crate) fn types(module: &Module) -> Vec<TypeSummary> {
    let summarize = |(id, declared): (TypeId, Type)| {
        let definition = module.definition(id)?;
        let parts: Vec<_> = part_words(definition).iter().map(|&part| TypeId(Id(part))).collect();
        let member_count = if matches!(declared, Type::Struct { .. }) { parts.len() as u32 } else { 0 };
        Some(TypeSummary {
            id,
            instruction: definition.index(),
            opcode: definition.opcode(),
            name: name(module, id.0),
            text: module.type_name(id),
            parts,
            member_names: (0..member_count)
                .map(|member| module.member_name(id, member).map(String::from))
                .collect(),
        })
    };
    listed(module.types().filter_map(summarize))
}

pub(crate) fn constants(module: &Module) -> Vec<ConstantSummary> {
    let summarize = |constant: &Constant| {
        Some(ConstantSummary {
            id: constant.id,
            instruction: module.definition(constant.id)?.index(),
            name: name(module, constant.id.0),
            type_id: constant.type_id,
            value: module.value_text(&constant.value),
            specializable: constant.is_specializable,
        })
    };
    listed(module.constants().iter().filter_map(summarize))
}

pub(crate) fn variables(module: &Module) -> Vec<VariableSummary> {
    let summarize = |variable: Variable| {
        Some(VariableSummary {
            id: variable.id,
            instruction: module.definition(variable.id)?.index(),
            name: name(module, variable.id.0),
            type_id: variable.data_type,
            storage_class: variable.storage_class,
            initializer: variable.initializer,
        })
    };
    listed(module.variables().filter_map(summarize))
}

pub(crate) fn decorations(module: &Module) -> Vec<DecorationSummary> {
    let summarize = |applied: AppliedDecoration| DecorationSummary {
        target: applied.target,
        member: applied.member,
        decoration: applied.decoration,
        parameters: parameter_texts(module, applied),
        instruction: applied.instruction.index(),
        group: applied.group,
    };
    listed(module.all_decorations().map(summarize))
}

fn parameter_texts(module: &Module, applied: AppliedDecoration) -> Vec<String> {
    let (instruction, word_count) = (applied.instruction, applied.parameters.len());
    if applied.decoration.integer_count() == Some(word_count) {
        return applied.parameters.iter().map(|&number| itoa::Buffer::new().format(number).into()).collect();
    }
    let no_names = FriendlyNames::default();
    let printer = Printer::new(module, &no_names);
    // Each operand before the parameters is one word.
    let parameters = module.operands(instruction).skip(instruction.operand_words().len() - word_count);
    let texts = parameters.map(|parameter| {
        let mut text = Vec::new();
        match parameter.value {
            OperandValue::String(bytes) => text.extend_from_slice(bytes),
            _ => printer.operand(&mut text, &parameter),
        }
        String::from_utf8_lossy(&text).into_owned()
    });
    texts.collect()
}

pub(crate) fn functions(module: &Module) -> Vec<FunctionSummary> {
    let summarize = |function: &Function| FunctionSummary {
        id: function.id,
        instruction: function.instructions.start,
        name: name(module, function.id.0),
        type_id: module
            .instruction(function.instructions.start)
            .and_then(|first| Some(first.view::<views::Function>()?.function_type)),
        instruction_count: function.instructions.len() as u32,
        block_count: function.block_count,
    };
    listed(module.functions().iter().map(summarize))
}
