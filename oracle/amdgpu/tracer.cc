#include "oracle/amdgpu/tracer.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <string>

#include "isa/gcn/print.h"

namespace wavediff::oracle::amdgpu {
namespace {

// Registers have no types, so a word that makes a float of everyday size is shown as one too.
std::string WordText(uint32_t bits) {
  const auto integer = static_cast<int32_t>(bits);
  if (integer > -0x10000 && integer < 0x10000) return std::to_string(integer);
  const float size = std::fabs(AsFloat(bits));
  if (size > 1e-6F && size < 1e9F) return fmt::format("{:#010x} ({})", bits, AsFloat(bits));
  return fmt::format("{:#010x}", bits);
}

class Tracer : public Watcher {
 public:
  explicit Tracer(const Context& context)
      : context_(context),
        lane_(context.options.trace_lane & (context.code.program().wave_size - 1)) {}

  void Before(const Wave& wave, const Step& step) override {
    if (wave.index != wave_) {
      wave_ = wave.index;
      context_.options.trace(fmt::format("wave {}, showing lane {}", wave.index, lane_));
    }
    exec_ = wave.exec();
    line_ = fmt::format("{:#06x}  exec {:0{}x} ", Bytes(step.address), exec_.bits(), wave.size / 4);
    const std::span<const isa::WaitField> fields = context_.chip().wait_fields;
    for (const isa::WaitField& field : fields) {
      if (&*std::ranges::find(fields, field.counter, &isa::WaitField::counter) != &field) continue;
      line_ += fmt::format(" {} {:<{}}", field.counter.substr(0, field.counter.rfind("cnt")),
                           wave.scoreboard.Count(context_.code, field), field.most() > 9 ? 2 : 1);
    }
    const isa::Target target = context_.code.program().target();
    line_ += "  " + (step.unit == Unit::kNone ? "?" : Print(target, step.instruction));
  }

  void After(const Wave& wave, const Step& step) override {
    std::string results;
    for (const Registers written : step.writes) results += Values(wave, step, written);
    if (step.unit == Unit::kExport) {
      for (const Registers read : step.reads) results += Values(wave, step, read);
    }
    if (step.Has(Trait::kWritesScc)) results += fmt::format(" scc={:d}", wave.scc);
    context_.options.trace(results.empty() ? line_ : fmt::format("{:<100} ;{}", line_, results));
    line_.clear();
  }

  // The instruction that raised an alarm.
  void Finish() override {
    if (!line_.empty()) context_.options.trace(line_);
  }

 private:
  std::string Values(const Wave& wave, const Step& step, Registers registers) const {
    const Code& code = context_.code;
    if (registers.is_vector && !exec_.Has(lane_)) return "";
    if (registers.IsScalar() && registers.count == 2 && step.unit != Unit::kScalarMemory) {
      return fmt::format(" {}={:016x}", code.Name(registers), wave.Pair(registers.first));
    }
    std::string text;
    for (uint32_t number = registers.first; number < registers.end(); ++number) {
      const Registers one = {static_cast<uint16_t>(number), 1, registers.is_vector};
      const uint32_t bits = one.is_vector ? wave.vgprs[one.first][lane_] : wave.sgprs[one.first];
      text += fmt::format(" {}={}", code.Name(one), WordText(bits));
    }
    return text;
  }

  const Context& context_;
  int lane_;
  std::optional<uint32_t> wave_;
  LaneMask exec_;
  std::string line_;
};

}  // namespace

std::unique_ptr<Watcher> MakeTracer(const Context& context) {
  return std::make_unique<Tracer>(context);
}

}  // namespace wavediff::oracle::amdgpu
