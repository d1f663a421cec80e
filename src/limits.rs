//! The limits that a user can meet, which docs/limits.md lists. A bound on a search stands beside that search.

/// The largest input, in bytes.
pub(crate) const INPUT_BYTES: usize = 256 << 20;
/// How many modules one file may hold.
pub(crate) const MODULES_IN_FILE: usize = 1 << 16;
/// Through how many strings within strings, as of JSON in JSON, a module is looked for.
pub(crate) const STRING_NESTING: usize = 2;
/// How deep types and constants may nest.
pub(crate) const NESTING_DEPTH: u32 = 1024;
/// The most text that is copied out of the listing at once, in bytes.
pub(crate) const COPIED_BYTES: usize = 64 << 20;
/// How many types a report lists, and how many constants, variables, decorations and functions.
pub(crate) const LISTED_DECLARATIONS: usize = 100_000;
/// How many faults of one module are listed one by one.
pub(crate) const LISTED_FAULTS: usize = 1000;
/// How many dimensions of a tensor's shape are checked. Devices have about six.
pub(crate) const TENSOR_RANK: usize = 64;
/// How many findings of one rule a validation lists.
pub(crate) const FINDINGS_OF_RULE: usize = 200;
/// After how many instructions with a syntax error the editor stops reading a text.
pub(crate) const SYNTAX_ERRORS: usize = 50;
/// How many words the decorations from groups may take written out, beyond the module's own size.
pub(crate) const GROUP_DECORATION_WORDS: usize = 1 << 16;
/// How many elements of composites `OpSpecConstantOp` may build in one module.
pub(crate) const FOLDED_ELEMENTS: usize = 1 << 20;
/// The length in bytes at which the text of a type or constant is cut off.
pub(crate) const DESCRIPTION_BYTES: usize = 240;
/// The most instructions of a module that a diff puts beside another's.
pub(crate) const ALIGNED_INSTRUCTIONS: u32 = 4_000_000;
/// How many bindings, members and the like a diff compares. Shared structs can make it a product.
pub(crate) const COMPARED_ITEMS: usize = 1 << 20;
/// How many changes for the host a diff lists.
pub(crate) const LISTED_HOST_CHANGES: usize = 10_000;
/// How many distinct capabilities of one module are judged, and how many extensions. The grammar has fewer.
pub(crate) const DECLARATIONS: usize = 512;
/// How many profiles a device file may have, and how many blocks of capabilities one may name.
pub(crate) const DEVICE_FILE_PARTS: usize = 1024;
/// How many distinct matrix shapes, descriptor offsets and the like a device check holds against a device.
pub(crate) const DEVICE_CONDITIONS: usize = 1024;
/// How deep a device file may nest. The schema of profiles nests nine deep.
pub(crate) const DEVICE_FILE_DEPTH: u32 = 32;
/// The largest id bound that every consumer must accept (specification, 2.17 Universal Limits).
pub(crate) const PORTABLE_ID_BOUND: u32 = 4_194_303;
/// The other universal limits of that section.
pub(crate) const PORTABLE_GLOBAL_VARIABLES: u32 = 65_535;
pub(crate) const PORTABLE_LOCAL_VARIABLES: u32 = 524_287;
pub(crate) const PORTABLE_PARAMETERS: u32 = 255;
pub(crate) const PORTABLE_STRUCT_MEMBERS: u32 = 16_383;
pub(crate) const PORTABLE_STRUCT_DEPTH: u32 = 255;
pub(crate) const PORTABLE_SWITCH_CASES: u32 = 16_383;
pub(crate) const PORTABLE_CONSTRUCT_DEPTH: u32 = 1023;
pub(crate) const PORTABLE_INDEXES: u32 = 255;
/// How many steps validation may take over what entry points and blocks share, beyond the module's own size.
pub(crate) const VALIDATION_STEPS: usize = 1 << 23;
/// The longest friendly name. A type's name holds its parts' names, so names can double at each level.
pub(crate) const FRIENDLY_NAME_BYTES: usize = 2048;
/// The longest disassembly, in bytes: just under the longest string that V8 can hold.
pub(crate) const DISASSEMBLY_BYTES: usize = 500 << 20;
/// How many steps the search for hazards may take for each word of a module.
pub(crate) const HAZARD_STEPS_PER_WORD: usize = 8;
/// The least and the most that those steps come to.
pub(crate) const HAZARD_STEPS: std::ops::RangeInclusive<usize> = 1 << 22..=1 << 25;
/// How many causes the explanation of a hazard lists before it skips to the source.
pub(crate) const LISTED_CAUSES: usize = 16;
/// Through how many values it looks for those causes.
pub(crate) const TRACED_CAUSES: usize = 1024;
/// The longest printf format that is checked, in bytes. Any number of calls may share one.
pub(crate) const FORMAT_BYTES: usize = 4096;
/// How many lines of embedded source one module may show.
pub(crate) const SOURCE_LINES: usize = 2_000_000;
/// How much of one source line is shown. Minified source is all one line.
pub(crate) const SOURCE_LINE_BYTES: usize = 2000;
/// Through how many inlined calls an instruction is traced back. They can form a cycle.
pub(crate) const INLINING_DEPTH: usize = 64;
/// The most nodes that one graph holds. More could not be laid out in a moment.
pub(crate) const GRAPH_NODES: usize = 200;
/// How many instructions one block of a graph shows.
pub(crate) const BLOCK_INSTRUCTIONS: usize = 300;
/// The most edges that one graph holds.
pub(crate) const GRAPH_EDGES: usize = 800;
/// How many access chains and casts are followed from a pointer to its variable. They can form a cycle.
pub(crate) const POINTER_DERIVATIONS: usize = 64;
/// How many variables are told apart in what a function reads or writes. Beyond, storage classes stand in.
pub(crate) const FOOTPRINT_VARIABLES: usize = 64;
/// How many uses of resources and the like one report lists. A block member or stage variable counts as 4.
pub(crate) const REFLECTED_ITEMS: usize = 1 << 21;
/// How many of those a small module may have. Each word of the file allows one more.
pub(crate) const REFLECTED_ITEMS_AT_LEAST: usize = 1 << 18;
/// How many pairs of a type and a matrix stride are measured. The types alone are linear in the file.
pub(crate) const MATRIX_VARIANTS: u32 = 1 << 16;
/// The largest host struct, in bytes: the most that compilers for 32-bit targets accept.
pub(crate) const HOST_STRUCT_BYTES: u64 = i32::MAX as u64;
/// How many dimensions an array in a host struct has. One with more is declared as bytes.
pub(crate) const HOST_ARRAY_DIMENSIONS: usize = 16;
/// How many steps over types and locations the checks of one pipeline may take.
pub(crate) const PIPELINE_STEPS: u32 = 1 << 20;
/// How many locations the inputs, or the outputs, of one stage may take. Devices have about 32.
pub(crate) const INTERFACE_LOCATIONS: u32 = 1024;
/// How many elements of an array in a block are compared between stages. A wrong stride shows early.
pub(crate) const COMPARED_ELEMENTS: u32 = 16;
/// With how many other stages one stage's view of a resource is compared.
pub(crate) const COMPARED_STAGES: usize = 8;
/// The length at which a name in a pipeline is cut off.
pub(crate) const PIPELINE_NAME_CHARACTERS: usize = 80;
/// How many descriptor sets the C code of a pipeline layout may have. Devices have 32 at most.
pub(crate) const DESCRIPTOR_SETS_IN_CODE: u32 = 256;
/// The longest decompiled text, in bytes.
pub(crate) const CODE_BYTES: usize = 256 << 20;
/// How deep decompiled statements nest. What lies deeper follows a label.
pub(crate) const CODE_DEPTH: usize = 200;
/// The most nodes of an expression that is put into another. A larger one keeps its variable.
pub(crate) const EXPRESSION_NODES: usize = 64;
/// The most nodes of a name such as `lights[i].color.xyz` that is repeated at each use.
pub(crate) const REPEATED_NODES: usize = 10;
/// How many nodes repeating and spelling out may add to one function or constant, and how many more for each word.
pub(crate) const SPARE_NODES: usize = 1 << 12;
pub(crate) const SPARE_NODES_PER_WORD: usize = 8;
/// How many levels of arrays and structs are spelled out in a decompiled type, constant or copy.
pub(crate) const SPELLED_OUT_DEPTH: usize = 16;
/// The length at which an identifier in decompiled code is cut off.
pub(crate) const IDENTIFIER_BYTES: usize = 200;
/// The most bits, and passes, for finding which phis of a function can share a variable. Beyond, none do.
pub(crate) const LIVENESS_BITS: usize = 1 << 26;
pub(crate) const LIVENESS_ROUNDS: usize = 16;
/// Through how many blocks in a row a case is followed to see that it falls into another.
pub(crate) const CASE_BLOCKS: usize = 4096;
/// How many members within a block's member are searched for a row-major matrix.
pub(crate) const SEARCHED_MEMBERS: usize = 256;
/// How many instructions the Code view decompiles before it is asked to, and a search in one slice.
pub(crate) const UNFOLDED_INSTRUCTIONS: usize = 30_000;
/// How many tokens of one line the Code view shows.
pub(crate) const CODE_ROW_TOKENS: usize = 4096;
