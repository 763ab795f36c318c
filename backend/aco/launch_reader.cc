#include "backend/aco/launch_reader.h"

#include <algorithm>

#include "base/errors.h"
#include "shader/limits.h"

namespace wavediff::backend::aco {
namespace {

using isa::ConstantWords;
using isa::HardwareStage;
using isa::Source;
using isa::Words;

constexpr uint32_t kWipedCode = 0xdeadc0de;
constexpr uint8_t kNoLocation = 0xff;
constexpr uint32_t kWorkgroupSizeRegister = 0xb81c;
constexpr uint32_t kRingBaseRegister = 0x31118;
constexpr uint32_t kFirstBlock = 0x4000'0000;
constexpr uint32_t kBlockSpacing = 0x100'0000;
// A block ends after so many words that stand for nothing.
constexpr uint32_t kLongestGap = 64;

uint32_t Bits(uint32_t word, int first, int count) { return word >> first & ((1U << count) - 1); }
uint64_t Pair(uint32_t low, uint32_t high) { return low | uint64_t{high} << 32; }

// Words of two tables are never in one block, though they may be neighbours in memory.
auto TableOf(const Words& words) {
  const bool is_attribute = words.resource.kind == isa::DescriptorKind::kAttribute;
  return std::tuple(words.source, is_attribute, words.resource.set);
}

class LaunchReader {
 public:
  LaunchReader(const Submission& submission, HardwareStage stage)
      : chip_(submission.chip),
        kernel_(submission.kernel),
        markers_(submission.markers),
        registers_(submission.registers),
        built_ins_(submission.built_ins),
        map_(*BoardOf(chip_)->registers),
        is_ngg_(stage == HardwareStage::kVertex &&
                (chip_.has_attribute_ring || registers_[map_.is_ngg] != 0)),
        stage_(stage == HardwareStage::kCompute ? map_.compute
               : stage == HardwareStage::kPixel ? map_.pixel
               : is_ngg_                        ? map_.ngg
                                                : map_.vertex),
        code_(Pair(registers_[stage_.code_low], Bits(registers_[stage_.code_high], 0, 8)) << 8),
        program_{.chip = &chip_,
                 .wave_size = registers_[stage_.is_wave32] != 0 ? 32 : 64,
                 .stage = stage} {}

  isa::Program Read(const CodeSizes& sizes, const isa::Locations& parameters) {
    ReadCode(sizes.code_bytes / 4);
    setup_.scratch_bytes_per_lane = sizes.scratch_bytes_per_wave / program_.wave_size;
    setup_.binds_1d_as_2d = chip_.lacks_1d_images;
    ReadResources();
    ReadUserSgprs();
    for (const std::span<uint32_t> words : read_) std::ranges::fill(words, 0);
    switch (program_.stage) {
      case HardwareStage::kCompute: ReadCompute(); break;
      case HardwareStage::kVertex: ReadVertex(parameters); break;
      case HardwareStage::kPixel: ReadPixel(parameters); break;
    }
    return std::move(program_);
  }

 private:
  void ReadCode(size_t count) {
    const std::span<uint32_t> memory = kernel_.MemoryAt(code_);
    if (count == 0 || memory.size() < count)
      throw std::runtime_error("the driver's code is not where its registers say");
    program_.code.assign(memory.begin(), memory.begin() + count);
    // Nothing says how long the constants are, but they end where memory is still wiped.
    const auto end = std::find(memory.begin() + count, memory.end(), kWipedCode);
    isa::MemoryBlock constants = {.address = setup_.code_address + count * 4};
    for (auto word = memory.begin() + count; word != end; ++word) {
      if (*word == 0 && !constants.words.empty() && constants.words.back().value == 0) {
        ++constants.words.back().count;
      } else {
        constants.words.push_back(ConstantWords(*word));
      }
    }
    if (!constants.words.empty()) setup_.blocks.push_back(std::move(constants));
    std::fill(memory.begin(), end, kWipedCode);
  }

  void ReadResources() {
    const uint32_t first = registers_[stage_.resources];
    setup_.vgprs = (Bits(first, 0, 6) + 1) * program_.target().vgpr_granule();
    setup_.sgprs = chip_.allocates_all_sgprs
                       ? chip_.sgpr_count
                       : std::min<uint32_t>((Bits(first, 6, 4) + 1) * 8, chip_.sgpr_count);
    setup_.float_mode = Bits(first, 12, 8);
    setup_.dx10_clamp = Bits(first, 21, 1) != 0;
    setup_.ieee = chip_.has_ieee_mode && Bits(first, 23, 1) != 0;
    setup_.mem_ordered = stage_.mem_ordered.bits == 0 || registers_[stage_.mem_ordered] != 0;
    setup_.shared_vgprs = registers_[stage_.shared_vgprs] * 8;
    setup_.id_vgprs = registers_[stage_.id_vgprs] + 1;
    setup_.lds_bytes = registers_[stage_.lds] * map_.lds_unit_bytes;
  }

  // Returns the address that the description gives it.
  uint64_t AddBlock(std::vector<Words> words) {
    const uint64_t address = Pair(kFirstBlock + kBlockSpacing * setup_.blocks.size(), code_ >> 32);
    setup_.blocks.push_back({address, std::move(words)});
    return address;
  }

  // Nothing if no marker is there.
  std::vector<Words> BlockAt(uint64_t address) {
    const std::span<uint32_t> memory = kernel_.MemoryAt(address);
    std::vector<Words> block;
    std::optional<Words> first;
    size_t end = 0;
    for (size_t at = 0; at < memory.size() && at < end + kLongestGap;) {
      const std::optional<Words> words = markers_.Recognise(memory.subspan(at));
      if (!words) {
        ++at;
        continue;
      }
      if (!first) first = words;
      if (TableOf(*words) != TableOf(*first) || std::ranges::count(block, *words) != 0) break;
      if (at > end) block.push_back({Source::kGarbage, static_cast<uint32_t>(at - end)});
      block.push_back(*words);
      end = at += words->count;
      // Zeros after an image say that it has no FMASK.
      const bool is_image = words->resource.kind == isa::DescriptorKind::kImage;
      if (is_image && at + 8 <= memory.size() &&
          std::ranges::count(memory.subspan(at, 8), 0U) == 8) {
        block.push_back(ConstantWords(0, 8));
        end = at += 8;
      }
    }
    read_.push_back(memory.first(end));
    return block;
  }

  // The first two words of a descriptor, with the description's address in place of the driver's.
  static Words Moved(uint64_t words, uint64_t address) {
    return ConstantWords((words & ~kAddressMask) | address, 2);
  }

  // Scratch is the only memory with a swizzle and no more than an address in those two words.
  std::optional<Words> AsScratch(uint64_t words) const {
    if (setup_.scratch_bytes_per_lane == 0 || words >> 48 != 0x8000 || !kernel_.IsMapped(words))
      return std::nullopt;
    return Moved(words, setup_.scratch_address);
  }

  // The first two SGPRs are the start of the scratch descriptor, or point to a table of the queue's
  // rings. Both outlast the shader, so what it has no use for is left out.
  Words FirstPair(uint32_t address) {
    constexpr size_t kTableWords = 64;
    const uint64_t pair = Pair(registers_[address], registers_[address + 4]);
    if (const std::optional<Words> scratch = AsScratch(pair)) return *scratch;
    const std::span<const uint32_t> memory = kernel_.MemoryAt(pair);
    const uint64_t ring = (uint64_t{registers_[kRingBaseRegister]} << 16) & kAddressMask;
    std::vector<Words> table;
    for (size_t at = 0; at + 2 <= std::min(memory.size(), kTableWords); at += 4) {
      const uint64_t start = Pair(memory[at], memory[at + 1]);
      const bool is_ring = is_ngg_ && chip_.has_attribute_ring && (start & kAddressMask) == ring;
      const std::optional<Words> words =
          is_ring ? Moved(start, setup_.ring_address) : AsScratch(start);
      if (!words) continue;
      table.push_back({Source::kGarbage, static_cast<uint32_t>(at) - CountOf(table)});
      table.push_back(*words);
      // With scratch alone, Mesa 22's table ends here.
      if (at + 4 <= memory.size())
        table.push_back(ConstantWords(Pair(memory[at + 2], memory[at + 3]), 2));
    }
    return table.empty() ? Words{Source::kGarbage, 2} : ConstantWords(AddBlock(table), 2);
  }

  // Pointers have 32 bits, and their high half is that of the code.
  Words UserSgpr(uint32_t address) {
    const std::optional<uint32_t> value = registers_.Find(address);
    if (!value) return {};
    if (const std::optional<Words> marker = markers_.Recognise({&*value, 1})) return *marker;
    const std::vector<Words> block =
        *value % 4 == 0 && *value != 0 ? BlockAt(Pair(*value, code_ >> 32)) : std::vector<Words>();
    return ConstantWords(block.empty() ? *value : static_cast<uint32_t>(AddBlock(block)));
  }

  void ReadUserSgprs() {
    const uint32_t count =
        Bits(registers_[stage_.resources + 4], 1, 5) | registers_[stage_.more_user_sgprs] << 5;
    if (is_ngg_) {
      setup_.ngg_pointer = FirstPair(map_.ngg_pointer);
    } else if (count >= 2) {
      setup_.user_sgprs.push_back(FirstPair(stage_.user_data));
    }
    for (uint32_t n = CountOf(setup_.user_sgprs); n < count; ++n)
      setup_.user_sgprs.push_back(UserSgpr(stage_.user_data + 4 * n));
  }

  void ReadCompute() {
    const uint32_t second = registers_[stage_.resources + 4];
    for (int axis = 0; axis < 3; ++axis) {
      setup_.workgroup_ids[axis] = Bits(second, 7 + axis, 1) != 0;
      program_.workgroup_size[axis] = Bits(registers_[kWorkgroupSizeRegister + 4 * axis], 0, 13);
    }
    setup_.group_size_word = Bits(second, 10, 1) != 0;
    setup_.wgp_mode = chip_.has_wgp_mode && Bits(registers_[stage_.resources], 29, 1) != 0;
  }

  void ReadVertex(const isa::Locations& parameters) {
    program_.outputs = parameters;
    setup_.exports_point_size = registers_[map_.exports_point_size] != 0;
    if (!is_ngg_) return;
    setup_.vertex_mode = registers_[map_.is_passthrough] != 0 ? isa::VertexMode::kNggPassthrough
                                                              : isa::VertexMode::kNgg;
    if (!chip_.has_attribute_ring) return;
    setup_.ring_parameters =
        registers_[map_.ring_parameters] + 1 + registers_[map_.primitive_parameters];
  }

  // The other stage writes every location and no built-in, but the driver adds the primitive's id.
  uint8_t LocationOf(uint32_t control, const isa::Locations& parameters) const {
    using enum shader::BuiltInVarying;
    const uint32_t parameter = Bits(control, 0, 6);
    const bool is_exported = parameter < shader::kMaxLocations;
    if (is_exported && parameters[parameter] != kNoLocation) return parameters[parameter];
    const bool is_sprite = Bits(control, 17, 1) != 0;
    const auto input = std::ranges::find(built_ins_, is_sprite ? kPointCoord : kDistance,
                                         &shader::Varying::built_in);
    const auto id = std::ranges::find(built_ins_, kPrimitiveId, &shader::Varying::built_in);
    return input != built_ins_.end() ? input->location
           : id != built_ins_.end()  ? id->location
                                     : kNoLocation;
  }

  void ReadPixel(const isa::Locations& parameters) {
    constexpr uint32_t kCenterAndCentroid = 0b110;
    constexpr uint32_t kFourWords = 9;
    const uint32_t inputs = setup_.ps_input_ena = registers_[map_.pixel_inputs];
    setup_.ps_input_addr = registers_[map_.pixel_inputs + 4];
    setup_.float_front_face = registers_[map_.has_integer_face] == 0;
    // The chip skips centroids only in favour of centres that it computes anyway.
    const auto may_skip = [](uint32_t kind) { return (kind & kCenterAndCentroid) != 0b100; };
    setup_.centroid_flag =
        registers_[map_.has_no_centroid_flag] == 0 && may_skip(inputs) && may_skip(inputs >> 4);
    for (uint32_t n = 0; n < shader::kMaxLocations; ++n) {
      const std::optional<uint32_t> control = registers_.Find(map_.attributes + 4 * n);
      program_.inputs.list.push_back(control ? LocationOf(*control, parameters) : kNoLocation);
    }
    // The exports close the gaps between the attachments.
    for (int location = 0; location < 8; ++location) {
      if (Bits(registers_[map_.color_mask], 4 * location, 4) == 0) continue;
      if (Bits(registers_[map_.color_formats], 4 * program_.outputs.list.size(), 4) != kFourWords)
        throw base::Unsupported("a colour export that is not of four 32-bit values");
      program_.outputs.list.push_back(location);
    }
  }

  const isa::Chip& chip_;
  Kernel& kernel_;
  const Markers& markers_;
  const Registers& registers_;
  std::span<const shader::Varying> built_ins_;
  const RegisterMap& map_;
  bool is_ngg_;
  const StageRegisters& stage_;
  uint64_t code_;
  isa::Program program_;
  isa::GcnSetup& setup_ = program_.gcn;
  std::vector<std::span<uint32_t>> read_;
};

}  // namespace

isa::Locations ParameterLocations(const Submission& submission) {
  isa::Locations locations = {std::vector(shader::kMaxLocations, kNoLocation)};
  const uint32_t attributes = BoardOf(submission.chip)->registers->attributes;
  for (uint32_t location = 0; location < shader::kMaxLocations; ++location) {
    const uint32_t parameter = Bits(submission.registers[attributes + 4 * location], 0, 6);
    if (parameter < shader::kMaxLocations) locations.list[parameter] = location;
  }
  return locations;
}

isa::Program ReadProgram(const Submission& submission, HardwareStage stage, const CodeSizes& sizes,
                         const isa::Locations& parameters) {
  return LaunchReader(submission, stage).Read(sizes, parameters);
}

}  // namespace wavediff::backend::aco
