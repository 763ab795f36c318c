#include "backend/aco/command_stream.h"

#include <algorithm>
#include <stdexcept>

namespace wavediff::backend::aco {
namespace {

constexpr uint32_t kPadding = 0xffff1000;
constexpr uint8_t kDispatch = 0x15;
constexpr uint8_t kDraw = 0x2d;
constexpr uint8_t kCall = 0x3f;
constexpr int kDeepestCall = 16;

// A packet that sets registers.
struct Setter {
  uint8_t opcode;
  uint32_t base;
  enum : uint8_t {
    kRun,     // An offset, then the values from there on.
    kPairs,   // Offsets and values in turn.
    kPacked,  // A count, then two offsets in one word and their two values, and so on.
  } form;
};
constexpr uint32_t kShader = 0xb000;
constexpr uint32_t kContext = 0x28000;
constexpr uint32_t kGlobal = 0x30000;
constexpr Setter kSetters[] = {{0x76, kShader, Setter::kRun},    {0x9b, kShader, Setter::kRun},
                               {0x69, kContext, Setter::kRun},   {0x79, kGlobal, Setter::kRun},
                               {0xba, kShader, Setter::kPairs},  {0xb8, kContext, Setter::kPairs},
                               {0xbb, kShader, Setter::kPacked}, {0xbd, kShader, Setter::kPacked},
                               {0xb9, kContext, Setter::kPacked}};

}  // namespace

Registers::Registers(Kernel& kernel) {
  for (const std::span<const uint32_t> commands : kernel.submitted()) {
    if (Read(kernel, commands, 0)) return;
  }
  throw std::runtime_error("the driver submitted no draw or dispatch");
}

std::optional<uint32_t> Registers::Find(uint32_t address) const {
  const auto entry = values_.find(address);
  return entry != values_.end() ? std::optional(entry->second) : std::nullopt;
}

bool Registers::Read(Kernel& kernel, std::span<const uint32_t> commands, int depth) {
  while (!commands.empty()) {
    const uint32_t header = commands[0];
    const size_t count = header >> 30 == 3 && header != kPadding ? (header >> 16 & 0x3fff) + 1 : 0;
    const auto body = commands.subspan(1, std::min(count, commands.size() - 1));
    commands = commands.subspan(1 + body.size());
    if (body.empty()) continue;
    const auto opcode = static_cast<uint8_t>(header >> 8);
    if (opcode == kDispatch) values_[kDispatchInitiator] = body.back();
    if (opcode == kDispatch || opcode == kDraw) return true;
    if (opcode == kCall && body.size() >= 3 && depth < kDeepestCall) {
      const std::span<const uint32_t> called = kernel.MemoryAt(body[0] | uint64_t{body[1]} << 32);
      if (Read(kernel, called.first(std::min<size_t>(called.size(), body[2] & 0xfffff)), depth + 1))
        return true;
    }
    const auto* setter = std::ranges::find(kSetters, opcode, &Setter::opcode);
    if (setter == std::end(kSetters)) continue;
    switch (setter->form) {
      case Setter::kRun:
        for (size_t i = 1; i < body.size(); ++i) Set(setter->base, body[0] + i - 1, body[i]);
        break;
      case Setter::kPairs:
        for (size_t i = 0; i + 1 < body.size(); i += 2) Set(setter->base, body[i], body[i + 1]);
        break;
      case Setter::kPacked:
        for (size_t i = 1; i + 2 < body.size(); i += 3) {
          Set(setter->base, body[i], body[i + 1]);
          Set(setter->base, body[i] >> 16, body[i + 2]);
        }
        break;
    }
  }
  return false;
}

}  // namespace wavediff::backend::aco
