//! What a valid module can still get wrong.

use crate::diagnostic::rules;

rules! {
    DIVERGENT_DERIVATIVE = Warning "divergent-derivative" ALL "" "A derivative, or a sample that implies one, runs in all four invocations of a quad.";
    DIVERGENT_BARRIER = Warning "divergent-barrier" ALL "" "Every invocation of a group reaches its barriers and group operations.";
    NON_UNIFORM_INDEX = Warning "non-uniform-index" ALL "" "A descriptor that differs between invocations is accessed through an operand with NonUniform.";
    UNINITIALIZED_READ = Warning "uninitialized-read" ALL "" "A local variable is stored to before it is read.";
    INDEX_OUT_OF_BOUNDS = Warning "index-out-of-bounds" ALL "" "A constant index lies within its array, vector or matrix.";
    PRINTF_ARGUMENTS = Warning "printf-arguments" ALL "" "A printf format fits its arguments.";
    HAZARDS_INCOMPLETE = Warning "hazards-incomplete" ALL "" "A limit has cut the search for hazards short.";
}
