#include "editor/panels/inspector/inspector.h"

#include <QBoxLayout>
#include <QMenu>
#include <QScrollBar>

#include "editor/canvas/type_picture.h"
#include "editor/document/convert.h"
#include "editor/panels/form/field_row.h"
#include "editor/panels/form/heading.h"
#include "editor/panels/form/item_commands.h"
#include "editor/panels/form/items.h"
#include "editor/panels/form/key_row.h"
#include "editor/panels/form/record_form.h"
#include "editor/panels/inspector/live_card.h"

namespace sandtable::editor {
namespace {

constexpr int kHeaderPictureSide = 32;

bool isNameField(const Field& field) { return field.key == kType.label.key; }

/// Shown last: the level's lists, and custom properties.
bool isContentsField(const Field& field) {
  return field.kind == FieldKind::List && field.group.empty() &&
         (field.schema == &kProperty || kLevel.find(field.key) == &field);
}

bool isBasicField(const Field& field) {
  return field.group.empty() && !isNameField(field) && &field != &kUnit.overrides &&
         !isContentsField(field);
}

}  // namespace

Inspector::Inspector(OpenLevel& openLevel)
    : Panel(openLevel),
      subject_(openLevel),
      live_(new LiveCard),
      name_(new RecordForm(subject_, isNameField)),
      key_(new KeyRow(subject_)),
      basics_(new RecordForm(subject_, isBasicField)),
      groups_(new RecordForm(subject_, [](const Field& field) { return !field.group.empty(); })),
      overridesHeading_(new Heading(Heading::Style::Group)),
      overrides_(new RecordForm(subject_)),
      contentsHeading_(new Heading(Heading::Style::Group, tr("Contents"))),
      contents_(new RecordForm(subject_, isContentsField)) {
  tightColumn(this, 0)->addWidget(makeHeader());
  layout()->addWidget(column_);
  tightColumn(arsenal_);
  for (QWidget* part :
       std::initializer_list<QWidget*>{live_, name_, key_, basics_, arsenal_, groups_,
                                       overridesHeading_, overrides_, contentsHeading_, contents_})
    column_->add(part);
  overridesHeading_->setToolTip(
      plainTip(tr("These come from the type. Changing one here overrides it for the selection "
                  "alone; Apply to Type then gives it to all.")));
  overridesHeading_->buttons()->addWidget(
      iconButton("chevron-right", tr("Go to the type"), this,
                 [this] { open().reveal(Path(kLevel.types) / open().selectedType()); }));
  connect(overridesHeading_, &Heading::clicked, this, &Inspector::refreshSoon);
  connect(contentsHeading_, &Heading::clicked, this, &Inspector::refreshSoon);
  connect(&document(), &Document::selectionChanged, this, &Inspector::noteVisit);
  connect(&openLevel, &OpenLevel::revealed, this, [this](const Path& path) {
    subject_.wanted = path;
    refreshSoon();
  });
  noteVisit();
}

QWidget* Inspector::makeHeader() {
  back_ = iconButton("chevron-left", tr("Back"), this, [this] { goBack(); });
  more_ = iconButton("more", tr("Duplicate, move or delete"), this, [this] {
    popUpMenu(more_, [this](QMenu& menu) { addItemActions(menu, subject_, page_, this); });
  });
  picture_ = new QToolButton;
  picture_->setAttribute(Qt::WA_TransparentForMouseEvents);
  picture_->setFocusPolicy(Qt::NoFocus);
  picture_->setFixedSize(kHeaderPictureSide + 6, kHeaderPictureSide + 6);
  title_->setObjectName("title");
  embolden(title_, 1.15);

  auto* header = new QWidget;
  QBoxLayout* row = tightRow(header);
  row->setContentsMargins(6, 0, 6, 4);
  row->addWidget(picture_);
  row->addSpacing(4);
  QBoxLayout* words = tightColumn(nullptr, 0);
  words->addWidget(title_);
  words->addWidget(subtitle_);
  row->addLayout(words, 1);
  row->addWidget(more_);
  row->addWidget(back_);
  row->addWidget(iconButton("world", tr("Show the level's own fields"), this,
                            [this] { document().select({}); }));
  return header;
}

Path Inspector::page() {
  const Selection& selection = document().selection();
  if (!selection.things.empty()) return Path(kLevel.things) / selection.things.front();
  if (selection.live.empty()) return selection.record;
  if (std::string type = open().selectedType(); !type.empty()) liveType_ = std::move(type);
  return level().types().indexOf(liveType_) ? Path(kLevel.types) / liveType_ : Path();
}

void Inspector::refresh() {
  const Selection& selection = document().selection();
  subject_.setThings(selection.things);
  const Path before = std::exchange(page_, page());
  if (before.parent() != page_.parent()) column_->verticalScrollBar()->setValue(0);
  const Record record = recordAt(level(), page_);
  const Schema* schema = subject_.view(page_).schema();
  showHeader(record);

  const bool live = selection.things.empty() && !selection.live.empty() && open().play.frame();
  setShown(live_, live);
  if (live) live_->present(*open().play.frame());
  const auto show = [](RecordForm* form, bool shown, const Path& path) {
    if (shown) form->present(path);
    setShown(form, shown);
  };
  // A live unit's page opens on what is worth tuning.
  show(name_, !live, page_);
  show(basics_, !live, page_);
  show(groups_, true, page_);
  const bool keyed = selection.things.empty() && !live && !record.key().empty();
  if (keyed) key_->present(page_);
  setShown(key_, keyed);

  const bool isUnit = schema == &kUnit;
  const Path overrides = page_ / kUnit.overrides;
  showWeapons(isUnit ? overrides : page_);
  if (subject_.wanted.startsWith(overrides)) overridesHeading_->setChecked(true);
  overridesHeading_->setWords(tr("From its type"), tr("change to override"));
  setShown(overridesHeading_, isUnit);
  show(overrides_, isUnit && overridesHeading_->isChecked(), overrides);
  if (!subject_.wanted.steps().empty()) contentsHeading_->setChecked(true);
  setShown(contentsHeading_, schema == &kLevel);
  show(contents_, schema != &kLevel || contentsHeading_->isChecked(), page_);
  setShown(more_, keyed);
  back_->setEnabled(visited_.size() > 1);
  showWanted();
}

void Inspector::showHeader(const Record& record) {
  const Selection& selection = document().selection();
  const bool live = selection.things.empty() && !selection.live.empty();
  QString title = page_.steps().empty() ? qt(record.name()) : titleOf(level(), record);
  QString subtitle = qt(record.schema().kindLabel);
  if (selection.things.size() > 1) {
    title = tr("%L1 things").arg(selection.things.size());
    subtitle = tr("Edits apply to all");
  } else if (live) {
    subtitle = selection.live.size() > 1 ? tr("First of %L1 live units").arg(selection.live.size())
                                         : tr("Live unit: edits tune its type");
  } else if (record.is(kUnit)) {
    subtitle = tr("Placed unit");
  } else if (page_.steps().size() > 2 && page_.parent().parent() != Path(kLevel.map)) {
    subtitle = tr("%1 of %2").arg(subtitle, describePath(level(), page_.parent().parent()));
  }
  title_->setText(title.isEmpty() ? tr("Untitled") : title);
  subtitle_->setText(subtitle);
  subtitle_->setToolTip(plainTip(qt(record.schema().kindHelp)));

  std::string type = record.is(kType) ? record.key() : std::string();
  if (record.is(kUnit) && selection.things.size() == 1) type = record.text(kUnit.type);
  const std::string shown = type.empty() ? ":" + iconOf(record).toStdString() : type;
  if (shown == picturedType_ && pictured_.types().sameAs(level().types()) &&
      pictured_.list(kLevel.teams).sameAs(level().list(kLevel.teams)))
    return;
  picturedType_ = shown;
  pictured_ = level();
  const int side = type.empty() ? 24 : kHeaderPictureSide;
  picture_->setIconSize({side, side});
  picture_->setIcon(type.empty() ? themedIcon(iconOf(record), &ThemeColours::accent)
                                 : QIcon(typePicture(document(), type, side, devicePixelRatioF())));
}

void Inspector::addWeaponBlock() {
  const std::size_t index = weapons_.size();
  const WeaponBlock& block = weapons_.emplace_back(WeaponBlock{
      new QWidget, new Heading(Heading::Style::Group), new RecordForm(subject_, isBasicField), {}});
  tightColumn(block.widget)->addWidget(block.heading);
  block.widget->layout()->addWidget(block.form);
  block.heading->setToolTip(plainTip(tr("Changes reach every unit that has this weapon.")));
  block.heading->buttons()->addWidget(
      iconButton("chevron-right", tr("Go to the weapon"), this,
                 [this, index] { open().reveal(Path(kLevel.weapons) / weapons_[index].key); }));
  connect(block.heading, &Heading::clicked, this, &Inspector::refreshSoon);
  arsenal_->layout()->addWidget(block.widget);
}

void Inspector::showWeapons(const Path& type) {
  const Viewed viewed = subject_.view(type);
  Keys keys;
  if (viewed.schema() == &kType && viewed.shows(kType.weapons)) {
    const FieldState state = viewed.state(kType.weapons);
    if (!state.mixed) keys = std::get<Keys>(state.value);
  }
  const List& all = level().list(kLevel.weapons);
  std::erase_if(keys, [&](const std::string& key) { return !all.indexOf(key); });
  keys.resize(std::min(keys.size(), kMostWeapons));
  while (weapons_.size() < keys.size()) addWeaponBlock();
  for (std::size_t i = 0; i < weapons_.size(); ++i) {
    WeaponBlock& block = weapons_[i];
    setShown(block.widget, i < keys.size());
    if (i >= keys.size()) continue;
    block.key = keys[i];
    block.heading->setWords(tr("Weapon"), qt(all.find(block.key).name()));
    setShown(block.form, block.heading->isChecked());
    if (block.heading->isChecked()) block.form->present(Path(kLevel.weapons) / block.key);
  }
  setShown(arsenal_, !keys.empty());
}

void Inspector::showWanted() {
  for (Path path = std::exchange(subject_.wanted, {}); path != page_ && !path.steps().empty();
       path = path.parent()) {
    for (QWidget* part : findChildren<QWidget*>(qt(path.text()))) {
      if (!part->isVisible()) continue;
      bringIntoView(part, dynamic_cast<FieldRow*>(part));
      return;
    }
  }
}

void Inspector::noteVisit() {
  constexpr std::size_t kMostRemembered = 30;
  const Selection& selection = document().selection();
  if (!visited_.empty() && (visited_.back().things.size() > 1 || visited_.back() == selection))
    visited_.pop_back();
  if (visited_.size() == kMostRemembered) visited_.erase(visited_.begin());
  visited_.push_back(selection);
}

void Inspector::goBack() {
  const auto stillThere = [this](const Selection& selection) {
    return recordAt(level(), selection.record) &&
           (selection.live.empty() || !open().play.isStopped()) &&
           (selection.things.empty() || level().things().indexOf(selection.things.front()));
  };
  visited_.pop_back();
  while (!visited_.empty() && !stillThere(visited_.back())) visited_.pop_back();
  if (visited_.empty()) visited_.emplace_back();
  document().select(Selection(visited_.back()));
  refreshSoon();
}

}  // namespace sandtable::editor
