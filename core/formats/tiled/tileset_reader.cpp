#include "core/formats/tiled/tileset_reader.h"

#include <fmt/format.h>

#include <cmath>

#include "core/formats/native.h"

namespace sandtable::tiled {
namespace {

Point anchorNamed(std::string_view alignment) {
  if (alignment.empty() || alignment == "unspecified") return {0, 1};
  const auto share = [](bool start, bool end) { return start ? 0.0 : end ? 1.0 : 0.5; };
  return {share(alignment.ends_with("left"), alignment.ends_with("right")),
          share(alignment.starts_with("top"), alignment.starts_with("bottom"))};
}

/// Whether the tileset's runs give exactly these terrains.
bool givesTerrains(const Record& tileset, const std::map<std::uint32_t, std::string>& terrains) {
  double covered = 0;
  for (const Record& run : tileset.get(kTileset.runs)) {
    if (run.has(kTileRun.terrain)) covered += run.get(kTileRun.count);
  }
  return covered == static_cast<double>(terrains.size()) &&
         std::ranges::all_of(terrains, [&](const auto& entry) {
           return terrainOf({tileset, {}, entry.first}) == entry.second;
         });
}

}  // namespace

std::string picturePath(pugi::xml_node image, const std::string& file, exchange::Draft& draft,
                        std::string_view place) {
  if (!image.child("data").empty())
    draft.notes.add(place, "a picture embedded in the map is not read; save it as a file");
  return draft.pathFor(file, textIn(image, "source"));
}

TilesetsByGid TilesetReader::readAll(pugi::xml_node owner, const std::string& file) {
  TilesetsByGid tilesets;
  for (const pugi::xml_node node : owner.children("tileset")) {
    const int first = wholeIn(node, "firstgid", 1);
    if (first < 1 || first > static_cast<int>(Tile::kNumberMask))
      throw Error(fmt::format("a tileset's firstgid cannot be {}", first));
    const std::string source = textIn(node, "source");
    tilesets[first] =
        source.empty()
            ? std::make_shared<const ReadTileset>(read(node, file))
            : external(assetPath(draft_.request.levelFile, draft_.pathFor(file, source)));
  }
  return tilesets;
}

std::shared_ptr<const ReadTileset> TilesetReader::external(const std::string& file) {
  std::shared_ptr<const ReadTileset>& known = external_[file];
  if (known) return known;
  std::string bytes;
  try {
    bytes = draft_.request.assets.read(file);
  } catch (const Error& error) {
    draft_.notes.add("", fmt::format("{}; placeholders stand in for its tiles", error.what()));
    ReadTileset missing;
    missing.record =
        Record(kTileset).with(kTileset.label, std::filesystem::path(file).stem().string());
    return known = std::make_shared<const ReadTileset>(std::move(missing));
  }
  return known = within(file, [&] {
           return std::make_shared<const ReadTileset>(
               read(parseFile(file, bytes, "tileset").child("tileset"), file));
         });
}

Record TilesetReader::withSheet(Record record, pugi::xml_node node, const std::string& file,
                                std::string_view place) {
  const pugi::xml_node image = node.child("image");
  const std::string path = picturePath(image, file, draft_, place);
  // The picture decides, as in Tiled: the file's own counts go stale when an artist extends it.
  const PictureSize written{wholeIn(image, "width"), wholeIn(image, "height")};
  const PictureSize size = draft_.pictureSize(place, path).value_or(written);
  const auto fitting = [&](int pixels, const RealField& side) {
    const double spacing = record.get(kTileset.spacing);
    return std::max(0.0, std::floor((pixels - record.get(kTileset.margin) + spacing) /
                                    (record.get(side) + spacing)));
  };
  const double columns =
      size.width > 0 ? fitting(size.width, kTileset.tileWidth) : wholeIn(node, "columns");
  const double count = size.width > 0 ? columns * fitting(size.height, kTileset.tileHeight)
                                      : wholeIn(node, "tilecount");
  record = draft_.withNumber(place, record, kTileset.columns, std::max(1.0, columns));
  record = draft_.withNumber(place, record, kTileset.count, count).withLean(kTileset.picture, path);
  const std::optional<Colour> transparent = colourIn(image, "trans");
  return transparent ? record.with(kTileset.transparent, colourText(*transparent)) : record;
}

ReadTileset::TileData TilesetReader::readTile(pugi::xml_node node, const std::string& file,
                                              std::string_view place) {
  ReadTileset::TileData tile{
      Record(kTileDetail), {}, propertiesAndClassOf(node, file, draft_, place)};
  if (const pugi::xml_node image = node.child("image")) {
    TilePicture picture{picturePath(image, file, draft_, place), wholeIn(node, "x"),
                        wholeIn(node, "y"), wholeIn(node, "width"), wholeIn(node, "height")};
    const PictureSize written{wholeIn(image, "width"), wholeIn(image, "height")};
    const std::optional<PictureSize> found = draft_.pictureSize(place, picture.path);
    const PictureSize size = found.value_or(written);
    if (picture.width <= 0 || picture.height <= 0)
      picture = {picture.path, 0, 0, size.width, size.height};
    tile.size = {1.0 * picture.width, 1.0 * picture.height};
    if (found && picture == TilePicture{picture.path, 0, 0, size.width, size.height})
      picture = {picture.path};
    tile.detail = withCroppedPicture(tile.detail, kTileDetail.picture, kTileDetail.crop, picture);
  }
  std::vector<Record> frames;
  for (const pugi::xml_node frame : node.child("animation").children("frame")) {
    const Record shown =
        draft_.withNumber(place, Record(kTileFrame), kTileFrame.index, wholeIn(frame, "tileid"));
    frames.push_back(
        draft_.withNumber(place, shown, kTileFrame.duration, realIn(frame, "duration") / 1000));
  }
  tile.detail = tile.detail.withLean(kTileDetail.frames, List(std::move(frames)));
  if (!node.child("objectgroup").child("object").empty())
    draft_.notes.add(
        place,
        "the collision shapes of tiles are not kept; a \"blocking\" property blocks a whole tile");
  return tile;
}

Record TilesetReader::withTiles(ReadTileset& tileset, std::string_view place,
                                const std::string& native) {
  Record record = tileset.record;
  std::vector<Record> details;
  std::map<std::uint32_t, std::string> terrains;
  for (auto& [index, tile] : tileset.tiles) {
    if (std::string terrain = draft_.terrainFrom(place, tile.properties); !terrain.empty())
      terrains[index] = std::move(terrain);
    const Record detail =
        tile.detail.withLean(kTileDetail.properties, exchange::propertyList(tile.properties));
    if (!detail.assignments().empty())
      details.push_back(detail.withLean(kTileDetail.index, 1.0 * index));
    // The ids in a collection of pictures may have gaps.
    if (!record.has(kTileset.picture) && index >= record.get(kTileset.count))
      record = record.with(kTileset.count, index + 1.0);
  }
  record = record.withLean(kTileset.details, List(std::move(details)));

  const Record exported =
      native.empty() ? Record() : readNativeItem(draft_.request.table, kMap.tilesets, native);
  if (exported && givesTerrains(exported, terrains) && draft_.request.into == nullptr)
    return record.withLean(kTileset.runs, exported.get(kTileset.runs));
  std::vector<Record> runs = exchange::terrainRuns(terrains).items();
  for (const Record& run : exported.get(kTileset.runs)) {
    if (run.get(kTileRun.autoEdges)) runs.push_back(run.with(kTileRun.terrain, {}));
  }
  return record.withLean(kTileset.runs, List(std::move(runs)));
}

ReadTileset TilesetReader::read(pugi::xml_node node, const std::string& file) {
  const std::string place = fmt::format("tileset \"{}\"", textIn(node, "name"));
  return within(place, [&] {
    Record record = Record(kTileset).withLean(kTileset.label, textIn(node, "name"));
    const auto copy = [&](const RealField& field, pugi::xml_node from, const char* name) {
      // An empty collection of pictures says that its tiles are 0 or 1 px wide.
      record = draft_.withNumber(place, record, field, std::max(realIn(from, name), field.min));
    };
    copy(kTileset.tileWidth, node, "tilewidth");
    copy(kTileset.tileHeight, node, "tileheight");
    copy(kTileset.margin, node, "margin");
    copy(kTileset.spacing, node, "spacing");
    copy(kTileset.offsetX, node.child("tileoffset"), "x");
    copy(kTileset.offsetY, node.child("tileoffset"), "y");
    if (textIn(node, "tilerendersize") == "grid")
      record = record.with(
          kTileset.fit, textIn(node, "fillmode") == "preserve-aspect-fit" ? "contain" : "stretch");
    if (!node.child("image").empty()) record = withSheet(record, node, file, place);
    for (const char* name : {"wangsets", "terraintypes", "terrains"}) {
      if (!node.child(name).first_child().empty())
        draft_.notes.add(place, "Tiled's terrain brushes are not kept");
    }

    ReadTileset tileset;
    tileset.anchor = anchorNamed(textIn(node, "objectalignment"));
    exchange::Properties properties = propertiesAndClassOf(node, file, draft_, place);
    tileset.id = exchange::takeProperty(properties, exchange::kIdProperty);
    const std::string native = exchange::takeProperty(properties, exchange::kNativeProperty);
    tileset.record = record.withLean(kTileset.properties, exchange::propertyList(properties));
    for (const pugi::xml_node tileNode : node.children("tile")) {
      const int index = wholeIn(tileNode, "id");
      if (index < 0 || index >= static_cast<int>(Tile::kNumberMask))
        throw Error(fmt::format("a tile's id cannot be {}", index));
      ReadTileset::TileData read = readTile(tileNode, file, place);
      const auto [entry, added] = tileset.tiles.try_emplace(index, read);
      if (added) continue;
      // Old JSON lists a tile once for its picture and once for its properties.
      exchange::inherit(entry->second.properties, read.properties);
      if (!read.detail.assignments().empty())
        entry->second = {read.detail, read.size, entry->second.properties};
    }
    tileset.record = withTiles(tileset, place, native);
    return tileset;
  });
}

}  // namespace sandtable::tiled
