#include "editor/panels/form/number_text.h"

#include <fmt/format.h>

#include <QRegularExpression>
#include <algorithm>
#include <cctype>
#include <cmath>

#include "core/level/error.h"
#include "core/level/start_values.h"
#include "editor/document/convert.h"

namespace sandtable::editor {
namespace {

double withinLimits(const Field& field, double value) {
  if (value < field.min) throw Error(fmt::format("The least is {}.", realText(field.min)));
  if (value > field.max) throw Error(fmt::format("The most is {}.", realText(field.max)));
  if (field.whole && value != std::floor(value)) throw Error("It must be a whole number.");
  return value;
}

/// About a hundredth of the value, so that the same drag suits 0.5 s and 500 hp.
double stepFor(const Field& field, double value) {
  if (field.unit == "px" || field.unit == "°") return 1;
  const double size = std::abs(value) > 0 ? std::abs(value) : std::max(field.initial, 1.0);
  const double step = field.max <= 1 ? 0.01 : std::pow(10.0, std::floor(std::log10(size)) - 1);
  return std::max(step, field.whole ? 1 : 0.01);
}

double steppedBy(const Field& field, double value, double change) {
  constexpr double kGrain = 1e6;  // Hides the binary rounding of tenths.
  const double moved = value + (field.whole ? std::round(change) : change);
  return std::clamp(std::round(moved * kGrain) / kGrain, field.min, field.max);
}

}  // namespace

std::string withDecimalPoints(std::string_view typed) {
  std::string text(typed);
  const auto is = [&](int (*test)(int), std::size_t at) {
    return at < text.size() && test(static_cast<unsigned char>(text[at])) != 0;
  };
  std::vector<bool> inCall{false};
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '(')
      inCall.push_back(i > 0 && is(std::isalnum, text.find_last_not_of(' ', i - 1)));
    if (text[i] == ')' && inCall.size() > 1) inCall.pop_back();
    if (text[i] == ',' && !inCall.back() && is(std::isdigit, i + 1)) text[i] = '.';
  }
  return text;
}

Value typedNumber(const Field& field, std::string_view typed, const QLocale& locale) {
  typed = trimmed(typed);
  if (typed.empty()) return field.blank.empty() || field.min > 0 ? Value() : Value(0.0);
  static const QRegularExpression kGrouped(R"((?<![\w.,(])[1-9]\d{0,2},\d{3}(?![\d)]))");
  if (locale.decimalPoint() != "," && kGrouped.match(qt(typed)).hasMatch())
    throw Error("That comma could mark thousands or decimals. Leave it out, or use a point.");

  std::string text = withDecimalPoints(typed);
  std::string_view bare = text;
  if (bare.ends_with(field.unit)) bare.remove_suffix(field.unit.size());
  if (const auto constant = parseReal(bare)) return withinLimits(field, *constant);
  if (field.kind == FieldKind::Number) return text;
  // A constant field works a sum out at once.
  const Span sum = StartValues(Level()).evaluate(text);
  if (sum.varies() || !std::isfinite(sum.low)) throw Error("This field takes one number.");
  return withinLimits(field, sum.low);
}

Value steppedNumber(const Field& field, const Value& value, double steps) {
  if (const double* constant = std::get_if<double>(&value))
    return steppedBy(field, *constant, steps * stepFor(field, *constant));
  const auto ends = splitRange(std::get<std::string>(value));
  const auto low = ends ? parseReal(ends->first) : std::nullopt;
  const auto high = ends ? parseReal(ends->second) : std::nullopt;
  if (!low || !high) return value;
  const double change = steps * stepFor(field, *high);
  return realText(steppedBy(field, *low, change)) + ".." +
         realText(steppedBy(field, *high, change));
}

std::string pointsText(const Points& points) {
  std::string text;
  for (const Point point : points)
    text += fmt::format("{}{} {}", text.empty() ? "" : "; ", realText(point.x), realText(point.y));
  return text;
}

Points typedPoints(std::string_view text) {
  Points points;
  for (const QString& pair : qt(withDecimalPoints(trimmed(text))).split(';', Qt::SkipEmptyParts)) {
    const QStringList parts = pair.split(' ', Qt::SkipEmptyParts);
    const auto x = parseReal(parts.value(0).toStdString());
    const auto y = parseReal(parts.value(1).toStdString());
    if (!x || !y || parts.size() != 2) throw Error("Write the points as in: 0 0; 32 -16.");
    points.push_back({withinLimits(kThing.x, *x), withinLimits(kThing.y, *y)});
  }
  return points;
}

}  // namespace sandtable::editor
