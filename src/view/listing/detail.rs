//! What the detail pane says about one instruction.

use serde::Serialize;

use super::Speller;
use super::member_path::member_path;
use super::notes::enumerant_in_constant;
use super::spelling::{Token, visible};
use crate::binary::{Id, Operand, OperandValue, TypeId};
use crate::grammar::Category;
use crate::module::{Module, Type};

/// The listing unfolds a longer string.
const SHOWN_STRING_BYTES: usize = 400;

/// One instruction, taken apart.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Detail {
    pub tokens: Vec<Token>,
    pub byte_offset: u32,
    /// The result's name from `OpName`.
    pub name: Option<String>,
    pub result_type: Option<TypeId>,
    /// If the result is a type, that type as text.
    pub type_text: Option<String>,
    /// If the result is a constant, its value.
    pub value: Option<String>,
    /// The member that its indexes lead to: `%ubo.lights[2].colour`.
    pub member: Option<String>,
    /// The function and the block that hold the instruction.
    pub function: Option<Id>,
    pub block: Option<Id>,
    /// All but the result and its type.
    pub operands: Vec<NamedOperand>,
}

/// An operand with the specification's name for it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub(crate) struct NamedOperand {
    pub name: &'static str,
    pub token: Token,
    /// For an id, what it is: a type's text, a constant's value, a string, or else its value's type.
    pub meaning: Option<String>,
}

impl Detail {
    pub fn new(module: &Module, index: u32) -> Option<Self> {
        let speller = &Speller::new(module);
        let tokens = speller.tokens_at(index)?;
        let Some(instruction) = module.instruction(index) else {
            return Some(Self { tokens, byte_offset: module.rest()?.0, ..Self::default() });
        };
        let result = instruction.result_id();
        let function = module.function_holding(index);
        let block = function.and_then(|function| {
            let flow = module.control_flow(function);
            Some(flow.blocks[flow.block_holding(index)?].label)
        });
        let is_other = |id: &Id| Some(*id) != result;
        let mut operands = speller.arguments(instruction).skip(instruction.result_type().is_some().into());
        Some(Self {
            tokens,
            byte_offset: instruction.byte_offset(),
            name: result.and_then(|id| module.name(id)).map(String::from),
            result_type: instruction.result_type(),
            type_text: result.and_then(|id| type_text(module, id)),
            value: result.and_then(|id| value_text(module, id)),
            member: member_path(speller, instruction),
            function: function.map(|function| module.function_table()[function].id.0).filter(is_other),
            block: block.filter(is_other),
            operands: named_operands(speller, &mut operands),
        })
    }
}

fn named_operands(speller: &Speller, operands: &mut dyn Iterator<Item = Operand>) -> Vec<NamedOperand> {
    // The grammar names both halves of a pair at once, as in `Variable, Parent`.
    let mut second_half = None;
    let name_operand = |operand: Operand| {
        let whole = operand.spec.map_or("Word", |spec| spec.name());
        let is_pair = operand.spec.is_some_and(|spec| spec.kind.category() == Category::Composite);
        let name = second_half.take().unwrap_or_else(|| match whole.split_once(", ") {
            Some((first, second)) if is_pair => {
                second_half = Some(second);
                first
            }
            _ => whole,
        });
        NamedOperand::new(speller, name, &operand)
    };
    operands.map(name_operand).collect()
}

impl NamedOperand {
    fn new(speller: &Speller, name: &'static str, operand: &Operand) -> Self {
        Self {
            name,
            token: speller.operand_token(operand, SHOWN_STRING_BYTES),
            meaning: match operand.value {
                OperandValue::Id(id) => {
                    enumerant_in_constant(speller.module, operand).or_else(|| meaning(speller, id))
                }
                _ => None,
            },
        }
    }
}

/// An id's number with its type and value, and on a second line the instruction that defines it.
pub(crate) fn describe_id(module: &Module, id: Id) -> String {
    let speller = Speller::new(module);
    let Some(definition) = module.definition(id) else { return format!("{id}: not defined here") };
    let mut text = id.to_string();
    if let Some(type_name) =
        type_text(module, id).or_else(|| Some(module.type_name(definition.result_type()?)))
    {
        text += &format!(": {}", visible(type_name.as_bytes()));
    }
    if let Some(value) = value_text(module, id) {
        text += &format!(" = {value}");
    }
    text += &format!("\n#{}", definition.index());
    speller.tokens(definition).iter().fold(text, |text, token| text + " " + &token.text)
}

fn meaning(speller: &Speller, id: Id) -> Option<String> {
    let module = speller.module;
    let string = || {
        let definition = module.definition(id).filter(|found| found.result_type().is_none())?;
        let text = speller
            .arguments(definition)
            .next()
            .filter(|first| matches!(first.value, OperandValue::String(_)))?;
        Some(speller.operand_token(&text, SHOWN_STRING_BYTES / 4).text)
    };
    let value_type = || {
        let type_id = module.type_of(id)?;
        // Debug instructions are all of type void, so their names say more.
        match module.extended_instruction(module.definition(id)?) {
            Some((set, number)) if module.get_type(type_id) == Some(Type::Void) => {
                Some(set.by_value(number)?.name().into())
            }
            _ => Some(module.type_name(type_id)),
        }
    };
    type_text(module, id).or_else(|| value_text(module, id)).or_else(string).or_else(value_type)
}

fn type_text(module: &Module, id: Id) -> Option<String> {
    module.get_type(id).map(|_| module.type_name(TypeId(id)))
}

fn value_text(module: &Module, id: Id) -> Option<String> {
    module.constant(id).map(|constant| module.value_text(&constant.value))
}
