#include "conform/raster/assembly.h"

#include <algorithm>

namespace wavediff::conform::raster {
namespace {

class Assembler {
 public:
  Assembler(std::span<const uint32_t> run, bool last, std::vector<AssembledPrimitive>& primitives)
      : run_(run), last_(last), primitives_(primitives) {}

  void Assemble(Topology topology) {
    const size_t n = run_.size();
    switch (topology) {
      case Topology::kPointList:
        for (const uint32_t v : run_) primitives_.push_back({{v, v, v}, 1, v});
        break;
      case Topology::kLineList: Lines(0, 2); break;
      case Topology::kLineStrip: Lines(0, 1); break;
      case Topology::kLineListWithAdjacency: Lines(1, 4); break;
      case Topology::kLineStripWithAdjacency: Lines(1, 1); break;
      case Topology::kLineLoop:
        Lines(0, 1);
        if (n >= 2) Line(n - 1, 0);
        break;
      case Topology::kTriangleList: List(1); break;
      case Topology::kTriangleListWithAdjacency: List(2); break;
      case Topology::kTriangleStrip: Strip(1); break;
      case Topology::kTriangleStripWithAdjacency: Strip(2); break;
      case Topology::kTriangleFan:
        for (size_t i = 1; i + 1 < n; ++i) Triangle(0, i, i + 1, last_ ? i + 1 : i);
        break;
      case Topology::kPolygon:
        for (size_t i = 1; i + 1 < n; ++i) Triangle(0, i, i + 1, 0);
        break;
      case Topology::kQuadList:
        for (size_t i = 0; i + 3 < n; i += 4) Quad(i, i + 1, i + 2, i + 3, i + 3);
        break;
      case Topology::kQuadStrip:
        for (size_t i = 0; i + 3 < n; i += 2) Quad(i, i + 1, i + 3, i + 2, i + 3);
        break;
    }
  }

 private:
  void Line(size_t a, size_t b) {
    primitives_.push_back({{run_[a], run_[b], run_[b]}, 2, run_[last_ ? b : a]});
  }

  void Triangle(size_t a, size_t b, size_t c, size_t provoking) {
    primitives_.push_back({{run_[a], run_[b], run_[c]}, 3, run_[provoking]});
  }

  void Quad(size_t a, size_t b, size_t c, size_t d, size_t provoking) {
    Triangle(a, b, c, provoking);
    Triangle(a, c, d, provoking);
  }

  // Each line has `margin` adjacent vertices on either side.
  void Lines(size_t margin, size_t step) {
    for (size_t i = margin; i + 1 + margin < run_.size(); i += step) Line(i, i + 1);
  }

  // With adjacency, a triangle's own vertices are two apart.
  void List(size_t gap) {
    for (size_t i = 0; i + 3 * gap <= run_.size(); i += 3 * gap) {
      Triangle(i, i + gap, i + 2 * gap, last_ ? i + 2 * gap : i);
    }
  }

  void Strip(size_t gap) {
    for (size_t i = 0; i + 3 * gap <= run_.size(); i += gap) {
      const size_t swap = i / gap % 2 * gap;  // Keeps the winding of every triangle the same.
      Triangle(i, i + gap + swap, i + 2 * gap - swap, last_ ? i + 2 * gap : i);
    }
  }

  std::span<const uint32_t> run_;
  bool last_;
  std::vector<AssembledPrimitive>& primitives_;
};

}  // namespace

std::vector<AssembledPrimitive> Assemble(Topology topology, std::span<const uint32_t> vertices,
                                         bool provoking_vertex_last) {
  std::vector<AssembledPrimitive> primitives;
  while (!vertices.empty()) {
    const size_t length = std::ranges::find(vertices, kRestart) - vertices.begin();
    Assembler(vertices.first(length), provoking_vertex_last, primitives).Assemble(topology);
    vertices = vertices.subspan(std::min(length + 1, vertices.size()));
  }
  return primitives;
}

}  // namespace wavediff::conform::raster
