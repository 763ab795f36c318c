// The triage report as HTML. Everything that comes from a file goes through Escaped.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/files.h"
#include "base/text.h"
#include "triage/reduce_case.h"
#include "triage/report_style.h"
#include "triage/triage.h"

namespace wavediff::triage {
namespace {

using shader::LaneMask;

// Instructions shown on each side of a marked one; the rest of a long listing is folded.
constexpr ptrdiff_t kContext = 10;

std::string Escaped(std::string_view text) {
  std::string html;
  for (const char c : text) {
    switch (c) {
      case '&': html += "&amp;"; break;
      case '<': html += "&lt;"; break;
      case '>': html += "&gt;"; break;
      case '"': html += "&quot;"; break;
      case '\'': html += "&#39;"; break;
      default: html += c; break;
    }
  }
  return html;
}

std::string Title(const Bug& bug) {
  std::string words =
      bug.result.known.empty() ? bug.result.judgement.rule : "known: " + bug.result.known;
  if (bug.result.known.empty()) std::ranges::replace(words, '-', ' ');
  if (!bug.result.probably_known.empty())
    words += fmt::format(" (probably known: {})", bug.result.probably_known);
  return Escaped(words);
}

enum class Mark : uint8_t { kNone, kCulprit, kSymptom };

std::string Row(std::string_view place, std::string_view text, Mark mark) {
  const std::string_view attributes =
      mark == Mark::kCulprit   ? R"(class="row culprit" data-mark="culprit")"
      : mark == Mark::kSymptom ? R"(class="row symptom" data-mark="shows here")"
                               : R"(class="row")";
  return fmt::format("<div {} data-at=\"{}\">{}</div>\n", attributes, place, Escaped(text));
}

std::string Folded(std::string_view summary, std::string_view rows) {
  return fmt::format("<details><summary>{}</summary>{}</details>\n", summary, rows);
}

std::string SourcePanel(const Bug& bug) {
  const oracle::Judgement& judgement = bug.result.judgement;
  uint32_t culprit_line = 0;
  for (const check::ListingLine& line : bug.result.listing) {
    if (line.address == judgement.culprit) culprit_line = line.line;
  }
  if (culprit_line == 0) culprit_line = judgement.line;
  const std::vector<std::string_view> lines = base::SplitLines(bug.text);
  const size_t header_lines =
      bug.text.starts_with("// wavediff")
          ? lines.size() - base::SplitLines(shader::WithoutHeader(bug.text)).size()
          : 0;
  std::string header;
  std::string body;
  for (uint32_t number = 1; number <= lines.size(); ++number) {
    const Mark mark = number == culprit_line     ? Mark::kCulprit
                      : number == judgement.line ? Mark::kSymptom
                                                 : Mark::kNone;
    (number <= header_lines ? header : body) +=
        Row(std::to_string(number), lines[number - 1], mark);
  }
  return header.empty() ? body : Folded("case header", header) + body;
}

std::string AssemblyPanel(const check::ChipResult& result) {
  const std::vector<check::ListingLine>& listing = result.listing;
  if (listing.empty()) return Row("", "The compiler gave no code.", Mark::kNone);
  // A label shares its address with the instruction after it.
  const auto place_of = [&](std::optional<isa::ByteOffset> address) {
    const auto found = std::find_if(listing.rbegin(), listing.rend(),
                                    [&](const auto& line) { return line.address == address; });
    return listing.rend() - found - 1;
  };
  const ptrdiff_t culprit = place_of(result.judgement.culprit);
  const ptrdiff_t symptom = place_of(result.judgement.symptom);
  const auto is_shown = [&](ptrdiff_t i) {
    const auto is_near = [i](ptrdiff_t mark) {
      return mark >= 0 && std::abs(i - mark) <= kContext;
    };
    return std::ssize(listing) <= 3 * kContext || (culprit < 0 && symptom < 0) ||
           is_near(culprit) || is_near(symptom);
  };
  std::string html;
  for (ptrdiff_t i = 0; i < std::ssize(listing);) {
    const ptrdiff_t first = i;
    std::string rows;
    for (; i < std::ssize(listing) && is_shown(i) == is_shown(first); ++i) {
      rows += Row(fmt::format("{:#06x}", isa::Bytes(listing[i].address)), listing[i].text,
                  i == culprit   ? Mark::kCulprit
                  : i == symptom ? Mark::kSymptom
                                 : Mark::kNone);
    }
    html += is_shown(first) || i - first < 3
                ? rows
                : Folded(fmt::format("{} more lines", i - first), rows);
  }
  return html;
}

std::string LaneCell(const oracle::LanePicture& lanes, bool has_helpers, int lane) {
  const bool is_helper = has_helpers && (lanes.live.WholeQuads() & ~lanes.live).Has(lane);
  const std::string_view state = lanes.live.Has(lane) ? "live" : is_helper ? "helper" : "idle";
  const bool is_wrong = lanes.wrong.Has(lane);
  std::string values;
  if (!lanes.values.empty() && !lanes.values[lane].expected.empty()) {
    values = fmt::format("<span>want {}</span><span>got&nbsp; {}</span>",
                         Escaped(lanes.values[lane].expected), Escaped(lanes.values[lane].actual));
  } else if (is_wrong) {
    values = "<span></span><span>affected</span>";
  }
  return fmt::format("<div class=\"lane {}{}\"><small>{} {}</small>{}</div>", state,
                     is_wrong ? " wrong" : "", lane, state == "idle" ? "" : state, values);
}

std::string QuadPicture(const Bug& bug) {
  const oracle::LanePicture& lanes = bug.result.judgement.lanes;
  if (lanes.live.None()) return "";
  const bool has_helpers = shader::StageOfPath(bug.path) == shader::Stage::kFragment;
  const int quads = lanes.wave_size / shader::kQuadSize;
  std::string html = "<h3>The wave's " + base::Counted(quads, "quad") +
                     " (red lanes are wrong, dashed ones are helpers, grey ones were not "
                     "launched)</h3>\n"
                     "<div class=\"scroll\"><div class=\"quads\">\n";
  for (int quad = 0; quad < quads; ++quad) {
    html += "<div class=\"quad\">";
    for (const int lane : LaneMask::Quad(quad)) html += LaneCell(lanes, has_helpers, lane);
    html += "</div>\n";
  }
  return html + "</div></div>\n";
}

// A list may come from someone else, so only a web address becomes a link.
std::string Reason(const Bug& bug) {
  if (bug.why.empty()) return "";
  const std::string link = bug.link.starts_with("https://") || bug.link.starts_with("http://")
                               ? fmt::format(R"(<a href="{0}">{0}</a>)", Escaped(bug.link))
                               : Escaped(bug.link);
  return fmt::format("<p>{}: {} {}</p>\n",
                     bug.result.known.empty() ? "The bug that it is like" : "Why", Escaped(bug.why),
                     link);
}

std::string Compilation(const Dossier& dossier) {
  if (dossier.ir.empty()) return "";
  std::string html =
      fmt::format("<h3>The pass</h3><pre>{}</pre>\n", Escaped(Describe(dossier.blame)));
  if (!dossier.command.empty())
    html += fmt::format("<h3>The command, for the IR below</h3><pre>{}</pre>\n",
                        Escaped(dossier.command));
  return html + Folded("The compiler's input", "<pre>" + Escaped(dossier.ir) + "</pre>");
}

std::string BugSection(const Bug& bug, size_t number) {
  const std::string name = Escaped(base::BaseName(bug.path));
  std::string members;
  for (const std::string& path : bug.findings) members += Escaped(path) + "\n";
  return fmt::format(
      R"(<section id="bug-{0}"><h2>{0}. {1}</h2>
<p>Compiler: {2}. Fails on: <b>{3}</b>.{4} Hit by {5}.{13}</p>
{14}<pre>{6}</pre>
{15}<h3>To reproduce it, in this report's folder</h3><pre>wavediff replay <a href="{7}">{7}</a></pre>
<div class="sides"><div><h3>GLSL</h3><div class="code">{8}</div></div>
<div><h3>Assembly for {9}</h3><div class="code">{10}</div></div></div>
{11}<h3></h3>{12}</section>
)",
      number, Title(bug), Escaped(CompilerOf(bug.result)), fmt::join(bug.affected, ", "),
      bug.unaffected.empty() ? "" : fmt::format(" Agrees on: {}.", fmt::join(bug.unaffected, ", ")),
      base::Counted(bug.hits, "shader"),
      Escaped(check::Describe(base::BaseName(bug.path), bug.text, bug.result)), name,
      SourcePanel(bug), check::NameOf(bug.result.target()), AssemblyPanel(bug.result),
      QuadPicture(bug),
      Folded(base::Counted(bug.findings.size(), "saved finding") + " in this group",
             "<pre>" + members + "</pre>"),
      bug.other_rules.empty() ? ""
                              : Escaped(fmt::format(" Before reduction it also shows as: {}.",
                                                    fmt::join(bug.other_rules, ", "))),
      Reason(bug), Compilation(bug.dossier));
}

std::string Overview(const std::vector<Bug>& bugs) {
  if (bugs.empty()) return "<p>No finding.</p>\n";
  std::string html =
      "<div "
      "class=\"scroll\"><table><tr><th>Bug</th><th>Verdict</th><th>Suspect</th><th>Pass</"
      "th><th>Compiler</"
      "th><th>Chips</th>"
      "<th class=\"number\">Shaders</th><th class=\"number\">Lines</th></tr>\n";
  for (size_t i = 0; i < bugs.size(); ++i) {
    const Bug& bug = bugs[i];
    html += fmt::format(
        "<tr><td><a href=\"#bug-{0}\">{0}. "
        "{1}</a></td><td>{2}</td><td>{3}</td><td>{8}</td><td>{4}</td><td>{5}</td>"
        "<td class=\"number\">{6}</td><td class=\"number\">{7}</td></tr>\n",
        i + 1, Title(bug), Name(bug.result.judgement.verdict), Name(bug.result.judgement.suspect),
        Escaped(CompilerOf(bug.result)), fmt::join(bug.affected, ", "), bug.hits,
        CountCodeLines(bug.text),
        Escaped(bug.dossier.blame.pass) +
            (bug.dossier.blame.how >= check::How::kBisect ? "?" : ""));
  }
  return html + "</table></div>\n";
}

std::string Duration(double seconds) {
  if (seconds < 120) return fmt::format("{:.0f} s", seconds);
  return seconds < 7200 ? fmt::format("{:.0f} min", seconds / 60)
                        : fmt::format("{:.1f} h", seconds / 3600);
}

std::string Chart(std::string_view title, const std::vector<check::ProgressPoint>& progress,
                  uint64_t check::ProgressPoint::* figure) {
  const uint64_t top = std::max<uint64_t>(std::ranges::max(progress, {}, figure).*figure, 1);
  const double end = std::max(progress.back().seconds, 0.1);
  std::string points;
  for (const check::ProgressPoint& point : progress) {
    points +=
        fmt::format("{:.1f},{:.1f} ", 70 + 300 * point.seconds / end,
                    130 - 100 * static_cast<double>(point.*figure) / static_cast<double>(top));
  }
  return fmt::format(
      R"(<svg viewBox="0 0 380 150" role="img" aria-label="{0} over time"><text x="70" y="16">{0}</text>
<path class="axis" d="M70 30V130H370"/><text x="64" y="34" text-anchor="end">{1}</text><text x="64" y="134" text-anchor="end">0</text>
<text x="370" y="146" text-anchor="end">{2}</text><polyline class="plot" points="{3}"/></svg>
)",
      title, top, Duration(end), points);
}

std::string ProgressSection(const std::vector<CampaignHistory>& campaigns) {
  std::string html;
  for (const auto& [folder, progress] : campaigns) {
    if (progress.empty()) continue;
    html +=
        fmt::format("<h3>{}: {} shaders in {}</h3><div class=\"charts\">{}{}{}</div>\n",
                    Escaped(folder), progress.back().shaders, Duration(progress.back().seconds),
                    Chart("Shaders", progress, &check::ProgressPoint::shaders),
                    Chart("Cases in the corpus", progress, &check::ProgressPoint::corpus),
                    Chart("Distinct findings", progress, &check::ProgressPoint::distinct_findings));
  }
  return html.empty() ? html : "<h2 id=\"progress\">Progress</h2>\n" + html;
}

std::string ListSection(std::string_view title, const std::vector<std::string>& lines) {
  std::string text;
  for (const std::string& line : lines) text += Escaped(line) + "\n";
  return lines.empty() ? "" : fmt::format("<h2>{}</h2><pre>{}</pre>\n", title, text);
}

}  // namespace

std::string ReportPage(const TriageResult& result) {
  const std::string title = "wavediff: " + CountBugs(result.bugs);
  std::string html = fmt::format(
      R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{0}</title><style>{1}</style></head><body><h1>{0}</h1>
<p class="dim">Found on a model of each chip, and not confirmed on hardware.{3}</p>
{2})",
      title, kReportStyle, Overview(result.bugs),
      result.is_finished
          ? ""
          : " <b>Triage has not finished:</b> some findings are not reduced, or missing.");
  for (size_t i = 0; i < result.bugs.size(); ++i) html += BugSection(result.bugs[i], i + 1);
  return html + ListSection("Findings that no longer fail", result.not_reproduced) +
         ListSection("Findings that could not be decided", result.undecided) +
         ListSection("Files that could not be read", result.errors) +
         ProgressSection(result.campaigns) + "</body></html>\n";
}

bool IsReportPage(std::string_view page) {
  return page.starts_with("<!DOCTYPE html>") && page.find("<title>wavediff: ") != page.npos &&
         page.find("Found on a model of each chip") != page.npos;
}

bool PageShows(std::string_view page, std::string_view name, std::string_view text) {
  const size_t link = page.find(fmt::format("href=\"{}\"", Escaped(name)));
  if (link == page.npos) return false;
  const std::string_view source = page.substr(link, page.find("<h3>Assembly", link) - link);
  size_t number = 0;
  for (const std::string_view line : base::SplitLines(text)) {
    if (source.find(fmt::format("data-at=\"{}\">{}</div>", ++number, Escaped(line))) == page.npos)
      return false;
  }
  return source.find(fmt::format("data-at=\"{}\"", number + 1)) == page.npos;
}

}  // namespace wavediff::triage
