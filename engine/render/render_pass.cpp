#include "engine/render/render_pass.h"

namespace diorama {

void addRenderPass(Schema& schema, RenderPassType type) {
    auto& passes = schema.extend<RenderPasses>();
    const auto isBuiltin = [](std::string_view name) { return std::ranges::count(kBuiltinPasses, name) > 0; };

    if (!isBuiltin(type.after) && passes.find(type.after) == nullptr) {
        throw std::invalid_argument("there is no render pass '" + type.after + "'");
    }
    if (isBuiltin(type.name)) {
        throw std::invalid_argument("the name '" + type.name + "' is already taken");
    }
    passes.add(std::move(type));
}

} // namespace diorama
