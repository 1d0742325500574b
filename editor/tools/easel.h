#pragma once

#include "core/level/drafting/ink.h"
#include "editor/canvas/canvas_view.h"

namespace sandtable::editor {

/// What a canvas's painting and placing tools share: the layer, the ink and the symmetry.
class Easel : public QObject {
  Q_OBJECT

 public:
  static constexpr int kLargestBrush = 64;

  struct Settings {
    std::string layer;
    std::optional<Ink> ink;
    int brushSize = 1;
    bool autoEdges = true;
    SymmetryKind symmetry = SymmetryKind::None;
  };

  /// Each view has one, as its child.
  static Easel& of(CanvasView& view);

  [[nodiscard]] const Settings& settings() const { return settings_; }
  template <class Member, class Given>
  void set(Member Settings::* member, Given&& value) {
    if (settings_.*member == value) return;
    settings_.*member = std::forward<Given>(value);
    view_.refresh();
    emit changed();
  }

  /// The chosen layer or, if that is gone, the topmost tile layer. Null when there is none.
  [[nodiscard]] Record layer() const;
  /// Why the layer cannot be painted; empty if it can.
  [[nodiscard]] QString layerRefusal() const;
  /// About the middle of the world.
  [[nodiscard]] Symmetry symmetry() const;
  /// The things, and their copies under the symmetry.
  [[nodiscard]] std::vector<Record> withCopies(std::span<const Record> things) const;
  /// Adds them under new ids, which it returns.
  Keys place(const QString& what, std::vector<Record> things, Gesture gesture = Gesture::None);

  /// The axes or spokes of the symmetry.
  void paintGuides(QPainter& painter) const;
  /// Things that are not placed yet.
  void paintDrafts(QPainter& painter, std::span<const Record> things) const;

 signals:
  void changed();

 private:
  explicit Easel(CanvasView& view);
  void dropStaleInk(const Level& before);

  CanvasView& view_;
  Settings settings_;
};

}  // namespace sandtable::editor
