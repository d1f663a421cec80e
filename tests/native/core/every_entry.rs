//! Builds an instruction for every opcode, extended instruction and enumerant of the grammar.

use spirv_inspector::grammar::{Entry, Kind, Op, OperandSpec, Quantifier};

use crate::support::{binary, instruction, string_words};

const UINT: u32 = 1;
const ONE: u32 = 2;
const FIRST_FREE_ID: u32 = 3;

/// The name by which a module imports a set.
fn import_name(set: Kind) -> String {
    match set {
        Kind::ShaderDebugInfo => format!("{set}.101"),
        Kind::ClspvReflection | Kind::VkspReflection => format!("{set}.5"),
        _ => set.to_string(),
    }
}

fn is_extended_set(kind: Kind) -> bool {
    let name = kind.name();
    kind == Kind::DebugInfo || (name.contains(['.', '_']) && !name.contains('/'))
}

/// Whether operands like these can hold a value of `kind`, directly or as a parameter.
fn reaches(specs: &[OperandSpec], kind: Kind) -> bool {
    specs
        .iter()
        .any(|spec| spec.kind == kind || spec.kind.entries().any(|entry| reaches(entry.operands(), kind)))
}

struct Builder {
    next_id: u32,
    /// The enumerants to use where their kind comes up. Several are the bits of one mask.
    wanted: Vec<Entry>,
    with_optional: bool,
}

impl Builder {
    fn operands(&mut self, specs: &[OperandSpec], words: &mut Vec<u32>) {
        for spec in specs {
            let count = match spec.quantifier {
                Quantifier::One => 1,
                _ if !self.with_optional => 0,
                Quantifier::Optional => 1,
                Quantifier::Any => 2,
            };
            (0..count).for_each(|_| self.operand(spec.kind, words));
        }
    }

    fn operand(&mut self, kind: Kind, words: &mut Vec<u32>) {
        match kind.name() {
            "IdResult" => {
                words.push(self.next_id);
                self.next_id += 1;
            }
            "IdResultType" => words.push(UINT),
            "IdRef" | "IdScope" | "IdMemorySemantics" => words.push(ONE),
            "LiteralInteger" | "LiteralContextDependentNumber" => words.push(32),
            "LiteralFloat" => words.push(0.1_f32.to_bits()),
            "LiteralString" => words.extend(string_words("NonSemantic.\"a\\b\"\n€")),
            "LiteralSpecConstantOpInteger" => words.extend([Op::CompositeExtract.0, ONE, 4, 5]),
            "PairLiteralIntegerIdRef" => words.extend([7, ONE]),
            "PairIdRefLiteralInteger" => words.extend([ONE, 7]),
            "PairIdRefIdRef" => words.extend([ONE, UINT]),
            _ => {
                let entries = self.choose(kind);
                words.push(entries.iter().fold(0, |mask, entry| mask | entry.value()));
                entries.iter().for_each(|entry| self.operands(entry.operands(), words));
            }
        }
    }

    fn choose(&self, kind: Kind) -> Vec<Entry> {
        let wanted_kind = self.wanted.first().map(|entry| entry.kind());
        if wanted_kind == Some(kind) {
            return self.wanted.clone();
        }
        let leading_there =
            kind.entries().find(|entry| wanted_kind.is_some_and(|it| reaches(entry.operands(), it)));
        leading_there.or(kind.entries().next()).into_iter().collect()
    }
}

/// A module whose last instruction is `entry`, with the `wanted` enumerants among its operands.
fn module(entry: Entry, wanted: &[Entry], with_optional: bool) -> Vec<u8> {
    let mut builder = Builder { next_id: FIRST_FREE_ID, wanted: wanted.to_vec(), with_optional };
    let mut instructions =
        vec![instruction(Op::TypeInt, &[UINT, 32, 0]), instruction(Op::Constant, &[UINT, ONE, 1])];
    let (opcode, mut words) = if entry.kind() == Kind::Op {
        (Op(entry.value()), Vec::new())
    } else {
        let (set, result) = (FIRST_FREE_ID, FIRST_FREE_ID + 1);
        let import = [vec![set], string_words(import_name(entry.kind()))].concat();
        instructions.push(instruction(Op::ExtInstImport, &import));
        (Op::ExtInst, vec![UINT, result, set, entry.value()])
    };
    builder.operands(entry.operands(), &mut words);
    instructions.push(instruction(opcode, &words));
    binary(FIRST_FREE_ID + 2, &instructions)
}

/// Small modules, each with a label, that together hold every entry that an instruction can hold.
pub fn modules() -> Vec<(String, Vec<u8>)> {
    let is_instruction_set = |kind: &Kind| *kind == Kind::Op || is_extended_set(*kind);
    // The two opcodes that call an extended instruction are built with each of those.
    let instructions: Vec<_> = (Kind::all().filter(is_instruction_set).flat_map(Kind::entries))
        .filter(|entry| !reaches(entry.operands(), Kind::by_name("LiteralExtInstInteger").unwrap()))
        .collect();
    let mut modules = Vec::new();
    for &entry in &instructions {
        modules.push((entry.name().to_string(), module(entry, &[], true)));
        if entry.operands().iter().any(|spec| spec.quantifier != Quantifier::One) {
            modules.push((format!("{} at its shortest", entry.name()), module(entry, &[], false)));
        }
    }
    for kind in Kind::all().filter(|kind| !is_instruction_set(kind)) {
        // The other kinds, such as Scope, are only ever the values of constants.
        let Some(&holder) = instructions.iter().find(|entry| reaches(entry.operands(), kind)) else {
            continue;
        };
        for entry in kind.entries() {
            modules.push((format!("{kind} {}", entry.name()), module(holder, &[entry], true)));
        }
        let bits: Vec<_> = kind.entries().filter(|entry| entry.value().is_power_of_two()).collect();
        if bits.len() > 3 && kind.entries().count() <= bits.len() + 2 {
            modules.push((format!("{kind} with every bit"), module(holder, &bits, true)));
        }
    }
    modules
}
