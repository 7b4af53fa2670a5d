// Gives undefined operations on constants the results that they have under nvcc.
//
// Clang folds `1u << 32` to poison in an expression, and to `1u << 31` in an initial value, before
// any pass could see it. So the result is written into the tree:
//
//   1u << 32       =>   (0, 0u)
//   (int)1e20f     =>   (int)2147483647
//
// The device's results are those that the passes give to operands known only at run time. The
// host's are GCC's.

#include "steps.h"

#include <llvm/ADT/SmallPtrSet.h>

namespace hipspv {
namespace {
using llvm::APSInt;

class Constants {
public:
  explicit Constants(ASTContext &context)
      : context(context), isDevice(context.getLangOpts().CUDAIsDevice) {}

  void visit(DeclaratorDecl *declaration) {
    if (!visited.insert(declaration).second) return;
    forEachPart(declaration, [&](Stmt *part) { visit(part); });
    auto *variable = dyn_cast<VarDecl>(declaration);
    if (!variable || variable->hasConstantInitialization()) return;
    // Clang may have folded the initial value already, for a warning.
    if (EvaluatedStmt *folded = variable->getEvaluatedStmt(); folded && hasChanged)
      folded->WasEvaluated = false;
    if (variable->hasLocalStorage() && isFoldedWrongly(variable->getInit())) {
      forEachPart(variable, [&](Stmt *&part) { keepCalls(part); });
      EvaluatedStmt *folded = variable->ensureEvaluatedStmt();
      folded->WasEvaluated = hasChanged = true;
      folded->Evaluated = APValue();
    }
  }

private:
  ASTContext &context;
  bool isDevice, hasChanged = false;
  llvm::SmallPtrSet<Decl *, 32> visited;

  void visit(Stmt *statement) {
    // Where C++ requires a constant, Clang has refused such an operation already.
    if (isa<ConstantExpr>(statement)) return;
    if (auto *declarations = dyn_cast<DeclStmt>(statement)) {
      for (Decl *declared : declarations->decls())
        if (auto *variable = dyn_cast<VarDecl>(declared)) visit(variable);
      return;
    }
    forEachPart(statement, [&](Stmt *part) { visit(part); });

    if (auto *variable = dyn_cast_or_null<VarDecl>(namedBy(statement))) {
      if (VarDecl *initialized = variable->getInitializingDeclaration()) visit(initialized);
    } else if (auto *member = dyn_cast<MemberExpr>(statement); member && member->isXValue()) {
      // Only the folder looks at this type.
      if (member->getType()->isIntegerType() && isFoldedWrongly(member))
        member->setType(member->getType().withVolatile());
    } else if (auto *construction = dyn_cast<CXXConstructExpr>(statement)) {
      // Clang hands over no implicit constructor of a template, nor a lambda in its members'
      // values.
      if (construction->getConstructor()->isDefaulted()) visit(construction->getConstructor());
    } else if (auto *lambda = dyn_cast<LambdaExpr>(statement)) {
      if (!lambda->getCallOperator()->isTemplated()) visit(lambda->getCallOperator());
    } else if (auto *operation = dyn_cast<BinaryOperator>(statement)) {
      if (std::optional<APSInt> result = resultOf(operation)) {
        operation->setLHS(effects(operation->getLHS(), operation->getRHS()));
        operation->setRHS(literal(*result, operation));
        operation->setOpcode(BO_Comma);
        hasChanged = true;
      }
    } else if (auto *cast = dyn_cast<CastExpr>(statement)) {
      if (std::optional<APSInt> result = resultOf(cast)) {
        cast->setSubExpr(binary(BO_Comma, effects(cast->getSubExpr()), literal(*result, cast)));
        cast->setCastKind(CK_IntegralCast);
        hasChanged = true;
      }
    }
  }

  // `this->constant` counts as having side effects, and is folded all the same.
  Expr::EvalResult fold(const Expr *expression) const {
    Expr::EvalResult result;
    if (expression->isInstantiationDependent() || expression->getType().isNull() ||
        !expression->EvaluateAsRValue(result, context))
      return {};
    return result;
  }

  // Nothing, unless the operation is undefined and its operands are constants.
  std::optional<APSInt> resultOf(const BinaryOperator *operation) const {
    bool divides = operation->getOpcode() == BO_Div || operation->getOpcode() == BO_Rem;
    if (!(operation->isShiftOp() || (divides && isDevice)) ||
        !operation->getType()->isIntegerType())
      return {};
    APValue right = fold(operation->getRHS()).Val;
    unsigned width = context.getIntWidth(operation->getType());
    if (!right.isInt()) return {};
    const APSInt &by = right.getInt();
    if (divides ? by != 0 && by != -1 : by >= 0 && by < width) return {};
    APValue left = fold(operation->getLHS()).Val;
    if (!left.isInt()) return {};

    const APSInt &number = left.getInt(), zero(width, number.isUnsigned());
    if (!divides) return operation->getOpcode() == BO_Shr && number.isNegative() ? ~zero : zero;
    if (by == 0) return ~zero;
    if (!number.isMinSignedValue()) return {};
    return operation->getOpcode() == BO_Div ? number : zero;
  }

  std::optional<APSInt> resultOf(const CastExpr *cast) const {
    if (cast->getCastKind() != CK_FloatingToIntegral) return {};
    APValue operand = fold(cast->getSubExpr()).Val;
    if (!operand.isFloat()) return {};
    const llvm::APFloat &number = operand.getFloat();
    auto saturate = [&](APSInt &integer) {
      bool isExact;
      return number.convertToInteger(integer, llvm::APFloat::rmTowardZero, &isExact);
    };
    unsigned width = context.getIntWidth(cast->getType());
    APSInt result(width, cast->getType()->isUnsignedIntegerOrEnumerationType());
    if (saturate(result) != llvm::APFloat::opInvalidOp) return {};
    if (!isDevice) return result;

    // The device converts to 32 or 64 bits, and NaN gives zero unless either type has 64.
    APSInt word(llvm::alignTo(width, 32), result.isUnsigned());
    saturate(word);
    if (number.isNaN() && (width > 32 || context.getTypeSize(cast->getSubExpr()->getType()) > 32))
      word.setSignBit();
    return word.extOrTrunc(width);
  }

  // Clang runs constexpr functions for initial values and members, as in `const int all =
  // mask(32)`, and clamps their shifts. Those must be left to the passes.
  bool isFoldedWrongly(const Expr *expression) const {
    return isDevice && expression && fold(expression).HasUndefinedBehavior;
  }

  // Clang folds each element of a list by itself.
  void keepCalls(Stmt *&statement) {
    auto *call = dyn_cast<CallExpr>(statement);
    if (!call || !call->isPRValue())
      return forEachPart(statement, [&](Stmt *&part) { keepCalls(part); });
    // It cannot evaluate this, and generates no code for it.
    Expr *zero = literal(APSInt::get(0), context.IntTy, call->getExprLoc());
    if (isFoldedWrongly(call)) statement = binary(BO_Comma, binary(BO_Div, zero, zero), call);
  }

  template <class... Operands> Expr *effects(Operands *...operands) const {
    Expr *all = literal(APSInt::get(0), context.IntTy, {});
    for (Expr *operand : {operands...})
      if (operand->HasSideEffects(context)) all = binary(BO_Comma, all, operand);
    return all;
  }

  Expr *literal(const APSInt &value, const Expr *replaced) const {
    QualType type = replaced->getType();
    if (type->isEnumeralType())
      type = context.getIntTypeForBitwidth(value.getBitWidth(), value.isSigned());
    return literal(value, type, replaced->getExprLoc());
  }

  Expr *literal(const APSInt &value, QualType type, SourceLocation at) const {
    return IntegerLiteral::Create(context, value.extOrTrunc(context.getIntWidth(type)), type, at);
  }

  Expr *binary(BinaryOperatorKind kind, Expr *left, Expr *right) const {
    return BinaryOperator::Create(context, left, right, kind, right->getType(), VK_PRValue,
                                  OK_Ordinary, right->getExprLoc(), {});
  }
};

} // namespace

void defineConstants(ASTContext &context, const Declarations &all) {
  Constants constants(context);
  for (DeclaratorDecl *declaration : all) constants.visit(declaration);
}

} // namespace hipspv
