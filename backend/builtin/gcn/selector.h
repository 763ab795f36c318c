// The state that the select*.cc files share.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "backend/builtin/gcn/emitter.h"
#include "backend/builtin/gcn/select.h"

namespace wavediff::backend::gcn {

class Selector {
 public:
  Selector(const ir::Function& source, const Uniformity& uniformity, const Target& target,
           Function& function);
  void Run();

 private:
  using Value = ir::Value;
  using BlockId = ir::BlockId;

  // select.cc: which file takes an instruction.
  void Select(Value value);
  Operand ResultOf(Value value);
  Operand Extract(Value value) const;
  void Probe(Value value, isa::ProbeKind kind, isa::Axis axis = isa::Axis::kX);
  Operand Get(Value value) const { return values_[value]; }
  Operand Source(Value value, size_t index) const { return Get(source_.operand(value, index)); }

  // select_interface.cc: inputs and outputs.
  LaunchInput PlaceOf(Value input) const;
  Operand TakeLaunchRegister(Operand physical);
  void TakeInputsFrom(File file);
  void TakeInputs();
  Operand Field(Operand word, uint32_t first_bit, uint32_t bits);
  Operand SystemField(ir::LaunchField field);
  void PassPrimitivesThrough();
  void LoadParameters(Value first);
  Operand InterpolateLoaded(Value value);
  Operand Interpolate(Value value);
  void StoreToRing(std::span<const Value> parameters);
  void Export(Value value);
  void Return(Value value);
  void Finish();

  // select_flow.cc: ifs, loops and phis.
  struct Arm {
    BlockId first = 0;
    BlockId last = 0;
  };
  // What the lanes that are off hold in a mask phi, and must go on holding.
  enum class OtherLanes : uint8_t { kIrrelevant, kClear, kSet, kUnknown };
  void SelectBlocks(Arm blocks);
  void SelectIf(BlockId opener);
  void SelectBreakingIf(BlockId opener, Arm breaking, Arm staying, bool negated);
  void OpenIf(BlockId opener, bool negated);
  void SelectLoop(BlockId opener);
  bool IsEmpty(Arm arm) const;
  bool Breaks(Arm arm) const;
  Value Incoming(Value phi, BlockId from) const;
  Operand PhiRegister(Value phi);
  bool CanCopyEarly(Value phi, BlockId from);
  void CopyToPhi(Value phi, Operand value, OtherLanes others = OtherLanes::kIrrelevant);
  void CopyOnBreak(BlockId from);
  void CopyOnBackEdge(BlockId header, BlockId from);

  // select_alu.cc
  struct Product {
    Operand a;
    Operand b;
  };
  Operand Alu(Value value);
  Operand ScalarAlu(Value value);
  Operand VectorAlu(Value value);
  Operand BoolAlu(Value value);
  Operand Choose(Value value);
  Operand FloatAdd(Value value);
  Operand SignChange(Value value);
  Operand Saturate(Value value);
  Operand Cube(Value value);
  Operand Double(Value value);
  Operand Float(Value value) const;
  std::optional<Product> FoldableProduct(Value value, Value user) const;
  void SetScc(Value condition);

  // select_memory.cc: descriptors, buffers, shared and private memory.
  struct CachedDescriptor {
    uint32_t resource = 0;
    Value index = ir::kNoValue;
    Operand descriptor;
  };
  struct BufferAddress {
    Operand vector;
    uint32_t immediate = 0;
  };
  // The descriptors for one access. With a waterfall loop, `waiting` is not none.
  struct Access {
    Operand resource;
    Operand sampler;
    Operand waiting;
  };
  bool NeedsWaterfall(Value value) const;
  Access BeginAccess(Value value);
  void EndAccess(const Access& access);
  Operand Descriptor(uint32_t resource, Value index);
  Operand LoadDescriptor(uint32_t resource, Operand index, bool may_be_junk);
  Operand DescriptorAt(Operand high_word);
  Operand ScalarLoad(Opcode opcode, Operand base, Operand offset, uint32_t bytes);
  BufferAddress AddressOf(Operand offset, uint32_t bytes);
  Instruction& EmitBufferAccess(Opcode opcode, Operand dst, Operand descriptor,
                                BufferAddress address, Operand data = {});
  Operand Data(Value value, size_t first, size_t count, bool is_overwritten);
  Operand LoadBuffer(Value value);
  void StoreBuffer(Value value);
  Operand AtomicBuffer(Value value);
  Operand BufferSize(Value value);
  Operand LoadAttribute(Value value);
  Operand AccessShared(Value value);
  Operand AccessPrivate(Value value);
  void Synchronize(Value value);

  // select_texture.cc
  Operand Texture(Value value);
  std::array<Operand, 2> TextureAddress(Value value, bool with_lod);
  Operand PackOffsets(Value value);

  // select_lanes.cc: derivatives and subgroup operations.
  Operand Derivative(Value value);
  Operand PermuteQuad(Operand source, uint32_t permutation);
  Operand LaneIndex();
  Operand Shuffle(Value value);
  Operand Subgroup(Value value);
  Operand ReadLane(Operand source, Operand lane);

  const ir::Function& source_;
  const Uniformity& uniformity_;
  const Target& target_;
  const isa::Chip& chip_;
  const Faults faults_;
  Function& function_;
  Emitter out_;
  const std::vector<uint32_t> use_counts_;
  const std::vector<uint8_t> used_words_;
  std::vector<Operand> values_;
  std::vector<uint32_t> made_by_;  // By value: the last instruction that was emitted for it.
  std::vector<uint32_t> array_offsets_;
  std::vector<CachedDescriptor> descriptors_;  // Those loaded on every path to here.
  Operand descriptor_table_;
  std::array<Operand, ir::kNggSystemSgprs> system_sgprs_ = {};
  int divergent_depth_ = 0;
};

}  // namespace wavediff::backend::gcn
