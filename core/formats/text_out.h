#pragma once

#include <charconv>
#include <concepts>
#include <cstring>
#include <functional>
#include <string>

namespace sandtable {

/// Text to be written as a JSON string, or between quotes of that kind in XML. Bytes that are not
/// UTF-8, and characters that XML forbids, become U+FFFD.
struct JsonString {
  std::string_view text;
};
struct XmlText {
  std::string_view text;
  char quote = '"';
};

/// Gathers the many small pieces of a file. With a sink it passes them on in blocks, so that a
/// large file is never held whole.
class TextOut {
 public:
  using Sink = std::function<void(std::string_view)>;

  TextOut() = default;
  explicit TextOut(Sink sink);
  TextOut(const TextOut&) = delete;
  TextOut& operator=(const TextOut&) = delete;

  TextOut& operator<<(char letter) {
    *room(1) = letter;
    ++end_;
    return *this;
  }
  TextOut& operator<<(std::string_view text) {
    end_ += text.copy(room(text.size()), text.size());
    return *this;
  }
  template <std::integral Whole>
  TextOut& operator<<(Whole number) {
    char* const start = room(kLongestNumber);
    end_ = std::to_chars(start, start + kLongestNumber, number).ptr;
    return *this;
  }
  /// As `realText` gives it.
  TextOut& operator<<(double number);
  TextOut& operator<<(JsonString string);
  TextOut& operator<<(XmlText xml);
  /// Starts a line that is indented by so many spaces.
  TextOut& newLine(std::size_t indent);

  /// What has not gone to the sink.
  [[nodiscard]] std::string_view text() const { return {buffer_.data(), end_}; }
  /// Gives the rest to the sink, or drops it if there is none.
  void flush();
  [[nodiscard]] std::string take() &&;

 private:
  static constexpr std::size_t kLongestNumber = 32;

  char* room(std::size_t size) {
    if (size > buffer_.size() - text().size()) makeRoom(size);
    return end_;
  }
  void makeRoom(std::size_t size);

  Sink sink_;
  std::string buffer_;
  char* end_ = buffer_.data();
};

}  // namespace sandtable
