#include "engine/game_ui/game_ui_feature.h"

#include "assets/asset_cache.h"
#include "engine/game_ui/game_ui.h"
#include "engine/schema/describe.h"
#include "engine/schema/describe_function.h"

namespace diorama {

namespace {

template <class Output>
InitResult<Output> fontFor(AssetCache& assets, const char* component,
                           const std::optional<std::string>& path) {
    if (path.value_or("").empty()) {
        return Output();
    }
    const auto font = assets.load<decodeFont>(*path);
    return font ? InitResult<Output>(Output{*font}) : faultIn(component, "font", font.error());
}

InitResult<TextFont> loadTextFont(AssetCache& assets, const UiText& text) {
    return fontFor<TextFont>(assets, "ui_text", text.font);
}

InitResult<ButtonFont> loadButtonFont(AssetCache& assets, const UiButton& button) {
    return fontFor<ButtonFont>(assets, "ui_button", button.font);
}

InitResult<UiPicture> loadUiPicture(AssetCache& assets, const UiImage& image) {
    if (image.source.value_or("").empty()) {
        return UiPicture();
    }
    const auto loaded = assets.image(*image.source);
    return loaded ? InitResult<UiPicture>(UiPicture{*loaded}) : faultIn("ui_image", "source", loaded.error());
}

void focusButton(World& world, Entity entity) {
    if (world.get<UiButton>(entity) == nullptr) {
        throw std::invalid_argument(
            fmt::format("'{}' is no button; add the policy 'ui_button'", world.label(entity)));
    }
    world.system<GameUi>()->focus(entity);
}

bool hasFocus(const World& world, Entity entity) {
    return world.system<GameUi>() != nullptr && world.system<GameUi>()->focused() == entity;
}

FieldTraits inPixels(const char* help, std::optional<double> least = 0) {
    return {.help = help,
            .unit = "px",
            .min = least,
            .max = least ? std::optional(1e5) : std::nullopt,
            .step = 0.5};
}

void describeElements(Schema& schema) {
    const FieldTraits font{.help = "A font file. Letters that it lacks come from the system's fonts.",
                           .asset = schema.assetKinds.add(fontAssetKind()),
                           .whenUnset = "Inter"};

    describeComponent<UiRect>(schema, "rect",
                              "Its place within the nearest ancestor that has one, or else on the screen.",
                              Switchable::No)
        .field(
            "anchor", &UiRect::anchor,
            {.help = "The point that it shares with its parent. With 'fill', it is as large as its parent.",
             .choices = {"top_left", "top", "top_right", "left", "center", "right", "bottom_left", "bottom",
                         "bottom_right", "fill"}})
        .field("offset", &UiRect::offset,
               inPixels("How far it is moved from its anchor, to the right and down.", std::nullopt))
        .field("size", &UiRect::size, inPixels("Its width and height."));

    const FieldCondition withLayout{"layout", {"row", "column"}};
    describeComponent<UiPanel>(schema, "ui_panel", "A coloured rectangle, which can line up its children.")
        .field("color", &UiPanel::color,
               {.help = "The panel's colour. Unless it is fully transparent, it blocks the mouse from what "
                        "is behind it."})
        .field("rounding", &UiPanel::rounding, inPixels("The radius of its corners."))
        .field("padding", &UiPanel::padding, inPixels("The space between its edges and its children."))
        .field("layout", &UiPanel::layout,
               {.help = "How its active children follow one another.", .choices = {"none", "row", "column"}})
        .field("align", &UiPanel::align,
               {.help = "Where the children gather along the row or the column.",
                .choices = {"by_anchor", "start", "center", "end"},
                .onlyIf = withLayout})
        .field("gap", &UiPanel::gap,
               {.help = "The space between two children.", .unit = "px", .step = 0.5, .onlyIf = withLayout});

    describeComponent<UiText>(schema, "ui_text", "Text, in any language.")
        .field("text", &UiText::text, {.help = "The text to show, which may have several lines."})
        .field("size", &UiText::size, inPixels("The size of the font.", 1))
        .field("color", &UiText::color, {.help = "The colour of the letters."})
        .field("font", &UiText::font, font)
        .field("align", &UiText::align,
               {.help = "How the lines are aligned within the rectangle.",
                .choices = {"by_anchor", "left", "center", "right"}})
        .field("wrap", &UiText::wrap, {.help = "Lines are broken to fit its width."})
        .field("shadow", &UiText::shadow, {.help = "A dark copy behind it keeps it legible over the scene."});

    describeComponent<UiImage>(schema, "ui_image", "A picture.")
        .field("source", &UiImage::source,
               {.help = "The picture's file.",
                .asset = *schema.assetKinds.find("texture"),
                .whenUnset = "plain"})
        .field("color", &UiImage::color, {.help = "Tints the picture."})
        .field("stretch", &UiImage::stretch,
               {.help = "It fills its rectangle, rather than keep its proportions."})
        .field("rounding", &UiImage::rounding, inPixels("The radius of its corners."));

    describeComponent<UiButton>(schema, "ui_button",
                                "Sends onClick to its own scripts, and then to those of its ancestors.")
        .field("text", &UiButton::text, {.help = "Its label."})
        .field("size", &UiButton::size, inPixels("The size of the font.", 1))
        .field("text_color", &UiButton::textColor, {.help = "The colour of the letters."})
        .field("font", &UiButton::font, font)
        .field("color", &UiButton::color, {.help = "The colour of the button."})
        .field("focus_color", &UiButton::focusColor,
               {.help = "The colour while it has the focus or is under the mouse."})
        .field("rounding", &UiButton::rounding, inPixels("The radius of its corners."))
        .field(
            "focusable", &UiButton::focusable,
            {.help = "The keyboard and gamepads reach it. Turn it off for a button that shows during play."});
}

} // namespace

void addGameUiFeature(Schema& schema) {
    describeElements(schema);
    describeDerived<TextFont>(schema, "text_font");
    describeDerived<ButtonFont>(schema, "button_font");
    describeDerived<UiPicture>(schema, "ui_picture");
    describeTransform(schema, "load_text_font", "Loads the font.", loadTextFont);
    describeTransform(schema, "load_button_font", "Loads the font.", loadButtonFont);
    describeTransform(schema, "load_ui_picture", "Loads the picture.", loadUiPicture);

    schema.events.add({"onClick",
                       "When a button on it or below it is clicked, or confirmed by a key or a gamepad.",
                       {{"button", DatumType::Entity}}});
    describeSystem<GameUi>(schema, "game_ui",
                           "Lays out panels, texts, images and buttons, and works the buttons.")
        .step(&GameUi::step, {.stage = "pointer", .needs = {"input"}});
    describeFunction(schema, "entity:focus", {"entity"},
                     "Gives a button the focus of the keyboard and the gamepads.", focusButton);
    describeFunction(schema, "entity:hasFocus", {"entity"}, "Whether it has that.", hasFocus);

    const auto addPolicy = [&](const char* name, const char* help, Names transforms) {
        schema.policies.add({.name = name,
                             .help = help,
                             .components = {"rect", name},
                             .transforms = std::move(transforms),
                             .systems = {"input", "game_ui"}});
    };
    addPolicy("ui_panel", "Is a panel on the screen, such as a menu.", {});
    addPolicy("ui_text", "Is text on the screen.", {"load_text_font"});
    addPolicy("ui_image", "Is a picture on the screen.", {"load_ui_picture"});
    addPolicy("ui_button", "Is a button on the screen.", {"load_button_font"});
}

} // namespace diorama
