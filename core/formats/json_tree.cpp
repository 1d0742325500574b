#include "core/formats/json_tree.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/level/error.h"

namespace sandtable {
namespace {

class TreeBuilder final : public nlohmann::json_sax<nlohmann::json> {
 public:
  TreeBuilder(std::string_view source, std::string_view packed)
      : source_(source), packed_(packed) {}

  JsonNode take() { return std::move(pending_.front()); }

  bool null() override { return add(JsonNode::Kind::Null); }
  bool boolean(bool value) override { return add(JsonNode::Kind::Flag, value ? 1 : 0); }
  bool number_integer(number_integer_t value) override {
    return add(JsonNode::Kind::Number, static_cast<double>(value));
  }
  bool number_unsigned(number_unsigned_t value) override {
    if (packing_) {
      const fmt::format_int digits(value);
      pending_.back().text.append(digits.data(), digits.size()).push_back(',');
      return true;
    }
    return add(JsonNode::Kind::Number, static_cast<double>(value));
  }
  bool number_float(number_float_t value, const string_t& /*text*/) override {
    return add(JsonNode::Kind::Number, value);
  }
  bool string(string_t& value) override { return add(JsonNode::Kind::Text, 0, value); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool key(string_t& name) override {
    name_ = name;
    return true;
  }
  bool start_object(std::size_t /*size*/) override { return open(JsonNode::Kind::Object); }
  bool start_array(std::size_t /*size*/) override {
    open(JsonNode::Kind::Array);
    packing_ = !packed_.empty() && pending_.back().name == packed_;
    return true;
  }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const nlohmann::json::exception& error) override {
    const std::string_view before = source_.substr(0, std::max<std::size_t>(position, 1) - 1);
    const std::size_t lineStart = before.rfind('\n') + 1;
    const std::string place = fmt::format(
        "line {}, column {}", std::ranges::count(before, '\n') + 1, before.size() - lineStart + 1);
    if (source_.substr(lineStart).starts_with("<<<<<<<"))
      throw Error(place, "a merge conflict has not been resolved");
    // The library's own prefix and its echo of the input help nobody.
    std::string_view cause = error.what();
    const std::size_t dash = cause.find(" - ");
    cause.remove_prefix(dash != std::string_view::npos ? dash + 3 : cause.find("] ") + 2);
    throw Error(place,
                fmt::format("not valid JSON: {}", cause.substr(0, cause.find("; last read"))));
  }

 private:
  bool add(JsonNode::Kind kind, double number = 0, std::string text = {}) {
    if (std::exchange(packing_, false) && !pending_.back().text.empty())
      throw Error(fmt::format("\"{}\" must hold only whole numbers from 0 up", packed_));
    pending_.push_back({kind, number, std::exchange(name_, {}), std::move(text), {}});
    return true;
  }

  bool open(JsonNode::Kind kind) {
    if (opened_.size() == kDeepestNesting)
      throw Error(fmt::format("nested more than {} deep", kDeepestNesting));
    opened_.push_back(static_cast<std::ptrdiff_t>(pending_.size()));
    return add(kind);
  }

  bool close() {
    packing_ = false;
    const auto parent = pending_.begin() + opened_.back();
    opened_.pop_back();
    parent->children.assign(std::make_move_iterator(parent + 1),
                            std::make_move_iterator(pending_.end()));
    pending_.erase(parent + 1, pending_.end());
    return true;
  }

  std::string_view source_;
  std::string_view packed_;
  bool packing_ = false;
  std::string name_;
  std::vector<JsonNode> pending_;  ///< Each open container, followed by its children so far.
  std::vector<std::ptrdiff_t> opened_;
};

}  // namespace

const JsonNode* JsonNode::member(std::string_view memberName) const {
  const auto found = std::ranges::find(children, memberName, &JsonNode::name);
  return found == children.end() ? nullptr : &*found;
}

JsonNode parseJson(std::string_view text, std::string_view packed) {
  TreeBuilder builder(text, packed);
  nlohmann::json::sax_parse(text, &builder);
  return builder.take();
}

void appendQuoted(std::string& out, std::string_view text) {
  const bool plain = std::ranges::all_of(
      text, [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; });
  if (plain) {
    out += '"';
    out += text;
    out += '"';
  } else {
    out += nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  }
}

}  // namespace sandtable
