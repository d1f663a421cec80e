//! Which capabilities a module needs.

use super::declared::{Declared, implied_by};
use super::demand::{Demand, Strength, Subject};
use super::ledger::{Claim, Ledger, Row};
use crate::collections::has_part;
use crate::grammar::{Capability, Kind};

/// The capabilities whose every use the grammar or a rule finds. Only these can be called unused.
///
/// The rest change what existing instructions may do in ways that are not all checked here, or
/// have not been compared with their specifications.
#[rustfmt::skip]
const FULLY_KNOWN: &[Capability] = {
    use Capability as C;
    &[
        // Types and their storage
        C::Matrix, C::Int8, C::Int16, C::Int64, C::Float16, C::Float16Buffer, C::Float64, C::Vector16,
        C::StorageBuffer8BitAccess, C::UniformAndStorageBuffer8BitAccess, C::StoragePushConstant8,
        C::StorageBuffer16BitAccess, C::UniformAndStorageBuffer16BitAccess, C::StoragePushConstant16,
        C::StorageInputOutput16, C::BFloat16TypeKHR, C::Float8EXT, C::CooperativeMatrixKHR, C::CooperativeMatrixNV,
        // Stages and their built-ins
        C::Geometry, C::Tessellation, C::MeshShadingEXT, C::MeshShadingNV, C::RayTracingKHR, C::RayTracingNV,
        C::RayQueryKHR, C::ClipDistance, C::CullDistance, C::GeometryPointSize, C::TessellationPointSize,
        C::SampleRateShading, C::TransformFeedback, C::GeometryStreams, C::MultiViewport, C::MultiView,
        C::DrawParameters, C::DeviceGroup, C::ShaderLayer, C::ShaderViewportIndex, C::ShaderViewportIndexLayerEXT,
        C::FragmentShadingRateKHR, C::FragmentBarycentricKHR, C::FragmentDensityEXT, C::FragmentFullyCoveredEXT,
        C::StencilExportEXT, C::SampleMaskPostDepthCoverage, C::RayCullMaskKHR, C::RayTracingPositionFetchKHR,
        C::RayQueryPositionFetchKHR, C::RayTraversalPrimitiveCullingKHR,
        C::FragmentShaderPixelInterlockEXT, C::FragmentShaderSampleInterlockEXT,
        C::FragmentShaderShadingRateInterlockEXT,
        // Images
        C::Sampled1D, C::Image1D, C::SampledRect, C::ImageRect, C::SampledBuffer, C::ImageBuffer,
        C::SampledCubeArray, C::ImageCubeArray, C::ImageMSArray, C::StorageImageMultisample, C::InputAttachment,
        C::StorageImageExtendedFormats, C::StorageImageReadWithoutFormat, C::StorageImageWriteWithoutFormat,
        C::ImageQuery, C::ImageGatherExtended, C::SparseResidency, C::MinLod, C::Int64ImageEXT,
        // Atomics and scopes
        C::Int64Atomics, C::AtomicFloat16AddEXT, C::AtomicFloat32AddEXT, C::AtomicFloat64AddEXT,
        C::AtomicFloat16MinMaxEXT, C::AtomicFloat32MinMaxEXT, C::AtomicFloat64MinMaxEXT,
        C::VulkanMemoryModelDeviceScope,
        // Subgroups
        C::GroupNonUniform, C::GroupNonUniformVote, C::GroupNonUniformArithmetic, C::GroupNonUniformBallot,
        C::GroupNonUniformShuffle, C::GroupNonUniformShuffleRelative, C::GroupNonUniformClustered,
        C::GroupNonUniformQuad, C::GroupNonUniformRotateKHR, C::SubgroupBallotKHR, C::SubgroupVoteKHR,
        // Instructions and modes
        C::DerivativeControl, C::InterpolationFunction, C::DemoteToHelperInvocation, C::ShaderClockKHR,
        C::ExpectAssumeKHR, C::DotProduct, C::DotProductInputAll, C::DotProductInput4x8Bit,
        C::DotProductInput4x8BitPacked, C::DenormPreserve, C::DenormFlushToZero, C::SignedZeroInfNanPreserve,
        C::RoundingModeRTE, C::RoundingModeRTZ, C::ComputeDerivativeGroupQuadsKHR,
        C::ComputeDerivativeGroupLinearKHR, C::ShaderNonUniform,
        // Kernels
        C::Pipes, C::DeviceEnqueue, C::LiteralSampler,
    ]
};

/// Whether finding no use of a capability proves that it has none.
pub(super) fn is_rule_complete(name: &str, declared: &Declared) -> bool {
    // Descriptor heaps and untyped pointers hide arrays and data from the rules.
    let is_typed = !declared.has(Capability::UntypedPointersKHR);
    let is_about_descriptors = name.ends_with("Indexing") || name == "RuntimeDescriptorArray";
    match named(name) {
        Some(_) if is_about_descriptors => is_typed,
        Some(capability) => FULLY_KNOWN.contains(&capability) && (is_typed || !has_part(name, "Storage")),
        None => false,
    }
}

pub(super) fn named(name: &str) -> Option<Capability> {
    Kind::Capability.entry_named(name).map(|entry| Capability(entry.value()))
}

fn name_of(capability: Capability) -> &'static str {
    capability.entry().map_or("", |entry| entry.name())
}

pub(super) fn settle<'d>(declared: &Declared, demands: &'d [Demand], is_kernel: bool) -> Ledger<'d> {
    let mut ledger = Ledger::default();
    for &(capability, index) in &declared.capabilities {
        let declaration = ledger.entry(Kind::Capability.value_name(capability.0));
        declaration.declared_at = Some(index);
        declaration.implies = implied_by(capability).into_iter().map(name_of).collect();
    }
    for (position, &(capability, _)) in declared.capabilities.iter().enumerate() {
        for implied in ledger.rows[position].declaration.implies.clone() {
            ledger.entry(implied.into()).implied_by.push(name_of(capability));
        }
    }
    let claims: Vec<_> = demands.iter().filter_map(|demand| claim(demand, declared, is_kernel)).collect();
    ledger.settle(&claims);
    ledger
}

fn claim<'d>(demand: &'d Demand, declared: &Declared, is_kernel: bool) -> Option<Claim<'d>> {
    let mut options = match demand.subject {
        Subject::Capability(capability) => vec![capability],
        Subject::AnyCapability(list) | Subject::NarrowType(list) => list.to_vec(),
        Subject::CapabilitiesOf(entry) => entry.capabilities().collect(),
        _ => return None,
    };
    if !options.iter().any(|&option| declared.has(option)) {
        crate::collections::sort_by_key(&mut options, |&option| unsuitability(option, declared, is_kernel));
    }
    let is_exact = matches!(demand.subject, Subject::NarrowType(_));
    Some(Claim { demand, options: options.into_iter().map(name_of).collect(), is_exact })
}

/// Ranks the capabilities that could mend a module. The lowest is the one to suggest.
fn unsuitability(capability: Capability, declared: &Declared, is_kernel: bool) -> u64 {
    let is_for = |family| capability == family || implied_by(capability).contains(&family);
    let is_foreign = match is_kernel {
        true => is_for(Capability::Shader),
        false => is_for(Capability::Kernel) || is_for(Capability::Addresses),
    };
    let Some(entry) = capability.entry() else { return u64::MAX };
    let has_extension = entry.extensions().any(|name| declared.has_extension(name));
    let is_in_core = entry.first_version().is_some_and(|first| first <= declared.version);
    let is_too_new = !is_in_core && entry.extensions().len() == 0;
    [is_foreign, !has_extension, is_too_new, !is_in_core, entry.name().ends_with("NV")]
        .into_iter()
        .fold(0, |rank, is_worse| rank << 1 | u64::from(is_worse))
}

/// What the capabilities that no `OpCapability` names ask of extensions and versions.
pub(super) fn extension_demands(ledger: &Ledger) -> Vec<Demand> {
    let undeclared = ledger.rows.iter().filter(|row| !row.is_declared());
    let demand_of = |row: &Row| {
        let entry = Kind::Capability.entry_named(&row.declaration.name)?;
        // spirv-val does not look for the extension of an implied capability.
        let strength = if row.is_missing() { Strength::Firm } else { Strength::Unenforced };
        Some(Demand {
            subject: Subject::AvailabilityOf(entry),
            strength,
            cause: entry.name(),
            instructions: row.instructions(),
        })
    };
    undeclared.filter_map(demand_of).collect()
}
