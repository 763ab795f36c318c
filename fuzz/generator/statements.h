// Random statements. Each function appends to a block, and a rule may append several.
#pragma once

#include "fuzz/generator/expressions.h"

namespace wavediff::fuzz {

using StatementRule = Rule<bool(Context&, Block&)>;

// Statements until `count` of the budget is spent.
void AppendStatements(Context& c, Block& out, int count);

// The same in a scope of their own, at whose end their unread values are folded away.
Block GenerateScope(Context& c, int count);

// A statement that is likely to use a local directly, or to use it inside a branch or loop.
void UseNext(Context& c, Block& out, VariableId id);

// Appends a statement that has no body, and notes what it reads.
void Emit(Context& c, Block& out, Stmt stmt);
// Notes that the variables in `expr` now have a part in the result.
void NoteReads(Context& c, const Expr& expr);

// variables.cc: locals and assignments to them.
// A local that is never assigned to, so that all that is known of the value holds for it.
VariableId DeclareFixed(Context& c, Block& out, Value value);
// A local that may be assigned values as divergent as `spread`.
VariableId DeclareMutable(Context& c, Block& out, Type type, Spread spread);
// Puts a variable in scope, with its value unread.
void Enter(Context& c, VariableId id, bool is_mutable, double slack = 0);
// An exact value of any type, with its floats within kAssignedEnvelope.
Value Assignable(Context& c, Type type, const Need& need);
bool IsAssignable(const Context& c, const Local& local);
void AssignTo(Context& c, Block& out, size_t local);
bool AssignAny(Context& c, Block& out);
bool SplitValue(Context& c, Block& out);

// sinks.cc: how values reach the outputs.
// Adds an exact or inexact vector to one of the running totals.
void Observe(Context& c, Block& out, Value vector);
// The total of that name, declared if need be.
VariableId SinkNamed(Context& c, std::string_view name);
// Uses up the unread values of the locals from `first` on, and takes them out of scope.
void CloseScope(Context& c, Block& out, size_t first);
// The last statements of main: its unread values go to outputs of their own.
void WriteOutputs(Context& c, Block& out);
// Puts the context's prologue and epilogue into main, and drops the globals that are not used.
void FinishProgram(Context& c);

// control_flow.cc
bool Branch(Context& c, Block& out);
// A branch that no helper takes, around what `fill` appends.
bool AppendLiveBranch(Context& c, Block& out, bool (*fill)(Context&, Block&));
bool LiveBranch(Context& c, Block& out);
bool HelperBranch(Context& c, Block& out);
bool Loop(Context& c, Block& out);
bool Switch(Context& c, Block& out);
bool ConditionalJump(Context& c, Block& out);
bool ConditionalDiscard(Context& c, Block& out);
bool ConditionalDemote(Context& c, Block& out);
// Appends a short loop around `body`, whose lanes stay together as far as `spread`.
void AppendLoopAround(Context& c, Block& out, Block body, Spread spread);

// functions.cc
bool CallFunction(Context& c, Block& out);
// A return from the current function, with a value if it has one.
Stmt Return(Context& c);

// memory.cc
bool StoreSlot(Context& c, Block& out);
bool Atomic(Context& c, Block& out);
bool Fence(Context& c, Block& out);
bool OwnerBranch(Context& c, Block& out);
bool BarrierPhase(Context& c, Block& out);
// The slot, declared if need be.
Value Slot(Context& c);

// images.cc
bool PaintCanvas(Context& c, Block& out);

// letters.cc
bool SendLetter(Context& c, Block& out);
bool ReceiveLetter(Context& c, Block& out);

}  // namespace wavediff::fuzz
