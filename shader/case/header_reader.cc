// Finds and parses the case header.
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <span>
#include <utility>

#include "base/errors.h"
#include "base/text.h"
#include "shader/case/header.h"
#include "shader/case/header_syntax.h"
#include "shader/limits.h"

namespace wavediff::shader {
namespace {

using namespace header_syntax;
using Words = std::span<const std::string_view>;

constexpr uint32_t kMaxRegisterLimit = 256;

// What follows the // of a comment line, or SPIR-V's semicolon.
std::optional<std::string_view> CommentOf(std::string_view line) {
  line = base::Trim(line);
  if (line.starts_with(';')) return base::Trim(line.substr(1));
  if (!line.starts_with("//")) return std::nullopt;
  return base::Trim(line.substr(2));
}

struct HeaderLines {
  size_t begin = 0;  // Offsets in the text.
  size_t end = 0;
  uint32_t first_line = 0;
  std::vector<std::string_view> comments;  // From the opening line up to the closing one.
  bool closed = false;
};

// More words after these make a sentence about cases.
bool IsOpening(std::string_view comment) {
  return comment.starts_with(kOpening) &&
         base::SplitWords(comment.substr(kOpening.size())).size() <= 1;
}

std::optional<HeaderLines> FindHeader(std::string_view text) {
  std::optional<HeaderLines> header;
  uint32_t number = 0;
  for (size_t at = 0; at < text.size();) {
    const size_t next = std::min(text.find('\n', at), text.size() - 1) + 1;
    const std::optional<std::string_view> comment = CommentOf(text.substr(at, next - at));
    ++number;
    if (!header && comment && IsOpening(*comment)) {
      header = {.begin = at, .first_line = number};
    }
    if (header) {
      if (!comment) break;
      header->end = next;
      header->closed = *comment == kClosing;
      if (header->closed) break;
      header->comments.push_back(*comment);
    }
    at = next;
  }
  return header;
}

// From its last hyphen on, if it has one.
std::string_view WithoutTool(std::string_view key) {
  return key.substr(key.find('-') == std::string_view::npos ? 0 : key.rfind('-'));
}

class HeaderParser {
 public:
  explicit HeaderParser(Words tools = {}) : tools_(tools) {}

  CaseHeader Parse(const HeaderLines& lines, std::optional<Stage> named_stage) {
    named_stage_ = named_stage;
    line_ = lines.first_line;
    CheckVersion(base::Trim(lines.comments.front().substr(kOpening.size())));
    for (const std::string_view comment : std::span(lines.comments).subspan(1)) {
      ++line_;
      if (!comment.empty()) ParseLine(comment);
    }
    ++line_;
    if (!lines.closed) Fail("it has no closing line '// end'");
    if (std::ranges::find(seen_, "stage") == seen_.end()) Fail("it has no 'stage:' line");
    return std::move(header_);
  }

  static bool IsSetting(std::string_view comment, Words tools) {
    try {
      HeaderParser(tools).ParseLine(comment);
      return true;
    } catch (const base::BadInput&) {
      return false;
    }
  }

  std::vector<StoredWord> ParseWords(Words values) const {
    std::vector<StoredWord> words;
    for (const std::string_view value : values) {
      const size_t star = value.find('*');
      const uint64_t count =
          star == std::string_view::npos ? 1 : Number(value.substr(star + 1), kMaxBlockWords);
      if (count == 0 || words.size() + count > kMaxBlockWords)
        Fail(fmt::format("there must be 1 to {} values", kMaxBlockWords));
      words.insert(words.end(), count, Word(value.substr(0, star)));
    }
    return words;
  }

  // SET.BINDING or SET.BINDING.ELEMENT
  Binding ParseBinding(std::string_view word) const {
    std::vector<uint32_t> parts;
    for (size_t at = 0; at <= word.size();) {
      const size_t dot = std::min(word.find('.', at), word.size());
      parts.push_back(Number(word.substr(at, dot - at), UINT32_MAX));
      at = dot + 1;
    }
    if (parts.size() < 2 || parts.size() > 3)
      Fail(fmt::format("'{}' is not SET.BINDING[.ELEMENT]", word));
    return {parts[0], parts[1], parts.size() == 3 ? parts[2] : 0};
  }

 private:
  [[noreturn]] void Fail(const std::string& cause) const {
    throw base::BadInput(line_, line_ == 0 ? cause : "damaged case header: " + cause);
  }

  void CheckVersion(std::string_view word) const {
    const uint64_t version = Number(word, UINT64_MAX);
    if (version == 0) Fail("there is no format version 0");
    if (version > kCaseFormatVersion) {
      throw base::BadInput(line_,
                           fmt::format("case format version {} is newer than this wavediff, which "
                                       "reads up to version {}",
                                       version, kCaseFormatVersion));
    }
  }

  uint64_t Number(std::string_view word, uint64_t max) const {
    const bool hex = word.starts_with("0x") || word.starts_with("0X");
    const char* end = word.data() + word.size();
    uint64_t value = 0;
    const auto [after, error] =
        std::from_chars(word.data() + (hex ? 2 : 0), end, value, hex ? 16 : 10);
    if (error == std::errc::invalid_argument || after != end) {
      Fail(fmt::format("expected a whole number, found '{}'", word));
    }
    if (error != std::errc() || value > max)
      Fail(fmt::format("{} is above the limit of {}", word, max));
    return value;
  }

  StoredWord Word(std::string_view word) const {
    if (word.find_first_of("xX") == std::string_view::npos &&
        word.find_first_of(".eE") != std::string_view::npos) {
      float value = 0;
      const auto [after, error] = std::from_chars(word.begin(), word.end(), value);
      if (error != std::errc() || after != word.end())
        Fail(fmt::format("'{}' is not a 32-bit float", word));
      return {std::bit_cast<uint32_t>(value), true};
    }
    if (word.starts_with('-')) return {static_cast<uint32_t>(-Number(word.substr(1), 1U << 31))};
    return {static_cast<uint32_t>(Number(word, UINT32_MAX))};
  }

  size_t Choice(std::string_view word, Words choices) const {
    const auto found = std::ranges::find(choices, word);
    if (found != choices.end()) return found - choices.begin();
    Fail(fmt::format("'{}' is not one of {}", word, fmt::join(choices, ", ")));
  }

  void Expect(Words words, size_t count, std::string_view form) const {
    if (words.size() != count) Fail(fmt::format("expected '{}'", form));
  }

  void ParseLine(std::string_view comment) {
    const size_t colon = comment.find(':');
    const std::vector<std::string_view> key = base::SplitWords(comment.substr(0, colon));
    if (colon == std::string_view::npos || key.empty()) {
      Fail(fmt::format("expected 'key: value' or 'end', found '{}'", comment));
    }
    const std::string_view value = base::Trim(comment.substr(colon + 1));
    const std::vector<std::string_view> words = base::SplitWords(value);
    if (words.empty()) Fail(fmt::format("'{}' has no value", key[0]));

    if (std::ranges::find(kStoredKinds, key[0]) != kStoredKinds.end()) {
      ParseValues(static_cast<StoredKind>(Choice(key[0], kStoredKinds)), key, words);
    } else if (key[0] == "sampler") {
      ParseSampler(key, words);
    } else if (key[0] == "spec") {
      Expect(key, 2, "spec ID: VALUE");
      header_.specializations.push_back(
          {.constant_id = static_cast<uint32_t>(Number(key[1], ~0U)), .text = std::string(value)});
    } else if (key.size() > 1) {
      Fail(fmt::format("unknown key '{}'", comment.substr(0, colon)));
    } else if (key[0] == "inputs") {
      ParseSets(words);
    } else if (WithoutTool(key[0]) == kToolArgument) {
      NoteTool(key[0]);
      header_.finding.tool_args.emplace_back(value);
    } else {
      if (std::ranges::find(seen_, key[0]) != seen_.end())
        Fail(fmt::format("'{}' is given twice", key[0]));
      seen_.push_back(key[0]);
      ParseSetting(key[0], value, words);
    }
  }

  void ParseSetting(std::string_view key, std::string_view value, Words words) {
    if (key == "stage") {
      header_.stage = static_cast<Stage>(Choice(value, {{"frag", "vert", "comp"}}));
      if (named_stage_ && named_stage_ != header_.stage) {
        Fail(fmt::format("it says stage {}, but the file is a .{}", value,
                         StageName(*named_stage_)));
      }
    } else if (key == "language") {
      header_.language = static_cast<Language>(Choice(value, kLanguages));
    } else if (key == "entry") {
      header_.entry = value;
    } else if (key == "buffers") {
      header_.inputs.fits_buffers = Choice(value, {{"fixed", "fitted"}}) == 1;
    } else if (key == "live") {
      header_.inputs.live = LaneMask(Number(value, UINT64_MAX));
      if (header_.inputs.live->None()) Fail("no lane is live");
    } else if (key == "workgroups") {
      ParseWorkgroups(words);
    } else if (key == "state") {
      for (const std::string_view word : words) {
        const size_t state = Choice(word, {{kStates[0].first, kStates[1].first, kStates[2].first}});
        header_.state.*kStates[state].second = true;
      }
    } else if (key == "parts") {
      header_.parts = Choice(value, {{"no", "yes"}}) == 1;
    } else if (key == "register-limit") {
      header_.register_limit = Number(value, kMaxRegisterLimit);
    } else if (key == "pipeline") {
      header_.pipeline = value;
    } else if (key == "spelling") {
      header_.spelling = Number(value, UINT64_MAX);
    } else {
      const auto record =
          std::ranges::find(kRecords, WithoutTool(key), [](auto& entry) { return entry.first; });
      if (record == kRecords.end()) Fail(fmt::format("unknown key '{}'", key));
      if (record->first[0] == '-') NoteTool(key);
      header_.finding.*record->second = value;
    }
  }

  void NoteTool(std::string_view key) {
    const std::string_view tool = key.substr(0, key.rfind('-'));
    if (tool.empty() || (!tools_.empty() && std::ranges::count(tools_, tool) == 0))
      Fail(fmt::format("unknown key '{}'", key));
    const std::string earlier = std::exchange(header_.finding.tool, tool);
    if (!earlier.empty() && earlier != tool)
      Fail(fmt::format("it names both {} and {}", earlier, tool));
  }

  void ParseSets(Words words) {
    if (words.size() < 2) Fail("expected 'inputs: PATTERN SEED...'");
    const auto pattern = static_cast<Pattern>(Choice(words[0], kPatterns));
    for (const std::string_view seed : words.subspan(1)) {
      header_.inputs.sets.push_back({pattern, Number(seed, UINT64_MAX)});
    }
    if (header_.inputs.sets.size() > kMaxInputSets) {
      Fail(fmt::format("more than the limit of {} sets of inputs", kMaxInputSets));
    }
  }

  void ParseWorkgroups(Words words) {
    Expect(words, 3, "workgroups: X Y Z");
    auto& count = header_.inputs.workgroups.emplace();
    for (size_t i = 0; i < count.size(); ++i) count[i] = Number(words[i], kMaxWorkgroups);
    if (const uint32_t total = count[0] * count[1] * count[2];
        total == 0 || total > kMaxWorkgroups) {
      Fail(fmt::format("there must be 1 to {} workgroups", kMaxWorkgroups));
    }
  }

  void ParseSampler(Words key, Words words) {
    constexpr std::string_view kForm = "sampler SET.BINDING: FILTER MIP WRAP";
    Expect(key, 2, kForm);
    Expect(words, 3, kForm);
    header_.inputs.samplers.push_back({.binding = ParseBinding(key[1]),
                                       .filter = static_cast<Filter>(Choice(words[0], kFilters)),
                                       .mip = static_cast<MipFilter>(Choice(words[1], kMipFilters)),
                                       .wrap = static_cast<Wrap>(Choice(words[2], kWraps)),
                                       .line = line_});
  }

  void ParseValues(StoredKind kind, Words key, Words words) {
    StoredValues values{.kind = kind, .line = line_};
    switch (kind) {
      case StoredKind::kBuffer: Expect(key, 3, "buffer SET.BINDING OFFSET: VALUE..."); break;
      case StoredKind::kTexture: Expect(key, 3, "texture SET.BINDING LEVEL: VALUE..."); break;
      case StoredKind::kContents: Expect(key, 2, "contents SET.BINDING: VALUE..."); break;
      case StoredKind::kPush: Expect(key, 2, "push OFFSET: VALUE..."); break;
      case StoredKind::kAttribute: Expect(key, 2, "attribute LOCATION: VALUE..."); break;
      case StoredKind::kInput:
        Expect(key, 3, "input LOCATION COMPONENT: P0 P10 P20");
        if (words.size() != 1) Expect(words, 3, "input LOCATION COMPONENT: P0 P10 P20");
        values.component = Number(key[2], 3);
        break;
    }
    const bool has_binding = kind == StoredKind::kBuffer || kind >= StoredKind::kTexture;
    if (has_binding) values.binding = ParseBinding(key[1]);
    if (kind != StoredKind::kContents) values.at = Number(key[has_binding ? 2 : 1], UINT32_MAX);
    if ((kind == StoredKind::kBuffer || kind == StoredKind::kPush) && values.at % 4 != 0) {
      Fail("a byte offset must be a multiple of 4");
    }
    values.words = ParseWords(words);
    if (kind == StoredKind::kInput && values.words.size() != words.size())
      Fail("an input takes no count");
    header_.inputs.values.push_back(std::move(values));
  }

  Words tools_;
  CaseHeader header_;
  std::optional<Stage> named_stage_;
  std::vector<std::string_view> seen_;
  uint32_t line_ = 0;
};

// How much a line outside the header looks like one of its lines.
enum class Likeness : uint8_t {
  kCode,
  kProse,  // Or a blank line.
  kClosing,
  kMaybe,   // A header line that an ordinary comment could also say, such as "stage: frag".
  kSurely,  // One that only a header would.
  kOpening,
};

// Any letter case, spacing and style of comment will do.
Likeness LikenessOf(std::string_view line, Words tools) {
  constexpr std::string_view kMarks = "/*#!;-= \t";
  constexpr size_t kMostTypos = 2;
  line = base::Trim(line);
  if (line.ends_with(';') && !line.starts_with('/')) return Likeness::kCode;
  const size_t first = line.find_first_not_of(kMarks);
  if (first == std::string_view::npos) return Likeness::kProse;
  // The usual code with a colon in it, which it would take an exception to rule out below.
  if (line.starts_with("#extension ") || (first == 0 && line.ends_with(':')))
    return Likeness::kCode;
  std::string text = base::Lowered(line.substr(first, line.find_last_not_of(kMarks) + 1 - first));
  if (text == kClosing) return Likeness::kClosing;

  std::string letters;
  std::ranges::copy_if(text, std::back_inserter(letters), [](char c) { return c >= 'a'; });
  if (letters.size() < kOpening.size() + kMostTypos &&
      base::EditDistance(letters, "wavediffcase") <= kMostTypos &&
      (text.back() <= '9' || letters == "wavediffcase")) {
    return Likeness::kOpening;
  }
  if (const size_t colon = text.find(':');
      colon != std::string::npos && HeaderParser::IsSetting(text, tools)) {
    const std::string_view key = base::SplitWords(std::string_view(text).substr(0, colon))[0];
    const auto is_key = [&](std::string_view name) { return name == key; };
    const bool is_free_text =
        std::ranges::any_of(kRecords, is_key, [](auto& r) { return r.first; });
    // Prose in older cases may look like a key that is newer than they are.
    if (std::ranges::any_of(std::array{"language", "entry", "spec", "buffers", "contents"}, is_key))
      return Likeness::kProse;
    const bool is_common =
        std::ranges::any_of(std::array{"stage", "parts", "live", "workgroups"}, is_key);
    // Prose has keys such as "glsl-version" too, so only a known tool's count.
    const bool names_tool = WithoutTool(key) != key && key != "register-limit";
    if (names_tool && tools.empty()) return Likeness::kProse;
    if (!is_free_text && !is_common) return Likeness::kSurely;
    if (is_common || base::SplitWords(text.substr(colon + 1)).size() == 1) return Likeness::kMaybe;
  }
  return line[0] == '/' || line[0] == '*' ? Likeness::kProse : Likeness::kCode;
}

// A header that is taken for comments would run the shader with other inputs and options, and a
// finding would seem cured. Lines that only may be a header's count if, with no code between them,
// they come with a real header or a closing line, or are several.
void RefuseStrayLines(std::string_view text, const std::optional<HeaderLines>& header,
                      Words tools) {
  constexpr int kSeveral = 3;
  const std::string opening = fmt::format("'// {} {}'", kOpening, kCaseFormatVersion);
  const std::vector<std::string_view> lines = base::SplitLines(text);
  uint32_t first_stray = 0;
  int strays = 0;
  bool near_header = false;
  for (uint32_t number = 1; number <= lines.size(); ++number) {
    const bool in_header = header && number >= header->first_line &&
                           number <= header->first_line + header->comments.size();
    const Likeness likeness = in_header ? Likeness::kClosing : LikenessOf(lines[number - 1], tools);
    if (likeness == Likeness::kOpening) {
      throw base::BadInput(number, header
                                       ? "damaged case header: a file can have only one"
                                       : "damaged case header: its first line must be " + opening);
    }
    if (likeness == Likeness::kCode) strays = 0;
    near_header = in_header || (near_header && likeness != Likeness::kCode);
    if (likeness >= Likeness::kMaybe && strays++ == 0) first_stray = number;
    if (strays > 0 && (near_header || strays >= kSeveral || likeness == Likeness::kClosing ||
                       likeness == Likeness::kSurely)) {
      throw base::BadInput(
          first_stray, fmt::format("damaged case header: '{}' counts only between {} and '// {}'",
                                   base::Trim(lines[first_stray - 1]), opening, kClosing));
    }
  }
}

}  // namespace

CaseHeader ReadHeader(std::string_view text, std::optional<Stage> stage, Words tools) {
  const std::optional<HeaderLines> lines = FindHeader(text);
  const std::optional<CaseHeader> header =
      lines ? std::optional(HeaderParser(tools).Parse(*lines, stage)) : std::nullopt;
  RefuseStrayLines(text, lines, tools);
  if (header) return *header;
  if (!stage) {
    throw base::BadInput(
        1,
        "cannot tell the stage: give it with --stage, '#pragma shader_stage' or a name that ends "
        "in .frag, .vert or .comp");
  }
  return {.stage = *stage, .inputs = {.fits_buffers = true}};
}

bool HasHeader(std::string_view text) { return FindHeader(text).has_value(); }

std::string WithHeaderLast(const CaseHeader& header, std::string_view text) {
  std::string rest(text);
  if (const std::optional<HeaderLines> lines = FindHeader(text))
    rest.replace(lines->begin, lines->end - lines->begin, lines->comments.size() + 1, '\n');
  // The blank line takes the place of the one that a last backslash would join to its own.
  return rest + "\n\n" + WithHeader(header, "");
}

std::vector<StoredWord> ReadWords(Words values) { return HeaderParser().ParseWords(values); }

Binding ReadBinding(std::string_view text) { return HeaderParser().ParseBinding(text); }

uint32_t HeaderLine(std::string_view text, std::string_view key) {
  const std::optional<HeaderLines> lines = FindHeader(text);
  for (size_t i = 0; lines && i < lines->comments.size(); ++i) {
    const std::string_view comment = lines->comments[i];
    if (base::Trim(comment.substr(0, comment.find(':'))) == key) return lines->first_line + i;
  }
  return 1;
}

std::string WithoutHeader(std::string_view text) {
  std::string rest(text);
  if (const std::optional<HeaderLines> lines = FindHeader(text)) {
    rest.erase(lines->begin, lines->end - lines->begin);
  }
  return rest;
}

std::optional<Stage> StageOfPath(std::string_view any_case) {
  const std::string lowered = base::Lowered(any_case);
  std::string_view path = lowered;
  const bool names_language = path.ends_with(".glsl") || path.ends_with(".hlsl");
  if (names_language) path.remove_suffix(5);
  const size_t dot = path.rfind('.');
  if (dot == std::string_view::npos) return std::nullopt;
  const std::string_view ending = path.substr(dot + 1);
  if (ending == "fs" || ending == "fsh" || (names_language && ending == "ps"))
    return Stage::kFragment;
  if (ending == "vs" || ending == "vsh") return Stage::kVertex;
  return names_language && ending == "cs" ? Stage::kCompute : StageNamed(ending);
}

std::string EndingOf(const CaseHeader& header) {
  return fmt::format("{}{}", StageName(header.stage),
                     header.language == Language::kHlsl        ? ".hlsl"
                     : header.language == Language::kSpirvText ? ".spvasm"
                                                               : "");
}

}  // namespace wavediff::shader
