#pragma once

#include "editor/model/current_source.h"
#include "editor/panels/timeline/key_sheet.h"

#include <QWidget>

namespace diorama {

/// Draws a timeline's ruler and its keys, as rows or as one track's curves, and lets them be dragged.
class TimelineView final : public QWidget {
    Q_OBJECT

public:
    explicit TimelineView(CurrentSource& source);

    /// Empty for none.
    void setTimeline(const std::string& id);
    void setTime(float seconds);
    void setShowsCurves(bool shows);
    void refresh();

    std::size_t row() const { return row_; }
    const std::optional<KeyPlace>& selected() const { return selected_; }
    void select(const KeyPlace& place);

    /// Where a time is drawn in a row, and where one number of a key is drawn as a curve.
    QPoint placeOf(std::size_t row, double seconds) const;
    QPoint curvePlaceOf(const Value& key, std::size_t lane) const;

Q_SIGNALS:
    void scrubbed(float seconds);
    void selectionChanged();
    void keyWanted(std::size_t row, float seconds);
    void deletionWanted();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Drag {
        KeySheet start;
        KeyPlace place;
        std::optional<std::size_t> lane;
        QPoint pressedAt;
        std::optional<KeySheet> moved;
    };

    const Timeline* timeline() const;
    bool showsCurves() const;
    double timeAt(int x) const;
    double yOf(double value) const;
    void grabKeyAt(QPoint place);
    void fit();

    void paintRuler(QPainter& painter) const;
    void paintRows(QPainter& painter, const KeySheet& sheet) const;
    void paintCurves(QPainter& painter, const KeySheet& sheet) const;
    void paintKey(QPainter& painter, QPoint place, const QColor& color, bool isSelected) const;

    CurrentSource& source_;
    std::string id_;
    float time_ = 0;
    bool wantsCurves_ = false;

    std::size_t row_ = 0;
    std::optional<KeyPlace> selected_;
    std::optional<Drag> drag_;
    bool isScrubbing_ = false;

    /// What the width and the height stand for. They stay as they are during a drag.
    double span_ = 2;
    double lowest_ = 0;
    double highest_ = 1;
};

} // namespace diorama
