#pragma once

#include "engine/script/plugins/ecs_api.h"

namespace diorama {

/// The plugins that a Schema was extended by.
struct PluginSet {
    std::vector<PluginFile> plugins;
    /// Those, the ones that failed, and the modules that any of them asked for.
    Names files;
};

/// Runs the init transforms and steps of plugins in one World.
class PluginHost final : public System {
public:
    static constexpr const char* kName = "plugins";

    explicit PluginHost(World& world);

    void start() override;

    void runTransform(const std::string& name, const InitCall& call);
    /// A step that fails is reported, and not run again.
    void runStep(const std::string& system, const std::string& key);

private:
    Diagnostic blame(const Diagnostic& fault, const std::string& key);

    World& world_;
    Runtime& runtime_;
    Declarations declarations_;
    std::optional<Diagnostic> lastTimeout_;
};

} // namespace diorama
