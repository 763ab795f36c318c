// TEX and VTX clauses: samples, gradients and buffer fetches.
#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "oracle/r600/watcher.h"
#include "oracle/texture/texture_unit.h"

namespace wavediff::oracle::r600 {
namespace {

constexpr size_t kMaxRecordedDerivatives = 4096;
constexpr uint32_t kFloatOne = std::bit_cast<uint32_t>(1.0F);

using Vector = std::array<Row, kChannels>;

float FloatOf(uint32_t bits) { return std::bit_cast<float>(bits); }

int ChannelsOfFormat(const hw::VertexFields& fields) {
  for (int i = 0; i < kChannels && !fields.use_const_fields; ++i) {
    if (fields.format == hw::kFloatFormats[i] || fields.format == hw::kIntegerFormats[i]) {
      return i + 1;
    }
  }
  return kChannels;
}

class FetchUnit {
 public:
  FetchUnit(Wave& wave, uint32_t step) : wave_(wave), step_index_(step) {}

  void Run() {
    const hw::Step& step = wave_.program.code[step_index_];
    for (size_t i = 0; i < step.fetches.size(); ++i) {
      fetch_ = &step.fetches[i];
      address_ = FetchAddress(step, i);
      lanes_ = step.cf.valid_pixel_mode ? wave_.active & wave_.valid : wave_.active;
      if (step.cf.whole_quad_mode || fetch_->whole_quad) {
        lanes_ = lanes_.WholeQuads() & wave_.launched;
      }
      if (wave_.watcher != nullptr) wave_.watcher->OnFetch(wave_, step_index_, i, lanes_);
      texture_ = nullptr;
      ReadOperands();
      if (lanes_.Any()) Execute();
      Finish();
      ++wave_.steps;
    }
  }

 private:
  [[noreturn]] void Unbound(const char* kind, uint32_t number) const {
    Raise(wave_.program, Verdict::kBadAccess, Suspect::kOther, address_, "unbound-resource",
          fmt::format("uses {} {}, to which nothing is bound", kind, number));
  }

  // Every lane of a quad supplies its operands, whether it runs or not.
  void ReadOperands() {
    const int count = hw::IsVertexFetch(fetch_->op) ? 1 : kChannels;
    for (int i = 0; i < count; ++i) {
      const uint8_t select = fetch_->src_select[i];
      if (select < kChannels && fetch_->src_gpr < wave_.program.setup.gprs) {
        operands_[i] = wave_.Register(fetch_->src_gpr, select);
      } else if (select == hw::kSelectZero || select == hw::kSelectOne) {
        Broadcast(select == hw::kSelectOne ? kFloatOne : 0, operands_[i]);
      } else {
        wave_.Spoil(operands_[i]);
      }
    }
  }

  void Execute() {
    if (fetch_->op != FetchOp::kGetGradientsH && fetch_->op != FetchOp::kGetGradientsV) {
      for (Row& row : fetched_) Broadcast(0, row);
    }
    switch (fetch_->op) {
      case FetchOp::kVfetch: return FetchVectors();
      case FetchOp::kGetGradientsH:
      case FetchOp::kGetGradientsV: return GetGradients();
      case FetchOp::kSetGradientsH: return SetGradients(0);
      case FetchOp::kSetGradientsV: return SetGradients(2);
      default: break;
    }
    texture_ =
        FindImage(wave_.inputs.resources, BoundAt(wave_.program.setup.images, fetch_->resource));
    if (texture_ == nullptr) Unbound("resource", fetch_->resource);
    if (fetch_->op == FetchOp::kLd || fetch_->op == FetchOp::kGetTextureResinfo) {
      for (const int lane : lanes_) Put(lane, Load(lane));
    } else {
      SampleLanes();
    }
  }

  void Put(int lane, const shader::Vec4Bits& value) {
    for (int channel = 0; channel < kChannels; ++channel) fetched_[channel][lane] = value[channel];
  }

  void FetchVectors() {
    const auto buffer =
        WordsOf(wave_.inputs.resources, BoundAt(wave_.program.setup.buffers, fetch_->resource));
    if (!buffer) Unbound("buffer", fetch_->resource);
    const int channels = ChannelsOfFormat(fetch_->vertex);
    const bool integer = fetch_->vertex.number_format == hw::NumberFormat::kInteger;
    for (const int lane : lanes_) {
      const uint64_t first = uint64_t{operands_[0][lane]} * kChannels + fetch_->vertex.offset / 4;
      shader::Vec4Bits value = {0, 0, 0, integer ? 1 : kFloatOne};
      for (int i = 0; i < channels; ++i) value[i] = WordOf(*buffer, first + i);
      Put(lane, value);
    }
  }

  void GetGradients() {
    const bool fine = wave_.program.chip.has_fine_derivatives && fetch_->texture.modifier == 1;
    for (int channel = 0; channel < kChannels; ++channel) {
      QuadDifference(operands_[channel], fetch_->op == FetchOp::kGetGradientsV, fine,
                     fetched_[channel]);
    }
  }

  void SetGradients(int first) {
    gradients_[first] = operands_[0];
    gradients_[first + 1] = operands_[1];
  }

  bool IsCube() const {
    return texture_ != nullptr && texture_->shape == shader::TextureShape::kCube;
  }

  int32_t Offset(int axis) const { return fetch_->texture.offset[axis] / 2; }

  shader::Vec4Bits Load(int lane) const {
    const auto integer = [&](int operand, int32_t offset = 0) {
      return static_cast<int32_t>(operands_[operand][lane] + offset);
    };
    if (fetch_->op == FetchOp::kGetTextureResinfo) return QuerySize(*texture_, integer(0));
    return Fetch(*texture_, integer(0, Offset(0)), integer(1, Offset(1)), integer(3),
                 IsCube() ? std::min(operands_[2][lane], 5U) : 0);
  }

  // In the units that the sampler expects.
  float Coordinate(int axis, int lane) const {
    const float value = FloatOf(operands_[axis][lane]);
    if (fetch_->texture.normalized[axis] || sampler_->unnormalized) return value;
    const shader::TextureLevel& base = texture_->levels[0];
    return value / static_cast<float>(axis == 0 ? base.width : base.height);
  }

  Lod LevelOfDetail(int lane) const {
    const float bias = static_cast<float>(fetch_->texture.lod_bias) / 16;
    const float w = FloatOf(operands_[3][lane]);
    if (fetch_->op == FetchOp::kSampleL) return ExplicitLod(*sampler_, w + bias);
    if (fetch_->op == FetchOp::kSampleLz) return ExplicitLod(*sampler_, bias);
    if (fetch_->op == FetchOp::kSampleG) {
      return GradientLod(*texture_, *sampler_,
                         {FloatOf(gradients_[0][lane]), FloatOf(gradients_[1][lane]),
                          FloatOf(gradients_[2][lane]), FloatOf(gradients_[3][lane])},
                         bias);
    }
    const int first = lane & ~(shader::kQuadSize - 1);
    const float s[] = {Coordinate(0, first), Coordinate(0, first + 1), Coordinate(0, first + 2)};
    const float t[] = {Coordinate(1, first), Coordinate(1, first + 1), Coordinate(1, first + 2)};
    return GradientLod(*texture_, *sampler_, QuadGradients(s, t),
                       fetch_->op == FetchOp::kSampleLb ? w + bias : bias);
  }

  void SampleLanes() {
    sampler_ = FindSampler(wave_.inputs.resources,
                           BoundAt(wave_.program.setup.samplers, fetch_->texture.sampler));
    if (sampler_ == nullptr) Unbound("sampler", fetch_->texture.sampler);
    const bool one_level_a_quad = fetch_->op == FetchOp::kSample || fetch_->op == FetchOp::kGetLod;
    int last_quad = -1;
    Lod lod{};
    for (const int lane : lanes_) {
      const SamplePoint point = {Coordinate(0, lane),
                                 Coordinate(1, lane),
                                 IsCube() ? FaceOf(*texture_, FloatOf(operands_[2][lane])) : 0,
                                 {Offset(0), Offset(1)}};
      if (fetch_->op == FetchOp::kGather4) {
        Put(lane, Gather(*texture_, *sampler_, point, fetch_->texture.modifier));
        continue;
      }
      if (!one_level_a_quad || lane / shader::kQuadSize != last_quad) lod = LevelOfDetail(lane);
      last_quad = lane / shader::kQuadSize;
      if (fetch_->op == FetchOp::kGetLod) {
        const std::array<float, 2> levels = QueryLod(*texture_, *sampler_, lod);
        Put(lane, {std::bit_cast<uint32_t>(levels[1]), std::bit_cast<uint32_t>(levels[0])});
      } else {
        Put(lane, Sample(*texture_, *sampler_, point, lod));
      }
    }
  }

  void Finish() {
    const bool sets_gradients =
        fetch_->op == FetchOp::kSetGradientsH || fetch_->op == FetchOp::kSetGradientsV;
    if (lanes_.None()) return;
    for (int channel = 0; channel < kChannels && !sets_gradients; ++channel) {
      const uint8_t select = fetch_->dst_select[channel];
      if (select == hw::kSelectMasked) continue;
      Row constant;
      if (select >= kChannels) Broadcast(select == hw::kSelectOne ? kFloatOne : 0, constant);
      CopyLanes(select < kChannels ? fetched_[select] : constant, lanes_,
                wave_.Register(fetch_->dst_gpr, channel));
    }
    if (wave_.options.record_probes && ReadsNeighbours(fetch_->op)) RecordProbes();
    if (wave_.options.trace) Trace(wave_, address_, lanes_, sets_gradients ? operands_ : fetched_);
  }

  void RecordProbes() {
    const std::vector<isa::Probe>& probes = wave_.program.program.probes;
    for (const isa::Probe& probe :
         std::ranges::equal_range(probes, address_, {}, &isa::Probe::address)) {
      if (probe.kind == isa::ProbeKind::kSample) {
        RecordSample(probe);
      } else if (probe.kind == isa::ProbeKind::kDerivative && probe.channel < kChannels) {
        const uint8_t operand = fetch_->dst_select[probe.channel];
        if (operand >= kChannels) continue;
        Record(probe.site, probe.axis, probe.component, fetched_[operand]);
      }
    }
  }

  void RecordSample(const isa::Probe& probe) {
    for (const isa::Axis axis : {isa::Axis::kX, isa::Axis::kY}) {
      for (uint8_t operand = 0; operand < 2; ++operand) {
        Row difference;
        QuadDifference(operands_[operand], axis == isa::Axis::kY, /*fine=*/false, difference);
        Record(probe.site, axis, operand, difference);
      }
    }
  }

  void Record(isa::Site site, isa::Axis axis, uint8_t component, const Row& values) {
    ActualWave& result = *wave_.result;
    if (result.derivatives.size() == kMaxRecordedDerivatives) {
      result.events_complete = false;
      return;
    }
    result.derivatives.push_back({site, axis, component, address_, lanes_, values.lanes});
  }

  Wave& wave_;
  const uint32_t step_index_;
  const hw::FetchInstruction* fetch_ = nullptr;
  ByteOffset address_{};
  LaneMask lanes_;
  const shader::Texture* texture_ = nullptr;
  const shader::Sampler* sampler_ = nullptr;
  Vector operands_;
  Vector fetched_;
  Vector gradients_;  // ds/dx, dt/dx, ds/dy and dt/dy, as SET_GRADIENTS left them.
};

}  // namespace

void RunFetchClause(Wave& wave, uint32_t step) { FetchUnit(wave, step).Run(); }

}  // namespace wavediff::oracle::r600
