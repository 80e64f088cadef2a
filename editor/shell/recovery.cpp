#include "editor/shell/recovery.h"

#include "engine/scene/diff.h"

#include <QMessageBox>
#include <QPushButton>

namespace diorama {
namespace {

constexpr std::size_t kMostChangesShown = 200;

enum class Answer : unsigned char { Recover, Discard, Later };

Answer askToRecover(QWidget& window, const Replay& replay) {
    const Names changes = describeChanges(replay.before, replay.after);
    const QString scene =
        replay.head.file.empty() ? QObject::tr("an untitled scene") : pathToQt(replay.head.file);

    QMessageBox box(QMessageBox::Question, QObject::tr("Diorama"),
                    QObject::tr("The editor ended with unsaved work in %1. Recover it?").arg(scene), {},
                    &window);
    box.setTextFormat(Qt::PlainText);
    box.setDetailedText(toQt(fmt::to_string(
        fmt::join(std::span(changes).first(std::min(changes.size(), kMostChangesShown)), "\n"))));

    QPushButton* recover = box.addButton(QObject::tr("&Recover"), QMessageBox::AcceptRole);
    const QPushButton* discard = box.addButton(QObject::tr("&Discard"), QMessageBox::DestructiveRole);
    box.setEscapeButton(box.addButton(QObject::tr("&Later"), QMessageBox::RejectRole));
    box.setDefaultButton(recover);
    box.exec();

    if (box.clickedButton() == recover) {
        return Answer::Recover;
    }
    return box.clickedButton() == discard ? Answer::Discard : Answer::Later;
}

/// If the file is gone or damaged, or its tab has other work in it, the work gets an untitled scene.
bool restore(DocumentHost& host, const Replay& replay) {
    Diagnostics diagnostics;
    std::unique_ptr<Document> document =
        replay.head.file.empty() ? nullptr : host.read(pathToQt(replay.head.file), diagnostics);

    std::error_code error;
    const bool hasTab =
        (document && host.adopt(std::move(document), diagnostics) && !host.document().isModified()) ||
        host.newSceneIn(fs::is_directory(replay.head.root, error) ? replay.head.root : fs::path());
    return hasTab && host.document().recover(replay);
}

} // namespace

void recoverWork(DocumentHost& host, QWidget& window, bool asks) {
    for (const std::unique_ptr<Journal>& journal : Journal::orphans()) {
        // One that cannot be read may be a newer version's, so it is left alone.
        const Result<Replay> replay = journal->replay();
        if (!replay) {
            continue;
        }

        const bool hasWork = !editsBetween(replay->before, replay->after).empty();
        const Answer answer = hasWork && asks ? askToRecover(window, *replay) : Answer::Recover;
        if (!hasWork || answer == Answer::Discard || (answer == Answer::Recover && restore(host, *replay))) {
            journal->discard();
        }
    }
}

} // namespace diorama
