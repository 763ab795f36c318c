#include "backend/builtin/gcn/liveness.h"

#include <algorithm>
#include <utility>

namespace wavediff::backend::gcn {
namespace {

enum Follower : uint8_t { kWave = 1, kLanes = 2 };

struct Edge {
  uint32_t from = 0;
  uint32_t next = 0;  // Into the same block, or 0.
  uint8_t followers = 0;
};

struct Block {
  uint32_t start = 0;  // Points.
  uint32_t end = 0;
  uint32_t first_edge = 0;
  // These are about the slot that is being traced, if `stamp` is that slot's.
  uint32_t stamp = 0;
  uint32_t last_segment = 0;
};

bool EndsBlock(const Instruction& instruction) {
  return instruction.kind == Kind::kBranch || instruction.kind == Kind::kLaneJump ||
         instruction.Is(Opcode::s_endpgm);
}

uint8_t TakenBy(const Instruction& last) {
  if (last.kind == Kind::kLaneJump) return kLanes;
  if (last.kind != Kind::kBranch) return 0;
  return last.Has(kWaveOnly) ? kWave : kWave | kLanes;
}

uint8_t FallenThroughBy(const Instruction& last) {
  if (last.Is(Opcode::s_endpgm)) return 0;
  if (last.kind == Kind::kLaneJump || last.Is(Opcode::s_branch)) {
    return (kWave | kLanes) & ~TakenBy(last);
  }
  return kWave | kLanes;
}

class Analysis {
 public:
  explicit Analysis(const Function& function)
      : function_(function), code_(function.code), slots_(function.slots.size()) {
    result_.latest.resize(function.slots.size());
    result_.segments.reserve(2 * function.slots.size());
  }

  Liveness Run() {
    FindBlocks();
    ScanBlocks();
    NumberValues();
    for (uint32_t slot = 0; slot < slots_.size(); ++slot) {
      if (slots_[slot].crosses_blocks) TraceAcrossBlocks(slot);
    }
    for (uint32_t slot = 0; slot < slots_.size(); ++slot) {
      for (uint32_t s = result_.latest[slot]; s != 0; s = result_.segments[s].earlier) {
        result_.segments[s].value = slots_[slot].value;
      }
    }
    return std::move(result_);
  }

 private:
  struct SlotFacts {
    uint32_t value = 0;
    uint32_t writes = 0;
    bool crosses_blocks = false;
  };

  void FindBlocks() {
    std::vector<uint32_t> block_of_label(function_.label_count);
    block_of_.reserve(code_.size());
    for (size_t i = 0; i < code_.size(); ++i) {
      const bool is_label = code_[i].kind == Kind::kLabel;
      if (i == 0 || is_label || EndsBlock(code_[i - 1])) blocks_.push_back({.start = ReadPoint(i)});
      blocks_.back().end = ReadPoint(i + 1);
      block_of_.push_back(static_cast<uint32_t>(blocks_.size() - 1));
      if (is_label) block_of_label[code_[i].immediate] = block_of_.back();
    }
    edges_.reserve(2 * blocks_.size() + 1);
    edges_.emplace_back();
    for (uint32_t from = 0; from < blocks_.size(); ++from) {
      const Instruction& last = code_[blocks_[from].end / 2 - 1];
      if (TakenBy(last) != 0) AddEdge(from, block_of_label[last.immediate], TakenBy(last));
      if (from + 1 < blocks_.size()) AddEdge(from, from + 1, FallenThroughBy(last));
    }
  }

  void AddEdge(uint32_t from, uint32_t to, uint8_t followers) {
    edges_.push_back({from, blocks_[to].first_edge, followers});
    blocks_[to].first_edge = static_cast<uint32_t>(edges_.size() - 1);
  }

  void AddSegment(uint32_t slot, uint32_t start, uint32_t end) {
    result_.segments.push_back({start, end, result_.latest[slot]});
    result_.latest[slot] = static_cast<uint32_t>(result_.segments.size() - 1);
  }

  void Read(Operand operand, size_t i) {
    const uint32_t block_start = blocks_[block_of_[i]].start;
    for (uint32_t slot = operand.id; slot < operand.id + operand.size; ++slot) {
      Segment& latest = result_.segments[result_.latest[slot]];
      if (latest.end > block_start) {
        latest.end = WritePoint(i);
      } else {
        AddSegment(slot, block_start, WritePoint(i));
        slots_[slot].crosses_blocks = true;
      }
    }
  }

  void ScanBlocks() {
    for (size_t i = 0; i < code_.size(); ++i) {
      const Instruction& instruction = code_[i];
      for (const Operand source : instruction.src) {
        if (source.IsVirtual()) Read(source, i);
      }
      const Operand dst = instruction.dst;
      if (!dst.IsVirtual()) continue;
      if (instruction.Has(kReadsDst)) Read(dst, i);
      for (uint32_t slot = dst.id; slot < dst.id + dst.size; ++slot) {
        AddSegment(slot, WritePoint(i), WritePoint(i) + 1);
        // The two steps of an interpolation are one definition: nothing reads it between them.
        if (!instruction.Is(Opcode::v_interp_p2_f32)) ++slots_[slot].writes;
      }
    }
  }

  // A copy has the value of its source, if neither is ever written again.
  void NumberValues() {
    for (uint32_t slot = 0; slot < slots_.size(); ++slot) slots_[slot].value = slot;
    for (const Instruction& copy : code_) {
      if (copy.kind != Kind::kCopy || !copy.dst.IsVirtual() || !copy.src[0].IsVirtual()) continue;
      for (uint32_t i = 0; i < copy.dst.size; ++i) {
        SlotFacts& dst = slots_[copy.dst.id + i];
        const SlotFacts& source = slots_[copy.src[0].id + i];
        if (dst.writes == 1 && source.writes == 1) dst.value = source.value;
      }
    }
  }

  // Walks back from each block that reads the slot before writing it. The walk stops above the
  // first write: a path that skips it leaves junk that no lane uses.
  void TraceAcrossBlocks(uint32_t slot) {
    const uint32_t stamp = slot + 1;
    uint32_t first_block = 0;
    found_.clear();
    for (uint32_t s = std::exchange(result_.latest[slot], 0); s != 0;) {
      const Segment& segment = result_.segments[s];
      first_block = block_of_[segment.start / 2];
      Block& block = blocks_[first_block];
      if (std::exchange(block.stamp, stamp) != stamp) block.last_segment = found_.size();
      if (segment.start == block.start) work_.push_back(first_block);
      found_.push_back(segment);
      s = segment.earlier;
    }
    const uint8_t follower = function_.slots[slot].file == File::kVgpr ? kLanes : kWave;
    while (!work_.empty()) {
      uint32_t edge = blocks_[work_.back()].first_edge;
      for (work_.pop_back(); edge != 0; edge = edges_[edge].next) {
        const uint32_t from = edges_[edge].from;
        if ((edges_[edge].followers & follower) != 0 && from >= first_block) LiveOut(from, stamp);
      }
    }
    StoreFound(slot);
  }

  void LiveOut(uint32_t id, uint32_t stamp) {
    Block& block = blocks_[id];
    if (std::exchange(block.stamp, stamp) == stamp) {
      found_[block.last_segment].end = block.end;
      return;
    }
    block.last_segment = found_.size();
    found_.push_back({block.start, block.end});
    work_.push_back(id);
  }

  void StoreFound(uint32_t slot) {
    std::ranges::sort(found_, {}, &Segment::start);
    for (const Segment& segment : found_) {
      const uint32_t latest = result_.latest[slot];
      if (latest != 0 && result_.segments[latest].end >= segment.start) {
        result_.segments[latest].end = segment.end;
      } else {
        AddSegment(slot, segment.start, segment.end);
      }
    }
  }

  const Function& function_;
  const std::vector<Instruction>& code_;
  Liveness result_;
  std::vector<SlotFacts> slots_;
  std::vector<Block> blocks_;
  std::vector<uint32_t> block_of_;
  std::vector<Edge> edges_;
  std::vector<Segment> found_;
  std::vector<uint32_t> work_;
};

}  // namespace

Liveness ComputeLiveness(const Function& function) { return Analysis(function).Run(); }

}  // namespace wavediff::backend::gcn
