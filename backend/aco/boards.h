// For each chip, the board that Mesa's drm-shim pretends to be, and where its registers are.
#pragma once

#include <cstdint>
#include <string_view>

#include "isa/chip.h"

namespace wavediff::backend::aco {

// Bits of one register, which is named by its byte address. With no bits, the chip lacks it.
struct Field {
  uint32_t address = 0;
  uint8_t first = 0;
  uint8_t bits = 32;
};
inline constexpr Field kNoField = {0, 0, 0};

// Those of one hardware stage.
struct StageRegisters {
  uint32_t code_low = 0;
  uint32_t code_high = 0;
  uint32_t resources = 0;  // RSRC1, with RSRC2 after it.
  uint32_t user_data = 0;
  Field is_wave32 = kNoField;
  Field more_user_sgprs = kNoField;  // The bit above the count in RSRC2.
  Field mem_ordered = kNoField;
  Field shared_vgprs = kNoField;
  Field id_vgprs = kNoField;
  Field lds = kNoField;
};

// Where the command stream's reader puts the last word of a dispatch.
inline constexpr uint32_t kDispatchInitiator = 0xb800;

struct RegisterMap {
  StageRegisters compute;
  StageRegisters pixel;
  StageRegisters vertex;
  StageRegisters ngg;
  uint32_t ngg_pointer = 0;
  Field is_ngg = kNoField;
  Field is_passthrough = kNoField;
  Field ring_parameters = kNoField;       // Less 1.
  Field primitive_parameters = kNoField;  // They come after those in the ring.
  uint32_t pixel_inputs = 0;              // SPI_PS_INPUT_ENA, with _ADDR after it.
  uint32_t attributes = 0;                // SPI_PS_INPUT_CNTL_0
  Field has_no_centroid_flag;
  Field has_integer_face;
  Field exports_point_size = {0x2881c, 21, 1};
  uint32_t color_formats = 0;
  uint32_t color_mask = 0;
  uint32_t lds_unit_bytes = 512;
};

struct Board {
  std::string_view chip;
  std::string_view shim_name;
  const RegisterMap* registers = nullptr;
  // For a chip that the shim lacks: what the kernel would say in place of what the shim does.
  uint32_t family = 0;
  uint32_t revision = 0;
  uint32_t graphics_version = 0;  // Major, minor and revision, a byte each.
};

// Null for a chip that RADV never had.
const Board* BoardOf(const isa::Chip& chip);

}  // namespace wavediff::backend::aco
