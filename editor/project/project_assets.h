#pragma once

#include "editor/project/document_host.h"

namespace diorama {

/// What is done to a project's files, in step with the scenes that are open.
class ProjectAssets final : public QObject {
    Q_OBJECT

public:
    ProjectAssets(DocumentHost& host, QWidget& window);

    // Each of these three is an undo step of the current scene, and takes the files and all references back
    // with it.

    void move(const std::string& from, const std::string& to, Gesture gesture = Gesture::None);
    void relink(const Moves& moves);

    /// Names what uses them, and asks.
    void remove(const Names& paths);

    /// A scene in a tab, text in the text editor, and anything else as the desktop sees fit.
    void open(const std::string& path);

    /// In a list at `anchor`, from which each can be visited.
    void showUsages(const std::string& path, QWidget& anchor);

private:
    fs::path root() const { return host_.document().project().root; }
    bool mayChangeFiles();
    Result<void> moveWithReferences(const std::string& from, const std::string& to);
    Result<void> rewriteReferences(const Moves& moves);
    void follow(const Moves& moves, std::size_t rewritten);

    QStringList usersInOpenScenes(const Names& paths) const;

    /// Those in files that are not open.
    std::vector<Usage> usagesOnDisk(const Names& paths) const;

    /// Such as "2 entities in main", or "scripts/door.lua".
    QStringList usersOf(const Names& paths) const;

    DocumentHost& host_;
    QWidget& window_;
};

} // namespace diorama
