// Adjusts the declarations of a CUDA source before Clang checks them.
//
// A plugin is not told of a declaration that early, unless it has one of the plugin's attributes.
// So a pragma gives ours to every function and variable.

#include "dialect.h"
#include <clang/Basic/DiagnosticParse.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <clang/Sema/Sema.h>
#include <clang/Sema/SemaCUDA.h>

namespace hipspv {
namespace {

constexpr StringRef heldSharedMark = "hipspv.shared";

template <class Qualifier> void copyQualifier(const Decl *from, Decl *to) {
  if (isWritten<Qualifier>(from) && !to->hasAttr<Qualifier>())
    to->addAttr(from->getAttr<Qualifier>()->clone(to->getASTContext()));
}

unsigned qualifiers(const Decl *function) {
  return isWritten<CUDAHostAttr>(function) | isWritten<CUDADeviceAttr>(function) << 1 |
         isWritten<CUDAGlobalAttr>(function) << 2;
}

// To nvcc, declarations that differ only in their qualifiers are of one function. To Clang they
// are overloads, which our headers count on.
void mergeQualifiers(Sema &sema, FunctionDecl *function) {
  constexpr unsigned host = 1, device = 2;
  DeclContext *scope = function->getDeclContext()->getRedeclContext();
  for (NamedDecl *found : scope->lookup(function->getDeclName())) {
    FunctionDecl *earlier = found->getAsFunction();
    if (!earlier || earlier == function || earlier->isImplicit()) continue;
    unsigned ours = qualifiers(function), theirs = qualifiers(earlier);
    bool isOverload = (ours == host && theirs == device) || (ours == device && theirs == host) ||
                      (earlier->isDefined() && ours + theirs == device);
    if (ours == theirs || isOverload ||
        sema.getSourceManager().isInSystemHeader(earlier->getLocation()) ||
        sema.IsOverload(function, earlier, false, /*ConsiderCudaAttrs=*/false))
      continue;
    if (!theirs && ours == device && earlier->isUsed())
      function->addAttr(CUDAHostAttr::Create(sema.Context));
    for (FunctionDecl *each : earlier->redecls())
      for (auto [from, to] : {std::pair(function, each), std::pair(each, function)}) {
        copyQualifier<CUDAHostAttr>(from, to);
        copyQualifier<CUDADeviceAttr>(from, to);
        copyQualifier<CUDAGlobalAttr>(from, to);
      }
  }
}

// Libraries declare a function of C for both sides. Our headers have the device's as an overload.
bool redeclaresOurs(Sema &sema, FunctionDecl *function) {
  if (!isWritten<CUDAHostAttr>(function) || !function->isInExternCContext()) return false;
  return llvm::any_of(sema.Context.getTranslationUnitDecl()->lookup(function->getDeclName()), [&](Decl *found) {
    auto *earlier = dyn_cast<FunctionDecl>(found);
    return earlier && isOnlyForDevice(earlier) &&
           sema.getSourceManager().isInSystemHeader(earlier->getLocation()) &&
           !sema.IsOverload(function, earlier, false, /*ConsiderCudaAttrs=*/false);
  });
}

void adjust(Sema &sema, FunctionDecl *function) {
  mergeQualifiers(sema, function);
  // Clang then compiles it, and objects to its calls to the host, only if a kernel reaches it.
  const LangOptions &language = sema.getLangOpts();
  if (language.CUDAIsDevice && !language.GPURelocatableDeviceCode &&
      isWritten<CUDAHostAttr>(function) && isWritten<CUDADeviceAttr>(function))
    function->setImplicitlyInline();
}

// nvcc runs no constructor of a shared variable, and Clang refuses one that would do anything.
// Until the source is parsed, such a variable passes for one in the device's memory.
void adjust(Sema &sema, VarDecl *variable) {
  const Type *element = variable->getType()->getBaseElementTypeUnsafe();
  if (!variable->hasAttr<CUDASharedAttr>() || variable->hasExternalStorage() ||
      !(element->isRecordType() || element->isDependentType()))
    return;
  variable->dropAttr<CUDASharedAttr>();
  variable->addAttr(CUDADeviceAttr::Create(sema.Context));
  variable->addAttr(AnnotateAttr::CreateImplicit(sema.Context, heldSharedMark, nullptr, 0));
  if (variable->isLocalVarDecl()) variable->setStorageClass(SC_Static);
}

bool isHeldShared(const VarDecl *variable) {
  return llvm::any_of(variable->specific_attrs<AnnotateAttr>(),
                      [](auto *mark) { return mark->getAnnotation() == heldSharedMark; });
}

void restore(Sema &sema, VarDecl *variable) {
  if (variable->hasLocalStorage() || !variable->hasAttr<CUDADeviceAttr>()) return;
  if (isHeldShared(variable)) {
    variable->dropAttr<AnnotateAttr>();
    variable->dropAttr<CUDADeviceAttr>();
    variable->dropAttr<CUDAConstantAttr>();
    variable->addAttr(CUDASharedAttr::Create(sema.Context));
    auto *construction = dyn_cast_or_null<CXXConstructExpr>(variable->getInit());
    if (construction && construction->getParenOrBraceRange().isInvalid() &&
        construction->getConstructor()->isDefaultConstructor())
      variable->setInit(nullptr);
  }
  sema.CUDA().checkAllowedInitializer(variable);
}

class Attribute : public ParsedAttrInfo {
public:
  /// `hipspv_shared` is `shared`, but also for dynamic shared memory that is not an array.
  Attribute() {
    static constexpr Spelling spellings[] = {{ParsedAttr::AS_GNU, "hipspv_declaration"},
                                             {ParsedAttr::AS_GNU, "hipspv_shared"}};
    Spellings = spellings;
    IsSupportedByPragmaAttribute = true;
  }

  AttrHandling handleDeclAttribute(Sema &sema, Decl *declared, const ParsedAttr &as) const override {
    auto *variable = dyn_cast<VarDecl>(declared);
    if (as.getAttrName()->getName() == "hipspv_shared") {
      if (variable) declared->addAttr(CUDASharedAttr::Create(sema.Context, as.getRange()));
    } else if (auto *function = dyn_cast<FunctionDecl>(declared)) {
      if (redeclaresOurs(sema, function)) function->dropAttr<CUDADeviceAttr>();
      else if (!sema.getSourceManager().isInSystemHeader(function->getLocation())) adjust(sema, function);
    } else if (variable) {
      adjust(sema, variable);
    }
    return AttributeApplied;
  }
};

ParsedAttrInfoRegistry::Add<Attribute> attributeRegistration("hipspv", "");

} // namespace

bool isCuda(const CompilerInstance &compiler) {
  return compiler.getLangOpts().CUDA &&
         llvm::any_of(compiler.getPreprocessorOpts().Macros, [](auto &macro) {
           return StringRef(macro.first).starts_with("__CUDA_ARCH_LIST__");
         });
}

void relaxDeclarations(CompilerInstance &compiler) {
  Preprocessor &preprocessor = compiler.getPreprocessor();
  preprocessor.setPredefines("#pragma clang attribute hipspv.push(__attribute__((hipspv_declaration"
                             ")), apply_to = any(function, variable))\n" +
                             preprocessor.getPredefines());
  compiler.getLangOpts().GPUAllowDeviceInit = true;

  auto ignore = [&](std::initializer_list<unsigned> messages) {
    for (unsigned message : messages)
      compiler.getDiagnostics().setSeverity(message, diag::Severity::Ignored, {});
  };
  ignore({diag::err_pragma_attribute_no_pop_eof, diag::warn_pragma_attribute_unused,
          diag::err_pragma_loop_precedes_nonloop});
  // Each side would be wrong about these, and the other gives the true ones.
  if (compiler.getLangOpts().CUDAIsDevice)
    ignore({diag::warn_undefined_inline});
  else
    ignore({diag::warn_unused_function, diag::warn_unused_template, diag::warn_unused_variable,
            diag::warn_unused_const_variable, diag::warn_unused_member_function,
            diag::warn_unneeded_internal_decl, diag::warn_unneeded_member_function,
            diag::warn_unused_private_field});
}

void restoreSharedVariables(CompilerInstance &compiler, const Declarations &all) {
  compiler.getLangOpts().GPUAllowDeviceInit = false;
  for (DeclaratorDecl *declaration : all) {
    if (declaration->isFromASTFile()) continue;
    if (auto *variable = dyn_cast<VarDecl>(declaration)) {
      restore(compiler.getSema(), variable);
      continue;
    }
    for (Decl *member : cast<FunctionDecl>(declaration)->noload_decls())
      if (auto *local = dyn_cast<VarDecl>(member)) restore(compiler.getSema(), local);
  }
}

// Clang looks into constructors and destructors to see if a device variable needs them.
bool isOnlyForDevice(const Decl *declaration) {
  const FunctionDecl *function = declaration->getAsFunction();
  if (!function || isa<CXXConstructorDecl, CXXDestructorDecl>(function)) return false;
  return isKernel(function) ||
         (function->hasAttr<CUDADeviceAttr>() && !function->hasAttr<CUDAHostAttr>());
}

void completeKernels(ASTContext &context, const Declarations &all) {
  for (DeclaratorDecl *declaration : all) {
    auto *kernel = dyn_cast<FunctionDecl>(declaration);
    if (!kernel || !isKernel(kernel) || !kernel->hasSkippedBody()) continue;
    kernel->setHasSkippedBody(false);
    kernel->setBody(CompoundStmt::Create(context, {}, {}, kernel->getLocation(), kernel->getLocation()));
  }
}

} // namespace hipspv
