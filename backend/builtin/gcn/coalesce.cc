#include "backend/builtin/gcn/coalesce.h"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

namespace wavediff::backend::gcn {
namespace {

// Copies are taken in program order and lists run backwards, so a short list meets only the head of
// a long one, and a long chain of phis costs linear time.
class Coalescer {
 public:
  Coalescer(const Function& function, Liveness& liveness)
      : function_(function),
        segments_(liveness.segments),
        latest_(liveness.latest),
        leaders_(function.slots.size()) {
    std::iota(leaders_.begin(), leaders_.end(), 0);
  }

  std::vector<uint32_t> Run() {
    for (const Instruction& copy : function_.code) {
      if (copy.kind == Kind::kCopy && copy.dst.IsVirtual() && copy.src[0].IsVirtual() &&
          copy.dst.file == copy.src[0].file) {
        TryToJoin(Find(copy.dst.id), Find(copy.src[0].id));
      }
    }
    for (uint32_t slot = 0; slot < leaders_.size(); ++slot) leaders_[slot] = Find(slot);
    return std::move(leaders_);
  }

 private:
  uint32_t Find(uint32_t slot) {
    while (leaders_[slot] != slot) slot = leaders_[slot] = leaders_[leaders_[slot]];
    return slot;
  }

  // Whole-wave code writes inactive lanes, where an ordinary register may hold other values. So the
  // copy out of it must stay a move under the outer exec mask.
  bool MustStayApart(const Slot& reg) const {
    return reg.pinned || (reg.whole_wave != 0 && !function_.faults.Has(Fault::kWwmCopyCoalesced));
  }

  void TryToJoin(uint32_t host_slot, uint32_t guest_slot) {
    const auto rank = [&](uint32_t slot) {
      const Slot& reg = function_.slots[slot];
      return std::tuple(reg.size, reg.whole_wave == 0, ~slot);
    };
    if (rank(host_slot) < rank(guest_slot)) std::swap(host_slot, guest_slot);
    const Slot& host = function_.slots[host_slot];
    const Slot& guest = function_.slots[guest_slot];
    if (host.first == guest.first) return;
    if (MustStayApart(function_.slots[host.first]) || MustStayApart(function_.slots[guest.first])) {
      return;
    }
    const int offset =
        static_cast<int>(host_slot - host.first) - static_cast<int>(guest_slot - guest.first);
    if (offset < 0 || offset + guest.size > host.size ||
        offset % Alignment(guest.file, guest.size) != 0) {
      return;
    }
    const uint32_t place = host.first + offset;
    for (uint32_t i = 0; i < guest.size; ++i) {
      if (Interfere(latest_[place + i], latest_[guest.first + i])) return;
    }
    for (uint32_t i = 0; i < guest.size; ++i) {
      latest_[place + i] = Merge(latest_[place + i], std::exchange(latest_[guest.first + i], 0));
      leaders_[guest.first + i] = place + i;
    }
  }

  bool Interfere(uint32_t a, uint32_t b) const {
    while (a != 0 && b != 0) {
      if (segments_[a].start < segments_[b].start) std::swap(a, b);
      if (segments_[a].start < segments_[b].end && segments_[a].value != segments_[b].value) {
        return true;
      }
      a = segments_[a].earlier;
    }
    return false;
  }

  uint32_t Merge(uint32_t a, uint32_t b) {
    uint32_t head = 0;
    uint32_t tail = 0;
    while (a != 0 || b != 0) {
      if (segments_[a].end < segments_[b].end) std::swap(a, b);
      const uint32_t next = std::exchange(a, segments_[a].earlier);
      if (tail != 0 && segments_[next].end > segments_[tail].start) {
        segments_[tail].start = std::min(segments_[tail].start, segments_[next].start);
        segments_[tail].earlier = 0;
        continue;
      }
      (tail == 0 ? head : segments_[tail].earlier) = next;
      tail = next;
      if (b == 0) break;  // The rest of the list hangs on it already.
    }
    return head;
  }

  const Function& function_;
  std::vector<Segment>& segments_;
  std::vector<uint32_t>& latest_;
  std::vector<uint32_t> leaders_;
};

}  // namespace

std::vector<uint32_t> Coalesce(const Function& function, Liveness& liveness) {
  return Coalescer(function, liveness).Run();
}

}  // namespace wavediff::backend::gcn
