#pragma once

#include "assets/files.h"

#include <QTextBrowser>

namespace diorama {

/// A window that shows the pages of the manual, and follows their links.
class Manual final : public QTextBrowser {
    Q_OBJECT

public:
    /// `folder` has README.md and docs/.
    Manual(const fs::path& folder, QWidget& owner);

    /// `page` is a path within that folder.
    void showPage(const QString& page);

    QVariant loadResource(int type, const QUrl& name) override;

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void layOut(const QUrl& page);

    QUrl folder_;
};

} // namespace diorama
