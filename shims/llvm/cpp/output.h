#pragma once

#include <llvm/ADT/StringRef.h>

// Mirrors `ffi::Text`.
struct Text {
  const char *data;
  size_t length;
  operator llvm::StringRef() const { return {data, length}; }
};

// Appends to a Rust `Vec<u8>`.
extern "C" void hipspvAppend(void *output, const char *data, size_t length);

inline void append(void *output, llvm::StringRef bytes) {
  hipspvAppend(output, bytes.data(), bytes.size());
}
