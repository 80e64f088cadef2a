#pragma once

#include "editor/project/document_host.h"

namespace diorama {

/// Exports the current scene, or the running game, as one glTF file.
class GltfExportCommand final : public QObject {
    Q_OBJECT

public:
    GltfExportCommand(DocumentHost& host, QWidget& window) : host_(host), window_(window) {}

    /// Asks for the file. With `selectionOnly` it takes the selected entities and all below them.
    void ask(bool selectionOnly);

    /// Asks nothing, so it replaces only an earlier export.
    Result<void> exportTo(const fs::path& file);

private:
    Result<void> write(const fs::path& file, const Ids& ids);

    DocumentHost& host_;
    QWidget& window_;
    QString lastFolder_;
};

} // namespace diorama
