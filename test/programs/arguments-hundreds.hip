// More scalar parameters than OpenCL or SPIR-V allow.
// chipStar's runtime cannot spill scalars.
// EXCLUDE: contract=chipstar
#include "case.h"

#define TEN(each, n) each(n##0) each(n##1) each(n##2) each(n##3) each(n##4) each(n##5) each(n##6) each(n##7) each(n##8) each(n##9)
#define HUNDRED(each, n) TEN(each, n##0) TEN(each, n##1) TEN(each, n##2) TEN(each, n##3) TEN(each, n##4) \
                         TEN(each, n##5) TEN(each, n##6) TEN(each, n##7) TEN(each, n##8) TEN(each, n##9)
#define MIXED(n) , signed char c##n, double d##n, bool b##n
#define POINTER(n) , const int *p##n
#define ADD_MIXED(n) sum = (sum * 3 + c##n + (long long)d##n + b##n) % 1000003;
#define ADD_POINTER(n) sum = (sum * 3 + *p##n) % 1000003;
#define MIXED_VALUES(n) , n % 100 - 50, n, n % 3 == 0
#define POINTER_VALUE(n) , values + n % 4

__global__ void mixed(long long *out HUNDRED(MIXED, 1)) { long long sum = 0; HUNDRED(ADD_MIXED, 1) out[0] = sum; }
__global__ void pointers(long long *out HUNDRED(POINTER, 1) HUNDRED(POINTER, 2)) {
  long long sum = 0;
  HUNDRED(ADD_POINTER, 1) HUNDRED(ADD_POINTER, 2) out[1] = sum;
}
int main() {
  long long *out = zeros<long long>(2);
  int *values = upload<int>({5, 6, 7, 8});
  mixed<<<1, 1>>>(out HUNDRED(MIXED_VALUES, 1));
  pointers<<<1, 1>>>(out HUNDRED(POINTER_VALUE, 1) HUNDRED(POINTER_VALUE, 2));
  show(out, 2);
}
