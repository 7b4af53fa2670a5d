// Thrust's sort and scan, whose blocks wait for one another through inline PTX.
//
// RUN: cucc --extended-lambda %s -o %t 2>&1 | count 0
// RUN: %cpu %t
#include <algorithm>
#include <numeric>
#include <thrust/device_vector.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <vector>

int main() {
  std::vector<unsigned> wanted(300000), got(wanted.size());
  for (size_t i = 0; i < wanted.size(); i++) wanted[i] = i * 2654435761u;
  thrust::device_vector<unsigned> numbers(wanted);
  thrust::sort(numbers.begin(), numbers.end());
  thrust::inclusive_scan(numbers.begin(), numbers.end(), numbers.begin());
  thrust::copy(numbers.begin(), numbers.end(), got.begin());
  std::sort(wanted.begin(), wanted.end());
  std::partial_sum(wanted.begin(), wanted.end(), wanted.begin());
  return got != wanted;
}
