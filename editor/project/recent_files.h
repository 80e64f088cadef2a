#pragma once

#include <QMenu>

namespace diorama {

/// The menu of scenes that were opened lately. The list lives in the user's settings.
class RecentFiles final : public QMenu {
    Q_OBJECT

public:
    explicit RecentFiles(QWidget* parent);

    static void note(const QString& file);

    /// The latest first.
    static QStringList existing();

Q_SIGNALS:
    void chosen(const QString& file);

private:
    void fill();
};

} // namespace diorama
