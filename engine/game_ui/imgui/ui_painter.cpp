#include "engine/game_ui/imgui/ui_painter.h"

#include <imgui.h>

namespace diorama {

namespace {

class ElementPainter {
public:
    ElementPainter(GameUi& ui, ImGuiLayer& layer, const UiElement& element)
        : ui_(ui), world_(ui.world()), layer_(layer), entity_(element.entity), min_(glm::round(element.min)),
          max_(glm::round(element.max)), scale_(ui.layout().scaleFor(layer.size())) {}

    void paint() {
        if (const auto* panel = liveUi<UiPanel>(world_, entity_)) {
            fill(panel->color, panel->rounding);
        }
        if (const auto* button = liveUi<UiButton>(world_, entity_)) {
            paintButton(*button);
        }
        if (const auto* image = liveUi<UiImage>(world_, entity_)) {
            paintImage(*image);
        }
        if (const auto* text = liveUi<UiText>(world_, entity_)) {
            paintText(*text);
        }
    }

private:
    void fill(const Color& color, float rounding) const {
        ImGui::GetBackgroundDrawList()->AddRectFilled({min_.x, min_.y}, {max_.x, max_.y}, packedColor(color),
                                                      rounding * scale_);
    }

    template <class Loaded>
    std::shared_ptr<const Font> fontOf() const {
        const auto* loaded = world_.get<Loaded>(entity_);
        return loaded != nullptr ? loaded->font : nullptr;
    }

    void paintButton(const UiButton& button) {
        const bool isLit = entity_ == (button.focusable ? ui_.focused() : ui_.hovered());
        const float shade = entity_ == ui_.pressed() ? 0.75f : 1;
        fill({(isLit ? button.focusColor : button.color).rgba * glm::vec4(glm::vec3(shade), 1)},
             button.rounding);

        const TextBlock label =
            layer_.setText(button.text, {button.size * scale_, 0, 0.5f, fontOf<ButtonFont>()});
        layer_.draw(label, (min_ + max_ - label.size) / 2.0f, button.textColor);
    }

    void paintImage(const UiImage& image) {
        const auto* picture = world_.get<UiPicture>(entity_);
        if (picture == nullptr || !picture->image) {
            fill(image.color, image.rounding);
            return;
        }

        const glm::vec2 own(picture->image->width, picture->image->height);
        const glm::vec2 fit = (max_ - min_) / own;
        const glm::vec2 size = own * (image.stretch ? fit : glm::vec2(std::min(fit.x, fit.y)));
        layer_.draw(picture->image, (min_ + max_ - size) / 2.0f, (min_ + max_ + size) / 2.0f, image.color,
                    image.rounding * scale_);
    }

    void paintText(const UiText& text) {
        glm::vec2 part = partAt(world_.get<UiRect>(entity_)->anchor);
        part.x = partFor(text.align, part.x);

        const TextBlock block =
            layer_.setText(text.text, {text.size * scale_, text.wrap ? std::max(max_.x - min_.x, 1.0f) : 0,
                                       part.x, fontOf<TextFont>()});
        const glm::vec2 corner = min_ + (max_ - min_ - block.size) * part;
        if (text.shadow) {
            layer_.draw(block, corner + std::max(text.size * scale_ / 18, 1.0f),
                        {{0, 0, 0, 0.6f * text.color.rgba.a}});
        }
        layer_.draw(block, corner, text.color);
    }

    const GameUi& ui_;
    const World& world_;
    ImGuiLayer& layer_;
    Entity entity_;
    glm::vec2 min_;
    glm::vec2 max_;
    float scale_;
};

} // namespace

void paintGameUi(GameUi& ui, ImGuiLayer& layer) {
    for (const UiElement& element : ui.layout().layOut(layer.size())) {
        ElementPainter(ui, layer, element).paint();
    }
}

} // namespace diorama
