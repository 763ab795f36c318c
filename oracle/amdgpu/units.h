// The units that run instructions, each in a file of its name. Results are written at once, even
// those of loads: the scoreboard judges who may look at them.
#pragma once

#include "oracle/amdgpu/wave.h"

namespace wavediff::oracle::amdgpu {

void RunScalarAlu(Context& context, Wave& wave, const Step& step);
void RunScalarMemory(Context& context, Wave& wave, const Step& step);
void RunVectorAlu(Context& context, Wave& wave, const Step& step);
void RunParameterLoader(Context& context, Wave& wave, const Step& step);
void RunLds(Context& context, Wave& wave, const Step& step);
void RunBuffer(Context& context, Wave& wave, const Step& step);
void RunImage(Context& context, Wave& wave, const Step& step);
void RunExport(Context& context, Wave& wave, const Step& step);

// What v_interp gives, before any output modifier. `barycentric` is its source.
void Interpolate(const Context& context, const Wave& wave, const Step& step, const Row& barycentric,
                 Row& result);

// What v_interp_p10_f32 and its second step give, from their sources.
void InterpolateFromQuads(const Step& step, const Row& parameters, const Row& barycentric,
                          const Row& addend, Row& result);

// For the message with which an NGG shader asks for room.
void AllocateExports(const Context& context, Wave& wave, const Step& step);

inline constexpr uint32_t kRingRowBytes = 512;
struct RingStore {
  uint64_t offset = 0;  // From the start of the ring.
  uint32_t value = 0;
};
// False if the word is no part of the wave's parameters.
bool StoreToRing(Context& context, Wave& wave, const Step& step, const RingStore& store);

// At s_endpgm: raises an alarm if an export that the stage needs is missing.
void CheckExportsComplete(const Context& context, const Wave& wave, const Step& step);

// The output that one channel of an export target is, if it is one.
std::optional<OutputId> OutputOf(const isa::Program& program, uint8_t target, uint8_t channel);

}  // namespace wavediff::oracle::amdgpu
