// Gives modules to lavapipe under the validation layers, on devices made by generated code.
//
// Each line of input is "<set-up> <stage bit> <entry point> <layout> <path>", where the layout is the
// bytes of push constants and the count of each type of descriptor. For each, it prints "# module"
// and then "<VUID> <message>" for every complaint. The test defines SETUPS in setups.h.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vulkan/vulkan.h>

struct setup {
    uint32_t api_version;
    uint32_t instance_extension_count;
    const char *instance_extensions[8];
    VkResult (*create_device)(VkPhysicalDevice, uint32_t, VkDevice *);
};

#include "setups.h"

enum { MAX_WORDS = 1 << 22, DESCRIPTOR_TYPES = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER + 1 };

static VkInstance instance;
static VkDebugUtilsMessengerEXT messenger;
static VkDevice device;
static VkPipelineLayout empty_layout;

static void require(VkResult result, const char *what)
{
    if (result == VK_SUCCESS) return;
    fprintf(stderr, "%s failed with %d\n", what, result);
    exit(EXIT_FAILURE);
}

// Returning true ends the call before it reaches the driver. The one rule that is waived is
// that a compute pipeline has a compute stage.
static VkBool32 print_error(VkDebugUtilsMessageSeverityFlagBitsEXT severity, VkDebugUtilsMessageTypeFlagsEXT type,
                            const VkDebugUtilsMessengerCallbackDataEXT *data, void *unused)
{
    (void)severity, (void)type, (void)unused;
    if (strcmp(data->pMessageIdName, "VUID-VkComputePipelineCreateInfo-stage-00701") == 0) return VK_FALSE;
    printf("%s %.*s\n", data->pMessageIdName, (int)strcspn(data->pMessage, "\n"), data->pMessage);
    return VK_TRUE;
}

static void create_instance(const struct setup *setup)
{
    const char *layer = "VK_LAYER_KHRONOS_validation";
    const VkApplicationInfo application = {
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
        .apiVersion = setup->api_version,
    };
    const VkInstanceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pApplicationInfo = &application,
        .enabledLayerCount = 1,
        .ppEnabledLayerNames = &layer,
        .enabledExtensionCount = setup->instance_extension_count,
        .ppEnabledExtensionNames = setup->instance_extensions,
    };
    require(vkCreateInstance(&info, NULL, &instance), "vkCreateInstance");

    const VkDebugUtilsMessengerCreateInfoEXT errors = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        .pfnUserCallback = print_error,
    };
    PFN_vkCreateDebugUtilsMessengerEXT create =
        (PFN_vkCreateDebugUtilsMessengerEXT)vkGetInstanceProcAddr(instance, "vkCreateDebugUtilsMessengerEXT");
    require(create(instance, &errors, NULL, &messenger), "vkCreateDebugUtilsMessengerEXT");
}

static void open_device(const struct setup *setup)
{
    create_instance(setup);
    VkPhysicalDevice physical_device;
    uint32_t count = 1;
    require(vkEnumeratePhysicalDevices(instance, &count, &physical_device), "vkEnumeratePhysicalDevices");
    device = VK_NULL_HANDLE;
    if (setup->create_device(physical_device, 0, &device) != VK_SUCCESS) return;
    const VkPipelineLayoutCreateInfo layout = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO};
    require(vkCreatePipelineLayout(device, &layout, NULL, &empty_layout), "vkCreatePipelineLayout");
}

static void close_device(void)
{
    if (device) vkDestroyPipelineLayout(device, empty_layout, NULL);
    vkDestroyDevice(device, NULL);
    PFN_vkDestroyDebugUtilsMessengerEXT destroy =
        (PFN_vkDestroyDebugUtilsMessengerEXT)vkGetInstanceProcAddr(instance, "vkDestroyDebugUtilsMessengerEXT");
    destroy(instance, messenger, NULL);
    vkDestroyInstance(instance, NULL);
}

// The layers hold a module against the enabled features only when a pipeline uses it, and do so for
// a stage of any kind in a compute pipeline. The faulty specialization keeps that pipeline from the
// driver, and the complaint about it shows that the layers got as far as the stage.
static void validate_stage(VkShaderModule module, VkShaderStageFlagBits stage, const char *entry_point)
{
    const VkSpecializationMapEntry outside_data = {.constantID = UINT32_MAX, .size = 4};
    const VkSpecializationInfo specialization = {.mapEntryCount = 1, .pMapEntries = &outside_data};
    const VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = {
            .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .stage = stage,
            .module = module,
            .pName = entry_point,
            .pSpecializationInfo = &specialization,
        },
        .layout = empty_layout,
    };
    VkPipeline pipeline;
    if (vkCreateComputePipelines(device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline) == VK_SUCCESS) {
        vkDestroyPipeline(device, pipeline, NULL);
    }
}

// The layers hold a layout against the device's limits when it is created.
static void try_layout(VkShaderStageFlagBits stage, uint32_t pushed, const uint32_t counts[])
{
    VkDescriptorSetLayoutBinding bindings[DESCRIPTOR_TYPES];
    for (uint32_t type = 0; type < DESCRIPTOR_TYPES; type++) {
        bindings[type] = (VkDescriptorSetLayoutBinding){type, (VkDescriptorType)type, counts[type], stage, NULL};
    }
    const VkDescriptorSetLayoutCreateInfo set_info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = DESCRIPTOR_TYPES,
        .pBindings = bindings,
    };
    VkDescriptorSetLayout set;
    require(vkCreateDescriptorSetLayout(device, &set_info, NULL, &set), "vkCreateDescriptorSetLayout");
    const VkPushConstantRange range = {stage, 0, pushed};
    const VkPipelineLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = 1,
        .pSetLayouts = &set,
        .pushConstantRangeCount = pushed > 0,
        .pPushConstantRanges = &range,
    };
    VkPipelineLayout layout;
    if (vkCreatePipelineLayout(device, &info, NULL, &layout) == VK_SUCCESS) vkDestroyPipelineLayout(device, layout, NULL);
    vkDestroyDescriptorSetLayout(device, set, NULL);
}

static void try_module(const char *path, VkShaderStageFlagBits stage, const char *entry_point)
{
    static uint32_t words[MAX_WORDS];
    FILE *file = fopen(path, "rb");
    require(file ? VK_SUCCESS : VK_ERROR_UNKNOWN, path);
    const VkShaderModuleCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
        .codeSize = fread(words, 1, sizeof words, file),
        .pCode = words,
    };
    fclose(file);
    VkShaderModule module;
    if (vkCreateShaderModule(device, &info, NULL, &module) != VK_SUCCESS) return;
    validate_stage(module, stage, entry_point);
    vkDestroyShaderModule(device, module, NULL);
}

int main(void)
{
    char entry_point[256], path[4096];
    int setup, open_setup = -1;
    unsigned stage, pushed, counts[DESCRIPTOR_TYPES];
    while (scanf("%d %u %255s %u", &setup, &stage, entry_point, &pushed) == 4) {
        for (int type = 0; type < DESCRIPTOR_TYPES; type++) {
            if (scanf("%u", &counts[type]) != 1) return EXIT_FAILURE;
        }
        if (scanf(" %4095[^\n]", path) != 1) return EXIT_FAILURE;
        puts("# module");
        if (setup != open_setup) {
            if (open_setup >= 0) close_device();
            open_device(&SETUPS[open_setup = setup]);
        }
        if (device) try_layout(stage, pushed, counts);
        if (device) try_module(path, stage, entry_point);
        else puts("vkCreateDevice failed");
    }
    if (open_setup >= 0) close_device();
    return EXIT_SUCCESS;
}
