//! What passes over whole modules need to know about an opcode, at the cost of one table look-up.

use std::sync::LazyLock;

use super::generated_tables::CLASSES;
use super::{Category, Entry, Kind, Op, Quantifier};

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
    pub has_result_type: bool,
    pub has_result: bool,
    /// The number of operands that must be present.
    required: u16,
    /// The number of words that are ids before one of another kind may come.
    leading_ids: u16,
    /// The number of words that are ids or plain integers before one of another kind may come.
    plain_words: u16,
}

impl Shape {
    fn of(entry: Entry) -> Self {
        let operands = entry.operands();
        let run_length = |belongs: fn(Kind) -> bool, from: usize| {
            let run = operands.iter().skip(from).take_while(|operand| belongs(operand.kind));
            let words = run.map(|operand| if operand.quantifier == Quantifier::Any { u16::MAX } else { 1 });
            words.fold(0, u16::saturating_add)
        };
        let leading_ids = run_length(|kind| kind.category() == Category::Id, 0);
        let integers = run_length(|kind| kind == Kind::LiteralInteger, leading_ids.into());
        Self {
            entry,
            has_result_type: operands.iter().any(|operand| operand.kind == Kind::IdResultType),
            has_result: operands.iter().any(|operand| operand.kind == Kind::IdResult),
            required: operands.iter().filter(|operand| operand.quantifier == Quantifier::One).count() as u16,
            leading_ids,
            plain_words: leading_ids.saturating_add(integers),
        }
    }

    /// If `word_count` operand words can only be ids and then plain integers, the number of ids.
    /// Most instructions are like that, and need no decoder.
    #[inline(always)]
    pub fn plain_ids(&self, word_count: usize) -> Option<usize> {
        let is_plain = word_count >= self.required.into() && word_count <= self.plain_words.into();
        is_plain.then(|| word_count.min(self.leading_ids.into()))
    }
}

/// Indexed by opcode.
static SHAPES: LazyLock<Vec<Option<Shape>>> = LazyLock::new(|| {
    let mut shapes = Vec::new();
    for entry in Kind::Op.entries() {
        shapes.resize(entry.value() as usize, None);
        shapes.push(Some(Shape::of(entry)));
    }
    shapes
});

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
        self.shape().map_or(Class::Reserved, |shape| CLASSES[shape.entry.index()])
    }
}
