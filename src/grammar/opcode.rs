//! What passes over whole modules need to know about an opcode, at the cost of one table look-up.

use super::generated_tables::{CLASSES, KINDS};
use super::rows::entry_rows;
use super::{Category, Entry, Kind, Op, OperandSpec, Quantifier};

/// The section of the specification that describes an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Miscellaneous,
    Debug,
    Annotation,
    Extension,
    ModeSetting,
    TypeDeclaration,
    ConstantCreation,
    Memory,
    Function,
    Image,
    Conversion,
    Composite,
    Arithmetic,
    Bit,
    RelationalAndLogical,
    Derivative,
    ControlFlow,
    Atomic,
    Primitive,
    Barrier,
    Group,
    DeviceSideEnqueue,
    Pipe,
    NonUniform,
    Tensor,
    Graph,
    /// Most instructions of extensions, which the core specification only reserves.
    Reserved,
}

/// A summary of an instruction's operand list.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    pub entry: Entry,
    class: Class,
    pub has_result_type: bool,
    pub has_result: bool,
    /// The number of operands that must be present.
    required: u8,
    /// The number of words that are ids before one of another kind may come.
    leading_ids: u16,
    /// The number of words that are ids or plain integers before one of another kind may come.
    plain_words: u16,
}

impl Shape {
    const fn of(entry: Entry, mut operands: &[OperandSpec]) -> Self {
        let (class, has_result_type, has_result) = (CLASSES[entry.0 as usize], false, false);
        let mut shape =
            Self { entry, class, has_result_type, has_result, required: 0, leading_ids: 0, plain_words: 0 };
        let (mut are_ids, mut are_plain) = (true, true);
        while let [OperandSpec { kind, quantifier, .. }, ref later @ ..] = *operands {
            shape.has_result_type |= matches!(kind, Kind::IdResultType);
            shape.has_result |= matches!(kind, Kind::IdResult);
            shape.required += matches!(quantifier, Quantifier::One) as u8;
            are_ids &= matches!(KINDS[kind.0 as usize].category, Category::Id);
            are_plain &= are_ids || matches!(kind, Kind::LiteralInteger);
            if are_plain {
                let words = if matches!(quantifier, Quantifier::Any) { u16::MAX } else { 1 };
                shape.plain_words = shape.plain_words.saturating_add(words);
            }
            if are_ids {
                shape.leading_ids = shape.plain_words;
            }
            operands = later;
        }
        shape
    }

    /// If `word_count` operand words can only be ids and then plain integers, the number of ids.
    /// Most instructions are like that, and need no decoder.
    #[inline(always)]
    pub fn plain_ids(&self, word_count: usize) -> Option<usize> {
        let is_plain = word_count >= self.required.into() && word_count <= self.plain_words.into();
        is_plain.then(|| word_count.min(self.leading_ids.into()))
    }
}

/// The core's instructions are the first entries, and each has a class.
const OPCODE_LIMIT: usize = entry_rows()[CLASSES.len() - 1].value as usize + 1;

unpacked! {
    /// Indexed by opcode.
    static SHAPES: [Option<Shape>; OPCODE_LIMIT] = shapes();
}

const fn shapes() -> [Option<Shape>; OPCODE_LIMIT] {
    let (mut shapes, rows, mut index) = ([None; OPCODE_LIMIT], entry_rows(), 0);
    while index < CLASSES.len() {
        shapes[rows[index].value as usize] = Some(Shape::of(Entry(index as u16), rows[index].operands));
        index += 1;
    }
    shapes
}

impl Op {
    #[cfg_attr(feature = "full", inline(always))]
    pub(crate) fn shape(self) -> Option<&'static Shape> {
        SHAPES.get(self.0 as usize)?.as_ref()
    }

    /// Whether it starts or ends a block or a construct, and does nothing with a value but test it.
    #[inline(always)]
    pub(crate) fn only_branches(self) -> bool {
        (Op::LoopMerge.0..=Op::Return.0).contains(&self.0)
    }

    /// Whether it has an operand that names a function to be run.
    #[inline(always)]
    pub(crate) fn may_call(self) -> bool {
        matches!(
            self,
            Op::FunctionCall
                | Op::EnqueueKernel
                | Op::CooperativeMatrixLoadTensorNV
                | Op::CooperativeMatrixReduceNV
                | Op::CooperativeMatrixPerElementOpNV
                | Op::TaskSequenceCreateALTERA
        )
    }

    /// Whether it is the last instruction of a block (specification, 2.2.5).
    #[inline]
    pub(crate) fn is_terminator(self) -> bool {
        (Op::Branch.0..=Op::Unreachable.0).contains(&self.0)
            || matches!(
                self,
                Op::TerminateInvocation
                    | Op::IgnoreIntersectionKHR
                    | Op::TerminateRayKHR
                    | Op::EmitMeshTasksEXT
                    | Op::AbortKHR
            )
    }

    #[inline]
    pub(crate) fn class(self) -> Class {
        self.shape().map_or(Class::Reserved, |shape| shape.class)
    }
}
