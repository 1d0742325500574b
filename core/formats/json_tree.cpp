#include "core/formats/json_tree.h"

#include <fmt/format.h>
#include <rapidjson/error/en.h>
#include <rapidjson/memorystream.h>

// RapidJSON's stack adds to its null pointer before it first grows, and only compares the sum.
#ifdef __clang__
#pragma clang attribute push(__attribute__((no_sanitize("pointer-overflow"))), apply_to = function)
#endif
#include <rapidjson/reader.h>
#ifdef __clang__
#pragma clang attribute pop
#endif

#include <algorithm>
#include <utility>

#include "core/formats/syntax_error.h"
#include "core/formats/text_out.h"
#include "core/level/error.h"
#include "core/level/scalars.h"

namespace sandtable {
namespace {

/// UTF-8, with a short way through for ASCII: checking it was a tenth of reading a level.
struct MostlyAscii : rapidjson::UTF8<> {
  template <class In, class Out>
  [[gnu::always_inline]] static bool Validate(In& in, Out& out) {
    if (static_cast<unsigned char>(in.Peek()) >= 0x80) return UTF8::Validate(in, out);
    out.Put(in.Take());
    return true;
  }
};

/// Its public names are those that RapidJSON calls.
class TreeBuilder final : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, TreeBuilder> {
 public:
  TreeBuilder(std::string_view packed, const JsonHarvest& harvest)
      : packed_(packed), harvest_(harvest) {}

  JsonNode take() { return std::move(pending_.front()); }

  bool Null() { return add(JsonNode::Kind::Null); }
  bool Bool(bool value) { return add(JsonNode::Kind::Flag, value ? 1 : 0); }
  bool RawNumber(const char* start, unsigned length, bool /*copy*/) {
    const std::string_view digits(start, length);
    if (packing_ && std::ranges::all_of(digits, [](char c) { return c >= '0' && c <= '9'; })) {
      pending_.back().text.append(digits).push_back(',');
      return true;
    }
    const std::optional<double> number = parseReal(digits);
    return number && add(JsonNode::Kind::Number, *number);
  }
  bool String(const char* start, unsigned length, bool /*copy*/) {
    add(JsonNode::Kind::Text);
    pending_.back().text.append(start, length);
    return true;
  }
  bool Key(const char* start, unsigned length, bool /*copy*/) {
    pending_.emplace_back().name.append(start, length);
    named_ = true;
    return true;
  }
  bool StartObject() { return open(JsonNode::Kind::Object); }
  bool StartArray() {
    open(JsonNode::Kind::Array);
    packing_ = !packed_.empty() && pending_.back().name == packed_;
    return true;
  }
  bool EndObject(unsigned /*size*/) { return close(); }
  bool EndArray(unsigned /*size*/) { return close(); }

 private:
  bool add(JsonNode::Kind kind, double number = 0) {
    if (std::exchange(packing_, false) && !pending_.back().text.empty())
      throw Error(fmt::format("\"{}\" must hold only whole numbers from 0 up", packed_));
    if (++held_ > kMostJsonValues)
      throw Error(
          fmt::format("there are more than {} million values", kMostJsonValues / 1'000'000));
    JsonNode& node = std::exchange(named_, false) ? pending_.back() : pending_.emplace_back();
    node.kind = kind;
    node.number = number;
    return true;
  }

  bool open(JsonNode::Kind kind) {
    if (opened_.size() == kDeepestNesting)
      throw Error(fmt::format("nested more than {} deep", kDeepestNesting));
    const std::size_t before = held_;
    add(kind);
    opened_.push_back({std::ssize(pending_) - 1, before});
    return true;
  }

  bool close() {
    packing_ = false;
    const Opened closing = opened_.back();
    opened_.pop_back();
    const auto parent = pending_.begin() + closing.index;
    parent->children.assign(std::make_move_iterator(parent + 1),
                            std::make_move_iterator(pending_.end()));
    pending_.erase(parent + 1, pending_.end());
    if (harvest_.take && opened_.size() == 2 &&
        pending_[opened_[1].index].name == harvest_.member && harvest_.take(pending_.back())) {
      pending_.pop_back();
      held_ = closing.heldBefore;
    }
    return true;
  }

  struct Opened {
    std::ptrdiff_t index;
    std::size_t heldBefore;
  };

  std::string_view packed_;
  const JsonHarvest& harvest_;
  bool packing_ = false;
  bool named_ = false;  ///< The last of `pending_` has a name, and waits for its value.
  std::size_t held_ = 0;
  std::vector<JsonNode> pending_;  ///< Each open container, followed by its children so far.
  std::vector<Opened> opened_;
};

std::string causeOf(rapidjson::ParseErrorCode code) {
  if (code == rapidjson::kParseErrorStringInvalidEncoding)
    return "the text is not UTF-8, or holds a control character";
  // Only a number makes the builder stop the parser.
  if (code == rapidjson::kParseErrorTermination) return "the number is too large or too small";
  std::string cause = rapidjson::GetParseError_En(code);
  cause.front() = static_cast<char>(cause.front() - 'A' + 'a');
  cause.pop_back();
  return cause;
}

}  // namespace

const JsonNode* JsonNode::member(std::string_view memberName) const {
  const auto found = std::ranges::find(children, memberName, &JsonNode::name);
  return found == children.end() ? nullptr : &*found;
}

JsonNode parseJson(std::string_view text, std::string_view packed, const JsonHarvest& harvest) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  TreeBuilder builder(packed, harvest);
  rapidjson::MemoryStream bytes(text.data(), text.size());
  const rapidjson::ParseResult result = rapidjson::GenericReader<MostlyAscii, MostlyAscii>().Parse <
                                            rapidjson::kParseNumbersAsStringsFlag |
                                        rapidjson::kParseValidateEncodingFlag > (bytes, builder);
  if (result.IsError())
    throw syntaxError(text, result.Offset(), "not valid JSON: " + causeOf(result.Code()));
  // The parser takes a zero byte for the end.
  if (bytes.Tell() < text.size())
    throw syntaxError(text, bytes.Tell(), "not valid JSON: there is a zero byte");
  return builder.take();
}

void appendQuoted(std::string& out, std::string_view text) {
  out += (TextOut() << JsonString{text}).text();
}

}  // namespace sandtable
