#include "editor/window/welcome_page.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QListWidget>
#include <QPixmapCache>
#include <QPushButton>

#include "editor/canvas/render.h"
#include "editor/document/convert.h"
#include "editor/panels/form/heading.h"
#include "editor/panels/widgets.h"
#include "editor/window/workspace.h"

namespace sandtable::editor {
namespace {

constexpr QSize kExamplePicture(224, 140);

/// Queued, since opening a level deletes this page.
void openLater(Workspace& workspace, const QString& name) {
  QTimer::singleShot(0, &workspace, [&workspace, name] { workspace.open(name); });
}

QWidget* makeStartColumn(Workspace& workspace) {
  auto* start = new QWidget;
  start->setFixedWidth(230);
  QBoxLayout* column = tightColumn(start, 6);
  auto* name = new LineLabel("Sandtable");
  embolden(name, 2);
  column->addWidget(name);
  column->addWidget(
      plainLabel(QObject::tr("Design a game, press Play, and tune it while it runs."), "faint"));
  column->addSpacing(12);
  auto* fresh = new QPushButton(QObject::tr("New Level"));
  fresh->setProperty("role", "primary");
  auto* existing = new QPushButton(QObject::tr("Open…"));
  QObject::connect(fresh, &QPushButton::clicked, &workspace, &Workspace::newLevel,
                   Qt::QueuedConnection);
  QObject::connect(existing, &QPushButton::clicked, &workspace, &Workspace::askAndOpen);
  column->addWidget(fresh);
  column->addWidget(existing);
  column->addSpacing(12);
  if (!recentFiles().isEmpty()) column->addWidget(plainLabel(QObject::tr("Recent"), "heading"));
  for (const QString& file : recentFiles()) {
    auto* link = new Heading(Heading::Style::Link);
    link->setIconName("open");
    link->setWords(QFileInfo(file).completeBaseName(), QFileInfo(file).path());
    link->setToolTip(plainTip(file));
    QObject::connect(link, &Heading::clicked, link,
                     [&workspace, file] { openLater(workspace, file); });
    column->addWidget(link);
  }
  column->addStretch(1);
  return start;
}

/// A moment of the example playing itself, cropped to fill the picture.
QPixmap examplePicture(const Workspace& workspace, const QString& file) {
  constexpr sim::Tick kMoment = 12 * kTicksPerSecond;
  const double ratio = workspace.devicePixelRatioF();
  const QString key = QString("%1@%2").arg(file).arg(ratio);
  QPixmap picture;
  if (QPixmapCache::find(key, &picture)) return picture;
  Document example(workspace.table(), workspace.assets(),
                   loadLevel(workspace.table(), workspace.assets(), file.toStdString()));
  QRect crop({}, kExamplePicture * ratio);
  const QImage whole =
      renderPlayed(example, kMoment, {.autopilot = true})
          .scaled(crop.size(), Qt::KeepAspectRatioByExpanding, Qt::SmoothTransformation);
  crop.moveCenter(whole.rect().center());
  picture = QPixmap::fromImage(whole.copy(crop));
  picture.setDevicePixelRatio(ratio);
  QPixmapCache::insert(key, picture);
  return picture;
}

/// One at a time, so that the page answers meanwhile.
void paintExamplesFrom(const Workspace& workspace, QListWidget* gallery, int row) {
  constexpr int kBreathMs = 30;
  if (row == gallery->count()) return;
  QTimer::singleShot(kBreathMs, gallery, [&workspace, gallery, row] {
    QListWidgetItem* item = gallery->item(row);
    const QPixmap picture = examplePicture(workspace, item->data(Qt::UserRole).toString());
    QIcon icon(picture);
    icon.addPixmap(picture, QIcon::Selected);
    item->setIcon(icon);
    paintExamplesFrom(workspace, gallery, row + 1);
  });
}

QWidget* makeExampleGallery(Workspace& workspace) {
  auto* gallery = new QListWidget;
  gallery->setObjectName("examples");
  gallery->setViewMode(QListView::IconMode);
  gallery->setMovement(QListView::Static);
  gallery->setResizeMode(QListView::Adjust);
  gallery->setIconSize(kExamplePicture);
  gallery->setSpacing(4);
  QPixmap blank(kExamplePicture);
  blank.fill(themeColours().card);
  for (const QString& name : exampleOrder(workspace.assets())) {
    const Level level =
        loadLevel(workspace.table(), workspace.assets(), exampleFile(name).toStdString()).level;
    auto* item = new QListWidgetItem(blank, qt(level.root().name()), gallery);
    item->setData(Qt::UserRole, exampleFile(name));
    item->setToolTip(plainTip(qt(level.root().text(kLevel.description))));
    item->setSizeHint(kExamplePicture + QSize(12, 36));
  }
  paintExamplesFrom(workspace, gallery, 0);
  const auto choose = [&workspace, gallery](const QListWidgetItem* item) {
    gallery->setEnabled(false);
    openLater(workspace, item->data(Qt::UserRole).toString());
  };
  QObject::connect(gallery, &QListWidget::itemClicked, gallery, choose);
  QObject::connect(gallery, &QListWidget::itemActivated, gallery, [gallery, choose](auto* item) {
    if (gallery->isEnabled()) choose(item);
  });
  return gallery;
}

}  // namespace

WelcomePage::WelcomePage(Workspace& workspace) {
  setObjectName(kName);
  setAutoFillBackground(true);
  QBoxLayout* row = tightRow(this, 36);
  row->setContentsMargins(40, 36, 24, 16);
  row->addWidget(makeStartColumn(workspace));
  QBoxLayout* examples = tightColumn(nullptr, 8);
  QLabel* heading = plainLabel(tr("Examples"), "title");
  heading->setIndent(10);
  examples->addWidget(heading);
  examples->addWidget(makeExampleGallery(workspace), 1);
  row->addLayout(examples, 1);
}

}  // namespace sandtable::editor
