#pragma once

#include "editor/widgets/formula.h"
#include "editor/widgets/text_field.h"
#include "engine/schema/field.h"

namespace diorama {

/// A number to drag sideways, or to click and type. Shift drags finely, and Esc cancels a drag.
class NumberField final : public TextField {
    Q_OBJECT

public:
    /// `lane` is a letter to show in front of the number.
    explicit NumberField(const Field& field, QChar lane = {});

    void showNumber(std::optional<double> number);
    /// For entities whose numbers differ.
    void showMixed();

Q_SIGNALS:
    void typed(const diorama::Formula& formula);

    /// What a drag has come to, from where it began. A drag that is not cancelled ends with `typed`.
    void dragged(const diorama::Formula& formula);
    void dragEnded();

protected:
    bool event(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    struct Drag {
        double lastX;
        /// Before rounding, so that slow movement adds up.
        double number;
        bool relative;
        Formula formula;
        bool started = false;
    };

    double clamped(double number) const;
    double rounded(double number, double step) const;
    /// Moves every number by the same amount, so that those which differ keep their distances.
    Formula shiftBy(double amount) const;
    void showDigits();
    void endDrag();

    const Field& field_;
    QChar lane_;
    std::optional<double> number_;
    bool mixed_ = false;
    std::optional<Drag> drag_;
};

} // namespace diorama
