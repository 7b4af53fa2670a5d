// Modules, kernels, images and samplers.

#include "driver.h"

#include <regex>
#include <set>
#include <unistd.h>

struct _ze_module_build_log_handle_t {
  std::string text;
};

static auto &opaque_objects = *new std::map<const void *, Object *>;

// The capabilities of SPIR-V that the device lacks.
static std::set<uint32_t> lacking(ze_device_handle_t device) {
  std::set<uint32_t> all;
  if (!device->has_doubles) all.insert(10);
  if (!device->has_images) all.insert(13);
  if (!device->has_float_atomics) all.insert({5612, 5613, 6033, 6034});
  return all;
}

// Notes the kernels' parameters, and gives the reason if the device cannot take the module.
static std::string read(ze_module_handle_t module, const uint32_t *words, size_t count) {
  enum { ENTRY_POINT = 15, EXECUTION_MODE, CAPABILITY, TYPE_POINTER = 32, FUNCTION = 54, PARAMETER };
  constexpr uint32_t GLOBAL = 5, SUB_GROUP_SIZE = 35;
  REQUIRE(words[0] == 0x07230203 && words[1] <= 0x10300);
  const auto &sizes = module->device->sub_group_sizes;
  std::map<uint32_t, std::string> kernels;
  std::set<uint32_t> pointer_types;
  uint32_t function = 0;
  for (const uint32_t *at = words + 5; at < words + count; at += *at >> 16) {
    uint16_t op = *at;
    if (op == CAPABILITY && lacking(module->device).count(at[1])) return "capability " + std::to_string(at[1]);
    if (op == EXECUTION_MODE && at[2] == SUB_GROUP_SIZE && !std::count(sizes.begin(), sizes.end(), at[3]))
      return "sub-group size";
    if (op == ENTRY_POINT) module->pointers[kernels[at[2]] = (const char *)(at + 3)];
    if (op == TYPE_POINTER && at[2] == GLOBAL) pointer_types.insert(at[1]);
    if (op == FUNCTION) function = at[2];
    if (op == PARAMETER && kernels.count(function))
      module->pointers[kernels[function]].push_back(pointer_types.count(at[1]));
  }
  return "";
}

// Runs a command on a file that holds the module, and ends the process if it fails.
static std::string output_of(std::string command, const ze_module_desc_t &description) {
  char folder[] = "/tmp/test-gpu-XXXXXX";
  REQUIRE(mkdtemp(folder));
  FILE *file = fopen((folder + std::string("/module.spv")).c_str(), "w");
  fwrite(description.pInputModule, 1, description.inputSize, file), fclose(file);
  command = "cd " + (folder + (" && " + command)) + " module.spv 2>&1 && rm -r " + folder;
  FILE *pipe = popen(command.c_str(), "r");
  std::string output;
  for (int letter; (letter = fgetc(pipe)) != EOF;) output += letter;
  if (pclose(pipe)) fprintf(stderr, "test driver: %s\n%s", command.c_str(), output.c_str()), abort();
  return output;
}

static ze_result_t build(ze_context_handle_t, ze_device_handle_t device, const ze_module_desc_t *description,
                         ze_module_handle_t *out, ze_module_build_log_handle_t *log) {
  REQUIRE_KIND(description, MODULE_DESC);
  REQUIRE(description->format == ZE_MODULE_FORMAT_IL_SPIRV);
  std::string flags = description->pBuildFlags, exact = "-cl-fp32-correctly-rounded-divide-sqrt";
  REQUIRE(flags.find("-ze-opt-greater-than-4GB-buffer-required") != flags.npos);
  std::string options = "-cl-std=CL3.0 " + (flags.find(exact) != flags.npos ? exact : "");
  auto module = *out = new _ze_module_handle_t;
  module->device = device;
  std::string problem = read(module, (const uint32_t *)description->pInputModule, description->inputSize / 4);
  if (log) *log = new _ze_module_build_log_handle_t{problem};
  if (!problem.empty()) return ZE_RESULT_ERROR_MODULE_BUILD_FAILURE;
  output_of("spirv-val", *description);
  if (ocloc()) {
    std::string said = output_of("\"$TEST_GPU_OCLOC\" compile -spirv_input -device " + device->name + " -options '" + options +
                                 "' -internal_options -cl-intel-greater-than-4GB-buffer-required -file", *description);
    std::smatch spill;
    if (regex_search(said, spill, std::regex("spilled around (\\d+)"))) module->spilled_bytes = 32 * stoi(spill[1]);
    return OK;
  }
  module->raw = clCreateProgramWithIL(context, description->pInputModule, description->inputSize, nullptr);
  // The module's workarounds for this CPU driver, and no instruction that only a GPU has.
  for (auto [number, value] : {std::pair{0x48530003, true}, {0x48530004, false}})
    clSetProgramSpecializationConstant(module->raw, number, 1, &value);
  REQUIRE(!clBuildProgram(module->raw, 1, &cpu, options.c_str(), nullptr, nullptr));
  return OK;
}

TABLE(Module, module) {
  it.pfnCreate = build;
  it.pfnDestroy = [](auto module) { return clReleaseProgram(module->raw), destroy(module); };
}

TABLE(ModuleBuildLog, module_build_log) {
  it.pfnDestroy = destroy;
  it.pfnGetString = [](auto log, size_t *size, char *text) {
    if (text) snprintf(text, *size, "%s", log->text.c_str());
    return *size = log->text.size() + 1, OK;
  };
}

Object *opaque_object(const Argument &argument) {
  auto found = opaque_objects.find(*(void **)argument.bytes.data());
  return found == opaque_objects.end() ? nullptr : found->second;
}

cl_kernel bind(ze_kernel_handle_t kernel, const std::vector<Argument> &arguments) {
  std::lock_guard guard(state);
  for (size_t i = 0; i < arguments.size(); i++) {
    auto &[size, bytes] = arguments[i];
    const void *value = bytes.empty() ? nullptr : bytes.data();
    if (bytes.size() == sizeof(void *)) {
      Object *object = opaque_object(arguments[i]);
      if (auto image = dynamic_cast<ze_image_handle_t>(object)) value = &image->raw;
      if (auto sampler = dynamic_cast<ze_sampler_handle_t>(object)) value = &sampler->raw;
      if (kernel->module->pointers[kernel->name][i]) {
        REQUIRE(!clSetKernelArgSVMPointer(kernel->raw, i, *(void **)value));
        continue;
      }
    }
    REQUIRE(!clSetKernelArg(kernel->raw, i, size, value));
  }
  return kernel->raw;
}

TABLE(Kernel, kernel) {
  it.pfnCreate = [](auto module, auto *description, auto *out) {
    REQUIRE_KIND(description, KERNEL_DESC);
    if (!module->pointers.count(description->pKernelName)) return ZE_RESULT_ERROR_INVALID_KERNEL_NAME;
    auto kernel = *out = new _ze_kernel_handle_t;
    kernel->module = module, kernel->name = description->pKernelName, module->users++;
    kernel->raw = clCreateKernel(module->raw, description->pKernelName, nullptr);
    return kernel->arguments.resize(module->pointers[kernel->name].size()), OK;
  };
  it.pfnDestroy = [](auto kernel) { return clReleaseKernel(kernel->raw), destroy(kernel); };
  it.pfnGetProperties = [](auto kernel, auto *out) {
    REQUIRE_KIND(out, KERNEL_PROPERTIES);
    cl_ulong shared = 0;
    clGetKernelWorkGroupInfo(kernel->raw, cpu, CL_KERNEL_LOCAL_MEM_SIZE, sizeof shared, &shared, nullptr);
    out->numKernelArgs = kernel->arguments.size(), out->localMemSize = shared, out->privateMemSize = 0;
    out->maxSubgroupSize = 16, out->maxNumSubgroups = kernel->module->device->max_threads / 16;
    return out->spillMemSize = kernel->module->spilled_bytes, OK;
  };
  it.pfnSetIndirectAccess = [](auto, auto) { return OK; };
  it.pfnSetGroupSize = [](auto kernel, uint32_t x, uint32_t y, uint32_t z) {
    REQUIRE(x && y && z && x * y * z <= kernel->module->device->max_threads);
    return kernel->group[0] = x, kernel->group[1] = y, kernel->group[2] = z, OK;
  };
  it.pfnSetArgumentValue = [](auto kernel, uint32_t index, size_t size, const void *value) {
    REQUIRE(index < kernel->arguments.size());
    return kernel->arguments[index] = {size, value ? std::string((const char *)value, size) : ""}, OK;
  };
}

template <class T> static ze_result_t remember(T *object) {
  std::lock_guard guard(state);
  return opaque_objects[object] = object, OK;
}

template <class T> static ze_result_t forget(T *object) {
  std::lock_guard guard(state);
  return opaque_objects.erase(object), destroy(object);
}

TABLE(Image, image) {
  it.pfnCreate = [](auto, auto device, auto *description, auto *out) {
    REQUIRE_KIND(description, IMAGE_DESC);
    REQUIRE(device->has_images && description->width <= 16384 && description->height <= 16384);
    const std::map<int, std::pair<int, int>> channels_and_sizes{
        {ZE_IMAGE_FORMAT_LAYOUT_8, {1, 1}},       {ZE_IMAGE_FORMAT_LAYOUT_16, {1, 2}},
        {ZE_IMAGE_FORMAT_LAYOUT_32, {1, 4}},      {ZE_IMAGE_FORMAT_LAYOUT_8_8, {2, 1}},
        {ZE_IMAGE_FORMAT_LAYOUT_16_16, {2, 2}},   {ZE_IMAGE_FORMAT_LAYOUT_32_32, {2, 4}},
        {ZE_IMAGE_FORMAT_LAYOUT_8_8_8_8, {4, 1}}, {ZE_IMAGE_FORMAT_LAYOUT_16_16_16_16, {4, 2}},
        {ZE_IMAGE_FORMAT_LAYOUT_32_32_32_32, {4, 4}}};
    const std::map<int, std::vector<cl_channel_type>> by_size{
        {ZE_IMAGE_FORMAT_TYPE_UINT, {CL_UNSIGNED_INT8, CL_UNSIGNED_INT16, CL_UNSIGNED_INT32}},
        {ZE_IMAGE_FORMAT_TYPE_SINT, {CL_SIGNED_INT8, CL_SIGNED_INT16, CL_SIGNED_INT32}},
        {ZE_IMAGE_FORMAT_TYPE_UNORM, {CL_UNORM_INT8, CL_UNORM_INT16}},
        {ZE_IMAGE_FORMAT_TYPE_SNORM, {CL_SNORM_INT8, CL_SNORM_INT16}},
        {ZE_IMAGE_FORMAT_TYPE_FLOAT, {0, CL_HALF_FLOAT, CL_FLOAT}}};
    auto [channels, size] = channels_and_sizes.at(description->format.layout);
    REQUIRE(description->format.w == (channels == 4 ? ZE_IMAGE_FORMAT_SWIZZLE_A : ZE_IMAGE_FORMAT_SWIZZLE_1));
    cl_channel_order order = channels == 1 ? CL_R : channels == 2 ? CL_RG : CL_RGBA;
    cl_image_format format{order, by_size.at(description->format.type).at(size / 2)};
    cl_image_desc shape{};
    REQUIRE(description->type == ZE_IMAGE_TYPE_1D || description->type == ZE_IMAGE_TYPE_2D);
    shape.image_type = description->type == ZE_IMAGE_TYPE_1D ? CL_MEM_OBJECT_IMAGE1D : CL_MEM_OBJECT_IMAGE2D;
    shape.image_width = description->width, shape.image_height = description->height;
    cl_mem raw = clCreateImage(context, CL_MEM_READ_ONLY, &format, &shape, nullptr, nullptr);
    if (!raw) return ZE_RESULT_ERROR_UNSUPPORTED_IMAGE_FORMAT;
    auto image = *out = new _ze_image_handle_t;
    return image->raw = raw, image->texel_size = channels * size, remember(image);
  };
  it.pfnDestroy = [](auto image) { return clReleaseMemObject(image->raw), forget(image); };
}

TABLE(Sampler, sampler) {
  it.pfnCreate = [](auto, auto, auto *description, auto *out) {
    REQUIRE_KIND(description, SAMPLER_DESC);
    const std::map<int, cl_sampler_properties> modes{{ZE_SAMPLER_ADDRESS_MODE_REPEAT, CL_ADDRESS_REPEAT},
                                                     {ZE_SAMPLER_ADDRESS_MODE_CLAMP, CL_ADDRESS_CLAMP_TO_EDGE},
                                                     {ZE_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER, CL_ADDRESS_CLAMP},
                                                     {ZE_SAMPLER_ADDRESS_MODE_MIRROR, CL_ADDRESS_MIRRORED_REPEAT}};
    cl_sampler_properties filter = description->filterMode == ZE_SAMPLER_FILTER_MODE_LINEAR ? CL_FILTER_LINEAR : CL_FILTER_NEAREST;
    cl_sampler_properties wishes[] = {CL_SAMPLER_ADDRESSING_MODE, modes.at(description->addressMode), CL_SAMPLER_FILTER_MODE, filter,
                                      CL_SAMPLER_NORMALIZED_COORDS, description->isNormalized, 0};
    return (*out = new _ze_sampler_handle_t)->raw = clCreateSamplerWithProperties(context, wishes, nullptr), remember(*out);
  };
  it.pfnDestroy = [](auto sampler) { return clReleaseSampler(sampler->raw), forget(sampler); };
}
