#pragma once

#include "editor/model/entity_source.h"
#include <QMimeData>

namespace diorama {

/// Dragged entities mean something only in this process, so they are carried as they are.
class DraggedIds final : public QMimeData {
public:
    static constexpr const char* kType = "application/x-diorama-entity-ids";

    explicit DraggedIds(Ids dragged) : ids(std::move(dragged)) { setData(kType, {}); }

    const Ids ids;
};

/// Lets rows of the hierarchy be dropped on a widget. `take` is called after the drag has ended.
void acceptEntityDrops(QWidget& widget, std::function<void(const Ids&, QPoint)> take);

} // namespace diorama
