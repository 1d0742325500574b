#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/formats/json_tree.h"
#include "core/formats/native.h"
#include "core/formats/tile_rows.h"
#include "core/level/error.h"

namespace sandtable {
namespace {

/// Small records go on one line; the rest have a line for each field, so that git merges them.
bool fitsOneLine(const Record& record, const Field& field) {
  if (field.keying == Keying::Id) return true;
  if (field.keying == Keying::Key || &field == &kLevel.world || &field == &kLevel.map)
    return record.assignments().size() <= 1 && field.schema == &kVariable;
  return std::ranges::none_of(record.assignments(), [](const Assignment& set) {
    return set.field->family == Family::Action;
  });
}

class NativeWriter {
 public:
  std::string write(const Level& level) {
    constexpr std::size_t kRoomForAThing = 256;
    out_.reserve(level.things().size() * kRoomForAThing);
    Block block = open('{', false);
    name(block, "sandtable");
    out_ += std::to_string(kFormatVersion);
    try {
      writeFields(block, level.root());
    } catch (const Error& error) {
      throw Error(fmt::format("{}", fmt::join(trail_, ".")), error.what());
    }
    close(block, '}');
    return std::move(out_ += '\n');
  }

  std::string write(const ListField& list, const Record& item) {
    put(item, list, true);
    return std::move(out_);
  }

 private:
  struct Block {
    bool oneLine;
    bool empty = true;
  };

  Block open(char bracket, bool oneLine) {
    out_ += bracket;
    ++depth_;
    return {oneLine};
  }

  void next(Block& block) {
    const bool first = std::exchange(block.empty, false);
    if (!first) out_ += ',';
    if (!first && block.oneLine) out_ += ' ';
    if (!block.oneLine) newLine();
  }

  void name(Block& block, std::string_view key) {
    next(block);
    appendQuoted(out_, key);
    out_ += ':';
    out_ += ' ';
  }

  void close(const Block& block, char bracket) {
    --depth_;
    if (!block.oneLine && !block.empty) newLine();
    out_ += bracket;
  }

  /// JSON has no NaN or infinity, and a file with one would not open again.
  static std::string number(double value) {
    if (!std::isfinite(value)) throw Error("not a finite number");
    return realText(value);
  }

  void newLine() { out_.append(1, '\n').append(2 * depth_, ' '); }

  void writeFields(Block& block, const Record& record) {
    for (const auto& [field, value] : record.assignments()) {
      name(block, field->key);
      trail_.push_back(field->key);
      std::visit([&, field = field](const auto& held) { this->put(held, *field, block.oneLine); },
                 value);
      trail_.pop_back();
    }
  }

  void put(std::monostate /*unset*/, const Field& /*field*/, bool /*oneLine*/) {}
  void put(bool flag, const Field& /*field*/, bool /*oneLine*/) { out_ += flag ? "true" : "false"; }
  void put(double real, const Field& /*field*/, bool /*oneLine*/) { out_ += number(real); }
  void put(const std::string& text, const Field& /*field*/, bool /*oneLine*/) {
    appendQuoted(out_, text);
  }
  void put(Point point, const Field& /*field*/, bool /*oneLine*/) {
    out_ += fmt::format("[{}, {}]", number(point.x), number(point.y));
  }

  template <class Item>
  void put(const std::vector<Item>& items, const Field& field, bool /*oneLine*/) {
    Block block = open('[', true);
    for (const Item& item : items) {
      next(block);
      put(item, field, true);
    }
    close(block, ']');
  }

  void put(const Tiles& tiles, const Field& /*field*/, bool oneLine) {
    Block block = open('[', oneLine);
    for (int row = 0; row < tiles.rows(); ++row) {
      next(block);
      appendQuoted(out_, tileRowText(tiles, row));
    }
    close(block, ']');
  }

  void put(const Record& record, const Field& field, bool oneLine) {
    if (!record) {
      out_ += "null";
      return;
    }
    Block block = open('{', oneLine || fitsOneLine(record, field));
    if (field.schema == nullptr) {
      name(block, "kind");
      appendQuoted(out_, record.schema().kindKey);
    }
    writeFields(block, record);
    close(block, '}');
  }

  void put(const List& list, const Field& field, bool oneLine) {
    const bool keyed = field.keying != Keying::Position;
    Block block = open(keyed ? '{' : '[', oneLine);
    for (const Record& item : list) {
      if (keyed) {
        name(block, item.key());
      } else {
        next(block);
      }
      if (keyed) trail_.push_back(item.key());
      put(item, field, oneLine);
      if (keyed) trail_.pop_back();
    }
    close(block, keyed ? '}' : ']');
  }

  std::string out_;
  std::vector<std::string_view> trail_;
  std::size_t depth_ = 0;
};

}  // namespace

std::string writeNative(const Level& level) { return NativeWriter().write(level); }

std::string writeNativeItem(const ListField& list, const Record& item) {
  return NativeWriter().write(list, item);
}

}  // namespace sandtable
