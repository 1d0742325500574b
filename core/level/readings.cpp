#include "core/level/readings.h"

#include <algorithm>
#include <cctype>

#include "core/level/error.h"
#include "core/level/formula.h"

namespace sandtable {
namespace {

constexpr std::string_view kSelf = "self";
constexpr std::string_view kOther = "other";

constexpr auto kReadingNames = std::to_array<ReadingName>({
    {"*", Quantity::Variable, &kLevel.vars, "A variable."},
    {"time", Quantity::Time, nullptr, "Seconds of play. It stands still after a win or loss."},
    {"autopilot", Quantity::Autopilot, nullptr, "1 when the game plays itself."},
    {"won", Quantity::Won, nullptr, "1 after a win."},
    {"lost", Quantity::Lost, nullptr, "1 after a loss."},
    {"waves_left", Quantity::WavesLeft, nullptr, "Waves that have not finished spawning."},
    {"types.*.live", Quantity::TypeLive, &kLevel.types,
     "Units of the type and its heirs, alive or about to spawn."},
    {"types.*.spawned", Quantity::TypeSpawned, &kLevel.types,
     "How many have appeared in this game."},
    {"types.*.killed", Quantity::TypeKilled, &kLevel.types,
     "How many have been killed or destroyed in this game."},
    {"types.*.health", Quantity::TypeHealth, &kLevel.types, "The health of all of them, added up."},
    {"types.*.cargo", Quantity::TypeCargo, &kLevel.types, "The cargo of all of them, added up."},
    {"pools.*.live", Quantity::PoolLive, &kLevel.pools, "Places in use."},
    {"teams.*.live", Quantity::TeamLive, &kLevel.teams, "Its units, alive or about to spawn."},
    {"teams.*.power", Quantity::TeamPower, &kLevel.teams,
     "The damage per second of all its weapons."},
    {"controls.*.held", Quantity::ControlHeld, &kLevel.controls, "1 while it is pressed."},
    {"self.exists", Quantity::UnitExists, nullptr,
     "1 if there is such a unit. Each self name has an other twin."},
    {"self.x", Quantity::UnitX, nullptr, "Its position."},
    {"self.y", Quantity::UnitY, nullptr, "Its position."},
    {"self.heading", Quantity::UnitHeading, nullptr, "Degrees clockwise from east."},
    {"self.health", Quantity::UnitHealth, nullptr, "Its health."},
    {"self.max_health", Quantity::UnitMaxHealth, nullptr, "Its full health."},
    {"self.cargo", Quantity::UnitCargo, nullptr, "What it holds."},
    {"self.capacity", Quantity::UnitCapacity, nullptr, "The most it can hold."},
    {"self.worth", Quantity::UnitWorth, nullptr, "Its type's worth."},
    {"self.age", Quantity::UnitAge, nullptr, "Seconds since it spawned."},
});

std::string filledIn(std::string_view pattern, std::string_view key) {
  return std::string(pattern).replace(pattern.find('*'), 1, key);
}

/// Calls `visit(name, reading)` until it returns true.
template <class Visit>
void findName(const Level& level, bool perEvent, Visit visit) {
  for (const ReadingName& known : kReadingNames) {
    const Reading first{known.quantity, 0};
    if (known.list != nullptr) {
      std::size_t index = 0;
      for (const Record& item : level.list(*known.list)) {
        if (visit(filledIn(known.pattern, item.key()), Reading{known.quantity, index++})) return;
      }
    } else if (!first.ofUnit() || perEvent) {
      if (visit(std::string(known.pattern), first)) return;
      if (first.ofUnit() && visit(std::string(known.pattern).replace(0, kSelf.size(), kOther),
                                  Reading{known.quantity, 1}))
        return;
    }
  }
}

/// The length of the name or number that starts the text; the dots of a range end it.
std::size_t wordLength(std::string_view text) {
  std::size_t length = 0;
  while (length < text.size() && !text.substr(length).starts_with("..") &&
         (std::isalnum(static_cast<unsigned char>(text[length])) != 0 || text[length] == '_' ||
          (length > 0 && text[length] == '.'))) {
    ++length;
  }
  return length;
}

}  // namespace

std::span<const ReadingName> readingNames() { return kReadingNames; }

Keys formulaNames(const Level& level, bool perEvent) {
  Keys names;
  findName(level, perEvent, [&](std::string name, Reading) {
    names.push_back(std::move(name));
    return false;
  });
  return names;
}

Reading readingOf(const Level& level, std::string_view name, bool perEvent) {
  std::optional<Reading> found;
  findName(level, true, [&](const std::string& known, Reading reading) {
    if (known == name) found = reading;
    return found.has_value();
  });
  if (!found) throw Error(unknownName("name", name, formulaNames(level, perEvent)));
  if (found->ofUnit() && !perEvent) {
    throw Error("\"" + std::string(name) +
                "\" can be read only in actions, rule conditions and the HUD");
  }
  return *found;
}

bool isReservedName(std::string_view name) {
  const Keys functions = Formula::functionNames();
  return name == kLevel.version.key || std::ranges::count(functions, name) > 0 ||
         std::ranges::count(kReadingNames, name, &ReadingName::pattern) > 0;
}

std::string withNameRenamed(std::string_view formula, const Field& list, std::string_view from,
                            std::string_view to) {
  std::string result;
  while (!formula.empty()) {
    const std::string_view word = formula.substr(0, std::max<std::size_t>(1, wordLength(formula)));
    const auto* const match = std::ranges::find_if(kReadingNames, [&](const ReadingName& known) {
      return known.list == &list && filledIn(known.pattern, from) == word;
    });
    result += match == kReadingNames.end() ? std::string(word) : filledIn(match->pattern, to);
    formula.remove_prefix(word.size());
  }
  return result;
}

}  // namespace sandtable
