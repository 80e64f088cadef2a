#pragma once

#include "editor/project/document_host.h"

namespace diorama {

/// What is done to prefabs' files from a scene that holds them.
class PrefabCommands final : public QObject {
    Q_OBJECT

public:
    PrefabCommands(DocumentHost& host, QWidget& window);

    /// Asks for the name of the file.
    void makeFromSelection();

private:
    /// The prefab is changed in a tab of its own, where that can be undone, and saved.
    Result<QString> apply(const std::vector<Override>& overrides);

    DocumentHost& host_;
    QWidget& window_;
};

} // namespace diorama
