#pragma once

#include "editor/extension/editor_feature.h"

#include <QStatusBar>

namespace diorama {

class Rewind;

/// Shows notices, and between them a hint about the keys. The features' statuses stand at its right.
class StatusBar final : public QStatusBar {
    Q_OBJECT

public:
    StatusBar(CurrentSource& source, Rewind& rewind, const EditorFeature& features);

private:
    void addHint(Rewind& rewind);
    void addStatus(QWidget* status);
};

} // namespace diorama
