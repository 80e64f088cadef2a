#include "editor/shell/recovery.h"

#include "engine/scene/diff.h"

#include <QDateTime>
#include <QMessageBox>
#include <QPushButton>

#include <fmt/ranges.h>

namespace diorama {
namespace {

constexpr std::size_t kMostChangesShown = 200;

enum class Answer : unsigned char { Recover, Discard, Later };

Answer askToRecover(QWidget& window, const Replay& replay, const QDateTime& time) {
    const Names changes = describeChanges(replay.before, replay.after);
    const QString scene =
        replay.head.file.empty() ? QObject::tr("an untitled scene") : pathToQt(replay.head.file);

    QMessageBox box(QMessageBox::Question, QObject::tr("Diorama"),
                    QObject::tr("The editor ended with unsaved work in %1. Recover it?").arg(scene), {},
                    &window);
    box.setTextFormat(Qt::PlainText);
    box.setInformativeText(QObject::tr("Changes: %1, the last from %2.")
                               .arg(changes.size())
                               .arg(QLocale().toString(time, QLocale::ShortFormat)));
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
    if (hasTab && !replay.head.file.empty() && host.document().file().empty()) {
        Q_EMIT host.source().notice(
            QObject::tr("%1 is gone, damaged or being edited, so the work is recovered as an untitled scene.")
                .arg(pathToQt(replay.head.file)));
    }
    return hasTab && host.document().recover(replay);
}

} // namespace

void recoverWork(DocumentHost& host, QWidget& window, bool asks) {
    for (const std::unique_ptr<Journal>& journal : Journal::orphans()) {
        // One that cannot be read may be a newer version's, so it is left alone.
        const Result<Replay> replay = journal->replay();
        if (!replay) {
            Q_EMIT host.source().notice(QObject::tr("The unsaved work in %1 cannot be recovered: %2.")
                                            .arg(journal->file().filePath(), toQt(replay.error())));
            continue;
        }

        const bool hasWork = !editsBetween(replay->before, replay->after).empty();
        const Answer answer =
            hasWork && asks ? askToRecover(window, *replay, journal->file().lastModified()) : Answer::Recover;
        if (!hasWork || answer == Answer::Discard || (answer == Answer::Recover && restore(host, *replay))) {
            journal->discard();
        } else if (answer == Answer::Recover) {
            Q_EMIT host.source().notice(QObject::tr("The work could not be restored. It is kept in %1.")
                                            .arg(journal->file().filePath()));
        }
    }
}

} // namespace diorama
