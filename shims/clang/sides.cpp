// Brings the host's and the device's views of a source together.

#include "interface.h"
#include "local_types.h"
#include "steps.h"

#include <clang/Basic/SourceManager.h>
#include <llvm/Support/FormatVariadic.h>

#include <map>

namespace hipspv {
namespace {

class Side {
public:
  Side(ASTContext &context, const Declarations &all, const Reach &reach) : context(context) {
    interface.isDevice = context.getLangOpts().CUDAIsDevice;
    Describer describer(context, reach, interface.layouts);
    auto shared = llvm::make_filter_range(all, [](const DeclaratorDecl *declaration) {
      return isKernel(declaration) || isDeviceVariable(declaration);
    });
    if (interface.isDevice) {
      for (DeclaratorDecl *declaration : shared)
        if (isOffered(declaration)) add(declaration, declaration->getLocation(), describer);
    } else {
      for (auto [declaration, at] : reach.named) add(declaration, at, describer);
    }

    // The host registers even a kernel that it never names.
    for (DeclaratorDecl *declaration : shared) types.markThoseOf(declaration);
    interface.marks = types.allMarks();
    spellSymbols();
  }

  Interface interface;

  // A lambda may be written once for each side, under `#ifdef` and `#else`. nvcc takes the two for
  // one, and so this side's takes the mark of the other's.
  void pairTwins(const Interface &other) {
    auto ours = unmatched(interface, other), theirs = unmatched(other, interface);
    for (auto &[shape, indices] : ours) {
      if (theirs[shape].size() != indices.size()) continue;
      for (auto [own, twin] : llvm::zip(indices, theirs[shape]))
        for (auto [type, mark] :
             llvm::zip(types.markThoseOf(declarations[own]), other.entities[twin].marks))
          if (!llvm::is_contained(other.marks, types.markOf(type)) &&
              !llvm::is_contained(interface.marks, mark))
            types.setMark(type, mark);
    }
    if (!ours.empty()) spellSymbols();
  }

private:
  ASTContext &context;
  LocalTypes types;
  /// One for each entity.
  std::vector<DeclaratorDecl *> declarations;

  static DeclaratorDecl *definitionOf(DeclaratorDecl *declaration) {
    if (auto *kernel = dyn_cast<FunctionDecl>(declaration)) return kernel->getDefinition();
    return cast<VarDecl>(declaration)->getDefinition();
  }

  bool isOffered(DeclaratorDecl *declaration) const {
    if (DeclaratorDecl *definition = definitionOf(declaration))
      return definition == declaration &&
             (!context.mayExternalize(definition) || context.shouldExternalize(definition));
    return declaration->isUsed();
  }

  void add(DeclaratorDecl *declaration, SourceLocation at, Describer &describer) {
    Entity &entity = interface.entities.emplace_back();
    llvm::raw_string_ostream name(entity.name);
    if (!interface.isDevice)
      declaration->getNameForDiagnostic(name, context.getPrintingPolicy(), /*Qualified=*/true);
    PresumedLoc place = context.getSourceManager().getPresumedLoc(at);
    if (place.isValid())
      entity.place =
          llvm::formatv("{0}:{1}:{2}", place.getFilename(), place.getLine(), place.getColumn());
    entity.isKernel = isKernel(declaration);
    entity.isDefined = definitionOf(declaration);
    entity.values = describer.valuesOf(declaration);
    declarations.push_back(declaration);
  }

  void spellSymbols() {
    for (auto [entity, declaration] : llvm::zip(interface.entities, declarations)) {
      entity.marks.clear();
      for (TagDecl *type : types.markThoseOf(declaration))
        entity.marks.push_back(types.markOf(type));
      entity.symbol = symbolOf(declaration);
    }
  }

  /// The entities with a mark that `other` has not seen, by their symbols without the marks.
  static std::map<std::string, std::vector<size_t>> unmatched(const Interface &own,
                                                              const Interface &other) {
    llvm::DenseSet<unsigned> seen(other.marks.begin(), other.marks.end());
    std::map<std::string, std::vector<size_t>> groups;
    for (auto [index, entity] : llvm::enumerate(own.entities)) {
      if (llvm::all_of(entity.marks, [&](unsigned mark) { return seen.contains(mark); })) continue;
      std::string shape = entity.symbol;
      for (unsigned mark : entity.marks) {
        std::string digits = std::to_string(mark);
        for (size_t at; (at = shape.find(digits)) != shape.npos;)
          shape.replace(at, digits.size(), "#");
      }
      groups[shape].push_back(index);
    }
    return groups;
  }
};

void report(ASTContext &context, const Twine &message) {
  DiagnosticsEngine &diagnostics = context.getDiagnostics();
  diagnostics.Report(diagnostics.getCustomDiagID(DiagnosticsEngine::Error, "%0")) << message.str();
}

} // namespace

void meetOtherSide(ASTContext &context, const Declarations &all, const Reach &reach, StringRef file,
                   bool mustWait) {
  Side side(context, all, reach);
  Interface &own = side.interface;
  if (file.empty() || (!own.isDevice && own.entities.empty())) return;

  std::optional<Interface> other = readInterface(file, mustWait);
  if (!other || other->isDevice == own.isDevice) {
    if (std::error_code failure = writeInterface(file, own))
      report(context, "cannot write " + file + ": " + failure.message());
    return;
  }
  side.pairTwins(*other);
  auto messages = own.isDevice ? disagreements(*other, own) : disagreements(own, *other);
  if (!messages.empty())
    report(context, llvm::formatv("hipspv found {0} error{1} between the host and the device\n{2}",
                                  messages.size(), messages.size() == 1 ? "" : "s",
                                  llvm::join(messages, "\n")));
}

} // namespace hipspv
