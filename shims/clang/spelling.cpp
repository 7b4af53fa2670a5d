// Respells what nvcc's parser takes and Clang's does not. Every token stays on its line.
//
//   k << <1, {2, 3} >> > ()          =>   k <<<1, dim3{2, 3} >>> ()
//   __shared__ alignas(16) float     =>   alignas(16) __shared__ float
//   asm("mov.u32 %0, %laneid;" : …   =>   asm("mov.u32 %0, %%laneid;" : …
//   k<<<1, 1>>>() in device code     =>   [&] { k<<<1, 1>>>(); }()
//
// Clang lets no device function name a kernel, but in a lambda it objects only later.

#include "dialect.h"
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/Sema.h>
#include <map>

namespace hipspv {
namespace {

class Respelling {
public:
  Respelling(StringRef text, const LangOptions &language) : text(text) {
    Lexer lexer({}, language, text.begin(), text.begin(), text.end());
    Token token;
    for (bool isLast = false, inDirective = false; !isLast;) {
      isLast = lexer.LexFromRawLexer(token);
      if (token.isAtStartOfLine()) inDirective = token.is(tok::hash);
      words.push_back({StringRef(lexer.getBufferLocation() - token.getLength(), token.getLength()),
                       token.getKind(), inDirective});
    }
    for (size_t at = 0; at < words.size(); at++) visit(at);
  }

  bool launchesFromDevice = false;

  std::optional<std::string> result() const {
    if (edits.empty()) return {};
    std::string whole;
    const char *next = text.begin();
    for (auto &[at, replacement] : edits) {
      whole.append(next, words[at].text.begin()).append(replacement);
      next = words[at].text.end();
    }
    return whole.append(next, text.end());
  }

private:
  struct Word {
    StringRef text;
    tok::TokenKind kind = tok::eof;
    bool inDirective = false;
  };

  StringRef text;
  std::vector<Word> words;
  std::map<size_t, std::string> edits;
  /// The braces that are open, and how many were outside the present device function.
  unsigned depth = 0;
  std::optional<unsigned> deviceFunction;
  bool hasDeviceQualifier = false;
  size_t launchEnd = 0;

  Word word(size_t at) const { return at < words.size() ? words[at] : Word(); }
  bool is(size_t at, std::initializer_list<StringRef> texts) const {
    return llvm::is_contained(texts, word(at).text);
  }
  bool isName(size_t at) const { return word(at).kind == tok::raw_identifier; }
  std::string &edit(size_t at) { return edits.try_emplace(at, words[at].text).first->second; }

  void visit(size_t at) {
    if (!words[at].inDirective) followScopes(at);
    if (is(at, {"<", "<<", "<<<"}) && !is(at - 1, {"operator"}) && at >= launchEnd) launch(at);
    if (is(at, {"alignas"})) alignment(at);
    if (is(at, {"asm", "__asm", "__asm__"})) assembly(at);
    if (is(at, {"warpSize"}) && depth == 0 && is(at - 1, {"int"}) && is(at + 1, {"="})) warpSize(at);
  }

  void followScopes(size_t at) {
    if (is(at, {"{"}) && hasDeviceQualifier && !deviceFunction) deviceFunction = depth;
    depth += is(at, {"{"});
    if (is(at, {"}"}) && depth && --depth == deviceFunction) deviceFunction.reset();
    // Under --save-temps the text has been preprocessed.
    bool isExpanded = is(at, {"global", "device"}) && is(at - 3, {"__attribute__"});
    hasDeviceQualifier = is(at, {"__global__", "__device__"}) || isExpanded ||
                         (hasDeviceQualifier && !is(at, {";", "{", "}"}));
  }

  /// The bracket that matches the one at `at`, looking forwards or backwards. Else past the end.
  size_t partner(size_t at, int step) const {
    for (int open = 0; at < words.size(); at += step) {
      open += is(at, {"(", "[", "{"}) - is(at, {")", "]", "}"});
      if (open == 0) return at;
    }
    return words.size();
  }

  /// The end of the run of words from `at` that hold only `mark`, and their length.
  std::pair<size_t, size_t> run(size_t at, char mark) const {
    size_t length = 0;
    for (; !word(at).text.empty() && word(at).text.trim(mark).empty(); at++)
      length += word(at).text.size();
    return {at, length};
  }

  void join(size_t first, size_t end, std::string joined) {
    if (end == first + 1) return;
    for (size_t at = first; at < end; at++) edit(at) = at == first ? joined : "";
  }

  void launch(size_t open) {
    auto [first, length] = run(open, '<');
    if (length != 3) return;
    std::vector<size_t> lists;
    for (size_t at = first; at < words.size() && !is(at, {";", ")", "}"}); at++) {
      if (auto [end, closers] = run(at, '>'); closers >= 3 && (closers == 3 || is(end, {"("}))) {
        join(open, first, "<<<");
        if (!is(end - 1, {">>>"})) join(at, end, std::string(closers - 3, '>') + " >>>");
        for (size_t list : lists) edit(list) = "dim3{";
        launchEnd = end;
        if (deviceFunction && !words[open].inDirective && is(end, {"("})) wrap(open, end);
        return;
      }
      if (is(at, {"{"}) && (at == first || is(at - 1, {","}))) lists.push_back(at);
      at = partner(at, 1);
    }
  }

  void wrap(size_t open, size_t arguments) {
    size_t start = open, end = partner(arguments, 1);
    do {
      if (is(--start, {")"})) {
        start = partner(start, -1);
        break;
      }
      for (int angles = 0; start < words.size(); start--) {
        if (is(start, {")"})) start = partner(start, -1);
        if (is(start, {">", ">>", ">>>"})) angles += word(start).text.size();
        if (angles == 0) break;
        angles -= is(start, {"<"});
      }
    } while (is(start - 1, {"::"}) && (--start, isName(start - 1)) && !is(start - 1, {"else"}));
    if (start >= open || end >= words.size() || !is(start - 1, {";", "{", "}", ")", ":", "else"}))
      return;
    edit(start).insert(0, "[&] { ");
    edit(end) += "; }()";
    launchesFromDevice = true;
  }

  // Clang takes the standard attribute only before GCC's.
  void alignment(size_t at) {
    size_t first = at, end = partner(at + 1, 1);
    for (;; first--) {
      if (size_t open = is(first - 1, {")"}) ? partner(first - 1, -1) : 0; is(open - 1, {"__attribute__"}))
        first = open;
      else if (!is(first - 1, {"__shared__", "__device__", "__constant__", "__managed__", "extern",
                               "static", "volatile", "const"}))
        break;
    }
    if (!is(at + 1, {"("}) || end >= words.size()) return;
    for (size_t moved = first; moved < at; moved++) edit(end) += " " + std::exchange(edit(moved), "");
  }

  // After one letter, a number or a name in brackets is Clang's own way to modify an operand.
  void assembly(size_t at) {
    while (is(++at, {"volatile", "__volatile__", "__volatile", "inline"})) {
    }
    size_t first = at + 1;
    for (at = first; isName(at) || word(at).kind == tok::string_literal;) at++;
    if (!is(first - 1, {"("}) || !is(at, {":", "::"})) return;
    for (size_t part = first; part < at; part++) {
      std::string string = words[part].text.str();
      for (size_t i = 0; (i = string.find('%', i)) != string.npos && i + 2 < string.size(); i += 2)
        if (llvm::isAlpha(string[i + 1]) && !llvm::isDigit(string[i + 2]) && string[i + 2] != '[')
          string.insert(i, "%");
      if (string != words[part].text) edit(part) = string;
    }
  }

  // To nvcc this defines the variable that its headers declare. Ours define it themselves.
  void warpSize(size_t at) {
    if (is(at + 2, {"32"}) && is(at + 3, {";"})) edit(at) = "warpSize_ [[maybe_unused]]";
  }
};

class Files : public PPCallbacks {
public:
  Files(CompilerInstance &compiler, bool &launchesFromDevice)
      : compiler(compiler), launchesFromDevice(launchesFromDevice) {}

  void respell(OptionalFileEntryRef file) {
    if (!file || !seen.insert(*file).second) return;
    SourceManager &sources = compiler.getSourceManager();
    auto contents = sources.getMemoryBufferForFileOrNone(*file);
    if (!contents) return;
    Respelling respelling(contents->getBuffer(), compiler.getLangOpts());
    launchesFromDevice |= respelling.launchesFromDevice;
    if (std::optional<std::string> text = respelling.result())
      sources.overrideFileContents(*file, llvm::MemoryBuffer::getMemBufferCopy(*text, file->getName()));
  }

  void InclusionDirective(SourceLocation, const Token &, StringRef, bool, CharSourceRange,
                          OptionalFileEntryRef file, StringRef, StringRef, const clang::Module *,
                          bool, SrcMgr::CharacteristicKind kind) override {
    if (kind == SrcMgr::C_User) respell(file);
  }

private:
  CompilerInstance &compiler;
  bool &launchesFromDevice;
  llvm::DenseSet<const FileEntry *> seen;
};

} // namespace

void respellSources(CompilerInstance &compiler, bool &launchesFromDevice) {
  auto files = std::make_unique<Files>(compiler, launchesFromDevice);
  SourceManager &sources = compiler.getSourceManager();
  // Its locations are handed out by size, so the main file is entered anew.
  if (OptionalFileEntryRef main = sources.getFileEntryRefForID(sources.getMainFileID())) {
    bool wasOverridden = sources.isFileOverridden(*main);
    files->respell(main);
    if (wasOverridden || sources.isFileOverridden(*main))
      sources.setMainFileID(sources.createFileID(*main, {}, SrcMgr::C_User));
  }
  compiler.getPreprocessor().addPPCallbacks(std::move(files));
}

void allowDeviceLaunches(Sema &sema) {
  for (auto &[function, objections] : sema.DeviceDeferredDiags) {
    auto *method = dyn_cast<CXXMethodDecl>(&*function);
    if (!method || !method->getParent()->isLambda()) continue;
    auto *body = dyn_cast_or_null<CompoundStmt>(method->getBody());
    auto *only = body && body->size() == 1 ? dyn_cast<Expr>(body->body_front()) : nullptr;
    if (only && isa<CUDAKernelCallExpr>(only->IgnoreImplicit())) objections.clear();
  }
}

} // namespace hipspv
