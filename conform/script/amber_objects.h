// The things that an AmberScript names, and the statements that declare them.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "conform/script/builder.h"
#include "conform/script/reader.h"

namespace wavediff::conform::amber {

template <typename T>
class Table {
 public:
  explicit Table(std::string_view kind) : kind_(kind) {}

  T& Add(const Words& at, std::string_view name, T value) {
    const auto [entry, added] = entries_.emplace(name, std::move(value));
    if (!added) at.Fail("there is already a " + kind_ + " named " + Quoted(name));
    return entry->second;
  }

  T* Find(std::string_view name) {
    const auto entry = entries_.find(name);
    return entry == entries_.end() ? nullptr : &entry->second;
  }

  // Takes a name.
  T& Read(Words& words) {
    T* value = Find(words.Peek());
    if (value == nullptr) words.FailExpected("the name of a " + kind_);
    words.Take("a name");
    return *value;
  }

 private:
  std::string kind_;
  std::map<std::string, T, std::less<>> entries_;
};

struct TypedBuffer {
  BufferId id = 0;
  Layout layout;
  std::optional<raster::Format> format;  // If an element can be a texel or an attribute.
  uint32_t levels = 1;
};

struct NamedPipeline {
  bool is_compute = false;
  Pipeline pipeline;
  PipelineId id = 0;
  std::vector<VertexInput> vertex_data;
  const TypedBuffer* index_data = nullptr;
  std::array<double, 4> clear_color = {};
  float clear_depth = 1;
  uint32_t clear_stencil = 0;
};

struct Objects {
  ScriptBuilder builder;
  Table<ShaderSource> files{"virtual file"};
  Table<ShaderSource> shaders{"shader"};
  Table<std::array<Layout, 2>> structs{"struct"};  // Under std430, and under std140.
  Table<TypedBuffer> buffers{"buffer"};
  Table<shader::Sampler> samplers{"sampler"};
  Table<NamedPipeline> pipelines{"pipeline"};
  std::set<std::string, std::less<>> features;
};

// Each takes what follows its keyword, and the lines of its block if it has one.
void ReadStruct(Words& words, LineReader& lines, Objects& objects);
void ReadBuffer(Words& words, LineReader& lines, Objects& objects);
void ReadImage(Words& words, LineReader& lines, Objects& objects);
void ReadSampler(Words& words, Objects& objects);
void ReadPipeline(Words& words, bool derived, LineReader& lines, Objects& objects);

// Takes "uint32", "float" and so on.
NumberType ReadNumberType(Words& words);

}  // namespace wavediff::conform::amber
