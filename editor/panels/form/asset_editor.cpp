#include <QDir>
#include <QImageReader>
#include <QListWidget>
#include <QMenu>
#include <QWidgetAction>

#include "core/level/edits.h"
#include "editor/document/convert.h"
#include "editor/document/file_assets.h"
#include "editor/panels/form/field_editor.h"
#include "editor/panels/form/menu_field.h"

namespace sandtable::editor {
namespace {

constexpr int kThumbnailSide = 40;

QIcon thumbnailOf(const QString& file, double pixelRatio) {
  if (!QFileInfo(file).isFile()) return {};
  QImageReader reader(file);
  const QSize room = QSize(kThumbnailSide, kThumbnailSide) * pixelRatio;
  reader.setScaledSize(reader.size().scaled(room, Qt::KeepAspectRatio).expandedTo({1, 1}));
  return QPixmap::fromImage(reader.read());
}

/// The bundled animations are rows of frames that are about square.
double framesOfBundled(const QString& path) {
  const bool animated = path.endsWith("-walk.svg") || path.endsWith("/explosion.svg");
  if (!animated || !path.startsWith(qt(kBuiltinPrefix))) return 1;
  const QSizeF size = QImageReader(":/sprites/" + path.section('/', -1)).size();
  return qRound(size.width() / size.height());
}

/// A picture or a sound: bundled, or the designer's own file.
class AssetEditor final : public FieldEditor {
 public:
  AssetEditor(Subject& subject, const Field& field) : FieldEditor(subject, field) {
    addControl(box_);
    box_->fill = [this](QMenu& menu) { fill(menu); };
  }

 private:
  [[nodiscard]] bool isPicture() const { return field_.kind == FieldKind::Picture; }

  static std::string bundledPath(const QFileInfo& file) {
    return std::string(kBuiltinPrefix) + file.filePath().mid(2).toStdString();
  }

  void fill(QMenu& menu) {
    menu.addAction(themedIcon("open"), tr("From a File…"), this, [this] { browse(); });
    menu.addAction(tr("None"), this, [this] { set(std::string()); });
    menu.addSeparator();
    if (isPicture()) {
      addGallery(menu);
      return;
    }
    for (const QFileInfo& file : QDir(":/sounds").entryInfoList()) {
      const std::string path = bundledPath(file);
      addOption(menu, file.completeBaseName(), Value(path) == state().value,
                [this, path] { set(path); });
    }
  }

  /// The field beside this one that counts its frames, if any.
  [[nodiscard]] const Field* framesField() const {
    if (&field_ == &kLook.picture) return &kLook.frames;
    return &field_ == &kEffect.picture ? &kEffect.frames : nullptr;
  }

  void setFile(const std::string& path) {
    // The count for a file of the designer's own is theirs to give, and theirs to keep.
    const bool counted =
        path.starts_with(kBuiltinPrefix) || valueText(state().value).starts_with(kBuiltinPrefix);
    if (framesField() == nullptr || !counted) return set(path);
    const Path at = state().path;
    const Level pictured =
        subject_.changed(subject_.level(), at, [&](const Value&) { return Value(path); });
    subject_.document().edit(
        tr("Change %1").arg(qt(field_.label)),
        subject_.changed(pictured, at.parent() / *framesField(),
                         [&](const Value&) { return Value(framesOfBundled(qt(path))); }));
  }

  void addGallery(QMenu& menu) {
    auto* gallery = new QListWidget;
    gallery->setObjectName("gallery");
    gallery->setAccessibleName(tr("Bundled pictures"));
    gallery->setViewMode(QListView::IconMode);
    gallery->setMovement(QListView::Static);
    gallery->setIconSize({kThumbnailSide, kThumbnailSide});
    gallery->setGridSize({kThumbnailSide + 10, kThumbnailSide + 10});
    gallery->setFixedSize(gallery->gridSize().width() * 8 + 16, gallery->gridSize().height() * 6);
    for (const QFileInfo& file :
         QDir(":/sprites").entryInfoList() + QDir(":/tiles").entryInfoList()) {
      auto* item =
          new QListWidgetItem(thumbnailOf(file.filePath(), devicePixelRatioF()), {}, gallery);
      item->setToolTip(file.completeBaseName());
      item->setSizeHint(gallery->gridSize());
      item->setData(Qt::UserRole, qt(bundledPath(file)));
    }
    const auto choose = [this, &menu](QListWidgetItem* item) {
      setFile(item->data(Qt::UserRole).toString().toStdString());
      menu.close();
    };
    connect(gallery, &QListWidget::itemClicked, this, choose);
    connect(gallery, &QListWidget::itemActivated, this, choose);
    auto* holder = new QWidgetAction(&menu);
    holder->setDefaultWidget(gallery);
    menu.addAction(holder);
  }

  void browse() {
    const QString filter = isPicture()
                               ? tr("Pictures (*.png *.svg *.jpg *.jpeg *.bmp *.gif *.webp)")
                               : tr("Sounds (*.wav)");
    askForFile(this, FileUse::Open, qt(field_.label), subject_.document().folder(), filter,
               [this](const QString& file) { setFile(subject_.document().pathTo(file)); });
  }

  void display(bool changed) override {
    const std::string path = state().mixed ? std::string() : valueText(state().value);
    box_->present(qt(path).section('/', -1),
                  placeholder().isEmpty() ? tr("choose…") : placeholder());
    if (changed && isPicture()) {
      box_->setIcon(
          thumbnailOf(qtPath(assetPath(subject_.document().file(), path)), devicePixelRatioF()));
    }
  }

  MenuField* box_ = new MenuField;
};

}  // namespace

FieldEditor* makeAssetEditor(Subject& subject, const Field& field) {
  return new AssetEditor(subject, field);
}

}  // namespace sandtable::editor
