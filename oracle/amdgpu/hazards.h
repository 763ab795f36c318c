// Dependencies that the chip does not check, and that the compiler must space out with wait states.
// Each instruction in between is one wait state, counted along the path that the wave took.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "oracle/amdgpu/code.h"

namespace wavediff::oracle::amdgpu {

class Hazards {
 public:
  void Reset() { *this = {}; }

  // Raises an alarm if the step comes too soon after another, and then remembers it. The step must
  // be one of the code's own.
  void Issue(const Code& code, const Step& step, bool scalar_load_pending);

 private:
  struct Rule;
  void Check(const Code& code, const Step& step) const;
  void CheckVectorAlu(const Code& code, const Step& step) const;
  void CheckSetreg(const Code& code, const Step& step) const;
  void TrackVccz(const Code& code, const Step& step, bool scalar_load_pending);
  // No producer of `rule` within its wait states may have written `registers`.
  void RequireSettled(const Code& code, const Step& step, const Rule& rule,
                      Registers registers) const;
  template <typename Predicate>
  void Require(const Code& code, const Step& step, const Rule& rule, Predicate is_producer) const;
  const Step* Previous(uint32_t distance) const { return recent_[(issued_ - distance) % kWindow]; }

  static constexpr uint32_t kWindow = 8;  // More than any rule's wait states.
  std::array<const Step*, kWindow> recent_ = {};
  uint32_t issued_ = 0;
  const Step* vccz_spoiler_ = nullptr;  // The scalar load after which vccz cannot be trusted.
};

}  // namespace wavediff::oracle::amdgpu
