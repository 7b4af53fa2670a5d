// Prints nothing but the checks that fail, and the logs for FileCheck.
#include "../../runtime/Inputs/check.h"

#include <hip/hip_runtime.h>
#include <hip/hiprtc.h>

#include <string>
#include <vector>

using Strings = std::vector<const char *>;

static hiprtcProgram create(const char *source, const char *name, Strings names = {},
                            Strings headers = {}) {
  hiprtcProgram program = nullptr;
  CHECK(hiprtcCreateProgram(&program, source, name, names.size(), headers.data(), names.data()) ==
        HIPRTC_SUCCESS);
  return program;
}

static hiprtcResult compile(hiprtcProgram program, Strings options = {}) {
  return hiprtcCompileProgram(program, options.size(), options.data());
}

static std::string log_of(hiprtcProgram program) {
  size_t size = 1000;
  CHECK(hiprtcGetProgramLogSize(program, &size) == HIPRTC_SUCCESS);
  std::string log(size + 1, '?');
  CHECK(hiprtcGetProgramLog(program, &log[0]) == HIPRTC_SUCCESS);
  CHECK(log[size] == '?' && (size == 0 || log[size - 1] == 0));
  return log.substr(0, size ? size - 1 : 0);
}

static std::string lowered(hiprtcProgram program, const char *expression) {
  const char *name = "";
  CHECK(hiprtcGetLoweredName(program, expression, &name) == HIPRTC_SUCCESS);
  return name;
}

static const char source[] = "\xef\xbb\xbf#include <sub/first.h>\r\n" R"(
#include "../up here.h"
#ifndef __HIPCC_RTC__
#error
#endif
namespace space {
__device__ int offset = 1000;
static __device__ int table[2] = {10, 20};
template <class T, int step> __global__ void fill(T *out) {
  out[threadIdx.x] = threadIdx.x * step + offset + table[1] + FIRST + SECOND + UP + OPTION;
}
}
__global__ void twice(int) {}
__global__ void twice(float) {}
extern "C" __global__ void name(char *out) { memcpy(out, __FILE__ TEXT, sizeof(__FILE__ TEXT)); }
// ends in a backslash \)";

static void launch(hipModule_t module, std::string name, unsigned threads, void *out) {
  hipFunction_t kernel;
  void *arguments[] = {&out};
  OK(hipModuleGetFunction(&kernel, module, name.c_str()));
  OK(hipModuleLaunchKernel(kernel, 1, 1, 1, threads, 1, 1, 0, nullptr, arguments, nullptr));
}

static void compiles_and_runs() {
  hiprtcProgram program = create(source, "a \"b\"\\n%s ?\?/é.cu",
                                 {"sub/first.h", "sub/second.h", "../up here.h", "sub/second.h"},
                                 {"#include \"second.h\"\n#define FIRST 1", "#define SECOND 2",
                                  "\xef\xbb\xbf#define UP 4", "#error"});
  const char *kernel = "space::fill<int, (1 + 2)>", *name;
  for (auto expression : {kernel, "&space::fill<long, 5> // a comment", "&space::offset",
                          "space::table", "name", "(void (*)(float))twice", kernel})
    CHECK(hiprtcAddNameExpression(program, expression) == HIPRTC_SUCCESS);
  CHECK(hiprtcGetLoweredName(program, kernel, &name) ==
        HIPRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION);

  CHECK(compile(program, {"--define-macro=OPTION=8", "-D TEXT=\" $HOME;'x'\"", "-Wall", "-Werror",
                          "--gpu-architecture=gfx90a", "--std=c++17", "-Wno-comment"}) ==
        HIPRTC_SUCCESS);
  fputs(log_of(program).c_str(), stderr);
  CHECK(log_of(program) == "");
  CHECK(lowered(program, kernel) == "_ZN5space4fillIiLi3EEEvPT_");
  CHECK(lowered(program, "&space::fill<long, 5> // a comment") == "_ZN5space4fillIlLi5EEEvPT_");
  CHECK(lowered(program, "(void (*)(float))twice") == "_Z5twicef");
  CHECK(hiprtcGetLoweredName(program, "other", &name) == HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID);
  CHECK(hiprtcAddNameExpression(program, "other") ==
        HIPRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION);

  size_t size;
  CHECK(hiprtcGetCodeSize(program, &size) == HIPRTC_SUCCESS);
  std::vector<char> code(size);
  CHECK(hiprtcGetCode(program, code.data()) == HIPRTC_SUCCESS);
  hipModule_t module;
  OK(hipModuleLoadData(&module, code.data()));

  hipDeviceptr_t variable;
  int values[] = {100, 300};
  OK(hipModuleGetGlobal(&variable, &size, module, lowered(program, "&space::offset").c_str()));
  OK(hipMemcpyHtoD(variable, values, size));
  OK(hipModuleGetGlobal(&variable, &size, module, lowered(program, "space::table").c_str()));
  CHECK(size == sizeof values);
  OK(hipMemcpyHtoD(variable, values, size));

  void *out;
  char text[64];
  OK(hipMalloc(&out, sizeof text));
  launch(module, lowered(program, kernel), 2, out);
  OK(hipMemcpyDtoH(values, out, sizeof values));
  CHECK(values[0] == 415 && values[1] == 418);
  launch(module, lowered(program, "name"), 1, out);
  OK(hipMemcpyDtoH(text, out, sizeof text));
  CHECK(text == std::string("a \"b\"\\n%s ?\?/é.cu $HOME;'x'"));

  hiprtcProgram stale = program;
  CHECK(hiprtcDestroyProgram(&program) == HIPRTC_SUCCESS && !program);
  CHECK(hiprtcGetCodeSize(stale, &size) == HIPRTC_ERROR_INVALID_PROGRAM);
}

static void fails(hiprtcProgram program, Strings options, hiprtcResult expected) {
  size_t size;
  CHECK(compile(program, options) == expected);
  CHECK(hiprtcGetCodeSize(program, &size) == HIPRTC_ERROR_INVALID_PROGRAM);
  printf("%s: %s", hiprtcGetErrorString(expected), log_of(program).c_str());
}

static void reports_mistakes() {
  hiprtcProgram program = create("#include <h.h>\n\nint b = missing;", "wrong.cu", {"h.h"},
                                 {"\nint a = absent;"});
  CHECK(hiprtcAddNameExpression(program, "nowhere") == HIPRTC_SUCCESS);
  fails(program, {}, HIPRTC_ERROR_COMPILATION);

  program = create("__device__ int f();\n__global__ void k(int *p) { *p = f(); }", nullptr);
  fails(program, {}, HIPRTC_ERROR_COMPILATION);
  fails(program, {"--no-such-option"}, HIPRTC_ERROR_INVALID_OPTION);
  fails(program, {"-fgpu-rdc"}, HIPRTC_ERROR_INVALID_OPTION);
  fails(program, {"-fsyntax-only"}, HIPRTC_ERROR_INVALID_OPTION);

  const char *absolute = "/h.h", *null = nullptr;
  CHECK(hiprtcCompileProgram(program, -1, nullptr) == HIPRTC_ERROR_INVALID_INPUT);
  CHECK(hiprtcCompileProgram(program, 1, &null) == HIPRTC_ERROR_INVALID_INPUT);
  CHECK(hiprtcAddNameExpression(program, " ") == HIPRTC_ERROR_INVALID_INPUT);
  CHECK(hiprtcGetProgramLog(program, nullptr) == HIPRTC_ERROR_INVALID_INPUT);
  CHECK(hiprtcCreateProgram(&program, null, "", 0, nullptr, nullptr) == HIPRTC_ERROR_INVALID_INPUT);
  CHECK(hiprtcCreateProgram(&program, "", "", 1, nullptr, nullptr) == HIPRTC_ERROR_INVALID_INPUT);
  CHECK(hiprtcCreateProgram(&program, "", "", 1, &absolute, &absolute) ==
        HIPRTC_ERROR_INVALID_INPUT);
  CHECK(hiprtcCompileProgram(nullptr, 0, nullptr) == HIPRTC_ERROR_INVALID_PROGRAM);
}

int main() {
  compiles_and_runs();
  reports_mistakes();
  return failures;
}
