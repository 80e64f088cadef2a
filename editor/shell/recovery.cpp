#include "editor/shell/recovery.h"

#include "editor/shell/view_memory.h"
#include "engine/scene/diff.h"

#include <QDateTime>
#include <QMessageBox>
#include <QPushButton>

#include <fmt/ranges.h>

namespace diorama {
namespace {

constexpr std::size_t kMostChangesShown = 200;

enum class Answer : unsigned char { Recover, Discard, Later };

struct Orphan {
    std::unique_ptr<JournalFile> file;
    Replay replay;
};

bool hasWork(const Replay& replay) {
    std::error_code error;
    const auto isEdited = [](const Revision& each) { return !editsBetween(each.before, each.after).empty(); };
    return !editsBetween(replay.before, replay.after).empty() ||
           std::ranges::any_of(replay.earlier, isEdited) ||
           (replay.state[kFileWasRemovedKey].flag() && !fs::exists(replay.head.file, error));
}

/// In the order of their tabs.
std::vector<Orphan> readOrphans(DocumentHost& host) {
    std::vector<Orphan> orphans;
    for (std::unique_ptr<JournalFile>& file : JournalFile::orphans()) {
        std::optional<Result<Replay>> replay = file->replay();
        if (!replay) {
            file->discard();
        } else if (*replay) {
            orphans.push_back({std::move(file), std::move(**replay)});
        } else {
            // It may be a newer version's, so it is left alone.
            Q_EMIT host.source().notice(QObject::tr("The unsaved work in %1 cannot be recovered: %2.")
                                            .arg(file->path(), toQt(replay->error())));
        }
    }

    std::ranges::stable_sort(orphans, {},
                             [](const Orphan& orphan) { return orphan.replay.state[kTabPlaceKey].number(); });
    return orphans;
}

Answer askToRecover(QWidget& window, const Orphan& orphan) {
    const Replay& replay = orphan.replay;
    Names changes;
    for (const auto& [before, after] : replay.earlier) {
        std::ranges::move(describeChanges(before, after), std::back_inserter(changes));
    }
    std::ranges::move(describeChanges(replay.before, replay.after), std::back_inserter(changes));

    const QString scene =
        replay.head.file.empty() ? QObject::tr("an untitled scene") : pathToQt(replay.head.file);

    QMessageBox box(QMessageBox::Question, QObject::tr("Diorama"),
                    QObject::tr("The editor ended with unsaved work in %1. Recover it?").arg(scene), {},
                    &window);
    box.setTextFormat(Qt::PlainText);
    QString details =
        QObject::tr("Changes: %1, the last from %2.")
            .arg(changes.size())
            .arg(QLocale().toString(QFileInfo(orphan.file->path()).lastModified(), QLocale::ShortFormat));
    if (const QString& computer = orphan.file->otherHost(); !computer.isEmpty()) {
        details +=
            ' ' +
            QObject::tr("They were made on the computer %1. If the editor is still open there, choose Later.")
                .arg(computer);
    }
    box.setInformativeText("<p>" + details.toHtmlEscaped() + "</p>");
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

/// Makes the scene's tab the current one. False, without a word, if its file is gone or damaged.
bool reopen(DocumentHost& host, const fs::path& file) {
    if (Document* open = host.documentOf(file)) {
        return host.switchTo(*open);
    }

    Diagnostics diagnostics;
    std::unique_ptr<Document> document = file.empty() ? nullptr : host.read(file, diagnostics);
    return document && host.adopt(std::move(document), diagnostics);
}

/// If the file is gone or damaged, or its tab has other work in it, the work gets an untitled scene.
bool restore(DocumentHost& host, Orphan& orphan) {
    const JournalHead& head = orphan.replay.head;
    std::error_code error;
    const bool hasTab = (reopen(host, head.file) && !host.document().isModified()) ||
                        host.newSceneIn(fs::is_directory(head.root, error) ? head.root : fs::path());
    if (hasTab && !head.file.empty() && host.document().file().empty()) {
        Q_EMIT host.source().notice(
            QObject::tr("%1 is gone, damaged or being edited, so the work is recovered as an untitled scene.")
                .arg(pathToQt(head.file)));
    }

    if (!hasTab || !host.document().recover(orphan.replay, orphan.file)) {
        Q_EMIT host.source().notice(
            QObject::tr("The work could not be restored. It is kept in %1.").arg(orphan.file->path()));
        return false;
    }
    return true;
}

/// Returns whether its tab is open now, and the current one.
bool takeUp(DocumentHost& host, QWidget& window, Orphan& orphan, bool asks) {
    Answer answer = Answer::Discard;
    if (hasWork(orphan.replay)) {
        answer = asks ? askToRecover(window, orphan) : Answer::Recover;
    }

    if (answer == Answer::Discard) {
        orphan.file->discard();
        return reopen(host, orphan.replay.head.file);
    }
    return answer == Answer::Recover && restore(host, orphan);
}

} // namespace

void recoverWork(DocumentHost& host, QWidget& window, const RecoveryOptions& options) {
    Document* const target = host.documents().empty() ? nullptr : &host.document();
    Document* current = target;

    for (Orphan& orphan : readOrphans(host)) {
        const bool isForScript =
            target != nullptr ? host.documentOf(orphan.replay.head.file) == target && !target->isModified()
                              : hasWork(orphan.replay);
        if ((options.isForScript && !isForScript) || !takeUp(host, window, orphan, options.asks)) {
            continue;
        }

        Document& document = host.document();
        host.reorder(static_cast<int>(host.placeOf(document)), static_cast<int>(host.documents().size()) - 1);
        Q_EMIT document.stateRecovered(orphan.replay.state);
        // Someone who has just chosen Recover wants to see the work.
        if (target == nullptr ? orphan.replay.state[kIsCurrentTabKey].flag()
                              : options.asks && document.isModified()) {
            current = &document;
        }
    }

    if (current != nullptr) {
        host.switchTo(*current);
    }
    Q_EMIT host.titlesChanged();
}

} // namespace diorama
