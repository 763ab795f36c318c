#include "fuzz/mutator/graft.h"

#include <algorithm>

#include "fuzz/generator/names.h"
#include "fuzz/generator/resources.h"
#include "glsl/walk.h"

namespace wavediff::fuzz {
namespace {

// Without its number. Prefixes carry meaning, so they stay.
std::string_view StemOf(std::string_view name) {
  return name.substr(0, name.find_last_not_of("0123456789_") + 1);
}

class Importer {
 public:
  Importer(Context& c, const Program& donor, const Survey& survey)
      : c_(c),
        donor_(donor),
        facts_(survey.facts),
        writes_(CountWrites(donor)),
        variables_(donor.variables.size()),
        functions_(donor.functions.size()),
        structs_(donor.structs.size()) {}

  // The declarations of the locals that it needs, and then `block` itself.
  std::optional<Block> Import(Block block) {
    ImportBlock(block);
    if (!is_possible_) return std::nullopt;
    for (Stmt& stmt : block) {
      if (stmt.kind == StmtKind::kDeclare && stmt.expr)
        Enter(c_, stmt.variable, /*is_mutable=*/false);
      declarations_.push_back(std::move(stmt));
    }
    return std::move(declarations_);
  }

 private:
  Type ImportType(Type type) {
    if (type.base != Base::kStruct) return type;
    if (!structs_[type.id]) {
      Struct copy = donor_.structs[type.id];
      copy.name = c_.FreshName(StemOf(copy.name));

      for (Variable& member : copy.members) member.type = ImportType(member.type);
      c_.program.structs.push_back(std::move(copy));
      structs_[type.id] = c_.program.structs.size() - 1;
    }
    type.id = *structs_[type.id];
    return type;
  }

  Variable Renamed(VariableId id) {
    Variable variable = donor_.variables[id];
    variable.name = c_.FreshName(variable.name.empty() ? "block" : StemOf(variable.name));
    variable.type = ImportType(variable.type);
    return variable;
  }

  VariableId ImportLocal(VariableId id) {
    return *(variables_[id] = c_.AddVariable(Renamed(id), facts_[id]));
  }

  // A local that was declared before the statements.
  VariableId Replace(VariableId id) {
    const Type type = ImportType(donor_.variables[id].type);
    is_possible_ &= CanFill(c_.program, type) && !donor_.variables[id].qualifiers.Has("const");
    if (!is_possible_) return 0;
    Expr value = SimilarValue(c_, type, facts_[id]).expr;
    const VariableId local = ImportLocal(id);
    c_.program.variables[local].qualifiers = {};  // It may have been a parameter.
    declarations_.push_back(Declaration(local, std::move(value)));
    if (writes_[id] > 0) Enter(c_, local, /*is_mutable=*/false);
    return local;
  }

  VariableId ImportGlobal(VariableId id) {
    const Variable& theirs = donor_.variables[id];
    if (FindBuiltinVariable(theirs.name) != nullptr) {
      is_possible_ &= theirs.storage == Storage::kInput;
      return c_.BuiltinVariable(theirs.name);
    }
    if (IsSinkName(theirs.name) || theirs.name == kSlotName) {
      const VariableId ours =
          theirs.name == kSlotName ? Slot(c_).expr.value : SinkNamed(c_, theirs.name);
      is_possible_ &= c_.program.variables[ours].type == theirs.type;
      return ours;
    }
    is_possible_ &= theirs.storage == Storage::kInput || theirs.storage == Storage::kUniform ||
                    (theirs.storage == Storage::kBuffer && !theirs.qualifiers.Has("writeonly"));
    Variable variable = Renamed(id);
    // An image keeps its format.
    if (variable.type.base != Base::kOpaque) variable.qualifiers.layout.clear();
    if (variable.qualifiers.Layout("set")) variable.qualifiers.SetLayout("set", 0);
    if (theirs.storage == Storage::kInput) {
      variable.qualifiers.SetLayout("location", NextLocation(c_.program, Storage::kInput));
    } else {
      variable.qualifiers.SetLayout("binding", NextBinding(c_.program));
    }
    return c_.AddGlobal(std::move(variable));
  }

  VariableId ImportVariable(VariableId id) {
    if (!variables_[id]) {
      const bool is_local = donor_.variables[id].storage == Storage::kLocal;
      variables_[id] = is_local ? Replace(id) : ImportGlobal(id);
    }
    return *variables_[id];
  }

  FunctionId ImportFunction(FunctionId id) {
    if (!functions_[id]) {
      Function copy = donor_.functions[id];
      copy.name = c_.FreshName(StemOf(copy.name));
      copy.result = ImportType(copy.result);
      for (VariableId& parameter : copy.parameters) parameter = ImportLocal(parameter);
      ImportBlock(copy.body);
      c_.program.functions.push_back(std::move(copy));
      functions_[id] = c_.program.functions.size() - 1;
    }
    return *functions_[id];
  }

  void ImportBlock(Block& block) {
    ForEachStmt(block, [&](Stmt& stmt) {
      if (stmt.kind == StmtKind::kDeclare) stmt.variable = ImportLocal(stmt.variable);
    });
    ForEachExpr(block, [&](Expr& expr) {
      expr.type = ImportType(expr.type);
      if (expr.op == Op::kVariable) expr.value = ImportVariable(expr.value);
      if (expr.op == Op::kCall) expr.value = ImportFunction(expr.value);
    });
  }

  Context& c_;
  const Program& donor_;
  const std::vector<Facts>& facts_;
  const std::vector<int> writes_;
  // By the donor's ids.
  std::vector<std::optional<VariableId>> variables_;
  std::vector<std::optional<FunctionId>> functions_;
  std::vector<std::optional<uint16_t>> structs_;
  Block declarations_;

  bool is_possible_ = true;
};

// A run of statements that no jump or label ties to its surroundings.
Block DrawRun(Context& c, Program& donor) {
  const std::vector<Place> places = ListPlaces(donor);
  const Place& place = places[c.random.Below(places.size())];
  Block run;
  const size_t end = std::min(place.block->size(), place.index + c.Between(1, 5));
  for (size_t i = place.index; i < end; ++i) {
    const Stmt& stmt = (*place.block)[i];
    const bool returns =
        AnyStmt(stmt, [](const Stmt& part) { return part.kind == StmtKind::kReturn; });
    if (stmt.kind == StmtKind::kCase || stmt.kind >= StmtKind::kBreak || returns) break;
    run.push_back(stmt);
  }
  return run;
}

}  // namespace

bool Graft(Context& c, const Sites& sites, Program& donor, const Survey& donor_survey) {
  Block run = DrawRun(c, donor);
  if (run.empty()) return false;
  const Place place = EnterGap(c, sites);
  const size_t first = c.at.locals.size();
  std::optional<Block> imported = Importer(c, donor, donor_survey).Import(std::move(run));
  if (!imported) return false;
  // Only what is known to be defined can be observed.
  const auto is_opaque = [&](const Local& local) {
    return !c.facts[local.id].IsDefined() ||
           !CanFill(c.program, c.program.variables[local.id].type);
  };
  c.at.locals.erase(std::remove_if(c.at.locals.begin() + first, c.at.locals.end(), is_opaque),
                    c.at.locals.end());
  ForEachStmt(*imported, [&](const Stmt& stmt) {
    if (stmt.kind == StmtKind::kDeclare && stmt.expr) NoteReads(c, *stmt.expr);
  });
  CloseScope(c, *imported, first);
  InsertScoped(place, *std::move(imported));
  return true;
}

}  // namespace wavediff::fuzz
