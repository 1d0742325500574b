#include "editor/canvas/game/start_screen.h"

#include <QFormLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QRandomGenerator>
#include <QRegularExpressionValidator>
#include <QScrollArea>
#include <QToolButton>

#include "editor/document/convert.h"
#include "editor/theme/theme.h"

namespace sandtable::editor {
namespace {

QLabel* plainLabel(const QString& text, const char* role = nullptr) {
  auto* label = new QLabel(text);
  label->setTextFormat(Qt::PlainText);
  label->setWordWrap(true);
  label->setProperty("role", role);
  return label;
}

}  // namespace

StartScreen::StartScreen(const QStringList& levels, int chosen, QWidget* parent)
    : QWidget(parent),
      levels_(new QListWidget),
      title_(plainLabel({})),
      problem_(plainLabel({}, "error")),
      description_(plainLabel({}, "faint")),
      keys_(new QFormLayout),
      resetKeys_(new QPushButton(tr("Reset the keys"))),
      seed_(new QLineEdit),
      start_(new QPushButton(tr("Play"))),
      resume_(new QPushButton(tr("Resume"))) {
  setFixedWidth(330);
  setFocusProxy(start_);
  levels_->setObjectName("levels");
  levels_->addItems(levels);
  levels_->setCurrentRow(chosen);
  levels_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  levels_->setSizeAdjustPolicy(QAbstractScrollArea::AdjustToContents);
  levels_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
  title_->setStyleSheet("font-size: 24px; font-weight: 600");
  problem_->setObjectName("problem");
  resetKeys_->setObjectName("reset_keys");
  resetKeys_->setProperty("role", "link");
  seed_->setObjectName("seed");
  seed_->setValidator(new QRegularExpressionValidator(QRegularExpression("[0-9]{0,19}"), seed_));
  seed_->setToolTip(tr("The same seed gives the same game."));
  auto* dice = new QToolButton;
  dice->setIcon(themedIcon("dice"));
  dice->setToolTip(tr("Pick a seed at random"));
  start_->setObjectName("start");
  start_->setProperty("role", "primary");
  resume_->setObjectName("resume");

  auto* details = new QWidget;
  auto* story = new QVBoxLayout(details);
  story->setContentsMargins(0, 8, 0, 0);
  story->setSpacing(10);
  story->addWidget(title_);
  story->addWidget(problem_);
  story->addWidget(description_);
  story->addLayout(keys_);
  story->addWidget(resetKeys_, 0, Qt::AlignRight);
  story->addStretch();
  auto* scroller = new QScrollArea;
  scroller->setFrameShape(QFrame::NoFrame);
  scroller->setWidgetResizable(true);
  scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  scroller->setWidget(details);
  details->setObjectName("details");
  setStyleSheet("QScrollArea, QScrollArea > QWidget, #details { background: transparent }"
                "QListWidget::item { padding: 4px 6px }");

  auto* seedRow = new QHBoxLayout;
  seedRow->addWidget(plainLabel(tr("Seed"), "faint"));
  seedRow->addWidget(seed_, 1);
  seedRow->addWidget(dice);
  auto* buttons = new QHBoxLayout;
  for (QPushButton* button : {resume_, start_}) {
    button->setStyleSheet("min-height: 28px");
    button->setAutoDefault(true);
    buttons->addWidget(button);
  }
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(16, 14, 16, 16);
  column->setSpacing(8);
  column->addWidget(plainLabel(tr("Level"), "heading"));
  column->addWidget(levels_);
  column->addWidget(scroller, 1);
  column->addLayout(seedRow);
  column->addLayout(buttons);

  connect(levels_, &QListWidget::currentRowChanged, this, &StartScreen::levelChosen);
  connect(levels_, &QListWidget::itemDoubleClicked, this, &StartScreen::started);
  connect(start_, &QPushButton::clicked, this, &StartScreen::started);
  connect(resume_, &QPushButton::clicked, this, &StartScreen::resumed);
  connect(dice, &QToolButton::clicked, this,
          [this] { setSeed(QRandomGenerator::global()->bounded(1, 1'000'000)); });
  connect(resetKeys_, &QPushButton::clicked, this, [this] {
    rebindings_.clear();
    saveRebindings(file_, rebindings_);
    showKeys();
  });
  setSeed(1);
  setResumable(false);
}

void StartScreen::report(const QString& problem) {
  problem_->setText(problem);
  problem_->setVisible(!problem.isEmpty());
}

void StartScreen::describe(const Document& document, const QString& title) {
  const Level& level = document.level();
  file_ = document.file();
  rebindings_ = savedRebindings(file_);
  title_->setText(title);
  report({});
  description_->setText(qt(level.root().text(kLevel.description)));
  keyButtons_.clear();
  while (keys_->rowCount() > 0) keys_->removeRow(0);
  for (const Record& control : level.list(kLevel.controls)) {
    auto* button = new QPushButton;
    button->setObjectName("key_" + qt(control.key()));
    button->setToolTip(tr("Click, then press the key you want."));
    button->setCheckable(true);
    button->installEventFilter(this);
    connect(button, &QPushButton::toggled, this, &StartScreen::showKeys);
    keys_->addRow(plainLabel(qt(control.name())), button);
    keyButtons_.emplace_back(button, control);
  }
  showKeys();
}

void StartScreen::showKeys() {
  for (const auto& [button, control] : keyButtons_) {
    const QStringList keys = keysOf(control, rebindings_);
    button->setText(button->isChecked() ? tr("Press a key…")
                    : keys.empty()      ? tr("No key")
                                        : plainCaption(keys.join(" · ")));
  }
  resetKeys_->setVisible(!rebindings_.empty());
}

void StartScreen::rebind(const Record& control, const QString& key) {
  QStringList keys{key};
  if (keysOf(control, {}).contains(kPointerKey, Qt::CaseInsensitive)) keys << kPointerKey;
  rebindings_[qt(control.key())] = keys;
  saveRebindings(file_, rebindings_);
}

bool StartScreen::eventFilter(QObject* watched, QEvent* event) {
  for (const auto& [button, control] : keyButtons_) {
    if (button != watched || !button->isChecked()) continue;
    if (event->type() == QEvent::FocusOut) button->setChecked(false);
    if (event->type() == QEvent::ShortcutOverride) event->accept();
    if (event->type() != QEvent::KeyPress) break;
    const auto& press = *static_cast<QKeyEvent*>(event);
    if (press.key() != Qt::Key_Escape && !keyName(press).isEmpty()) rebind(control, keyName(press));
    button->setChecked(false);
    return true;
  }
  return false;
}

void StartScreen::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
    emit started();
  } else {
    QWidget::keyPressEvent(event);
  }
}

void StartScreen::setResumable(bool resumable) {
  resume_->setVisible(resumable);
  start_->setText(resumable ? tr("New Game") : tr("Play"));
  setFocusProxy(resumable ? resume_ : start_);
}

std::uint64_t StartScreen::seed() const {
  return seed_->text().isEmpty() ? 1 : seed_->text().toULongLong();
}

void StartScreen::setSeed(std::uint64_t seed) { seed_->setText(QString::number(seed)); }

}  // namespace sandtable::editor
