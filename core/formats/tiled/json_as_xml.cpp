#include "core/formats/tiled/json_as_xml.h"

#include <algorithm>
#include <cmath>

#include "core/level/error.h"
#include "core/level/scalars.h"

namespace sandtable::tiled {
namespace {

using JsonKind = JsonNode::Kind;

std::string scalarText(const JsonNode* node) {
  if (node == nullptr || node->kind == JsonKind::Null) return {};
  return node->kind == JsonKind::Text ? node->text : realText(node->number);
}

void setAttribute(pugi::xml_node element, const char* name, const std::string& value) {
  if (!value.empty()) element.append_attribute(name).set_value(value.c_str());
}

/// For a member of a class, whose type JSON leaves out.
std::string typeOfValue(const JsonNode& value) {
  switch (value.kind) {
    case JsonKind::Flag: return "bool";
    case JsonKind::Number: return value.number == std::floor(value.number) ? "int" : "float";
    case JsonKind::Object: return "class";
    case JsonKind::Array: return "list";
    default: return {};
  }
}

void appendProperties(pugi::xml_node owner, const JsonNode& properties);

void setValue(pugi::xml_node element, const std::string& type, const JsonNode* value) {
  if (type != "string") setAttribute(element, "type", type);
  if (value == nullptr) return;
  if (value->kind == JsonKind::Object) {
    appendProperties(element, *value);
  } else if (value->kind == JsonKind::Array) {
    for (const JsonNode& item : value->children)
      setValue(element.append_child("item"), scalarText(item.member("type")), item.member("value"));
  } else if (value->kind == JsonKind::Flag) {
    element.append_attribute("value").set_value(value->number != 0);
  } else {
    element.append_attribute("value").set_value(scalarText(value).c_str());
  }
}

void appendProperties(pugi::xml_node owner, const JsonNode& properties) {
  pugi::xml_node list = owner.append_child("properties");
  const bool byName = properties.kind == JsonKind::Object;
  for (const JsonNode& entry : properties.children) {
    const pugi::xml_node element = list.append_child("property");
    setAttribute(element, "name", byName ? entry.name : scalarText(entry.member("name")));
    setValue(element, byName ? typeOfValue(entry) : scalarText(entry.member("type")),
             byName ? &entry : entry.member("value"));
  }
}

void setCells(pugi::xml_node element, const JsonNode& data) {
  if (!data.children.empty()) throw Error("\"data\" must hold only whole numbers from 0 up");
  element.text().set(data.text.c_str());
}

void appendTileData(pugi::xml_node layer, const JsonNode& source, const JsonNode& data) {
  pugi::xml_node element = layer.append_child("data");
  const std::string encoding = scalarText(source.member("encoding"));
  setAttribute(element, "encoding", encoding.empty() ? "csv" : encoding);
  setAttribute(element, "compression", scalarText(source.member("compression")));
  if (data.name == "data") return setCells(element, data);
  for (const JsonNode& chunk : data.children) appendAsXml(element, "chunk", chunk);
}

void appendImage(pugi::xml_node owner, const JsonNode& source) {
  const pugi::xml_node image = owner.append_child("image");
  for (const auto& [attribute, member] : {std::pair{"source", "image"},
                                          {"trans", "transparentcolor"},
                                          {"width", "imagewidth"},
                                          {"height", "imageheight"}})
    setAttribute(image, attribute, scalarText(source.member(member)));
}

void appendPoints(pugi::xml_node object, const JsonNode& points) {
  std::string text;
  for (const JsonNode& point : points.children) {
    text += (text.empty() ? "" : " ") + scalarText(point.member("x")) + "," +
            scalarText(point.member("y"));
  }
  setAttribute(object.append_child(points.name.c_str()), "points", text);
}

/// Before Tiled 1.2, tiles and their properties were two objects keyed by tile id.
void appendOldTiles(pugi::xml_node tileset, const JsonNode& tiles) {
  for (const JsonNode& entry : tiles.children) {
    pugi::xml_node tile =
        tiles.name == "tiles" ? appendAsXml(tileset, "tile", entry) : tileset.append_child("tile");
    setAttribute(tile, "id", entry.name);
    if (tiles.name != "tiles") appendProperties(tile, entry);
  }
}

void appendContainer(pugi::xml_node element, const JsonNode& source, const JsonNode& member) {
  const std::string& name = member.name;
  if (name == "properties") {
    appendProperties(element, member);
  } else if (name == "polygon" || name == "polyline") {
    appendPoints(element, member);
  } else if (name == "tileproperties" || (name == "tiles" && member.kind == JsonKind::Object)) {
    appendOldTiles(element, member);
  } else if (member.kind == JsonKind::Object) {
    appendAsXml(element, name.c_str(), member);
  } else if (name == "layers") {
    for (const JsonNode& layer : member.children) {
      const std::string type = scalarText(layer.member("type"));
      const std::vector<std::string> known{"tilelayer", "objectgroup", "imagelayer", "group"};
      if (std::ranges::count(known, type) == 0) throw Error(unknownName("layer type", type, known));
      appendAsXml(element, type == "tilelayer" ? "layer" : type.c_str(), layer)
          .remove_attribute("type");
    }
  } else if (listsWord("tilesets tiles objects", name)) {
    for (const JsonNode& item : member.children)
      appendAsXml(element, name.substr(0, name.size() - 1).c_str(), item);
  } else if (name == "chunks") {
    appendTileData(element, source, member);
  } else if (!member.children.empty()) {
    const pugi::xml_node list = element.append_child(name.c_str());
    for (const JsonNode& item : member.children)
      appendAsXml(list, name == "animation" ? "frame" : "item", item);
  }
}

}  // namespace

pugi::xml_node appendAsXml(pugi::xml_node parent, const char* name, const JsonNode& object) {
  pugi::xml_node element = parent.append_child(name);
  const std::string_view kind = name;
  for (const JsonNode& member : object.children) {
    if (kind == "text" && member.name == "text") {
      element.text().set(member.text.c_str());
    } else if (kind == "chunk" && member.name == "data") {
      setCells(element, member);
    } else if (member.name == "data") {
      appendTileData(element, object, member);
    } else if (member.name == "image") {
      if (!member.text.empty()) appendImage(element, object);
    } else if (member.kind == JsonKind::Array || member.kind == JsonKind::Object) {
      appendContainer(element, object, member);
    } else if (listsWord("ellipse point capsule", member.name)) {
      if (member.number != 0) element.append_child(member.name.c_str());
    } else if (!listsWord("encoding compression imagewidth imageheight transparentcolor",
                          member.name) &&
               !(member.name == "type" && member.text == kind && listsWord("map tileset", kind))) {
      setAttribute(element, member.name.c_str(), scalarText(&member));
    }
  }
  return element;
}

}  // namespace sandtable::tiled
