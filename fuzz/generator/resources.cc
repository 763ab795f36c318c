#include "fuzz/generator/resources.h"

#include <fmt/format.h>

#include <algorithm>

#include "fuzz/generator/names.h"
#include "fuzz/generator/statements.h"

namespace wavediff::fuzz {
namespace {

// A program with this many descriptors gets no more.
constexpr int kEnoughBindings = 8;

int CountGlobals(const Context& c, const auto& matches) {
  return static_cast<int>(std::ranges::count_if(c.program.globals, [&](const Stmt& global) {
    return matches(c.program.variables[global.variable]);
  }));
}

bool Lacks(const Context& c, std::string_view prefix) {
  return CountGlobals(c, [&](const Variable& v) { return v.name.starts_with(prefix); }) == 0;
}

Base DrawNumberBase(Context& c) { return c.Percent(50) ? Base::kFloat : DrawIntegerBase(c); }

Type SometimesSized(Context& c, Type type) {
  return c.mix.Has(Topic::kSizes) && c.Percent(50) ? DrawSizedInteger(c) : type;
}

VariableId DeclareVarying(Context& c, std::string name, Type type, Storage storage,
                          std::string words) {
  Variable variable = {std::move(name), type, storage, {"", std::move(words)}};
  variable.qualifiers.SetLayout("location", NextLocation(c.program, storage));
  return c.AddGlobal(std::move(variable));
}

void DeclareInputs(Context& c) {
  const auto declare = [&](std::string_view prefix, Base base, int least_rows, std::string words) {
    const Type type = Vector(base, c.Between(least_rows, 4));
    DeclareVarying(c, c.FreshName(prefix), type, Storage::kInput, std::move(words));
  };
  if (c.IsCompute() || NextLocation(c.program, Storage::kInput) > 0) return;
  const int more = c.mix.Has(Topic::kManyInputs) ? c.Between(2, 5) : 0;
  if (!c.IsFragment()) {
    declare("attr", Base::kFloat, 3, "in");
    declare("attr", DrawIntegerBase(c), 2, "in");
    for (int count = c.Between(0, 2) + more; count > 0; --count)
      declare("attr", DrawNumberBase(c), 1, "in");
    return;
  }
  for (int i = 0, count = c.Between(1, 3) + more; i < count; ++i) {
    const bool is_qualified = c.features.interpolation_qualifiers && c.Percent(30);
    const char* words = c.OneOf({"centroid in", "centroid in", "sample in", "noperspective in",
                                 "noperspective centroid in", "noperspective sample in"});
    declare(i == 0 ? "uv" : "color", Base::kFloat, i == 0 ? 2 : 1, is_qualified ? words : "in");
  }
  declare("flat", DrawIntegerBase(c), 2, "flat in");
  if (c.Percent(40)) declare("flat", Base::kFloat, 1, "flat in");
}

Variable MemberOf(std::string_view stem, size_t index, Type type) {
  return {std::string(stem) + static_cast<char>('A' + index), type};
}

bool HasBoolMember(const Program& program, Type type) {
  return type.base == Base::kStruct &&
         std::ranges::any_of(program.structs[type.id].members, [&](const Variable& member) {
           return member.type.base == Base::kBool || HasBoolMember(program, member.type);
         });
}

// Offset fields end at byte 1024 or 4096, around which lies what follows 60 or 250 vectors.
int DrawListSize(Context& c) {
  if (c.Percent(5)) return c.Between(250, 264);
  return c.Percent(30) ? c.Between(58, 72) : c.OneOf({3, 4, 4, 8, 16});
}

// Members that are only read: floats, integers, and then anything.
std::vector<Variable> DrawMembers(Context& c, int count, bool has_arrays) {
  std::vector<Variable> members;
  for (int i = 0; i < count; ++i) {
    const Base base = i == 0 ? Base::kFloat : i == 1 ? DrawIntegerBase(c) : DrawNumberBase(c);
    Type vector = Vector(base, c.Percent(50) ? 4 : c.Between(1, 4));
    if (has_arrays && i >= 2 && c.mix.Has(Topic::kSizes) && c.Percent(50))
      vector = DrawSizedType(c);
    if (has_arrays && c.mix.Has(Topic::kMatrices) && i >= 2 && c.Percent(40)) {
      const int size = c.Between(2, 4);
      members.push_back(MemberOf("matrix", i, Matrix(size, size)));
      if (c.Percent(25)) members.back().qualifiers.layout = "row_major";
    } else if (has_arrays && c.Percent(c.mix.Has(Topic::kTables) ? 50 : 15)) {
      members.push_back(MemberOf("list", i, ArrayOf(vector, DrawListSize(c))));
    } else if (has_arrays && c.mix.Has(Topic::kAggregates) && i >= 2 && c.Percent(25)) {
      // glslang gives invalid SPIR-V for a constructor that takes a block's struct with a bool.
      const Type group = DrawAggregateType(c);
      members.push_back(MemberOf("group", i, HasBoolMember(c.program, group) ? vector : group));
    } else {
      members.push_back(MemberOf(base == Base::kFloat ? "scale" : "bits", i, vector));
    }
  }
  return members;
}

// A referenced buffer is declared as a uniform block that holds nothing but its address.
VariableId DeclareBlock(Context& c, std::string_view stem, Storage storage, Qualifiers qualifiers,
                        std::vector<Variable> members, uint32_t descriptors = 0,
                        bool is_referenced = false) {
  const auto add_type = [&](std::string name, std::optional<Qualifiers> reference) {
    name[0] = static_cast<char>(name[0] - 'a' + 'A');
    c.program.structs.push_back({std::move(name), true, std::move(members), std::move(reference)});
    return StructType(c.program.structs.size() - 1);
  };
  std::string name = c.FreshName(stem);
  if (is_referenced) {
    qualifiers.layout = "buffer_reference";
    members = {{"at", add_type(c.FreshName("far"), std::exchange(qualifiers, {"", "uniform"}))}};
    storage = Storage::kUniform;
  }
  Type type = add_type(name, std::nullopt);
  if (descriptors > 0) type = ArrayOf(type, descriptors);
  if (!qualifiers.Has("push_constant")) qualifiers.SetLayout("binding", NextBinding(c.program));
  return c.AddGlobal({std::move(name), type, storage, std::move(qualifiers)});
}

bool DrawReferenced(Context& c) { return c.mix.Has(Topic::kReferences) && c.Percent(70); }

// 0 for a single descriptor.
uint32_t DrawDescriptorCount(Context& c, int percent, bool may_be_unsized = false) {
  if (!c.mix.Has(Topic::kDescriptorArrays) || !c.Percent(percent)) return 0;
  return may_be_unsized && c.Percent(8) ? kUnsized : c.OneOf({2, 3, 4, 4});
}

void DeclareUniforms(Context& c) {
  if (Lacks(c, "params")) {
    DeclareBlock(c, "params", Storage::kUniform, {"", "uniform"},
                 DrawMembers(c, c.Between(3, 6), true));
  }
  if (const uint32_t count = DrawDescriptorCount(c, 50, /*may_be_unsized=*/true);
      count > 0 && Lacks(c, "sets")) {
    DeclareBlock(c, "sets", Storage::kUniform, {"", "uniform"}, DrawMembers(c, 2, false), count);
  }
  const int pushed =
      CountGlobals(c, [](const Variable& v) { return v.qualifiers.Has("push_constant"); });
  if (c.features.push_constants && pushed == 0 && c.Percent(35)) {
    std::vector<Variable> members = DrawMembers(c, c.Between(2, 4), false);
    if (c.features.dynamic_local_indexing && c.mix.Has(Topic::kTables) && c.Percent(30)) {
      // Unlike in a uniform block, its elements are packed closer than vectors.
      const Base base = DrawNumberBase(c);
      members.push_back(
          MemberOf("list", members.size(), ArrayOf(Vector(base, c.Between(1, 2)), 6)));
    }
    DeclareBlock(c, "push", Storage::kUniform, {"push_constant", "uniform"}, std::move(members));
  }
}

// By a word on the block, or on that member alone.
void MakeCoherent(Context& c, std::string& block_words, Variable& member) {
  const std::string word = c.Percent(75) ? "coherent" : "volatile";
  if (c.Percent(70)) {
    block_words = word + ' ' + block_words;
  } else {
    member.qualifiers.words = word;
  }
}

// A compiler cannot always tell that nothing writes it, and then loads it into vector registers.
void DeclareTable(Context& c) {
  if (!c.features.storage_buffers || !c.mix.Has(Topic::kTables) || !Lacks(c, "table")) return;
  std::vector<Variable> members = DrawMembers(c, c.Between(0, 2), false);
  const Base base = DrawNumberBase(c);
  const Type element = SometimesSized(c, Vector(base, c.OneOf({1, 1, 2, 3, 4})));
  const uint32_t descriptors = DrawDescriptorCount(c, 35);
  members.push_back({"items", ArrayOf(element, descriptors == 0 && c.Percent(50) ? kUnsized : 16)});
  std::string words = c.OneOf({"buffer", "buffer", "readonly buffer", "restrict readonly buffer"});
  if (c.Percent(10)) MakeCoherent(c, words, members.back());
  DeclareBlock(c, "table", Storage::kBuffer, {"", std::move(words)}, std::move(members),
               descriptors, DrawReferenced(c));
}

void DeclareData(Context& c) {
  std::vector<Variable> members;
  if (c.Percent(60))
    members.push_back({"items", ArrayOf(Vector(DrawIntegerBase(c)), c.OneOf({4, 8}))});
  if (c.mix.Has(Topic::kAtomics)) {
    const Counter& counter = kCounters[c.Percent(40) ? 0 : c.random.Below(std::size(kCounters))];
    members.push_back({std::string(counter.name), ArrayOf(Vector(DrawIntegerBase(c)), 4)});
  }
  const Base base = c.Percent(30) ? Base::kFloat : DrawIntegerBase(c);
  members.push_back({std::string(kSlotsName),
                     ArrayOf(SometimesSized(c, Vector(base, c.OneOf({1, 1, 2, 3, 4}))), kUnsized)});
  std::string words = "buffer";
  if (c.Percent(c.IsCompute() ? 75 : 10)) MakeCoherent(c, words, members.back());
  const uint32_t descriptors = std::min(DrawDescriptorCount(c, 20), 2U);
  DeclareBlock(c, "data", Storage::kBuffer, {"", std::move(words)}, std::move(members), descriptors,
               DrawReferenced(c));
}

void DeclareOpaque(Context& c, std::string_view stem, std::string_view type_name,
                   uint32_t count = 0, std::string_view format = "") {
  if (!Lacks(c, stem)) return;
  const Type type = *TypeNamed(type_name);
  Variable variable = {c.FreshName(stem),
                       count > 0 ? ArrayOf(type, count) : type,
                       Storage::kUniform,
                       {std::string(format), "uniform"}};
  variable.qualifiers.SetLayout("binding", NextBinding(c.program));
  c.AddGlobal(std::move(variable));
}

void DeclareTextures(Context& c) {
  if (!c.mix.Has(Topic::kTextures)) return;
  DeclareOpaque(c, "pointTex", "sampler2D");
  if (const uint32_t count = DrawDescriptorCount(c, 75, /*may_be_unsized=*/true))
    DeclareOpaque(c, "pointSet", "sampler2D", count);
  if (c.features.cube && c.Percent(25)) DeclareOpaque(c, "pointCube", "samplerCube");
  if (c.Percent(20)) {
    const uint32_t count = DrawDescriptorCount(c, 30);
    DeclareOpaque(c, "pointInts", c.OneOf({"isampler2D", "usampler2D"}), count);
  }
  if (c.features.descriptor_arrays && c.Percent(10)) {
    DeclareOpaque(c, "image", "texture2D");
    DeclareOpaque(c, "pointSampler", "sampler", DrawDescriptorCount(c, 50));
  }
  if (c.mix.Has(Topic::kInexact)) {
    DeclareOpaque(c, "tex", c.features.cube && c.Percent(20) ? "samplerCube" : "sampler2D");
  }
}

void DeclareImages(Context& c) {
  if (!c.mix.Has(Topic::kImages)) return;
  for (const std::string_view stem : {"pointShape", "pointOther"}) {
    const char* name = c.OneOf({"sampler1D", "sampler1DArray", "sampler2DArray", "usampler2DArray",
                                "sampler3D", "isampler3D", "sampler2DShadow",
                                "sampler2DArrayShadow", "sampler2DMS", "usamplerBuffer"});
    DeclareOpaque(c, stem, name, DrawDescriptorCount(c, 25));
  }
  const bool is_signed = c.Percent(40);
  const std::string format =
      std::string(c.OneOf({"r32", "r32", "rg32", "rgba32"})) + (is_signed ? "i" : "ui");
  const std::string name =
      std::string(is_signed ? "iimage" : "uimage") + c.OneOf({"2D", "2D", "2DArray", "Buffer"});
  DeclareOpaque(c, kCanvasPrefix, name, 0, format);
}

bool IsSource(const Context& c, const Variable& variable) {
  if (variable.type.base == Base::kOpaque || variable.qualifiers.Has("writeonly")) return false;
  if (variable.storage == Storage::kInput) return !variable.name.starts_with("gl_");
  if (variable.storage != Storage::kUniform && variable.storage != Storage::kBuffer) return false;
  return variable.type.base == Base::kStruct &&
         std::ranges::any_of(c.program.structs[variable.type.id].members,
                             [&](const Variable& member) { return IsReadable(c.program, member); });
}

void ListSources(Context& c) {
  for (const Stmt& global : c.program.globals) {
    if (IsSource(c, c.program.variables[global.variable])) c.sources.push_back(global.variable);
  }
  const auto offer = [&](std::string_view name, int percent) {
    if (c.Percent(percent)) c.sources.push_back(c.BuiltinVariable(name));
  };
  if (c.mix.Has(Topic::kSubgroups)) offer("gl_SubgroupInvocationID", 50);
  if (c.IsCompute()) {
    offer("gl_LocalInvocationIndex", 100);
    offer("gl_LocalInvocationID", 50);
    offer("gl_GlobalInvocationID", 70);
    offer("gl_WorkGroupID", 50);
    if (c.mix.Has(Topic::kSubgroups))
      offer(c.features.subgroup_size && c.Percent(50) ? "gl_SubgroupSize" : "gl_NumSubgroups", 10);
    if (c.mix.Has(Topic::kSubgroups)) offer("gl_SubgroupID", 30);
  } else if (c.features.builtin_inputs) {
    offer(c.IsFragment() ? "gl_FragCoord" : "gl_VertexIndex", 60);
    offer(c.IsFragment() ? "gl_FrontFacing" : "gl_InstanceIndex", 25);
  }
}

}  // namespace

bool IsReadable(const Program& program, const Variable& member) {
  if (member.type.base != Base::kStruct || !program.structs[member.type.id].reference)
    return !IsWrittenMember(member.name);
  return std::ranges::any_of(program.structs[member.type.id].members,
                             [&](const Variable& inner) { return IsReadable(program, inner); });
}

uint32_t NextLocation(const Program& program, Storage storage) {
  uint32_t next = 0;
  for (const Stmt& global : program.globals) {
    const Variable& variable = program.variables[global.variable];
    if (variable.storage != storage) continue;
    const Type type = variable.type;
    const size_t each =
        type.base == Base::kStruct ? program.structs[type.id].members.size() : type.columns;
    if (const std::optional<uint32_t> location = variable.qualifiers.Layout("location")) {
      next = std::max<uint32_t>(next, *location + each * std::max(type.sizes[0], 1U));
    }
  }
  return next;
}

uint32_t NextBinding(const Program& program) {
  uint32_t next = 0;
  for (const Stmt& global : program.globals) {
    const Variable& variable = program.variables[global.variable];
    if (variable.storage != Storage::kUniform && variable.storage != Storage::kBuffer) continue;
    if (variable.qualifiers.Has("push_constant")) continue;
    next = std::max(next, variable.qualifiers.Layout("binding").value_or(0) + 1);
  }
  return next;
}

VariableId DeclareOutput(Context& c, std::string name, Type type) {
  return DeclareVarying(c, std::move(name), type, Storage::kOutput, "out");
}

VariableId DeclareResultBuffer(Context& c, Type element) {
  return DeclareBlock(c, "results", Storage::kBuffer, {"", "writeonly buffer"},
                      {{std::string(kSlotsName), ArrayOf(element, kUnsized)}});
}

VariableId DeclarePost(Context& c, Type letter) {
  std::vector<Variable> members = {{"maxes", ArrayOf(kUint, kSlotCount)},
                                   {std::string(kLettersName), ArrayOf(letter, kUnsized)}};
  std::string words = "buffer";
  MakeCoherent(c, words, members.back());
  return DeclareBlock(c, "post", Storage::kBuffer, {"", std::move(words)}, std::move(members));
}

void DeclareWorkgroup(Context& c) {
  // Whole and partial waves, one or several. From 33 up, waves of 32 lanes are several too.
  const bool several = c.Percent(c.mix.Has(Topic::kBarriers) ? 55 : 35);
  const int size = several ? c.OneOf({72, 96, 128, 128, 192, 256})
                           : c.OneOf({4, 16, 24, 32, 40, 48, 60, 64, 64, 64});
  const int height = c.Percent(30) ? c.OneOf({2, 4}) : 1;
  Qualifiers layout = {"", "in"};
  layout.SetLayout("local_size_x", size / height);
  if (height > 1) layout.SetLayout(c.Percent(80) ? "local_size_y" : "local_size_z", height);
  c.program.defaults.push_back(std::move(layout));
  if (!c.mix.Has(Topic::kBarriers)) return;
  for (int count = c.Between(1, 2); count > 0; --count) {
    const Base base = c.Percent(25) ? Base::kFloat : DrawIntegerBase(c);
    const Type element = SometimesSized(c, Vector(base, c.OneOf({1, 1, 2, 4})));
    c.AddGlobal(
        {c.FreshName(kSlotsName), ArrayOf(element, size), Storage::kShared, {"", "shared"}});
  }
}

void DeclareFloatControls(Context& c) {
  // The modes DenormPreserve, DenormFlushToZero, SignedZeroInfNanPreserve and RoundingModeRTE, each
  // of which has the capability of its own number and five.
  constexpr int kFirstMode = 4459;
  if (!c.features.float_controls || !c.Percent(12)) return;
  const int mode = kFirstMode + c.Between(0, 3);
  c.program.directives.push_back(
      fmt::format("{}(extensions = [\"SPV_KHR_float_controls\"], capabilities = [{}], {}, 32);",
                  kModeKeyword, mode + 5, mode));
}

void DeclareResources(Context& c) {
  DeclareInputs(c);
  if (CountGlobals(c, [](const Variable& v) { return v.qualifiers.Has("binding"); }) <
      kEnoughBindings) {
    DeclareUniforms(c);
    DeclareTable(c);
    if ((c.mix.Has(Topic::kStores) || c.mix.Has(Topic::kAtomics)) && Lacks(c, "data")) {
      for (int count = c.Percent(30) ? 2 : 1; count > 0; --count) DeclareData(c);
    }
    DeclareTextures(c);
    DeclareImages(c);
  }
  ListSources(c);
}

}  // namespace wavediff::fuzz
