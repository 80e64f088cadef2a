#pragma once

#include "editor/project/document_host.h"

namespace diorama {

/// Exports the game that the current scene belongs to.
class ExportCommand final : public QObject {
    Q_OBJECT

public:
    ExportCommand(DocumentHost& host, QWidget& window) : host_(host), window_(window) {}

    /// Asks for the folder, and offers to save what would otherwise be missing.
    void ask();

    /// Asks nothing. `start` is the project path of the game's first scene, or empty for the project's main
    /// scene, since any other may be a prefab.
    Diagnostics exportTo(const fs::path& folder, const std::string& start, const PlayerFiles& player = {},
                         bool usedOnly = false);

    /// The file that `start` stands for. Empty for an untitled scene.
    fs::path startOf(const std::string& start) const;

Q_SIGNALS:
    /// What was left out.
    void reported(const diorama::Diagnostic& diagnostic);

private:
    /// Bakes what is stale in any scene, with `open` as it is now. False if the user cancels.
    bool bakeFor(const fs::path& scene, const Document* open);

    /// False if the user gives up, or saving fails.
    bool offerToSaveAllBut(const Document* start);

    DocumentHost& host_;
    QWidget& window_;

    /// By the root of the project.
    std::map<fs::path, QString> lastFolders_;
    std::size_t leftOutCount_ = 0;
};

} // namespace diorama
