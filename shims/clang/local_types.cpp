#include "local_types.h"

#include <clang/Basic/SourceManager.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/xxhash.h>

namespace hipspv {
namespace {

constexpr unsigned leastMark = 100'000'000, markCount = 800'000'000;

bool isCounted(const TagDecl *type) {
  return !type->hasNameForLinkage() || type->getDeclContext()->isFunctionOrMethod();
}

// Finds the types that a symbol spells out.
struct Mentions {
  llvm::SetVector<TagDecl *> types;

  void add(QualType written) {
    const Type *type = written.getCanonicalType().getTypePtr();
    if (TagDecl *tag = type->getAsTagDecl()) return add(tag);
    if (auto *member = dyn_cast<MemberPointerType>(type)) add(member->getMostRecentCXXRecordDecl());
    if (QualType target = type->getPointeeType(); !target.isNull()) return add(target);
    if (auto *array = dyn_cast<ArrayType>(type)) return add(array->getElementType());
    if (auto *function = dyn_cast<FunctionProtoType>(type)) {
      add(function->getReturnType());
      for (QualType parameter : function->param_types()) add(parameter);
    }
  }

  void add(ArrayRef<TemplateArgument> arguments) {
    for (const TemplateArgument &argument : arguments) {
      TemplateArgument::ArgKind kind = argument.getKind();
      if (kind == TemplateArgument::Type) add(argument.getAsType());
      if (kind == TemplateArgument::Pack) add(argument.pack_elements());
      if (kind == TemplateArgument::Declaration) add(argument.getAsDecl());
      if (QualType type = argument.getNonTypeTemplateArgumentType(); !type.isNull()) add(type);
    }
  }

  void add(const Decl *declaration) {
    if (!declaration) return;
    if (auto *tag = dyn_cast<TagDecl>(declaration))
      if (!types.insert(const_cast<TagDecl *>(tag->getCanonicalDecl()))) return;
    if (auto *record = dyn_cast<CXXRecordDecl>(declaration); record && record->isLambda()) {
      for (ParmVarDecl *each : record->getLambdaCallOperator()->parameters()) add(each->getType());
      add(record->getLambdaContextDecl());
    } else if (auto *instance = dyn_cast<ClassTemplateSpecializationDecl>(declaration)) {
      add(instance->getTemplateArgs().asArray());
    } else if (auto *variable = dyn_cast<VarTemplateSpecializationDecl>(declaration)) {
      add(variable->getTemplateArgs().asArray());
    } else if (auto *function = dyn_cast<FunctionDecl>(declaration)) {
      if (auto *arguments = function->getTemplateSpecializationArgs()) add(arguments->asArray());
      for (ParmVarDecl *each : function->parameters()) add(each->getType());
    }
    add(cast_or_null<Decl>(declaration->getDeclContext()));
  }
};

// One use of a macro may give several types, so each step of the expansion counts. A file's folder
// does not, because two sources may reach one header by different paths.
unsigned hashOfPlace(const SourceManager &sources, SourceLocation at) {
  std::string places;
  for (;; at = sources.getImmediateExpansionRange(at).getBegin()) {
    if (PresumedLoc place = sources.getPresumedLoc(sources.getSpellingLoc(at)); place.isValid())
      llvm::raw_string_ostream(places) << llvm::sys::path::filename(place.getFilename()) << ':'
                                       << place.getLine() << ':' << place.getColumn() << ' ';
    if (!at.isMacroID()) return llvm::xxh3_64bits(places) % markCount;
  }
}

} // namespace

std::vector<TagDecl *> LocalTypes::markThoseOf(const DeclaratorDecl *declaration) {
  Mentions mentions;
  mentions.add(declaration);
  std::vector<TagDecl *> types;
  llvm::copy_if(mentions.types, std::back_inserter(types), isCounted);
  for (TagDecl *type : types) {
    // In the order of the source, whichever of them this file happens to give to a kernel.
    if (!marks.count(type))
      for (Decl *member : type->getLexicalDeclContext()->noload_decls())
        if (auto *beside = dyn_cast<TagDecl>(member); beside && isCounted(beside))
          chooseMark(beside->getCanonicalDecl());
    chooseMark(type);
    setMark(type, markOf(type));
  }
  return types;
}

void LocalTypes::chooseMark(TagDecl *type) {
  if (marks.count(type)) return;
  const Decl *scope = cast<Decl>(type->getDeclContext()->getRedeclContext()->getPrimaryContext());
  if (auto *record = dyn_cast<CXXRecordDecl>(type); record && record->isLambda())
    scope = record->getLambdaContextDecl() ? record->getLambdaContextDecl() : scope;
  const SourceManager &sources = type->getASTContext().getSourceManager();
  unsigned mark = leastMark + hashOfPlace(sources, type->getLocation());
  // The lambdas that a parameter pack expands to all have one place.
  while (!taken.insert({scope, mark}).second) mark++;
  marks[type] = mark;
}

void LocalTypes::setMark(TagDecl *type, unsigned mark) {
  marks[type] = mark;
  if (auto *record = dyn_cast<CXXRecordDecl>(type); record && record->isLambda()) {
    CXXRecordDecl::LambdaNumbering numbering = record->getLambdaNumbering();
    // A symbol shows the second lambda as 0.
    numbering.ManglingNumber = mark + 2;
    return record->setLambdaNumbering(numbering);
  }
  // Clang remembers the answer, which a name would change.
  type->getLinkageInternal();
  StringRef name = writtenNames.try_emplace(type, type->getName()).first->second;
  IdentifierInfo &marked = type->getASTContext().Idents.get((name + "_" + Twine(mark)).str());
  for (TagDecl *each : type->redecls()) {
    each->setDeclName(&marked);
    // Its count among its old namesakes. Clang lets that be changed, but not taken away.
    type->getASTContext().setManglingNumber(each, 2);
  }
}

std::vector<unsigned> LocalTypes::allMarks() const {
  auto all = llvm::make_second_range(marks);
  return {all.begin(), all.end()};
}

} // namespace hipspv
