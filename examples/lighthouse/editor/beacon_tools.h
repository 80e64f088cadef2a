#pragma once

#include "editor/extension/editor_feature.h"

namespace lighthouse {

/// A tool that places beacons, and a panel that lists them.
diorama::EditorFeature beaconTools();

} // namespace lighthouse
