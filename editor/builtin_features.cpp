#include "editor/builtin_features.h"

#include "editor/features/render/render_feature.h"
#include "editor/panels/assets/asset_panel.h"
#include "editor/panels/console/console_panel.h"
#include "editor/panels/hierarchy/hierarchy_panel.h"
#include "editor/panels/history/history_panel.h"
#include "editor/panels/inspector/field_editors.h"
#include "editor/panels/inspector/inspector_panel.h"
#include "editor/panels/pipeline/pipeline_panel.h"
#include "editor/panels/problems/problems_panel.h"
#include "editor/tools/transform/transform_tool.h"
#include "editor/viewport/offscreen_painter.h"
#include <QMenu>

namespace diorama {
namespace {

QWidget* makeAssetPanel(const PanelContext& context) {
    auto* panel =
        new AssetPanel(context.source, context.features,
                       [painter = std::make_shared<OffscreenPainter>()](
                           const World& world, const View& view) { return painter->paint(world, view); });
    panel->setEntityActions(context.entityMenu.actions());
    return panel;
}

void addPanels(EditorFeature& feature) {
    const auto add = [&](const char* name, Qt::DockWidgetArea area, const auto& make) {
        feature.panels.push_back({name, area, make});
    };

    add("hierarchy", Qt::LeftDockWidgetArea, [](const PanelContext& context) {
        return new HierarchyPanel(context.source, context.createMenu, context.entityMenu);
    });
    add("inspector", Qt::RightDockWidgetArea,
        [](const PanelContext& context) { return new InspectorPanel(context.source, context.features); });
    add("assets", Qt::BottomDockWidgetArea, makeAssetPanel);
    add("problems", Qt::BottomDockWidgetArea,
        [](const PanelContext& context) { return new ProblemsPanel(context.source); });
    add("console", Qt::BottomDockWidgetArea,
        [](const PanelContext& /*context*/) { return new ConsolePanel; });
    add("pipeline", Qt::BottomDockWidgetArea,
        [](const PanelContext& context) { return new PipelinePanel(context.source); });
    add("history", Qt::BottomDockWidgetArea,
        [](const PanelContext& context) { return new HistoryPanel(context.history); });
}

} // namespace

EditorFeature builtinEditorFeatures(const EditorFeature& more) {
    EditorFeature all;
    all.presets.push_back(
        {{.name = QT_TRANSLATE_NOOP("Preset", "Empty"), .policies = {"spatial"}}, "policy-spatial"});
    addPanels(all);
    addFieldEditors(all);
    addTransformTools(all);
    addRenderPresets(all);
    addRenderMarkers(all);
    addRenderThumbnails(all);

    all.add(more);
    return all;
}

} // namespace diorama
