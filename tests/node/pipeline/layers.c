// Creates graphics pipelines under the validation layers, with layouts made by generated code.
//
// The test defines CASES in cases.h. For each, this prints "# case" and then the id of every complaint.
#include <stdio.h>
#include <stdlib.h>
#include <vulkan/vulkan.h>

enum { MAX_STAGES = 5, MAX_SETS = 8, MAX_WORDS = 1 << 20 };

struct stage {
    VkShaderStageFlagBits bit;
    const char *entry_point;
    const char *path;
};

struct pipeline_case {
    VkResult (*create_layout)(VkDevice, VkDescriptorSetLayout *, VkPipelineLayout *);
    VkPipelineVertexInputStateCreateInfo (*vertex_input)(void);
    uint32_t stage_count;
    struct stage stages[MAX_STAGES];
};

#include "cases.h"

static void require(int condition, const char *what)
{
    if (condition) return;
    fprintf(stderr, "%s failed\n", what);
    exit(EXIT_FAILURE);
}

// After a complaint that returns true, the layers would not match the stages.
static VkBool32 print_id(VkDebugUtilsMessageSeverityFlagBitsEXT severity, VkDebugUtilsMessageTypeFlagsEXT type,
                         const VkDebugUtilsMessengerCallbackDataEXT *data, void *unused)
{
    (void)severity, (void)type, (void)unused;
    puts(data->pMessageIdName);
    return VK_FALSE;
}

static VkInstance create_instance(void)
{
    const char *layer = "VK_LAYER_KHRONOS_validation", *extension = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
    const VkInstanceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pApplicationInfo = &(VkApplicationInfo){VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3},
        .enabledLayerCount = 1,
        .ppEnabledLayerNames = &layer,
        .enabledExtensionCount = 1,
        .ppEnabledExtensionNames = &extension,
    };
    VkInstance instance;
    require(vkCreateInstance(&info, NULL, &instance) == VK_SUCCESS, "vkCreateInstance");
    const VkDebugUtilsMessengerCreateInfoEXT errors = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        .pfnUserCallback = print_id,
    };
    VkDebugUtilsMessengerEXT messenger;
    ((PFN_vkCreateDebugUtilsMessengerEXT)vkGetInstanceProcAddr(instance, "vkCreateDebugUtilsMessengerEXT"))(
        instance, &errors, NULL, &messenger);
    return instance;
}

// With every core feature that the driver has.
static VkDevice create_device(VkInstance instance)
{
    VkPhysicalDevice physical_device;
    uint32_t count = 1;
    require(vkEnumeratePhysicalDevices(instance, &count, &physical_device) >= 0 && count == 1, "finding lavapipe");
    VkPhysicalDeviceVulkan13Features features_13 = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
    VkPhysicalDeviceVulkan12Features features_12 = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, &features_13};
    VkPhysicalDeviceVulkan11Features features_11 = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, &features_12};
    VkPhysicalDeviceFeatures2 features = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &features_11};
    vkGetPhysicalDeviceFeatures2(physical_device, &features);
    const VkDeviceQueueCreateInfo queue = {
        VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &(float){1},
    };
    const VkDeviceCreateInfo info = {
        VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, &features, .queueCreateInfoCount = 1, .pQueueCreateInfos = &queue,
    };
    VkDevice device;
    require(vkCreateDevice(physical_device, &info, NULL, &device) == VK_SUCCESS, "vkCreateDevice");
    return device;
}

static VkResult create_module(VkDevice device, const char *path, VkShaderModule *module)
{
    static uint32_t words[MAX_WORDS];
    FILE *file = fopen(path, "rb");
    require(file != NULL, path);
    const VkShaderModuleCreateInfo info = {
        VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = fread(words, 1, sizeof words, file), .pCode = words,
    };
    fclose(file);
    return vkCreateShaderModule(device, &info, NULL, module);
}

static void try_case(VkDevice device, const struct pipeline_case *pipeline_case)
{
    VkDescriptorSetLayout set_layouts[MAX_SETS];
    VkPipelineLayout layout;
    if (pipeline_case->create_layout(device, set_layouts, &layout) != VK_SUCCESS) return;

    VkPipelineShaderStageCreateInfo stages[MAX_STAGES];
    VkShaderStageFlags bits = 0;
    for (uint32_t index = 0; index < pipeline_case->stage_count; index++) {
        const struct stage *stage = &pipeline_case->stages[index];
        stages[index] = (VkPipelineShaderStageCreateInfo){
            VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = stage->bit, .pName = stage->entry_point,
        };
        if (create_module(device, stage->path, &stages[index].module) != VK_SUCCESS) return;
        bits |= stage->bit;
    }

    const int has_patches = (bits & VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT) != 0;
    const VkPipelineVertexInputStateCreateInfo vertex_input = pipeline_case->vertex_input();
    const VkDynamicState dynamic_states[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    const VkGraphicsPipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .pNext = &(VkPipelineRenderingCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO},
        // So the driver returns at once, and never meets a faulty pipeline.
        .flags = VK_PIPELINE_CREATE_FAIL_ON_PIPELINE_COMPILE_REQUIRED_BIT,
        .stageCount = pipeline_case->stage_count,
        .pStages = stages,
        .pVertexInputState = &vertex_input,
        .pInputAssemblyState = &(VkPipelineInputAssemblyStateCreateInfo){
            VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
            .topology = has_patches ? VK_PRIMITIVE_TOPOLOGY_PATCH_LIST : VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
        },
        .pTessellationState = &(VkPipelineTessellationStateCreateInfo){
            VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_STATE_CREATE_INFO, .patchControlPoints = 3,
        },
        .pViewportState = &(VkPipelineViewportStateCreateInfo){
            VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1,
        },
        .pRasterizationState = &(VkPipelineRasterizationStateCreateInfo){
            VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1,
        },
        .pMultisampleState = &(VkPipelineMultisampleStateCreateInfo){
            VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO, .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT,
        },
        .pDepthStencilState = &(VkPipelineDepthStencilStateCreateInfo){
            VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        },
        .pDynamicState = &(VkPipelineDynamicStateCreateInfo){
            VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, .dynamicStateCount = 2, .pDynamicStates = dynamic_states,
        },
        .layout = layout,
    };
    VkPipeline pipeline;
    vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline);
}

int main(void)
{
    setvbuf(stdout, NULL, _IOLBF, 0);
    VkDevice device = create_device(create_instance());
    for (size_t index = 0; index < sizeof CASES / sizeof *CASES; index++) {
        puts("# case");
        try_case(device, &CASES[index]);
    }
    _Exit(EXIT_SUCCESS);
}
