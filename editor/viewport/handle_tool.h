#pragma once

#include "editor/extension/editor_feature.h"
#include "editor/viewport/tool_bar.h"

namespace diorama {

/// Shows and drags the features' handles of the current entity, beside whichever tool is chosen.
class HandleTool final : public Tool {
public:
    HandleTool(const std::vector<HandleType>& types, const ToolBar& tools) : types_(types), tools_(tools) {}

    Grab press(const ToolContext& context) override;
    void drag(const ToolContext& context) override;
    void release(const ToolContext& context) override;
    void cancel(EntitySource& source) override;
    void draw(Sketch& sketch, const ToolContext& context) override;

    /// -1 for none.
    std::optional<int> partUnder(const ToolContext& context) override;

private:
    /// Without those that would cover a part of the chosen tool.
    std::vector<PointHandle> handlesOf(const ToolContext& context) const;
    Edits editsFor(const ToolContext& context) const;

    const std::vector<HandleType>& types_;
    const ToolBar& tools_;
    std::optional<PointHandle> held_;
    float grabbedAt_ = 0;
    Edits edits_;
};

} // namespace diorama
