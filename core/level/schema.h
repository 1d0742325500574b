#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace sandtable {

struct Schema;

inline constexpr double kCoordinateLimit = 131072;
inline constexpr double kLongestSeconds = 1e6;
inline constexpr double kLargestAmount = 1e9;
inline constexpr int kTicksPerSecond = 60;

enum class FieldKind : std::uint8_t {
  Flag,
  Real,    ///< A constant.
  Number,  ///< A constant, a formula or, if `ranged`, a range drawn per unit.
  Text,
  Choice,
  Colour,
  Reference,   ///< The key of a record in a collection; empty for none.
  References,  ///< Several such keys.
  Condition,   ///< A formula read as true or false; empty is true.
  Template,    ///< Text with {formulas} in it.
  Picture,     ///< A path relative to the level file, or "builtin:...".
  Sound,
  Points,
  Tiles,
  Record,
  List,
};

/// What a Reference can name. Modes are those of the enclosing type.
enum class Collection : std::uint8_t {
  Types,
  Weapons,
  Pools,
  Teams,
  Variables,
  Controls,
  Rules,
  Effects,
  Offers,
  Terrains,
  Things,
  Modes,
};

/// A set of alternative schemas; the file's "kind" picks one. FieldTable lists the members.
enum class Family : std::uint8_t { None, Thing, Layer, Target, Move, Fire, Test, Action };

enum class Keying : std::uint8_t {
  Position,  ///< Items have no keys.
  Key,       ///< Items have unique keys and keep the designer's order.
  Id,        ///< Items have random ids and are sorted by them.
};

enum class Timing : std::uint8_t { Live, AtSpawn };

struct Choice {
  std::string_view key;
  std::string_view label;
};

/// The field matters only while its sibling `field` holds one of the space-separated `choices`.
struct ShownWhen {
  std::string_view field{};
  std::string_view choices{};
};

struct FieldOptions {
  std::string_view unit{};
  double initial = 0;  ///< The default of a flag or number.
  double min = 0;
  double max = kLargestAmount;
  bool whole = false;
  bool ranged = false;
  bool perEvent =
      false;  ///< Its formulas are evaluated per event, and may read `self` and `other`.
  Timing timing = Timing::Live;
  std::string_view initialText{};
  std::string_view blank{};           ///< What zero or an empty value means: "unlimited", "none".
  std::span<const Choice> choices{};  ///< The first is the default.
  Collection refersTo = Collection::Types;
  std::string_view
      only{};  ///< Space-separated roles of types, or kinds of things, that it may name.
  bool required = false;
  const Schema* schema = nullptr;
  Family family = Family::None;
  Keying keying = Keying::Position;
  ShownWhen shownWhen{};
  bool internal = false;  ///< The program keeps it, and editors do not show it.
};

/// One row of the field table.
struct Field : FieldOptions {
  FieldKind kind;
  std::string_view key;
  std::string_view label;
  std::string_view help;
  std::string_view group;
  std::uint8_t index;  ///< In its schema, and in every schema derived from that.

  constexpr Field(FieldKind fieldKind, Schema* owner, std::string_view fieldKey,
                  std::string_view fieldLabel, std::string_view fieldHelp,
                  const FieldOptions& options);
  Field(const Field&) = delete;
  Field& operator=(const Field&) = delete;
};

/// The fields of one kind of record. Derive from it and declare fields as members: each adds
/// itself, so a field is written once.
struct Schema {
  std::string_view kindKey;
  std::string_view kindLabel;
  std::string_view kindHelp;

  constexpr Schema(std::string_view key, std::string_view label, std::string_view help = {})
      : kindKey(key), kindLabel(label), kindHelp(help) {}
  Schema(const Schema&) = delete;
  Schema& operator=(const Schema&) = delete;

  [[nodiscard]] constexpr std::span<const Field* const> fields() const {
    return {rows_.data(), rowCount_};
  }
  [[nodiscard]] constexpr const Field* find(std::string_view key) const {
    for (const Field* field : fields()) {
      if (field->key == key) return field;
    }
    return nullptr;
  }

  /// Puts the fields declared after it under a heading.
  struct Group {
    constexpr Group(Schema* owner, std::string_view heading) { owner->heading_ = heading; }
  };

 private:
  friend struct Field;
  std::array<const Field*, 64> rows_{};
  std::uint8_t rowCount_ = 0;
  std::string_view heading_;
};

constexpr Field::Field(FieldKind fieldKind, Schema* owner, std::string_view fieldKey,
                       std::string_view fieldLabel, std::string_view fieldHelp,
                       const FieldOptions& options)
    : FieldOptions(options),
      kind(fieldKind),
      key(fieldKey),
      label(fieldLabel),
      help(fieldHelp),
      group(owner->heading_),
      index(owner->rowCount_) {
  owner->rows_.at(owner->rowCount_++) = this;
}

/// Carries the kind in the type, so that Record::get returns the matching C++ type.
template <FieldKind Kind>
struct FieldOf : Field {
  constexpr FieldOf(Schema* owner, std::string_view fieldKey, std::string_view fieldLabel,
                    std::string_view fieldHelp, const FieldOptions& options = {})
      : Field(Kind, owner, fieldKey, fieldLabel, fieldHelp, options) {}
};

using FlagField = FieldOf<FieldKind::Flag>;
using RealField = FieldOf<FieldKind::Real>;
using NumberField = FieldOf<FieldKind::Number>;
using TextField = FieldOf<FieldKind::Text>;
using ColourField = FieldOf<FieldKind::Colour>;
using ReferenceField = FieldOf<FieldKind::Reference>;
using ReferencesField = FieldOf<FieldKind::References>;
using ConditionField = FieldOf<FieldKind::Condition>;
using TemplateField = FieldOf<FieldKind::Template>;
using PictureField = FieldOf<FieldKind::Picture>;
using SoundField = FieldOf<FieldKind::Sound>;
using PointsField = FieldOf<FieldKind::Points>;
using TilesField = FieldOf<FieldKind::Tiles>;
using RecordField = FieldOf<FieldKind::Record>;
using ListField = FieldOf<FieldKind::List>;

/// `choices` lists the enumerators in order.
template <class Enum>
struct ChoiceField : FieldOf<FieldKind::Choice> {
  using FieldOf::FieldOf;
};

/// A schema for things that designers name.
struct LabelledFields : Schema {
  using Schema::Schema;
  TextField label{this, "label", "Name", "The name shown in the editor and the game."};
};

}  // namespace sandtable
