#include "editor/panels/assets/breadcrumbs.h"

#include "editor/model/text.h"

#include <QUrl>

namespace diorama {

Breadcrumbs::Breadcrumbs() {
    setMinimumWidth(1);
    connect(this, &QLabel::linkActivated, this, [this](const QString& link) {
        Q_EMIT folderChosen(QUrl::fromPercentEncoding(link.mid(1).toUtf8()).toStdString());
    });
}

void Breadcrumbs::showFolder(const std::string& shown) {
    QString text = pathToQt(std::filesystem::path(shown).filename()).toHtmlEscaped();
    for (std::filesystem::path folder = shown; !folder.empty();) {
        folder = folder.parent_path();
        const QString name = folder.empty() ? tr("Project") : pathToQt(folder.filename());
        text = QString("<a href=\"#%1\" style=\"text-decoration: none\">%2</a> &rsaquo; %3")
                   .arg(QUrl::toPercentEncoding(pathToQt(folder)), name.toHtmlEscaped(), text);
    }
    setText("<span>" + (text.isEmpty() ? tr("Project") : text) + "</span>");
}

} // namespace diorama
