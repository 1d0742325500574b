#include "core/level/geometry.h"

#include <cmath>
#include <limits>
#include <numbers>

namespace sandtable {
namespace {

constexpr double kRadiansPerDegree = std::numbers::pi / 180;
constexpr double kNotANumber = std::numeric_limits<double>::quiet_NaN();

/// x + s x^3/3 + s^2 x^5/5 + ...: atan for s = -1, atanh for s = 1. Needs |x| < 0.2.
double oddSeries(double x, double sign) {
  double sum = 0;
  for (int term = 23; term >= 1; term -= 2) sum = 1.0 / term + sign * x * x * sum;
  return x * sum;
}

double exponential(double x) {
  if (std::abs(x) > 700) return x > 0 ? std::numeric_limits<double>::infinity() : 0;
  const double twos = std::floor(x / std::numbers::ln2 + 0.5);
  const double rest = x - twos * std::numbers::ln2;
  double sum = 1;
  for (int term = 14; term >= 1; --term) sum = 1 + sum * rest / term;
  return std::ldexp(sum, static_cast<int>(twos));
}

}  // namespace

Point direction(double degrees) {
  if (!std::isfinite(degrees)) return {kNotANumber, kNotANumber};
  const double quarters = std::abs(degrees) < 45 ? 0 : std::floor(degrees / 90 + 0.5);
  const double x = (degrees - quarters * 90) * kRadiansPerDegree;
  const double s = x * x;
  const double sine =
      x * (1 + s * (-1.0 / 6 + s * (1.0 / 120 + s * (-1.0 / 5040 +
                                                     s * (1.0 / 362880 + s * (-1.0 / 39916800))))));
  const double cosine =
      1 + s * (-0.5 + s * (1.0 / 24 +
                           s * (-1.0 / 720 +
                                s * (1.0 / 40320 + s * (-1.0 / 3628800 + s * (1.0 / 479001600))))));
  if (quarters == 0) return {cosine, sine};
  switch (static_cast<int>(quarters - 4 * std::floor(quarters / 4))) {
    case 1: return {-sine, cosine};
    case 2: return {-cosine, -sine};
    case 3: return {sine, -cosine};
    default: return {cosine, sine};
  }
}

double headingOf(Point vector) {
  const double length = lengthOf(vector);
  if (length == 0) return 0;
  // Halving the angle three times brings it into the range where the series is exact.
  double tangent = std::abs(vector.y) / (length + std::abs(vector.x));
  for (int i = 0; i < 2; ++i) tangent /= 1 + std::sqrt(1 + tangent * tangent);
  const double acute = 8 * oddSeries(tangent, -1) / kRadiansPerDegree;
  const double angle = vector.x < 0 ? 180 - acute : acute;
  return vector.y < 0 ? -angle : angle;
}

double logarithm(double value) {
  if (!(value > 0) || !std::isfinite(value)) return kNotANumber;
  int twos = 0;
  const double mantissa = std::frexp(value, &twos) * std::numbers::sqrt2;
  return 2 * oddSeries((mantissa - 1) / (mantissa + 1), 1) + (twos - 0.5) * std::numbers::ln2;
}

double power(double base, double exponent) {
  if (exponent == std::floor(exponent) && std::abs(exponent) < 1e9) {
    double result = 1;
    for (auto bits = static_cast<unsigned>(std::abs(exponent)); bits != 0; bits >>= 1U) {
      if ((bits & 1U) != 0) result *= base;
      base *= base;
    }
    return exponent < 0 ? 1 / result : result;
  }
  if (base == 0 && exponent > 0) return 0;
  const double scaled = exponent * logarithm(base);
  return std::isnan(scaled) ? scaled : exponential(scaled);
}

}  // namespace sandtable
