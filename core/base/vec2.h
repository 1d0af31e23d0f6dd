#pragma once

#include <algorithm>
#include <cmath>

namespace anyswipe {

struct Vec2 {
  float x = 0;
  float y = 0;

  friend bool operator==(Vec2, Vec2) = default;
};

inline Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
inline Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
inline Vec2 operator*(Vec2 a, float factor) { return {a.x * factor, a.y * factor}; }
inline Vec2& operator+=(Vec2& a, Vec2 b) { return a = a + b; }

inline float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
inline float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
inline float length(Vec2 a) { return std::sqrt(dot(a, a)); }
inline float distance(Vec2 a, Vec2 b) { return length(a - b); }
inline Vec2 lerp(Vec2 a, Vec2 b, float fraction) { return a + (b - a) * fraction; }
inline Vec2 perpendicular(Vec2 a) { return {-a.y, a.x}; }

/// Returns the unit vector along `a`. The result shrinks smoothly to zero as the length of `a`
/// falls below `epsilon`.
inline Vec2 toUnitVector(Vec2 a, float epsilon = 1e-6F) {
  return a * (1 / std::sqrt(dot(a, a) + epsilon * epsilon));
}

/// Returns the fraction of the segment, from 0 at `from` to 1 at `to`, that is nearest to `point`.
inline float projectOntoSegment(Vec2 point, Vec2 from, Vec2 to) {
  const Vec2 segment = to - from;
  return std::clamp(dot(point - from, segment) / (dot(segment, segment) + 1e-9F), 0.0F, 1.0F);
}

inline float distanceToSegment(Vec2 point, Vec2 from, Vec2 to) {
  return distance(point, lerp(from, to, projectOntoSegment(point, from, to)));
}

}  // namespace anyswipe
