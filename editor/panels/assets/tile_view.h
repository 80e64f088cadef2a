#pragma once

#include <QListView>

namespace diorama {

/// A grid of thumbnails with names, from which several can be dragged.
QListView* makeTileView();

} // namespace diorama
