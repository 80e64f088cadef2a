#pragma once

#include "editor/project/rewind/rewind.h"
#include <QWidget>

namespace diorama {

/// The kept frames from left to right, with marks, and a handle that scrubs.
class FrameStrip final : public QWidget {
    Q_OBJECT

public:
    FrameStrip(Rewind& rewind, CurrentSource& source);

    int xOf(FrameNumber frame) const;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    FrameNumber frameAt(int x) const;
    QString tipAt(int x) const;
    void findChanges();

    Rewind& rewind_;
    CurrentSource& source_;

    /// Those of the selected entity, in order.
    std::vector<FrameNumber> changes_;
};

} // namespace diorama
