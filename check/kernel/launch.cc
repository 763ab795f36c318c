#include "check/kernel/launch.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "base/errors.h"
#include "base/numbers.h"
#include "base/random.h"
#include "base/text.h"
#include "shader/case/header.h"
#include "shader/limits.h"

namespace wavediff::check {
namespace {

using backend::hsa::Argument;
using Size = std::array<uint32_t, 3>;

constexpr std::string_view kOpening = "; wavediff kernel 1";
constexpr std::string_view kClosing = "; end";
constexpr uint32_t kUsualWorkgroupSize = 256;
constexpr uint32_t kWordsForEach = 16;  // Of a seeded buffer or shared memory, for each invocation.

uint64_t Product(const Size& size) { return uint64_t{size[0]} * size[1] * size[2]; }

// The lines between its first and last, and the number of the first of those.
std::pair<std::vector<std::string_view>, uint32_t> HeaderOf(std::string_view ir) {
  const std::vector<std::string_view> lines = base::SplitLines(ir);
  const auto first = std::ranges::find_if(lines, [](std::string_view line) {
    return base::Lowered(base::Trim(line)).starts_with(kOpening.substr(0, kOpening.size() - 1));
  });
  if (first == lines.end()) return {};
  const uint32_t number = first - lines.begin() + 1;
  if (base::Lowered(base::Trim(*first)) != kOpening)
    throw base::BadInput(number,
                         fmt::format("this wavediff reads only headers that begin '{}'", kOpening));
  const auto last = std::ranges::find(first, lines.end(), kClosing, base::Trim);
  if (last == lines.end())
    throw base::BadInput(number, fmt::format("the header has no line '{}'", kClosing));
  return {{first + 1, last}, number + 1};
}

void ReadEntry(std::string_view line, KernelLaunch& launch) {
  const size_t colon = line.find(':');
  if (!line.starts_with(';') || colon == line.npos)
    throw base::BadInput(0, "expected '; KEY: VALUE'");
  const std::string key = base::Lowered(base::Trim(line.substr(1, colon - 1)));
  const std::string_view value = base::Trim(line.substr(colon + 1));
  if (key == "chip") {
    launch.chip = value;
  } else if (key == "wave" && (value == "32" || value == "64")) {
    launch.wave_size = value == "32" ? 32 : 64;
  } else if (key == "entry") {
    launch.entry = value;
  } else if (key == "workgroups") {
    launch.workgroups = ReadSize(value, kMostKernelWorkgroups);
  } else if (key == "workgroup-size") {
    launch.workgroup_size = ReadSize(value, kMostWorkgroupSize);
  } else if (key == "arg") {
    launch.arguments.emplace_back(value);
  } else {
    throw base::BadInput(0, fmt::format("'{}: {}' is not known", key, value));
  }
}

// Small numbers, any bits, the edges of integers and floats, and zeros.
uint32_t DrawWord(base::Random& random, int set, uint32_t index) {
  constexpr uint32_t kEdges[] = {
      0,          1,          2,          31,         32,         0x7f,       0x80,
      0xff,       0x7fff,     0x8000,     0xffff,     0x800000,   0xffffff,   0x3f000000,
      0x3f800000, 0x7f800000, 0x7fffffff, 0x80000000, 0xbf800000, 0xff800000, 0xffffffff};
  switch (set) {
    case 0: return index < 2 ? index : random.Below(64);
    case 1:
      return random.Percent(50)
                 ? random.Next()
                 : std::bit_cast<uint32_t>(static_cast<float>(random.Between(-64, 64)) / 8);
    case 2: return kEdges[random.Below(std::size(kEdges))];
    default: return 0;
  }
}

// An integer is most often a count, so it is that of the invocations or less.
std::string DrawArgument(const Argument& argument, const KernelLaunch& launch, base::Random& random,
                         int set) {
  const uint64_t invocations = Product(*launch.workgroups) * Product(*launch.workgroup_size);
  if (argument.IsSharedPointer())
    return std::to_string(
        std::min<uint64_t>(4 * kWordsForEach * Product(*launch.workgroup_size), 8 << 10));
  if (argument.type_name == "float" || argument.type_name == "double")
    return fmt::format("{:#}", random.Between(-16, 16) / 4.0);
  if (!argument.IsBuffer() && argument.size <= 8) {
    const uint64_t most =
        argument.size < 4 ? std::min<uint64_t>(invocations, INT8_MAX) : invocations;
    return std::to_string(set == 1 ? 1 + random.Below(std::min<uint64_t>(most, 32)) : most);
  }
  std::vector<uint32_t> words(
      argument.IsBuffer() ? std::min<uint64_t>(kWordsForEach * invocations, shader::kMaxBlockWords)
                          : (argument.size + 3) / 4);
  for (uint32_t i = 0; i < words.size(); ++i) words[i] = DrawWord(random, set, i);
  return std::string(argument.IsBuffer() ? kBufferPrefix : "") + WordListOf(words);
}

std::vector<uint32_t> WordsOfValue(const Argument& argument, std::string_view text) {
  if (argument.size == 8 && text.find_first_of(",*") == text.npos) {
    const bool is_hex = text.starts_with("0x");
    std::optional<uint64_t> bits =
        base::NumberIn<uint64_t>(text.substr(is_hex ? 2 : 0), is_hex ? 16 : 10);
    if (!bits) bits = base::NumberIn<int64_t>(text);
    const std::optional<double> real = base::NumberIn<double>(text);
    if (real && !is_hex &&
        (argument.type_name == "double" || text.find_first_of(".eE") != text.npos))
      bits = std::bit_cast<uint64_t>(*real);
    if (!bits) throw base::BadInput(0, fmt::format("'{}' is not a number of 64 bits", text));
    return {static_cast<uint32_t>(*bits), static_cast<uint32_t>(*bits >> 32)};
  }
  if (const std::optional<float> real = base::NumberIn<float>(text);
      real && argument.type_name == "float")
    return {std::bit_cast<uint32_t>(*real)};
  const std::vector<uint32_t> words = ReadWordList(text);
  const int64_t range = int64_t{1} << 8 * std::min(argument.size, 4U);
  const bool fits = words.front() < range ||
                    (text.starts_with('-') && static_cast<int32_t>(words.front()) >= -range / 2);
  if (words.size() != (argument.size + 3) / 4 || !fits)
    throw base::BadInput(0, fmt::format("it has {}, which '{}' does not",
                                        base::Counted(argument.size, "byte"), text));
  return words;
}

std::vector<uint32_t> BindOne(const Argument& argument, std::string_view text,
                              const isa::Chip& chip, shader::Resources& resources) {
  if (argument.IsBuffer() != text.starts_with(kBufferPrefix))
    throw base::BadInput(0, argument.IsBuffer() ? "it is a pointer, so write buffer:WORDS"
                                                : "it is a value, not a buffer");
  if (argument.IsBuffer()) {
    const uint64_t address =
        shader::kFirstBufferAddress + (uint64_t{resources.buffers.size()} << 32);
    resources.buffers.push_back(ReadWordList(text.substr(kBufferPrefix.size())));
    return {static_cast<uint32_t>(address), static_cast<uint32_t>(address >> 32)};
  }
  std::vector<uint32_t> words = WordsOfValue(argument, text);
  if (argument.IsSharedPointer() && std::cmp_greater(words[0], chip.lds_bytes))
    throw base::BadInput(
        0, fmt::format("it is the size of some shared memory, of which {} has {} bytes", chip.name,
                       chip.lds_bytes));
  return words;
}

std::vector<Argument> OwnArguments(const backend::hsa::Kernel& kernel) {
  std::vector<Argument> own = kernel.arguments;
  std::erase_if(own, [](const Argument& argument) { return argument.IsHidden(); });
  return own;
}

}  // namespace

Size ReadSize(std::string_view text, uint32_t most) {
  const std::vector<std::string_view> parts = base::SplitAtCommas(text);
  Size size = {1, 1, 1};
  if (parts.empty() || parts.size() > size.size()) throw base::BadInput(0, "expected X[,Y,Z]");
  for (size_t i = 0; i < parts.size(); ++i) {
    size[i] = base::NumberIn<uint32_t>(parts[i]).value_or(0);
    if (size[i] == 0 || size[i] > most)
      throw base::BadInput(
          0, fmt::format("expected a number from 1 to {}, found '{}'", most, parts[i]));
  }
  if (Product(size) > most)
    throw base::BadInput(0, fmt::format("that is more than {} in all", most));
  return size;
}

std::vector<uint32_t> ReadWordList(std::string_view text) {
  std::vector<uint32_t> words;
  for (const shader::StoredWord word : shader::ReadWords(base::SplitAtCommas(text)))
    words.push_back(word.bits);
  if (words.empty()) throw base::BadInput(0, "expected VALUE[*COUNT],...");
  return words;
}

std::string WordListOf(std::span<const uint32_t> words) {
  std::string text;
  for (size_t first = 0, end = 0; first < words.size(); first = end) {
    while (end < words.size() && words[end] == words[first]) ++end;
    text +=
        words[first] < 256 ? fmt::format(",{}", words[first]) : fmt::format(",{:#x}", words[first]);
    if (end - first > 1) text += fmt::format("*{}", end - first);
  }
  return text.erase(0, 1);
}

KernelLaunch ReadKernelHeader(std::string_view ir) {
  KernelLaunch launch;
  const auto [lines, first] = HeaderOf(ir);
  for (uint32_t i = 0; i < lines.size(); ++i) {
    try {
      ReadEntry(base::Trim(lines[i]), launch);
    } catch (const base::BadInput& error) {
      throw base::BadInput(first + i, std::string("damaged kernel header: ") + error.what());
    }
  }
  return launch;
}

std::string WithKernelHeader(const KernelLaunch& launch, std::string_view ir) {
  std::string text = fmt::format(
      "{}\n; chip: {}\n; wave: {}\n; entry: {}\n; workgroups: {}\n; workgroup-size: {}\n", kOpening,
      launch.chip, launch.wave_size, launch.entry, fmt::join(*launch.workgroups, ","),
      fmt::join(*launch.workgroup_size, ","));
  for (const std::string& argument : launch.arguments) text += fmt::format("; arg: {}\n", argument);
  return fmt::format("{}{}\n{}\n", text, kClosing, base::Trim(WithoutKernelHeader(ir)));
}

std::string WithoutKernelHeader(std::string_view ir) {
  const auto [header, first] = HeaderOf(ir);
  std::vector<std::string_view> lines = base::SplitLines(ir);
  if (first != 0) std::fill_n(lines.begin() + first - 2, header.size() + 2, "");
  return fmt::format("{}\n", fmt::join(lines, "\n"));
}

KernelLaunch Completed(KernelLaunch launch, const backend::hsa::Kernel& kernel, int set) {
  launch.chip = kernel.program.chip->name;
  launch.wave_size = kernel.program.wave_size;
  launch.entry = kernel.name;
  const Size usual = {std::clamp(kernel.most_invocations, 1U, kUsualWorkgroupSize), 1, 1};
  const Size size = launch.workgroup_size.value_or(kernel.required_size.value_or(usual));
  if (kernel.required_size && size != *kernel.required_size)
    throw base::BadInput(0, fmt::format("'{}' needs --workgroup-size {}", kernel.name,
                                        fmt::join(*kernel.required_size, ",")));
  const uint32_t most = std::min(kernel.most_invocations, kMostWorkgroupSize);
  if (std::ranges::max(size) > most || Product(size) > most || Product(size) == 0)
    throw base::BadInput(
        0, fmt::format("'{}' was compiled for workgroups of at most {} invocations", kernel.name,
                       most));
  launch.workgroup_size = size;
  launch.workgroups = launch.workgroups.value_or(Size{1, 1, 1});
  const std::vector<Argument> own = OwnArguments(kernel);
  if (!launch.arguments.empty() && launch.arguments.size() != own.size()) {
    throw base::BadInput(
        0, fmt::format("'{}' takes {}, but --arg gives {}", kernel.name,
                       base::Counted(own.size(), "argument"), launch.arguments.size()));
  }
  base::Random random(base::DeriveSeed(launch.seed, set));
  for (size_t i = launch.arguments.size(); i < own.size(); ++i)
    launch.arguments.push_back(DrawArgument(own[i], launch, random, set));
  return launch;
}

KernelInputs Bind(const backend::hsa::Kernel& kernel, const KernelLaunch& complete) {
  KernelInputs bound = {
      .inputs = {.wave_size = kernel.program.wave_size, .workgroups = *complete.workgroups}};
  const std::vector<Argument> own = OwnArguments(kernel);
  if (own.size() != complete.arguments.size())
    throw base::BadInput(0, "the kernel's arguments differ between its compilations");
  std::vector<std::vector<uint32_t>> values;
  for (size_t i = 0; i < own.size(); ++i) {
    try {
      values.push_back(
          BindOne(own[i], complete.arguments[i], *kernel.program.chip, bound.inputs.resources));
    } catch (const base::BadInput& error) {
      throw base::BadInput(
          0, fmt::format("--arg for argument {}{}: {}", i,
                         own[i].name.empty() ? "" : " ('" + own[i].name + "')", error.what()));
    }
    if (own[i].IsBuffer()) bound.buffer_arguments.push_back(i);
  }
  bound.program = Dispatch(kernel, {*complete.workgroups, *complete.workgroup_size}, values);
  return bound;
}

}  // namespace wavediff::check
