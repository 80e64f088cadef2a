#pragma once

#include "editor/extension/editor_feature.h"

namespace diorama {

/// Shows and drags the features' handles of the current entity, beside whichever tool is chosen.
class HandleTool final : public Tool {
public:
    explicit HandleTool(const std::vector<HandleType>& types) : types_(types) {}

    Grab press(const ToolContext& context) override;
    void drag(const ToolContext& context) override;
    void release(const ToolContext& context) override;
    void cancel(EntitySource& source) override;
    void draw(Sketch& sketch, const ToolContext& context) override;

    /// -1 for none.
    std::optional<int> partUnder(const ToolContext& context) override;

private:
    std::vector<PointHandle> handlesOf(const EntitySource& source) const;

    const std::vector<HandleType>& types_;
    std::optional<PointHandle> held_;
    float grabbedAt_ = 0;
    Edits edits_;
};

} // namespace diorama
