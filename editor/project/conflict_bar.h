#pragma once

#include "editor/project/document_host.h"
#include "editor/widgets/notice_bar.h"
#include "engine/scene/settling.h"

namespace diorama {

/// Shows the current scene's merge conflicts one by one, and lets the user choose a side.
class ConflictBar final : public NoticeBar {
    Q_OBJECT

public:
    explicit ConflictBar(DocumentHost& host);

private:
    void refresh();
    void settle(Side side);
    void selectSubject();

    DocumentHost& host_;
    QAbstractButton* both_ = nullptr;
    QAbstractButton* skip_ = nullptr;
    std::size_t shown_ = 0;
};

} // namespace diorama
