#pragma once

#include "editor/extension/editor_feature.h"

namespace diorama {

/// Asks for the values of some fields, with the inspector's editors. `values` holds those that were set,
/// before and after. False if the user cancels.
bool askForParameters(QWidget& window, const QString& title, const QString& help, const Fields& fields,
                      EntitySource& scene, const EditorFeature& features, Value& values);

} // namespace diorama
