//! What the indexes of an instruction pick out, as source would write it: `%ubo.lights[%i].colour`.

use super::Speller;
use crate::analysis::AccessChain;
use crate::binary::{Id, Instruction, TypeId, views};
use crate::limits;
use crate::module::Type;

/// A type, and the index into it as a number or else as an id.
type Step = (TypeId, Result<u32, Id>);

/// `None` unless the path passes a member that has a name: the numbers say all the rest.
pub(super) fn member_path(speller: &Speller, instruction: Instruction) -> Option<String> {
    let module = speller.module;
    if let Some(chain @ AccessChain { element: None, .. }) = instruction.view() {
        let mut steps = chain.steps(module).map(|step| {
            (step.composite, step.member.or_else(|| module.fixed_u32(step.index)).ok_or(step.index))
        });
        return spell(speller, chain.base, chain.indexes.len(), &mut steps);
    }
    if let Some(views::MemberDecorate { target, member, .. }) = instruction.view() {
        return spell(speller, target.into(), 1, &mut [(target, Ok(member))].into_iter());
    }
    let (composite, indexes) = match instruction.view() {
        Some(views::CompositeExtract { composite, indexes }) => (composite, indexes),
        None => instruction.view::<views::CompositeInsert>().map(|it| (it.composite, it.indexes))?,
    };
    let mut steps = indexes.iter().scan(module.type_of(composite)?, |current, &index| {
        let element = module.element_type(*current, index)?;
        Some((std::mem::replace(current, element), Ok(index)))
    });
    spell(speller, composite, indexes.len(), &mut steps)
}

fn spell(
    speller: &Speller,
    base: Id,
    step_count: usize,
    steps: &mut dyn Iterator<Item = Step>,
) -> Option<String> {
    let module = speller.module;
    let (mut path, mut has_named_member) = (speller.id_token(base).text, false);
    for _ in 0..step_count {
        let (composite, index) = steps.next()?;
        path += &match (module.get_type(composite)?, index) {
            (Type::Struct { .. }, Ok(member)) => {
                let name = module.member_name(composite, member);
                has_named_member |= name.is_some();
                name.map_or_else(|| format!("._m{member}"), |name| format!(".{name}"))
            }
            (_, Ok(number)) => format!("[{number}]"),
            (_, Err(id)) => format!("[{}]", speller.id_token(id).text),
        };
        if path.len() > limits::DESCRIPTION_BYTES {
            return None;
        }
    }
    has_named_member.then(|| super::spelling::visible(path.as_bytes()))
}
