// Stores, atomics and barriers with no race. An invocation writes only its own slot of an array,
// and touches those of others only between barriers. A counter takes one kind of atomic, whose
// result is not used.
#include "fuzz/generator/names.h"
#include "fuzz/generator/statements.h"

namespace wavediff::fuzz {
namespace {

// An array in shared memory, or a member of a storage block or of one that a block refers to.
struct Array {
  VariableId variable = 0;
  std::optional<size_t> member;
  Type element;
  const Counter* counter = nullptr;
  bool is_coherent = true;
  bool is_referenced = false;
};

bool IsCoherent(const Qualifiers& qualifiers) {
  return qualifiers.Has("coherent") || qualifiers.Has("volatile");
}

// The block itself, or the one that its first member refers to.
const Struct& Contents(const Program& program, Type block) {
  const Struct& outer = program.structs[block.id];
  const Type first = outer.members[0].type;
  return first.IsStruct() && program.structs[first.id].reference ? program.structs[first.id]
                                                                 : outer;
}

std::optional<Array> DrawArray(Context& c, const auto& suits) {
  std::optional<Array> chosen;
  std::optional<Array> exchanged;
  int seen = 0;
  const auto offer = [&](const Array& array) {
    const Type type = array.element;
    if (!(type.IsVector() || (type.IsSized() && type.IsInteger())) || !suits(array)) return;
    if (c.Between(0, seen++) == 0) chosen = array;
    if (array.variable == c.exchanged) exchanged = array;
  };
  for (const Stmt& global : c.program.globals) {
    const Variable& variable = c.program.variables[global.variable];
    if (variable.storage == Storage::kShared && variable.name.starts_with(kSlotsName)) {
      offer({global.variable, std::nullopt, ElementOf(variable.type)});
    }
    if (variable.type.base != Base::kStruct) continue;
    const Struct& block = Contents(c.program, variable.type);
    const Qualifiers& qualifiers = block.reference ? *block.reference : variable.qualifiers;
    if (!qualifiers.Has("buffer") || qualifiers.Has("writeonly") || qualifiers.Has("readonly"))
      continue;
    const std::vector<Variable>& members = block.members;
    for (size_t i = 0; i < members.size(); ++i) {
      const Counter* counter = CounterNamed(members[i].name);
      if ((members[i].name != kSlotsName && !counter) || !members[i].type.IsArray()) continue;
      offer({global.variable, i, ElementOf(members[i].type), counter,
             IsCoherent(qualifiers) || IsCoherent(members[i].qualifiers),
             block.reference.has_value()});
    }
  }
  return exchanged && c.Percent(80) ? exchanged : chosen;
}

Value Whole(Context& c, const Array& array, const Need& need) {
  if (!array.member) return Read(c, array.variable);
  Value block = Descriptor(c, array.variable, need);
  if (array.is_referenced) block = Member(c, std::move(block), 0);
  return Member(c, std::move(block), *array.member);
}

Value LocalIndex(Context& c) { return Read(c, c.BuiltinVariable("gl_LocalInvocationIndex")); }

// The first slot of this workgroup.
Value WorkgroupBase(Context& c) {
  const Value group = Read(c, c.BuiltinVariable("gl_WorkGroupID"));
  const Value groups = Read(c, c.BuiltinVariable("gl_NumWorkGroups"));
  Value row = Apply(c, Op::kMultiply, {Component(c, group, 1), Component(c, groups, 0)});
  Value number = Apply(c, Op::kAdd, {std::move(row), Component(c, group, 0)});
  return ApplyNumber(c, std::move(number), Op::kMultiply, c.WorkgroupSize());
}

Value OwnElement(Context& c, const Array& array, const Need& need) {
  Value whole = Whole(c, array, need);
  if (!array.member) return Apply(c, Op::kIndex, {std::move(whole), LocalIndex(c)});
  const std::optional<VariableId> alias = c.at.OwnSlot();
  return Apply(c, Op::kIndex,
               {std::move(whole), alias && c.Percent(75) ? Read(c, *alias) : Slot(c)});
}

// The local index of another invocation, as in a rotation, a reversal or a butterfly.
Value Partner(Context& c) {
  const int size = static_cast<int>(c.WorkgroupSize());
  if (c.Percent(25))
    return Apply(c, Op::kSubtract, {Constant(Base::kUint, size - 1), LocalIndex(c)});
  Value moved = ApplyNumber(c, LocalIndex(c), c.OneOf({Op::kAdd, Op::kBitXor}), c.Between(1, size));
  return FitBelow(c, std::move(moved), size);
}

// The element of some invocation of this workgroup.
Value AnyElement(Context& c, const Array& array, const Need& need) {
  Value whole = Whole(c, array, need);
  Value index = c.Percent(50) ? Partner(c) : Index(c, c.WorkgroupSize(), {Spread::kLane, true, 1});
  if (array.member) {
    index = Apply(c, Op::kAdd, {WorkgroupBase(c), ToBase(c, std::move(index), Base::kUint)});
  }
  return Apply(c, Op::kIndex, {std::move(whole), std::move(index)});
}

Value OneComponent(Context& c, Value vector) { return Resize(c, std::move(vector), 1); }

bool IsSlots(const Array& array) { return array.counter == nullptr; }
bool IsIntegerSlots(const Array& array) {
  return IsSlots(array) && array.element.IsInteger() && array.element.bits >= 32;
}

std::optional<Value> ReadableElement(Context& c, const Need& need) {
  // A helper's stores are dropped, so what it reads back is not defined.
  if (need.spread < Spread::kLane || (c.HasHelpers() && need.in_helpers)) return std::nullopt;
  const bool reads_others = c.at.phase == Phase::kReading;
  const std::optional<Array> array = DrawArray(c, IsSlots);
  if (!array || (c.at.phase != Phase::kOwn && !reads_others)) return std::nullopt;
  const bool is_own =
      !reads_others || (array->member && !(array->is_coherent && c.at.orders_buffers));
  return is_own ? OwnElement(c, *array, need) : AnyElement(c, *array, need);
}

void EmitCall(Context& c, Block& out, Builtin builtin, Operands operands = {}) {
  Emit(c, out, Statement(StmtKind::kExpression, Call(c, builtin, std::move(operands)).expr));
}

void EmitAtomic(Context& c, Block& out, Builtin builtin, Value element) {
  Value target = OneComponent(c, std::move(element));
  const Type type = target.type();
  EmitCall(c, out, builtin, {std::move(target), Expression(c, type, DrawNeed(c))});
}

bool UpdateCounter(Context& c, Block& out) {
  const std::optional<Array> array = DrawArray(c, [](const Array& a) { return !IsSlots(a); });
  if (!array || !array->element.IsInteger() || array->element.IsSized()) return false;
  const Need need = {Spread::kLane, true, 1};
  EmitAtomic(c, out, array->counter->atomic, Descend(c, Whole(c, *array, need), Base::kVoid, need));
  return true;
}

// With one lane to a word, any atomic and its result are defined.
bool UpdateOwnSlot(Context& c, Block& out) {
  const std::optional<Array> array = DrawArray(c, IsIntegerSlots);
  if (!array || c.at.phase != Phase::kOwn) return false;
  const auto builtin = static_cast<Builtin>(
      c.Between(static_cast<int>(Builtin::kAtomicAdd), static_cast<int>(Builtin::kAtomicCompSwap)));
  const Type type = WithRows(array->element, 1);
  Operands operands = {OneComponent(c, OwnElement(c, *array, {Spread::kLane, true, 1}))};
  if (builtin == Builtin::kAtomicCompSwap) {
    operands.Add(FitBelow(c, Expression(c, type, {Spread::kLane, false, 0}), 16));
  }
  operands.Add(Expression(c, type, DrawNeed(c)));
  if (c.Percent(25)) {
    EmitCall(c, out, builtin, std::move(operands));
  } else {
    DeclareFixed(c, out, Call(c, builtin, std::move(operands)));
  }
  return true;
}

// What it adds is small, so that the slot stays exact.
bool UpdateOwnFloat(Context& c, Block& out) {
  const std::optional<Array> array =
      DrawArray(c, [](const Array& a) { return IsSlots(a) && a.element.base == Base::kFloat; });
  if (!array || c.at.phase != Phase::kOwn) return false;
  const Builtin builtin = c.OneOf({Builtin::kAtomicAdd, Builtin::kAtomicAdd, Builtin::kAtomicMin,
                                   Builtin::kAtomicMax, Builtin::kAtomicExchange});
  if (builtin == Builtin::kAtomicAdd ? !c.features.float_adds : !c.features.float_extremes)
    return false;
  Value target = OneComponent(c, OwnElement(c, *array, {Spread::kLane, true, 1}));
  Value call =
      Call(c, builtin, {std::move(target), Fit(c, Expression(c, kFloat, DrawNeed(c)), {1, 6})});
  if (c.Percent(40)) {
    Emit(c, out, Statement(StmtKind::kExpression, std::move(call.expr)));
  } else {
    DeclareFixed(c, out, std::move(call));
  }
  return true;
}

// atomicLoad or atomicStore, with a scope and semantics that suit the memory.
bool AccessOwnSlot(Context& c, Block& out) {
  constexpr int kDeviceScope = 1;
  constexpr int kWorkgroupScope = 2;
  constexpr int kBufferStorage = 0x40;
  constexpr int kSharedStorage = 0x100;
  constexpr int kAcquire = 2;
  constexpr int kRelease = 4;
  const std::optional<Array> array = DrawArray(c, IsIntegerSlots);
  if (!array || c.at.phase != Phase::kOwn) return false;
  const bool loads = c.Percent(50);
  const bool is_relaxed = c.Percent(50);
  const int storage = array->member ? kBufferStorage : kSharedStorage;
  Operands operands = {OneComponent(c, OwnElement(c, *array, {Spread::kLane, true, 1}))};
  if (!loads) operands.Add(Expression(c, WithRows(array->element, 1), DrawNeed(c)));
  operands.Add(Constant(Base::kInt, array->member ? kDeviceScope : kWorkgroupScope));
  operands.Add(Constant(Base::kInt, is_relaxed ? 0 : storage));
  operands.Add(Constant(Base::kInt, is_relaxed ? 0 : loads ? kAcquire : kRelease));
  if (loads) {
    DeclareFixed(c, out, Call(c, Builtin::kAtomicLoad, std::move(operands)));
  } else {
    EmitCall(c, out, Builtin::kAtomicStore, std::move(operands));
  }
  return true;
}

bool Accumulate(Context& c, Block& out) {
  const std::optional<Array> array =
      DrawArray(c, [](const Array& a) { return IsIntegerSlots(a) && !a.member; });
  if (array) EmitAtomic(c, out, c.accumulation, AnyElement(c, *array, {}));
  return array.has_value();
}

void EmitBarrier(Context& c, Block& out) {
  if (c.at.orders_buffers) {
    EmitCall(c, out, kBufferFences[c.random.Below(std::size(kBufferFences))]);
  } else if (c.Percent(30)) {
    EmitCall(c, out, Builtin::kMemoryBarrierShared);
  }
  EmitCall(c, out, Builtin::kBarrier);
}

void DeclareSlotLoad(Context& c, Block& out) {
  const Type type = DrawVectorType(c);
  if (std::optional<Value> value = SlotLoad(c, type, {Spread::kLane, false, 1})) {
    DeclareFixed(c, out, *std::move(value));
  }
}

// With no conversion, the load is waited for only where it is first used.
void DeclareBareSlotLoad(Context& c, Block& out) {
  if (std::optional<Value> element = ReadableElement(c, {Spread::kLane, false, 1})) {
    DeclareFixed(c, out, *std::move(element));
  }
}

Value SlotNumber(Context& c) {
  if (c.IsCompute()) return Apply(c, Op::kAdd, {WorkgroupBase(c), LocalIndex(c)});
  if (!c.IsFragment()) return Construct(c, kUint, {Read(c, c.BuiltinVariable("gl_VertexIndex"))});
  const Value position = Read(c, c.BuiltinVariable("gl_FragCoord"));
  Value row = ApplyNumber(c, Construct(c, kUint, {Component(c, position, 1)}), Op::kMultiply, 16);
  return Apply(c, Op::kAdd, {std::move(row), Construct(c, kUint, {Component(c, position, 0)})});
}

}  // namespace

Value Slot(Context& c) {
  std::optional<VariableId> id = c.program.FindGlobal(kSlotName);
  if (!id || c.program.variables[*id].type != kUint) {
    id = c.AddGlobal({std::string(kSlotName), kUint, Storage::kPrivate}, SlotNumber(c).expr);
  }
  c.facts[*id] = {.low = 0, .high = kSlotCount - 1, .spread = Spread::kLane};
  return Read(c, *id);
}

std::optional<Value> SlotLoad(Context& c, Type type, const Need& need) {
  std::optional<Value> element = ReadableElement(c, need);
  if (!element) return std::nullopt;
  return ToType(c, *std::move(element), type);
}

bool StoreSlot(Context& c, Block& out) {
  const std::optional<Array> array = DrawArray(c, IsSlots);
  if (!array || c.at.phase != Phase::kOwn) return false;
  Value target = OwnElement(c, *array, {Spread::kLane, true, 1});
  // glslang leaves out the alignment when it stores several components through a reference.
  if (c.Percent(40))
    target =
        Resize(c, std::move(target), array->is_referenced ? 1 : c.Between(1, array->element.rows));
  // An update keeps what earlier stores left there.
  const bool updates = array->element.IsInteger() && c.Percent(35);
  Value value = Assignable(c, target.type(), DrawNeed(c));
  Emit(c, out,
       Assign(std::move(target.expr), std::move(value.expr), updates ? Op::kAdd : Op::kAssign));
  return true;
}

bool Atomic(Context& c, Block& out) {
  if (c.at.phase == Phase::kAccumulating && c.Percent(70)) return Accumulate(c, out);
  if (c.Percent(12)) return AccessOwnSlot(c, out);
  if (c.Percent(40) && UpdateOwnFloat(c, out)) return true;
  return c.Percent(50) ? UpdateCounter(c, out) : UpdateOwnSlot(c, out);
}

bool Fence(Context& c, Block& out) {
  if (c.at.Trips() == 1 && c.Percent(50)) return false;
  if (c.mix.Has(Topic::kSubgroups) && c.at.HasKnownLanes() && c.Percent(50)) {
    const Builtin own =
        c.IsCompute() ? Builtin::kSubgroupMemoryBarrierShared : Builtin::kSubgroupMemoryBarrier;
    EmitCall(c, out,
             c.OneOf({own, Builtin::kSubgroupMemoryBarrierBuffer, Builtin::kSubgroupBarrier}));
    return true;
  }
  EmitCall(c, out,
           c.IsCompute() && c.Percent(40)
               ? Builtin::kMemoryBarrierShared
               : c.OneOf({Builtin::kMemoryBarrier, Builtin::kMemoryBarrierBuffer}));
  return true;
}

// A branch that one invocation takes. In it a uniform index reaches that invocation's own slot.
bool OwnerBranch(Context& c, Block& out) {
  if (c.at.phase != Phase::kOwn || c.at.OwnSlot() || c.budget < 4) return false;
  const bool may_ask_wave = c.features.subgroups && c.at.HasKnownLanes();
  if (!may_ask_wave && !c.IsCompute()) return false;
  if (c.HasHelpers())
    return c.features.demote && c.Percent(40) && AppendLiveBranch(c, out, OwnerBranch);
  Value owner = may_ask_wave && (!c.IsCompute() || c.Percent(30))
                    ? Call(c, Builtin::kSubgroupBroadcastFirst, {Slot(c)})
                    : FitBelow(c, Expression(c, kUint, {Spread::kUniform, true, 0}), 4);
  const VariableId alias = DeclareFixed(c, out, std::move(owner));
  Stmt branch = Statement(StmtKind::kIf, Apply(c, Op::kEqual, {Slot(c), Read(c, alias)}).expr);
  const FrameScope frame(c, {.spread = Spread::kLane, .own_slot = alias});
  const size_t first = c.at.locals.size();
  for (int step = c.Between(0, 1), end = step + c.Between(2, 3); step < end; ++step) {
    if (c.Percent(20)) AppendStatements(c, branch.body, 1);
    if (step % 2 == 1 || !StoreSlot(c, branch.body)) DeclareSlotLoad(c, branch.body);
  }
  CloseScope(c, branch.body, first);
  out.push_back(std::move(branch));
  return true;
}

bool BarrierPhase(Context& c, Block& out) {
  const bool is_together = c.at.Flow() <= Spread::kUniform && c.at.IsInMain();
  if (c.at.phase != Phase::kOwn || !is_together || c.budget < 3) return false;
  // Waves only meet if what one stores before the barrier is what another reads after it.
  c.at.orders_buffers = c.Percent(55);
  const std::optional<Array> exchanged = DrawArray(c, [&](const Array& a) {
    return IsSlots(a) && a.is_coherent && a.member.has_value() == c.at.orders_buffers;
  });
  if (exchanged) c.exchanged = exchanged->variable;
  if (c.Percent(75)) StoreSlot(c, out);
  EmitBarrier(c, out);
  c.at.phase = c.features.atomics && c.Percent(25) ? Phase::kAccumulating : Phase::kReading;
  c.at.phase_depth = c.at.frames.size();
  c.accumulation = kCounters[c.random.Below(std::size(kCounters))].atomic;
  for (int count = c.Between(1, 3); count > 0; --count) {
    if (c.Percent(40)) AppendStatements(c, out, c.Between(1, 4));
    if (c.at.phase == Phase::kReading) DeclareBareSlotLoad(c, out);
    if (c.at.phase == Phase::kAccumulating) Accumulate(c, out);
  }
  if (c.Percent(30)) AppendStatements(c, out, c.Between(1, 4));
  EmitBarrier(c, out);
  c.at.phase = Phase::kOwn;
  if (c.Percent(50)) StoreSlot(c, out);
  c.exchanged.reset();
  return true;
}

}  // namespace wavediff::fuzz
