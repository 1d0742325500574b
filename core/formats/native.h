#pragma once

#include "core/level/field_table.h"
#include "core/level/level.h"

namespace sandtable {

struct JsonNode;
class TextOut;

inline constexpr int kFormatVersion = 1;
inline constexpr std::string_view kNativeExtension = ".sandtable";

/// Reads the text of a .sandtable file. Throws Error, naming the place and the cause, for anything
/// that a Level cannot hold. Wrong values that it can hold are left to `validate`, so that the
/// editor can open and mend them.
Level readNative(const FieldTable& table, std::string_view text);
/// The same, for a level inside another file.
Level readNative(const FieldTable& table, const JsonNode& root);

/// The same level always gives the same bytes.
std::string writeNative(const Level& level);
void writeNative(TextOut& out, const Level& level);

/// One item of the list, on one line and without its key.
std::string writeNativeItem(const ListField& list, const Record& item);
/// The same, without the fields whose bits, by index, are set in `leftOut`.
void writeNativeItem(TextOut& out, const ListField& list, const Record& item,
                     std::uint64_t leftOut);
Record readNativeItem(const FieldTable& table, const ListField& list, std::string_view text);

}  // namespace sandtable
