#pragma once

#include "editor/document/document.h"
#include "editor/source/current_source.h"

#include <QUndoGroup>

namespace diorama {

/// Holds the open document, and asks the user what New, Open, Save and Export need to know.
class DocumentHost final : public QObject {
    Q_OBJECT

public:
    DocumentHost(const Schema& schema, QWidget& window);

    Document& document() const { return *document_; }
    CurrentSource& source() { return source_; }
    QUndoGroup& history() { return history_; }

    /// Where file dialogs begin.
    QString startFolder() const;
    /// "Untitled" until it is saved.
    QString title() const;

    /// Has the panels and the undo actions work on the document, or on something in its place.
    void show(UndoableSource& shown);

    void newScene();
    void askToOpen();
    bool open(const QString& target);

    /// Shows what Document::open gave: the document, or why there is none.
    bool adopt(std::unique_ptr<Document> opened, const Diagnostics& diagnostics);

    bool save();
    bool saveAs();
    /// Asks nothing.
    Result<void> saveTo(const fs::path& file);
    void exportScene();

    /// Offers to save unsaved work. False if the user would rather stay.
    bool mayClose();
    /// `guard` is asked before that, and may refuse too.
    void setCloseGuard(std::function<bool()> guard) { closeGuard_ = std::move(guard); }

Q_SIGNALS:

    void aboutToSwitch();
    void switched();
    void titleChanged();

private:
    void switchTo(std::unique_ptr<Document> document);
    bool saveOrExplain(const fs::path& file);

    void showErrors(const QString& headline, const Diagnostics& errors);

    const Schema& schema_;
    QWidget& window_;
    std::unique_ptr<Document> document_;
    CurrentSource source_;
    QUndoGroup history_;
    QString lastExport_;
    std::function<bool()> closeGuard_;
};

} // namespace diorama
