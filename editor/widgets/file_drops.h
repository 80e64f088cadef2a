#pragma once

#include "assets/files.h"

#include <QRect>

class QWidget;

namespace diorama {

using Files = std::vector<fs::path>;

/// Lets files be dropped on a widget, from the desktop or the Assets panel. It is always a copy to their
/// source. `target` gives the part of the widget to outline, or an empty one to refuse. `take` is called
/// after the drag has ended.
void acceptFileDrops(QWidget& widget, std::function<QRect(const Files&, QPoint)> target,
                     std::function<void(const Files&, QPoint)> take);

} // namespace diorama
