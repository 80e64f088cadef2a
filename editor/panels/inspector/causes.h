#pragma once

#include "editor/model/entity_source.h"
#include "engine/history/inquiry.h"
#include <QLabel>

namespace diorama {

/// Why the component or the item at a path is not live, as rich text with links. Empty if it is live.
QString reasonsText(const EntitySource& source, Entity entity, const Path& path,
                    const std::vector<Obstacle>& obstacles);

/// Has the links of such a text lead to their entity, frame or line.
void followCauseLinks(QLabel& label, EntitySource& source);

/// While a game plays, gives a widget a context menu with the latest changes of the selected entity's value
/// at a path.
void offerHistory(QWidget& widget, EntitySource& source, const Path& path);

} // namespace diorama
