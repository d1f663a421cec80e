//! The rules of reading and reflection.

use crate::binary::Problem;
use crate::diagnostic::{Rule, rules};

rules! {
    IO = Error "io" ALL "" "The input could not be read.";
    TOO_LARGE = Error "too-large" ALL "" "The input is over the size limit.";
    NOT_SPIRV = Error "not-spirv" ALL "3.1" "A module starts with the magic number.";
    TRUNCATED_HEADER = Error "truncated-header" ALL "2.3" "A module starts with five words of header.";
    UNKNOWN_VERSION = Error "unknown-version" ALL "2.3" "The header names a published version of SPIR-V.";
    LARGE_BOUND = Warning "large-bound" ALL "2.17" "The id bound is within the universal limit.";
    TRUNCATED_INSTRUCTION = Error "truncated-instruction" ALL "2.3" "An instruction ends within the file.";
    ZERO_WORD_COUNT = Error "zero-word-count" ALL "2.3" "An instruction has at least one word.";
    TRAILING_ZEROS = Error "trailing-zeros" ALL "2.3" "Nothing follows the last instruction.";
    TRAILING_BYTES = Error "trailing-bytes" ALL "2.3" "A module is a whole number of words.";
    MISSING_MEMORY_MODEL = Error "missing-memory-model" ALL "2.4" "A module has an OpMemoryModel.";
    UNTERMINATED_FUNCTION = Error "unterminated-function" ALL "2.4" "A function ends with OpFunctionEnd.";
    UNKNOWN_OPCODE = Error "unknown-opcode" ALL "3" "An opcode is in the grammar.";
    INVALID_OPERAND_VALUE = Error "invalid-operand-value" ALL "3" "An enumerant or mask bit is in the grammar.";
    INSTRUCTION_TOO_SHORT = Error "instruction-too-short" ALL "2.3" "An instruction has all its required operands.";
    INSTRUCTION_TOO_LONG = Error "instruction-too-long" ALL "2.3" "An instruction has no words beyond its operands.";
    UNTERMINATED_STRING = Error "unterminated-string" ALL "2.2.1" "A literal string ends with a NUL.";
    UNTYPED_LITERAL = Error "untyped-literal" ALL "2.2.1" "A literal number has an integer or floating-point type.";
    UNKNOWN_INSTRUCTION_SET = Error "unknown-instruction-set" ALL "2.10" "An imported instruction set is a published or a non-semantic one.";
    NOT_AN_INSTRUCTION_SET = Error "not-an-instruction-set" ALL "2.10" "The set of an extended instruction is an OpExtInstImport.";
    ZERO_ID = Error "zero-id" ALL "2.3" "An id is not 0.";
    ID_OUT_OF_RANGE = Error "id-out-of-range" ALL "2.3" "An id is below the header's bound.";
    DUPLICATE_ID = Error "duplicate-id" ALL "2.16.1" "An id is defined once.";
    UNDEFINED_ID = Error "undefined-id" ALL "2.16.1" "An id that is used is defined.";
    NOT_A_TYPE = Error "not-a-type" ALL "2.8" "A type is made of types.";
    CYCLIC_TYPE = Error "cyclic-type" ALL "2.4" "A type is declared before the types that contain it.";
    NESTED_TOO_DEEP = Error "nested-too-deep" ALL "" "Types and constants nest within the limit.";
    TOO_MANY_GROUP_DECORATIONS = Warning "too-many-group-decorations" ALL "" "Decoration groups apply more decorations than can be followed.";
    TOO_MANY_FAULTS = Warning "too-many-faults" ALL "" "There are more findings than are listed.";
    REPORT_TOO_LARGE = Warning "report-too-large" ALL "" "A limit has cut one of the report's lists short.";
    REFLECTION_TOO_LARGE = Warning "reflection-too-large" ALL "" "A limit has left part of the reflection out.";
    SPECIALIZED_SIZE = Error "specialized-size" ALL "VUID-VkPipelineShaderStageCreateInfo-pSpecializationInfo-06849"
        "After specialization, the length of an array and each side of a workgroup are at least 1.";
    MISSING_OFFSET = Error "missing-offset" ALL "2.16.2" "Each member of a block in memory that the host lays out has an Offset.";
}

impl Problem {
    pub(crate) fn rule(self) -> &'static Rule {
        match self {
            Self::Io(_) => &IO,
            Self::TooLarge => &TOO_LARGE,
            Self::NotSpirv => &NOT_SPIRV,
            Self::TruncatedHeader { .. } => &TRUNCATED_HEADER,
            Self::UnknownVersion { .. } => &UNKNOWN_VERSION,
            Self::LargeBound { .. } => &LARGE_BOUND,
            Self::TruncatedInstruction { .. } => &TRUNCATED_INSTRUCTION,
            Self::ZeroWordCount => &ZERO_WORD_COUNT,
            Self::TrailingZeros { .. } => &TRAILING_ZEROS,
            Self::TrailingBytes { .. } => &TRAILING_BYTES,
            Self::MissingMemoryModel => &MISSING_MEMORY_MODEL,
            Self::UnterminatedFunction { .. } => &UNTERMINATED_FUNCTION,
            Self::UnknownOpcode { .. } => &UNKNOWN_OPCODE,
            Self::InvalidOperandValue { .. } => &INVALID_OPERAND_VALUE,
            Self::InstructionTooShort { .. } => &INSTRUCTION_TOO_SHORT,
            Self::InstructionTooLong { .. } => &INSTRUCTION_TOO_LONG,
            Self::UnterminatedString { .. } => &UNTERMINATED_STRING,
            Self::UntypedLiteral { .. } => &UNTYPED_LITERAL,
            Self::UnknownInstructionSet { .. } => &UNKNOWN_INSTRUCTION_SET,
            Self::NotAnInstructionSet { .. } => &NOT_AN_INSTRUCTION_SET,
            Self::ZeroId { .. } => &ZERO_ID,
            Self::IdOutOfRange { .. } => &ID_OUT_OF_RANGE,
            Self::DuplicateId { .. } => &DUPLICATE_ID,
            Self::UndefinedId { .. } => &UNDEFINED_ID,
            Self::NotAType { .. } => &NOT_A_TYPE,
            Self::CyclicType { .. } => &CYCLIC_TYPE,
            Self::NestedTooDeep { .. } => &NESTED_TOO_DEEP,
            Self::TooManyGroupDecorations => &TOO_MANY_GROUP_DECORATIONS,
            Self::TooManyFaults => &TOO_MANY_FAULTS,
        }
    }
}
