// The exported functions, which check and record what the program asks for.
#include "plan.h"

#include <map>
#include <memory>
#include <mutex>

namespace {

struct Plans {
  std::mutex mutex;
  std::map<cufftHandle, std::shared_ptr<Plan>> all;
  cufftHandle last = 0;
};
// Never destroyed, since a program's static objects may hold plans.
Plans &plans = *new Plans;

cufftResult entry(auto body) { return guarded(CUFFT_ALLOC_FAILED, CUFFT_EXEC_FAILED, body); }
cufftResult entry(cufftHandle handle, auto body) {
  return entry([&] {
    std::unique_lock lock(plans.mutex);
    require(plans.all.contains(handle), CUFFT_INVALID_PLAN);
    std::shared_ptr<Plan> plan = plans.all[handle];
    lock.unlock();
    body(*plan);
  });
}

template <class Size> struct Embedding {
  const Size *lengths;
  Size stride, distance;
};

template <class Size> Layout embedded(Layout layout, int rank, Embedding<Size> given) {
  require(given.stride > 0 && (given.distance > 0 || (given.distance == 0 && layout.lengths[3] == 1)), CUFFT_INVALID_VALUE);
  layout.steps = {given.stride, 0, 0, given.distance};
  for (int axis = 1; axis < rank; axis++) {
    require(given.lengths[rank - axis] >= layout.lengths[axis - 1], CUFFT_INVALID_VALUE);
    layout.steps[axis] = sizeOfAll(layout.steps[axis - 1], given.lengths[rank - axis]);
  }
  return layout;
}

template <class Size> void describe(Plan &plan, int rank, const Size *lengths, Embedding<Size> input, Embedding<Size> output, cufftType type, Size batch) {
  constexpr cufftType types[] = {CUFFT_C2C, CUFFT_R2C, CUFFT_C2R, CUFFT_Z2Z, CUFFT_D2Z, CUFFT_Z2D};
  require(std::ranges::count(types, type), CUFFT_INVALID_TYPE);
  require(lengths && rank >= 1 && rank <= 3, CUFFT_INVALID_VALUE);
  require(batch > 0 && *std::min_element(lengths, lengths + rank) > 0, CUFFT_INVALID_SIZE);
  plan.type = type, plan.rank = rank, plan.lengths = {1, 1, 1, batch}, plan.isBasic = !input.lengths || !output.lengths;
  std::reverse_copy(lengths, lengths + rank, plan.lengths.begin());

  Index realSize = plan.isDouble() ? 8 : 4;
  std::array<Index, 4> stored = plan.lengths;
  if (plan.kind() != Kind::Complex) stored[0] = stored[0] / 2 + 1;
  Layout reals = denseLayout(plan.lengths, realSize, plan.lengths[0]), pairs = denseLayout(stored, 2 * realSize, stored[0]);
  sizeOfAll(sizeOfAll(reals.steps[3], batch), 64);
  plan.input = plan.kind() == Kind::FromReal ? reals : pairs, plan.output = plan.kind() == Kind::ToReal ? reals : pairs;
  if (!plan.isBasic) plan.input = embedded(plan.input, rank, input), plan.output = embedded(plan.output, rank, output);
  plan.isMade = true;
}

enum Purpose { Make, Measure };

template <class Size>
cufftResult many(Purpose purpose, cufftHandle handle, int rank, const Size *lengths, const Size *inembed, Size istride, Size idist, const Size *onembed, Size ostride,
                 Size odist, cufftType type, Size batch, size_t *workSize) {
  return entry(handle, [&](Plan &plan) {
    Plan made = plan;
    describe<Size>(made, rank, lengths, {inembed, istride, idist}, {onembed, ostride, odist}, type, batch);
    if (purpose == Make) plan = made;
    if (workSize) *workSize = 0;
  });
}
cufftResult basic(Purpose purpose, cufftHandle handle, std::initializer_list<int> lengths, cufftType type, int batch, size_t *workSize) {
  return many<int>(purpose, handle, lengths.size(), lengths.begin(), nullptr, 1, 0, nullptr, 1, 0, type, batch, workSize);
}

cufftType typeOfTransform(cudaDataType input, cudaDataType output, cudaDataType execution) {
  bool isDouble = execution == CUDA_C_64F || execution == CUDA_R_64F, isFloat = execution == CUDA_C_32F || execution == CUDA_R_32F;
  cudaDataType real = isDouble ? CUDA_R_64F : CUDA_R_32F, pair = isDouble ? CUDA_C_64F : CUDA_C_32F;
  if (!isDouble && !isFloat) return {};
  if (input == pair && output == pair) return isDouble ? CUFFT_Z2Z : CUFFT_C2C;
  if (input == real && output == pair) return isDouble ? CUFFT_D2Z : CUFFT_R2C;
  if (input == pair && output == real) return isDouble ? CUFFT_Z2D : CUFFT_C2R;
  return {};
}

template <class... Arguments> cufftResult withNew(cufftHandle *handle, auto function, Arguments... arguments) {
  if (cufftResult created = cufftCreate(handle)) return created;
  cufftResult result = function(*handle, arguments...);
  if (result) cufftDestroy(*handle);
  return result;
}
cufftResult estimate(auto function, auto... arguments) {
  cufftHandle handle;
  cufftResult result = withNew(&handle, function, arguments...);
  return result ? result : cufftDestroy(handle);
}

// A type of zero stands for the plan's own.
cufftResult run(cufftHandle handle, cufftType type, void *input, void *output, int direction) {
  return entry(handle, [&](Plan &plan) {
    require(plan.isMade, CUFFT_INVALID_PLAN);
    require(!type || type == plan.type, CUFFT_INVALID_VALUE);
    if (plan.kind() != Kind::Complex) direction = plan.kind() == Kind::FromReal ? CUFFT_FORWARD : CUFFT_INVERSE;
    require(input && output && (direction == CUFFT_FORWARD || direction == CUFFT_INVERSE), CUFFT_INVALID_VALUE);
    require(uintptr_t(input) % plan.input.elementSize == 0 && uintptr_t(output) % plan.output.elementSize == 0, CUFFT_INVALID_VALUE);
    execute(plan, input, output, direction == CUFFT_INVERSE);
  });
}

Callback &callbackOf(Plan &plan, cufftXtCallbackType type) {
  require(plan.isMade, CUFFT_INVALID_PLAN);
  bool isLoad = type < CUFFT_CB_ST_COMPLEX, isReal = plan.kind() == (isLoad ? Kind::FromReal : Kind::ToReal);
  require(unsigned(type) < CUFFT_CB_UNDEFINED && type % 4 == 2 * isReal + plan.isDouble(), CUFFT_INVALID_TYPE);
  return isLoad ? plan.load : plan.store;
}

} // namespace

cufftResult cufftCreate(cufftHandle *handle) {
  return entry([&] {
    require(handle, CUFFT_INVALID_VALUE);
    std::lock_guard lock(plans.mutex);
    require(plans.last < INT32_MAX, CUFFT_ALLOC_FAILED);
    plans.all[plans.last + 1] = std::make_shared<Plan>();
    *handle = ++plans.last;
  });
}
cufftResult cufftDestroy(cufftHandle handle) {
  std::lock_guard lock(plans.mutex);
  return plans.all.erase(handle) ? CUFFT_SUCCESS : CUFFT_INVALID_PLAN;
}
cufftResult cufftGetVersion(int *version) {
  return entry([&] { require(version, CUFFT_INVALID_VALUE), *version = CUFFT_VERSION; });
}
cufftResult cufftGetProperty(libraryPropertyType part, int *value) {
  return versionPart(part, value, {CUFFT_VER_MAJOR, CUFFT_VER_MINOR, CUFFT_VER_PATCH}) ? CUFFT_SUCCESS : CUFFT_INVALID_VALUE;
}
cufftResult cufftSetStream(cufftHandle handle, cudaStream_t stream) {
  return entry(handle, [&](Plan &plan) { plan.stream = stream; });
}

#define PLANNERS(Name, purpose)                                                                                                           \
  cufftResult cufft##Name##1d(cufftHandle plan, int nx, cufftType type, int batch, size_t *size) { return basic(purpose, plan, {nx}, type, batch, size); } \
  cufftResult cufft##Name##2d(cufftHandle plan, int nx, int ny, cufftType type, size_t *size) { return basic(purpose, plan, {nx, ny}, type, 1, size); } \
  cufftResult cufft##Name##3d(cufftHandle plan, int nx, int ny, int nz, cufftType type, size_t *size) {                                   \
    return basic(purpose, plan, {nx, ny, nz}, type, 1, size);                                                                             \
  }                                                                                                                                       \
  MANY(Name##Many, purpose, int)                                                                                                          \
  MANY(Name##Many64, purpose, long long)                                                                                                  \
  cufftResult cufftXt##Name##Many(cufftHandle plan, int rank, long long *n, long long *inembed, long long istride, long long idist, cudaDataType input, \
                                  long long *onembed, long long ostride, long long odist, cudaDataType output, long long batch, size_t *size, \
                                  cudaDataType execution) {                                                                               \
    cufftType type = typeOfTransform(input, output, execution);                                                                           \
    return type ? many(purpose, plan, rank, n, inembed, istride, idist, onembed, ostride, odist, type, batch, size) : CUFFT_NOT_SUPPORTED; \
  }
#define MANY(Name, purpose, Size)                                                                                                         \
  cufftResult cufft##Name(cufftHandle plan, int rank, Size *n, Size *inembed, Size istride, Size idist, Size *onembed, Size ostride, Size odist, \
                          cufftType type, Size batch, size_t *size) {                                                                     \
    return many(purpose, plan, rank, n, inembed, istride, idist, onembed, ostride, odist, type, batch, size);                             \
  }
PLANNERS(MakePlan, Make)
PLANNERS(GetSize, Measure)

cufftResult cufftPlan1d(cufftHandle *plan, int nx, cufftType type, int batch) { return withNew(plan, cufftMakePlan1d, nx, type, batch, nullptr); }
cufftResult cufftPlan2d(cufftHandle *plan, int nx, int ny, cufftType type) { return withNew(plan, cufftMakePlan2d, nx, ny, type, nullptr); }
cufftResult cufftPlan3d(cufftHandle *plan, int nx, int ny, int nz, cufftType type) { return withNew(plan, cufftMakePlan3d, nx, ny, nz, type, nullptr); }
cufftResult cufftPlanMany(cufftHandle *plan, int rank, int *n, int *inembed, int istride, int idist, int *onembed, int ostride, int odist, cufftType type, int batch) {
  return withNew(plan, cufftMakePlanMany, rank, n, inembed, istride, idist, onembed, ostride, odist, type, batch, nullptr);
}
cufftResult cufftEstimate1d(int nx, cufftType type, int batch, size_t *size) { return estimate(cufftMakePlan1d, nx, type, batch, size); }
cufftResult cufftEstimate2d(int nx, int ny, cufftType type, size_t *size) { return estimate(cufftMakePlan2d, nx, ny, type, size); }
cufftResult cufftEstimate3d(int nx, int ny, int nz, cufftType type, size_t *size) { return estimate(cufftMakePlan3d, nx, ny, nz, type, size); }
cufftResult cufftEstimateMany(int rank, int *n, int *inembed, int istride, int idist, int *onembed, int ostride, int odist, cufftType type, int batch, size_t *size) {
  return estimate(cufftMakePlanMany, rank, n, inembed, istride, idist, onembed, ostride, odist, type, batch, size);
}
cufftResult cufftGetSize(cufftHandle handle, size_t *size) {
  return entry(handle, [&](Plan &) { require(size, CUFFT_INVALID_VALUE), *size = 0; });
}
cufftResult cufftSetAutoAllocation(cufftHandle handle, int) { return entry(handle, [](Plan &) {}); }
cufftResult cufftSetWorkArea(cufftHandle handle, void *) { return entry(handle, [](Plan &) {}); }

cufftResult cufftExecC2C(cufftHandle plan, cufftComplex *input, cufftComplex *output, int direction) { return run(plan, CUFFT_C2C, input, output, direction); }
cufftResult cufftExecR2C(cufftHandle plan, cufftReal *input, cufftComplex *output) { return run(plan, CUFFT_R2C, input, output, 0); }
cufftResult cufftExecC2R(cufftHandle plan, cufftComplex *input, cufftReal *output) { return run(plan, CUFFT_C2R, input, output, 0); }
cufftResult cufftExecZ2Z(cufftHandle plan, cufftDoubleComplex *input, cufftDoubleComplex *output, int direction) { return run(plan, CUFFT_Z2Z, input, output, direction); }
cufftResult cufftExecD2Z(cufftHandle plan, cufftDoubleReal *input, cufftDoubleComplex *output) { return run(plan, CUFFT_D2Z, input, output, 0); }
cufftResult cufftExecZ2D(cufftHandle plan, cufftDoubleComplex *input, cufftDoubleReal *output) { return run(plan, CUFFT_Z2D, input, output, 0); }
cufftResult cufftXtExec(cufftHandle plan, void *input, void *output, int direction) { return run(plan, {}, input, output, direction); }

cufftResult cufftXtSetCallbackKernel(cufftHandle handle, void **callback, cufftXtCallbackType type, void **info, const void *kernel) {
  return entry(handle, [&](Plan &plan) {
    require(callback && *callback, CUFFT_INVALID_VALUE);
    callbackOf(plan, type) = {kernel, *callback, info ? *info : nullptr, type};
  });
}
cufftResult cufftXtClearCallback(cufftHandle handle, cufftXtCallbackType type) {
  return entry(handle, [&](Plan &plan) { callbackOf(plan, type) = {}; });
}
