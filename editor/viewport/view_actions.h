#pragma once

#include "editor/model/current_source.h"
#include "engine/render/view.h"
#include <QAction>

namespace diorama {

class Viewport;

/// The commands and switches that choose what a Viewport shows.
class ViewActions final : public QObject {
    Q_OBJECT

public:
    ViewActions(Viewport& viewport, CurrentSource& source);

    /// Frame the selection, look through the cameras, split the view, and show the grid, the guides and
    /// statistics.
    QList<QAction*> mainActions() const { return {frame_, gameView_, split_, grid_, guides_, statistics_}; }

    /// The sides to look from, and the ways to shade.
    QList<QAction*> lookActions() const { return lookActions_; }
    /// Drop to the floor, and align with the view.
    QList<QAction*> placementActions() const { return placementActions_; }

    bool looksThroughCameras() const { return gameView_->isChecked(); }
    void lookThroughCameras(bool on) { gameView_->setChecked(on); }
    bool showsGrid() const { return grid_->isChecked(); }
    bool showsAllGuides() const { return guides_->isChecked(); }
    bool showsStatistics() const { return statistics_->isChecked(); }
    Shading shading() const { return shading_; }

Q_SIGNALS:
    void splitToggled(bool isSplit);
    void gameViewToggled(bool looksThroughCameras);

private:
    QAction* makeAction(const char* name, const QString& text, const QKeySequence& keys,
                        std::optional<bool> checked = {});
    void addLookActions();
    void alignWithView();

    Viewport& viewport_;
    CurrentSource& source_;

    QAction* frame_;
    QAction* gameView_;
    QAction* split_;
    QAction* grid_;
    QAction* guides_;
    QAction* statistics_;

    QList<QAction*> lookActions_;
    QList<QAction*> placementActions_;

    Shading shading_ = Shading::Lit;
};

} // namespace diorama
