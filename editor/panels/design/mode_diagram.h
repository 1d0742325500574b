#pragma once

#include <QWidget>
#include <functional>
#include <optional>

namespace sandtable::editor {

/// Draws a state machine. A click picks a mode, and a drag from one to another joins them.
class ModeDiagram : public QWidget {
 public:
  struct Node {
    QString title;
    QString detail;
    qint64 units = -1;  ///< Negative outside play.
    bool lit = false;   ///< The selected live unit is in it.
    bool chosen = false;

    friend bool operator==(const Node&, const Node&) = default;
  };
  struct Arrow {
    std::size_t from;
    std::size_t to;
    QString words;

    friend bool operator==(const Arrow&, const Arrow&) = default;
  };

  void present(std::vector<Node> nodes, std::vector<Arrow> arrows, const QString& whenEmpty);
  [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }
  [[nodiscard]] QRectF boxOf(std::size_t node) const;

  std::function<void(std::size_t node)> picked;
  std::function<void(std::size_t from, std::size_t to)> joined;
  std::function<void(std::size_t node, QPoint globalPosition)> menuWanted;

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void contextMenuEvent(QContextMenuEvent* event) override;

 private:
  [[nodiscard]] std::optional<std::size_t> nodeAt(QPointF position) const;
  /// Returns where its words go.
  QPointF paintArrow(QPainter& painter, const Arrow& arrow) const;
  void paintNode(QPainter& painter, std::size_t index) const;

  std::vector<Node> nodes_;
  std::vector<Arrow> arrows_;
  QString whenEmpty_;
  std::optional<std::size_t> dragFrom_;
  QPointF dragTo_;
};

}  // namespace sandtable::editor
