// The random choices of the mutator. Each picks one of the edits of glsl/edits.h, and may
// leave a program that is invalid or undefined: a survey afterwards decides whether it is kept.
#pragma once

#include <span>

#include "fuzz/generator/statements.h"
#include "fuzz/mutator/survey.h"
#include "glsl/edits.h"

namespace wavediff::fuzz {

using namespace glsl;

// The places of the context's program, and what a survey found at each.
struct Sites {
  std::vector<Place> places;
  std::span<const Situation> situations;
  bool may_grow = true;
};

// Picks a place where a statement may be inserted, and moves the context there.
Place EnterGap(Context& c, const Sites& sites);

// Inserts statements; directly in a switch they get braces, since they may declare something.
void InsertScoped(const Place& place, Block statements);

// A new value that can stand in for one with the facts `old`.
Value SimilarValue(Context& c, Type type, const Facts& old);

// One edit. False if it found nothing to change.
bool MutateOnce(Context& c, const Sites& sites);

}  // namespace wavediff::fuzz
