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
  if (step.Has(Trait::kComparandFirst)) elements.data[0] = in.src[2].value;
  return elements;
}

void AccessLds(Context& context, Wave& wave, const Step& step) {
  const Instruction& in = step.instruction;
  const MemoryOp op = MemoryOpOf(in.opcode);
  const Elements elements = ElementsOf(step, op);
  const Registers dst = step.writes[kDstSlot];
  const uint32_t comparand = in.src[step.Has(Trait::kComparandFirst) ? 1 : 2].value;
  uint32_t limit = context.lds.size() * 4;
  if (context.chip().lds_limited_by_m0) limit = std::min(limit, wave.m0());

  for (const int lane : wave.exec()) {
    shader::Vec4Bits words = {};
    for (int i = 0; i < elements.count; ++i) {
      const uint32_t address = wave.vgprs[in.src[0].value][lane] + elements.offsets[i];
      const bool inside = address < limit;
      context.Note({inside ? Space::kLds : Space::kOutOfRange, static_cast<uint8_t>(lane),
                    static_cast<uint8_t>(i), 0, address / 4, op.BytesAt(address)});
      if (!inside) continue;
      uint32_t& word = context.lds[address / 4];
      words[i] = Extract(op, word, address);
      if (!op.Writes()) continue;
      word = Update(op, word, address, wave.vgprs[elements.data[i]][lane],
                    wave.vgprs[comparand][lane]);
    }
    for (int i = 0; i < dst.count; ++i) {
      uint32_t& cell = wave.vgprs[dst.first + i][lane];
      cell = Deposit(op, cell, words[i]);
    }
  }
}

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
  AccessLds(context, wave, step);
}

}  // namespace wavediff::oracle::amdgpu
