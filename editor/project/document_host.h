#pragma once

#include "editor/model/current_source.h"
#include "editor/model/document/document.h"

#include "editor/project/scene_saver.h"
#include <QUndoGroup>

namespace diorama {

/// Holds the open documents, one of which is current, and asks the user what New, Open and Close need to
/// know.
class DocumentHost final : public QObject {
    Q_OBJECT

public:
    DocumentHost(const Schema& schema, QWidget& window);
    ~DocumentHost() override;

    /// While none is open, an empty one that stands in.
    Document& document() const { return *current_; }
    const std::vector<std::unique_ptr<Document>>& documents() const { return documents_; }
    CurrentSource& source() { return source_; }
    QUndoGroup& history() { return history_; }
    SceneSaver& saver() { return saver_; }

    /// Where file dialogs begin.
    QString startFolder() const;

    /// With what tells it from the other open ones of its name.
    QString titleOf(const Document& document) const;

    /// Opens a scene without showing it yet. If the user cancels, there is neither a document nor a
    /// diagnostic.
    std::unique_ptr<Document> read(const fs::path& target, Diagnostics& diagnostics);

    /// Has the panels and the undo actions work on the document, or on something in its place.
    void show(UndoableSource& shown);

    /// False if the user would rather stay with the current one.
    bool switchTo(Document& document);

    /// Goes so many documents on, round the end.
    void cycle(int steps);
    void reorder(int from, int to);
    std::ptrdiff_t placeOf(const Document& document) const;

    void newScene();
    bool newSceneIn(const fs::path& projectRoot);
    void askForNewProject();
    void askToOpen();

    /// A scene that is open already becomes the current one.
    bool open(const QString& target) { return openFile(target.toStdString()); }
    bool openFile(const fs::path& target);
    bool openExample(const QString& name);

    /// The document of a file, opened if need be, while the current one stays. Null if it cannot be read.
    Document* openBehind(const fs::path& file);

    /// Null unless that file is open.
    Document* documentOf(const fs::path& file) const;

    /// Merges a file with conflict markers by entity and field, or says why it cannot.
    bool mergeMarkedFile(const fs::path& file);

    /// Shows what `read` gave: the document, or why there is none. For conflict markers, it offers a merge.
    bool adopt(std::unique_ptr<Document> opened, const Diagnostics& diagnostics);

    /// These offer to save unsaved work, and are false if the user would rather stay.
    bool close(Document& document);

    /// Once it is true, the unsaved work that is left has been discarded.
    bool mayCloseAll();

    /// `guard` is asked before the current document is left, and may refuse.
    void setLeaveGuard(std::function<bool()> guard) { leaveGuard_ = std::move(guard); }

Q_SIGNALS:

    /// Before it is first shown.
    void opened(diorama::Document& document);
    void aboutToClose(diorama::Document& document);

    void aboutToSwitch();
    void switched();
    void reordered();

    /// The list of documents, or the name or the modified state of one.
    void titlesChanged();

private:
    bool mayLeave() const { return !leaveGuard_ || leaveGuard_(); }
    bool mayClose(Document& document);
    bool add(std::unique_ptr<Document> document);
    Document& addBehind(std::unique_ptr<Document> document);
    void makeCurrent(Document& document);
    bool offerToMerge(const fs::path& file);
    void followIds(const Document& prefab, const Rewrite& rewrite);

    const Schema& schema_;
    QWidget& window_;
    std::shared_ptr<AssetStores> stores_ = std::make_shared<AssetStores>();
    std::unique_ptr<Document> standIn_;
    std::vector<std::unique_ptr<Document>> documents_;
    Document* current_;
    CurrentSource source_;
    QUndoGroup history_;
    SceneSaver saver_{*this, window_};

    std::function<bool()> leaveGuard_;
};

/// The user's own copy of an example, among their documents. It is made if need be.
Result<fs::path> exampleFolder(const QString& name);

} // namespace diorama
