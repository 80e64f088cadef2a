#pragma once

#include "editor/project/document_host.h"

#include <QTabBar>

namespace diorama {

/// A tab for each open document.
class SceneTabs final : public QTabBar {
    Q_OBJECT

public:
    explicit SceneTabs(DocumentHost& host);

protected:
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    void refresh();

    DocumentHost& host_;
    bool refreshing_ = false;
};

} // namespace diorama
