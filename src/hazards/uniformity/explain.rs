//! The chain of causes that makes something divergent, in words.

use super::graph::{Role, Uniformity};
use super::sources::Source;
use super::{Analysis, Node};
use crate::binary::{Id, Instruction, views};
use crate::diagnostic::Related;
use crate::grammar::{BuiltIn, Class, Decoration, Op, StorageClass};
use crate::limits;
use crate::module::Module;

impl Uniformity {
    /// Who may disagree, to follow "differs between".
    fn between(self) -> &'static str {
        match self {
            Self::Uniform => "draws or dispatches",
            Self::Workgroup => "workgroups",
            Self::Subgroup => "subgroups",
            Self::Quad => "quads",
            Self::Divergent => "invocations",
        }
    }
}

impl Analysis {
    /// From the nearest cause to the source.
    pub fn explain(&self, module: &Module, start: Node) -> Vec<Related> {
        let (mut chain, mut node, mut is_in_callee) = (Vec::new(), start, false);
        for _ in 0..limits::TRACED_CAUSES {
            let entry = &self.nodes[node];
            if matches!(entry.role, Role::Source(_))
                || node.is_fixed()
                || chain.len() >= limits::LISTED_CAUSES
            {
                break;
            }
            self.describe(module, node, &mut chain);
            let cause = if is_in_callee { self.own_causes[node] } else { entry.cause };
            is_in_callee |= matches!(entry.role, Role::Returned | Role::Discarded);
            node = cause.previous;
        }
        // A long chain leaves out its middle.
        let origin = if is_in_callee { self.own_causes[node].origin } else { self.nodes[node].cause.origin };
        self.describe(module, origin, &mut chain);
        chain.dedup();
        chain
    }

    fn describe(&self, module: &Module, node: Node, chain: &mut Vec<Related>) {
        let entry = &self.nodes[node];
        if entry.role == Role::Silent {
            return;
        }
        let (instruction, between) = (module.at(entry.instruction), entry.uniformity.between());
        let mut add =
            |at: Instruction, message: String| chain.push(Related { instruction: at.index(), message });
        let callee = || {
            instruction
                .view()
                .map_or_else(String::new, |views::FunctionCall { function, .. }| module.spell_id(function.0))
        };
        match entry.role {
            Role::Silent => {}
            Role::Branch => {
                let Some(views::Unary { operand }) = instruction.view() else { return };
                let kind = if instruction.opcode() == Op::Switch { "switch" } else { "branch" };
                add(instruction, format!("Different {between} may take different ways at this {kind}"));
                if let Some(condition) = module.definition(operand) {
                    add(
                        condition,
                        format!("It tests {}, which differs between {between}", module.spell_id(operand)),
                    );
                }
            }
            Role::Merge => add(instruction, "The value depends on which way was taken to this block".into()),
            Role::LoopExit => add(
                instruction,
                format!(
                    "The value comes out of this loop, which different {between} may leave in different iterations"
                ),
            ),
            Role::Shared => {
                add(instruction, "This makes the value uniform across a subgroup, and no further".into())
            }
            Role::Argument => add(
                instruction,
                format!("This call gives {} a value that differs between {between}", callee()),
            ),
            Role::Call => add(instruction, format!("Some {between} may not make this call to {}", callee())),
            Role::Returned => add(instruction, format!("The value comes out of {}", callee())),
            Role::Discarded => add(instruction, format!("Some {between} may be discarded in {}", callee())),
            Role::Source(Source::Operation) => {
                let opcode = instruction.opcode();
                let reason =
                    if opcode.class() == Class::Atomic { ", even for the same operands" } else { "" };
                add(instruction, format!("The result of {opcode} differs between {between}{reason}"));
            }
            Role::Source(Source::Memory(root)) => {
                add(instruction, format!("The value comes from this read of {}", module.spell_id(root)));
                if let Some(variable) = module.definition(root) {
                    add(
                        variable,
                        format!(
                            "{} is {}",
                            module.spell_id(root),
                            describe_memory(module, root, entry.uniformity)
                        ),
                    );
                }
            }
        }
    }
}

fn describe_memory(module: &Module, root: Id, uniformity: Uniformity) -> String {
    let built_in = module.decoration(root, Decoration::BuiltIn).and_then(|found| found.value());
    let between = if uniformity == Uniformity::Quad { "primitives" } else { uniformity.between() };
    let kind = match (built_in, module.storage_class(root)) {
        (Some(built_in), _) => format!("the built-in {}", BuiltIn(built_in)),
        (_, Some(StorageClass::Input)) if module.decoration(root, Decoration::Flat).is_some() => {
            "a flat input".into()
        }
        (_, Some(StorageClass::Input) | None) => "an input".into(),
        (_, Some(class)) => format!("in {class} memory"),
    };
    format!("{kind}, which differs between {between}")
}
