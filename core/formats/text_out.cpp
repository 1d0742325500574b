#include "core/formats/text_out.h"

#include <fmt/compile.h>
#include <fmt/format.h>
#include <rapidjson/encodings.h>
#include <rapidjson/memorystream.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace sandtable {
namespace {

constexpr std::string_view kReplacementCharacter = "\xEF\xBF\xBD";

/// Whether each byte stands for itself.
using PlainBytes = std::array<bool, 256>;

constexpr PlainBytes printableExcept(std::string_view special) {
  PlainBytes plain{};
  for (int byte = ' '; byte < 0x80; ++byte)
    plain[byte] = special.find(static_cast<char>(byte)) == std::string_view::npos;
  return plain;
}

/// `escape` gets each character that is not plain, and its bytes.
template <class Escape>
void writeEscaped(TextOut& out, std::string_view text, const PlainBytes& plain, Escape escape) {
  while (true) {
    const auto* const special = std::ranges::find_if_not(
        text, [&](char byte) { return plain[static_cast<unsigned char>(byte)]; });
    out << std::string_view(text.begin(), special);
    if (special == text.end()) return;
    text = {special, text.end()};
    rapidjson::MemoryStream bytes(text.data(), text.size());
    unsigned character = 0;
    const bool valid = rapidjson::UTF8<>::Decode(bytes, &character);
    escape(valid ? character : 0xFFFD,
           valid ? text.substr(0, bytes.Tell()) : kReplacementCharacter);
    text.remove_prefix(valid ? bytes.Tell() : 1);
  }
}

}  // namespace

TextOut::TextOut(Sink sink) : sink_(std::move(sink)) {
  constexpr std::size_t kBlockBytes = 256 << 10;
  makeRoom(kBlockBytes);
}

TextOut& TextOut::operator<<(double number) {
  constexpr double kLargestWrittenInFull = 1e15;
  if (std::abs(number) < kLargestWrittenInFull) {
    const auto whole = static_cast<std::int64_t>(number);
    if (static_cast<double>(whole) == number) return *this << whole;
  }
  end_ = fmt::format_to(room(kLongestNumber), FMT_COMPILE("{}"), number);
  return *this;
}

TextOut& TextOut::operator<<(JsonString string) {
  static constexpr PlainBytes kPlain = printableExcept("\"\\");
  *this << '"';
  writeEscaped(*this, string.text, kPlain, [&](unsigned character, std::string_view bytes) {
    const std::size_t known = std::string_view("\"\\\b\f\n\r\t").find(bytes);
    if (known != std::string_view::npos) {
      *this << '\\' << "\"\\bfnrt"[known];
    } else if (character < ' ') {
      *this << fmt::format("\\u{:04x}", character);
    } else {
      *this << bytes;
    }
  });
  return *this << '"';
}

TextOut& TextOut::operator<<(XmlText xml) {
  static constexpr PlainBytes kInDoubleQuotes = printableExcept("<>&\"");
  static constexpr PlainBytes kInSingleQuotes = printableExcept("<>&'");
  const PlainBytes& plain = xml.quote == '"' ? kInDoubleQuotes : kInSingleQuotes;
  writeEscaped(*this, xml.text, plain, [&](unsigned character, std::string_view bytes) {
    switch (character) {
      case '<': *this << "&lt;"; break;
      case '>': *this << "&gt;"; break;
      case '&': *this << "&amp;"; break;
      case '"': *this << "&quot;"; break;
      case '\'':
      case '\t':
      case '\n':
      case '\r': *this << "&#" << character << ';'; break;
      case 0xFFFE:
      case 0xFFFF: *this << kReplacementCharacter; break;
      default: *this << (character < ' ' ? kReplacementCharacter : bytes);
    }
  });
  return *this;
}

TextOut& TextOut::newLine(std::size_t indent) {
  *this << '\n';
  end_ = std::fill_n(room(indent), indent, ' ');
  return *this;
}

void TextOut::flush() {
  if (sink_) sink_(text());
  end_ = buffer_.data();
}

std::string TextOut::take() && {
  buffer_.resize(text().size());
  return std::move(buffer_);
}

void TextOut::makeRoom(std::size_t size) {
  if (sink_ && !text().empty()) flush();
  const std::size_t used = text().size();
  // The string doubles its capacity by itself, and pages are touched only as they are needed.
  constexpr std::size_t kLargestStep = 64 << 10;
  if (size > buffer_.size() - used) buffer_.resize(used + size + std::min(used, kLargestStep));
  end_ = buffer_.data() + used;
}

}  // namespace sandtable
