#include "tests/benchmarks/stages_heap.h"

#include <malloc.h>

#include <algorithm>
#include <cstdlib>
#include <new>

namespace wavediff {
namespace {

struct Meter {
  int64_t held = 0;
  int64_t peak = 0;
};

// Null while nothing is measured. The allocation functions can be told in no other way.
Meter*& CurrentMeter() {
  static Meter* meter = nullptr;
  return meter;
}

void* Counted(void* block) {
  if (block == nullptr) throw std::bad_alloc();
  if (Meter* meter = CurrentMeter()) {
    meter->held += static_cast<int64_t>(malloc_usable_size(block));
    meter->peak = std::max(meter->peak, meter->held);
  }
  return block;
}

void Release(void* block) {
  if (Meter* meter = CurrentMeter()) meter->held -= static_cast<int64_t>(malloc_usable_size(block));
  std::free(block);
}

}  // namespace

int64_t PeakHeapBytes(const std::function<void()>& work) {
  Meter meter;
  CurrentMeter() = &meter;
  try {
    work();
  } catch (...) {
    CurrentMeter() = nullptr;
    throw;
  }
  CurrentMeter() = nullptr;
  return meter.peak;
}

}  // namespace wavediff

// The library's array and nothrow forms call these.
void* operator new(size_t size) { return wavediff::Counted(std::malloc(size)); }
void* operator new(size_t size, std::align_val_t alignment) {
  return wavediff::Counted(memalign(static_cast<size_t>(alignment), size));
}
void operator delete(void* block) noexcept { wavediff::Release(block); }
void operator delete(void* block, size_t /*size*/) noexcept { wavediff::Release(block); }
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept {
  wavediff::Release(block);
}
void operator delete(void* block, size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
  wavediff::Release(block);
}
