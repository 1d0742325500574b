#include "core/formats/json_writer.h"

#include <algorithm>

#include "core/level/scalars.h"

namespace sandtable {
namespace {

void appendJson(std::string& out, const JsonNode& node, std::size_t depth) {
  using Kind = JsonNode::Kind;
  switch (node.kind) {
    case Kind::Null: out += "null"; return;
    case Kind::Flag: out += node.number != 0 ? "true" : "false"; return;
    case Kind::Number: out += realText(node.number); return;
    case Kind::Text: appendQuoted(out, node.text); return;
    default: break;
  }
  const bool plain = std::ranges::all_of(node.children, [](const JsonNode& child) {
    return child.kind != Kind::Array && child.kind != Kind::Object;
  });
  out += node.kind == Kind::Array ? '[' : '{';
  out += node.text;
  for (const JsonNode& child : node.children) {
    if (&child != node.children.data()) out += plain ? ", " : ",";
    if (!plain) out.append(1, '\n').append(depth + 1, ' ');
    if (node.kind == Kind::Object) {
      appendQuoted(out, child.name);
      out += ": ";
    }
    appendJson(out, child, depth + 1);
  }
  if (!plain) out.append(1, '\n').append(depth, ' ');
  out += node.kind == Kind::Array ? ']' : '}';
}

}  // namespace

std::string jsonText(const JsonNode& node) {
  std::string out;
  appendJson(out, node, 0);
  return out + '\n';
}

}  // namespace sandtable
