/** Asks Khronos' validation layers, on lavapipe, what they make of graphics pipelines. */
import { existsSync } from "node:fs";
import { machine } from "node:os";
import { join } from "node:path";
import { ROOT } from "../../../tools/lib/paths.ts";
import { capture } from "../../../tools/lib/process.ts";
import { needsPrograms, scratchFolder } from "../../support/files.ts";
import { includeFlag, numberedCode, type Sample } from "./samples.ts";

const DRIVER = `/usr/share/vulkan/icd.d/lvp_icd.${machine()}.json`;
const LAYER = "/usr/share/vulkan/explicit_layer.d/VkLayer_khronos_validation.json";

const isAbsent = ![DRIVER, LAYER].every(existsSync) && !process.env.SPIRV_INSPECTOR_REQUIRE_TOOLS;
export const needsLayers = {
  skip: needsPrograms("gcc").skip || (isAbsent && "lavapipe or the validation layers are missing"),
};

export const STAGE_BITS: Record<string, number> = {
  Vertex: 1,
  TessellationControl: 2,
  TessellationEvaluation: 4,
  Geometry: 8,
  Fragment: 16,
};

/** The code of one case, with what it leaves out filled in. */
function definitions({ pipeline }: Sample, index: number): string {
  const sets = pipeline.descriptors.length > 0 ? "sets, " : "";
  const noVertexInput = `static VkPipelineVertexInputStateCreateInfo vertex_input_state_${index}(void) {
    return (VkPipelineVertexInputStateCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
  }`;
  return `${numberedCode(pipeline, index)}${pipeline.vertexAttributes.length > 0 ? "" : noVertexInput}
    static VkResult layout_${index}(VkDevice device, VkDescriptorSetLayout *sets, VkPipelineLayout *layout) {
      return create_pipeline_layout_${index}(device, ${sets}layout);
    }`;
}

function caseRow({ pipeline, paths }: Sample, index: number): string {
  const stages = pipeline.stages.map(
    ({ executionModel, name, module }) =>
      `{${STAGE_BITS[executionModel]}, ${JSON.stringify(name)}, ${JSON.stringify(paths[module])}}`,
  );
  return `{layout_${index}, vertex_input_state_${index}, ${stages.length}, {${stages}}}`;
}

/** For each sample, the ids of the layers' errors. */
export function complaints(samples: readonly Sample[]): string[][] {
  const cases = `static const struct pipeline_case CASES[] = {${samples.map(caseRow)}};`;
  const cwd = scratchFolder({
    "cases.h": `#define UNBOUNDED_DESCRIPTOR_COUNT 4\n${samples.map(definitions).join("\n")}\n${cases}`,
    "vk_layer_settings.txt": `khronos_validation.duplicate_message_limit = 0
khronos_validation.disables = VK_VALIDATION_FEATURE_DISABLE_SHADER_VALIDATION_CACHE_EXT`,
  });
  const source = join(ROOT, "tests/node/pipeline/layers.c");
  capture("gcc", [includeFlag(), "-I.", source, "-l:libvulkan.so.1", "-o", "layers"], { cwd });
  const env = { ...process.env, VK_ICD_FILENAMES: DRIVER };
  const [, ...outputs] = capture("./layers", [], { cwd, env }).split("# case\n");
  return outputs.map((output) => output.split("\n").filter(Boolean));
}
