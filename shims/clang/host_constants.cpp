// Lets host code read a `const` device variable, as under nvcc.
//
// The host has a stand-in for each device variable, whose address names it to the runtime, and
// Clang leaves its contents undefined. So an ordinary variable with the same initial value is
// added, and takes the stand-in's place once there is code.

#include "steps.h"

#include <llvm/IR/Module.h>
#include <llvm/Passes/PassBuilder.h>

namespace hipspv {
namespace {

constexpr StringRef valueSuffix = ".hipspv.value";

// The host could not link those of the device's functions and variables.
bool holdsAddress(Stmt *initial) {
  auto *name = dyn_cast<DeclRefExpr>(initial);
  bool found = name && !name->isNonOdrUse() && !isa<EnumConstantDecl>(name->getDecl());
  if (auto *call = dyn_cast<CallExpr>(initial); call && call->getType()->isArithmeticType())
    return false;
  forEachPart(initial, [&](Stmt *part) { found = found || holdsAddress(part); });
  return found;
}

struct ReplaceStandIns : llvm::PassInfoMixin<ReplaceStandIns> {
  static bool isRequired() { return true; }

  llvm::PreservedAnalyses run(llvm::Module &module, llvm::ModuleAnalysisManager &) {
    for (llvm::GlobalVariable &standIn : llvm::make_early_inc_range(module.globals())) {
      auto *value = module.getNamedGlobal((standIn.getName() + valueSuffix).str());
      if (!value) continue;
      value->setAlignment(standIn.getAlign());
      value->takeName(&standIn);
      standIn.replaceAllUsesWith(value);
      standIn.eraseFromParent();
    }
    return llvm::PreservedAnalyses::none();
  }
};

} // namespace

std::vector<VarDecl *> copyConstantsToHost(ASTContext &context, CodeGenOptions &options,
                                           const Reach &host) {
  std::vector<VarDecl *> copies;
  for (VarDecl *constant : llvm::make_first_range(host.constants)) {
    if (!constant->getInit() || holdsAddress(constant->getInit())) continue;
    SourceLocation at = constant->getLocation();
    VarDecl *copy = VarDecl::Create(context, context.getTranslationUnitDecl(), at, at,
                                    &context.Idents.get("__hipspv_value"), constant->getType(),
                                    nullptr, SC_Static);
    copy->setInit(constant->getInit());
    copy->addAttr(AsmLabelAttr::CreateImplicit(context, symbolOf(constant) + valueSuffix.str()));
    copy->addAttr(UsedAttr::CreateImplicit(context));
    copies.push_back(copy);
  }
  if (copies.empty()) return {};
  // Under --save-temps the passes would run in another job, which has no plugin.
  options.DisableLLVMPasses = false;
  options.PassBuilderCallbacks.push_back([](llvm::PassBuilder &builder) {
    builder.registerPipelineStartEPCallback(
        [](llvm::ModulePassManager &passes, auto) { passes.addPass(ReplaceStandIns()); });
  });
  return copies;
}

} // namespace hipspv
