// The register allocator: a linear scan over each channel, whose temps the scheduler has chosen.
//
// An instruction writes only the active lanes, so what a lane holds while it is off is safe. That
// is why a value made in a loop and read after it need not be live all round the loop.
#include <algorithm>
#include <string>
#include <vector>

#include "backend/builtin/r600/passes.h"
#include "base/errors.h"

namespace wavediff::backend::r600 {
namespace {

// A bundle reads at an even time and writes just after it, so it may reuse what it reads last.
using Time = uint32_t;

struct Interval {
  Time start = 0;
  Time end = 0;  // 0 if the temp is not in use.
};

class Liveness {
 public:
  Liveness(const Function& function, const Schedule& schedule)
      : temps_(function.temps), intervals_(temps_.size()), lasts_to_end_of_(temps_.size()) {
    order_.reserve(temps_.size());
    VisitAccesses(function, schedule, *this);
    for (const Temp temp : order_) {
      intervals_[temp].end = std::max(intervals_[temp].end, loops_[lasts_to_end_of_[temp]].end);
    }
  }

  const Interval& operator[](Temp temp) const { return intervals_[temp]; }
  // The temps in use, by their first appearance.
  const std::vector<Temp>& order() const { return order_; }

  void Advance() { now_ += 2; }
  void Mark(Marker marker) {
    if (marker == Marker::kLoop) {
      open_loops_.push_back(loops_.size());
      loops_.push_back({.start = now_});
    } else if (marker == Marker::kEndLoop) {
      loops_[open_loops_.back()].end = now_;
      open_loops_.pop_back();
    }
  }
  void Read(Temp temp) {
    Touch(temp, now_);
    // What comes from before a loop is read again in its next iteration.
    for (const uint32_t loop : open_loops_) {
      if (loops_[loop].start < intervals_[temp].start) continue;
      if (lasts_to_end_of_[temp] == 0 || loops_[lasts_to_end_of_[temp]].end != 0) {
        lasts_to_end_of_[temp] = loop;
      }
      break;
    }
  }
  void Write(Temp temp) { Touch(temp, now_ + 1); }

 private:
  void Touch(Temp temp, Time time) {
    Interval& interval = intervals_[temp];
    if (interval.end == 0) {
      order_.push_back(temp);
      // No store replaces a whole array, so one that first appears in a loop may live round it.
      const bool spans_loop = temps_[temp].array_length != 0 && !open_loops_.empty();
      interval.start = spans_loop ? loops_[open_loops_.front()].start : time;
    }
    interval.end = time;
  }

  const std::vector<TempInfo>& temps_;
  std::vector<Interval> intervals_;
  std::vector<uint32_t> lasts_to_end_of_;  // By temp: a loop, or 0.
  std::vector<Temp> order_;
  std::vector<Interval> loops_ = {Interval{}};
  std::vector<uint32_t> open_loops_;
  Time now_ = 0;
};

class Allocator {
 public:
  Allocator(Function& function, const Schedule& schedule)
      : function_(function), live_(function, schedule), is_placed_(function.groups.size()) {}

  void Run() {
    for (const Temp temp : live_.order()) {
      const TempInfo& info = function_.temps[temp];
      if (info.group == kNoGroup) {
        Assign(temp, FindRegisters(temp));
      } else if (is_placed_[info.group] == 0) {
        is_placed_[info.group] = 1;
        PlaceGroup(function_.groups[info.group]);
      }
    }
    function_.setup.gprs = std::max(function_.setup.gprs, 1U);
  }

 private:
  [[noreturn]] static void RunOut() {
    throw base::Unsupported("more than " + std::to_string(kUsableGprs) +
                            " registers on an R600 chip");
  }

  uint32_t Length(Temp temp) const {
    return std::max<uint32_t>(function_.temps[temp].array_length, 1);
  }

  bool IsFree(Temp temp, uint32_t gpr) const {
    return busy_until_[function_.temps[temp].channel][gpr] < live_[temp].start;
  }

  uint32_t FindRegisters(Temp temp) const {
    const uint32_t length = Length(temp);
    uint32_t run = 0;
    for (uint32_t gpr = 0; gpr < kUsableGprs; ++gpr) {
      run = IsFree(temp, gpr) ? run + 1 : 0;
      if (run == length) return gpr + 1 - length;
    }
    RunOut();
  }

  void Assign(Temp temp, uint32_t gpr) {
    TempInfo& info = function_.temps[temp];
    info.gpr = gpr;
    std::fill_n(busy_until_[info.channel].begin() + gpr, Length(temp), live_[temp].end);
    function_.setup.gprs = std::max(function_.setup.gprs, gpr + Length(temp));
  }

  // Inputs come first in the order, so their registers are still free.
  void PlaceGroup(const Group& group) {
    const auto is_unused = [&](Temp member) { return live_[member].end == 0; };
    uint32_t gpr = group.input_gpr.value_or(0);
    const auto fits = [&](Temp member) { return is_unused(member) || IsFree(member, gpr); };
    while (!std::ranges::all_of(group.members, fits)) {
      if (++gpr == kUsableGprs) RunOut();
    }
    for (const Temp member : group.members) {
      if (!is_unused(member)) Assign(member, gpr);
    }
  }

  Function& function_;
  Liveness live_;
  std::vector<uint8_t> is_placed_;  // By group.
  std::array<std::array<Time, kUsableGprs>, kChannels> busy_until_ = {};
};

}  // namespace

void AllocateRegisters(Function& function, const Schedule& schedule) {
  Allocator(function, schedule).Run();
}

}  // namespace wavediff::backend::r600
