#include "conform/raster/setup.h"

#include <algorithm>
#include <cmath>

namespace wavediff::conform::raster {
namespace {

constexpr double kMaxWidth = 256;  // Of a point or a line.

// A point of the primitive, and how much of each original vertex it has.
struct Corner {
  std::array<double, 4> position = {};
  std::array<double, 3> weights = {};
  double w() const { return position[3]; }
};

Corner Between(const Corner& from, const Corner& to, double t) {
  Corner corner;
  for (int i = 0; i < 4; ++i) corner.position[i] = std::lerp(from.position[i], to.position[i], t);
  for (int i = 0; i < 3; ++i) corner.weights[i] = std::lerp(from.weights[i], to.weights[i], t);
  return corner;
}

Plane Sum(const Plane& a, double a_scale, const Plane& b, double b_scale) {
  return {a.per_x * a_scale + b.per_x * b_scale, a.per_y * a_scale + b.per_y * b_scale,
          a.at_origin * a_scale + b.at_origin * b_scale};
}

constexpr Plane kOne = {.at_origin = 1};

class PrimitiveSetup {
 public:
  PrimitiveSetup(std::span<const ClipVertex> vertices, const RasterState& state,
                 std::vector<Shape>& shapes)
      : vertices_(vertices), state_(state), shapes_(shapes) {
    for (size_t i = 0; i < vertices.size(); ++i) {
      corners_[i].position = vertices[i].position;
      corners_[i].weights[i] = 1;
      shape_.w[i] = corners_[i].w();
    }
  }

  void AddPoint(int vertex) {
    const Corner& corner = corners_[vertex];
    for (int plane = 0; plane < PlaneCount(); ++plane) {
      if (Distance(corner, plane) < 0) return;
    }
    const double size = state_.shader_point_size ? vertices_[vertex].point_size : 1;
    const double half = (size >= 1 ? std::min(size, kMaxWidth) : 1) / 2;
    shape_.weights = {};
    shape_.weights[vertex].at_origin = 1 / corner.w();
    const auto [x, y] = Window(corner);
    Add({{{x - half, y - half}, {x + half, y - half}, {x + half, y + half}, {x - half, y + half}}});
  }

  // A parallelogram, widened along the minor axis: Vulkan's rule for lines that are not strict.
  void AddLine(int first, int second) {
    Corner a = corners_[first];
    Corner b = corners_[second];
    for (int plane = 0; plane < PlaneCount(); ++plane) {
      const double from = Distance(a, plane);
      const double to = Distance(b, plane);
      if (from < 0 && to < 0) return;
      if (from < 0 || to < 0) (from < 0 ? a : b) = Between(a, b, from / (from - to));
    }
    const Point p = Window(a);
    const Point q = Window(b);
    const double dx = q.x - p.x;
    const double dy = q.y - p.y;
    const double squared = dx * dx + dy * dy;
    if (squared == 0) return;
    const Plane t = {dx / squared, dy / squared, -(p.x * dx + p.y * dy) / squared};
    for (int i = 0; i < 3; ++i) {
      const double start = a.weights[i] / a.w();
      shape_.weights[i] = Sum(kOne, start, t, b.weights[i] / b.w() - start);
    }
    const double half = std::clamp<double>(state_.line_width, 1, kMaxWidth) / 2;
    const Point side = std::abs(dx) >= std::abs(dy) ? Point{0, half} : Point{half, 0};
    Add({{{p.x - side.x, p.y - side.y},
          {q.x - side.x, q.y - side.y},
          {q.x + side.x, q.y + side.y},
          {p.x + side.x, p.y + side.y}}});
  }

  void AddTriangle(double depth_unit) {
    const double determinant = SolveWeights();
    if (determinant == 0) return;
    shape_.front_facing = (determinant > 0) == (state_.front_face == FrontFace::kClockwise);
    if (state_.cull == CullMode::kFrontAndBack ||
        state_.cull == (shape_.front_facing ? CullMode::kFront : CullMode::kBack)) {
      return;
    }
    if (state_.depth_bias) bias_ = DepthBias(depth_unit);
    switch (state_.polygon_mode) {
      case PolygonMode::kFill: AddClippedTriangle(); break;
      case PolygonMode::kLine:
        for (int i = 0; i < 3; ++i) AddLine(i, (i + 1) % 3);
        break;
      case PolygonMode::kPoint:
        for (int i = 0; i < 3; ++i) AddPoint(i);
        break;
    }
  }

 private:
  int PlaneCount() const { return state_.depth_clamp ? 4 : 6; }

  // Negative outside the view volume.
  double Distance(const Corner& corner, int plane) const {
    const double coordinate = corner.position[plane / 2];
    if (plane % 2 != 0) return corner.w() - coordinate;
    return plane == 4 && !state_.negative_one_to_one ? coordinate : corner.w() + coordinate;
  }

  // x, y and w, such that x/w and y/w are window coordinates.
  std::array<double, 3> Homogeneous(const Corner& corner) const {
    const Viewport& viewport = state_.viewport;
    const double w = corner.w();
    return {(corner.position[0] + w) * viewport.width / 2 + viewport.x * w,
            (corner.position[1] + w) * viewport.height / 2 + viewport.y * w, w};
  }

  Point Window(const Corner& corner) const {
    const auto [x, y, w] = Homogeneous(corner);
    return {x / w, y / w};
  }

  // Inverts the matrix of the three homogeneous positions, which needs no vertex to be in front of
  // the eye. The determinant is positive for a triangle that is clockwise with row 0 at the top.
  double SolveWeights() {
    const std::array rows = {Homogeneous(corners_[0]), Homogeneous(corners_[1]),
                             Homogeneous(corners_[2])};
    for (int i = 0; i < 3; ++i) {
      const auto& p = rows[(i + 1) % 3];
      const auto& q = rows[(i + 2) % 3];
      shape_.weights[i] = {p[1] * q[2] - p[2] * q[1], p[2] * q[0] - p[0] * q[2],
                           p[0] * q[1] - p[1] * q[0]};
    }
    const Plane& first = shape_.weights[0];
    const double determinant =
        first.per_x * rows[0][0] + first.per_y * rows[0][1] + first.at_origin * rows[0][2];
    if (determinant == 0) return 0;
    for (Plane& weight : shape_.weights) weight = Sum(weight, 1 / determinant, kOne, 0);
    return determinant;
  }

  Plane DepthPlane() const {
    Plane z;
    for (int i = 0; i < 3; ++i) z = Sum(z, 1, shape_.weights[i], corners_[i].position[2]);
    if (state_.negative_one_to_one) z = Sum(z, 0.5, kOne, 0.5);
    const Viewport& viewport = state_.viewport;
    return Sum(z, viewport.max_depth - viewport.min_depth, kOne, viewport.min_depth + bias_);
  }

  double DepthBias(double depth_unit) const {
    const Plane z = DepthPlane();
    const double bias = std::max(std::abs(z.per_x), std::abs(z.per_y)) * state_.depth_bias_slope +
                        depth_unit * state_.depth_bias_constant;
    const double limit = state_.depth_bias_clamp;
    return limit > 0 ? std::min(bias, limit) : limit < 0 ? std::max(bias, limit) : bias;
  }

  void AddClippedTriangle() {
    polygon_.assign(corners_.begin(), corners_.end());
    for (int plane = 0; plane < PlaneCount(); ++plane) ClipPolygon(plane);
    if (polygon_.size() < 3) return;
    std::array<Point, kMaxCorners> points;
    const size_t count = std::min(polygon_.size(), points.size());
    for (size_t i = 0; i < count; ++i) points[i] = Window(polygon_[i]);
    Add(points, count);
  }

  void ClipPolygon(int plane) {
    const auto inside = [&](const Corner& corner) { return Distance(corner, plane) >= 0; };
    if (std::ranges::all_of(polygon_, inside)) return;
    std::vector<Corner> clipped;
    for (size_t i = 0; i < polygon_.size(); ++i) {
      const Corner& a = polygon_[i];
      const Corner& b = polygon_[(i + 1) % polygon_.size()];
      if (inside(a)) clipped.push_back(a);
      if (inside(a) == inside(b)) continue;
      // Always from the inner end, so that two triangles cut a shared edge at the same point.
      const Corner& in = inside(a) ? a : b;
      const Corner& out = inside(a) ? b : a;
      const double distance = Distance(in, plane);
      clipped.push_back(Between(in, out, distance / (distance - Distance(out, plane))));
    }
    polygon_ = std::move(clipped);
  }

  void Add(const std::array<Point, kMaxCorners>& points, size_t count = 4) {
    // Only a corner at the eye itself, where w is 0, has no place in the window.
    for (const Point& point : std::span(points.data(), count)) {
      if (!std::isfinite(point.x) || !std::isfinite(point.y)) return;
    }
    shape_.corners = points;
    shape_.corner_count = static_cast<int>(count);
    shape_.depth = DepthPlane();
    shapes_.push_back(shape_);
  }

  std::span<const ClipVertex> vertices_;
  const RasterState& state_;
  std::vector<Shape>& shapes_;
  std::array<Corner, 3> corners_ = {};
  std::vector<Corner> polygon_;
  Shape shape_;
  double bias_ = 0;
};

}  // namespace

void SetUp(std::span<const ClipVertex> vertices, const RasterState& state, double depth_unit,
           std::vector<Shape>& shapes) {
  for (const ClipVertex& vertex : vertices) {
    if (!std::ranges::all_of(vertex.position, [](double v) { return std::isfinite(v); })) return;
  }
  PrimitiveSetup setup(vertices, state, shapes);
  switch (vertices.size()) {
    case 1: setup.AddPoint(0); break;
    case 2: setup.AddLine(0, 1); break;
    default: setup.AddTriangle(depth_unit); break;
  }
}

}  // namespace wavediff::conform::raster
