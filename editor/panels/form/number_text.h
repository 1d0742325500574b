#pragma once

#include <QLocale>

#include "core/level/record.h"

namespace sandtable::editor {

/// Turns decimal commas into points. Inside a function's brackets a comma separates arguments.
std::string withDecimalPoints(std::string_view typed);

/// Reads what was typed for a Real or a Number, with either decimal mark. Throws Error for what the
/// field cannot hold; a formula is taken as it is, since it may name a variable that is yet to be
/// made.
Value typedNumber(const Field& field, std::string_view typed, const QLocale& locale = {});

/// A constant, or a range of two constants, moved by `steps` that suit its size. A formula stays.
Value steppedNumber(const Field& field, const Value& value, double steps);

/// Points as "x y; x y".
std::string pointsText(const Points& points);
/// Throws Error.
Points typedPoints(std::string_view text);

}  // namespace sandtable::editor
