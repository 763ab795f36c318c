// DS instructions: the local data share, and the permutations that borrow its crossbar.
#include <algorithm>

#include "oracle/amdgpu/alarms.h"
#include "oracle/amdgpu/cross_lane.h"
#include "oracle/amdgpu/memory_ops.h"
#include "oracle/amdgpu/units.h"

namespace wavediff::oracle::amdgpu {
namespace {

void Permute(Wave& wave, const Step& step) {
  const Instruction& in = step.instruction;
  const LaneMask exec = wave.exec();
  const Row& data = wave.vgprs[in.src[in.opcode == Opcode::ds_swizzle_b32 ? 0 : 1].value];
  Row result = {};
  for (const int lane : exec) {
    const int other = SourceLane(wave, step, lane);
    if (in.opcode == Opcode::ds_permute_b32) {
      result[other] = data[lane];
    } else if (exec.Has(other)) {
      result[lane] = data[other];
    }
  }
  CopyLanes(wave.vgprs[in.dst.value], result, exec);
}

// The offset and the data register of each dword that a lane accesses.
struct Elements {
  int count = 0;
  std::array<uint32_t, 4> offsets = {};
  std::array<uint32_t, 4> data = {};
};

Elements ElementsOf(const Step& step, MemoryOp op) {
  const Instruction& in = step.instruction;
  const int addresses = step.Has(Trait::kTwoOffsets) ? 2 : 1;
  const int width = op.Writes() ? step.reads[1].count : step.writes[kDstSlot].count / addresses;
  const bool by_64 = step.Has(Trait::kStride64);
  Elements elements;
  for (int i = 0; i < addresses; ++i) {
    const uint32_t offset = addresses == 1
                                ? in.immediate
                                : (in.immediate >> (8 * i) & 0xff) * width * 4 * (by_64 ? 64 : 1);
    for (int dword = 0; dword < width; ++dword, ++elements.count) {
      elements.offsets[elements.count] = offset + dword * 4;
      elements.data[elements.count] = in.src[1 + i].value + dword;
    }
  }
  return elements;
}

class LdsAccess {
 public:
  LdsAccess(Context& context, Wave& wave, const Step& step)
      : context_(context),
        wave_(wave),
        step_(step),
        in_(step.instruction),
        op_(MemoryOpOf(in_.opcode)) {
    if (context.chip().lds_limited_by_m0 && !in_.src[0].IsNone())
      limit_ = std::min(limit_, wave.m0());
  }

  void Run() {
    if (in_.src[0].IsNone()) return Count();
    const Elements elements = ElementsOf(step_, op_);
    const Registers dst = step_.writes[kDstSlot];
    for (const int lane : wave_.exec()) {
      shader::Vec4Bits words = {};
      const uint32_t base = wave_.vgprs[in_.src[0].value][lane];
      if (step_.Has(Trait::kAtomic)) {
        words = Atomic(base + elements.offsets[0], elements.count, lane);
      } else {
        for (int i = 0; i < elements.count; ++i)
          words[i] =
              Transfer(base + elements.offsets[i], wave_.vgprs[elements.data[i]][lane], lane, i);
      }
      for (int i = 0; i < dst.count; ++i) {
        uint32_t& cell = wave_.vgprs[dst.first + i][lane];
        cell = Deposit(op_, cell, words[i]);
      }
    }
  }

 private:
  // Null if it is out of range.
  uint32_t* Reach(MemoryOp op, uint32_t address, int lane, int element) {
    const bool inside = address < limit_;
    context_.Note({inside ? Space::kLds : Space::kOutOfRange, static_cast<uint8_t>(lane),
                   static_cast<uint8_t>(element), 0, address / 4, op.BytesAt(address)});
    return inside ? &context_.lds[address / 4] : nullptr;
  }

  // The chips before gfx9 ignore the address bits that would misalign it.
  uint32_t Transfer(uint32_t address, uint32_t data, int lane, int element) {
    if (context_.chip().lds_limited_by_m0) address &= -op_.bytes;
    return ByBytes(op_, address, data, [&](MemoryOp op, uint32_t at, uint32_t part) -> uint32_t {
      uint32_t* word = Reach(op, at, lane, element);
      if (word == nullptr) return 0;
      if (op.Writes()) *word = Insert(op, *word, at, part);
      return Extract(op, *word, at);
    });
  }

  shader::Vec4Bits Atomic(uint32_t address, size_t words, int lane) {
    address &= -(4 * words);
    uint32_t* cell = Reach(op_, address, lane, 0);
    if (cell == nullptr || (words > 1 && Reach(op_, address + 4, lane, 1) == nullptr)) return {};
    const Row* data = &wave_.vgprs[in_.src[1].value];
    const Row* comparand = in_.src[2].IsNone() ? data : &wave_.vgprs[in_.src[2].value];
    if (step_.Has(Trait::kComparandFirst)) std::swap(data, comparand);
    const uint64_t old = Update(op_.action, {cell, words}, data, comparand, lane);
    return {static_cast<uint32_t>(old), static_cast<uint32_t>(old >> 32)};
  }

  // ds_append and ds_consume count the lanes that are on, and give them all the old value.
  void Count() {
    const LaneMask exec = wave_.exec();
    if (exec.None()) return;
    uint32_t* cell = Reach(op_, in_.immediate, *exec.begin(), 0);
    Row row;
    Fill(row, exec.Count());
    Fill(row, cell != nullptr ? Update(op_.action, {cell, 1}, &row, &row, 0) : 0);
    CopyLanes(wave_.vgprs[in_.dst.value], row, exec);
  }

  Context& context_;
  Wave& wave_;
  const Step& step_;
  const Instruction& in_;
  const MemoryOp op_;
  uint32_t limit_ = context_.lds.size() * 4;
};

}  // namespace

void RunLds(Context& context, Wave& wave, const Step& step) {
  if (step.instruction.gds) RaiseUnsupported(context.code, step, "the global data share");
  if (step.Does(Action::kPermute)) {
    if (step.opcode() == Opcode::ds_swizzle_b32 &&
        step.instruction.immediate >=
            (context.chip().has_dpp ? kSwizzleFftMode : kSwizzleRotateMode))
      RaiseUnsupported(context.code, step, "this kind of swizzle");
    return Permute(wave, step);
  }
  LdsAccess(context, wave, step).Run();
}

}  // namespace wavediff::oracle::amdgpu
