#include "oracle/amdgpu/alarms.h"

#include <fmt/format.h>

#include <utility>

namespace wavediff::oracle::amdgpu {

Alarm MakeAlarm(const Code& code, const Step& step, Verdict verdict, std::string_view rule,
                std::string_view predicate) {
  return {.verdict = verdict,
          .rule = std::string(rule),
          .address = step.address,
          .text = fmt::format("{} {}", code.Quote(step.index), predicate)};
}

Alarm MissingWait(const Code& code, const Step& step, uint32_t cause, std::string_view rule,
                  std::string_view predicate) {
  Alarm alarm = MakeAlarm(code, step, Verdict::kMissingWait, rule, predicate);
  alarm.suspect = Suspect::kWaitcnt;
  alarm.cause = code.steps()[cause].address;
  return alarm;
}

void RaiseInvalid(const Code& code, const Step& step, std::string_view rule,
                  std::string_view predicate) {
  throw MakeAlarm(code, step, Verdict::kInvalidCode, rule, predicate);
}

void RaiseBadAccess(const Code& code, const Step& step, LaneMask lanes, std::string_view rule,
                    std::string_view predicate) {
  Alarm alarm = MakeAlarm(code, step, Verdict::kBadAccess, rule, predicate);
  alarm.lanes = lanes;
  throw std::move(alarm);
}

void RaiseUnsupported(const Code& code, const Step& step, std::string_view feature) {
  throw MakeAlarm(code, step, Verdict::kUnsupported, "not-modelled",
                  fmt::format("needs {}, which the GCN machine does not model", feature));
}

}  // namespace wavediff::oracle::amdgpu
