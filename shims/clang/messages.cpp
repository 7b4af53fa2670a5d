// Adds to Clang's messages what a user of nvcc needs to know.
#include "dialect.h"

#include <clang/Basic/DiagnosticLex.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Sema/Sema.h>

namespace hipspv {
namespace {

// How the names of their headers start. They are not files, which `__has_include` would find.
constexpr StringRef absentLibraries[] = {
    "cublas.h", "rocblas", "rocrand", "rocfft", "rocsparse", "cusolver", "hipsolver", "rocsolver",
    "cudnn", "miopen", "npp", "nvjpeg", "nvJitLink", "nvml", "roctracer", "cupti", "curand_mtgp32",
    "cuda_gl_interop", "cudaGL", "hip/hip_gl_interop"};

class Remedies : public DiagnosticConsumer {
public:
  explicit Remedies(CompilerInstance &compiler)
      : compiler(compiler), printer(*compiler.getDiagnostics().getClient()),
        owned(compiler.getDiagnostics().takeClient()) {}

  void EndSourceFile() override { printer.EndSourceFile(); }

  void HandleDiagnostic(DiagnosticsEngine::Level level, const Diagnostic &message) override {
    DiagnosticConsumer::HandleDiagnostic(level, message);
    printer.HandleDiagnostic(level, message);
    if (message.getID() == diag::err_pp_file_not_found)
      for (StringRef library : absentLibraries)
        if (message.getArgKind(0) == DiagnosticsEngine::ak_std_string &&
            StringRef(message.getArgStdStr(0)).starts_with(library))
          llvm::errs() << "note: this header is of a library that hipspv does not have; see "
                          "\"Differences from CUDA\" in its manual\n";
    bool isOfIncompleteType = llvm::is_contained(
        std::initializer_list<unsigned>{diag::err_incomplete_member_access, diag::err_typecheck_decl_incomplete_type,
         diag::err_incomplete_nested_name_spec, diag::err_sizeof_alignof_incomplete_or_sizeless_type},
        message.getID());
    if (isOfIncompleteType && isCuda(compiler) && compiler.getSema().CurContext->isDependentContext())
      llvm::errs() << "note: define the type above the template; unlike nvcc, Clang checks a "
                      "template where it is written\n";
  }

private:
  CompilerInstance &compiler;
  DiagnosticConsumer &printer;
  std::unique_ptr<DiagnosticConsumer> owned;
};

} // namespace

void addRemedies(CompilerInstance &compiler) {
  compiler.getDiagnostics().setClient(new Remedies(compiler));
}

void nameDevice(CompilerInstance &compiler) {
  if (compiler.getLangOpts().CUDAIsDevice) compiler.getTargetOpts().CPU = "the device";
}

} // namespace hipspv
