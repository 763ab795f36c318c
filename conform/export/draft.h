// An AmberScript that is being written for one case.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/watchdog.h"
#include "oracle/common/expectation.h"
#include "shader/case/header.h"
#include "shader/freedoms.h"
#include "shader/inputs.h"
#include "shader/module.h"

namespace wavediff::conform {

// Every attachment is this wide and high, and has four 32-bit channels that begin as kUntouched.
inline constexpr uint32_t kExportSide = 16;
inline constexpr int kUntouched = 77;

// An attachment, and which of the shader's outputs it gets.
struct ExportedImage {
  std::string name;
  oracle::OutputKind kind = oracle::OutputKind::kLocation;
  uint8_t location = 0;
  shader::Scalar scalar = shader::Scalar::kFloat;
  bool is_interpolated = false;  // A depth that the shader does not write.
};

struct Draft {
  std::string requirements;  // DEVICE_FEATURE and DEVICE_EXTENSION lines.
  std::string declarations;
  std::string pipeline;     // The statements of the case's own pipeline, which is named "main".
  std::string preparation;  // The commands that fill textures.
  std::string command;
  std::vector<ExportedImage> images;
  std::vector<bool> float_buffers;  // As Resources::buffers; the others are uint32.
  std::vector<std::string> notes;   // Where the script differs from the case.

  void Note(std::string note);
  // Declares a shader and attaches it to the case's pipeline.
  void Attach(std::string_view stage, std::string_view name, std::string_view text);
  void AddBuffer(std::string_view name, shader::Scalar scalar, uint32_t components,
                 std::span<const uint32_t> words);
};

// A number that Amber reads back to the same bits.
std::string AmberNumber(uint32_t bits, shader::Scalar scalar);
std::string GlslType(shader::Scalar scalar, uint32_t components);
std::string_view ImageFormat(shader::Scalar scalar);

// Buffers, push constants, textures and samplers. `expected` is of the case's own run, and picks
// the type of each buffer. Throws Unsupported for what Amber lacks.
void AddResources(const shader::Module& module, const shader::Resources& resources,
                  const oracle::Expectation& expected, Draft& draft);

// The shader, whatever feeds it and takes its outputs, and the command that runs it.
void AddLaunch(const shader::Module& module, std::string_view text, const shader::Inputs& inputs,
               Draft& draft);

// Asks for what the shader needs of a device, and notes what Amber cannot ask for. The shader must
// have been attached.
void AddRequirements(const shader::Module& module, std::string_view text, int wave_size,
                     Draft& draft);

struct Written {
  std::string script;
  std::vector<std::string> notes;
  bool checks_anything = false;
};
struct Subject {
  std::string text;
  shader::CaseHeader header;
  shader::InputSet set;
  int wave_size = 0;
  shader::Freedoms freedoms = {};
};
// A script without its first lines. It expects what the reference defines under the freedoms.
// Throws BadInput or Unsupported.
Written WriteScript(const Subject& subject, base::Watchdog& watchdog);

// EXPECT lines for each word that the reference defines. `inputs` are those of the script's run.
std::string Expectations(Draft& draft, const shader::Module& module,
                         const shader::Inputs& case_inputs, const shader::Inputs& inputs,
                         const oracle::Expectation& expected);

}  // namespace wavediff::conform
