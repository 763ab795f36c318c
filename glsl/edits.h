// Places in a tree, and the plain edits that the mutator and the reducer make there. None of them
// checks that the result is valid, and none makes a random choice.
#pragma once

#include <functional>
#include <vector>

#include "glsl/tree.h"

namespace wavediff::glsl {

// The gap before a statement, or at the end of a block.
struct Place {
  Block* block = nullptr;
  size_t index = 0;
  const Stmt* owner = nullptr;  // Null in a function's outermost block.
  FunctionId function = 0;

  bool AtEnd() const { return index == block->size(); }
  Stmt& stmt() const { return (*block)[index]; }
  bool IsInSwitch() const { return owner != nullptr && owner->kind == StmtKind::kSwitch; }
};

// Those of the reachable functions, in the order of the text. A copy of a program has the same
// list, so an index into it names a place in either.
std::vector<Place> ListPlaces(Program& program);

// The expressions of one statement, but not of its body, that are read and not written. Parents
// come first. `may_enter` says whether to look at an operand.
using OperandFilter = std::function<bool(const Expr& parent, size_t operand)>;
std::vector<Expr*> ListValues(const Program& program, Stmt& stmt,
                              const OperandFilter& may_enter = {});

// Takes out `count` statements, or as many as there are.
Block Cut(const Place& place, size_t count);
void Insert(const Place& place, Block statements);

// Replaces a statement by its body, or by its else branch. A for loop leaves its start too.
void Unwrap(const Place& place, bool keep_else = false);

// Replaces each use of a variable.
void Substitute(Block& block, VariableId variable, const Expr& replacement);

// Whether a value of the type can be written out: it has no opaque part, and is not huge.
bool CanFill(const Program& program, Type type);
// Such a value, with `number` in every component.
Expr Filled(const Program& program, Type type, double number);

// It assigns, or calls something that may.
bool HasEffects(const Program& program, const Expr& expr);

// For each variable, how many expressions write it or a part of it.
std::vector<int> CountWrites(const Program& program);

}  // namespace wavediff::glsl
