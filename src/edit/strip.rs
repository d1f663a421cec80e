//! A module without what only debuggers and reflection tools read.

use crate::binary::{Header, Instruction, Problem, views};
use crate::grammar::{Decoration, Op};
use crate::module::Module;

/// They provide nothing but what is stripped.
const NON_SEMANTIC_EXTENSIONS: [&str; 4] = [
    "SPV_KHR_non_semantic_info",
    "SPV_GOOGLE_hlsl_functionality1",
    "SPV_GOOGLE_user_type",
    "SPV_GOOGLE_decorate_string",
];

impl Module {
    /// The words that are left without names, source, lines and all non-semantic instructions and
    /// decorations, as by `spirv-opt --strip-nonsemantic --strip-debug`. Ids keep their numbers.
    ///
    /// # Errors
    /// If the module is cut short or has a bad word count, since what follows that cannot be read.
    pub fn stripped(&self) -> Result<Vec<u32>, crate::Error> {
        let is_damage = |fault: &&crate::Error| {
            matches!(fault.problem, Problem::TruncatedInstruction { .. } | Problem::ZeroWordCount)
        };
        if let Some(fault) = self.faults().iter().find(is_damage) {
            return Err(fault.clone());
        }
        let has_string_decoration = self.global_instructions().any(|instruction| {
            matches!(instruction.opcode(), Op::DecorateString | Op::MemberDecorateString)
                && !is_for_reflection(instruction)
        });
        let is_stripped = |instruction: Instruction| match instruction.view::<views::Extension>() {
            Some(extension) => match &*extension.name.decode() {
                "SPV_GOOGLE_decorate_string" => !has_string_decoration,
                name => NON_SEMANTIC_EXTENSIONS.contains(&name),
            },
            None => self.is_debug_or_non_semantic(instruction) || is_for_reflection(instruction),
        };
        let mut words = self.words()[..Header::WORD_COUNT].to_vec();
        for instruction in self.instructions().filter(|&instruction| !is_stripped(instruction)) {
            let start = instruction.byte_offset() as usize / 4;
            words.extend_from_slice(&self.words()[start..start + instruction.word_count()]);
        }
        Ok(words)
    }

    fn is_debug_or_non_semantic(&self, instruction: Instruction) -> bool {
        let is_non_semantic = |import: Instruction| {
            import
                .view::<views::ExtInstImport>()
                .is_some_and(|it| it.name.decode().starts_with("NonSemantic."))
        };
        let set = instruction.view::<views::ExtInst>().and_then(|it| self.definition(it.set));
        self.is_debug_information(instruction) || is_non_semantic(set.unwrap_or(instruction))
    }
}

/// The decorations that HLSL compilers add for the host.
fn is_for_reflection(instruction: Instruction) -> bool {
    let of_member = || Some(instruction.view::<views::MemberDecorate>()?.decoration);
    let decoration = instruction.view::<views::Decorate>().map(|it| it.decoration).or_else(of_member);
    matches!(
        decoration,
        Some(Decoration::UserSemantic | Decoration::UserTypeGOOGLE | Decoration::CounterBuffer)
    )
}
