#pragma once

#include "editor/commands/asset_drop.h"
#include "editor/extension/placer.h"
#include "editor/viewport/panes.h"
#include "editor/widgets/file_drops.h"

namespace diorama {

/// Files that are dragged over the viewport. What a drop would do is shown meanwhile.
class ViewportDrops final : public QObject {
    Q_OBJECT

public:
    ViewportDrops(QWidget& viewport, CurrentSource& source, const Panes& panes, const ToolBar& tools);

    /// Null unless a model or a prefab is being dragged.
    const World* ghosts() { return placer_ ? &placer_->ghosts() : nullptr; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    bool follow(const Files& files, QPoint pixel);
    void aim();
    void end();

    QWidget& viewport_;
    CurrentSource& source_;
    const Panes& panes_;
    const ToolBar& tools_;

    /// The project path of the first file, or empty if it is from elsewhere.
    std::optional<std::string> dragged_;
    QPoint pixel_;
    Qt::KeyboardModifiers modifiers_;
    DropPlace place_;
    std::optional<Placer> placer_;
};

} // namespace diorama
