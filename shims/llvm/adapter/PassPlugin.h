// Lets llvm-plugin's C++, written for LLVM 18, compile against later versions.
#pragma once

#include <llvm/Config/llvm-config.h>
#include <llvm/Passes/StockPassPlugin.h>

// Cargo does not rebuild llvm-plugin when LLVM_CONFIG changes. cpp/plugin.cpp needs this symbol,
// so a mixed build fails to link.
#define HIPSPV_PASTE(name, version) name##version
#define HIPSPV_VERSIONED(name, version) HIPSPV_PASTE(name, version)
extern "C" void HIPSPV_VERSIONED(hipspv_run_cargo_clean_after_changing_to_llvm_,
                                 LLVM_VERSION_MAJOR)() {}

#if LLVM_VERSION_MAJOR >= 20
// These extension points gained a third argument.
template <class Callback> auto withoutPhase(Callback callback) {
  return [callback](llvm::ModulePassManager &manager, llvm::OptimizationLevel level,
                    llvm::ThinOrFullLTOPhase) { callback(manager, level); };
}
#define registerOptimizerEarlyEPCallback(...) \
  registerOptimizerEarlyEPCallback(withoutPhase(__VA_ARGS__))
#define registerOptimizerLastEPCallback(...) \
  registerOptimizerLastEPCallback(withoutPhase(__VA_ARGS__))
#define registerPipelineEarlySimplificationEPCallback(...) \
  registerPipelineEarlySimplificationEPCallback(withoutPhase(__VA_ARGS__))
#endif
