#pragma once

#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/level/geometry.h"
#include "core/level/scalars.h"
#include "core/level/schema.h"
#include "core/level/tiles.h"

namespace sandtable {

class List;
class Record;
using Keys = std::vector<std::string>;
using Points = std::vector<Point>;

/// What a field holds; monostate is "not set". A Number is a double or its text; choices, colours,
/// references, formulas and paths are text.
using Value =
    std::variant<std::monostate, bool, double, std::string, Keys, Points, Tiles, Record, List>;

struct Assignment;

/// An immutable set of field values under one schema. Copies are cheap. A null Record reads as all
/// defaults.
class Record {
 public:
  Record() = default;
  explicit Record(const Schema& schema, std::string key = {});
  Record(const Schema& schema, std::string key, std::vector<Assignment> values);

  explicit operator bool() const { return data_ != nullptr; }
  /// Needs a record that is not null.
  [[nodiscard]] const Schema& schema() const;
  [[nodiscard]] bool is(const Schema& kind) const { return data_ && &schema() == &kind; }
  /// Its key or id in a list.
  [[nodiscard]] const std::string& key() const;
  /// Its label, or else its key.
  [[nodiscard]] const std::string& name() const;

  [[nodiscard]] bool has(const Field& field) const { return stored(field) != nullptr; }
  /// Null when the field is not set.
  [[nodiscard]] const Value* stored(const Field& field) const;
  /// The stored value, or the field's default.
  [[nodiscard]] Value value(const Field& field) const;
  /// The fields that are set, in schema order.
  [[nodiscard]] std::span<const Assignment> assignments() const;

  [[nodiscard]] bool get(const FlagField& field) const;
  [[nodiscard]] double get(const RealField& field) const;
  [[nodiscard]] int getInt(const RealField& field) const { return static_cast<int>(get(field)); }
  [[nodiscard]] Number get(const NumberField& field) const;
  [[nodiscard]] std::optional<Colour> get(const ColourField& field) const;
  [[nodiscard]] const Keys& get(const ReferencesField& field) const;
  [[nodiscard]] const Points& get(const PointsField& field) const;
  [[nodiscard]] const Tiles& get(const TilesField& field) const;
  [[nodiscard]] const Record& get(const RecordField& field) const;
  [[nodiscard]] const List& get(const ListField& field) const;
  template <class Enum>
  [[nodiscard]] Enum get(const ChoiceField<Enum>& field) const {
    return static_cast<Enum>(choiceIndex(field));
  }
  /// For every kind of field that holds text. The view lives as long as the record.
  [[nodiscard]] std::string_view text(const Field& field) const;

  /// Stores the value as given; monostate clears the field.
  [[nodiscard]] Record with(const Field& field, Value value) const;
  /// Like `with`, but leaves the field unset when `base` or the default already gives that value.
  [[nodiscard]] Record withLean(const Field& field, Value value, const Record& base = {}) const;
  [[nodiscard]] Record withKey(std::string key) const;
  /// This record, with the fields it does not set taken from `base`.
  [[nodiscard]] Record over(const Record& base) const;

  /// The same revision, not merely equal. Takes no time.
  [[nodiscard]] bool sameAs(const Record& other) const { return data_ == other.data_; }
  friend bool operator==(const Record& a, const Record& b);

 private:
  struct Data;
  [[nodiscard]] std::size_t choiceIndex(const Field& field) const;

  std::shared_ptr<const Data> data_;
};

/// An immutable sequence of records. Revisions share the chunks that did not change.
class List {
  using Chunk = std::vector<Record>;
  using Chunks = std::vector<std::shared_ptr<const Chunk>>;

 public:
  class Iterator {
   public:
    using difference_type = std::ptrdiff_t;
    using value_type = Record;

    Iterator() = default;
    explicit Iterator(const std::shared_ptr<const Chunk>* chunk) : chunk_(chunk) {}
    const Record& operator*() const { return (**chunk_)[index_]; }
    const Record* operator->() const { return &**this; }
    Iterator& operator++() {
      if (++index_ == (*chunk_)->size()) *this = Iterator(chunk_ + 1);
      return *this;
    }
    Iterator operator++(int) {
      const Iterator before = *this;
      ++*this;
      return before;
    }
    friend bool operator==(const Iterator&, const Iterator&) = default;

   private:
    friend class List;
    const std::shared_ptr<const Chunk>* chunk_ = nullptr;
    std::size_t index_ = 0;
  };

  List() = default;
  /// Keying::Id sorts the items by key.
  explicit List(std::vector<Record> items, Keying keying = Keying::Position);

  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] bool empty() const { return size() == 0; }
  [[nodiscard]] Iterator begin() const;
  [[nodiscard]] Iterator end() const;
  [[nodiscard]] const Record& operator[](std::size_t index) const;
  [[nodiscard]] std::optional<std::size_t> indexOf(std::string_view key) const;
  /// A null Record when there is none.
  [[nodiscard]] const Record& find(std::string_view key) const;
  [[nodiscard]] std::vector<Record> items() const;
  [[nodiscard]] Keys keys() const;

  /// For lists sorted by id: adds or replaces `put` and drops `erase`, at the cost of the change.
  [[nodiscard]] List merged(std::vector<Record> put, const Keys& erase = {}) const;
  /// For lists sorted by id: reports each item that is not the same revision in both, at the cost
  /// of the change. One side is null for an item that was added or removed.
  static void compare(const List& before, const List& after,
                      const std::function<void(const Record& was, const Record& now)>& changed);

  [[nodiscard]] bool sameAs(const List& other) const { return data_ == other.data_; }
  friend bool operator==(const List& a, const List& b);

 private:
  struct Data;
  List(Chunks chunks, bool sorted);
  static void appendChunks(Chunks& chunks, std::vector<Record> items);

  std::shared_ptr<const Data> data_;
};

struct Assignment {
  const Field* field;
  Value value;

  Assignment(const Field& target, Value given) : field(&target), value(std::move(given)) {}
};

Value defaultValue(const Field& field);
/// Whether the field's `shownWhen` holds in this record. An internal field is never relevant.
bool isRelevant(const Record& record, const Field& field);

}  // namespace sandtable
