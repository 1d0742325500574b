#include "core/formats/tiled/tiled_file.h"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

#include "core/formats/import.h"
#include "core/formats/syntax_error.h"
#include "core/formats/tiled/json_as_xml.h"

namespace sandtable::tiled {
namespace {

/// An id is padded with zeros to this key's length, so that keys sort as ids do.
constexpr std::string_view kZeroKey = "tiled_000000";
constexpr std::string_view kKeyPrefix = kZeroKey.substr(0, kZeroKey.find('0'));

std::optional<Colour> parseTiledColour(std::string_view text) {
  if (text.starts_with('#')) text.remove_prefix(1);
  const std::size_t alpha = text.size() == 8 ? 2 : 0;
  return parseColour(fmt::format("#{}{}", text.substr(alpha), text.substr(0, alpha)));
}

class PropertyReader {
 public:
  PropertyReader(const std::string& file, exchange::Draft& draft, std::string_view place)
      : file_(file), draft_(draft), place_(place) {}

  exchange::Properties read(pugi::xml_node owner) {
    readMembers(owner, "", 0);
    return std::move(found_);
  }

 private:
  void readMembers(pugi::xml_node owner, const std::string& prefix, std::size_t depth) {
    for (const pugi::xml_node member : owner.child("properties").children("property"))
      readValue(member, prefix + textIn(member, "name"), depth);
  }

  void readValue(pugi::xml_node node, const std::string& name, std::size_t depth) {
    constexpr std::size_t kLongestPrefix = 1024;
    const std::string type = textIn(node, "type");
    if (type == "class" || type == "list") {
      if (depth == kDeepestNesting || name.size() > kLongestPrefix)
        throw Error(fmt::format(
            "properties are nested more than {} deep, or under a name of more than {} bytes",
            kDeepestNesting, kLongestPrefix));
      draft_.notes.add(
          place_, "the members of class and list properties become properties with dotted names");
      readMembers(node, name + ".", depth + 1);
      int index = 0;
      for (const pugi::xml_node item : node.children("item"))
        readValue(item, fmt::format("{}.{}", name, index++), depth + 1);
      return;
    }
    exchange::Property& property = found_.emplace_back();
    property.name = name;
    std::string& value = property.value;
    value = !node.attribute("value").empty() ? textIn(node, "value") : node.text().get();
    if (type == "int") property.kind = PropertyKind::Int;
    if (type == "float") property.kind = PropertyKind::Float;
    if (type == "bool") property.kind = PropertyKind::Bool;
    if (type == "color") {
      property.kind = PropertyKind::Colour;
      if (const auto colour = parseTiledColour(value)) value = colourText(*colour);
    } else if (type == "file") {
      property.kind = PropertyKind::File;
      value = draft_.pathFor(file_, value);
    } else if (type == "object") {
      property.kind = PropertyKind::Object;
      const int id = value.empty() ? 0 : wholeIn(node, "value");
      value = id > 0 ? thingKey(id) : "";
    }
  }

  const std::string& file_;
  exchange::Draft& draft_;
  std::string_view place_;
  exchange::Properties found_;
};

}  // namespace

bool isJsonName(std::string_view file) {
  return listsWord(".json .tmj .tsj .tj", extensionOf(file));
}

pugi::xml_document parseFile(const std::string& file, std::string_view bytes, const char* root) {
  pugi::xml_document document;
  if (isJsonName(file)) {
    const JsonNode json = parseJson(bytes, "data");
    const JsonNode* type = json.member("type");
    const bool fits = type != nullptr ? type->text == root : json.member("tilewidth") != nullptr;
    if (fits) appendAsXml(document, root, json);
  } else if (const auto result = document.load_buffer(bytes.data(), bytes.size()); !result) {
    throw syntaxError(bytes, static_cast<std::size_t>(result.offset),
                      fmt::format("not valid XML: {}", result.description()));
  }
  if (document.child(root).empty()) throw Error(fmt::format("not a Tiled {}", root));
  return document;
}

pugi::xml_document parseInPlace(const std::string& file, std::string& bytes, const char* root,
                                const Assets& assets) {
  if (isJsonName(file)) return parseFile(file, std::exchange(bytes, {}), root);
  pugi::xml_document document;
  if (document.load_buffer_inplace(bytes.data(), bytes.size()) && !document.child(root).empty())
    return document;
  // Only the unaltered bytes can tell the line of the mistake.
  return parseFile(file, assets.read(file), root);
}

double realOf(pugi::xml_attribute attribute, double initial) {
  if (attribute.empty()) return initial;
  constexpr double kLargestRead = 1e15;
  const std::optional<double> number = parseReal(attribute.value());
  if (!number || std::abs(*number) > kLargestRead)
    throw Error(fmt::format("\"{}\" must be a number, not \"{:.40}\"", attribute.name(),
                            attribute.value()));
  return *number;
}

int wholeOf(pugi::xml_attribute attribute, int initial) {
  const double number = realOf(attribute, initial);
  if (number != std::floor(number) || std::abs(number) > kLargestAmount) {
    throw Error(fmt::format("\"{}\" must be a whole number up to {}, not {}", attribute.name(),
                            realText(kLargestAmount), realText(number)));
  }
  return static_cast<int>(number);
}

bool flagIn(pugi::xml_node node, const char* name, bool initial) {
  return node.attribute(name).as_bool(initial);
}

std::optional<Colour> colourIn(pugi::xml_node node, const char* name) {
  const std::string text = textIn(node, name);
  const std::optional<Colour> colour = parseTiledColour(text);
  if (!colour && !text.empty())
    throw Error(fmt::format("\"{}\" must be a colour, not \"{:.40}\"", name, text));
  return colour;
}

std::string classIn(pugi::xml_node node) {
  std::string name = textIn(node, "class");
  return name.empty() ? textIn(node, "type") : name;
}

std::string tiledColour(Colour colour) {
  const std::string text = colourText(colour);
  return "#" + text.substr(7) + text.substr(1, 6);
}

std::string thingKey(std::int64_t objectId) {
  const fmt::format_int digits(objectId);
  const std::size_t kept =
      kZeroKey.size() - std::min(digits.size(), kZeroKey.size() - kKeyPrefix.size());
  std::string key(kZeroKey.substr(0, kept));
  key.append(digits.data(), digits.size());
  return key;
}

int objectIdIn(std::string_view key) {
  const bool padded = key.size() == kZeroKey.size() ||
                      (key.size() > kZeroKey.size() && key.size() <= kZeroKey.size() + 2 &&
                       key[kKeyPrefix.size()] != '0');
  if (!padded || !key.starts_with(kKeyPrefix)) return 0;
  unsigned id = 0;
  const char* const end = key.data() + key.size();
  return std::from_chars(key.data() + kKeyPrefix.size(), end, id).ptr == end ? static_cast<int>(id)
                                                                             : 0;
}

exchange::Properties propertiesOf(pugi::xml_node node, const std::string& file,
                                  exchange::Draft& draft, std::string_view place) {
  return PropertyReader(file, draft, place).read(node);
}

exchange::Properties propertiesAndClassOf(pugi::xml_node node, const std::string& file,
                                          exchange::Draft& draft, std::string_view place) {
  exchange::Properties properties = propertiesOf(node, file, draft, place);
  if (const std::string name = classIn(node); !name.empty())
    exchange::inherit(properties, {{std::string(exchange::kClassProperty), name}});
  return properties;
}

}  // namespace sandtable::tiled
