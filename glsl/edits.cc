#include "glsl/edits.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "glsl/usage.h"
#include "glsl/walk.h"

namespace wavediff::glsl {
namespace {

void AddPlaces(Block& block, const Stmt* owner, FunctionId function, std::vector<Place>& places) {
  for (size_t i = 0; i < block.size(); ++i) {
    places.push_back({&block, i, owner, function});
    Stmt& stmt = block[i];
    const bool has_body = stmt.kind >= StmtKind::kBlock && stmt.kind <= StmtKind::kDoWhile;
    if (has_body && stmt.kind != StmtKind::kCase) AddPlaces(stmt.body, &stmt, function, places);
    if (stmt.kind == StmtKind::kIf && !stmt.other.empty())
      AddPlaces(stmt.other, &stmt, function, places);
  }
  places.push_back({&block, block.size(), owner, function});
}

void AddValues(const Program& program, Expr& expr, bool is_value, const OperandFilter& may_enter,
               std::vector<Expr*>& values) {
  if (is_value) values.push_back(&expr);
  for (size_t i = 0; i < expr.operands.size(); ++i) {
    if (may_enter && !may_enter(expr, i)) continue;
    const bool is_target =
        WritesOperand(program, expr, i) || (!is_value && IsAccess(expr.op) && i == 0);
    AddValues(program, expr.operands[i], !is_target, may_enter, values);
  }
}

// Takes the vectors of a type from `left`, and gives up once there are none.
bool TakeVectors(const Program& program, Type type, int& left) {
  if (--left < 0 || type.base == Base::kOpaque || type.base == Base::kVoid) return false;
  for (uint32_t i = 0; i < type.sizes[0]; ++i) {
    if (!TakeVectors(program, ElementOf(type), left)) return false;
  }
  if (!type.IsStruct()) return true;
  const Struct& fields = program.structs[type.id];
  return !fields.is_block && std::ranges::all_of(fields.members, [&](const Variable& member) {
    return TakeVectors(program, member.type, left);
  });
}

}  // namespace

bool CanFill(const Program& program, Type type) {
  int left = 64;
  return TakeVectors(program, type, left);
}

std::vector<Place> ListPlaces(Program& program) {
  std::vector<Place> places;
  for (const FunctionId id : ReachableFunctions(program)) {
    AddPlaces(program.functions[id].body, nullptr, id, places);
  }
  return places;
}

std::vector<Expr*> ListValues(const Program& program, Stmt& stmt, const OperandFilter& may_enter) {
  std::vector<Expr*> values;
  if (stmt.expr && stmt.kind != StmtKind::kCase) {
    AddValues(program, *stmt.expr, stmt.kind != StmtKind::kExpression, may_enter, values);
  }
  return values;
}

Block Cut(const Place& place, size_t count) {
  const auto first = place.block->begin() + place.index;
  const auto last = first + std::min(count, place.block->size() - place.index);
  Block taken(std::make_move_iterator(first), std::make_move_iterator(last));
  place.block->erase(first, last);
  return taken;
}

void Insert(const Place& place, Block statements) {
  place.block->insert(place.block->begin() + place.index,
                      std::make_move_iterator(statements.begin()),
                      std::make_move_iterator(statements.end()));
}

void Unwrap(const Place& place, bool keep_else) {
  Stmt stmt = std::move(Cut(place, 1)[0]);
  Insert(place, std::move(keep_else ? stmt.other : stmt.body));
  if (stmt.kind == StmtKind::kFor) Insert(place, std::move(stmt.other));
}

void Substitute(Block& block, VariableId variable, const Expr& replacement) {
  // The replacement may name the variable itself, so the uses are found first.
  std::vector<Expr*> uses;
  ForEachExpr(block, [&](Expr& expr) {
    if (expr.Names(variable)) uses.push_back(&expr);
  });
  for (Expr* use : uses) *use = replacement;
}

Expr Filled(const Program& program, Type type, double number) {
  if (type.IsScalar()) return Number(type.base, number);
  Expr filled = {Op::kConstruct, type, 0, {}};
  if (type.IsArray()) {
    filled.operands.assign(type.sizes[0], Filled(program, ElementOf(type), number));
  } else if (type.IsStruct()) {
    for (const Variable& member : program.structs[type.id].members) {
      filled.operands.push_back(Filled(program, member.type, number));
    }
  } else {
    filled.operands.push_back(Number(type.base, number));
  }
  return filled;
}

bool HasEffects(const Program& program, const Expr& expr) {
  return AnyExpr(expr, [&](const Expr& part) {
    if (part.op == Op::kCall || part.type.base == Base::kVoid) return true;
    if (part.Is(BuiltinKind::kImage)) return !part.Is(Builtin::kImageLoad);
    return !part.operands.empty() && (WritesOperand(program, part, 0) ||
                                      WritesOperand(program, part, part.operands.size() - 1));
  });
}

std::vector<int> CountWrites(const Program& program) {
  std::vector<int> writes(program.variables.size());
  for (const Function& function : program.functions) {
    ForEachExpr(function.body, [&](const Expr& expr) {
      for (size_t i = 0; i < expr.operands.size(); ++i) {
        if (!WritesOperand(program, expr, i)) continue;
        const Expr& root = RootOf(expr.operands[i]);
        if (root.op == Op::kVariable) ++writes[root.value];
      }
    });
  }
  return writes;
}

}  // namespace wavediff::glsl
