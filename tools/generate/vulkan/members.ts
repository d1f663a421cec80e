// Features and properties, each with all the structures in which it can stand.
import { found, type Provider, type Registry, type Structure, type Version } from "./registry.ts";

/** A structure that holds a member, and the core version or the extension that provides it. */
export interface Home {
  structure: Structure;
  name: string;
  version?: Version;
  extension?: string;
}

export interface Member {
  /** Unique among members: the name, and a vendor suffix where a structure needs telling apart. */
  key: string;
  homes: Home[];
}

/**
 * What the rules of src/requirements name and the registry's SPIR-V tables do not, by structure.
 * Each becomes a constant of `Member`, as do the members that those tables name.
 */
export const NAMED_BY_RULES: Record<string, string> = {
  Features: "fragmentStoresAndAtomics vertexPipelineStoresAndAtomics",
  Vulkan12Features: `scalarBlockLayout uniformBufferStandardLayout shaderSubgroupExtendedTypes
    subgroupBroadcastDynamicId`,
  Vulkan13Features: "maintenance4 shaderZeroInitializeWorkgroupMemory shaderTerminateInvocation",
  Vulkan14Features: "maintenance5 shaderSubgroupRotateClustered dynamicRenderingLocalRead",
  AccelerationStructureFeaturesKHR: "accelerationStructure",
  CooperativeMatrix2FeaturesNV:
    "cooperativeMatrixWorkgroupScope cooperativeMatrixFlexibleDimensions",
  Maintenance8FeaturesKHR: "maintenance8",
  Maintenance9FeaturesKHR: "maintenance9",
  MeshShaderFeaturesEXT: "meshShader taskShader primitiveFragmentShadingRateMeshShader",
  MeshShaderFeaturesNV: "meshShader taskShader",
  PortabilitySubsetFeaturesKHR: `tessellationIsolines tessellationPointMode
    shaderSampleRateInterpolationFunctions`,
  ShaderAtomicFloatFeaturesEXT: `shaderBufferFloat32Atomics shaderBufferFloat64Atomics
    shaderSharedFloat32Atomics shaderSharedFloat64Atomics shaderImageFloat32Atomics`,
  ShaderAtomicFloat2FeaturesEXT: "shaderBufferFloat16Atomics shaderSharedFloat16Atomics",
  ShaderClockFeaturesKHR: "shaderSubgroupClock shaderDeviceClock",
  ShaderEarlyAndLateFragmentTestsFeaturesAMD: "shaderEarlyAndLateFragmentTests",
  ShaderMaximalReconvergenceFeaturesKHR: "shaderMaximalReconvergence",
  ShaderRelaxedExtendedInstructionFeaturesKHR: "shaderRelaxedExtendedInstruction",
  ShaderSubgroupUniformControlFlowFeaturesKHR: "shaderSubgroupUniformControlFlow",
  ShaderUniformBufferUnsizedArrayFeaturesEXT: "shaderUniformBufferUnsizedArray",
  TileShadingFeaturesQCOM:
    "tileShadingFragmentStage tileShadingAtomicOps tileShadingImageProcessing",
  WorkgroupMemoryExplicitLayoutFeaturesKHR: "workgroupMemoryExplicitLayoutScalarBlockLayout",
  Vulkan11Properties: "subgroupSupportedStages subgroupQuadOperationsInAllStages",
  Vulkan12Properties: "denormBehaviorIndependence roundingModeIndependence",
  ComputeShaderDerivativesPropertiesKHR: "meshAndTaskShaderDerivatives",
  CooperativeMatrixPropertiesKHR: "cooperativeMatrixSupportedStages",
  CooperativeMatrixPropertiesNV: "cooperativeMatrixSupportedStages",
  CooperativeVectorPropertiesNV: `cooperativeVectorSupportedStages
    cooperativeVectorTrainingFloat16Accumulation cooperativeVectorTrainingFloat32Accumulation`,
  TensorPropertiesARM: "shaderTensorSupportedStages",
  TransformFeedbackPropertiesEXT: "transformFeedbackStreamsLinesTriangles",
};

/** Structures whose members share their names with those of a later extension. */
const KEY_SUFFIXES: Record<string, string> = {
  VkPhysicalDeviceMeshShaderFeaturesNV: "NV",
  VkPhysicalDeviceCooperativeMatrixFeaturesNV: "NV",
  VkPhysicalDeviceCooperativeMatrixPropertiesNV: "NV",
  VkPhysicalDeviceBufferDeviceAddressFeaturesEXT: "EXT",
};

/** The only members that Vulkan 1.2 renamed when it gathered them. The registry does not say so. */
const FORMER_NAMES: Record<string, string> = {
  subgroupSupportedStages: "supportedStages",
  subgroupSupportedOperations: "supportedOperations",
  subgroupQuadOperationsInAllStages: "quadOperationsInAllStages",
};

function provides(provider: Provider, { name, aliases }: Structure): boolean {
  return [name, ...aliases].some((spelling) => provider.types.includes(spelling));
}

function coreVersionOf(registry: Registry, structure: Structure): Version | undefined {
  return [...registry.versions].find(([, provider]) => provides(provider, structure))?.[0];
}

/** A core member stands both in its own structure and in that of its version, which comes first. */
function coreHomes(registry: Registry, name: string): Home[] {
  const isGathering = ({ structure }: Home) => /Vulkan1\d/.test(structure.name);
  return [...new Set(registry.structures.values())]
    .flatMap((structure) => {
      const spelling = structure.members.find((it) => it === name || it === FORMER_NAMES[name]);
      const version = spelling && coreVersionOf(registry, structure);
      return version ? [{ structure, name: spelling, version }] : [];
    })
    .sort((a, b) => Number(isGathering(b)) - Number(isGathering(a)));
}

function extensionHomes(registry: Registry, structure: Structure, name: string): Home[] {
  return [...registry.extensions.values()]
    .filter((extension) => provides(extension, structure))
    .map((extension) => ({ structure, name, extension: extension.name }))
    .sort((a, b) => a.extension.localeCompare(b.extension, "en"));
}

export function findMember(registry: Registry, structureName: string, name: string): Member {
  const structure = found(registry.structures.get(structureName), structureName);
  if (!structure.members.includes(name)) found(undefined, `${structureName}::${name}`);
  const key = name + (KEY_SUFFIXES[structure.name] ?? "");
  if (!coreVersionOf(registry, structure)) {
    return { key, homes: extensionHomes(registry, structure, name) };
  }
  const core = coreHomes(registry, name);
  const extended = core.flatMap((home) => extensionHomes(registry, home.structure, home.name));
  return { key, homes: [...core, ...extended] };
}
