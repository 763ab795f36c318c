// What is known of a value without running the shader, and the arithmetic of that knowledge.
#pragma once

#include <limits>

#include "glsl/builtins.h"
#include "glsl/type.h"

namespace wavediff::fuzz {

using namespace glsl;

inline constexpr double kUnbounded = std::numeric_limits<double>::infinity();

// It holds for every component. The range of a struct is that of its floats.
struct Facts {
  double low = 0;
  double high = 0;
  int grid = 0;      // An exact value is a multiple of 2^-grid.
  double error = 0;  // How far rounding may have moved it; kUnbounded if it may be undefined.
  Spread spread = Spread::kConstant;
  bool live_only = false;  // Helper lanes may hold anything.

  bool operator==(const Facts&) const = default;
  bool IsExact() const { return error == 0; }
  bool IsDefined() const { return error < kUnbounded; }
  bool Within(double from, double to) const { return low >= from && high <= to; }
  double Magnitude() const { return high > -low ? high : -low; }
};

// A bound on exact floats: at most `magnitude` in size, and multiples of 2^-grid.
struct Envelope {
  double magnitude = 1;
  int grid = 0;

  bool Holds(const Facts& facts) const {
    return facts.IsExact() && facts.Magnitude() <= magnitude && facts.grid <= grid;
  }
};
// Every exact expression stays in this, so the sum of a few needs no rounding.
inline constexpr Envelope kExpressionEnvelope = {512, 13};
// What may be assigned to a variable, and how much all `+=` together may add to it.
inline constexpr Envelope kAssignedEnvelope = {32, 9};
// So this holds of a variable for all its life, in loops too.
inline constexpr Envelope kVariableEnvelope = {64, 9};

Facts ExactNumber(double value);
Facts Range(double low, double high, int grid = 0);
// Any integer or bool; a float that may be anything, and so is not defined.
Facts AnyOf(Base base);
Facts AnyOf(Type type);
Facts Undefined(Base base);
// Whatever a variable that is assigned to may hold.
Facts AnyAssigned(Base base);

// One of the two.
Facts Join(const Facts& a, const Facts& b);
// `facts`, but no more uniform, and defined in no more lanes, than `source`.
Facts DependingOn(Facts facts, const Facts& source);

// Float arithmetic on ranges, grids and errors. These leave `spread` and `live_only` to the caller.
Facts Sum(const Facts& a, const Facts& b);
Facts Negated(Facts a);
Facts Absolute(Facts a);
Facts Product(const Facts& a, const Facts& b);
Facts Quotient(const Facts& a, const Facts& b);
Facts SumOf(int terms, const Facts& term);

// A built-in function of one float that compilers approximate.
struct Approximation {
  Builtin builtin;
  double from, to;   // Where it is well behaved.
  double low, high;  // Its values there.
  double slope;      // The steepest there.
  double error;      // The most that Vulkan allows there.
};
std::span<const Approximation> Approximations();
Facts Approximated(Builtin builtin, const Facts& argument);

}  // namespace wavediff::fuzz
