#pragma once

#include "editor/shell/document_host.h"

namespace diorama {

/// What is done to a project's files, in step with the scenes that are open.
class ProjectAssets final : public QObject {
    Q_OBJECT

public:
    ProjectAssets(DocumentHost& host, QWidget& window) : host_(host), window_(window) {}

    void move(const std::string& from, const std::string& to);
    void relink(const Moves& moves);

    /// A scene in a tab, text in the text editor, and anything else as the desktop sees fit.
    void open(const std::string& path);

    /// In a list at `anchor`, from which each can be visited.
    void showUsages(const std::string& path, QWidget& anchor);

private:
    fs::path root() const { return host_.document().project().root; }
    bool mayRewrite();
    void follow(const Moves& moves, std::size_t rewritten);

    DocumentHost& host_;
    QWidget& window_;
};

} // namespace diorama
