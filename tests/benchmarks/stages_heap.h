// Measures the heap, by replacing operator new and operator delete in the program that links this.
#pragma once

#include <cstdint>
#include <functional>

namespace wavediff {

// The most bytes that `work` holds at once, beyond those that were held before it. For one thread.
int64_t PeakHeapBytes(const std::function<void()>& work);

}  // namespace wavediff
