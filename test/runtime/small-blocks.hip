// PoCL's time to free a block grows with the number of its blocks, so small ones share a few.
//
// RUN: hipcc -O1 %s -o %t
// RUN: %pocl POCL_DEBUG=memory %t 2> %t.log
// RUN: count=$(grep -c 'Allocated SVM' %t.log) && test $count -gt 0 && test $count -lt 200
#include <hip/hip_runtime.h>
#include "Inputs/check.h"
#include <algorithm>

struct Block {
  char *start;
  size_t size;
  char mark;

  explicit Block(int number) : size(1 + number * 37 % 3000), mark(1 + number % 127) {
    OK(hipHostMalloc(&start, size));
    CHECK((uintptr_t)start % 256 == 0 && holds_only(0));
    memset(start, mark, size);
  }
  bool holds_only(char byte) const { return std::count(start, start + size, byte) == size; }
  void free() {
    CHECK(holds_only(mark));
    OK(hipHostFree(start));
  }
};

int main() {
  constexpr int COUNT = 20000;
  std::vector<Block> blocks;
  for (int i = 0; i < COUNT; i++) blocks.emplace_back(i);
  for (int i = 0; i < COUNT; i += 3) blocks[i].free();
  for (int i = 0; i < COUNT; i += 3) blocks[i] = Block(i + 1);
  for (Block &block : blocks) block.free();
  return failures;
}
