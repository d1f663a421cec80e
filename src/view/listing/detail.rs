//! What the detail pane says about one instruction.

use serde::Serialize;

use super::member_path::member_path;
use super::outline::RegionKind;
use super::spelling::Token;
use super::{Listing, Speller};
use crate::binary::{Id, Instruction, Operand, OperandValue, TypeId};
use crate::grammar::Category;
use crate::module::{Module, Type};

/// The listing unfolds a longer string.
const SHOWN_STRING_BYTES: usize = 400;

/// One instruction, taken apart.
#[derive(Clone, Debug, Serialize)]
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
    pub fn new<'m>(speller: &Speller<'m>, listing: &Listing, instruction: Instruction<'m>) -> Self {
        let module = speller.module;
        let result = instruction.result_id();
        let holder = |is_kind: fn(&RegionKind) -> bool| {
            let (_, region) =
                listing.outline.around(instruction.index()).find(|(_, region)| is_kind(&region.kind))?;
            module.instruction(region.start)?.result_id().filter(|_| region.start != instruction.index())
        };
        let mut operands = speller.arguments(instruction).skip(instruction.result_type().is_some().into());
        Self {
            tokens: speller.tokens(instruction),
            byte_offset: instruction.byte_offset(),
            name: result.and_then(|id| module.name(id)).map(String::from),
            result_type: instruction.result_type(),
            type_text: result.and_then(|id| type_text(module, id)),
            value: result.and_then(|id| value_text(module, id)),
            member: member_path(speller, instruction),
            function: holder(|kind| matches!(kind, RegionKind::Function)),
            block: holder(|kind| matches!(kind, RegionKind::Block)),
            operands: named_operands(speller, &mut operands),
        }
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
                OperandValue::Id(id) => meaning(speller, id),
                _ => None,
            },
        }
    }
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
