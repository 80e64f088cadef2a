#pragma once

#include <QListView>

namespace diorama {

/// A grid of thumbnails with names, from which several can be dragged.
QListView* makeTileView();

/// As such a grid, or as columns of small rows.
void showAsList(QListView& view, bool asList);

} // namespace diorama
