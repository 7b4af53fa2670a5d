// The Clang plugin, which gives a source nvcc's meaning where only the front end can.
//
// Clang generates code for each declaration as soon as it has read it. The plugin holds them all
// back, so that its steps see the whole source, and change nothing that Clang has yet to check or
// has already named.

#include "dialect.h"
#include "steps.h"
#include <clang/Frontend/FrontendPluginRegistry.h>
#include <clang/Frontend/MultiplexConsumer.h>

namespace hipspv {
namespace {

/// Stands between the parser and the consumers that Clang had chosen.
class HoldingConsumer : public MultiplexConsumer {
public:
  HoldingConsumer(CompilerInstance &compiler, std::vector<std::unique_ptr<ASTConsumer>> consumers,
                  std::string meetingFile)
      : MultiplexConsumer(std::move(consumers)), compiler(compiler),
        meetingFile(std::move(meetingFile)) {
    if (compiler.getLangOpts().CUDA && isWhole()) respellSources(compiler, launchesFromDevice);
    if (isCuda(compiler) && isWhole()) relaxDeclarations(compiler);
    addRemedies(compiler);
    if (isCuda(compiler) && !compiler.getLangOpts().CUDAIsDevice)
      compiler.getFrontendOpts().SkipFunctionBodies = true;
  }

  bool shouldSkipFunctionBody(Decl *function) override { return isOnlyForDevice(function); }

  // They have had this call.
  void Initialize(ASTContext &) override {}

  bool HandleTopLevelDecl(DeclGroupRef group) override {
    for (Decl *declaration : group) hold(declaration, Event::TopLevel);
    if (launchesFromDevice) allowDeviceLaunches(compiler.getSema());
    return true;
  }
  void HandleInterestingDecl(DeclGroupRef group) override {
    for (Decl *declaration : group) hold(declaration, Event::Precompiled);
  }
  void HandleInlineFunctionDefinition(FunctionDecl *method) override {
    hold(method, Event::Inline);
  }
  void HandleCXXStaticMemberVarInstantiation(VarDecl *member) override {
    hold(member, Event::Instantiated);
  }
  void HandleVTable(CXXRecordDecl *record) override { hold(record, Event::VirtualTable); }

  void HandleTranslationUnit(ASTContext &context) override {
    if (!context.getDiagnostics().hasErrorOccurred()) runSteps(context);
    // Generating code may load more from a precompiled header.
    for (size_t next = 0; next < held.size(); next++) release(held[next].first, held[next].second);
    isHolding = false;
    MultiplexConsumer::HandleTranslationUnit(context);
    nameDevice(compiler);
  }

private:
  enum class Event { TopLevel, Precompiled, Inline, Instantiated, VirtualTable };

  CompilerInstance &compiler;
  std::string meetingFile;
  llvm::SetVector<std::pair<Decl *, Event>> held;
  bool isHolding = true, launchesFromDevice = false;

  bool isWhole() const { return compiler.getFrontendOpts().ProgramAction != frontend::GeneratePCH; }

  void runSteps(ASTContext &context) {
    Declarations all;
    for (size_t next = 0; next < held.size(); next++) {
      auto [declaration, event] = held[next];
      // The steps ran when the header was precompiled, and reading its code again is slow.
      if (event != Event::Precompiled || isKernel(declaration) || isDeviceVariable(declaration))
        collect(declaration, all);
    }
    // A lambda outside any function or class is in no declaration that Clang hands over.
    collect(context.getTranslationUnitDecl(), all);
    if (isCuda(compiler) && isWhole()) restoreSharedVariables(compiler, all);
    completeKernels(context, all);

    CodeGenOptions &options = compiler.getCodeGenOpts();
    allowMissingReturns(options, all);
    defineConstants(context, all);

    bool isDevice = context.getLangOpts().CUDAIsDevice;
    if (isDevice)
      castFunctionAddresses(context, all);
    else
      aliasHandleNames(options);
    if (!context.getLangOpts().CUDA || !isWhole()) return;
    if (isDevice) exposeVariables(context, all);
    Reach reach(context, all, isDevice);
    meetOtherSide(context, all, reach, meetingFile, options.CudaGpuBinaryFileName == "/dev/stdin");
    if (isDevice) return;
    for (VarDecl *copy : copyConstantsToHost(context, options, reach)) hold(copy, Event::TopLevel);
  }

  void hold(Decl *declaration, Event event) {
    if (isHolding)
      held.insert({declaration, event});
    else
      release(declaration, event);
  }

  void release(Decl *declaration, Event event) {
    switch (event) {
    case Event::TopLevel:
      MultiplexConsumer::HandleTopLevelDecl(DeclGroupRef(declaration));
      return;
    case Event::Precompiled:
      return MultiplexConsumer::HandleInterestingDecl(DeclGroupRef(declaration));
    case Event::Inline:
      return MultiplexConsumer::HandleInlineFunctionDefinition(cast<FunctionDecl>(declaration));
    case Event::Instantiated:
      return MultiplexConsumer::HandleCXXStaticMemberVarInstantiation(cast<VarDecl>(declaration));
    case Event::VirtualTable:
      return MultiplexConsumer::HandleVTable(cast<CXXRecordDecl>(declaration));
    }
  }
};

/// Clang puts a plugin's consumer beside its own. This one then wraps them all.
class Installer : public ASTConsumer {
public:
  Installer(CompilerInstance &compiler, std::string meetingFile)
      : compiler(compiler), meetingFile(std::move(meetingFile)) {}

  void Initialize(ASTContext &) override {
    std::vector<std::unique_ptr<ASTConsumer>> consumers;
    consumers.push_back(compiler.takeASTConsumer());
    compiler.setASTConsumer(
        std::make_unique<HoldingConsumer>(compiler, std::move(consumers), meetingFile));
  }

private:
  CompilerInstance &compiler;
  std::string meetingFile;
};

/// Its one argument, which is optional, names the file at which the two sides of a source meet.
class Plugin : public PluginASTAction {
  std::string meetingFile;

  ActionType getActionType() override { return AddBeforeMainAction; }

  bool ParseArgs(const CompilerInstance &, const std::vector<std::string> &arguments) override {
    if (!arguments.empty()) meetingFile = arguments.back();
    return true;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &compiler, StringRef) override {
    if (compiler.getLangOpts().CUDAIsDevice && compiler.getAuxTarget()) extendTarget(compiler);
    return std::make_unique<Installer>(compiler, meetingFile);
  }
};

FrontendPluginRegistry::Add<Plugin> registration("hipspv", "Gives a source nvcc's meaning");

} // namespace
} // namespace hipspv
