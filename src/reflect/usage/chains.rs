//! Which member of a variable an access chain leads into.

use super::Scanner;
use crate::binary::{Id, Instruction, TypeId};
use crate::module::Type;
use crate::reflect::leading_types::HOLDS_LEADS;
use crate::reflect::pointer_flow::Part;

impl Scanner<'_> {
    /// An untyped chain names its `base_type`. The indexes start at the word `first_index`.
    pub(super) fn chain(
        &mut self,
        instruction: Instruction,
        base: u32,
        base_type: Option<TypeId>,
        first_index: usize,
    ) {
        let (Some(node), &[result_type, id, ..]) = (self.origin(base), instruction.operand_words()) else {
            return;
        };
        let part = match self.leading_types.get(Id(result_type)) {
            None => return,
            Some(HOLDS_LEADS) => Part::WHOLE,
            Some(_) => match self.heap_views.get(Id(id)) {
                Some(view) => Part(view),
                None => self
                    .selected_part(node, base, base_type, instruction.words_from(first_index))
                    .unwrap_or(Part::ANY),
            },
        };
        self.origins.insert(Id(id), self.flow.narrow(node, part));
    }

    /// The member of the outermost struct that these indexes lead into.
    fn selected_part(
        &self,
        node: u32,
        base: u32,
        base_type: Option<TypeId>,
        indexes: &[u32],
    ) -> Option<Part> {
        let module = self.module;
        let mention = self.flow.node(node).mention;
        let own_block = mention.map(|mention| self.blocks[mention.variable as usize]);
        // Nearly every chain starts at a buffer's variable, and needs no look at the types.
        if let (Some(mention), None, Some(&index)) = (mention, base_type, indexes.first())
            && let variable = &self.variables[mention.variable as usize]
            && variable.id.0.0 == base
            && variable.data_type.is_some()
            && own_block == Some(variable.data_type)
        {
            return module.constant_u32(Id(index)).map(Part);
        }
        let mut current = base_type.or_else(|| match module.get_type(module.type_of(Id(base))?)? {
            Type::Pointer { pointee, .. } => pointee,
            _ => None,
        })?;
        for &index in indexes {
            match module.get_type(current)? {
                Type::Array { element, .. } | Type::RuntimeArray { element } => current = element,
                Type::Struct { .. } => {
                    // An untyped pointer can read a variable as another struct than its own.
                    let is_own = own_block.map_or(base_type.is_none(), |block| block == Some(current));
                    return module.constant_u32(Id(index)).filter(|_| is_own).map(Part);
                }
                _ => return None,
            }
        }
        Some(Part::WHOLE)
    }
}
