// What llvm-plugin lacks: passes with names, stock passes, and the entry record of this LLVM.

#include "output.h"

#include <llvm-c/Core.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/Module.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/Transforms/Scalar/InferAddressSpaces.h>
#if LLVM_VERSION_MAJOR >= 22
#include <llvm/Plugins/PassPlugin.h>
#else
#include <llvm/Passes/PassPlugin.h>
#endif

using namespace llvm;

// See adapter/PassPlugin.h.
#define HIPSPV_PASTE(name, version) name##version
#define HIPSPV_VERSIONED(name, version) HIPSPV_PASTE(name, version)
#define SAME_LLVM_AS_CRATE \
  HIPSPV_VERSIONED(hipspv_run_cargo_clean_after_changing_to_llvm_, LLVM_VERSION_MAJOR)
extern "C" __attribute__((visibility("hidden"))) void SAME_LLVM_AS_CRATE();

namespace {
using Run = bool (*)(void *, Module *, ModuleAnalysisManager *);
using Drop = void (*)(void *);

// PassManager::addPass names a pass after its C++ type, so this implements the interface itself.
struct NamedPass : detail::PassConcept<Module, ModuleAnalysisManager> {
  StringRef passName;
  void *state;
  Run runState;
  Drop dropState;

  NamedPass(StringRef name, void *state, Run run, Drop drop)
      : passName(name), state(state), runState(run), dropState(drop) {}
  ~NamedPass() override { dropState(state); }
  PreservedAnalyses run(Module &module, ModuleAnalysisManager &analyses) override {
    bool changed = runState(state, &module, &analyses);
    return changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
  }
  void printPipeline(raw_ostream &out, function_ref<StringRef(StringRef)>) override {
    out << passName;
  }
  StringRef name() const override { return passName; }
  bool isRequired() const override { return true; }
};

struct PassList : ModulePassManager {
  static auto &of(ModulePassManager &manager) { return manager.*&PassList::Passes; }
};

#if LLVM_VERSION_MAJOR < 20
// Without a SPIR-V target, opt warns about every module's triple. This one generates nothing.
struct SpirvStandIn : TargetMachine {
  SpirvStandIn(const Target &target, const Triple &triple, const TargetOptions &options)
      : TargetMachine(target,
                      "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-"
                      "v1024:1024-G1",
                      triple, "", "", options) {}
};

void registerSpirvStandIn() {
  static Target target;
  std::string error;
  if (TargetRegistry::lookupTarget("spirv64", error))
    return;
  TargetRegistry::RegisterTarget(target, "spirv64", "SPIR-V, without code generation", "SPIRV",
                                 [](Triple::ArchType arch) { return arch == Triple::spirv64; });
  TargetRegistry::RegisterTargetMachine(
      target,
      [](const Target &target, const Triple &triple, StringRef, StringRef,
         const TargetOptions &options, std::optional<Reloc::Model>,
         std::optional<CodeModel::Model>, CodeGenOptLevel,
         bool) -> TargetMachine * { return new SpirvStandIn(target, triple, options); });
}
#endif

// Hides the optimiser's reports that it did not follow a loop's pragma. nvcc gives none.
struct WithoutMissedPragmas : DiagnosticHandler {
  std::unique_ptr<DiagnosticHandler> host;
  bool handleDiagnostics(const DiagnosticInfo &info) override {
    return isa<DiagnosticInfoOptimizationBase>(info) || host->handleDiagnostics(info);
  }
};

FunctionAnalysisManager &freshFunctionAnalyses(ModuleAnalysisManager &analyses,
                                               Function &function) {
  auto &manager =
      analyses.getResult<FunctionAnalysisManagerModuleProxy>(*function.getParent()).getManager();
  manager.invalidate(function, PreservedAnalyses::none());
  return manager;
}
} // namespace

extern "C" {

void hipspvDescribePlugin(PassPluginLibraryInfo *info, const char *name, const char *version,
                          void (*registerCallbacks)(PassBuilder &)) {
  SAME_LLVM_AS_CRATE();
  unsigned major;
  LLVMGetVersion(&major, nullptr, nullptr);
  if (major != LLVM_VERSION_MAJOR) {
    fprintf(stderr, "error: this libhipspv.so was built for LLVM %d, but LLVM %u loaded it\n",
            LLVM_VERSION_MAJOR, major);
    exit(1);
  }
#if LLVM_VERSION_MAJOR < 20
  registerSpirvStandIn();
#endif
  *info = {LLVM_PLUGIN_API_VERSION, name, version, registerCallbacks};
}

unsigned hipspvLlvmMajorVersion() { return LLVM_VERSION_MAJOR; }

// `name` must last for ever.
void hipspvDeclarePassName(PassBuilder *builder, Text name) {
  if (PassInstrumentationCallbacks *callbacks = builder->getPassInstrumentationCallbacks())
    callbacks->addClassToPassName(name, name);
}

// `name` must last for ever.
void hipspvAddNamedPass(ModulePassManager *manager, Text name, void *state, Run run, Drop drop) {
  PassList::of(*manager).emplace_back(new NamedPass(name, state, run, drop));
}

bool hipspvRunOnModule(PassBuilder *builder, ModuleAnalysisManager *analyses, Module *module,
                       Text pipeline) {
  ModulePassManager manager;
  if (errorToBool(builder->parsePassPipeline(manager, pipeline)))
    return false;
  analyses->invalidate(*module, PreservedAnalyses::none());
  LLVMContext &context = module->getContext();
  auto filter = std::make_unique<WithoutMissedPragmas>();
  auto &host = filter->host = context.getDiagnosticHandler();
  context.setDiagnosticHandler(std::move(filter));
  manager.run(*module, *analyses);
  context.setDiagnosticHandler(std::move(host));
  // The caller goes on editing, so nothing cached may outlast this call.
  analyses->invalidate(*module, PreservedAnalyses::none());
  return true;
}

bool hipspvRunOnFunctions(PassBuilder *builder, ModuleAnalysisManager *analyses,
                          Function **functions, size_t count, Text pipeline) {
  FunctionPassManager manager;
  if (errorToBool(builder->parsePassPipeline(manager, pipeline)))
    return false;
  for (Function *function : ArrayRef(functions, count)) {
    FunctionAnalysisManager &functionAnalyses = freshFunctionAnalyses(*analyses, *function);
    manager.run(*function, functionAnalyses);
    functionAnalyses.clear(*function, function->getName());
  }
  return true;
}

// The pipeline text cannot name the flat address space.
void hipspvInferAddressSpaces(ModuleAnalysisManager *analyses, Function *function, unsigned flat) {
  FunctionAnalysisManager &functionAnalyses = freshFunctionAnalyses(*analyses, *function);
  InferAddressSpacesPass(flat).run(*function, functionAnalyses);
  functionAnalyses.clear(*function, function->getName());
}
}
