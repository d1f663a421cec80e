//! The vertex attributes of a pipeline (Vulkan, "Vertex Input Interface").

use serde::Serialize;

use super::interface::{Interface, Port};
use super::shape::{Scalar, ScalarKind};
use super::stage::{PipelineSite, Stage};
use crate::collections::sort_by_key;

/// What a vertex stage reads at one location. Three or four doubles take the next location too.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct VertexAttribute {
    /// The `Location`.
    pub location: u32,
    /// The `VkFormat`, without its prefix, that needs no conversion. `null` if there is none.
    pub format: Option<String>,
    /// The bytes of that format.
    pub size: u32,
    /// The variables that share the location.
    #[serde(rename = "places")]
    #[cfg_attr(target_family = "wasm", tsify(type = "PipelinePlace[]"))]
    pub sites: Vec<PipelineSite>,
}

pub(super) fn attributes(stage: &Stage, interface: &Interface) -> Vec<VertexAttribute> {
    let mut vectors: Vec<(u32, &Port)> = Vec::new();
    for port in &interface.inputs.list {
        vectors.extend(port.locations().step_by(port.locations_per_vector() as usize).map(|at| (at, port)));
    }
    sort_by_key(&mut vectors, |&(location, _)| location.into());
    let attribute = |sharers: &[(u32, &Port)]| {
        let (location, scalar) = (sharers[0].0, sharers[0].1.numeric.scalar);
        let ends =
            sharers.iter().map(|(_, port)| port.variable.component.saturating_add(port.vector_components()));
        let channels = ends.max().unwrap_or(0) / scalar.components();
        VertexAttribute {
            location,
            format: format(scalar, channels),
            size: channels.saturating_mul(scalar.bits / 8),
            sites: sharers.iter().map(|(_, port)| port.site(stage)).collect(),
        }
    };
    vectors.chunk_by(|one, next| one.0 == next.0).map(attribute).collect()
}

fn format(Scalar { kind, bits }: Scalar, channels: u32) -> Option<String> {
    let suffix = match (kind, bits) {
        (ScalarKind::Float, 16 | 32 | 64) => "SFLOAT",
        (ScalarKind::Signed, 8 | 16 | 32 | 64) => "SINT",
        (ScalarKind::Unsigned, 8 | 16 | 32 | 64) => "UINT",
        _ => return None,
    };
    let names = ["R", "G", "B", "A"].get(..channels as usize).filter(|names| !names.is_empty())?;
    Some(names.iter().map(|channel| format!("{channel}{bits}")).collect::<String>() + "_" + suffix)
}
