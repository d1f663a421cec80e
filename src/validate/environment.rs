//! The client APIs and versions that a module can be checked for.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::diagnostic::Environments;
use crate::grammar::{
    BuiltIn, Capability, Decoration, ExecutionMode, ExecutionModel, Op, StorageClass, Version,
};
use crate::module::{Module, Type, Variable};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Api {
    Universal,
    Vulkan,
    OpenCl,
    OpenGl,
}

/// A client API and its version. It parses from, and prints as, a name such as `vulkan1.2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Environment {
    pub(crate) name: &'static str,
    pub(crate) api: Api,
    pub(crate) api_version: Version,
    /// The newest that it takes.
    pub(crate) spirv_version: Version,
    pub(crate) is_embedded: bool,
}

/// A name that no [`Environment`] has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is not an environment. These are: {names}", names = Environment::ALL.map(|it| it.name).join(", "))]
pub struct UnknownEnvironment(String);

const fn row(name: &'static str, api: Api, [major, minor]: [u8; 2], spirv_minor: u8) -> Environment {
    let (api_version, spirv_version) = (Version::new(major, minor), Version::new(1, spirv_minor));
    Environment { name, api, api_version, spirv_version, is_embedded: false }
}

const fn embedded(name: &'static str, version: [u8; 2], spirv_minor: u8) -> Environment {
    Environment { is_embedded: true, ..row(name, Api::OpenCl, version, spirv_minor) }
}

impl Environment {
    const ALL: [Self; 26] = [
        row("vulkan1.0", Api::Vulkan, [1, 0], 0),
        row("vulkan1.1", Api::Vulkan, [1, 1], 3),
        row("vulkan1.2", Api::Vulkan, [1, 2], 5),
        row("vulkan1.3", Api::Vulkan, [1, 3], 6),
        row("vulkan1.4", Api::Vulkan, [1, 4], 6),
        row("vulkan1.1spv1.4", Api::Vulkan, [1, 1], 4),
        row("spv1.0", Api::Universal, [1, 0], 0),
        row("spv1.1", Api::Universal, [1, 1], 1),
        row("spv1.2", Api::Universal, [1, 2], 2),
        row("spv1.3", Api::Universal, [1, 3], 3),
        row("spv1.4", Api::Universal, [1, 4], 4),
        row("spv1.5", Api::Universal, [1, 5], 5),
        row("spv1.6", Api::Universal, [1, 6], 6),
        row("opencl2.2", Api::OpenCl, [2, 2], 2),
        row("opencl2.1", Api::OpenCl, [2, 1], 0),
        row("opencl2.0", Api::OpenCl, [2, 0], 0),
        row("opencl1.2", Api::OpenCl, [1, 2], 0),
        embedded("opencl2.2embedded", [2, 2], 2),
        embedded("opencl2.1embedded", [2, 1], 0),
        embedded("opencl2.0embedded", [2, 0], 0),
        embedded("opencl1.2embedded", [1, 2], 0),
        row("opengl4.5", Api::OpenGl, [4, 5], 0),
        row("opengl4.3", Api::OpenGl, [4, 3], 0),
        row("opengl4.2", Api::OpenGl, [4, 2], 0),
        row("opengl4.1", Api::OpenGl, [4, 1], 0),
        row("opengl4.0", Api::OpenGl, [4, 0], 0),
    ];

    /// Every environment.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter()
    }

    /// Its name, which is also a value of spirv-val's `--target-env`.
    pub fn name(self) -> &'static str {
        self.name
    }

    pub(super) fn flag(self) -> Environments {
        match self.api {
            Api::Universal => Environments::UNIVERSAL,
            Api::Vulkan => Environments::VULKAN,
            Api::OpenCl => Environments::OPENCL,
            Api::OpenGl => Environments::OPENGL,
        }
    }

    /// The environment that a module seems to be meant for, and why.
    pub(super) fn infer(module: &Module, has: impl Fn(Capability) -> bool) -> (Self, &'static str) {
        let version = module.header().version.min(Version::LATEST);
        let first = |api| Self::all().find(|it| it.api == api && it.spirv_version >= version);
        let universal = first(Api::Universal).unwrap_or(Self::ALL[0]);
        let candidates = [
            (has(Capability::Kernel), first(Api::OpenCl), "it has the Kernel capability"),
            (has(Capability::Kernel), Some(universal), "it is a kernel for a later OpenCL than 2.2"),
            (has(Capability::Linkage), Some(universal), "it is a library, with the Linkage capability"),
        ];
        let opengl = sign_of_opengl(module).map(|sign| (true, first(Api::OpenGl), sign));
        let found = candidates
            .into_iter()
            .chain(opengl)
            .find_map(|(holds, it, why)| Some((it.filter(|_| holds)?, why)));
        found.unwrap_or((first(Api::Vulkan).unwrap_or(universal), "it is a shader of this SPIR-V version"))
    }
}

fn sign_of_opengl(module: &Module) -> Option<&'static str> {
    let is_vertex = module.entry_points().any(|entry| entry.execution_model == ExecutionModel::Vertex);
    let mut signs =
        module.global_instructions().filter_map(|found| match (found.opcode(), found.operand_words()) {
            (Op::ExecutionMode, &[_, mode]) if mode == ExecutionMode::OriginLowerLeft.0 => {
                Some("it has OriginLowerLeft")
            }
            (Op::Decorate, &[_, decoration, built_in])
                if is_vertex && decoration == Decoration::BuiltIn.0 =>
            {
                matches!(BuiltIn(built_in), BuiltIn::VertexId | BuiltIn::InstanceId)
                    .then_some("it has VertexId or InstanceId")
            }
            _ => None,
        });
    signs.next().or_else(|| module.variables().find_map(|variable| loose_variable(module, variable)))
}

fn loose_variable(module: &Module, variable: Variable) -> Option<&'static str> {
    let element = |outer: &Type| match *outer {
        Type::Array { element, .. } => module.get_type(element),
        _ => None,
    };
    match variable.storage_class {
        StorageClass::AtomicCounter => Some("it has an atomic counter"),
        StorageClass::UniformConstant => {
            let inner = std::iter::successors(module.get_type(variable.data_type?), element).last()?;
            let is_data = inner.number_format().is_some()
                || matches!(
                    inner,
                    Type::Bool | Type::Vector { .. } | Type::Matrix { .. } | Type::Struct { .. }
                );
            is_data.then_some("it has a uniform outside a block")
        }
        _ => None,
    }
}

impl FromStr for Environment {
    type Err = UnknownEnvironment;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::all().find(|it| it.name == name).ok_or_else(|| UnknownEnvironment(name.into()))
    }
}

impl fmt::Display for Environment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

impl Serialize for Environment {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name)
    }
}

impl<'de> Deserialize<'de> for Environment {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
