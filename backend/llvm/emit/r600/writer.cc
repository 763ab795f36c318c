#include "backend/llvm/emit/r600/writer.h"

#include "base/errors.h"

namespace wavediff::backend::llvm::r600 {

std::string_view TypeName(Kind kind) {
  switch (kind) {
    case Kind::kBool: return "i1";
    case Kind::kInt: return "i32";
    case Kind::kFloat: return "float";
  }
  return "";
}

Kind Writer::KindOf(ir::Value value) const {
  return function[value].type == ir::Type::kBool ? Kind::kBool : values_[value][0].kind;
}

std::string Writer::As(Kind kind, ir::Value value) {
  if (const std::optional<uint32_t> bits = function.constant(value)) {
    if (kind == Kind::kBool) return *bits != 0 ? "true" : "false";
    const std::string number = std::to_string(static_cast<int32_t>(*bits));
    return kind == Kind::kInt ? number : "bitcast (i32 " + number + " to float)";
  }
  const Scalar& scalar = values_[value][0];
  if (scalar.kind == kind) return scalar.name;
  return Let("bitcast {} {} to {}", TypeName(scalar.kind), scalar.name, TypeName(kind));
}

std::string Writer::Vector(std::span<const std::string> floats) {
  std::string vector = "undef";
  for (size_t i = 0; i < floats.size(); ++i) {
    if (floats[i].empty()) continue;
    vector = Let("insertelement <4 x float> {}, float {}, i32 {}", vector, floats[i], i);
  }
  return vector;
}

Scalar Writer::Element(std::string_view vector, uint32_t index) {
  return {Kind::kFloat, Let("extractelement <4 x float> {}, i32 {}", vector, index)};
}

void Writer::Unsupported(ir::Value value, std::string_view feature) const {
  throw base::Unsupported(fmt::format("{}, with LLVM's R600 target", feature),
                          function[value].line);
}

}  // namespace wavediff::backend::llvm::r600
