#pragma once

#include "editor/project/document_host.h"
#include "editor/widgets/notice_bar.h"

namespace diorama {

class Viewport;

/// Edits a prefab in its own tab, seen from where the user stood and with the level dimmed round it. It is
/// the bar that says so, and leads back.
class PrefabStage final : public NoticeBar {
    Q_OBJECT

public:
    PrefabStage(DocumentHost& host, Viewport& viewport);

private:
    void enter(const std::string& id);
    void leave();
    void showState();

    DocumentHost& host_;
    Viewport& viewport_;
};

} // namespace diorama
