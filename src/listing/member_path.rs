//! What the indexes of an instruction pick out, as source would write it: `%ubo.lights[%i].colour`.

use super::Speller;
use crate::binary::{Id, Instruction, TypeId};
use crate::grammar::Op;
use crate::limits;
use crate::module::Type;

#[derive(Clone, Copy)]
enum Indexes<'m> {
    Ids(&'m [u32]),
    Literals(&'m [u32]),
}

/// `None` unless the path passes a member that has a name: the numbers say all the rest.
pub(super) fn member_path(speller: &Speller, instruction: Instruction) -> Option<String> {
    let module = speller.module;
    let pointee = |pointer| match module.get_type(module.type_of(Id(pointer))?)? {
        Type::Pointer { pointee, .. } => pointee,
        _ => None,
    };
    let (base, base_type, indexes) = match (instruction.opcode(), instruction.operand_words()) {
        (Op::AccessChain | Op::InBoundsAccessChain, &[_, _, base, ref ids @ ..]) => {
            (base, pointee(base)?, Indexes::Ids(ids))
        }
        (
            Op::UntypedAccessChainKHR | Op::UntypedInBoundsAccessChainKHR,
            &[_, _, base_type, base, ref ids @ ..],
        ) => (base, TypeId(Id(base_type)), Indexes::Ids(ids)),
        (Op::CompositeExtract, &[_, _, base, ref literals @ ..])
        | (Op::CompositeInsert, &[_, _, _, base, ref literals @ ..]) => {
            (base, module.type_of(Id(base))?, Indexes::Literals(literals))
        }
        (Op::MemberDecorate | Op::MemberDecorateString, &[target, member, ..]) => {
            return walk(speller, Id(target), TypeId(Id(target)), Indexes::Literals(&[member]));
        }
        _ => return None,
    };
    walk(speller, Id(base), base_type, indexes)
}

fn walk(speller: &Speller, base: Id, base_type: TypeId, indexes: Indexes) -> Option<String> {
    let module = speller.module;
    let mut path = speller.id_token(base).text;
    let mut has_named_member = false;
    let mut current = base_type;
    let (Indexes::Ids(words) | Indexes::Literals(words)) = indexes;
    for &word in words {
        let value = if let Indexes::Ids(_) = indexes { module.constant_u32(Id(word)) } else { Some(word) };
        current = match module.get_type(current)? {
            Type::Struct { members } => {
                let member = value?;
                let name = module.member_name(current, member);
                has_named_member |= name.is_some();
                path.push('.');
                path += &name.map_or_else(|| format!("_m{member}"), String::from);
                members.get(member)?
            }
            Type::Array { element, .. }
            | Type::RuntimeArray { element }
            | Type::Matrix { column: element, .. }
            | Type::Vector { component: element, .. } => {
                let is_fixed = |_: &u32| {
                    matches!(indexes, Indexes::Literals(_))
                        || module.constant(Id(word)).is_some_and(|constant| !constant.is_specializable)
                };
                let index =
                    value.filter(is_fixed).map_or_else(|| speller.id_token(Id(word)).text, |n| n.to_string());
                path += &format!("[{index}]");
                element
            }
            _ => return None,
        };
        if path.len() > limits::DESCRIPTION_BYTES {
            return None;
        }
    }
    has_named_member.then(|| super::spelling::visible(path.as_bytes()))
}
