#include "backend/aco/boards.h"

#include <algorithm>

namespace wavediff::backend::aco {
namespace {

// Each map is described by how it differs from the one before it.
constexpr RegisterMap kGfx6 = {
    .compute = {0xb830,
                0xb834,
                0xb848,
                0xb900,
                kNoField,
                kNoField,
                kNoField,
                kNoField,
                {0xb84c, 11, 2},
                {0xb84c, 15, 9}},
    .pixel = {.code_low = 0xb020, .code_high = 0xb024, .resources = 0xb028, .user_data = 0xb030},
    .vertex = {.code_low = 0xb120,
               .code_high = 0xb124,
               .resources = 0xb128,
               .user_data = 0xb130,
               .id_vgprs = {0xb128, 24, 2}},
    .pixel_inputs = 0x286cc,
    .attributes = 0x28644,
    .has_no_centroid_flag = {0x286d8, 14, 1},
    .has_integer_face = {0x286e0, 24, 1},
    .color_formats = 0x28714,
    .color_mask = 0x2823c,
    .lds_unit_bytes = 256};

constexpr RegisterMap kGfx7 = [] {
  RegisterMap map = kGfx6;
  map.lds_unit_bytes = 512;
  return map;
}();

constexpr RegisterMap kGfx9 = [] {
  RegisterMap map = kGfx7;
  map.pixel.more_user_sgprs = {0xb02c, 28, 1};
  map.vertex.more_user_sgprs = {0xb12c, 28, 1};
  return map;
}();

constexpr RegisterMap kGfx10 = [] {
  constexpr uint32_t kStages = 0x28b54;
  RegisterMap map = kGfx9;
  map.compute.is_wave32 = {kDispatchInitiator, 15, 1};
  map.compute.mem_ordered = {0xb848, 30, 1};
  map.compute.shared_vgprs = {0xb8a0, 0, 4};
  map.pixel.is_wave32 = {0x286d8, 15, 1};
  map.pixel.mem_ordered = {0xb028, 25, 1};
  map.vertex.is_wave32 = {kStages, 23, 1};
  map.vertex.mem_ordered = {0xb128, 27, 1};
  map.ngg = {.code_low = 0xb320,
             .code_high = 0xb324,
             .resources = 0xb228,
             .user_data = 0xb230,
             .is_wave32 = {kStages, 22, 1},
             .mem_ordered = {0xb228, 25, 1},
             .id_vgprs = {0xb22c, 16, 2},
             .lds = {0xb22c, 19, 8}};
  for (StageRegisters* stage : {&map.pixel, &map.vertex, &map.ngg}) {
    stage->more_user_sgprs = {stage->resources + 4, 27, 1};
    stage->shared_vgprs = {stage->resources + 4, 28, 4};
  }
  map.ngg_pointer = 0xb208;
  map.is_ngg = {kStages, 13, 1};
  map.is_passthrough = {kStages, 25, 1};
  return map;
}();

constexpr RegisterMap kGfx11 = [] {
  RegisterMap map = kGfx10;
  map.ngg_pointer = 0xb220;
  map.is_ngg = kNoField;
  map.ring_parameters = {0x286c4, 1, 5};
  map.primitive_parameters = {0x286c4, 8, 5};
  return map;
}();

constexpr RegisterMap kGfx12 = [] {
  constexpr uint32_t kStages = 0x28a98;
  RegisterMap map = kGfx11;
  for (StageRegisters* stage : {&map.compute, &map.pixel, &map.ngg})
    stage->mem_ordered = stage->shared_vgprs = kNoField;
  map.pixel.is_wave32.address = map.has_no_centroid_flag.address = 0x28640;
  map.ngg.code_low = 0xb224;
  map.ngg.code_high = 0xb218;
  map.ngg.is_wave32.address = kStages;
  map.ngg_pointer = 0xb210;
  map.is_passthrough = {kStages, 26, 1};
  map.ring_parameters = {0xb0c4, 0, 5};
  map.primitive_parameters = {0xb0c4, 5, 5};
  map.exports_point_size.address = 0x28818;
  map.pixel_inputs = 0x2865c;
  map.attributes = 0x28664;
  map.has_integer_face.address = 0x28658;
  map.color_formats = 0x28654;
  map.color_mask = 0x28854;
  return map;
}();

constexpr Board kBoards[] = {
    {"tahiti", "pitcairn", &kGfx6, 110, 5},
    {"bonaire", "bonaire", &kGfx7},
    {"tonga", "polaris10", &kGfx7, 130, 0x14},
    {"fiji", "polaris10", &kGfx7, 130, 0x3c},
    {"polaris10", "polaris10", &kGfx7},
    {"gfx900", "vega10", &kGfx9},
    {"gfx906", "vega10", &kGfx9, 141, 0x28},
    {"gfx1030", "navi21", &kGfx10},
    {"gfx1100", "navi31", &kGfx11},
    {"gfx1201", "navi31", &kGfx12, 152, 0x50, 0x0c0001},
};

}  // namespace

const Board* BoardOf(const isa::Chip& chip) {
  const auto* board = std::ranges::find(kBoards, chip.name, &Board::chip);
  return board != std::end(kBoards) ? board : nullptr;
}

}  // namespace wavediff::backend::aco
