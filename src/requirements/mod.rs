//! The capabilities, extensions, versions and Vulkan features that a module needs.
//!
//! One pass gathers demands, from the grammar and from `rules`. Two ledgers settle them against
//! the declared capabilities and extensions, and `vulkan` turns the outcome into what a device
//! must have. `survey` adds the rules that the report leaves out, and a [`Device`] says whether it meets all.

mod availability;
mod capabilities;
mod declared;
mod demand;
mod device;
mod extensions;
mod instructions;
mod ledger;
mod plan;
pub(crate) mod reference;
mod rules;
mod scan;
mod survey;
mod unmet;
mod vulkan;

use std::cell::LazyCell;

use serde::Serialize;

pub use device::{Device, DeviceCheck, DeviceError, DeviceFile, ProfileName, Shortfall, Verdict};
pub use extensions::{SpirvVersions, VersionBound};
pub use instructions::Instructions;
pub use ledger::{Declaration, Status};
pub(crate) use survey::Survey;
pub(crate) use unmet::{Lack, Unmet, is_vulkan_capability};
pub(crate) use vulkan::vulkan_union;
pub use vulkan::{Alternative, DeviceSetup, Need, VulkanRequirements};

use self::scan::Scan;
use crate::module::Module;

/// What a module needs of SPIR-V and of Vulkan.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Requirements {
    /// Those that are declared, in file order, then those implied, then those missing.
    pub capabilities: Vec<Declaration>,
    /// Those that are declared, in file order, then those missing.
    pub extensions: Vec<Declaration>,
    /// The versions of SPIR-V that allow the module.
    pub spirv: SpirvVersions,
    /// What a device must have, if Vulkan can run the module.
    pub vulkan: Option<VulkanRequirements>,
    /// If it cannot: why, in a sentence.
    pub not_vulkan: Option<String>,
    /// The report has none.
    #[serde(skip)]
    pub(crate) survey: Option<Box<Survey>>,
}

impl Module {
    /// What the report lists.
    pub(crate) fn cached_requirements(&self) -> &Requirements {
        self.cached(|module| {
            settle(Scan::for_entry_points(module, &module.reflection().entry_points), Instructions::IN_REPORT)
        })
    }

    /// All the instructions behind the capability or extension of this name, or the need with this reason.
    pub(crate) fn instructions_needing(&self, name: &str) -> Vec<u32> {
        let Requirements { capabilities, extensions, vulkan, .. } = self.survey(None, usize::MAX);
        let declarations = capabilities.into_iter().chain(extensions).filter(|it| it.name == name);
        let needs = vulkan.into_iter().flat_map(|it| it.needs).filter(|need| need.reason == name);
        declarations
            .map(|it| it.instructions)
            .chain(needs.map(|it| it.instructions))
            .flat_map(|it| it.first)
            .collect()
    }
}

/// `listed` is the most instructions to list for each requirement.
fn settle(mut scan: Scan, listed: usize) -> Requirements {
    let (module, reflection) = (scan.module, scan.module.reflection());
    scan.add_grammar_demands();
    let Scan { declared, demands, limits, is_kernel, .. } = scan;

    let capabilities = capabilities::settle(&declared, &demands, is_kernel);
    let indirect = capabilities::extension_demands(&capabilities);
    let (extensions, spirv) = extensions::settle(&declared, demands.iter().chain(&indirect));

    let settled = vulkan::Settled {
        spirv_version: declared.version,
        capabilities: &capabilities,
        extensions: &extensions,
        demands: &demands,
    };
    let vulkan = match is_kernel {
        true => Err("This is an OpenCL module, which Vulkan cannot run.".into()),
        false => vulkan::gather(settled, limits, listed),
    };

    // What could not be read, or belongs to an unknown extension, may need anything.
    let is_understood = LazyCell::new(|| {
        let is_read = module.faults().is_empty() && reflection.diagnostic.is_none() && declared.is_complete();
        is_read && declared.extensions.iter().all(|(name, _)| extensions::is_known(name))
    });
    Requirements {
        capabilities: capabilities.into_declarations(listed, &|name| {
            capabilities::is_rule_complete(name, &declared) && *is_understood
        }),
        extensions: extensions
            .into_declarations(listed, &|name| extensions::is_rule_complete(name) && *is_understood),
        spirv,
        not_vulkan: vulkan.as_ref().err().cloned(),
        vulkan: vulkan.ok(),
        survey: None,
    }
}
