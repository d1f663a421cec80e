//! The instructions of `NonSemantic.ClspvReflection`.

use rustc_hash::FxHashMap;

use super::debug_info::{Role, STRING, check_operands};
use super::rules;
use super::sections::import_name;
use crate::binary::{Id, Instruction, views};
use crate::grammar::{ClspvReflection as C, ExecutionModel, Kind, Op};
use crate::module::EntryPointDeclaration;
use crate::validate::checker::{Checker, Site};

/// For each revision of the set, the last instruction that it has. clspv writes later ones under any revision.
const REVISIONS: [C; 5] = [
    C::PropertyRequiredWorkgroupSize,
    C::SpecConstantSubgroupMaxSize,
    C::ImageArgumentInfoChannelDataTypeUniform,
    C::ArgumentUniformTexelBuffer,
    C::PrintfBufferPointerPushConstant,
];
const NEWEST: usize = 7;
/// The revision from which `Kernel` has more than a function and a name.
const DETAILED_KERNELS: usize = 5;

pub struct Kernels<'c> {
    /// The revision that each import asks for.
    revisions: FxHashMap<Id, usize>,
    entry_points: FxHashMap<Id, Vec<EntryPointDeclaration<'c>>>,
}

fn role(kind: C, operand: &str) -> Role {
    match (kind, operand) {
        (C::Kernel, "Kernel") => Role::Core(&[Op::Function]),
        (_, "Kernel" | "Decl") => Role::Clspv(C::Kernel),
        (_, "ArgInfo") => Role::Clspv(C::ArgumentInfo),
        (_, "Name" | "Type Name" | "Attributes" | "Data" | "FormatString") => STRING,

        _ => Role::Number,
    }
}

impl<'c> Kernels<'c> {
    pub fn new(check: &Checker<'c>, imports: &[(Kind, Instruction)]) -> Self {
        let mut kernels = Self { revisions: FxHashMap::default(), entry_points: FxHashMap::default() };
        for &(_, import) in imports.iter().filter(|(set, _)| *set == Kind::ClspvReflection) {
            let revision = import_name(import).rsplit('.').next().and_then(|digits| digits.parse().ok());
            match revision.filter(|revision| (1..=NEWEST).contains(revision)).zip(import.result_id()) {
                Some((revision, id)) => _ = kernels.revisions.insert(id, revision),
                None => {
                    let message =
                        format!("ClspvReflection must be imported with a revision from 1 to {NEWEST}");
                    check.fail(&rules::CLSPV_REVISION, Site::word(import, 1), message);
                }
            }
        }
        for declaration in check.module.entry_points() {
            kernels.entry_points.entry(declaration.function.0).or_default().push(declaration);
        }
        kernels
    }

    pub fn check(&self, check: &Checker, instruction: Instruction) -> Option<()> {
        let views::ExtInst { set, number, operands } = instruction.view()?;
        let (kind, revision) = (C(number), *self.revisions.get(&set)?);
        let needed = match kind {
            C::Kernel if operands.len() > 2 => DETAILED_KERNELS,
            _ => match REVISIONS.iter().position(|last| number <= last.0) {
                Some(index) => index + 1,
                None => return check_operands(check, instruction, &|_, _| Role::Any),
            },
        };
        if needed > revision {
            let message =
                format!("This {kind} needs revision {needed} of ClspvReflection, but {revision} is imported");
            check.fail(&rules::CLSPV_REVISION, Site::word(instruction, 3), message);
            return None;
        }
        check_operands(check, instruction, &|operand, _| role(kind, operand))?;
        let (C::Kernel, &[function, name, ..]) = (kind, operands) else { return None };
        let (entries, name) =
            (self.entry_points.get(&function).map_or(&[][..], Vec::as_slice), check.module.string(name)?);
        check.take_steps(entries.len()).then_some(())?;
        let (word, complaint) = if entries.is_empty()
            || entries.iter().any(|it| it.execution_model != ExecutionModel::GLCompute)
        {
            (4, "which must be a GLCompute entry point".into())
        } else if entries.iter().all(|entry| entry.name != name) {
            (5, format!("whose entry point is not called \"{name:.80}\""))
        } else {
            return None;
        };
        let message = format!("Kernel describes {}, {complaint}", check.name(function));
        check.fail(&rules::CLSPV_KERNEL, Site::word(instruction, word), message);
        None
    }
}
