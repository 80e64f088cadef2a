#include "editor/panels/inspector/field_editors.h"
#include "editor/widgets/color_popup.h"
#include "editor/widgets/text_field.h"
#include "editor/widgets/theme.h"

#include <QFocusEvent>
#include <QPushButton>

namespace diorama {
namespace {

/// Opaque colours are written as "#rrggbb", which is short and exact.
Value valueOf(const QColor& color) {
    if (color.alpha() == 255) {
        return color.name().toStdString();
    }

    const auto fraction = [](int byte) { return std::round(byte / 0.255) / 1000; };
    return Value::list(
        {fraction(color.red()), fraction(color.green()), fraction(color.blue()), fraction(color.alpha())});
}

/// A colour is typed anew and seldom mended, so the first click selects all of it.
class ColorText final : public TextField {
protected:
    void focusInEvent(QFocusEvent* event) override {
        TextField::focusInEvent(event);
        if (event->reason() == Qt::MouseFocusReason) {
            QMetaObject::invokeMethod(this, &QLineEdit::selectAll, Qt::QueuedConnection);
        }
    }
};

class ColorEditor final : public FieldEditor {
public:
    explicit ColorEditor(const FieldBinding& bound) : FieldEditor(bound) {
        swatch_->setFixedWidth(52);
        swatch_->setProperty("isSwatch", true);
        swatch_->setToolTip(tr("Pick a colour"));

        connect(swatch_, &QPushButton::clicked, this, [this] { pick(); });
        connect(hex_, &TextField::committed, this, [this](const QString& text) { take(text.trimmed()); });
    }

    void refresh() override {
        const QColor shown = binding().isMixed() ? QColor() : color();
        hex_->setPlaceholderText(placeholder());
        hex_->showText(shown.isValid() ? shown.name() : QString());

        // The popup is its child, and must not take the colour on.
        const QString sheet = QString("[isSwatch=true] { %1 }")
                                  .arg(shown.isValid() ? "background: " + shown.name(QColor::HexArgb)
                                                       : "background: transparent; border: 1px dashed " +
                                                             theme::kDimText.name());
        if (swatch_->styleSheet() != sheet) {
            swatch_->setStyleSheet(sheet);
        }
    }

private:
    /// Invalid when the field is left out.
    QColor color() const {
        const FieldValue value = *field().decode(binding().value());
        const auto* set = std::get_if<Color>(&value);
        return set != nullptr ? QColor::fromRgbF(set->rgba.r, set->rgba.g, set->rgba.b, set->rgba.a)
                              : QColor();
    }

    void take(const QString& text) {
        QColor typed = QColor::fromString(QColor::isValidColorName(text) ? text : "#" + text);
        if (text.isEmpty()) {
            binding().set({});
        } else if (typed.isValid() && typed.alpha() == 255) {
            typed.setAlpha(color().alpha());
            binding().set(valueOf(typed));
        } else {
            hex_->refuse(tr("Write a colour as #rrggbb, or by its name."));
        }
    }

    /// The scene shows each colour that is tried, but only the one that is accepted enters the history.
    void pick() {
        auto* popup = new ColorPopup(*swatch_, color().isValid() ? color() : QColor(Qt::white));
        connect(popup, &ColorPopup::tried, this, [this](const QColor& tried) {
            binding().preview([&](const std::string& /*id*/) { return valueOf(tried); });
        });
        connect(popup, &ColorPopup::ended, this, [this](const QColor& taken) {
            if (taken.isValid()) {
                binding().set(valueOf(taken));
            } else {
                binding().source.preview({});
            }
        });

        // Its page may end while it is open.
        EntitySource* source = &binding().source;
        connect(
            popup, &QObject::destroyed, source, [source] { source->preview({}); }, Qt::QueuedConnection);
    }

    QPushButton* swatch_ = add(new QPushButton, 0);
    TextField* hex_ = add(new ColorText);
};

} // namespace

FieldEditor* makeColorEditor(const FieldBinding& binding) {
    return new ColorEditor(binding);
}

} // namespace diorama
