//! The version, capabilities and extensions that a module declares.

use std::borrow::Cow;

use crate::binary::split_string;
use crate::grammar::{Capability, Op, Version};
use crate::limits;
use crate::module::Globals;
use crate::module::Module;

/// Each once, with the index of its first declaration.
pub(super) struct Declared<'m> {
    /// The version in the header.
    pub version: Version,
    pub capabilities: Vec<(Capability, u32)>,
    pub extensions: Vec<(Cow<'m, str>, u32)>,
    /// The declared capabilities and all that they imply.
    available: Vec<Capability>,
}

impl<'m> Declared<'m> {
    pub fn new(module: &'m Module) -> Self {
        let mut declared = Self {
            version: module.header().version,
            capabilities: Vec::new(),
            extensions: Vec::new(),
            available: Vec::new(),
        };
        for instruction in module.globals(Globals::Settings) {
            // The conditional forms have their condition first.
            let index = instruction.index();
            match (instruction.opcode(), instruction.operand_words()) {
                (Op::Capability, &[value, ..]) | (Op::ConditionalCapabilityINTEL, &[_, value, ..]) => {
                    declared.add_capability(Capability(value), index);
                }
                (Op::Extension, name) | (Op::ConditionalExtensionINTEL, [_, name @ ..]) => {
                    declared.add_extension(String::from_utf8_lossy(split_string(name).0), index);
                }
                _ => {}
            }
        }
        declared
    }

    fn add_capability(&mut self, capability: Capability, index: u32) {
        if self.capabilities.len() < limits::DECLARATIONS
            && !self.capabilities.iter().any(|it| it.0 == capability)
        {
            self.capabilities.push((capability, index));
            self.available.push(capability);
            add_implied(capability, &mut self.available);
        }
    }

    fn add_extension(&mut self, name: Cow<'m, str>, index: u32) {
        if self.extensions.len() < limits::DECLARATIONS && !self.has_extension(&name) {
            self.extensions.push((name, index));
        }
    }

    /// Whether the limit on declarations has left none out.
    pub fn is_complete(&self) -> bool {
        self.capabilities.len().max(self.extensions.len()) < limits::DECLARATIONS
    }

    /// Whether a capability is declared or implied.
    pub fn has(&self, capability: Capability) -> bool {
        self.available.contains(&capability)
    }

    pub fn has_extension(&self, name: &str) -> bool {
        self.extensions.iter().any(|(declared, _)| declared == name)
    }
}

/// All that a capability implies, directly or not.
pub(super) fn implied_by(capability: Capability) -> Vec<Capability> {
    let mut implied = Vec::new();
    add_implied(capability, &mut implied);
    implied
}

/// The depth of this recursion is the grammar's, not the module's.
fn add_implied(capability: Capability, list: &mut Vec<Capability>) {
    for implied in capability.entry().into_iter().flat_map(|entry| entry.capabilities()) {
        if !list.contains(&implied) {
            list.push(implied);
            add_implied(implied, list);
        }
    }
}
