#include "tests/fuzz/text_mutator.h"

#include <algorithm>

namespace sandtable::fuzz {
namespace {

constexpr std::string_view kNumberLetters = "0123456789.-";
constexpr std::string_view kWordLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_";
constexpr std::array kAwkwardNumbers{
    "0",          "1",          "-1",          "2",          "0.5",        "1e-300",
    "17",         "255",        "65536",       "131072",     "-131073",    "268435455",
    "268435456",  "1000000000", "-1000000000", "2147483647", "2147483648", "-2147483649",
    "4294967295", "4294967296", "1e15",        "-1e15",      "1e308",      "-1e308"};

struct Stretch {
  std::size_t start;
  std::size_t length;
};

/// The first run of these letters from `from` on; empty if there is none.
Stretch runOf(std::string_view text, std::string_view letters, std::size_t from) {
  const std::size_t inside = text.find_first_of(letters, from);
  if (inside == std::string_view::npos) return {text.size(), 0};
  const std::size_t start = text.find_last_not_of(letters, inside) + 1;
  return {start, std::min(text.find_first_not_of(letters, inside), text.size()) - start};
}

Stretch lineAt(std::string_view text, std::size_t at) {
  const std::size_t start = at == 0 ? 0 : text.rfind('\n', at - 1) + 1;
  return {start, std::min(text.find('\n', at), text.size() - 1) + 1 - start};
}

std::string_view wordFromTable(const FieldTable& table, const test::Picker& pick) {
  const std::vector<const Schema*> schemas = table.schemas();
  const Schema& schema = *schemas[pick(schemas.size())];
  if (schema.fields().empty() || pick(4) == 0) return schema.kindKey;
  const Field& field = *schema.fields()[pick(schema.fields().size())];
  return field.choices.empty() || pick(2) == 0 ? field.key
                                               : field.choices[pick(field.choices.size())].key;
}

}  // namespace

std::string withTokenChanged(std::string text, const FieldTable& table, const test::Picker& pick) {
  if (text.empty()) return text;
  const auto anywhere = [&] { return pick(text.size()); };
  const auto copyOf = [&](Stretch part) { return text.substr(part.start, part.length); };
  const auto replaced = [&](Stretch part, std::string_view by) {
    return text.replace(part.start, part.length, by);
  };
  switch (pick(8)) {
    case 0: return replaced(lineAt(text, anywhere()), "");
    case 1: return replaced({lineAt(text, anywhere()).start, 0}, copyOf(lineAt(text, anywhere())));
    case 2: return replaced(runOf(text, kWordLetters, anywhere()), wordFromTable(table, pick));
    case 3:
      return replaced(runOf(text, kWordLetters, anywhere()),
                      copyOf(runOf(text, kWordLetters, anywhere())));
    default:
      return replaced(runOf(text, kNumberLetters, anywhere()),
                      kAwkwardNumbers.at(pick(kAwkwardNumbers.size())));
  }
}

}  // namespace sandtable::fuzz
