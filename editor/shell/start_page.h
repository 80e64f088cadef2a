#pragma once

#include <QWidget>

class QTreeWidget;

namespace diorama {

/// What the window shows while no scene is open: ways to begin, and the recent scenes by project.
class StartPage final : public QWidget {
    Q_OBJECT

public:
    StartPage(const QList<QAction*>& beginnings, const QList<QAction*>& examples);

Q_SIGNALS:
    void chosen(const QString& file);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QTreeWidget* recent_;
    QWidget* nothingRecent_;
};

} // namespace diorama
