// cuBLASLt's product and its epilogues against plain loops.
#include "dense.h"

#include <cublasLt.h>

cublasLtHandle_t handle;
cudaStream_t stream;

double gelu(double x) { return x / 2 * (1 + std::tanh(std::sqrt(2 / M_PI) * (x + 0.044715 * x * x * x))); }

template <class T> cublasLtMatrixLayout_t layoutOf(Stored<T> &matrix, int count, bool isByRows) {
  cublasLtMatrixLayout_t layout;
  int64_t stride = matrix.stride;
  cublasLtOrder_t order = isByRows ? CUBLASLT_ORDER_ROW : CUBLASLT_ORDER_COL;
  OK(cublasLtMatrixLayoutCreate(&layout, typeOf<T>(), isByRows ? matrix.columns : matrix.rows, isByRows ? matrix.rows : matrix.columns, matrix.ld));
  OK(cublasLtMatrixLayoutSetAttribute(layout, CUBLASLT_MATRIX_LAYOUT_ORDER, &order, sizeof order));
  OK(cublasLtMatrixLayoutSetAttribute(layout, CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, &count, sizeof count));
  OK(cublasLtMatrixLayoutSetAttribute(layout, CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET, &stride, sizeof stride));
  return layout;
}

template <class T> void product(cublasLtEpilogue_t epilogue, float beta, bool isInPlace, int count = 1, bool isByRows = false) {
  int m = 8 + 8 * below(9), n = 8 + 8 * below(9), k = 8 + 8 * below(3);
  bool sumsOperand = epilogue >= CUBLASLT_EPILOGUE_BGRADA;
  auto transa = cublasOperation_t(!sumsOperand && below(2)), transb = cublasOperation_t(sumsOperand || below(2));
  setContext(epilogue, beta, isInPlace, count, isByRows, m, n, k, transa, transb);
  auto stored = [&](int rows, int columns, bool isTurned) { return isTurned ? Stored<T>(columns, rows, count, 1, 8) : Stored<T>(rows, columns, count, 1, 8); };
  Stored<T> a = stored(m, k, transa != isByRows), b = stored(k, n, transb != isByRows), c = stored(m, n, isByRows), other = stored(m, n, isByRows);
  Stored<T> &d = isInPlace ? c : other, auxiliary = stored(m, n, false), bias(epilogue == CUBLASLT_EPILOGUE_BGRADB ? n : m, 1);
  if (beta == 0) c.spoil();

  cublasLtMatmulDesc_t how;
  int64_t leading = auxiliary.ld;
  auto set = [&](auto attribute, auto value) { OK(cublasLtMatmulDescSetAttribute(how, attribute, &value, sizeof value)); };
  OK(cublasLtMatmulDescCreate(&how, CUBLAS_COMPUTE_32F, CUDA_R_32F));
  set(CUBLASLT_MATMUL_DESC_TRANSA, transa), set(CUBLASLT_MATMUL_DESC_TRANSB, transb), set(CUBLASLT_MATMUL_DESC_EPILOGUE, epilogue);
  if (epilogue & (4 | 16) || sumsOperand) set(CUBLASLT_MATMUL_DESC_BIAS_POINTER, bias.data);
  if (epilogue & 128) set(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER, auxiliary.data), set(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD, leading);
  auto first = layoutOf(a, count, isByRows), second = layoutOf(b, count, isByRows), result = layoutOf(c, count, isByRows);
  cublasLtMatmulPreference_t preference;
  cublasLtMatmulHeuristicResult_t choice;
  Array<float> workspace(1 << 18);
  size_t room = 1 << 20;
  int found = 0;
  OK(cublasLtMatmulPreferenceCreate(&preference)), OK(cublasLtMatmulPreferenceSetAttribute(preference, CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES, &room, sizeof room));
  OK(cublasLtMatmulAlgoGetHeuristic(handle, how, first, second, result, result, preference, 1, &choice, &found)), OK(found - 1);
  float alpha = 0.5;
  throughGraph(stream, d, [&] { OK(cublasLtMatmul(handle, how, &alpha, a, first, b, second, &beta, c, result, d, result, &choice.algo, workspace, room, stream)); });

  for (int batch = 0; batch < count; batch++) {
    Plain left = a.get(batch).after(transa != isByRows), right = b.get(batch).after(transb != isByRows), sums = 0.5 * (left * right) + double(beta) * c.get(batch).after(isByRows);
    Plain values(m, n, [&](int i, int j) {
      double value = sums(i, j).real() + (epilogue & 4 ? bias.at(i, 0).real() : 0), kept = auxiliary.at(i, j).real();
      if (epilogue & 64) return value * (gelu(kept + 1e-6) - gelu(kept - 1e-6)) / 2e-6;
      if (epilogue & 128) auxiliary.at(i, j) = value;
      return epilogue & 32 ? gelu(value) : epilogue & 2 ? std::fmax(value, 0) : value;
    });
    d.set(values.after(isByRows), batch);
    Plain summed = epilogue & 16 ? values : epilogue == CUBLASLT_EPILOGUE_BGRADA ? left : right.after(1);
    if (epilogue & 16 || sumsOperand) bias.set(summed * Plain(summed.columns, 1, [](int, int) { return 1; }));
  }
  // NVIDIA's GELU uses a fast tanh.
  double slack = epilogue & 96 && sizeof(T) == 4 ? 20 : 1;
  d.check("D", slack), auxiliary.check("auxiliary"), bias.check("bias", slack);
  OK(cublasLtMatmulDescDestroy(how)), OK(cublasLtMatmulPreferenceDestroy(preference));
  for (auto layout : {first, second, result}) OK(cublasLtMatrixLayoutDestroy(layout));
}

template <class T> void epilogues() {
  for (auto epilogue : {CUBLASLT_EPILOGUE_DEFAULT, CUBLASLT_EPILOGUE_RELU, CUBLASLT_EPILOGUE_BIAS, CUBLASLT_EPILOGUE_RELU_BIAS, CUBLASLT_EPILOGUE_GELU, CUBLASLT_EPILOGUE_GELU_BIAS,
                        CUBLASLT_EPILOGUE_GELU_AUX, CUBLASLT_EPILOGUE_GELU_AUX_BIAS, CUBLASLT_EPILOGUE_DGELU, CUBLASLT_EPILOGUE_DGELU_BGRAD, CUBLASLT_EPILOGUE_BGRADA,
                        CUBLASLT_EPILOGUE_BGRADB})
    for (int round = 0; round < 4; round++) product<T>(epilogue, round / 2, round % 2);
  product<T>(CUBLASLT_EPILOGUE_DEFAULT, 1, false, 3), product<T>(CUBLASLT_EPILOGUE_BIAS, 1, true, 2), product<T>(CUBLASLT_EPILOGUE_DEFAULT, 1, false, 2, true);
}

int main() {
  OK(cublasLtCreate(&handle)), OK(cudaStreamCreate(&stream));
  epilogues<float>(), epilogues<__half>(), epilogues<__nv_bfloat16>();

  Stored<float> a(8, 4);
  cublasLtMatmulDesc_t how;
  cublasLtMatmulDescCreate(&how, CUBLAS_COMPUTE_32F, CUDA_R_32F);
  float one = 1;
  auto layout = layoutOf(a, 1, false);
  SHOW("sizes that differ", cublasLtMatmul(handle, how, &one, a, layout, a, layout, &one, a, layout, a, layout, nullptr, nullptr, 0, stream));
  SHOW("attribute of another size", cublasLtMatmulDescSetAttribute(how, CUBLASLT_MATMUL_DESC_BIAS_POINTER, &one, sizeof one));
  SHOW("failures", failures);
}
