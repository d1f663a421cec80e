// Runs compute modules on the first Vulkan device, one workgroup each, and prints what each leaves in its buffer.
//
// The arguments are the modules' paths. The buffer is at set 0, binding 0, and starts the same for all.
#include <stdio.h>
#include <stdlib.h>
#include <vulkan/vulkan.h>

enum { BUFFER_WORDS = 1024, MODULE_WORDS = 1 << 20 };

static VkDevice device;
static VkQueue queue;
static VkCommandBuffer commands;
static VkPipelineLayout pipeline_layout;
static VkDescriptorSet descriptor_set;
static uint32_t *words;

static void require(VkResult result, const char *what)
{
    if (result >= VK_SUCCESS) return;
    fprintf(stderr, "%s failed with %d\n", what, result);
    exit(EXIT_FAILURE);
}

static void open_device(void)
{
    const VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_2};
    const VkInstanceCreateInfo instance_info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
    VkInstance instance;
    require(vkCreateInstance(&instance_info, NULL, &instance), "vkCreateInstance");
    VkPhysicalDevice physical_device;
    require(vkEnumeratePhysicalDevices(instance, &(uint32_t){1}, &physical_device), "vkEnumeratePhysicalDevices");

    const VkDeviceQueueCreateInfo queue_info = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &(float){1}};
    const VkDeviceCreateInfo device_info = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, .queueCreateInfoCount = 1, .pQueueCreateInfos = &queue_info};
    require(vkCreateDevice(physical_device, &device_info, NULL, &device), "vkCreateDevice");
    vkGetDeviceQueue(device, 0, 0, &queue);

    const VkCommandPoolCreateInfo pool_info = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT};
    VkCommandBufferAllocateInfo commands_info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandBufferCount = 1};
    require(vkCreateCommandPool(device, &pool_info, NULL, &commands_info.commandPool), "vkCreateCommandPool");
    require(vkAllocateCommandBuffers(device, &commands_info, &commands), "vkAllocateCommandBuffers");
}

// lavapipe has one type of memory, which the host sees as it is.
static VkBuffer create_buffer(void)
{
    const VkBufferCreateInfo buffer_info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = sizeof *words * BUFFER_WORDS, .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT};
    VkBuffer buffer;
    require(vkCreateBuffer(device, &buffer_info, NULL, &buffer), "vkCreateBuffer");
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(device, buffer, &needs);
    const VkMemoryAllocateInfo memory_info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = needs.size};
    VkDeviceMemory memory;
    require(vkAllocateMemory(device, &memory_info, NULL, &memory), "vkAllocateMemory");
    require(vkBindBufferMemory(device, buffer, memory, 0), "vkBindBufferMemory");
    require(vkMapMemory(device, memory, 0, VK_WHOLE_SIZE, 0, (void **)&words), "vkMapMemory");
    return buffer;
}

static void describe(VkBuffer buffer)
{
    const VkDescriptorType type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    const VkDescriptorSetLayoutBinding binding = {0, type, 1, VK_SHADER_STAGE_COMPUTE_BIT, NULL};
    const VkDescriptorSetLayoutCreateInfo set_layout_info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .bindingCount = 1, .pBindings = &binding};
    VkDescriptorSetLayout set_layout;
    require(vkCreateDescriptorSetLayout(device, &set_layout_info, NULL, &set_layout), "vkCreateDescriptorSetLayout");
    const VkPipelineLayoutCreateInfo layout_info = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = 1, .pSetLayouts = &set_layout};
    require(vkCreatePipelineLayout(device, &layout_info, NULL, &pipeline_layout), "vkCreatePipelineLayout");

    const VkDescriptorPoolCreateInfo pool_info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, .maxSets = 1, .poolSizeCount = 1, .pPoolSizes = &(VkDescriptorPoolSize){type, 1}};
    VkDescriptorSetAllocateInfo set_info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, .descriptorSetCount = 1, .pSetLayouts = &set_layout};
    require(vkCreateDescriptorPool(device, &pool_info, NULL, &set_info.descriptorPool), "vkCreateDescriptorPool");
    require(vkAllocateDescriptorSets(device, &set_info, &descriptor_set), "vkAllocateDescriptorSets");
    const VkWriteDescriptorSet write = {
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, .dstSet = descriptor_set, .descriptorCount = 1, .descriptorType = type,
        .pBufferInfo = &(VkDescriptorBufferInfo){buffer, 0, VK_WHOLE_SIZE}};
    vkUpdateDescriptorSets(device, 1, &write, 0, NULL);
}

static VkPipeline load(const char *path)
{
    static uint32_t code[MODULE_WORDS];
    FILE *file = fopen(path, "rb");
    require(file ? VK_SUCCESS : VK_ERROR_UNKNOWN, path);
    const VkShaderModuleCreateInfo module_info = {
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = fread(code, 1, sizeof code, file), .pCode = code};
    fclose(file);
    VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, .layout = pipeline_layout,
        .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = VK_SHADER_STAGE_COMPUTE_BIT, .pName = "main"}};
    require(vkCreateShaderModule(device, &module_info, NULL, &info.stage.module), path);
    VkPipeline pipeline;
    require(vkCreateComputePipelines(device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline), path);
    vkDestroyShaderModule(device, info.stage.module, NULL);
    return pipeline;
}

static void dispatch(VkPipeline pipeline)
{
    const VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    require(vkBeginCommandBuffer(commands, &begin), "vkBeginCommandBuffer");
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline_layout, 0, 1, &descriptor_set, 0, NULL);
    vkCmdDispatch(commands, 1, 1, 1);
    require(vkEndCommandBuffer(commands), "vkEndCommandBuffer");
    const VkSubmitInfo submit = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
    require(vkQueueSubmit(queue, 1, &submit, VK_NULL_HANDLE), "vkQueueSubmit");
    require(vkQueueWaitIdle(queue), "vkQueueWaitIdle");
}

int main(int count, char **paths)
{
    open_device();
    describe(create_buffer());
    for (int module = 1; module < count; module++) {
        // Marsaglia's xorshift.
        for (uint32_t index = 0, state = 1; index < BUFFER_WORDS; index++) {
            state ^= state << 13, state ^= state >> 17, state ^= state << 5;
            words[index] = state;
        }
        VkPipeline pipeline = load(paths[module]);
        dispatch(pipeline);
        vkDestroyPipeline(device, pipeline, NULL);
        for (int index = 0; index < BUFFER_WORDS; index++) printf("%x ", words[index]);
        printf("\n");
    }
}
