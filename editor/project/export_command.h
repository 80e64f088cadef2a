#pragma once

#include "editor/project/document_host.h"
#include "editor/project/site_server.h"

namespace diorama {

/// Exports the game that the current scene belongs to.
class ExportCommand final : public QObject {
    Q_OBJECT

public:
    /// Reports the files of a project that a browser could not use.
    using WebCheck = void (*)(const fs::path& root, const std::vector<fs::path>& files, Diagnostics&);

    ExportCommand(DocumentHost& host, QWidget& window, WebCheck webCheck)
        : host_(host), window_(window), webCheck_(webCheck) {}

    /// Asks for the folder, and offers to save what would otherwise be missing.
    void ask();

    /// Exports the game from the current scene on, serves it, and opens it in the user's browser.
    void playInBrowser();

    /// Asks nothing. `start` is the project path of the game's first scene, or empty for the project's main
    /// scene, since any other may be a prefab.
    Diagnostics exportTo(const fs::path& folder, const std::string& start, const Player& player = {},
                         bool usedOnly = false);

    /// The file that `start` stands for. Empty for an untitled scene.
    fs::path startOf(const std::string& start) const;

Q_SIGNALS:
    /// What was left out.
    void reported(const diorama::Diagnostic& diagnostic);

    /// Says where the browser finds the game.
    void served(const QString& text);

private:
    /// Gives the errors alone.
    Diagnostics write(const fs::path& folder, const fs::path& scene, const Player& player,
                      ExportOptions options);

    /// Where the last export for that platform went, or else the first should.
    QString folderFor(Platform platform) const;

    /// Bakes what is stale in any scene, with `open` as it is now. False if the user cancels.
    bool bakeFor(const fs::path& scene, const Document* open);

    /// False if the user gives up, or saving fails.
    bool offerToSaveAllBut(const Document* start);

    DocumentHost& host_;
    QWidget& window_;
    WebCheck webCheck_;

    /// It stays for the next play, since a browser keeps a game's storage by its port.
    std::unique_ptr<SiteServer> server_;

    /// By the root of the project.
    std::map<std::pair<fs::path, Platform>, QString> lastFolders_;
    std::size_t leftOutCount_ = 0;
};

} // namespace diorama
