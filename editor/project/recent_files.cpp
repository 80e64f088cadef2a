#include "editor/project/recent_files.h"

#include <QFileInfo>
#include <QSettings>

namespace diorama {
namespace {

constexpr const char* kKey = "recentFiles";
constexpr qsizetype kMostFiles = 10;

} // namespace

RecentFiles::RecentFiles(QWidget* parent) : QMenu(tr("Open &Recent"), parent) {
    connect(this, &QMenu::aboutToShow, this, &RecentFiles::fill);
}

void RecentFiles::note(const QString& file) {
    QSettings settings;
    QStringList files = settings.value(kKey).toStringList();
    files.removeAll(file);
    files.prepend(file);
    settings.setValue(kKey, files.mid(0, kMostFiles));
}

QStringList RecentFiles::existing() {
    QStringList files = QSettings().value(kKey).toStringList();
    files.removeIf([](const QString& file) { return !QFileInfo::exists(file); });
    return files;
}

void RecentFiles::fill() {
    clear();
    for (const QString& file : existing()) {
        addAction(QString(file).replace('&', "&&"), this, [this, file] { Q_EMIT chosen(file); });
    }

    if (isEmpty()) {
        addAction(tr("No recent scenes"))->setEnabled(false);
    }
}

} // namespace diorama
