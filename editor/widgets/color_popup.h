#pragma once

#include <QColor>
#include <QFrame>
#include <QImage>

namespace diorama {

/// Picks a colour from a square and two strips, or from anywhere in the window. A click outside it or Enter
/// takes the colour, and Esc does not. It deletes itself when it closes.
class ColorPopup final : public QFrame {
    Q_OBJECT

public:
    /// Opens it below `anchor`.
    ColorPopup(QWidget& anchor, const QColor& color);

    QRect squareArea() const;
    QRect hueArea() const;
    QRect alphaArea() const;

Q_SIGNALS:
    void tried(const QColor& color);

    /// The colour is invalid if it was not changed, or the user has cancelled.
    void ended(const QColor& color);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    QColor color() const { return QColor::fromHsvF(hue_, saturation_, value_, alpha_); }
    void takeHsv(const QColor& color);
    void follow(const QMouseEvent& event);
    void startEyedropper();

    float hue_ = 0;
    float saturation_ = 0;
    float value_ = 1;
    float alpha_ = 1;
    QColor first_;
    bool isChanged_ = false;

    QRect held_;

    /// While the eyedropper is on, the window as it was before any colour was tried with it.
    QImage window_;
};

} // namespace diorama
