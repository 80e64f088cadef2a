#include "editor/project/safety_bars.h"

#include "editor/widgets/notice_bar.h"
#include "serialization/git/git_setup.h"

#include <QSettings>
#include <QUrl>

namespace diorama {
namespace {

QString declinedKey(const fs::path& project) {
    return "gitSetupDeclined/" + QUrl::toPercentEncoding(pathToQt(project));
}

} // namespace

QWidget* makeJournalBar(DocumentHost& host) {
    auto* bar = new NoticeBar("unprotected", "errors");
    bar->addButton("saveNow", QObject::tr("Save All"), [&host] { host.saver().saveAll(); });

    const auto refresh = [bar, &host] {
        QString text;
        for (const std::unique_ptr<Document>& document : host.documents()) {
            if (const QString& failure = document->journal().failure();
                !failure.isEmpty() && document->isModified()) {
                text = QObject::tr("A crash would lose your latest changes to %1, because the recovery "
                                   "journal cannot be written (%2). Make room on the disk, or save.")
                           .arg(host.titleOf(*document), failure);
            }
        }
        bar->showText(text);
    };

    QObject::connect(&host, &DocumentHost::titlesChanged, bar, refresh);
    QObject::connect(&host, &DocumentHost::opened, bar, [bar, refresh](Document& document) {
        QObject::connect(&document.journal(), &Journal::failureChanged, bar, refresh);
    });
    return bar;
}

QWidget* makeMarkersBar(DocumentHost& host) {
    auto* bar = new NoticeBar("markers", "errors");
    bar->addButton("mergeMarkers", QObject::tr("Merge"), [&host] {
        if (Document& document = host.document(); host.mergeMarkedFile(document.file())) {
            document.reload({pathInProject(document.project().root, document.file())});
        }
    });

    QObject::connect(&host.source(), &CurrentSource::changed, bar, [bar, &host] {
        const Document& document = host.document();
        bar->showText(
            document.hasMarkersOnDisk() && !host.source()->isPlaying()
                ? QObject::tr("Git has left conflict markers in %1. Merge both sides by entity and field?")
                      .arg(document.title())
                : QString());
    });
    return bar;
}

QWidget* makeGitSetupBar(DocumentHost& host) {
    auto* bar = new NoticeBar("gitSetup", "warnings");
    bar->addButton("setUpGit", QObject::tr("Set Up"), [bar, &host] {
        const Result<void> done = setUpGit(host.document().project().root);
        bar->setHidden(done.has_value());
        Q_EMIT host.source().notice(
            done ? QObject::tr(
                       "Git now merges scenes by entity and field. Commit .gitattributes if it has changed.")
                 : toQt(done.error()));
    });
    bar->addCloseButton(QObject::tr("Don't ask again for this project"),
                        [&host] { QSettings().setValue(declinedKey(host.document().project().root), true); });

    const auto refresh = [bar, &host] {
        const Project& project = host.document().project();
        const bool offers = project.hasFile && !QSettings().contains(declinedKey(project.root)) &&
                            needsGitSetup(project.root);
        bar->showText(
            offers ? QObject::tr(
                         "This git clone merges scenes as text. Set it up to merge them by entity and field?")
                   : QString());
    };

    // Later, so that a scene shows before the repository is opened.
    QObject::connect(&host, &DocumentHost::switched, bar, refresh, Qt::QueuedConnection);
    return bar;
}

} // namespace diorama
