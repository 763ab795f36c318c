// The style sheet of the triage report.
#pragma once

#include <string_view>

namespace wavediff::triage {

inline constexpr std::string_view kReportStyle = R"css(
:root { color-scheme: light dark; --ink: #1c2128; --dim: #59636e; --page: #fff; --panel: #f6f8fa;
  --line: #d1d9e0; --bad: #b3261e; --bad-fill: #ffdcd9; --warn-fill: #fff1c2; --good-fill: #dff3e3;
  --accent: #0b5cad; }
@media (prefers-color-scheme: dark) {
  :root { --ink: #e6edf3; --dim: #9ea7b3; --page: #0f141a; --panel: #171e26; --line: #36404b;
    --bad: #ff9b93; --bad-fill: #5a1f1c; --warn-fill: #4a3b0b; --good-fill: #17361f; --accent: #79b8ff; }
}
* { box-sizing: border-box; }
body { font: 15px/1.5 system-ui, sans-serif; color: var(--ink); background: var(--page);
  max-width: 1280px; margin: 0 auto; padding: 16px 24px 64px; }
a { color: var(--accent); }
h2 { margin-top: 48px; padding-top: 16px; border-top: 1px solid var(--line); }
h3 { font-size: 14px; margin: 16px 0 4px; color: var(--dim); }
pre, code, .code, .quad { font: 13px/1.45 ui-monospace, "DejaVu Sans Mono", monospace; }
pre, .code { background: var(--panel); border: 1px solid var(--line); border-radius: 6px;
  margin: 0; overflow: auto; }
pre { padding: 8px 12px; }
.scroll { overflow-x: auto; }
table { border-collapse: collapse; }
th, td { text-align: left; padding: 4px 20px 4px 0; border-bottom: 1px solid var(--line); }
.number { text-align: right; }
.dim { color: var(--dim); }
.sides { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(440px, 100%), 1fr)); gap: 0 16px; }
.sides > div { min-width: 0; }
.code { max-height: 560px; padding: 6px 0; }
.row { white-space: pre-wrap; overflow-wrap: anywhere; padding: 0 12px 0 14ch; text-indent: -14ch; }
.row::before { content: attr(data-at); display: inline-block; width: 8ch; margin-right: 2ch;
  text-align: right; text-indent: 0; color: var(--dim); }
.row[data-mark]::after { content: "  \2190  " attr(data-mark); font-weight: bold; color: var(--bad); }
.culprit { background: var(--bad-fill); }
.symptom { background: var(--warn-fill); }
summary { cursor: pointer; color: var(--dim); }
.code summary { padding-left: 10ch; }
.quads { display: grid; grid-template-columns: repeat(4, max-content); gap: 10px; }
.quad { display: grid; grid-template-columns: 1fr 1fr; gap: 2px; }
.lane { min-width: 76px; padding: 2px 6px; border: 1px solid var(--line); border-radius: 3px; font-size: 11px; }
.lane small { color: var(--dim); }
.lane span { display: block; }
.lane.live { background: var(--good-fill); }
.lane.helper { border: 1px dashed var(--dim); }
.lane.idle { border-color: transparent; background: var(--panel); }
.lane.wrong { background: var(--bad-fill); border-color: var(--bad); }
.lane.wrong span + span { color: var(--bad); font-weight: bold; }
.charts { display: flex; flex-wrap: wrap; gap: 16px; }
svg { width: 380px; max-width: 100%; }
svg text { fill: var(--dim); font-size: 12px; }
svg .axis { stroke: var(--line); fill: none; }
svg .plot { stroke: var(--accent); stroke-width: 2; fill: none; }
)css";

}  // namespace wavediff::triage
