// What differs in the encodings from one generation of chips to the next. Only isa/gcn includes
// this.
#pragma once

#include <array>
#include <cstdint>

#include "isa/gcn/layout.h"

namespace wavediff::isa::gcn {

// The layouts of one generation, and the fields that have moved within a layout.
struct Generation {
  std::array<Prefix, static_cast<size_t>(Layout::kExp) + 1> prefixes = {};
  int vop3_clamp_bit = 11;
  int ds_gds_bit = 17;
  uint32_t first_vop3_interp = 0x270;
  uint32_t m0_code = 124;
  uint32_t null_code = 125;
  // -1 stands for a flag that the generation lacks.
  struct Policy {
    int glc, slc, dlc;
    int scc = -1;
  };
  Policy smem = {16, -1, -1};
  Policy mubuf = {14, 54, -1};
  Policy mtbuf = {14, 54, -1};
  Policy mimg = {13, 25, -1};
  Policy flat = {16, 17, -1};
  struct {
    int offen = 12, idxen = 13, tfe = 55;
  } buffer;
  struct {
    int unorm = 12, dim = 3, a16 = 15, d16 = 63, tfe_and_lwe = 16, sampler = 53;
    int nsa = 1, nsa_width = 0;
  } image;

  constexpr Prefix& operator[](Layout layout) { return prefixes[static_cast<int>(layout)]; }
  constexpr void Set(Layout layout, Format format, uint32_t prefix, int prefix_width,
                     uint8_t opcode_bit, uint8_t opcode_width, uint8_t dwords,
                     uint16_t first_number = 0) {
    const int rest = 32 - prefix_width;
    (*this)[layout] = {layout,     format,       ~0U << rest, prefix << rest,
                       opcode_bit, opcode_width, dwords,      first_number};
  }
  // For layouts that share a prefix, and are told apart by a field elsewhere.
  constexpr void Narrow(Layout layout, int bit, uint32_t mask, uint32_t value) {
    (*this)[layout].mask |= mask << bit;
    (*this)[layout].bits |= value << bit;
  }
  constexpr void SetSegments(int bit) {
    Set(Layout::kFlat, Format::kFlat, 0b110111, 6, 18, 7, 2);
    Set(Layout::kScratch, Format::kScratch, 0b110111, 6, 18, 7, 2);
    Set(Layout::kGlobal, Format::kGlobal, 0b110111, 6, 18, 7, 2);
    Narrow(Layout::kFlat, bit, 3, 0);
    Narrow(Layout::kScratch, bit, 3, 1);
    Narrow(Layout::kGlobal, bit, 3, 2);
  }
};

const Generation& GenerationOf(const Chip& chip);

}  // namespace wavediff::isa::gcn
