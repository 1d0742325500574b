#include "editor/document/problems.h"

#include <QKeySequence>
#include <QThread>
#include <algorithm>

#include "core/formats/asset_paths.h"
#include "core/level/error.h"
#include "core/sim/survey.h"
#include "editor/document/convert.h"

namespace sandtable::editor {

namespace {

bool hasErrors(const std::vector<Problem>& problems) {
  return std::ranges::count(problems, Severity::Error, &Problem::severity) > 0;
}

void checkKeyNames(const Level& level, std::vector<Problem>& problems) {
  for (const Record& control : level.list(kLevel.controls)) {
    for (const QString& name : qt(control.text(kControl.keys)).split(' ', Qt::SkipEmptyParts)) {
      if (listsWord("pointer ctrl shift alt meta", name.toLower().toStdString()) ||
          QKeySequence(name, QKeySequence::PortableText)[0].key() != Qt::Key_unknown)
        continue;
      problems.push_back({Severity::Warning, Path(kLevel.controls) / control.key() / kControl.keys,
                          "there is no key called \"" + name.toStdString() + "\""});
    }
  }
}

}  // namespace

Problems::Problems(Document& document) : document_(document) {
  constexpr int kPauseMs = 200;
  pause_.setSingleShot(true);
  pause_.setInterval(kPauseMs);
  connect(&pause_, &QTimer::timeout, this, &Problems::check);
  connect(&document, &Document::levelChanged, &pause_, qOverload<>(&QTimer::start));
  pause_.start();
}

const Problem* Problems::under(const Path& path) const {
  const auto found = std::ranges::lower_bound(problems_, path, std::less<>(), &Problem::path);
  return found != problems_.end() && found->path.startsWith(path) ? &*found : nullptr;
}

const Problem* Problems::at(const Path& path) const {
  const Problem* found = under(path);
  return found != nullptr && found->path == path ? found : nullptr;
}

void Problems::check() {
  const Level level = document_.level();
  const auto found =
      std::make_shared<std::vector<Problem>>(validate(level, lastValid_ ? &*lastValid_ : nullptr));
  const bool valid = !hasErrors(*found);
  if (valid) lastValid_ = level;
  std::ranges::move(assetProblems(level, document_.file(), document_.assets(), &readableAssets_),
                    std::back_inserter(*found));
  checkKeyNames(level, *found);
  const auto publish = [this, found] {
    problems_ = *found;
    std::ranges::stable_sort(problems_, std::less<>(), &Problem::path);
    emit changed();
  };
  // Errors come and go at once. Warnings wait for the survey's, so that those do not flicker.
  if (!valid || hasErrors(problems_)) publish();
  if (!valid || findChild<QThread*>() != nullptr) return;

  QThread* survey = QThread::create([level, found] {
    try {
      std::ranges::move(sim::Survey(level).problems(), std::back_inserter(*found));
    } catch (const Error& error) {
      found->push_back({Severity::Error, {}, error.what()});
    }
  });
  survey->setParent(this);
  connect(survey, &QThread::finished, this, [this, survey, level, publish] {
    survey->wait();
    survey->setParent(nullptr);
    survey->deleteLater();
    level.sameAs(document_.level()) ? publish() : pause_.start();
  });
  survey->start();
}

}  // namespace sandtable::editor
