#include "editor/builtin_features.h"

#include "editor/features/brush/brush_feature.h"
#include "editor/features/game_ui/game_ui_feature.h"
#include "editor/features/light_volume/light_volume_feature.h"
#include "editor/features/navigation/navigation_feature.h"
#include "editor/features/particles/particles_feature.h"
#include "editor/features/physics/physics_feature.h"
#include "editor/features/render/render_feature.h"
#include "editor/features/scatter/scatter_feature.h"
#include "editor/features/sound/sound_feature.h"
#include "editor/features/terrain/terrain_feature.h"
#include "editor/panels/assets/asset_panel.h"
#include "editor/panels/console/console_panel.h"
#include "editor/panels/hierarchy/hierarchy_panel.h"
#include "editor/panels/history/history_panel.h"
#include "editor/panels/inspector/field_editors.h"
#include "editor/panels/inspector/inspector_panel.h"
#include "editor/panels/pipeline/pipeline_panel.h"
#include "editor/panels/problems/problems_panel.h"
#include "editor/panels/timeline/timeline_panel.h"
#include "editor/tools/arrange/arrange.h"
#include "editor/tools/brush/brush_tools.h"
#include "editor/tools/measure/measure_tool.h"
#include "editor/tools/paint/paint_tools.h"
#include "editor/tools/place/stamp_tool.h"
#include "editor/tools/spline/spline_tool.h"
#include "editor/tools/transform/transform_tool.h"
#include <QMenu>

namespace diorama {
namespace {

QWidget* makeAssetPanel(const PanelContext& context) {
    auto* panel = new AssetPanel(context.source, context.thumbnails);
    panel->setEntityActions(context.entityMenu.actions());
    return panel;
}

void addPanels(EditorFeature& feature) {
    const auto add = [&](const char* name, Qt::DockWidgetArea area, const auto& make) {
        feature.panels.push_back({name, area, make});
    };

    add("hierarchy", Qt::LeftDockWidgetArea, [](const PanelContext& context) {
        return new HierarchyPanel(context.source, context.createMenu, context.entityMenu, context.features);
    });
    add("inspector", Qt::RightDockWidgetArea, [](const PanelContext& context) {
        return new InspectorPanel(context.source, context.features, context.thumbnails);
    });
    add("assets", Qt::BottomDockWidgetArea, makeAssetPanel);
    add("problems", Qt::BottomDockWidgetArea,
        [](const PanelContext& context) { return new ProblemsPanel(context.source); });
    add("console", Qt::BottomDockWidgetArea,
        [](const PanelContext& /*context*/) { return new ConsolePanel; });
    add("timeline", Qt::BottomDockWidgetArea,
        [](const PanelContext& context) { return new TimelinePanel(context.source); });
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
    addBrushTools(all);
    addStampTool(all);
    addMeasureTool(all);
    addTerrainTool(all);
    addScatterTool(all);
    addSplineTool(all);
    addUiTool(all);

    addLayoutCommands(all);
    addSettleCommand(all);
    addReplacingCommands(all);
    addSelectingCommands(all);

    addBrushEditing(all);
    addRenderPresets(all);
    addLightVolumeEditing(all);
    addParticlesEditing(all);
    addRenderMarkers(all);
    addRenderThumbnails(all);
    addMaterialCommands(all);
    addPhysicsEditing(all);
    addJointEditing(all);
    addSoundEditing(all);
    addTerrainEditing(all);
    addScatterEditing(all);
    addNavigationEditing(all);
    addUiPresets(all);

    all.add(more);
    return all;
}

} // namespace diorama
