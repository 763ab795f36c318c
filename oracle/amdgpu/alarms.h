// How a run stops. An Alarm is thrown from wherever it is noticed, and Machine::Run catches it.
#pragma once

#include <string_view>

#include "oracle/amdgpu/code.h"

namespace wavediff::oracle::amdgpu {

// Its text is the quoted step and then `predicate`, such as "reads two scalars".
Alarm MakeAlarm(const Code& code, const Step& step, Verdict verdict, std::string_view rule,
                std::string_view predicate);
// `cause` is the index of the earlier step.
Alarm MissingWait(const Code& code, const Step& step, uint32_t cause, std::string_view rule,
                  std::string_view predicate);

[[noreturn]] void RaiseInvalid(const Code& code, const Step& step, std::string_view rule,
                               std::string_view predicate);
[[noreturn]] void RaiseBadAccess(const Code& code, const Step& step, LaneMask lanes,
                                 std::string_view rule, std::string_view predicate);
[[noreturn]] void RaiseUnsupported(const Code& code, const Step& step,
                                   std::string_view feature = "this opcode");

}  // namespace wavediff::oracle::amdgpu
