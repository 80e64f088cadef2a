#include "editor/features/game_ui/game_ui_feature.h"

namespace diorama {

namespace {

Preset uiPreset(const char* name, const char* policy, const Value& size = {}) {
    Preset preset{.entity = {.name = name, .policies = {policy}},
                  .icon = QString("policy-") + policy,
                  .hasPlace = false,
                  .menu = QObject::tr("Screen")};
    if (!size.isNull()) {
        preset.entity.set(fieldPath("rect", "size"), size);
    }
    return preset;
}

Preset menuPreset() {
    Preset menu = uiPreset(QT_TRANSLATE_NOOP("Preset", "Menu"), "ui_panel");
    menu.entity.set(fieldPath("rect", "anchor"), "fill");
    menu.entity.set(fieldPath("ui_panel", "layout"), "column");

    SceneEntity& title =
        menu.children.emplace_back(uiPreset("Title", "ui_text", Value::list({600, 110})).entity);
    title.set(componentPath("ui_text"), Value::object({{"text", "Title"}, {"size", 64}}));
    for (const char* label : {"Play", "Quit"}) {
        menu.children.emplace_back(uiPreset(label, "ui_button").entity)
            .set(fieldPath("ui_button", "text"), label);
    }
    return menu;
}

} // namespace

void addUiPresets(EditorFeature& feature) {
    feature.presets.insert(
        feature.presets.end(),
        {menuPreset(), uiPreset(QT_TRANSLATE_NOOP("Preset", "Panel"), "ui_panel", Value::list({400, 300})),
         uiPreset(QT_TRANSLATE_NOOP("Preset", "Text"), "ui_text"),
         uiPreset(QT_TRANSLATE_NOOP("Preset", "Image"), "ui_image", Value::list({128, 128})),
         uiPreset(QT_TRANSLATE_NOOP("Preset", "Button"), "ui_button")});
}

} // namespace diorama
