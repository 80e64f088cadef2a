#pragma once

#include "editor/shell/document_host.h"
#include "engine/scene/conflict.h"

#include <QFrame>

class QLabel;
class QPushButton;

namespace diorama {

/// Shows the current scene's merge conflicts one by one, and lets the user choose a side.
class ConflictBar final : public QFrame {
    Q_OBJECT

public:
    explicit ConflictBar(DocumentHost& host);

private:
    void refresh();
    void settle(Side side);
    void selectSubject();

    DocumentHost& host_;
    QLabel* text_;
    QPushButton* skip_;
    std::size_t shown_ = 0;
};

} // namespace diorama
