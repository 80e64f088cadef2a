#pragma once

#include "editor/extension/editor_feature.h"

namespace diorama {

/// One for each type of field.
void addFieldEditors(EditorFeature& feature);

FieldEditor* makeNumbersEditor(const FieldBinding& binding);
FieldEditor* makeColorEditor(const FieldBinding& binding);
FieldEditor* makeAssetEditor(const FieldBinding& binding);
FieldEditor* makeEntityEditor(const FieldBinding& binding);
FieldEditor* makeListEditor(const FieldBinding& binding);
FieldEditor* makeRecordEditor(const FieldBinding& binding);

} // namespace diorama
