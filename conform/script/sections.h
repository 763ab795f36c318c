// What piglit's and VkRunner's formats share: bracketed sections, GLSL's type names, tables of
// vertices and colour probes.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "conform/script/builder.h"
#include "conform/script/reader.h"

namespace wavediff::conform {

struct Section {
  Words header;  // What is between the brackets.
  std::span<const std::string_view> lines;

  LineReader Statements(const Syntax& syntax) const { return {lines, header.line(), syntax}; }
  // Gives the pipeline this section's shader, or links it to the one that the stage has. A
  // passthrough vertex shader has the text given.
  void AddShader(shader::Stage stage, std::string_view passthrough, Pipeline& pipeline,
                 ScriptBuilder& builder);
};

// What comes before the first section is a comment. `lines` outlive the result.
std::vector<Section> SplitSections(std::span<const std::string_view> lines);

// Removes the [test] sections, which are read after all the others, and returns them.
std::vector<Section> TakeTests(std::vector<Section>& sections);

// Takes a header such as "vertex shader". Throws Unsupported for a stage that we lack.
std::optional<shader::Stage> AcceptShaderHeader(Words& header);

// "uint", "i16vec3", "mat2x4" and so on.
DataType ReadGlslType(Words& words);

struct VertexTable {
  std::vector<VertexInput> columns;
  uint32_t rows = 0;
};

// A column is headed LOCATION/FORMAT or LOCATION/GL_TYPE/GLSL_TYPE; if `by_name`, it is headed
// NAME/GL_TYPE/GLSL_TYPE[/MATRIX_COLUMN] or NAME/GL_TYPE/COUNT.
VertexTable ReadVertexTable(LineReader reader, bool by_name, ScriptBuilder& builder);

// The rest of `[relative] probe [all|rect] rgb[a] ...`, once `probe` has been taken.
ProbePixels ReadColorProbe(Words& words, bool relative, const Attachment& target,
                           const Image& image, const Tolerances& tolerances);

std::array<double, 4> ReadColor(Words& words);

}  // namespace wavediff::conform
