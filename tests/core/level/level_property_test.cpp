#include <QTest>
#include <map>

#include "core/formats/native.h"
#include "core/level/edits.h"
#include "core/level/merge.h"
#include "core/level/references.h"
#include "core/level/validate.h"
#include "editor/document/document.h"
#include "editor/document/file_assets.h"
#include "tests/support/levels.h"
#include "tests/support/properties.h"

namespace sandtable {

using test::holds;
using test::pick;
using test::require;

class LevelPropertyTest : public QObject {
  Q_OBJECT

  static Level anyExample() {
    static const std::vector<Level> kExamples = [] {
      std::vector<Level> levels;
      for (const std::string& name : editor::FileAssets().exampleNames())
        levels.push_back(test::example(name));
      return levels;
    }();
    return test::pickFrom(kExamples);
  }

  static void requireRoundTrip(const Level& level) {
    const std::string text = writeNative(level);
    const Level loaded = readNative(test::table(), text);
    require(loaded == level && writeNative(loaded) == text, text);
  }

  static std::string firstError(const Level& level, const Level* lastValid = nullptr) {
    return test::errorFrom([&] { requireValid(level, lastValid); });
  }

 private slots:
  void saveThenLoadIsIdentity() {
    QVERIFY(holds([] { requireRoundTrip(test::anyLevel()); }));
  }

  void everyFieldSurvivesSaving() {
    // Random levels reach a deep field only now and then, so each is also put in by a direct way.
    using Wrap = std::function<Level(const Record&)>;
    std::map<const Schema*, Wrap> wraps{{&kLevel, [](const Record& root) { return Level(root); }}};
    for (const Schema* schema : test::table().schemas()) {
      const Wrap wrap = wraps.at(schema);
      for (const Field* field : schema->fields()) {
        const auto family = test::table().kinds(field->family);
        std::vector<const Schema*> parts(family.begin(), family.end());
        if (field->schema != nullptr) parts.push_back(field->schema);
        for (const Schema* part : parts) {
          wraps.emplace(part, [=](const Record& inner) {
            const Record item = inner.withKey(field->keying == Keying::Position ? "" : "k");
            const bool list = field->kind == FieldKind::List;
            return wrap(
                Record(*schema).with(*field, list ? Value(List({item}, field->keying)) : item));
          });
        }
        const auto survives = [&] {
          requireRoundTrip(wrap(Record(*schema).with(*field, test::anyValue(*field, 1))));
        };
        QVERIFY(holds(survives, 6));
      }
    }
  }

  void undoingEverythingRestoresTheBytes() {
    QVERIFY(holds([] {
      const editor::FileAssets assets;
      editor::Document document(test::table(), assets,
                                {pick(2) == 0 ? anyExample() : test::anyLevel(), {}});
      const std::string original = writeNative(document.level());
      editor::Gesture gesture = editor::Gesture::None;
      for (int edits = pick(20); edits > 0; --edits) {
        switch (pick(8)) {
          case 0: gesture = document.beginGesture(); break;
          case 1: document.cancelGesture(std::exchange(gesture, editor::Gesture::None)); break;
          case 2: document.undoStack().undo(); break;
          default: document.edit("Edit", test::anyEdit(document.level()), gesture);
        }
      }
      requireRoundTrip(document.level());
      const std::string edited = writeNative(document.level());
      const int steps = document.undoStack().index();
      document.undoStack().setIndex(0);
      require(writeNative(document.level()) == original && !document.isModified(), "undo");
      document.undoStack().setIndex(steps);
      require(writeNative(document.level()) == edited, "redo");
    }));
  }

  void aValueThatWasSetIsReadBack() {
    QVERIFY(holds(
        [] {
          const Level level = test::anyLevel();
          const Path path = test::anyPath(level);
          const Located found = locate(level, path);
          if (found.isItem || found.field->kind == FieldKind::Record) return;
          const Value value = test::anyValue(*found.field);
          require(locate(withValue(level, path, value), path).value == value, path.text());
        },
        200));
  }

  void checkingOnlyWhatChangedMissesNothing() {
    QVERIFY(holds(
        [] {
          const Level valid = anyExample();
          const Level edited = test::anyEdit(valid);
          require(firstError(edited, &valid) == firstError(edited), firstError(edited));
        },
        200));
  }

  void validationCopesWithAnyLevel() {
    QVERIFY(holds([] {
      const Level level = test::anyLevel();
      for (const Problem& problem : validate(level))
        require(tryLocate(level, problem.path).has_value(), problem.text());
    }));
  }

  void renamingKeepsEveryExampleValid() {
    for (const std::string& name : editor::FileAssets().exampleNames()) {
      const Level level = test::example(name);
      std::vector<Path> lists;
      for (const Field* field : kLevel.fields()) {
        if (field->keying == Keying::Key) lists.emplace_back(*field);
      }
      for (const Record& type : level.types()) {
        if (type.has(kType.modes)) lists.push_back(Path(kLevel.types) / type.key() / kType.modes);
      }
      for (const Path& list : lists) {
        for (const std::string& key : std::get<List>(locate(level, list).value).keys()) {
          const Level renamed = withRenamed(level, list / key, "renamed");
          QCOMPARE(firstError(renamed), "");
          QCOMPARE(writeNative(withRenamed(renamed, list / "renamed", key)), writeNative(level));
        }
      }
    }
  }

  void aMergeLosesNeitherSide() {
    QVERIFY(holds(
        [] {
          const Level base = test::anyLevel();
          const Level ours = test::anyEdit(test::anyEdit(base));
          const Level theirs = test::anyEdit(test::anyEdit(base));
          require(mergeLevels(base, base, theirs).level == theirs, "only theirs");
          require(mergeLevels(base, ours, ours).level == ours, "both alike");
          const Merged merged = mergeLevels(base, ours, theirs);
          requireRoundTrip(merged.level);
          require(merged.conflicts.empty() == mergeLevels(base, theirs, ours).conflicts.empty(),
                  "one-sided conflict");
          for (const Field* field : kLevel.fields()) {
            const Value was = base.root().value(*field);
            const bool edited =
                was != ours.root().value(*field) || was != theirs.root().value(*field);
            require(
                !merged.conflicts.empty() || edited == (was != merged.level.root().value(*field)),
                std::string(field->key));
          }
        },
        200));
  }

  void listActsLikeASortedMap() {
    QVERIFY(holds(
        [] {
          const auto keyAt = [](int number) { return "k" + std::to_string(1000 + number); };
          std::map<std::string, Record> model;
          List list;
          for (int step = 0; step < 6; ++step) {
            const auto modelBefore = model;
            std::vector<Record> put;
            Keys erase;
            for (int i = pick(1500), end = i + pick(700), by = 1 + pick(3); i < end; i += by)
              put.insert(put.begin(), model[keyAt(i)] = Record(kUnit, keyAt(i)));
            for (int i = pick(1500), end = i + pick(700); i < end; ++i)
              model.erase(erase.emplace_back(keyAt(i)));
            const List before = std::exchange(list, list.merged(put, erase));

            require(list.size() == model.size(), "size");
            std::size_t index = 0;
            std::size_t changes = 0;
            auto item = list.begin();
            for (const auto& [key, record] : model) {
              require(item++->sameAs(record) && list[index].sameAs(record) &&
                          list.indexOf(key) == index,
                      key);
              ++index;
              changes += modelBefore.contains(key) && modelBefore.at(key).sameAs(record) ? 0 : 1;
            }
            for (const auto& [key, record] : modelBefore) changes += model.contains(key) ? 0 : 1;
            for (const std::string& key : erase) require(!list.find(key), key);
            List::compare(before, list, [&](const Record& was, const Record& now) {
              const std::string& key = (was ? was : now).key();
              require(was.sameAs(before.find(key)) && now.sameAs(list.find(key)), key);
              --changes;
            });
            require(item == list.end() && changes == 0, "compare");
          }
        },
        20));
  }

  void tilesActLikeAGrid() {
    QVERIFY(holds(
        [] {
          std::map<std::pair<int, int>, Tile> model;
          Tiles tiles(pick(70), pick(70));
          for (int step = 0; step < 4; ++step) {
            std::vector<TileChange> changes(pick(30));
            for (TileChange& change : changes) {
              change = {pick(80) - 5, pick(80) - 5, {static_cast<std::uint32_t>(pick(3))}};
              model[{change.column, change.row}] = change.tile;
            }
            const auto clip = [&] {
              std::erase_if(model, [&](const auto& cell) {
                const auto [column, row] = cell.first;
                return cell.second.empty() || column < 0 || row < 0 || column >= tiles.columns() ||
                       row >= tiles.rows();
              });
            };
            const Tiles before = tiles;
            const std::size_t filledBefore = before.filledCount();
            tiles = tiles.with(changes);
            clip();
            require(before.filledCount() == filledBefore, "an earlier revision changed");
            const int right = pick(9) - 4;
            const int down = pick(9) - 4;
            tiles = tiles.resized(pick(70), pick(70), right, down);
            for (const auto& [at, tile] : std::exchange(model, {}))
              model[{at.first + right, at.second + down}] = tile;
            clip();
            require(tiles.filledCount() == model.size(), "count");
            for (const auto& [at, tile] : model)
              require(tiles.at(at.first, at.second) == tile, "cell");
          }
        },
        40));
  }
};

}  // namespace sandtable

QTEST_GUILESS_MAIN(sandtable::LevelPropertyTest)
#include "level_property_test.moc"
