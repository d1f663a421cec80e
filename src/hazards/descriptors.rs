//! `non-uniform-index`: an access to a descriptor that differs between invocations.

use crate::analysis::AccessChain;
use crate::binary::{Id, Instruction, views};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::rules::hazards::NON_UNIFORM_INDEX;
use crate::grammar::{Capability, Decoration, Op};
use crate::module::Module;

/// An index, its chain, a load, a sampled image and an image, with room for copies between them.
const STEPS_FROM_INDEX: usize = 8;

views! {
    Declaration = Capability { capability: u32 }
}

/// Whether the module does not say that this operand may differ between invocations.
pub(super) fn lacks_decoration(module: &Module, operand: Id) -> bool {
    !is_decorated(module, operand) && !module.cached(IsBindless::new).0
}

fn is_decorated(module: &Module, id: Id) -> bool {
    module.decoration(id, Decoration::NonUniform).is_some()
}

/// With descriptor heaps and bindless handles, any access may be non-uniform.
struct IsBindless(bool);

impl IsBindless {
    fn new(module: &Module) -> Self {
        let mut declared = module.instructions().map_while(Instruction::view::<Declaration>);
        let bindless = [Capability::DescriptorHeapEXT, Capability::BindlessTextureNV];
        Self(declared.any(|found| bindless.contains(&Capability(found.capability))))
    }
}

pub(super) fn diagnostic(module: &Module, opcode: Op, operand: Id) -> Diagnostic {
    let picks = |found: &Instruction| {
        found.view::<AccessChain>().is_some_and(|chain| module.variable(chain.base).is_some())
    };
    let made_from = |later: &Instruction| match later.view::<AccessChain>().filter(|_| picks(later)) {
        Some(chain) => module.definition(*chain.indexes.first()?),
        None => module.definition(later.view::<views::Unary>()?.operand),
    };
    let steps: Vec<_> =
        std::iter::successors(module.definition(operand), made_from).take(STEPS_FROM_INDEX).collect();
    let accessed = module.spell_id(operand);
    let advice = match steps.iter().filter_map(|step| step.result_id()).find(|&id| is_decorated(module, id)) {
        Some(decorated) => format!(
            "The decoration on {} does not carry over: put nonuniformEXT around the whole operand, or decorate {accessed} itself",
            module.spell_id(decorated)
        ),
        None => {
            "Put nonuniformEXT or NonUniformResourceIndex around the index, right where it is used".into()
        }
    };
    let problem = format!("The descriptor that {opcode} accesses differs between invocations");
    let diagnostic = Diagnostic::new(
        &NON_UNIFORM_INDEX,
        format!("{problem}, but {accessed} is not decorated NonUniform. {advice}"),
    );
    match steps.into_iter().find(picks) {
        Some(chain) => diagnostic.related(chain, "The descriptor is picked from its array here"),
        None => diagnostic,
    }
}
