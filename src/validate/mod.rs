//! The validator: every rule of SPIR-V and of a client API that a module alone can break.

mod checker;
mod environment;
mod findings;
mod instructions;
mod stages;
mod structure;

use serde::{Deserialize, Serialize};

use checker::Checker;
pub(crate) use environment::Api;
pub use environment::{Environment, UnknownEnvironment};

use crate::diagnostic::Diagnostic;
use crate::module::Module;

/// Where a module is to run, and which rules are relaxed. The names are those of spirv-val's flags.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct ValidateOptions {
    /// Such as `vulkan1.2`. Without it, one is inferred, and what a device feature makes legal is allowed.
    #[cfg_attr(target_family = "wasm", tsify(type = "string"))]
    pub environment: Option<Environment>,
    /// Variables and functions may hold and return pointers under logical addressing.
    pub relax_logical_pointer: bool,
    /// The layout rules of `VK_KHR_relaxed_block_layout`, which Vulkan 1.1 has anyway.
    pub relax_block_layout: bool,
    /// Uniform buffers may be laid out like storage buffers.
    pub uniform_buffer_standard_layout: bool,
    /// Blocks may have scalar layout.
    pub scalar_block_layout: bool,
    /// Workgroup blocks may have scalar layout.
    pub workgroup_scalar_block_layout: bool,
    /// Offsets and strides of blocks are not checked.
    pub skip_block_layout: bool,
    /// A struct may be stored through a pointer to another with the same members and offsets.
    pub relax_struct_store: bool,
    /// `LocalSizeId` is allowed before Vulkan 1.3.
    #[serde(alias = "allowLocalSizeId")]
    pub allow_localsizeid: bool,
    /// The image operand `Offset` is allowed outside gathers.
    pub allow_offset_texture_operand: bool,
    /// Bit field instructions may work on integers of any width.
    pub allow_vulkan_32_bit_bitwise: bool,
    /// What HLSL compilers leave for legalization passes to mend is allowed.
    pub before_hlsl_legalization: bool,
    /// The largest id bound, in place of the universal limit.
    #[cfg_attr(target_family = "wasm", tsify(type = "number"))]
    pub max_id_bound: Option<u32>,
    /// The most members of a struct, in place of the universal limit.
    #[cfg_attr(target_family = "wasm", tsify(type = "number"))]
    pub max_struct_members: Option<u32>,
    /// How deep structs may nest, in place of the universal limit.
    #[cfg_attr(target_family = "wasm", tsify(type = "number"))]
    pub max_struct_depth: Option<u32>,
    /// The most variables of a function, in place of the universal limit.
    #[cfg_attr(target_family = "wasm", tsify(type = "number"))]
    pub max_local_variables: Option<u32>,
    /// The most global variables, in place of the universal limit.
    #[cfg_attr(target_family = "wasm", tsify(type = "number"))]
    pub max_global_variables: Option<u32>,
    /// The most cases of a switch, in place of the universal limit.
    #[cfg_attr(target_family = "wasm", tsify(type = "number"))]
    pub max_switch_branches: Option<u32>,
    /// The most parameters of a function, in place of the universal limit.
    #[cfg_attr(target_family = "wasm", tsify(type = "number"))]
    pub max_function_args: Option<u32>,
    /// How deep constructs may nest, in place of the universal limit.
    #[cfg_attr(target_family = "wasm", tsify(type = "number"))]
    pub max_control_flow_nesting_depth: Option<u32>,
    /// The most indexes of an access chain, in place of the universal limit.
    #[cfg_attr(target_family = "wasm", tsify(type = "number"))]
    pub max_access_chain_indexes: Option<u32>,
}

/// The verdict on a module.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Validation {
    /// Whether no error was found. It covers the whole module only if `unchecked` is empty.
    pub valid: bool,
    /// What the module was checked for.
    #[cfg_attr(target_family = "wasm", tsify(type = "string"))]
    pub environment: Environment,
    /// If the environment was inferred, from what: "it has OriginLowerLeft".
    pub inferred_because: Option<&'static str>,
    /// In file order, but for a cut in the file, which comes first.
    pub diagnostics: Vec<Diagnostic>,
    /// What could not be checked, such as "The rules of the extension SPV_X_y".
    pub unchecked: Vec<String>,
}

impl Module {
    /// Checks every rule, and gives all findings at once.
    pub fn validate(&self, options: &ValidateOptions) -> Validation {
        if *options == ValidateOptions::default() {
            self.validation().clone()
        } else {
            validate(self, options)
        }
    }

    /// The verdict under the default options, which is worked out once.
    pub(crate) fn validation(&self) -> &Validation {
        self.cached(|module| validate(module, &ValidateOptions::default()))
    }
}

fn validate(module: &Module, options: &ValidateOptions) -> Validation {
    let (check, inferred_because) = Checker::new(module, options);
    check.add_reader_faults();
    check.note_unknown_extensions();
    if module.is_specialized() {
        module.reflection().specialization_faults.iter().for_each(|fault| check.report(fault.clone()));
    }
    let uses = structure::check_form(&check);
    instructions::check(&check);
    structure::check_use(&check, &uses);
    stages::check(&check);

    let environment = check.environment;
    let (mut diagnostics, unchecked) = check.finish();
    module.add_source_lines(&mut diagnostics);
    let valid = !diagnostics.iter().any(Diagnostic::is_error);
    Validation { valid, environment, inferred_because, diagnostics, unchecked }
}

/// Naming every id is a large part of the time of validating, so a rule words nothing until it is broken.
#[cfg(all(test, not(target_family = "wasm")))]
#[test]
fn a_module_without_findings_is_not_named() {
    let folders = ["examples/generated", "tests/fixtures/validate/seeds"];
    let files = folders.iter().flat_map(|folder| std::fs::read_dir(folder).unwrap());
    let mut clean_count = 0;
    for path in files.map(|file| file.unwrap().path()) {
        let module =
            crate::input::open(crate::binary::WordBuffer::copy_of(&std::fs::read(&path).unwrap()).unwrap());
        if let Some(module) = module.ok().filter(|module| module.validation().diagnostics.is_empty()) {
            assert!(!module.has_cached::<crate::text::FriendlyNames>(), "{path:?}");
            clean_count += 1;
        }
    }
    assert!(clean_count > 30);
}
