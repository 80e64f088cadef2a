#include "editor/scripting/lua_tool.h"

#include "editor/widgets/theme.h"
#include "engine/script/lua/binding.h"
#include "engine/script/lua/scoped.h"
#include "engine/script/lua/values.h"

namespace diorama {
namespace {

void drawLuaGuide(Sketch& sketch, const Projector& projector, const Value& guide) {
    const Field colorField{{}, {}, FieldType::Color, Color()};
    const auto decoded = colorField.decode(guide["color"]);
    if (!decoded) {
        reject("color: {}", decoded.error().explanation());
    }
    const glm::vec4 rgba = std::get<Color>(*decoded).rgba;
    const QColor color = QColor::fromRgbF(rgba.r, rgba.g, rgba.b, rgba.a);

    if (guide["text"].isNull()) {
        sketch.line(projector, std::array{checkPoint(guide["from"], "from"), checkPoint(guide["to"], "to")},
                    color);
    } else if (const std::optional<glm::vec2> pixel = projector.pixelOf(checkPoint(guide["at"], "at"))) {
        sketch.text(*pixel, std::string(guide["text"].text()), color, theme::plate(220));
    }
}

class LuaTool final : public Tool {
public:
    LuaTool(std::shared_ptr<LoadedPlugins> plugins, const EditorPlugins::Declared& declared)
        : plugins_(std::move(plugins)), declared_(declared) {}

    Grab press(const ToolContext& context) override {
        plugins_->lua.created.clear();
        stroke_.emplace(plugins_->lua, toQt(declared_.name));
        send("press", context);
        return Grab::Yes;
    }

    void drag(const ToolContext& context) override { send("drag", context); }

    void release(const ToolContext& context) override {
        send("release", context);
        if (stroke_) {
            stroke_->keep();
        }
        stroke_.reset();
    }

    void cancel(EntitySource& /*source*/) override {
        if (stroke_) {
            stroke_.reset();
            const Scoped readOnly(plugins_->lua.readOnlyWhere, "in cancel");
            plugins_->call(declared_, "cancel", {});
        }
    }

    void draw(Sketch& sketch, const ToolContext& context) override {
        if (!drawsGuides_ || !context.pointer.isInView()) {
            return;
        }

        const Scoped readOnly(plugins_->lua.readOnlyWhere, "in guides");
        drawsGuides_ = plugins_->call(declared_, "guides", eventOf(context), [&](const Value& guides) {
            for (const Value& guide : guides.items()) {
                drawLuaGuide(sketch, context.projector, guide);
            }
        });
    }

private:
    /// A fault ends the stroke, and takes back what it did.
    void send(const char* function, const ToolContext& context) {
        if (stroke_ && !plugins_->call(declared_, function, eventOf(context))) {
            cancel(context.source);
        }
    }

    Value eventOf(const ToolContext& context) const {
        const World& world = context.source.world();
        const auto isFromThisStroke = [&](Entity entity) {
            while (entity && !plugins_->lua.created.contains(world.id(entity))) {
                entity = world.parent(entity);
            }
            return stroke_ && entity;
        };

        const Ray ray = context.projector.rayAt(context.pointer.pixel);
        const std::optional<SurfacePoint> surface = context.surface(isFromThisStroke);
        return Value::object(
            {{"origin", pointValue(ray.origin)},
             {"direction", pointValue(ray.direction)},
             {"point", surface ? pointValue(surface->point) : Value()},
             {"normal", surface ? pointValue(surface->normal) : Value()},
             {"entity", surface && surface->entity ? Value(world.id(surface->entity)) : Value()},
             {"ctrl", context.pointer.holdsCtrl},
             {"shift", context.pointer.snapsToSurface}});
    }

    std::shared_ptr<LoadedPlugins> plugins_;
    const EditorPlugins::Declared& declared_;
    std::optional<UndoGroup> stroke_;

    /// Not after a fault, which would come again with each picture.
    bool drawsGuides_ = true;
};

} // namespace

LoadedPlugins::LoadedPlugins(const fs::path& root, const Names& paths, EditorControls& controls)
    : lua(root, controls) {
    const Scoped readOnly(lua.readOnlyWhere, "at the top level of a plugin");
    declared = loadEditorPlugins(lua, paths, addEntityCommands);
}

bool LoadedPlugins::call(const EditorPlugins::Declared& owner, const char* function, const Value& argument,
                         const std::function<void(const Value&)>& takeResult) {
    Sandbox::Fault fault;
    withProgress([&] {
        fault = lua.protect([&](lua_State* state) {
            if (owner.pushFunction(state, function)) {
                pushValue(state, argument);
                lua_call(state, 1, 1);
                if (takeResult) {
                    takeResult(checkValue(state, -1, function));
                }
            }
        });
    });

    if (fault) {
        report(owner.blame(*fault));
    }
    return !fault;
}

std::unique_ptr<Tool> makeLuaTool(std::shared_ptr<LoadedPlugins> plugins,
                                  const EditorPlugins::Declared& declared) {
    return std::make_unique<LuaTool>(std::move(plugins), declared);
}

} // namespace diorama
