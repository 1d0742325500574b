#include "core/level/record.h"

#include <algorithm>
#include <cassert>

namespace sandtable {

struct Record::Data {
  const Schema* schema;
  std::string key;
  std::vector<Assignment> values;
};

namespace {

template <class T>
const T& storedOrEmpty(const Value* value) {
  static const T kEmpty{};
  const T* held = std::get_if<T>(value);
  return held != nullptr ? *held : kEmpty;
}

int indexOfField(const Assignment& assignment) { return assignment.field->index; }

}  // namespace

Record::Record(const Schema& schema, std::string key) : Record(schema, std::move(key), {}) {}

Record::Record(const Schema& schema, std::string key, std::vector<Assignment> values) {
  std::erase_if(values, [](const Assignment& given) { return given.value.index() == 0; });
  for (Assignment& given : values) {
    assert(schema.find(given.field->key) == schema.fields()[given.field->index]);
    given.field = schema.fields()[given.field->index];
  }
  if (!std::ranges::is_sorted(values, {}, indexOfField))
    std::ranges::sort(values, {}, indexOfField);
  data_ = std::make_shared<const Data>(Data{&schema, std::move(key), std::move(values)});
}

const Schema& Record::schema() const { return *data_->schema; }

const std::string& Record::key() const {
  return data_ ? data_->key : storedOrEmpty<std::string>(nullptr);
}

const std::string& Record::name() const {
  const Field* field = data_ ? schema().find("label") : nullptr;
  const auto& label = storedOrEmpty<std::string>(field != nullptr ? stored(*field) : nullptr);
  return label.empty() ? key() : label;
}

std::span<const Assignment> Record::assignments() const {
  return data_ ? std::span(data_->values) : std::span<const Assignment>();
}

const Value* Record::stored(const Field& field) const {
  assert(!data_ || (field.index < schema().fields().size() &&
                    schema().fields()[field.index]->key == field.key));
  for (const Assignment& assignment : assignments()) {
    if (assignment.field->index == field.index) return &assignment.value;
  }
  return nullptr;
}

Value Record::value(const Field& field) const {
  const Value* held = stored(field);
  return held != nullptr ? *held : defaultValue(field);
}

bool Record::get(const FlagField& field) const {
  const bool* held = std::get_if<bool>(stored(field));
  return held != nullptr ? *held : field.initial != 0;
}

double Record::get(const RealField& field) const {
  const double* held = std::get_if<double>(stored(field));
  return held != nullptr ? *held : field.initial;
}

Number Record::get(const NumberField& field) const {
  const Value* held = stored(field);
  if (const double* constant = std::get_if<double>(held)) return {*constant, {}};
  return {field.initial, storedOrEmpty<std::string>(held)};
}

std::optional<Colour> Record::get(const ColourField& field) const {
  return parseColour(text(field));
}
const Keys& Record::get(const ReferencesField& field) const {
  return storedOrEmpty<Keys>(stored(field));
}
const Points& Record::get(const PointsField& field) const {
  return storedOrEmpty<Points>(stored(field));
}
const Tiles& Record::get(const TilesField& field) const {
  return storedOrEmpty<Tiles>(stored(field));
}
const Record& Record::get(const RecordField& field) const {
  return storedOrEmpty<Record>(stored(field));
}
const List& Record::get(const ListField& field) const { return storedOrEmpty<List>(stored(field)); }

std::string_view Record::text(const Field& field) const {
  if (const auto* held = std::get_if<std::string>(stored(field))) return *held;
  return field.kind == FieldKind::Choice ? field.choices.front().key : field.initialText;
}

std::size_t Record::choiceIndex(const Field& field) const {
  const auto found = std::ranges::find(field.choices, text(field), &Choice::key);
  return found == field.choices.end() ? 0 : found - field.choices.begin();
}

Record Record::with(const Field& field, Value value) const {
  std::vector<Assignment> values;
  values.reserve(data_->values.size() + (has(field) ? 0 : 1));
  for (const Assignment& kept : data_->values) {
    if (kept.field->index < field.index) values.push_back(kept);
  }
  values.emplace_back(field, std::move(value));
  for (const Assignment& kept : data_->values) {
    if (kept.field->index > field.index) values.push_back(kept);
  }
  return {schema(), key(), std::move(values)};
}

Record Record::withLean(const Field& field, Value value, const Record& base) const {
  const Record* part = std::get_if<Record>(&value);
  const bool blankPart = part != nullptr && field.schema != nullptr && part->assignments().empty();
  const bool redundant = value == base.value(field) || (blankPart && !base.has(field));
  return with(field, redundant ? Value() : std::move(value));
}

Record Record::withKey(std::string key) const { return {schema(), std::move(key), data_->values}; }

Record Record::over(const Record& base) const {
  if (!data_) return base;
  std::vector<Assignment> values = data_->values;
  for (const Assignment& inherited : base.assignments()) {
    if (!has(*inherited.field)) values.push_back(inherited);
  }
  return {schema(), key(), std::move(values)};
}

bool operator==(const Record& a, const Record& b) {
  if (a.sameAs(b)) return true;
  return a && b && a.is(b.schema()) && a.key() == b.key() &&
         std::ranges::equal(a.assignments(), b.assignments(),
                            [](const Assignment& x, const Assignment& y) {
                              return x.field == y.field && x.value == y.value;
                            });
}

Value defaultValue(const Field& field) {
  switch (field.kind) {
    case FieldKind::Flag: return field.initial != 0;
    case FieldKind::Real:
    case FieldKind::Number: return field.initial;
    case FieldKind::References: return Keys();
    case FieldKind::Points: return Points();
    case FieldKind::Tiles: return Tiles();
    case FieldKind::Record: return Record();
    case FieldKind::List: return List();
    default: return std::string(Record().text(field));
  }
}

bool isRelevant(const Record& record, const Field& field) {
  if (field.internal) return false;
  if (field.shownWhen.field.empty() || !record) return true;
  const Field& sibling = *record.schema().find(field.shownWhen.field);
  return listsWord(field.shownWhen.choices, record.text(sibling)) && isRelevant(record, sibling);
}

}  // namespace sandtable
