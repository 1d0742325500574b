#include "editor/panels/map/new_tiles.h"

#include <QDropEvent>
#include <QFileInfo>
#include <QImageReader>
#include <QMimeData>
#include <QPainter>
#include <QPushButton>
#include <QSpinBox>

#include "core/level/drafting/map_edits.h"
#include "editor/canvas/scene/level_scene.h"
#include "editor/document/convert.h"
#include "editor/panels/form/items.h"
#include "editor/panels/map/edit_dialog.h"
#include "editor/panels/widgets.h"
#include "editor/tools/easel.h"

namespace sandtable::editor {
namespace {

void addLayerAboveChosen(OpenLevel& open, const Record& layer, const std::string& label) {
  Easel& easel = Easel::of(open.view);
  const List before = layersOf(open.document.level());
  std::size_t index = easel.layer() ? *before.indexOf(easel.layer().key()) + 1 : before.size();
  // A picture is mostly a backdrop, and would hide the tiles.
  if (layer.is(kImageLayer)) {
    index = std::ranges::distance(
        before.begin(),
        std::ranges::find_if(before, [](const Record& it) { return it.is(kTileLayer); }));
  }
  open.document.edit(
      QObject::tr("Add Layer"),
      withNewLayer(open.document.level(), freshlyNamed(before, layer, label), index));
  const std::string key = layersOf(open.document.level())[index].key();
  easel.set(&Easel::Settings::layer, key);
  open.document.select({.record = layersPath() / key});
}

void addImageLayer(OpenLevel& open, const std::string& picture) {
  addLayerAboveChosen(open, Record(kImageLayer).with(kImageLayer.picture, picture),
                      QFileInfo(qt(picture)).completeBaseName().toStdString());
}

void offerAsTileset(OpenLevel& open, const QString& file) {
  const Level& level = open.document.level();
  const Record tileset = Record(kTileset)
                             .with(kTileset.picture, open.document.pathTo(file))
                             .withLean(kTileset.tileWidth, MapGrid(level).tile.x)
                             .withLean(kTileset.tileHeight, MapGrid(level).tile.y);
  const std::string label = QFileInfo(file).completeBaseName().toStdString();
  askHowToCut(open, freshlyNamed(tilesetsOf(level), tileset, label).withKey({}));
}

void askForPicture(OpenLevel& open, const QString& title,
                   std::function<void(const QString&)> chosen) {
  askForFile(&open.view, FileUse::Open, title, open.document.folder(),
             QObject::tr("Pictures (*.png *.svg *.jpg *.jpeg *.bmp *.gif *.webp)"),
             std::move(chosen));
}

QPixmap cutPreview(const QImage& picture, QSize size, const Record& tileset) {
  constexpr std::uint32_t kMostOutlined = 20'000;
  QPixmap preview(picture.size());
  preview.fill(themeColours().field);
  QPainter painter(&preview);
  painter.drawImage(0, 0, picture);
  painter.scale(1.0 * picture.width() / size.width(), 1.0 * picture.height() / size.height());
  painter.setPen(QPen(themeColours().accent, 0));
  for (std::uint32_t i = 0; i < tileset.get(kTileset.count) && i < kMostOutlined; ++i) {
    const TilePicture tile = pictureOf({tileset, {}, i});
    painter.drawRect(QRectF(tile.x, tile.y, tile.width, tile.height));
  }
  return preview;
}

class PictureDrop final : public QObject {
 public:
  PictureDrop(OpenLevel& open, QWidget& widget) : QObject(&widget), open_(open) {}

  bool eventFilter(QObject* /*watched*/, QEvent* event) override {
    if (event->type() != QEvent::DragEnter && event->type() != QEvent::DragMove &&
        event->type() != QEvent::Drop)
      return false;
    auto& drop = static_cast<QDropEvent&>(*event);
    const QString file = drop.mimeData()->urls().value(0).toLocalFile();
    if (!QImageReader::supportedImageFormats().contains(
            QFileInfo(file).suffix().toLower().toUtf8()) &&
        !file.endsWith(".svg", Qt::CaseInsensitive))
      return false;
    drop.setDropAction(Qt::CopyAction);
    drop.accept();
    if (event->type() == QEvent::Drop) offerAsTileset(open_, file);
    return true;
  }

 private:
  OpenLevel& open_;
};

}  // namespace

void addMeadow(OpenLevel& open) {
  Document& document = open.document;
  editOrExplain(open, QObject::tr("Add Tileset"), [&] {
    const LoadedLevel kit =
        loadLevel(document.table(), document.assets(), "builtin:starters/meadow.sandtable");
    return withTileKit(document.level(), kit.level);
  });
}

void askForTileset(OpenLevel& open) {
  askForPicture(open, QObject::tr("Tileset from a Picture"),
                [&open](const QString& file) { offerAsTileset(open, file); });
}

void askHowToCut(OpenLevel& open, const Record& tileset) {
  constexpr QSize kPreview(440, 320);
  Pictures& pictures = open.view.levelScene().pictures();
  const std::string written(tileset.text(kTileset.picture));
  const std::string path = assetPath(open.document.file(), written);
  const QSize size = pictures.size(path);
  if (size.isEmpty())
    return showFailure(&open.view, QObject::tr("This picture cannot be read"), qt(path));
  const QImage picture =
      pictures.image(path, {}, size.scaled(kPreview, Qt::KeepAspectRatio).expandedTo({1, 1}));
  const bool isNew = tileset.key().empty();

  auto* dialog = new EditDialog(open, isNew ? QObject::tr("New Tileset") : QObject::tr("Cut Tiles"),
                                isNew ? QObject::tr("Add Tileset") : QObject::tr("Cut Tiles"));
  auto* preview = new QLabel;
  preview->setAlignment(Qt::AlignCenter);
  preview->setMinimumSize(kPreview);
  dialog->addWide(preview);
  std::vector<std::pair<const RealField*, QSpinBox*>> numbers;
  for (const RealField* field :
       {&kTileset.tileWidth, &kTileset.tileHeight, &kTileset.margin, &kTileset.spacing})
    numbers.emplace_back(field, dialog->addNumber(*field, limited(tileset, *field)));
  const auto cut = [=] {
    Record now = tileset;
    for (const auto& [field, box] : numbers)
      now = now.withLean(*field, static_cast<double>(box->value()));
    return cutFrom(now, {size.width(), size.height()});
  };
  if (isNew) {
    QObject::connect(dialog->addButton(QObject::tr("Use as Image Layer")), &QPushButton::clicked,
                     dialog, [&open, dialog, written] {
                       dialog->reject();
                       addImageLayer(open, written);
                     });
  }
  dialog->run(EditDialog::Timing::OnAccept, [=](const Level& level) {
    const Record now = cut();
    preview->setPixmap(cutPreview(picture, size, now));
    if (now.get(kTileset.count) == 0) throw Error("No tile of this size fits in the picture.");
    dialog->say(QObject::tr("%L1 tiles in %2 columns, from %3 × %4 px.")
                    .arg(now.getInt(kTileset.count))
                    .arg(now.getInt(kTileset.columns))
                    .arg(size.width())
                    .arg(size.height()));
    return isNew ? withNewTileset(level, now) : withTilesetRecut(level, now);
  });
}

void addTileLayer(OpenLevel& open) { addLayerAboveChosen(open, Record(kTileLayer), "Tiles"); }

void askForImageLayer(OpenLevel& open) {
  askForPicture(open, QObject::tr("New Image Layer"),
                [&open](const QString& file) { addImageLayer(open, open.document.pathTo(file)); });
}

void acceptPictures(OpenLevel& open, QWidget& widget) {
  widget.setAcceptDrops(true);
  widget.installEventFilter(new PictureDrop(open, widget));
}

}  // namespace sandtable::editor
