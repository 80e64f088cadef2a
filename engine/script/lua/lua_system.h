#pragma once

#include "engine/script/literal_paths.h"
#include "engine/script/script.h"
#include "engine/world/world.h"

namespace diorama {

class LuaClass;
class Runtime;

/// A World's Lua state, which is made when it is first needed, with the classes that are loaded in it.
class LuaSystem final : public System, private TreeObserver {
public:
    explicit LuaSystem(World& world);
    ~LuaSystem() override;

    Runtime& runtime();
    ScriptClass& classOf(const std::string& path);

    /// Reads those files again, and whatever requires them. Running scripts keep their state.
    /// Returns the classes that were read again.
    std::vector<const ScriptClass*> reload(const Names& paths);

    /// The scripts and modules that it has read or looked for.
    Names files() const;

    void advanceTimers();

    /// How often Lua has asked for memory.
    std::uint64_t allocations() const;

    void refresh() override;
    std::optional<Diagnostic> runningLine() const override;
    void shuffle(std::uint64_t seed) override;

    void check(Diagnostics& out) const override;

private:
    void onDestroyed(Entity entity) override;
    void checkLiteralPaths(Diagnostics& out) const;
    const std::vector<LiteralPath>& literalPathsOf(const std::string& script) const;
    void upgradeScripts(const LuaClass& type, const Fields& before);

    World& world_;
    std::unique_ptr<Runtime> runtime_;
    std::map<std::string, std::unique_ptr<LuaClass>> classes_;
    mutable std::map<std::string, std::vector<LiteralPath>> literalPaths_;
};

} // namespace diorama
