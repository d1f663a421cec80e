//! Turns what a module declares and demands into Vulkan's needs.

use super::registry::{Enabler, Extension, Member, capability_enablers, extension_enablers};
use super::{Alternative, Limit, Need, RELEASE, VulkanRequirements};
use crate::collections::has_part;
use crate::grammar::{Capability, Version};
use crate::requirements::demand::{Demand, Subject, VulkanSubject};
use crate::requirements::ledger::{Ledger, Row};
use crate::requirements::{Instructions, capabilities};

/// All that is known about a module once its demands are settled.
pub(in crate::requirements) struct Settled<'a> {
    pub spirv_version: Version,
    pub capabilities: &'a Ledger<'a>,
    pub extensions: &'a Ledger<'a>,
    pub demands: &'a [Demand],
}

/// Fails with the reason why Vulkan cannot run the module.
pub(in crate::requirements) fn gather(
    settled: Settled,
    limits: Vec<Limit>,
    listed: usize,
) -> Result<VulkanRequirements, String> {
    let mut drafts = Drafts::default();
    let mut portability = Drafts::default();
    let version = settled.spirv_version;
    let header =
        version_enablers(version).ok_or_else(|| format!("No version of Vulkan takes SPIR-V {version}."))?;
    if !is_free(&header) {
        drafts.add(format!("SPIR-V {version}"), Alternative::all_of(&header), Vec::new());
    }
    // Vulkan asks for what is declared, used or not. What is only implied counts where it is used.
    for row in settled.capabilities.rows.iter().filter(|row| row.is_declared() || row.is_needed()) {
        let capability = capabilities::named(&row.declaration.name);
        drafts.add_declaration("Capability", row, capability.map(capability_enablers).unwrap_or_default())?;
    }
    for row in &settled.extensions.rows {
        drafts.add_declaration("Extension", row, extension_enablers(&row.declaration.name))?;
    }
    for &(name, demand) in &settled.capabilities.undeclared {
        let enablers = capabilities::named(name).map(capability_enablers).unwrap_or_default();
        drafts.add_use(demand, &enablers);
    }
    for &(name, demand) in &settled.extensions.undeclared {
        if matches!(demand.subject, Subject::Extension(..)) {
            drafts.add_use(demand, &extension_enablers(name));
        }
    }
    for demand in settled.demands {
        let Subject::Vulkan(subject) = demand.subject else { continue };
        match subject {
            VulkanSubject::Member(member) => drafts.add_use(demand, &[Enabler::Member(member)]),
            VulkanSubject::AnyOf(enablers) => drafts.add_use(demand, enablers),
            VulkanSubject::AsFor(capability) => drafts.add_use(demand, &capability_enablers(capability)),
            VulkanSubject::Portability(member) => portability.add_use(demand, &[Enabler::Member(member)]),
            VulkanSubject::Flags(member, flags) => {
                let mut any_of = Vec::new();
                for &flag in flags {
                    any_of.extend(
                        member
                            .homes()
                            .iter()
                            .map(|&home| Alternative { flag: Some(flag), ..Alternative::of_home(home) }),
                    );
                }
                drafts.add(sentence_case(demand.cause), any_of, demand.instructions.clone());
            }
            VulkanSubject::Never => {
                return Err(format!("Vulkan does not allow {}, which is for OpenGL.", demand.cause));
            }
        }
    }
    Ok(VulkanRequirements::new(drafts.into_needs(listed), limits, portability.into_needs(listed)))
}

pub(in crate::requirements) fn version_enablers(spirv: Version) -> Option<Vec<Enabler>> {
    let vulkan = |minor| Enabler::Version(Version::new(1, minor));
    Some(match (spirv.major, spirv.minor) {
        (1, 0) => vec![vulkan(0)],
        (1, 1..=3) => vec![vulkan(1)],
        (1, 4) => vec![vulkan(2), Enabler::Extension(Extension::VK_KHR_spirv_1_4)],
        (1, 5) => vec![vulkan(2)],
        (1, 6) => vec![vulkan(3)],
        _ => return None,
    })
}

fn is_free(enablers: &[Enabler]) -> bool {
    enablers.contains(&Enabler::Version(Version::FIRST))
}

/// The names of features and of the grammar keep their spelling.
fn sentence_case(cause: &str) -> String {
    let mut sentence = cause.to_string();
    if let Some(first) = sentence.get_mut(..1).filter(|_| has_part(cause, " ")) {
        first.make_ascii_uppercase();
    }
    sentence
}

struct Draft {
    reason: String,
    any_of: Vec<Alternative>,
    instructions: Vec<u32>,
    /// Whether it is for a capability, which one of its alternatives may permit without permitting its use.
    is_general: bool,
    is_narrowed: bool,
}

#[derive(Default)]
struct Drafts(Vec<Draft>);

impl Drafts {
    /// Needs with the same alternatives become one.
    fn add(&mut self, reason: String, any_of: Vec<Alternative>, instructions: Vec<u32>) -> &mut Draft {
        let index = self.0.iter().position(|draft| draft.any_of == any_of);
        match index {
            Some(index) => {
                let draft = &mut self.0[index];
                if !draft.reason.split(';').any(|known| known.trim_ascii_start() == reason) {
                    draft.reason = format!("{}; {reason}", draft.reason);
                }
                draft.instructions.extend(instructions);
            }
            None => {
                self.0.push(Draft { reason, any_of, instructions, is_general: false, is_narrowed: false })
            }
        }
        let index = index.unwrap_or(self.0.len() - 1);
        &mut self.0[index]
    }

    fn add_declaration(&mut self, noun: &str, row: &Row, mut enablers: Vec<Enabler>) -> Result<(), String> {
        let name = &row.declaration.name;
        if enablers.is_empty() && row.is_declared() {
            return Err(format!("{noun} {name} is not part of Vulkan, as of its release {RELEASE}."));
        }
        if enablers.is_empty() || is_free(&enablers) {
            return Ok(());
        }
        let instructions =
            if row.is_needed() { row.instructions() } else { Vec::from_iter(row.declaration.declared_at) };
        let reason = format!("{noun} {name}");
        // SPIR-V 1.5 split this capability in two, whose features together do as well. The registry omits that.
        if capabilities::named(name) == Some(Capability::ShaderViewportIndexLayerEXT) {
            enablers.push(Enabler::Member(Member::shaderOutputViewportIndex));
            self.add(
                format!("{reason}, for viewports"),
                Alternative::all_of(&enablers),
                instructions.clone(),
            );
            enablers.pop();
            enablers.push(Enabler::Member(Member::shaderOutputLayer));
            self.add(format!("{reason}, for layers"), Alternative::all_of(&enablers), instructions);
        } else {
            self.add(reason, Alternative::all_of(&enablers), instructions).is_general = true;
        }
        Ok(())
    }

    /// A use that decides among a capability's alternatives takes the place of that capability's need.
    fn add_use(&mut self, demand: &Demand, enablers: &[Enabler]) {
        if enablers.is_empty() || is_free(enablers) {
            return;
        }
        let any_of = Alternative::all_of(enablers);
        let is_wider = |draft: &&mut Draft| {
            draft.is_general
                && draft.any_of.len() > any_of.len()
                && any_of.iter().all(|it| draft.any_of.contains(it))
        };
        let reason = match self.0.iter_mut().find(is_wider) {
            Some(general) => {
                general.is_narrowed = true;
                format!("{}, for {}", general.reason, demand.cause)
            }
            None => sentence_case(demand.cause),
        };
        self.add(reason, any_of, demand.instructions.clone());
    }

    fn into_needs(self, listed: usize) -> Vec<Need> {
        let kept = self.0.into_iter().filter(|draft| !draft.is_narrowed);
        kept.map(|draft| {
            Need::new(draft.reason, draft.any_of, Instructions::new(&draft.instructions, listed))
        })
        .collect()
    }
}
