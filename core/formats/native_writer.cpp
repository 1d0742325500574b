#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/formats/native.h"
#include "core/formats/text_out.h"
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

/// Grows by a step of its place as it passes each field and item on its way out.
struct NotFinite {
  Keys trail;
};

class NativeWriter {
 public:
  explicit NativeWriter(TextOut& out) : out_(out) {}

  void write(const Level& level) {
    Block block = open('{', false);
    name(block, "sandtable");
    out_ << kFormatVersion;
    writeFields(block, level.root(), 0);
    close(block, '}');
    out_ << '\n';
  }

  void put(const Record& record, const Field& field, bool oneLine, std::uint64_t leftOut = 0) {
    if (!record) {
      out_ << "null";
      return;
    }
    Block block = open('{', oneLine || fitsOneLine(record, field));
    if (field.schema == nullptr) {
      name(block, "kind");
      out_ << '"' << record.schema().kindKey << '"';
    }
    writeFields(block, record, leftOut);
    close(block, '}');
  }

 private:
  struct Block {
    bool oneLine;
    bool empty = true;
  };

  Block open(char bracket, bool oneLine) {
    out_ << bracket;
    ++depth_;
    return {oneLine};
  }

  void next(Block& block) {
    const bool first = std::exchange(block.empty, false);
    if (!first) out_ << ',';
    if (!first && block.oneLine) out_ << ' ';
    if (!block.oneLine) out_.newLine(2 * depth_);
  }

  /// For the field table's own keys, which need no escapes.
  void name(Block& block, std::string_view key) {
    next(block);
    out_ << '"' << key << "\": ";
  }

  void close(const Block& block, char bracket) {
    --depth_;
    if (!block.oneLine && !block.empty) out_.newLine(2 * depth_);
    out_ << bracket;
  }

  template <class Write>
  static void inside(std::string_view step, Write write) {
    try {
      write();
    } catch (NotFinite& failure) {
      if (!step.empty()) failure.trail.emplace(failure.trail.begin(), step);
      throw;
    }
  }

  void writeFields(Block& block, const Record& record, std::uint64_t leftOut) {
    for (const Assignment& set : record.assignments()) {
      if ((leftOut >> set.field->index & 1U) != 0) continue;
      name(block, set.field->key);
      inside(set.field->key, [&] {
        std::visit([&](const auto& held) { this->put(held, *set.field, block.oneLine); },
                   set.value);
      });
    }
  }

  void put(std::monostate /*unset*/, const Field& /*field*/, bool /*oneLine*/) {}
  void put(bool flag, const Field& /*field*/, bool /*oneLine*/) {
    out_ << (flag ? "true" : "false");
  }
  /// JSON has no NaN or infinity, and a file with one would not open again.
  void put(double real, const Field& /*field*/, bool /*oneLine*/) {
    if (!std::isfinite(real)) throw NotFinite();
    out_ << real;
  }
  void put(const std::string& text, const Field& /*field*/, bool /*oneLine*/) {
    out_ << JsonString{text};
  }
  void put(Point point, const Field& field, bool /*oneLine*/) {
    out_ << '[';
    put(point.x, field, true);
    out_ << ", ";
    put(point.y, field, true);
    out_ << ']';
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
    std::vector<Tile> cells(tiles.columns());
    for (int row = 0; row < tiles.rows(); ++row) {
      next(block);
      copyRow(tiles, row, cells);
      out_ << '"';
      writeTileRow(out_, cells);
      out_ << '"';
    }
    close(block, ']');
  }

  void put(const List& list, const Field& field, bool oneLine) {
    const bool keyed = field.keying != Keying::Position;
    Block block = open(keyed ? '{' : '[', oneLine);
    for (const Record& item : list) {
      next(block);
      if (keyed) out_ << JsonString{item.key()} << ": ";
      inside(item.key(), [&] { put(item, field, oneLine); });
    }
    close(block, keyed ? '}' : ']');
  }

  TextOut& out_;
  std::size_t depth_ = 0;
};

template <class Write>
void namingThePlace(Write write) {
  try {
    write();
  } catch (const NotFinite& failure) {
    throw Error(fmt::format("{}", fmt::join(failure.trail, ".")), "not a finite number");
  }
}

}  // namespace

void writeNative(TextOut& out, const Level& level) {
  namingThePlace([&] { NativeWriter(out).write(level); });
}

std::string writeNative(const Level& level) {
  TextOut out;
  writeNative(out, level);
  return std::move(out).take();
}

void writeNativeItem(TextOut& out, const ListField& list, const Record& item,
                     std::uint64_t leftOut) {
  namingThePlace([&] { NativeWriter(out).put(item, list, true, leftOut); });
}

std::string writeNativeItem(const ListField& list, const Record& item) {
  TextOut out;
  writeNativeItem(out, list, item, 0);
  return std::move(out).take();
}

}  // namespace sandtable
