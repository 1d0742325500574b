#include "core/formats/tiled/markup.h"

#include <utility>

#include "core/formats/tiled/json_as_xml.h"

namespace sandtable::tiled {
namespace {

void writeXmlElement(TextOut& out, pugi::xml_node element, std::size_t depth);

/// Up to, and without, its closing bracket.
void writeXmlTag(TextOut& out, pugi::xml_node element, std::size_t depth) {
  out.newLine(depth) << '<' << element.name();
  for (const pugi::xml_attribute attribute : element.attributes())
    out << ' ' << attribute.name() << "=\"" << XmlText{attribute.value()} << '"';
}

void writeXmlChildren(TextOut& out, pugi::xml_node element, std::size_t depth) {
  for (const pugi::xml_node child : element.children()) writeXmlElement(out, child, depth + 1);
}

void writeXmlElement(TextOut& out, pugi::xml_node element, std::size_t depth) {
  writeXmlTag(out, element, depth);
  if (element.first_child().empty()) {
    out << "/>";
    return;
  }
  out << '>';
  if (element.text().empty()) {
    writeXmlChildren(out, element, depth);
    out.newLine(depth);
  }
  out << XmlText{element.text().get()} << "</" << element.name() << '>';
}

}  // namespace

void Markup::nextChild() {
  if (!std::exchange(firstChild_, false)) out_ << ',';
  if (depth() > 0) out_.newLine(depth());
}

void Markup::open(const char* element, const JsonValue& head, std::string_view list) {
  if (json_) {
    nextChild();
    out_ << '{';
    writeJsonChildren(out_, head.node, depth());
    if (!list.empty()) (out_ << ',').newLine(depth() + 1) << '"' << list << "\": [";
  } else {
    if (depth() == 0) out_ << R"(<?xml version="1.0" encoding="UTF-8"?>)";
    pugi::xml_document document;
    pugi::xml_node node = appendAsXml(document, element, head.node);
    node.remove_attribute("type");
    writeXmlTag(out_, node, depth());
    out_ << '>';
    writeXmlChildren(out_, node, depth());
    if (list == "data") out_.newLine(depth() + 1) << R"(<data encoding="csv">)";
  }
  opened_.push_back({element, list});
  firstChild_ = true;
}

void Markup::close() {
  const auto [element, list] = opened_.back();
  opened_.pop_back();
  firstChild_ = false;
  if (json_) {
    out_.newLine(depth()) << (list.empty() ? "}" : "]}");
  } else {
    if (list == "data") out_ << "\n</data>";
    out_.newLine(depth()) << "</" << element << '>';
  }
  if (depth() == 0) out_ << '\n';
}

void Markup::tileRow(std::span<const Tile> cells, bool last) {
  out_ << '\n';
  for (const Tile& tile : cells) {
    out_ << tile.bits;
    if (!last || &tile != &cells.back()) out_ << ',';
  }
}

void Markup::openObject(int id) {
  if (json_) {
    nextChild();
    out_ << "{\"id\": " << id;
  } else {
    out_.newLine(depth()) << "<object id=\"" << id << '"';
  }
}

void Markup::attribute(std::string_view name, double value, std::optional<double> usual) {
  if (json_) {
    out_ << ", \"" << name << "\": " << value;
  } else if (value != usual) {
    out_ << ' ' << name << "=\"" << value << '"';
  }
}

void Markup::attribute(std::string_view name, std::string_view text) {
  if (json_) {
    out_ << ", \"" << name << "\": " << JsonString{text};
  } else if (!text.empty()) {
    out_ << ' ' << name << "=\"" << XmlText{text} << '"';
  }
}

void Markup::visibility(bool visible) {
  if (json_) {
    out_ << ", \"visible\": " << (visible ? "true" : "false");
  } else if (!visible) {
    out_ << " visible=\"0\"";
  }
}

void Markup::openProperties() {
  out_ << (json_ ? std::string_view(", \"properties\": [") : "><properties>");
  firstProperty_ = true;
}

void Markup::openProperty(std::string_view name, std::string_view type) {
  if (json_) {
    if (!std::exchange(firstProperty_, false)) out_ << ',';
    out_ << "\n   {\"name\": " << JsonString{name} << R"(, "type": ")" << type << R"(", "value": )";
  } else {
    out_ << "\n   <property name=\"" << XmlText{name};
    if (type != "string") out_ << "\" type=\"" << type;
    out_ << "\" value=";
  }
}

void Markup::property(std::string_view name, const TypedValue& value) {
  const JsonNode& node = value.value.node;
  openProperty(name, value.type);
  if (json_) {
    writeJson(out_, node, 0);
    out_ << '}';
    return;
  }
  out_ << '"';
  if (node.kind == JsonNode::Kind::Text) {
    out_ << XmlText{node.text};
  } else {
    writeJson(out_, node, 0);
  }
  out_ << "\"/>";
}

void Markup::property(std::string_view name, std::string_view text) {
  openProperty(name, "string");
  if (json_) {
    out_ << JsonString{text} << '}';
  } else {
    // The text is often JSON, which single quotes keep short and readable.
    out_ << '\'' << XmlText{text, '\''} << "'/>";
  }
}

void Markup::properties(std::string_view written) {
  if (written.empty()) return;
  if (json_ && !std::exchange(firstProperty_, false)) out_ << ',';
  out_ << written;
}

void Markup::closeObject(const JsonValue& shape) {
  if (json_) {
    out_ << ']';
    if (!shape.empty()) writeJsonChildren(out_ << ", ", shape.node, depth());
    out_ << '}';
    return;
  }
  out_.newLine(depth()) << "</properties>";
  if (!shape.empty()) {
    pugi::xml_document document;
    writeXmlChildren(out_, appendAsXml(document, "object", shape.node), depth());
    out_.newLine(depth());
  }
  out_ << "</object>";
}

}  // namespace sandtable::tiled
