#pragma once

#include "editor/extension/editor_feature.h"
#include "editor/viewport/tool_bar.h"
#include <QFrame>

namespace diorama {

/// The chosen tool's options and its hint, in the corner of the viewport. It is hidden for a tool that has
/// neither.
class OptionBar final : public QFrame {
    Q_OBJECT

public:
    OptionBar(QWidget& viewport, CurrentSource& source, ToolBar& tools, const EditorFeature& features);

    /// Hides it, for as long as the viewport shows what the cameras see.
    void setSuspended(bool isSuspended);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void showTool();
    void place();

    CurrentSource& source_;
    ToolBar& tools_;
    const EditorFeature& features_;
    QLabel* hint_;
    QWidget* form_ = nullptr;
    bool isSuspended_ = false;
};

} // namespace diorama
