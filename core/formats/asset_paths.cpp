#include "core/formats/asset_paths.h"

#include <fmt/format.h>

#include <map>

#include "core/level/error.h"

namespace sandtable {
namespace {

/// An example has no dot.
bool namesNextLevel(const Record& record, const Field& field, const std::string& text) {
  return holdsNextLevel(field) && record.schema().kindKey == "load_level" &&
         text.find('.') != std::string::npos;
}

class PathWalker {
 public:
  explicit PathWalker(const PathRewriter& rewrite) : rewrite_(rewrite) {}

  Record walk(const Record& record) {
    Record result = record;
    const bool namesFile = record.is(kProperty) && record.get(kProperty.type) == PropertyKind::File;
    for (const auto& [field, value] : record.assignments()) {
      trail_.push_back({field->key});
      if (const auto* text = std::get_if<std::string>(&value)) {
        if (!text->empty() && (holdsPath(*field) || (namesFile && field == &kProperty.value) ||
                               namesNextLevel(record, *field, *text))) {
          std::string path = rewrite_(*field, *text);
          if (path != *text) result = result.with(*field, std::move(path));
        }
      } else if (const Record* part = std::get_if<Record>(&value)) {
        if (const Record walked = walk(*part); !walked.sameAs(*part))
          result = result.with(*field, walked);
      } else if (const List* list = std::get_if<List>(&value)) {
        if (const List walked = walk(*list, field->keying); !walked.sameAs(*list))
          result = result.with(*field, walked);
      }
      trail_.pop_back();
    }
    return result;
  }

  [[nodiscard]] Path here() const {
    Path path;
    for (const Step& step : trail_) path = step.key.empty() ? path / step.index : path / step.key;
    return path;
  }

 private:
  struct Step {
    std::string_view key;
    std::size_t index = 0;
  };

  List walk(const List& list, Keying keying) {
    std::vector<Record> items;
    std::size_t index = 0;
    for (const Record& item : list) {
      trail_.push_back({item.key(), index});
      if (Record walked = walk(item); !walked.sameAs(item)) {
        if (items.empty()) items = list.items();
        items[index] = std::move(walked);
      }
      trail_.pop_back();
      ++index;
    }
    return items.empty() ? list : List(std::move(items), keying);
  }

  const PathRewriter& rewrite_;
  std::vector<Step> trail_;
};

bool canRead(const Assets& assets, const std::string& path) {
  try {
    return !assets.read(path).empty();
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

bool holdsPath(const Field& field) {
  return field.kind == FieldKind::Picture || field.kind == FieldKind::Sound ||
         &field == &kMap.source || &field == &kLevel.library;
}

// The action's field belongs to the simulation, which formats cannot see.
bool holdsNextLevel(const Field& field) { return field.key == "file"; }

Record withPaths(const Record& record, const PathRewriter& rewrite) {
  return PathWalker(rewrite).walk(record);
}

std::string pathFrom(std::string_view file, const std::string& target) {
  namespace fs = std::filesystem;
  if (target.empty() || target.starts_with(kBuiltinPrefix)) return target;
  const fs::path whole = fs::absolute(target).lexically_normal();
  if (file.empty() || file.starts_with(kBuiltinPrefix)) return whole.generic_string();
  return whole.lexically_proximate(fs::absolute(file).lexically_normal().parent_path())
      .generic_string();
}

Record rebased(const Record& record, const std::string& fromFile, const std::string& toFile) {
  if (fromFile == toFile) return record;
  std::map<std::string, std::string> known;
  return withPaths(record, [&](const Field& /*field*/, const std::string& written) {
    std::string& path = known[written];
    if (path.empty()) path = pathFrom(toFile, assetPath(fromFile, written));
    return path;
  });
}

std::vector<Problem> assetProblems(const Level& level, const std::string& file,
                                   const Assets& assets, std::set<std::string>* readable) {
  std::vector<Problem> problems;
  std::set<std::string> seen;
  PathRewriter check;
  PathWalker walker(check);
  check = [&](const Field& field, const std::string& written) {
    const bool picture = field.kind == FieldKind::Picture;
    const bool library = &field == &kLevel.library;
    if ((!picture && !library && field.kind != FieldKind::Sound) || !seen.insert(written).second)
      return written;
    const std::string path = assetPath(file, written);
    if (readable != nullptr && readable->contains(path)) return written;
    if (picture ? !assets.pictureSize(path) : !canRead(assets, path)) {
      problems.push_back({library ? Severity::Error : Severity::Warning, walker.here(),
                          fmt::format("the {} \"{}\" is missing or cannot be read",
                                      picture   ? "picture"
                                      : library ? "library"
                                                : "sound",
                                      written)});
    } else if (readable != nullptr) {
      readable->insert(path);
    }
    return written;
  };
  walker.walk(level.root());
  return problems;
}

}  // namespace sandtable
