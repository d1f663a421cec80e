//! Which member of a variable an access chain leads into.

use super::Scanner;
use crate::analysis::AccessChain;
use crate::binary::Instruction;
use crate::module::Type;
use crate::reflect::leading_types::HOLDS_LEADS;
use crate::reflect::pointer_flow::Part;

impl Scanner<'_> {
    pub(super) fn chain(&mut self, instruction: Instruction) -> Option<()> {
        let chain: AccessChain = instruction.view()?;
        let (node, id) = (self.origin(chain.base.0)?, instruction.result_id()?);
        let part = match (self.leading_types.get(instruction.result_type()?.into())?, self.heap_views.get(id))
        {
            (HOLDS_LEADS, _) => Part::WHOLE,
            (_, Some(view)) => Part(view),
            (_, None) => self.selected_part(node, chain).unwrap_or(Part::ANY),
        };
        self.origins.insert(id, self.flow.narrow(node, part));
        Some(())
    }

    /// The member of the outermost struct that a chain leads into.
    fn selected_part(&self, node: u32, chain: AccessChain) -> Option<Part> {
        let module = self.module;
        let mention = self.flow.node(node).mention;
        let own_block = mention.map(|mention| self.blocks[mention.variable as usize]);
        // Nearly every chain starts at a buffer's variable, and needs no look at the types.
        if let (Some(mention), None, Some(&index)) = (mention, chain.declared_type, chain.indexes.first())
            && let variable = &self.variables[mention.variable as usize]
            && variable.id.0 == chain.base
            && variable.data_type.is_some()
            && own_block == Some(variable.data_type)
        {
            return module.constant_u32(index).map(Part);
        }
        let is_array =
            |id| matches!(module.get_type(id), Some(Type::Array { .. } | Type::RuntimeArray { .. }));
        let Some(step) = chain.steps(module).find(|step| !is_array(step.composite)) else {
            return (chain.steps(module).count() == chain.indexes.len()).then_some(Part::WHOLE);
        };
        // An untyped pointer can read a variable as another struct than its own.
        let is_own = own_block.map_or(chain.declared_type.is_none(), |block| block == Some(step.composite));
        step.member.filter(|_| is_own).map(Part)
    }
}
