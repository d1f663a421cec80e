//! Makes identifiers of names, which may be any text.

use std::borrow::Cow;
use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::binary::Id;
use crate::grammar::Op;
use crate::limits;
use crate::module::Module;

/// GLSL 4.60, 3.6 Keywords, with those of extensions. The names of most types are in [`is_type_name`].
const KEYWORDS: &str = "active asm atomic_uint attribute bool break buffer callableDataEXT callableDataInEXT case cast \
    centroid class coherent common const continue coopmat default demote devicecoherent discard do double else enum \
    extern external false filter fixed flat float for goto half highp hitAttributeEXT if ignoreIntersectionEXT in \
    inline inout input int interface invariant layout length long lowp mediump namespace noinline nonprivate nontemporal \
    nonuniformEXT noperspective out output packed partition patch perprimitiveEXT pervertexEXT precise precision public \
    queuefamilycoherent rayPayloadEXT rayPayloadInEXT rayQueryEXT accelerationStructureEXT readonly resource restrict \
    return sample sampler samplerShadow shadercallcoherent shared short sizeof smooth static struct subgroupcoherent \
    subroutine superp switch taskPayloadSharedEXT template terminateRayEXT this true typedef uint uniform union unsigned \
    using varying void volatile while workgroupcoherent writeonly main NULL VULKAN";

/// The built-in functions that a variable of the same name would hide. Families are in [`FUNCTION_PREFIXES`].
const FUNCTIONS: &str = "abs acos acosh all any asin asinh atan atanh barrier bitCount ceil clamp controlBarrier cos cosh \
    cross degrees determinant distance dot equal exp exp2 faceforward findLSB findMSB floor fma fract frexp fwidth \
    fwidthCoarse fwidthFine greaterThan greaterThanEqual groupMemoryBarrier imageLoad imageSamples imageSize imageStore \
    imulExtended inverse inversesqrt isinf isnan ldexp lessThan lessThanEqual log log2 matrixCompMult max min mix mod modf \
    normalize not notEqual outerProduct pow radians reflect refract round roundEven sign sin sinh smoothstep sqrt step \
    subpassLoad tan tanh texture textureOffset textureSamples textureSize transpose trunc uaddCarry umulExtended \
    usubBorrow EmitVertex EndPrimitive EmitStreamVertex EndStreamPrimitive floatBitsToInt floatBitsToUint intBitsToFloat \
    uintBitsToFloat pack16 pack32 pack64 unpack8 unpack16 unpack32 textureProj textureProjLod textureProjGrad";

const FUNCTION_PREFIXES: &str = "atomic bitfield dFd imageAtomic interpolateAt memoryBarrier packHalf packSnorm \
    packUnorm packDouble subgroup texelFetch textureGather textureGrad textureLod textureQuery unpackHalf unpackSnorm \
    unpackUnorm unpackDouble";

/// What compilers call the variables and values that they make up.
const TEMPORARIES: &str = "param indexable tempArg tempReturn";
/// LLVM names a value after its operation, with a number or a suffix after a dot.
const LLVM_TEMPORARIES: &str = "add and arraydecay arrayidx astype call cmp cond conv dec div idx idxprom inc incdec mul \
    neg not or rem retval shl shr splat sub tmp tobool vecext vecinit vecins xor";

/// Their numbers among the generators.
const LLVM_TRANSLATOR: u16 = 6;
const SLANG: u16 = 40;

fn set_of(words: &'static str) -> FxHashSet<&'static str> {
    words.split_whitespace().collect()
}

fn is_type_name(name: &str) -> bool {
    let has_stem = |stem: &str, is_rest: &dyn Fn(&str) -> bool| {
        name.split_once(stem).is_some_and(|(prefix, rest)| {
            matches!(
                prefix.trim_end_matches(|letter: char| letter.is_ascii_digit()),
                "" | "b" | "d" | "f" | "h" | "i" | "u" | "bf"
            ) && is_rest(rest)
        })
    };
    let is_size = |rest: &str| !rest.is_empty() && rest.bytes().all(|letter| b"234x".contains(&letter));
    let is_width = |rest: &str| matches!(rest, "8_t" | "16_t" | "32_t" | "64_t");
    let is_shape = |rest: &str| {
        let shape =
            ["Shadow", "Array", "MS", "Rect"].iter().fold(rest, |rest, suffix| rest.trim_end_matches(suffix));
        matches!(shape, "1D" | "2D" | "3D" | "Cube" | "Buffer")
    };
    ["vec", "mat"].iter().any(|stem| has_stem(stem, &is_size))
        || ["int", "float"].iter().any(|stem| has_stem(stem, &is_width))
        || ["sampler", "texture", "image"].iter().any(|stem| has_stem(stem, &is_shape))
        || has_stem("subpassInput", &|rest| matches!(rest, "" | "MS"))
}

fn is_keyword(name: &str) -> bool {
    static ALL: LazyLock<FxHashSet<&str>> = LazyLock::new(|| set_of(KEYWORDS));
    ALL.contains(name) || is_type_name(name)
}

fn is_function(name: &str) -> bool {
    static ALL: LazyLock<FxHashSet<&str>> = LazyLock::new(|| set_of(FUNCTIONS));
    static PREFIXES: LazyLock<Vec<&str>> = LazyLock::new(|| FUNCTION_PREFIXES.split_whitespace().collect());
    ALL.contains(name) || !name.contains('_') && PREFIXES.iter().any(|prefix| name.starts_with(prefix))
}

/// The nearest identifier, if the name has a letter or a digit.
pub(super) fn identifier(name: &str) -> Option<String> {
    // glslang adds the types of a function's parameters.
    let name = name.split_once('(').map_or(name, |(name, _)| name);
    let words = name.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut joined = words.take(limits::IDENTIFIER_BYTES).collect::<Vec<_>>().join("_");
    joined.truncate(limits::IDENTIFIER_BYTES);
    let is_reserved = joined.starts_with("gl_") || joined.starts_with("GL_") || joined == "gl";
    let needs_prefix =
        is_reserved || name.starts_with('_') || joined.starts_with(|letter: char| letter.is_ascii_digit());
    (!joined.is_empty()).then(|| if needs_prefix { format!("_{joined}") } else { joined })
}

/// The name that an id had in assembly, unless that is only its number, as in `%_struct_9`.
fn written_name(module: &Module, id: Id) -> Option<Cow<'_, str>> {
    module
        .written_name(id)
        .filter(|name| !name.starts_with("_struct_") && name.parse::<u32>().is_err())
        .map(Cow::from)
}

/// The name of an id as an identifier, unless a compiler made it up for a temporary.
pub(in crate::code) fn given_name(module: &Module, id: Id) -> Option<String> {
    let (name, generator) =
        (module.name(id).or_else(|| written_name(module, id))?, module.header().generator.0);
    let is_among = |words: &str, word| words.split_whitespace().any(|known| known == word);
    let llvm_stem =
        name.split('.').next().unwrap_or_default().trim_end_matches(|letter: char| letter.is_ascii_digit());
    let is_temporary = is_among(TEMPORARIES, &*name)
        || generator == SLANG && name == "sampled"
        || name.starts_with("param.var.")
        || name.starts_with("temp.var.")
        || generator == LLVM_TRANSLATOR && is_among(LLVM_TEMPORARIES, llvm_stem);
    let is_local_value = || {
        module.definition(id).is_some_and(|found| {
            !matches!(found.opcode(), Op::Function | Op::FunctionParameter)
                && module.function_holding(found.index()).is_some()
        })
    };
    identifier(&name).filter(|_| !(is_temporary && is_local_value()))
}

pub(in crate::code) fn with_small_initial(name: &str) -> String {
    let (initial, rest) = name.split_at_checked(1).unwrap_or_default();
    initial.to_ascii_lowercase() + rest
}

/// Text between quotes, with nothing in it that could end the string, the line or a comment.
pub(in crate::code) fn string_literal(text: &str) -> String {
    let mut literal = String::from('"');
    for letter in text.chars().take(limits::SOURCE_LINE_BYTES) {
        match letter {
            '"' | '\\' | '\n' | '\r' | '\t' => literal.extend(letter.escape_default()),
            ' '..='~' => literal.push(letter),
            _ => letter.encode_utf8(&mut [0; 4]).bytes().for_each(|byte| literal += &format!("\\{byte:03o}")),
        }
    }
    literal + if text.chars().nth(limits::SOURCE_LINE_BYTES).is_some() { "...\"" } else { "\"" }
}

/// Hands out names that are no keywords and differ from one another.
#[derive(Default)]
pub(in crate::code) struct Scope {
    pub taken: FxHashSet<String>,
    /// The last number that was added to each name, so that many of one name take linear time.
    suffixes: FxHashMap<String, u32>,
    /// Members hide no functions.
    pub is_for_members: bool,
}

impl Scope {
    pub fn is_free(&self, name: &str) -> bool {
        !(self.taken.contains(name) || is_keyword(name) || !self.is_for_members && is_function(name))
    }

    /// The wanted name, or that with a number. It is also none of `outer`.
    pub fn claim_within(&mut self, wanted: &str, outer: &FxHashSet<String>) -> String {
        let mut name = wanted.to_owned();
        while !self.is_free(&name) || outer.contains(&name) {
            let suffix = self.suffixes.entry(wanted.into()).or_default();
            *suffix += 1;
            name = format!("{}_{suffix}", wanted.trim_end_matches('_'));
        }
        self.taken.insert(name.clone());
        name
    }

    pub fn claim(&mut self, wanted: &str) -> String {
        self.claim_within(wanted, &FxHashSet::default())
    }

    /// Frees the name that was claimed last.
    pub fn release(&mut self, name: &str) {
        self.taken.remove(name);
        if let Some((suffix, number)) = name
            .rsplit_once('_')
            .and_then(|(stem, number)| self.suffixes.get_mut(stem).zip(number.parse::<u32>().ok()))
            && *suffix == number
        {
            *suffix -= 1;
        }
    }
}
