#include "serialization/scripting/project_rules.h"

#include "assets/asset_cache.h"
#include "engine/script/lua/binding.h"
#include "serialization/scripting/editor_plugins.h"

namespace diorama {

class ProjectRules::Lua final : public SceneLua {
public:
    Lua(const Project& project, const World& world, const Mirror& mirror)
        : SceneLua(project.root, {}), world_(world), mirror_(mirror) {
        plugins_ = loadEditorPlugins(*this, project.editorPlugins, addSceneQueries);
        project.source.locate(plugins_.problems);
    }

    const World& world() const override { return world_; }
    SceneEntity authored(std::string_view id) const override { return mirror_.find(id); }

    Diagnostics check() {
        std::erase_if(plugins_.checks, [&](const EditorPlugins::Declared& rule) {
            rule_ = &rule;
            const Fault fault = protect([&](lua_State* lua) {
                if (rule.pushFunction(lua, "run")) {
                    lua_pushcfunction(lua, guarded<report>);
                    lua_call(lua, 1, 0);
                }
            });
            if (fault) {
                plugins_.problems.push_back(rule.blame(*fault));
            }
            return fault.has_value();
        });

        Diagnostics all = plugins_.problems;
        std::ranges::move(std::exchange(found_, {}), std::back_inserter(all));
        return all;
    }

private:
    static constexpr std::size_t kMostFindings = 10'000;
    static constexpr std::size_t kLongestText = 1000;

    static int report(lua_State* lua) {
        auto& self = static_cast<Lua&>(Sandbox::of(lua));
        const std::string id = optionalId(lua, 1);
        const std::string_view message = luaL_checkstring(lua, 2);
        const std::string_view fix = luaL_optstring(lua, 3, "");

        if (self.found_.size() < kMostFindings) {
            self.found_.push_back(
                {.severity = self.rule_->severity,
                 .entity = id,
                 .entityName = self.world_.name(self.world_.find(id)),
                 .message = fmt::format("{}: {}", self.rule_->name, message.substr(0, kLongestText)),
                 .fix = std::string(fix.substr(0, kLongestText))});
        }
        return 0;
    }

    const World& world_;
    const Mirror& mirror_;
    EditorPlugins plugins_;
    const EditorPlugins::Declared* rule_ = nullptr;
    Diagnostics found_;
};

ProjectRules::ProjectRules(const Project& project, const World& world, const Mirror& mirror)
    : lua_(project.editorPlugins.empty() ? nullptr : std::make_unique<Lua>(project, world, mirror)) {}

ProjectRules::~ProjectRules() = default;

Diagnostics ProjectRules::check() {
    return lua_ ? lua_->check() : Diagnostics();
}

Names ProjectRules::files() const {
    Names paths;
    if (lua_) {
        for (const auto& [path, requirers] : lua_->files()) {
            paths.push_back(path);
        }
    }
    return paths;
}

} // namespace diorama
