//! The command line. The comments here are its help.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};
use spirv_inspector::{Environment, ValidateOptions};

use crate::finding::rule_summaries;

/// Checks, reports on, compares and prints SPIR-V modules.
///
/// A file may be a binary, assembly, an array, a dump, a log, or any file that holds modules. `-` is
/// standard input. The exit status is 0 if all is well, 1 for findings or changes, and 2 if the job
/// could not be done.
#[derive(Parser)]
#[command(name = "spirv-inspector", version)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Validates modules, looks for hazards, and checks them against devices
    Check(Check),
    /// Prints entry points, resources and requirements as JSON
    Report { file: PathBuf },
    /// Prints the assembly, as spirv-dis does
    Dis {
        file: PathBuf,
        /// Writes ids as numbers
        #[arg(long)]
        raw_id: bool,
    },
    /// Prints the module as readable code
    Code {
        file: PathBuf,
        /// Prints only what this entry point reaches
        #[arg(long, value_name = "NAME")]
        entry_point: Option<String>,
    },
    /// Says what changed between two builds, whatever their id numbers
    Diff {
        before: PathBuf,
        after: PathBuf,
        /// Counts only the changes that a host program must follow
        #[arg(long)]
        host_only: bool,
        #[arg(long, value_enum, default_value_t)]
        format: DiffFormat,
    },
    /// Says where the stages of a pipeline disagree
    Pipeline {
        /// Files or folders
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
        #[command(flatten)]
        reporting: Reporting,
    },
}

#[derive(Args)]
pub struct Check {
    /// Files or folders
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// The environment whose rules apply. By default it is inferred from each module
    #[arg(long, value_name = "ENV", value_parser = environment())]
    target_env: Option<Environment>,
    /// A device that each module must run on, as Vulkan Profiles JSON. May be repeated
    #[arg(long = "device", value_name = "FILE")]
    pub devices: Vec<PathBuf>,
    #[command(flatten)]
    pub reporting: Reporting,
    #[command(flatten)]
    relaxations: Relaxations,
}

#[derive(Args)]
pub struct Reporting {
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
    /// Fails on warnings too
    #[arg(long)]
    pub deny_warnings: bool,
    /// Leaves out the findings of a rule. May be repeated
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = code(), hide_possible_values = true)]
    pub allow: Vec<String>,
    /// Makes errors of a rule's findings, even if it is also allowed. May be repeated
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = code(), hide_possible_values = true)]
    pub deny: Vec<String>,
    /// Accepts the warnings that this file lists, and fails on any other
    #[arg(long, value_name = "FILE")]
    pub baseline: Option<PathBuf>,
    /// Writes the present warnings to a file for --baseline, and accepts them
    #[arg(long, value_name = "FILE", conflicts_with = "baseline")]
    pub write_baseline: Option<PathBuf>,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
    Sarif,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum DiffFormat {
    #[default]
    Text,
    Json,
}

/// Declares a flag for each option of the validator that has the same name.
macro_rules! relaxations {
    ($($(#[$help:meta])* $name:ident: $type:ident $(<$value:ty>)?,)*) => {
        #[derive(Args)]
        #[command(next_help_heading = "Relaxed rules, as in spirv-val")]
        struct Relaxations {
            $($(#[$help])* #[arg(long)] $name: $type $(<$value>)?,)*
        }

        impl Check {
            pub fn validate_options(&self) -> ValidateOptions {
                let mut options = ValidateOptions::default();
                options.environment = self.target_env;
                $(options.$name = self.relaxations.$name;)*
                options
            }
        }
    };
}

relaxations! {
    /// Variables and functions may hold and return pointers
    relax_logical_pointer: bool,
    /// Blocks may have the layout of VK_KHR_relaxed_block_layout
    relax_block_layout: bool,
    /// Uniform buffers may be laid out like storage buffers
    uniform_buffer_standard_layout: bool,
    /// Blocks may have scalar layout
    scalar_block_layout: bool,
    /// Workgroup blocks may have scalar layout
    workgroup_scalar_block_layout: bool,
    /// Offsets and strides of blocks are not checked
    skip_block_layout: bool,
    /// A struct may be stored through a pointer to another with the same layout
    relax_struct_store: bool,
    /// LocalSizeId is allowed before Vulkan 1.3
    allow_localsizeid: bool,
    /// The image operand Offset is allowed outside gathers
    allow_offset_texture_operand: bool,
    /// Bit field instructions may work on integers of any width
    allow_vulkan_32_bit_bitwise: bool,
    /// What HLSL compilers leave for legalization to mend is allowed
    before_hlsl_legalization: bool,
    /// The largest id bound
    max_id_bound: Option<u32>,
    /// The most members of a struct
    max_struct_members: Option<u32>,
    /// How deep structs may nest
    max_struct_depth: Option<u32>,
    /// The most variables of a function
    max_local_variables: Option<u32>,
    /// The most global variables
    max_global_variables: Option<u32>,
    /// The most cases of a switch
    max_switch_branches: Option<u32>,
    /// The most parameters of a function
    max_function_args: Option<u32>,
    /// How deep constructs may nest
    max_control_flow_nesting_depth: Option<u32>,
    /// The most indexes of an access chain
    max_access_chain_indexes: Option<u32>,
}

fn environment() -> impl TypedValueParser<Value = Environment> {
    PossibleValuesParser::new(Environment::all().map(Environment::name))
        .try_map(|name| name.parse::<Environment>())
}

fn code() -> PossibleValuesParser {
    PossibleValuesParser::new(rule_summaries().into_keys())
}
