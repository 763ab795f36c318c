#include "isa/gcn/generations.h"

namespace wavediff::isa::gcn {
namespace {

// By Encoding. Each is described by how it differs from the one before it.
constexpr std::array<Generation, kGenerations> kLayouts = [] {
  using enum Layout;
  Generation gfx6;
  gfx6.Set(kVopc, Format::kValu, 0b0111110, 7, 17, 8, 1);
  gfx6.Set(kVop1, Format::kValu, 0b0111111, 7, 9, 7, 1, 0x180);
  gfx6.Set(kVop2, Format::kValu, 0b0, 1, 25, 6, 1, 0x100);
  gfx6.Set(kSop1, Format::kSop1, 0b101111101, 9, 8, 8, 1);
  gfx6.Set(kSopc, Format::kSopc, 0b101111110, 9, 16, 7, 1);
  gfx6.Set(kSopp, Format::kSopp, 0b101111111, 9, 16, 7, 1);
  gfx6.Set(kSopk, Format::kSopk, 0b1011, 4, 23, 5, 1);
  gfx6.Set(kSop2, Format::kSop2, 0b10, 2, 23, 7, 1);
  gfx6.Set(kSmrd, Format::kSmem, 0b11000, 5, 22, 5, 1);
  gfx6.Set(kVop3, Format::kValu, 0b110100, 6, 17, 9, 2);
  gfx6.Set(kVintrp, Format::kVintrp, 0b110010, 6, 16, 2, 1);
  gfx6.Set(kDs, Format::kDs, 0b110110, 6, 18, 8, 2);
  gfx6.Set(kMubuf, Format::kMubuf, 0b111000, 6, 18, 7, 2);
  gfx6.Set(kMtbuf, Format::kMtbuf, 0b111010, 6, 16, 3, 2);
  gfx6.Set(kMimg, Format::kMimg, 0b111100, 6, 18, 7, 2);
  gfx6.Set(kExp, Format::kExp, 0b111110, 6, 0, 0, 2);

  Generation gfx7 = gfx6;
  gfx7.Set(kFlat, Format::kFlat, 0b110111, 6, 18, 7, 2);

  Generation gfx8 = {
      .prefixes = gfx7.prefixes, .vop3_clamp_bit = 15, .ds_gds_bit = 16, .mubuf = {14, 17, -1}};
  gfx8[kVop1].first_number = 0x140;
  gfx8[kSmrd] = {};
  gfx8.Set(kSmem, Format::kSmem, 0b110000, 6, 18, 8, 2);
  gfx8.Set(kVop3, Format::kValu, 0b110100, 6, 16, 10, 2);
  gfx8.Set(kVintrp, Format::kVintrp, 0b110101, 6, 16, 2, 1);
  gfx8.Set(kDs, Format::kDs, 0b110110, 6, 17, 8, 2);
  gfx8.Set(kMtbuf, Format::kMtbuf, 0b111010, 6, 15, 4, 2);
  gfx8.Set(kExp, Format::kExp, 0b110001, 6, 0, 0, 2);

  Generation gfx9 = gfx8;
  gfx9.Set(kVop3p, Format::kVop3p, 0b110100111, 9, 16, 7, 2);
  gfx9.SetSegments(14);

  Generation cdna = gfx9;
  cdna.mubuf.scc = 15;
  cdna.mtbuf.scc = 53;
  cdna.flat.scc = 25;
  cdna[kVintrp] = cdna[kExp] = {};

  Generation gfx10 = {.prefixes = gfx7.prefixes,
                      .vop3_clamp_bit = 15,
                      .first_vop3_interp = 0x200,
                      .smem = {16, -1, 14},
                      .mubuf = {14, 54, 15},
                      .mtbuf = {14, 54, 15},
                      .mimg = {13, 25, 7},
                      .flat = {16, 17, 12},
                      .image = {.a16 = 62, .nsa_width = 2}};
  gfx10[kSmrd] = {};
  gfx10.Set(kSmem, Format::kSmem, 0b111101, 6, 18, 8, 2);
  gfx10.Set(kVop3, Format::kValu, 0b110101, 6, 16, 10, 2);
  gfx10.Set(kVop3p, Format::kVop3p, 0xcc, 8, 16, 7, 2);
  gfx10.Set(kMubuf, Format::kMubuf, 0b111000, 6, 18, 8, 2);
  gfx10[kMimg].top_opcode_bit_is_first = true;
  gfx10.SetSegments(14);

  Generation gfx11 = gfx10;
  std::swap(gfx11.m0_code, gfx11.null_code);
  gfx11.smem = {14, -1, 13};
  gfx11.mubuf = gfx11.mtbuf = gfx11.mimg = {14, 12, 13};
  gfx11.flat = {14, 15, 13};
  gfx11.buffer = {.offen = 54, .idxen = 55, .tfe = 53};
  gfx11.image = {.unorm = 7,
                 .dim = 2,
                 .a16 = 16,
                 .d16 = 17,
                 .tfe_and_lwe = 53,
                 .sampler = 58,
                 .nsa = 0,
                 .nsa_width = 1};
  gfx11[kVintrp] = {};
  gfx11.Set(kVopd, Format::kValu, 0b110010, 6, 22, 4, 2);
  gfx11.Set(kVinterp, Format::kVinterp, 0xcd, 8, 16, 7, 2);
  gfx11.Set(kLdsDir, Format::kLdsDir, 0xce, 8, 20, 2, 1);
  gfx11.Set(kMtbuf, Format::kMtbuf, 0b111010, 6, 15, 4, 2);
  gfx11.Set(kMimg, Format::kMimg, 0b111100, 6, 18, 8, 2);
  gfx11.SetSegments(16);

  Generation gfx12 = gfx11;
  gfx12.Set(kSmem, Format::kSmem, 0b111101, 6, 13, 6, 2);
  gfx12.Set(kMubuf, Format::kMubuf, 0b110001, 6, 14, 7, 3);
  gfx12.Set(kMtbuf, Format::kMtbuf, 0b110001, 6, 14, 7, 3);
  gfx12.Narrow(kMubuf, 21, 1, 0);
  gfx12.Narrow(kMtbuf, 21, 1, 1);
  gfx12.Set(kMimg, Format::kMimg, 0b110100, 6, 14, 8, 3);
  gfx12.Set(kSample, Format::kMimg, 0b111001, 6, 14, 8, 3);
  gfx12.Set(kFlat, Format::kFlat, 0xec, 8, 14, 8, 3);
  gfx12.Set(kScratch, Format::kScratch, 0xed, 8, 14, 8, 3);
  gfx12.Set(kGlobal, Format::kGlobal, 0xee, 8, 14, 8, 3);
  return std::array{gfx6, gfx7, gfx8, gfx9, gfx9, cdna, cdna, cdna, gfx10, gfx11, gfx12};
}();

}  // namespace

const Generation& GenerationOf(const Chip& chip) {
  return kLayouts[static_cast<int>(chip.encoding)];
}

std::span<const Prefix> Prefixes(const Chip& chip) { return GenerationOf(chip).prefixes; }

const Prefix& PrefixOf(const Chip& chip, Layout layout) {
  return Prefixes(chip)[static_cast<int>(layout)];
}

uint32_t FirstVop3Interp(const Chip& chip) { return GenerationOf(chip).first_vop3_interp; }

}  // namespace wavediff::isa::gcn
