#include "core/formats/json_writer.h"

#include <algorithm>

namespace sandtable {
namespace {

bool holdsOnlyPlainValues(const JsonNode& node) {
  return std::ranges::all_of(node.children, [](const JsonNode& child) {
    return child.kind != JsonNode::Kind::Array && child.kind != JsonNode::Kind::Object;
  });
}

}  // namespace

void writeJsonChildren(TextOut& out, const JsonNode& node, std::size_t depth) {
  const bool plain = holdsOnlyPlainValues(node);
  for (const JsonNode& child : node.children) {
    if (&child != node.children.data()) out << (plain ? ", " : ",");
    if (!plain) out.newLine(depth + 1);
    if (node.kind == JsonNode::Kind::Object) out << JsonString{child.name} << ": ";
    writeJson(out, child, depth + 1);
  }
}

void writeJson(TextOut& out, const JsonNode& node, std::size_t depth) {
  using Kind = JsonNode::Kind;
  switch (node.kind) {
    case Kind::Null: out << "null"; return;
    case Kind::Flag: out << (node.number != 0 ? "true" : "false"); return;
    case Kind::Number: out << node.number; return;
    case Kind::Text: out << JsonString{node.text}; return;
    default: break;
  }
  out << (node.kind == Kind::Array ? '[' : '{');
  writeJsonChildren(out, node, depth);
  if (!holdsOnlyPlainValues(node)) out.newLine(depth);
  out << (node.kind == Kind::Array ? ']' : '}');
}

std::string jsonText(const JsonNode& node) {
  TextOut out;
  writeJson(out, node, 0);
  out << '\n';
  return std::move(out).take();
}

}  // namespace sandtable
